//! The canvas, the materials and the transitions on one screen. Any key starts the next transition,
//! and a screen shader comes with every second one.
//!
//! To edit that shader while it runs, add `--assets crates/kelapa/examples/effects`.

use kelapa::app::{Error, Flow, Game, Window, launch};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::source::MemoryFiles;
use kelapa::*;
use std::process::ExitCode;

const DESIGN: Vec2 = Vec2::new(480.0, 270.0);
const NIGHT: Color = Color::rgb(36, 42, 66);
const LEAF: Color = Color::rgb(90, 190, 110);
const SHADE: Color = Color::rgb(50, 130, 90);
const SUN: Color = Color::rgb(255, 205, 90);
const CORAL: Color = Color::rgb(240, 110, 100);
const CURTAINS: [Curtain; 3] = [
    Curtain::Iris(Vec2::new(240.0, 100.0)),
    Curtain::Wipe(Vec2::ONE),
    Curtain::Fade,
];
const FROG: [&str; 8] = [
    " oo  oo ", "o#oooo#o", "oooooooo", "oo....oo", " oooooo ", " o.oo.o ", "oo.oo.oo", "o  oo   ",
];

struct Effects {
    assets: Assets,
    frog: Picture,
    palette: TextureId,
    ripple: MaterialId,
    transition: Transition<usize>,
    scene: usize,
    time: f32,
}

fn bitmap(size: UVec2, colors: impl IntoIterator<Item = Color>) -> Result<Bitmap, BitmapError> {
    Bitmap::new(size, colors.into_iter().flat_map(Color::to_array).collect())
}

fn start() -> Result<Effects, Error> {
    let mut assets = Assets::new(MemoryFiles::from([(
        "ripple.frag",
        include_str!("ripple.frag"),
    )]));
    assets.filter = Filter::Nearest;
    let color = |letter| match letter {
        'o' => LEAF,
        '.' => SHADE,
        '#' => Color::BLACK,
        _ => Color::TRANSPARENT,
    };
    let frog = bitmap(UVec2::splat(8), FROG.concat().chars().map(color))?;
    let palette = bitmap(UVec2::splat(2), [LEAF, SHADE, CORAL, SUN])?;
    let ripple = assets.material("ripple.frag")?;
    assets.materials.set_soft(ripple, |fragment| {
        let at = fragment.picture_position;
        let sway = (at.y * 0.05 + fragment.numbers.x * 4.0).sin() * fragment.numbers.y;
        fragment.picture_at(at + Vec2::X * sway) * fragment.tint
    });
    Ok(Effects {
        frog: Picture::whole(assets.list.textures.create(frog), Vec2::splat(8.0)),
        palette: assets.list.textures.create(palette),
        assets,
        ripple,
        transition: Transition::new(),
        scene: 0,
        time: 0.0,
    })
}

impl Effects {
    fn draw_materials(&mut self) {
        let pulse = self.time.sin().abs();
        let materials = [
            ("plain", Material::PLAIN),
            ("grey", Material::GREY),
            ("flash", Material::flash(Color::WHITE, pulse)),
            ("outline", Material::outline(SUN, 1)),
            ("dissolve", Material::dissolve(pulse * 0.6)),
            ("palette", Material::palette(self.palette, 1)),
        ];
        let mut canvas = self.assets.canvas();
        for (column, (name, material)) in materials.into_iter().enumerate() {
            let feet = Vec2::new(52.0 + 75.0 * column as f32, 80.0);
            canvas
                .sprite(&self.frog)
                .at(feet)
                .scale(6.0)
                .material(material);
            canvas
                .text(name)
                .at(feet + Vec2::Y * 20.0)
                .size(14.0)
                .centered();
        }
    }

    fn draw_figures(&mut self) {
        let mut canvas = self.assets.canvas();
        let star = (0..10).map(|corner| {
            let radius = if corner % 2 == 0 { 40.0 } else { 17.0 };
            Vec2::new(150.0, 180.0)
                + Vec2::from_angle(self.time + corner as f32 * std::f32::consts::TAU / 10.0)
                    * radius
        });
        canvas.polygon(star.clone(), SUN);
        canvas.polygon_outline(star, 2.0, CORAL);
        canvas.circle(Vec2::new(55.0, 180.0), 24.0, CORAL);
        canvas.circle_outline(Vec2::new(55.0, 180.0), 36.0, 3.0, Color::WHITE);
        let zigzag =
            (0..6).map(|at| Vec2::new(210.0 + 16.0 * at as f32, 165.0 + 30.0 * (at % 2) as f32));
        canvas.lines(zigzag, 4.0, LEAF);
        canvas.rect_outline(Rect::new(200.0, 145.0, 100.0, 70.0), 1.0, Color::WHITE);

        // The frogs circle, and the nearer one is always in front.
        for turn in [0.0, 2.1, 4.2] {
            let outward = Vec2::from_angle(self.time + turn);
            let feet = Vec2::new(385.0, 195.0) + outward * Vec2::new(28.0, 14.0);
            canvas
                .sprite(&self.frog)
                .at(feet)
                .scale(5.0)
                .flip_x(outward.y > 0.0)
                .outline(NIGHT, 1)
                .by_y();
            canvas
                .ellipse(feet, Vec2::new(28.0, 9.0), Color::BLACK.faded(0.4))
                .layer(-1);
        }
        canvas
            .text("Press any key")
            .at(Vec2::new(240.0, 245.0))
            .centered()
            .color(SUN);
    }
}

impl Game for Effects {
    fn assets(&mut self) -> &mut Assets {
        &mut self.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(DESIGN, Policy::ShowAll)
    }

    /// Its only file is the shader, which the loop reads again.
    fn reload(&mut self) -> Result<(), Error> {
        Ok(())
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        if matches!(event, InputEvent::Key(key) if key.state == KeyState::Down) {
            self.transition
                .start(CURTAINS[self.scene % 3], 1.0, self.scene + 1);
        }
        Ok(())
    }

    fn update(&mut self, dt: f32) -> Result<Flow, Error> {
        self.time += dt;
        if let Some(scene) = self.transition.update(dt) {
            self.scene = scene;
        }
        Ok(Flow::Continue)
    }

    fn draw(&mut self, view: &View, _: f32) {
        self.assets.canvas().rect(view.visible, NIGHT);
        self.draw_materials();
        self.draw_figures();
        if self.scene % 2 == 1 {
            self.assets
                .shade_screen(self.ripple.with([self.time, 6.0, 0.0, 0.0]));
        }
        self.assets.draw_transition(&self.transition);
    }
}

fn main() -> ExitCode {
    launch(Window::new("Effects", UVec2::new(960, 540)), start, |run| {
        run.advance(0.8)?;
        run.shot("effects")?;
        for name in ["iris", "wipe", "fade"] {
            run.hold(&[Key::Space], 0.25)?;
            run.shot(name)?;
            run.advance(1.0)?;
        }
        Ok(())
    })
}
