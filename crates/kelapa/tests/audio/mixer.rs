use crate::{RATE, wav, wav_of};
use kelapa::Assets;
use kelapa::assets::Library;
use kelapa::sound::{Bus, Mixer, MixerOutput, Play, Tone};
use kelapa::source::{Diagnostic, Files, MemoryFiles};
use std::f32::consts::{SQRT_2, TAU};
use std::time::{Duration, Instant};

struct Rig {
    assets: Assets,
    output: MixerOutput,
}

fn files() -> MemoryFiles {
    let tone = (0..RATE).map(|frame| 0.5 * (frame as f32 * 100.0 * TAU / RATE as f32).sin());
    MemoryFiles::from([
        ("low.wav", wav(0.25, 500)),
        ("below.wav", wav(-0.25, 500)),
        ("hit.wav", wav(0.5, RATE / 10)),
        ("tone.wav", wav_of(tone)),
        ("empty.wav", wav(0.0, 0)),
        ("words.wav", b"words".into()),
    ])
}

impl Rig {
    fn new(files: impl Files + 'static) -> Self {
        let (mixer, output) = Mixer::into_buffer(RATE);
        let mut assets = Assets::new(files);
        assets.set_speaker(Box::new(mixer));
        Self { assets, output }
    }

    fn listen(&mut self, seconds: f32) -> Vec<[f32; 2]> {
        self.assets.update_sound();
        let mut frames = vec![[0.0; 2]; (seconds * RATE as f32) as usize];
        self.output.fill(frames.as_flattened_mut());
        frames
    }

    /// What is heard on the left and on the right, so many seconds from now.
    #[track_caller]
    fn hears(&mut self, seconds: f32, expected: [f32; 2]) {
        let heard = *self.listen(seconds).last().unwrap();
        let is_near = |side: usize| (heard[side] - expected[side]).abs() < 0.005;
        assert!(is_near(0) && is_near(1), "{heard:?} is not {expected:?}");
    }

