//! The canvas and materials, on the assets' own things.

use crate::rig::{self, RED};
use kelapa::app::{Error, Flow, Game, Headless};
use kelapa::atlas::{Clip, Direction, Player};
use kelapa::batch::MaterialError;
use kelapa::render_soft::SoftRenderer;
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::source::MemoryFiles;
use kelapa::tiled::Camera;
use kelapa::*;

const BLUE: Color = Color::rgb(0, 0, 255);

#[test]
fn a_steady_frame_of_sorted_sprites_shapes_and_text_allocates_nothing() {
    let (_, mut assets) = rig::start(rig::files());
    assets.picture("coin.png").unwrap();
    let coin = assets.atlas.get("coin.png").unwrap();
    let spin = Player::new(Clip::new([(coin, 1.0)], Direction::Forward).unwrap());
    let draw = |assets: &mut Assets| {
        assets.list.clear();
        let mut canvas = assets.canvas();
        canvas.sprite(coin).at(Vec2::new(20.0, 30.0)).by_y();
        canvas.sprite(&spin).at(Vec2::new(20.0, 10.0)).by_y();
        canvas.text("12").centered().layer(1);
        canvas.circle(Vec2::ZERO, 9.0, RED).layer(-1);
        canvas.finish();
        assets.shade_screen(Material::GREY);
    };
    draw(&mut assets);
    draw(&mut assets);
    assert_eq!(
        allocation_counter::measure(|| draw(&mut assets)).count_total,
        0
    );
    let quads = assets.list.quads();
    assert_eq!(
        [0, 1].map(|at| quads[at].corners[0]),
        [Vec2::new(32.0, 12.0), Vec2::new(32.0, 52.0)]
    );
    assert_eq!(quads.len(), 5);
}

#[test]
fn a_widget_takes_its_parents_material_until_that_is_taken_away() {
    let (mut screens, mut assets) = rig::start(rig::files());
    screens
        .open("bag", Default::default(), &mut assets)
        .unwrap();
    let mut renderer = SoftRenderer::new();
    for (material, color) in [
        (Material::PLAIN, RED),
        (Material::flash(BLUE, 1.0), BLUE),
        (Material::PLAIN, RED),
    ] {
        let ui = rig::ui(&mut screens, "bag");
        ui.set_material(ui.tree.root(), material);
        let screen = rig::render(&mut screens, &mut assets, &mut renderer);
        assert_eq!(screen.get(UVec2::new(13, 4)), Some(color));
    }
}

#[test]
fn a_layer_takes_its_groups_material() {
    let mut files = rig::files();
    let map = r#"<map width="1" height="1" tilewidth="1" tileheight="1">
        <group name="far"><imagelayer><image source="dot.png"/></imagelayer></group></map>"#;
    files.insert("map.tmx", map.as_bytes().to_vec());
    let mut assets = Assets::new(files);
    let (map, mut renderer) = assets.load_map("map.tmx").unwrap();
    renderer.set_material(map.layer_id("far").unwrap(), Material::flash(BLUE, 1.0));
    assets.draw_map(&map, &mut renderer, &Camera::whole(&map));
    let mut screen = Bitmap::filled(UVec2::ONE, Color::BLACK).unwrap();
    SoftRenderer::new()
        .render(&assets.list, &mut screen)
        .unwrap();
    assert_eq!(screen.get(UVec2::ZERO), Some(BLUE));
}

#[test]
fn a_shader_is_compiled_once_and_again_when_its_file_changes() {
    let files = |source: &str| MemoryFiles::from([("wave.frag", source)]);
    let compile = |assets: &mut Assets| {
        let refuse = |_, source: &str| {
            Err(MaterialError {
                line: Some(7),
                message: source.into(),
            })
        };
        let failures = assets.materials.compile_new(refuse);
        failures.iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    let mut assets = Assets::new(files("\u{feff}first"));
    let id = assets.material("wave.frag").unwrap();
    assert_eq!(compile(&mut assets), ["wave.frag:7:1: first"]);
    assets.reload_materials();
    assert!(compile(&mut assets).is_empty());

    assets.files = assets::Library::new(files("second"));
    assets.reload_materials();
    assert_eq!(compile(&mut assets), ["wave.frag:7:1: second"]);
    assert_eq!(assets.material("wave.frag"), Ok(id));
}

struct Shaded(Assets, MaterialId);

impl Game for Shaded {
    fn assets(&mut self) -> &mut Assets {
        &mut self.0
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(Vec2::splat(4.0), Policy::EXPAND)
    }

    fn update(&mut self, _: f32) -> Result<Flow, Error> {
        Ok(Flow::Continue)
    }

    fn draw(&mut self, _: &View, _: f32) {
        self.0.list.fill_target(RED);
        self.0.shade_screen(self.1.with([0.0, 0.0, 1.0, 1.0]));
    }
}

#[test]
fn with_no_gpu_a_shader_is_its_closure_or_else_plain_with_a_warning() {
    for (has_closure, color, warned) in [(true, BLUE, false), (false, RED, true)] {
        let mut assets = Assets::new(MemoryFiles::from([("paint.frag", "")]));
        let paint = assets.material("paint.frag").unwrap();
        if has_closure {
            assets
                .materials
                .set_soft(paint, |fragment| fragment.numbers);
        }
        let mut run = Headless::new(Shaded(assets, paint), UVec2::splat(4));
        assert_eq!(run.render().unwrap().get(UVec2::ONE), Some(color));
        let mut warnings = run.game().0.warnings.kept().iter();
        assert_eq!(
            warnings.any(|warning| warning.to_string().contains("paint.frag")),
            warned
        );
    }
}
