//! Tweens with any numbers. A list has to give what single ones do, and each has to end exactly.
#![no_main]

use arbitrary::Arbitrary;
use kelapa_action::{Curve, Easing, Tween, Tweens};

#[derive(Arbitrary, Debug)]
enum Step {
    Push { from: f32, to: f32, seconds: f32 },
    Advance(f32),
    Remove(u8),
}

#[derive(Arbitrary, Debug)]
struct Input {
    kind: u8,
    curve: u8,
    numbers: [f32; 4],
    steps: Vec<Step>,
}

fn easing(input: &Input) -> Easing {
    let period = input.numbers[0];
    let curves = [
        Curve::Sine,
        Curve::Quad,
        Curve::Quint,
        Curve::Expo,
        Curve::Circ,
        Curve::Elastic { period },
        Curve::Back,
        Curve::Bounce,
    ];
    let curve = curves[usize::from(input.curve) % curves.len()];
    match input.kind % 6 {
        0 => Easing::Linear,
        1 => Easing::Hold,
        2 => Easing::In(curve),
        3 => Easing::Out(curve),
        4 => Easing::InOut(curve),
        _ => Easing::Bezier(input.numbers),
    }
}

fn is_same(one: f32, other: f32) -> bool {
    one == other || one.is_nan() && other.is_nan()
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let easing = easing(&input);
    let mut list = Tweens::new(easing);
    let mut singles = Vec::new();
    for step in input.steps.into_iter().take(100) {
        match step {
            Step::Push { from, to, seconds } => {
                list.push(from, to, seconds);
                singles.push((Tween::new(from, to, seconds).eased(easing), to));
            }
            Step::Advance(dt) => {
                list.advance(dt);
                for (tween, _) in &mut singles {
                    tween.advance(dt);
                }
            }
            Step::Remove(index) => {
                if list.swap_remove(index.into()).is_some() {
                    singles.swap_remove(index.into());
                }
            }
        }
        assert_eq!(list.values().len(), singles.len());
        for (index, (tween, to)) in singles.iter().enumerate() {
            assert!(is_same(list.values()[index], tween.value()));
            assert_eq!(list.is_over(index), tween.is_over());
            if tween.is_over() && !matches!(easing, Easing::Bezier(_)) {
                assert!(is_same(tween.value(), *to));
            }
        }
    }
});
