//! Any playing, fading and stopping, with any numbers. Every sample stays between -1 and 1.
#![no_main]

use arbitrary::Arbitrary;
use kelapa::sound::{Bus, Mixer, Play, Tone};
use kelapa::{Assets, source::MemoryFiles};

const BEEP: &[u8] = include_bytes!("../seeds/sound_files/beep.wav");

#[derive(Arbitrary, Debug)]
enum Call {
    Play {
        file: u8,
        tone: [f32; 3],
        is_looped: bool,
        fade_in: f32,
    },
    CrossFade(Option<u8>, f32),
    SetTone(u8, [f32; 3], f32),
    Stop(u8, f32),
    Volume(f32),
    BusVolume(f32),
    Pause(bool),
    ReleaseFiles,
    Mix(u8),
}

fn path(file: u8) -> &'static str {
    ["a.wav", "b.wav", "missing.wav"][usize::from(file % 3)]
}

fn tone_of([volume, pitch, pan]: [f32; 3]) -> Tone {
    Tone { volume, pitch, pan }
}

libfuzzer_sys::fuzz_target!(|calls: Vec<Call>| {
    let (mixer, mut output) = Mixer::into_buffer(8000);
    let mut assets = Assets::new(MemoryFiles::from([("a.wav", BEEP), ("b.wav", BEEP)]));
    assets.set_speaker(Box::new(mixer));
    let mut voices = vec![assets.play("a.wav", Play::music())];
    for call in calls.into_iter().take(100) {
        let voice = |choice: u8| voices[usize::from(choice) % voices.len()];
        match call {
            Call::Play {
                file,
                tone,
                is_looped,
                fade_in,
            } => {
                let mut play = Play::effect().fade_in(fade_in);
                play.tone = tone_of(tone);
                play.is_looped = is_looped;
                voices.push(assets.play(path(file), play));
            }
            Call::CrossFade(file, seconds) => assets.cross_fade(file.map(path), seconds),
            Call::SetTone(choice, tone, seconds) => {
                assets.sound.set_tone(voice(choice), tone_of(tone), seconds);
            }
            Call::Stop(choice, seconds) => assets.sound.stop(voice(choice), seconds),
            Call::Volume(volume) => assets.set_volume(volume),
            Call::BusVolume(volume) => assets.sound.set_bus_volume(Bus::Effects, volume),
            Call::Pause(is_paused) => assets.sound.set_paused(is_paused),
            Call::ReleaseFiles => assets.release_all(),
            Call::Mix(count) => {
                let mut samples = vec![0.0; count.into()];
                output.fill(&mut samples);
                assert!(samples.iter().all(|sample| sample.abs() <= 1.0));
                assets.update_sound();
            }
        }
    }
});
