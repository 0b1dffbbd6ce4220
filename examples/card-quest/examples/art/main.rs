//! Draws the game's pictures and map into `assets/`: `cargo run -p card-quest --example art`.

mod canvas;
mod figures;
mod ground;
mod interface;
mod map;
mod palette;
mod scenery;

use kelapa::assets::{save_png, write_file};
use kelapa_atlas::pack::{PackOptions, Packer};
use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");

    let mut packer = Packer::new(PackOptions::default());
    for (name, picture) in figures::all().into_iter().chain(interface::all()) {
        packer.add(&name, &picture.bitmap)?;
    }
    let packed = packer.pack("sprites.json")?;
    save_png(&assets.join("sprites.png"), &packed.pages()[0])?;
    write_file(&assets.join("sprites.json"), packed.to_json().as_bytes())?;

    let things = scenery::all();
    for thing in &things {
        save_png(&assets.join(format!("maps/{}.png", thing.name)), &thing.picture.bitmap)?;
    }
    save_png(&assets.join("maps/ground.png"), &ground::sheet().bitmap)?;
    write_file(&assets.join("maps/ground.tsx"), ground::tileset().as_bytes())?;
    write_file(&assets.join("maps/things.tsx"), scenery::tileset(&things).as_bytes())?;
    Ok(write_file(&assets.join("maps/island.tmx"), map::island(&things).as_bytes())?)
}
