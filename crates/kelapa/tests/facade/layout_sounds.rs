use crate::rig::*;
use kelapa::assets::SoundLoader;
use kelapa::gui_registry::Value;
use kelapa::sound::{Bus, Play, Speaker, Tone, Voice};
use kelapa::source::Diagnostic;
use std::sync::{Arc, mpsc};

#[derive(Debug)]
struct Teller(mpsc::Sender<String>);

impl Speaker for Teller {
    fn start(
        &mut self,
        _: Voice,
        path: &str,
        _: &Arc<[u8]>,
        play: &Play,
    ) -> Result<(), Diagnostic> {
        let said = format!(
            "{path} {:?} {} {}",
            play.bus, play.tone.volume, play.is_looped
        );
        self.0.send(said).unwrap();
        Ok(())
    }

    fn stop(&mut self, _: Voice, _: f32) {
        self.0.send("stop".into()).unwrap();
    }

    fn is_playing(&self, _: Voice) -> bool {
        true
    }

    fn set_tone(&mut self, _: Voice, _: Tone, _: f32) {}
    fn set_volume(&mut self, _: Bus, _: f32) {}
    fn set_paused(&mut self, _: bool) {}
}

#[test]
fn a_kept_screen_sounds_only_while_it_is_open() {
    let mut files = files();
    files.insert("screens.csv", b"name,file,keep\nbag,bag.json,yes");
    files.insert(
        "bag.json",
        layout(r#"{"type": "sound", "file": "a.ogg", "loop": true, "volume": 0.5}"#),
    );
    files.insert("a.ogg", b"");
    let (mut screens, mut assets) = start(files);
    let (sender, heard) = mpsc::channel();
    assets.set_speaker(Box::new(Teller(sender)));
    for _ in 0..2 {
        screens.open("bag", Value::NONE, &mut assets).unwrap();
        screens.update(0.1, &mut assets).unwrap();
        assets.update_sound();
        assert_eq!(
            heard.try_iter().collect::<Vec<_>>(),
            ["a.ogg Music 0.5 true"]
        );
        screens.close("bag", &mut assets).unwrap();
        screens.update(0.1, &mut assets).unwrap();
        assets.update_sound();
        assert_eq!(heard.try_iter().collect::<Vec<_>>(), ["stop"]);
    }
    screens.delete("bag", &mut assets).unwrap();
    assert!(assets.store.get(&SoundLoader, "a.ogg").is_none());
}

#[test]
fn a_screen_that_is_fading_out_does_not_start_its_sound_again() {
    let mut files = files();
    files.insert("screens.csv", b"name,file,transition\nbag,bag.json,fade");
    files.insert("bag.json", layout(r#"{"type": "sound", "file": "a.ogg"}"#));
    files.insert("a.ogg", b"");
    let (mut screens, mut assets) = start(files);
    let (sender, heard) = mpsc::channel();
    assets.set_speaker(Box::new(Teller(sender)));
    screens.open("bag", Value::NONE, &mut assets).unwrap();
    for frame in 0..120 {
        if frame == 60 {
            screens.close("bag", &mut assets).unwrap();
        }
        screens.update(1.0 / 60.0, &mut assets).unwrap();
        assets.update_sound();
    }
    assert_eq!(
        heard.try_iter().collect::<Vec<_>>(),
        ["a.ogg Effects 1 false", "stop"]
    );
}
