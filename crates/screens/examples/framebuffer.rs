//! Card Quest's pause and settings screens on a plain framebuffer, with no facade and no window.
//!
//! `cargo run -p kelapa-screens --example framebuffer -- FOLDER` saves `pause.png` and
//! `settings.png` there.

use kelapa_assets::Store;
use kelapa_core::{Bitmap, Color, InputEvent, Phase, UVec2, Vec2};
use kelapa_gui_registry::{Registry, Value};
use kelapa_render_soft::SoftRenderer;
use kelapa_resolution::{Policy, Resolution};
use kelapa_screens::{Behaviour, Context, Controls, Error, Host, Stage};
use kelapa_source::{Diagnostic, Files};
use kelapa_text::TrueTypeFont;
use std::path::{Path, PathBuf};

const SIZE: UVec2 = UVec2::new(960, 540);

// The glue: files, a picture decoder, a stage for the screens, and pixels.

struct Folder(PathBuf);

impl Files for Folder {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        std::fs::read(self.0.join(path)).map_err(|error| Diagnostic::new(path, error))
    }
}

fn decode(path: &str, bytes: &[u8], _side_limit: u32) -> Result<Bitmap, Diagnostic> {
    let image = image::load_from_memory(bytes).map_err(|error| Diagnostic::new(path, error))?;
    let size = UVec2::new(image.width(), image.height());
    Bitmap::new(size, image.into_rgba8().into_raw()).map_err(|error| Diagnostic::new(path, error))
}

fn stage(folder: PathBuf) -> Result<Stage<Folder>, Diagnostic> {
    let font = TrueTypeFont::new("Ubuntu", epaint_default_fonts::UBUNTU_LIGHT, 0)?;
    let mut stage = Stage::new(Folder(folder), Store::new(decode), font);
    stage.view = Resolution::new(Vec2::new(480.0, 270.0), Policy::EXPAND).view(SIZE.as_vec2());
    Ok(stage)
}

impl Context for World {
    fn host(&mut self) -> Host<'_> {
        self.stage.host()
    }
}

fn frame(screens: &mut Registry<World>, world: &mut World) -> Result<Bitmap, Error> {
    let mut pixels = Bitmap::filled(SIZE, Color::rgb(70, 140, 170))?;
    screens.draw(world);
    world.renderer.render(&world.stage.list, &mut pixels)?;
    world.stage.list.clear();
    Ok(pixels)
}

// The game: a model, a screen that binds it, and a player who clicks.

kelapa_model::model! {
    struct Options {
        volume: f32 = 0.25,
    }
}

struct World {
    stage: Stage<Folder>,
    renderer: SoftRenderer,
    options: Options,
}

struct Settings;

impl Behaviour<World> for Settings {
    fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        controls.bind(
            "volume",
            |world: &mut World| &mut world.options,
            Options::VOLUME,
        )?;
        Ok(Self)
    }
}

/// Clicks the middle of a control, and lets a second pass.
fn click(
    [screen, control]: [&str; 2],
    screens: &mut Registry<World>,
    world: &mut World,
) -> Result<(), Error> {
    let tree = &kelapa_screens::ui(screens, screen)
        .ok_or("the screen is not open")?
        .tree;
    let middle = tree.world_box(tree.require(control)?).center();
    for phase in [Phase::Down, Phase::Up] {
        screens.input(InputEvent::mouse(phase, middle), world)?;
    }
    Ok(screens.update(1.0, world)?)
}

fn play() -> Result<(World, [Bitmap; 2]), Error> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/card-quest/assets");
    let mut world = World {
        stage: stage(assets)?,
        renderer: SoftRenderer::new(),
        options: Options::new(),
    };
    let mut screens = kelapa_screens::load("ui/screens.csv", &mut world)?;
    screens.register("settings", kelapa_screens::layout::<Settings, _>)?;

    screens.open("pause", Value::NONE, &mut world)?;
    screens.update(1.0, &mut world)?;
    let pause = frame(&mut screens, &mut world)?;
    click(["pause", "settings"], &mut screens, &mut world)?;
    click(["settings", "volume"], &mut screens, &mut world)?;
    let settings = frame(&mut screens, &mut world)?;
    Ok((world, [pause, settings]))
}

fn main() -> Result<(), Error> {
    let folder = PathBuf::from(
        std::env::args_os()
            .nth(1)
            .ok_or("expected a folder to save into")?,
    );
    let (world, pictures) = play()?;
    std::fs::create_dir_all(&folder)?;
    for (name, picture) in ["pause.png", "settings.png"].into_iter().zip(pictures) {
        image::save_buffer(
            folder.join(name),
            picture.bytes(),
            SIZE.x,
            SIZE.y,
            image::ColorType::Rgba8,
        )?;
    }
    println!("The volume is now {}.", world.options.volume());
    Ok(())
}

#[test]
fn the_screens_show_their_text_and_pictures_and_a_click_reaches_the_model() {
    let (world, pictures) = play().unwrap();
    assert_eq!(world.stage.warnings.kept(), []);
    assert_eq!(
        (world.options.volume(), world.stage.store.texture_count()),
        (0.5, 1)
    );
    let heading = Color::from_hex("#9c2f40").unwrap().to_array();
    for picture in pictures {
        assert!(
            picture
                .pixels()
                .iter()
                .filter(|pixel| **pixel == heading)
                .count()
                > 500
        );
    }
}
