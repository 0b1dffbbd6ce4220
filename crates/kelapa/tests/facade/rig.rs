use kelapa::assets::encode_png;
use kelapa::gui_registry::Registry;
use kelapa::render_soft::SoftRenderer;
use kelapa::resolution::{Policy, Resolution};
use kelapa::source::MemoryFiles;
use kelapa::*;

pub(crate) const RED: Color = Color::rgb(255, 0, 0);

/// 8 x 4, clear on its left half.
pub(crate) fn png() -> Vec<u8> {
    let bytes = (0..32)
        .flat_map(|at| if at % 8 < 4 { Color::TRANSPARENT } else { RED }.to_array())
        .collect();
    encode_png("", &Bitmap::new(UVec2::new(8, 4), bytes).unwrap()).unwrap()
}

pub(crate) fn layout(children: &str) -> Vec<u8> {
    format!(r#"{{"kelapa_layout": 1, "design": [100, 50], "root": {{"children": [{children}]}}}}"#)
        .into_bytes()
}

pub(crate) fn files() -> MemoryFiles {
    let table =
        "name,file,modal,adapt\nshop,shop.json\nbag,bag.json\nask,ask.json,yes,fit\nbare,bare.json";
    let shop = r#"{"name": "coin", "picture": "coin.png", "touchable": true}, {"name": "sign", "picture": "sign.png", "x": 20},
        {"name": "buy", "type": "button", "callback": "open:ask", "text": "Buy", "text_key": "buy", "font_size": 10, "right": 0}"#;
    let ask = r##"{"name": "text", "text": "", "y": 20}, {"name": "close:yes", "type": "button", "fill": "#fff", "size": [10, 10]}"##;
    MemoryFiles::from([
        ("screens.csv", table.into()),
        ("shop.json", layout(shop)),
        ("bag.json", layout(r#"{"picture": "coin.png"}"#)),
        ("ask.json", layout(ask)),
        ("bare.json", layout(r#"{"picture": "dot.png"}"#)),
        ("coin.png", png()),
        ("sign.png", png()),
        (
            "dot.png",
            encode_png("", &Bitmap::filled(UVec2::ONE, RED).unwrap()).unwrap(),
        ),
        ("german.json", r#"{"buy": "Jetzt kaufen"}"#.into()),
    ])
}

/// On a screen of 400 x 100 pixels, which is 200 x 50 design units.
pub(crate) fn start(files: impl source::Files + 'static) -> (Registry<Assets>, Assets) {
    let mut assets = Assets::new(files);
    assets.view =
        Resolution::new(Vec2::new(100.0, 50.0), Policy::EXPAND).view(Vec2::new(400.0, 100.0));
    (screens::load("screens.csv", &mut assets).unwrap(), assets)
}

pub(crate) fn ui<'a>(screens: &'a mut Registry<Assets>, name: &str) -> &'a mut screens::Ui {
    screens::ui(screens, name).unwrap()
}

pub(crate) fn render(
    screens: &mut Registry<Assets>,
    assets: &mut Assets,
    renderer: &mut SoftRenderer,
) -> Bitmap {
    let mut screen = Bitmap::filled(UVec2::new(400, 100), Color::BLACK).unwrap();
    screens.draw(assets);
    renderer.render(&assets.list, &mut screen).unwrap();
    assets.list.clear();
    screen
}
