use crate::rig::*;
use kelapa::gui_registry::{Registry, Response, Value};
use kelapa::render_soft::SoftRenderer;
use kelapa::screens::{Behaviour, Controls, layout};
use kelapa::source::{Diagnostic, Files, MemoryFiles};
use kelapa::*;
use std::{cell::Cell, rc::Rc};

fn click(screens: &mut Registry<Assets>, assets: &mut Assets, x: f32, y: f32) -> Response {
    [Phase::Down, Phase::Up].map(|phase| {
        screens
            .input(InputEvent::mouse(phase, Vec2::new(x, y)), assets)
            .unwrap()
    })[0]
}

#[test]
fn screens_with_no_code_open_each_other_and_adapt() {
    let (mut screens, mut assets) = start(files());
    screens.open("shop", Value::NONE, &mut assets).unwrap();
    assert_eq!(
        [95.0, 195.0].map(|x| click(&mut screens, &mut assets, x, 5.0)),
        [Response::Passed, Response::Taken]
    );
    let ask = screens
        .open("ask", Value::new("[color=#f00]Sure?"), &mut assets)
        .unwrap();
    let picture = render(&mut screens, &mut assets, &mut SoftRenderer::new());
    assert_eq!(
        [12, 110].map(|x| picture.get(UVec2::new(x, 2))),
        [Some(Color::rgb(102, 0, 0)), Some(Color::WHITE)]
    );
    let label = ui(&mut screens, "ask").tree.find("text").unwrap();
    assert_eq!(
        ui(&mut screens, "ask").text(label),
        Some("[color=#f00]Sure?")
    );
    click(&mut screens, &mut assets, 55.0, 5.0);
    assert!(!screens.is_open(ask));
}

#[test]
fn a_wrong_name_or_type_fails_the_load_and_keeps_no_texture() {
    struct Shop<const WRONG_TYPE: bool>;
    impl<const WRONG_TYPE: bool> Behaviour<Assets> for Shop<WRONG_TYPE> {
        fn bind(controls: &mut Controls<'_>, _: &mut Assets) -> Result<Self, Diagnostic> {
            if WRONG_TYPE {
                controls.slider("buy")
            } else {
                controls.button("byu")
            }
            .map(|_| Self)
        }
    }
    let (mut screens, mut assets) = start(files());
    screens.register("shop", layout::<Shop<false>, _>).unwrap();
    assert_eq!(
        screens
            .open("shop", Value::NONE, &mut assets)
            .unwrap_err()
            .to_string(),
        "shop.json: no node is named `byu`; did you mean `buy`?"
    );
    screens.register("shop", layout::<Shop<true>, _>).unwrap();
    assert!(
        screens
            .open("shop", Value::NONE, &mut assets)
            .unwrap_err()
            .message()
            .ends_with("of type slider, found button")
    );
    assert_eq!(assets.texture_count(), 0);
}

#[test]
fn the_last_screen_to_unload_a_texture_releases_it() {
    let (mut screens, mut assets) = start(files());
    ["shop", "bag"]
        .into_iter()
        .for_each(|name| _ = screens.open(name, Value::NONE, &mut assets).unwrap());
    let counts = ["", "shop", "bag"].map(|name| {
        _ = screens.close(name, &mut assets);
        assets.texture_count()
    });
    assert_eq!(
        (counts, assets.list.textures.releases().count()),
        ([2, 1, 0], 2)
    );
}

#[test]
fn a_screen_waits_for_files_that_are_on_their_way() {
    struct Slow(MemoryFiles, Rc<Cell<bool>>);
    impl Files for Slow {
        fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
            if path == "sign.png" && !self.1.get() {
                Err(Diagnostic::pending(path))
            } else {
                self.0.bytes(path)
            }
        }
    }
    let has_arrived = Rc::new(Cell::new(false));
    let (mut screens, mut assets) = start(Slow(files(), has_arrived.clone()));
    screens.open("shop", Value::NONE, &mut assets).unwrap();
    assert_eq!(screens.open_names().count(), 0);
    has_arrived.set(true);
    screens.update(0.1, &mut assets).unwrap();
    assert_eq!(
        (
            screens.open_names().count(),
            assets.texture_count(),
            assets.warnings.is_empty()
        ),
        (1, 2, true)
    );
}

