//! Makes the game's pictures, maps, sounds and font in `assets/`:
//! `cargo run -p card-quest --example art`.
//!
//! It needs Debian's optipng, vorbis-tools, python3-fonttools and fonts-wqy-microhei.

mod backdrops;
mod cave;
mod figures;
mod foes;
mod ground;
mod icons;
mod interface;
mod island;
mod scenery;
mod sounds;
mod tmx;

use art_tools::tools;
use kelapa::assets::write_file;
use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");

    let sprites = [figures::all(), foes::all(), icons::all(), interface::all()];
    tools::save_sprites(&assets, sprites.into_iter().flatten())?;

    for (name, picture) in backdrops::all() {
        tools::save_small_png(
            &assets.join(format!("backdrops/{name}.png")),
            &picture.bitmap,
        )?;
    }
    for (name, sound) in sounds::all() {
        let file = assets.join(format!("sounds/{name}.ogg"));
        tools::save_ogg(&file, &sound)?;
    }

    tools::cut_font(&assets, "fonts/island.ttf", &["strings/zh.json"])?;

    let maps = assets.join("maps");
    let things = scenery::all();
    for thing in &things {
        tools::save_small_png(
            &maps.join(format!("{}.png", thing.name)),
            &thing.picture.bitmap,
        )?;
    }
    tools::save_small_png(&maps.join("ground.png"), &ground::sheet().bitmap)?;
    write_file(&maps.join("ground.tsx"), ground::tileset().as_bytes())?;
    write_file(
        &maps.join("things.tsx"),
        scenery::tileset(&things).as_bytes(),
    )?;
    write_file(&maps.join("island.tmx"), island::map().to_xml().as_bytes())?;
    Ok(write_file(
        &maps.join("cave.tmx"),
        cave::map().to_xml().as_bytes(),
    )?)
}
