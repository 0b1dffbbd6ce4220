//! cocos2d's files, against the engine's rules in its own axes.

use crate::{STEP, quads, seeded};
use base64::{Engine, engine::general_purpose::STANDARD};
use kelapa_particles::kelapa_core::{Blend, Color, Rect, Vec2};
use kelapa_particles::kelapa_source::Cause;
use kelapa_particles::*;
use proptest::prelude::*;

fn plist(keys: &[(&str, f32)], more: &str) -> String {
    let entry = |(key, value): &(&str, f32)| format!("<key>{key}</key><integer>{value}</integer>");
    format!(
        "<plist><dict>{}{more}</dict></plist>",
        keys.iter().map(entry).collect::<String>()
    )
}

/// One particle that lives for a second.
fn single(keys: &[(&str, f32)]) -> Emitter {
    let usual = [
        ("maxParticles", 1.0),
        ("particleLifespan", 1.0),
        ("startParticleSize", 2.0),
    ];
    let file = EffectFile::read("a.plist", &plist(&[&usual, keys].concat(), "")).unwrap();
    let mut emitter = Emitter::new(file.effect, 1);
    emitter.stop();
    emitter.burst(1);
    emitter
}

fn with_picture(data: &str) -> EffectFile {
    let keys = [
        ("maxParticles", 1.0),
        ("blendFuncSource", 770.0),
        ("blendFuncDestination", 1.0),
    ];
    let more = format!(
        "<key>textureFileName</key><string>C:\\art\\fire.png</string>\
         <key>textureImageData</key><string>{data}</string>"
    );
    EffectFile::read("fx/a.plist", &plist(&keys, &more)).unwrap()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn gravity_mode_moves_as_in_the_engine(n in prop::array::uniform6(-200.0..200_f32), is_flipped: bool) {
        let flip = if is_flipped { -1.0 } else { 1.0 };
        let [angle, speed, x, y, radial, tangential] = n;
        let speed = speed + 100.0_f32.copysign(speed);
        let mut emitter = single(&[
            ("angle", angle), ("speed", speed), ("gravityx", x), ("gravityy", y), ("yCoordFlipped", flip),
            ("radialAcceleration", radial), ("tangentialAcceleration", tangential),
        ]);
        let mut velocity = Vec2::from_angle(angle.to_radians()) * speed;
        let mut position = Vec2::ZERO;
        for _ in 0..20 {
            let outward = position.normalize_or_zero();
            velocity += (Vec2::new(x, y) + outward * radial + outward.perp() * tangential) * STEP;
            position += velocity * STEP * flip;
            emitter.update(STEP);
        }
        let ours = emitter.positions().next().unwrap();
        prop_assert!(ours.abs_diff_eq(position.with_y(-position.y), 0.01), "{ours} {position}");
    }

    #[test]
    fn radius_mode_moves_as_in_the_engine(n in prop::array::uniform4(0.0..400_f32), is_flipped: bool) {
        let flip = if is_flipped { -1.0 } else { 1.0 };
        let [angle, turn, start, end] = n;
        let mut emitter = single(&[
            ("emitterType", 1.0), ("angle", angle), ("rotatePerSecond", turn),
            ("maxRadius", start), ("minRadius", end), ("yCoordFlipped", flip),
        ]);
        crate::run(&mut emitter, 0.25);
        let (sine, cosine) = (angle + turn / 4.0).to_radians().sin_cos();
        let position = Vec2::new(-cosine, -sine * flip) * (start + (end - start) / 4.0);
        let ours = emitter.positions().next().unwrap();
        prop_assert!(ours.abs_diff_eq(position.with_y(-position.y), 0.02), "{ours} {position}");
    }
}

#[test]
fn a_lifespan_of_zero_fills_the_emitter_in_its_one_step() {
    let keys = [
        ("maxParticles", 400.0),
        ("particleLifespanVariance", 2.0),
        ("duration", 0.01),
    ];
    let mut emitter = Emitter::new(EffectFile::read("a", &plist(&keys, "")).unwrap().effect, 1);
    emitter.update(STEP);
    assert!(
        (160..240).contains(&emitter.len()),
        "half have no life at all"
    );
    crate::run(&mut emitter, 2.0);
    assert!(emitter.is_finished());
}

