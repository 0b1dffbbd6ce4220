//! `kelapa render`.

mod maps;

use crate::document::{Input, new_assets};
use crate::output::{Kind, Overwrite, refuse_inputs, write_all};
use crate::paths::output;
use crate::show::{self, Scene};
use crate::{report, size};
use kelapa::app::Error;
use kelapa::assets::{SIDE_LIMIT, encode_png};
use kelapa::particles::Emitter;
use kelapa::render_soft::SoftRenderer;
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::screens::Ui;
use kelapa::source::Diagnostic;
use kelapa::{Affine2, Assets, Bitmap, Color, UVec2, Vec2};
use std::path::PathBuf;

/// Draw a file into a PNG, with no display
///
/// A layout is drawn at its design size, on black. A map is drawn at 1:1, clipped to its grid, on
/// transparent, and an LDtk level on its background. Particles are drawn on black, from the middle
/// of a square of 512.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kelapa render town.tmx -o town.png\n  kelapa render game.ldtk --level Cave -o cave.png\n  kelapa render shop.csd -o shop.png --size 1280x720 --policy fixed-height"
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png", value_parser = output("a PNG", &["jpg", "jpeg", "gif", "bmp", "webp", "tga", "svg"]))]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    /// The picture's size. With no --policy, a layout's root is resized to it, and a map is fitted
    /// into it
    #[arg(long, value_name = "WxH", value_parser = size::parse)]
    size: Option<UVec2>,
    /// exact-fit, show-all, no-border, fixed-height, fixed-width, expand, integer, blend:WEIGHT or
    /// physical:UNITS
    #[arg(long, value_name = "P")]
    policy: Option<Policy>,
    /// Show the animation at this second [default: a layout as saved, and particles in full flow]
    #[arg(long, value_name = "S", value_parser = seconds)]
    time: Option<f32>,
    /// The timeline or clip for --time [default: those that play by themselves, or else the first]
    #[arg(long, value_name = "NAME", requires = "time")]
    clip: Option<String>,
    /// The level of an LDtk project: its name, WORLD/NAME or its iid [default: all of the first
    /// world]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

fn seconds(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|time: &f32| time.is_finite() && *time >= 0.0)
        .ok_or("expected seconds, from 0 up")
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Error> {
    let mut assets = new_assets();
    let picture = match Scene::load(&arguments.input, arguments.level.as_deref(), &mut assets)? {
        Scene::Layout(mut ui) => {
            let mut picture =
                Bitmap::filled(draw_layout(&mut ui, &arguments, &mut assets)?, Color::BLACK)?;
            SoftRenderer::new().render(&assets.list, &mut picture)?;
            picture
        }
        Scene::Map(map, mut renderer) => {
            maps::draw_map(&map, &mut renderer, &arguments, &mut assets)?
        }
        Scene::Project(project) => maps::draw_levels(&project, &arguments, &mut assets)?,
        Scene::Particles(mut emitter) => draw_particles(&mut emitter, &arguments, &mut assets)?,
    };
    report::warnings(&assets.warnings);
    refuse_inputs(&arguments.output, assets.files.asked())?;
    arguments
        .overwrite
        .allow_kind(&arguments.output, Kind::Png)?;
    let bytes = encode_png(&arguments.output.to_string_lossy(), &picture)?;
    Ok(write_all(&[(arguments.output, bytes)])?)
}

fn draw_particles(
    emitter: &mut Emitter,
    arguments: &Arguments,
    assets: &mut Assets,
) -> Result<Bitmap, Error> {
    const STEP: f32 = 1.0 / 60.0;
    /// Steps times particles, which is a few seconds of work.
    const MOST_WORK: f32 = 4e8;
    let effect = &emitter.effect;
    let life = effect.life.min.max(effect.life.max).clamp(STEP, 3.0);
    let is_brief = effect.rate == 0.0 || effect.duration.is_some_and(|seconds| seconds < life);
    let time = arguments
        .time
        .unwrap_or(if is_brief { life / 3.0 } else { life });
    let longest = MOST_WORK / (effect.capacity as f32 + effect.bursts.len() as f32 + 100.0) * STEP;
    if time > longest {
        let message =
            format_args!("--time is past the limit of {longest:.0} seconds for so many particles");
        return Err(Diagnostic::limit(&arguments.input.path()?, message).into());
    }
    for _ in 0..(time / STEP).round() as u32 {
        emitter.update(STEP);
    }

    let square = Vec2::splat(show::PARTICLES_SIDE);
    let size = arguments.size.filter(|_| arguments.policy.is_none());
    let design = size.map_or(square, |size| size.as_vec2());
    let view = arguments.view(design)?;
    emitter.draw(
        &mut assets.list,
        view.to_screen() * Affine2::from_translation(design / 2.0),
    );
    let mut picture = Bitmap::filled(view.frame_size.as_uvec2(), Color::BLACK)?;
    SoftRenderer::new().render(&assets.list, &mut picture)?;
    Ok(picture)
}

/// Gives the picture's size.
fn draw_layout(ui: &mut Ui, arguments: &Arguments, assets: &mut Assets) -> Result<UVec2, Error> {
    if let Some(time) = arguments.time {
        let first = show::clip_names(&ui.tree)
            .into_iter()
            .next()
            .filter(|_| !ui.animator.is_playing());
        if let Some(clip) = arguments.clip.clone().or(first) {
            ui.animator.play(&ui.tree, ui.tree.root(), &clip)?;
        }
        ui.update(time, assets);
    }
    let frame = show::frame(&ui.tree);
    let adapts = ui.tree.design_size().min_element() > 0.0;
    let design = arguments
        .size
        .filter(|_| adapts && arguments.policy.is_none())
        .map_or(frame.size(), |size| size.as_vec2());
    let view = arguments.view(design)?;
    let mut origin = -frame.min;
    if adapts && arguments.size.is_some() {
        ui.tree.set_screen(view.visible.size());
        origin = view.visible.min;
    }
    assets.list.push_clip(view.clip().corners());
    ui.paint(
        assets,
        view.to_screen() * Affine2::from_translation(origin),
        Color::WHITE,
    );
    ui.replay(&mut assets.list);
    Ok(view.frame_size.as_uvec2())
}

impl Arguments {
    fn view(&self, design: Vec2) -> Result<View, Diagnostic> {
        let file = &self.input.file.to_string_lossy();
        // At 1:1 the picture is whole pixels, and its content starts in the corner.
        let design = if self.size.is_some() {
            design
        } else {
            design.ceil()
        };
        let size = self.size.map_or(design, |size| size.as_vec2());
        if size.max_element() > SIDE_LIMIT as f32 {
            let message = format_args!(
                "the picture would be {} x {}, past the limit of {SIDE_LIMIT} pixels a side; give --size",
                size.x, size.y
            );
            return Err(Diagnostic::limit(file, message));
        }
        let view = Resolution::new(design, self.policy.unwrap_or_default()).view(size);
        view.ok_or_else(|| {
            Diagnostic::new(
                file,
                format_args!(
                    "there is nothing to draw: its size is {} x {}",
                    design.x, design.y
                ),
            )
        })
    }
}