    /// A stream is decoded on another thread, which needs its time.
    fn listen_until(&mut self, is_done: impl Fn(&Assets, [f32; 2]) -> bool) {
        let start = Instant::now();
        loop {
            let heard = *self.listen(0.1).last().unwrap();
            if is_done(&self.assets, heard) {
                return;
            }
            assert!(start.elapsed().as_secs() < 120, "still {heard:?}");
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

#[test]
fn each_bus_has_its_volume_under_the_whole() {
    let mut rig = Rig::new(files());
    rig.assets.play_music(Some("low.wav"));
    rig.assets.play("hit.wav", Play::effect().looped());
    rig.hears(0.02, [0.75; 2]);
    rig.assets.sound.set_bus_volume(Bus::Effects, 0.2);
    rig.hears(0.02, [0.35; 2]);
    rig.assets.sound.set_bus_volume(Bus::Music, 0.0);
    rig.hears(0.02, [0.1; 2]);
    rig.assets.set_volume(0.5);
    rig.hears(0.02, [0.05; 2]);
}

#[test]
fn a_voice_has_its_own_volume_and_pan() {
    let mut rig = Rig::new(files());
    let on_the_left = Play::effect().looped().volume(0.5).pan(-1.0);
    let voice = rig.assets.play("hit.wav", on_the_left);
    rig.hears(0.02, [0.25 * SQRT_2, 0.0]);
    let on_the_right = Tone {
        pan: 1.0,
        ..Tone::PLAIN
    };
    rig.assets.sound.set_tone(voice, on_the_right, 0.1);
    rig.hears(0.11, [0.0, 0.5 * SQRT_2]);
    rig.assets.sound.fade(voice, 0.1, 0.1);
    rig.hears(0.11, [0.0, 0.05 * SQRT_2]);
}

#[test]
fn twice_the_pitch_is_an_octave_higher_and_half_as_long() {
    let mut rig = Rig::new(files());
    let voice = rig.assets.play("tone.wav", Play::effect().pitch(2.0));
    let heard = rig.listen(0.4);
    let falls = heard
        .windows(2)
        .filter(|pair| pair[0][0] > 0.0 && pair[1][0] <= 0.0);
    assert_eq!(falls.count(), 80);
    assert!(rig.assets.sound.is_playing(voice));
    rig.hears(0.11, [0.0; 2]);
    assert!(!rig.assets.sound.is_playing(voice));
}

#[test]
fn a_loop_has_no_gap_and_stops_by_its_handle() {
    let mut rig = Rig::new(files());
    let voice = rig.assets.play("low.wav", Play::effect().looped());
    rig.hears(0.01, [0.25; 2]);
    assert!(
        rig.listen(0.5)
            .iter()
            .all(|[left, _]| (left - 0.25).abs() < 1e-3)
    );

    rig.assets.sound.stop(voice, 1.0);
    assert!(!rig.assets.sound.is_playing(voice));
    let fading = rig.listen(1.01);
    assert!(fading.windows(2).all(|pair| pair[1][0] <= pair[0][0]));
    assert!((0.08..0.15).contains(&fading[fading.len() / 2][0]));
    rig.hears(0.01, [0.0; 2]);
}

#[test]
fn a_cross_fade_has_both_pieces_in_its_middle() {
    let mut rig = Rig::new(files());
    rig.assets.play_music(Some("below.wav"));
    let first = rig.assets.sound.music_voice().unwrap();
    let on_the_left = Tone {
        pan: -1.0,
        ..Tone::PLAIN
    };
    rig.assets.sound.set_tone(first, on_the_left, 0.0);
    rig.hears(0.02, [-0.25 * SQRT_2, 0.0]);

    rig.assets.cross_fade(Some("low.wav"), 1.0);
    // Each is at -7.5 dB.
    let part = 0.25 * 0.42;
    rig.hears(0.5, [part - part * SQRT_2, part]);
    rig.assets.cross_fade(Some("low.wav"), 1.0);
    rig.hears(0.51, [0.25; 2]);
}

#[test]
fn a_pause_holds_every_sound_where_it_is() {
    let mut rig = Rig::new(files());
    rig.assets.play_effect("hit.wav");
    rig.hears(0.02, [0.5; 2]);
    rig.assets.sound.set_paused(true);
    rig.hears(1.0, [0.0; 2]);
    rig.assets.sound.set_paused(false);
    rig.hears(0.02, [0.5; 2]);
    rig.hears(0.1, [0.0; 2]);
}

#[test]
fn three_minutes_of_music_are_streamed() {
    let mut files = MemoryFiles::new();
    let mut piece = wav(0.25, 1);
    let length = 4 * 180 * RATE;
    piece[4..8].copy_from_slice(&(36 + length).to_le_bytes());
    piece[40..44].copy_from_slice(&length.to_le_bytes());
    let frame = piece.split_off(44);
    piece.extend(frame.repeat(length as usize / 4));
    files.insert("long.wav", piece);

    let mut rig = Rig::new(files);
    let starting = allocation_counter::measure(|| rig.assets.play_music(Some("long.wav")));
    let beside_the_file = starting.bytes_current - i64::from(length);
    assert!(beside_the_file < 1 << 20, "{beside_the_file}");
    rig.listen_until(|_, heard| (heard[0] - 0.25).abs() < 1e-3);
}

#[test]
fn damaged_files_are_warnings_that_name_them() {
    let mut files = files();
    files.insert("cut.wav", wav(0.25, 10 * RATE)[..40_000].to_vec());
    let mut wide = wav(0.25, RATE);
    let channel_count = 22..24;
    wide[channel_count].fill(0xff);
    files.insert("wide.wav", wide);
    let mut rig = Rig::new(files);
    let damaged = ["empty.wav", "words.wav", "gone.wav", "wide.wav", "cut.wav"];
    for path in damaged {
        rig.assets.play(path, Play::music());
    }
    rig.listen_until(|assets, _| assets.warnings.kept().len() == damaged.len());
    let named: Vec<_> = rig
        .assets
        .warnings
        .kept()
        .iter()
        .map(Diagnostic::file)
        .collect();
    assert_eq!(named, damaged);
    rig.hears(0.1, [0.0; 2]);
}

#[test]
fn no_number_makes_a_noise_or_a_panic() {
    for number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, 1e30] {
        let mut rig = Rig::new(files());
        let play = Play::music().volume(number).pitch(number).pan(number);
        let voice = rig.assets.play("low.wav", play.fade_in(number));
        rig.assets.set_volume(number);
        rig.assets.sound.fade(voice, number, number);
        rig.assets.sound.stop(voice, number);
        assert!(
            rig.listen(0.05)
                .as_flattened()
                .iter()
                .all(|sample| sample.abs() <= 1.0)
        );
    }
}

#[test]
fn a_loop_waits_for_its_file_and_an_effect_does_not() {
    struct OnItsWay;

    impl Files for OnItsWay {
        fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
            Err(Diagnostic::pending(path))
        }
    }

    let mut rig = Rig::new(OnItsWay);
    rig.assets.play_music(Some("low.wav"));
    rig.assets.play_effect("hit.wav");
    rig.hears(0.02, [0.0; 2]);
    rig.assets.files = Library::new(files());
    rig.hears(0.02, [0.25; 2]);
    assert!(rig.assets.warnings.is_empty());
}

#[test]
fn card_quests_ogg_files_play() {
    let sounds = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../examples/card-quest/assets/sounds"
    );
    let mut rig = Rig::new(kelapa::assets::Disk::new(sounds));
    rig.assets.play_music(Some("battle.ogg"));
    rig.listen(5.0);
    assert!(rig.listen(1.0).iter().any(|[left, _]| *left > 0.05));
    assert_eq!(rig.assets.warnings.kept(), []);
}
