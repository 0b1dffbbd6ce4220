//! Any bytes as a WAV or Ogg file, which is then played in a loop.
#![no_main]

use kelapa::sound::{Mixer, Play};
use kelapa::{Assets, source::MemoryFiles};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mixer, mut output) = Mixer::into_buffer(8000);
    let mut assets = Assets::new(MemoryFiles::from([("sound", bytes)]));
    assets.set_speaker(Box::new(mixer));
    let voice = assets.play("sound", Play::effect().looped());
    output.fill(&mut [0.0; 256]);
    // The thread that decodes a long sound ends only once the sound has stopped.
    assets.sound.stop(voice, 0.0);
    output.fill(&mut [0.0; 1024]);
    assets.update_sound();
    assert!(!assets.sound.is_playing(voice));
});
