//! Makes the game's pictures, maps, sounds and font in `assets/`:
//! `cargo run -p platformer --example draw-art`. The `art-tools` package says what it needs.

mod backdrops;
mod figures;
mod props;
mod scenery;
mod sounds;
mod terrain;
mod theme;
mod tmx;

use art_tools::canvas::Canvas;
use art_tools::tools;
use kelapa::IVec2;
use kelapa::assets::write_file;
use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    tools::save_sprites(&assets, figures::all().into_iter().chain(props::all()))?;
    let mut icon = Canvas::new(24, 24);
    icon.stamp(&figures::all()[0].1, IVec2::ZERO);
    tools::save_small_png(&assets.join("icon.png"), &icon.bitmap)?;

    for (name, sound) in sounds::all() {
        tools::save_ogg(&assets.join(format!("sounds/{name}.ogg")), &sound)?;
    }
    let texts = [
        "strings/en.json",
        "strings/es.json",
        "strings/zh.json",
        "ui/settings.json",
    ];
    tools::cut_font(&assets, "fonts/game.ttf", &texts)?;

    for theme in &theme::ALL {
        let file = |ending: &str| assets.join(format!("maps/{}{ending}", theme.name));
        for (name, picture) in backdrops::all(theme) {
            tools::save_small_png(&file(&format!("-{name}.png")), &picture.bitmap)?;
        }
        let level = tmx::level(theme);
        tools::save_small_png(&file(".png"), &level.tiles.bitmap)?;
        write_file(&file(".tsx"), level.tileset.as_bytes())?;
        write_file(&file(".tmx"), level.map.as_bytes())?;
    }
    Ok(())
}

/// Names the pictures of a clip, as `run_0`, `run_1` and so on.
fn clip(name: &str, count: i32, paint: impl Fn(i32) -> Canvas) -> Vec<(String, Canvas)> {
    let frame = |number| (format!("{name}_{number}"), paint(number));
    (0..count).map(frame).collect()
}
