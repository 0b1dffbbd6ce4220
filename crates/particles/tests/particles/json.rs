//! Our own format.

use kelapa_particles::kelapa_core::{Blend, Color, Vec2};
use kelapa_particles::kelapa_source::{Cause, Diagnostic};
use kelapa_particles::*;

fn read(keys: &str) -> Result<EffectFile, Diagnostic> {
    EffectFile::read("fx/a.json", &format!(r#"{{"kelapa_particles": 1{keys}}}"#))
}

#[test]
fn keys_become_the_effect() {
    assert_eq!(read("").unwrap().effect, Effect::default());
    let file = read(
        r##", "bursts": [{"count": 9}], "area": {"ring": [8, 2]}, "local": true, "life": [1, 2],
        "flight": {"direction": [0, 180], "gravity": [0, 9]}, // Down.
        "size": {"start": [1, 2], "end": 0}, "color": "#f00", "blend": "add",
        "frames": ["a.png", "../sheet.json#b/c"]"##,
    )
    .unwrap();
    let flight = Flight {
        direction: (0.0..std::f32::consts::PI).into(),
        gravity: Vec2::Y * 9.0,
        ..Flight::default()
    };
    let expected = Effect {
        rate: 0.0,
        bursts: vec![Burst {
            time: 0.0,
            count: 9,
        }],
        area: Area::Ring {
            inner: 2.0,
            outer: 8.0,
        },
        space: Space::Local,
        life: (1.0..2.0).into(),
        motion: Motion::Flight(flight),
        size: Change::new(1.0..2.0, 0.0),
        color: Change::steady(Color::rgb(255, 0, 0)),
        blend: Blend::Add,
        ..Effect::default()
    };
    assert_eq!(file.effect, expected);
    assert_eq!(file.pictures, ["fx/a.png", "sheet.json#b/c"]);
    assert!(EffectFile::read("a", "\u{feff}{\r\n\"kelapa_particles\": 1}\r\n").is_ok());
}

#[test]
fn a_fault_is_named() {
    for (keys, fault) in [
        (r#", "speed": 1"#, "`speed`"),
        (r#", "color": "red""#, "`#rrggbbaa`"),
        (r#", "size": {"start": 1}"#, "`start` and `end`"),
        (r#", "flight": {}, "orbit": {}"#, "not both"),
        (r#", "repeats": true"#, "needs a `duration`"),
        (
            r#", "duration": 1, "bursts": [{"time": 2, "count": 1}]"#,
            "burst's `time`",
        ),
    ] {
        let error = read(keys).unwrap_err();
        assert!(error.message().contains(fault), "{error}");
    }
    let later = EffectFile::read("a", r#"{"kelapa_particles": 2, "new": 1}"#).unwrap_err();
    assert!(later.message().contains("version 2; expected 1"));
    assert!(read(r#", "capacity": 1000000"#).is_ok());
    assert_eq!(
        read(r#", "capacity": 1000001"#).unwrap_err().cause(),
        Cause::Limit
    );
}
