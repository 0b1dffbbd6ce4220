//! Sound, all the way to ALSA. Its configuration comes from the environment, so each test runs
//! again as a child.

use crate::{RATE, wav};
use kelapa::{Assets, sound::Mixer, source::MemoryFiles};
use std::io::{BufReader, Read};
use std::{env, fs, process::Command, thread};

/// Runs `test` in a new folder, in a process whose ALSA has only this configuration.
fn with_alsa(configuration: &str, test: impl FnOnce()) {
    if env::var_os("KELAPA_AUDIO_CHILD").is_some() {
        return test();
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("alsa.conf"), configuration).unwrap();
    let output = Command::new("timeout")
        .arg("120")
        .arg(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        .envs([
            ("KELAPA_AUDIO_CHILD", "1".into()),
            ("ALSA_CONFIG_PATH", folder.path().join("alsa.conf")),
        ])
        .current_dir(&folder)
        .output()
        .unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success() && report.contains("1 passed"),
        "{}\n{report}",
        output.status
    );
}

fn assets() -> Assets {
    let files = [
        ("music.wav", wav(0.25, 500)),
        ("hit.wav", wav(0.5, RATE / 10)),
        ("words.wav", b"words".into()),
    ];
    Assets::new(MemoryFiles::from(files))
}

#[test]
fn an_effect_mixes_into_looping_music_at_the_volume_that_is_set() {
    with_alsa(
        r#"pcm.!default { type file, slave.pcm { type null }, file "speaker", format "raw" }"#,
        || {
            // A pipe, so that the device plays no faster than the test listens.
            assert!(
                Command::new("mkfifo")
                    .arg("speaker")
                    .status()
                    .unwrap()
                    .success()
            );
            let pipe = fs::File::options()
                .read(true)
                .write(true)
                .open("speaker")
                .unwrap();
            let mut bytes = BufReader::new(pipe).bytes().map(Result::unwrap);
            let mut heard = std::iter::repeat_with(|| {
                f32::from_le_bytes([(); 4].map(|()| bytes.next().unwrap()))
            });
            // The seconds, up to one, for which the next stretch of this level lasts.
            let mut stretch = |level: f32| {
                let is_level = |sample: &f32| (sample - level).abs() < 0.001;
                assert!(
                    heard
                        .by_ref()
                        .take(20 * RATE as usize)
                        .any(|sample| is_level(&sample)),
                    "no {level} is heard"
                );
                heard
                    .by_ref()
                    .take(2 * RATE as usize)
                    .take_while(is_level)
                    .count() as f32
                    / (2 * RATE) as f32
            };

            let mut assets = assets();
            assets.set_volume(0.5);
            assets.play_music(Some("music.wav"));
            assets.open_speaker();
            assert_eq!(stretch(0.125), 1.0);
            assets.play_effect("hit.wav");
            assert!((stretch(0.375) - 0.1).abs() < 0.001);
            assets.set_volume(1.0);
            assert_eq!(stretch(0.25), 1.0);
            assets.play_music(None);
            assert_eq!(stretch(0.0), 1.0);

            assets.play_effect("words.wav");
            assert!(
                matches!(assets.warnings.kept(), [warning] if warning.message().starts_with("cannot decode"))
            );
            // Closing the device would wait for someone to empty the pipe.
            std::mem::forget(assets);
        },
    );
}

#[test]
fn with_no_device_a_game_is_silent_and_nothing_is_wrong() {
    with_alsa("", || {
        assert!(Mixer::open().is_none());
        let mut assets = assets();
        assets.play_music(Some("music.wav"));
        assets.play_effect("hit.wav");
        assert_eq!(
            (assets.music(), assets.warnings.kept()),
            (Some("music.wav"), &[][..])
        );
    });
}