#[test]
fn labels_follow_the_string_table() {
    let (mut screens, mut assets) = start(files());
    screens.open("shop", Value::NONE, &mut assets).unwrap();
    let mut width = |assets: &mut Assets| {
        screens.update(0.1, assets).unwrap();
        let tree = &ui(&mut screens, "shop").tree;
        tree.size(tree.find("buy").unwrap()).x
    };
    let english = width(&mut assets);
    assets.load_strings("german.json").unwrap();
    assert!(width(&mut assets) > 2.0 * english);
}

#[test]
fn a_touch_passes_through_clear_pixels() {
    let (mut screens, mut assets) = start(files());
    screens.open("shop", Value::NONE, &mut assets).unwrap();
    let shop = ui(&mut screens, "shop");
    shop.options_mut(shop.tree.find("coin").unwrap())
        .unwrap()
        .pixel_exact = true;
    assert_eq!(
        [2.0, 6.0].map(|x| click(&mut screens, &mut assets, x, 2.0)),
        [Response::Passed, Response::Taken]
    );
}

#[test]
fn an_idle_frame_allocates_nothing_and_solves_nothing() {
    let (mut screens, mut assets) = start(files());
    ["shop", "ask"].into_iter().for_each(|name| {
        _ = screens
            .open(name, Value::new("Sure?"), &mut assets)
            .unwrap()
    });
    let mut frame = || {
        screens
            .input(
                InputEvent::mouse(Phase::Move, Vec2::new(55.0, 5.0)),
                &mut assets,
            )
            .unwrap();
        screens.update(0.016, &mut assets).unwrap();
        screens.draw(&mut assets);
        assert!(assets.list.quads().len() > 8);
        assets.list.clear();
        ["shop", "ask"].map(|name| ui(&mut screens, name).nodes_solved())
    };
    let solved = frame();
    assert!(solved.iter().all(|nodes| *nodes > 0));
    assert_eq!(
        allocation_counter::measure(|| (0..100).for_each(|_| assert_eq!(frame(), solved)))
            .count_total,
        0
    );
}

fn opens_and_closes_leave_nothing(times: usize) {
    let ((mut screens, mut assets), mut renderer) = (start(files()), SoftRenderer::new());
    let mut screen = Bitmap::filled(UVec2::ONE, Color::BLACK).unwrap();
    let mut cycle = || {
        screens.open("bare", Value::NONE, &mut assets).unwrap();
        screens.draw(&mut assets);
        screens.close("bare", &mut assets).unwrap();
        renderer.render(&assets.list, &mut screen).unwrap();
        assets.list.clear();
    };
    (0..10).for_each(|_| cycle());
    assert_eq!(
        allocation_counter::measure(|| (0..times).for_each(|_| cycle())).bytes_current,
        0
    );
    assert_eq!(
        (
            assets.texture_count(),
            renderer.texture_count(),
            screen.get(UVec2::ZERO)
        ),
        (0, 0, Some(RED))
    );
}

#[test]
fn a_thousand_opens_and_closes_leave_no_memory_and_no_texture() {
    opens_and_closes_leave_nothing(1000);
}

#[test]
#[ignore = "takes half a minute in a debug build"]
fn a_hundred_thousand_opens_and_closes_leave_no_memory_and_no_texture() {
    opens_and_closes_leave_nothing(100_000);
}

#[test]
fn controls_are_found_as_the_binding_has_left_them() {
    struct Editing;
    impl Behaviour<Assets> for Editing {
        fn bind(controls: &mut Controls<'_>, _: &mut Assets) -> Result<Self, Diagnostic> {
            let (coin, sign) = (controls.node("coin")?, controls.node("sign")?);
            controls.ui.tree.remove(coin).unwrap();
            controls.ui.tree.node_mut(sign).unwrap().name = "coin".into();
            assert!(controls.node("coin") == Ok(sign) && controls.node("sign").is_err());
            Ok(Self)
        }
    }
    let (mut screens, mut assets) = start(files());
    screens.register("shop", layout::<Editing, _>).unwrap();
    screens.open("shop", Value::NONE, &mut assets).unwrap();
    assert!(ui(&mut screens, "shop").tree.find("sign").is_none());
}