#[test]
fn an_end_size_of_minus_one_keeps_the_start() {
    let mut emitter = single(&[("finishParticleSize", -1.0)]);
    emitter.update(0.5);
    assert_eq!(
        Rect::around(quads(&emitter)[0].corners).size(),
        Vec2::splat(2.0)
    );
}

#[test]
fn blend_functions_take_the_nearest_mode() {
    for (source, destination, blend, is_exact, fades) in [
        (770.0, 1.0, Blend::Add, true, true),
        (1.0, 771.0, Blend::Normal, true, true),
        (1.0, 1.0, Blend::Add, true, false),
        (775.0, 1.0, Blend::Screen, true, false),
        (1000.0, 1.0, Blend::Add, false, true),
    ] {
        let keys = [
            ("maxParticles", 1.0),
            ("blendFuncSource", source),
            ("blendFuncDestination", destination),
        ];
        let file = EffectFile::read("a", &plist(&keys, "")).unwrap();
        let opacity = file.effect.color.start.0[3].max;
        assert_eq!(
            (file.effect.blend, file.warnings.is_empty(), opacity == 0.0),
            (blend, is_exact, fades)
        );
    }
}

#[test]
fn an_embedded_picture_may_be_wrapped_in_any_way() {
    use miniz_oxide::deflate::{compress_to_vec, compress_to_vec_zlib};
    let png = b"\x89PNG and so on";
    let gzip = [
        &b"\x1f\x8b\x08\x08\0\0\0\0\0\0name\0"[..],
        &compress_to_vec(png, 6),
        &[0; 8],
    ]
    .concat();
    let uri = format!("data:image/png;base64,{}", STANDARD.encode(png));
    for data in [
        STANDARD.encode(gzip),
        STANDARD.encode(compress_to_vec_zlib(png, 6)),
        uri,
    ] {
        let file = with_picture(&data);
        assert_eq!(file.embedded, Some(EmbeddedPicture::Encoded(png.into())));
        assert_eq!(file.pictures, ["fx/fire.png"]);
    }
    assert!(with_picture("").warnings.is_empty());
    let bomb = STANDARD.encode(compress_to_vec_zlib(&vec![0; (16 << 20) + 1], 1));
    for (data, fault) in [("?", "not base64"), (&bomb, "inflates to more than")] {
        assert!(
            with_picture(data).warnings.kept()[0]
                .message()
                .contains(fault)
        );
    }
}

#[test]
fn a_grey_tiff_with_alpha_is_decoded() {
    let mut tiff = b"MM\0*\0\0\0\x0c\x10\x20\x30\x40\0\x06".to_vec();
    for (tag, value) in [
        (256_u16, 2_u16),
        (257, 1),
        (258, 8),
        (273, 8),
        (277, 2),
        (279, 4),
    ] {
        tiff.extend(
            [tag, 3, 0, 1, value, 0]
                .into_iter()
                .flat_map(u16::to_be_bytes),
        );
    }
    let Some(EmbeddedPicture::Decoded(bitmap)) = with_picture(&STANDARD.encode(&tiff)).embedded
    else {
        panic!("it was not decoded");
    };
    assert_eq!(
        bitmap.get([1, 0].into()),
        Some(Color::rgba(0x30, 0x30, 0x30, 0x40))
    );
    for length in 4..tiff.len() - 2 {
        assert_eq!(
            with_picture(&STANDARD.encode(&tiff[..length])).embedded,
            None
        );
    }
}

#[test]
fn a_bad_or_huge_number_is_named() {
    let read = |text: &str| EffectFile::read("a.plist", text).unwrap_err();
    assert_eq!(
        read(&plist(&[("maxParticles", 2e6)], "")).cause(),
        Cause::Limit
    );
    let error = read(&plist(
        &[("maxParticles", 1.0)],
        "\n<key>speed</key><real>fast</real>",
    ));
    assert_eq!(
        error.to_string(),
        "a.plist:2:17: `speed` is `fast`; expected a number"
    );
}
