//! Draws the pictures of `docs/collision.md` from real queries:
//! `cargo run -p figures --bin collision-figures`.

use figures::level::{add_outline, from_rows};
use figures::paint;
use kelapa::app::Error;
use kelapa::assets::save_png;
use kelapa::render_soft::SoftRenderer;
use kelapa::source::MemoryFiles;
use kelapa::tilemap_collision::*;
use kelapa::{Affine2, Assets, Bitmap, Color, UVec2};

const ZOOM: f32 = 3.0;
const PANEL: Vec2 = Vec2::new(96.0, 80.0);
const GAP: f32 = 4.0;
const CAPTION: f32 = 16.0;
const GHOST: Color = paint::HERO.with_alpha(70);
const MUTED: Color = Color::rgba(255, 255, 255, 90);

fn px(x: i32, y: i32) -> FixedVec {
    FixedVec::from_pixels(x, y)
}

/// A row of panels, each a map of 6 x 5 tiles under a caption.
struct Figure {
    assets: Assets,
    panels: u32,
    transform: Affine2,
}

impl Figure {
    fn new() -> Self {
        Self {
            assets: Assets::new(MemoryFiles::default()),
            panels: 0,
            transform: Affine2::IDENTITY,
        }
    }

    fn panel(
        &mut self,
        caption: &str,
        rows: [&str; 5],
        outline: &[(i32, i32)],
    ) -> Result<Grid, Error> {
        let mut grid = from_rows(&rows, Outside::Empty)?;
        if !outline.is_empty() {
            add_outline(&mut grid, outline)?;
        }
        let corner = Vec2::new(GAP + self.panels as f32 * (PANEL.x + GAP), CAPTION);
        self.transform = Affine2::from_scale(Vec2::splat(ZOOM)) * Affine2::from_translation(corner);
        self.panels += 1;
        self.assets
            .list
            .add_rect(Rect::from_size(PANEL), self.transform, paint::SKY);
        paint::map(&mut self.assets.list, &grid, self.transform);
        paint::label(
            &mut self.assets,
            caption,
            5.5,
            Vec2::new(0.0, 1.0 - CAPTION),
            self.transform,
        );
        Ok(grid)
    }

    fn body(&mut self, body: Body, color: Color) {
        self.assets
            .list
            .add_rect(body.rect(), self.transform, color);
    }

    /// A line through the middles of a body at each of these positions.
    fn path(&mut self, size: FixedVec, positions: &[FixedVec], color: Color) {
        for leg in positions.windows(2) {
            let [from, to] =
                [leg[0], leg[1]].map(|position| position.to_vec2() + size.to_vec2() / 2.0);
            let side = (to - from).normalize_or_zero().perp() / 3.0;
            paint::polygon(
                &mut self.assets.list,
                [from - side, to - side, to + side, from + side],
                self.transform,
                color,
            );
        }
    }

    fn travel(&mut self, body: Body, goal: FixedVec, turn: FixedVec, end: FixedVec) {
        self.body(body, GHOST);
        self.body(body.at(end), paint::HERO);
        self.path(body.size, &[body.position, goal], MUTED);
        self.path(body.size, &[body.position, turn, end], Color::WHITE);
    }

    fn slide(&mut self, grid: &Grid, body: Body, delta: FixedVec) {
        let end = grid.slide(body, delta).position;
        self.travel(
            body,
            body.position + delta,
            grid.sweep(body, delta).map_or(end, |hit| hit.position),
            end,
        );
    }

    fn ray(&mut self, grid: &Grid, from: FixedVec, to: FixedVec) {
        let hit = grid.cast_ray(Ray::between(from, to));
        self.path(FixedVec::ZERO, &[from, to], MUTED);
        self.path(
            FixedVec::ZERO,
            &[from, hit.map_or(to, |hit| hit.point)],
            Color::WHITE,
        );
        self.body(Body::new(from - px(1, 1), px(2, 2)), Color::WHITE);
        if let Some(hit) = hit {
            self.body(Body::new(hit.point - px(1, 1), px(2, 2)), paint::HERO);
        }
    }

    fn walk(&mut self, grid: &Grid, mut character: Character, steps: usize, delta: FixedVec) {
        self.body(character.body, GHOST);
        let mut positions = vec![character.body.position];
        for _ in 0..steps {
            character.step(grid, &[], delta);
            positions.push(character.body.position);
        }
        self.body(character.body, paint::HERO);
        self.path(character.body.size, &positions, Color::WHITE);
    }

    fn save(self, name: &str) -> Result<(), Error> {
        let size = Vec2::new(
            GAP + self.panels as f32 * (PANEL.x + GAP),
            CAPTION + PANEL.y + GAP,
        ) * ZOOM;
        let mut picture = Bitmap::filled(
            UVec2::new(size.x as u32, size.y as u32),
            Color::rgb(14, 17, 26),
        )?;
        SoftRenderer::new().render(&self.assets.list, &mut picture)?;
        Ok(save_png(
            format!("docs/images/collision-{name}.png").as_ref(),
            &picture,
        )?)
    }
}

fn moves() -> Result<(), Error> {
    let mut figure = Figure::new();
    let rows = ["......", "......", "..##..", "......", "......"];
    let body = Body::new(px(8, 4), px(12, 12));
    let delta = px(70, 58);
    let grid = figure.panel(
        "slide: the straight path,\nthen along the contact",
        rows,
        &[],
    )?;
    figure.slide(&grid, body, delta);
    let grid = figure.panel(
        "move_axes: x and then y,\nwhich can go round things",
        rows,
        &[],
    )?;
    let turn = grid.move_axes(
        body,
        FixedVec {
            y: Fixed::ZERO,
            ..delta
        },
    );
    let end = grid.move_axes(body, delta);
    figure.travel(body, body.position + delta, turn.position, end.position);
    let grid = figure.panel(
        "push_out: the shortest way,\nwhich may be diagonal",
        ["......", "....##", "....##", "######", "######"],
        &[],
    )?;
    let stuck = Body::new(px(54, 38), px(20, 20));
    let free = grid
        .push_out(stuck, Fixed::from_pixels(32))
        .ok_or("no way out")?;
    figure.body(stuck.at(free), paint::HERO);
    figure.travel(stuck, free, free, free);
    figure.save("moves")
}

fn tiles() -> Result<(), Error> {
    let mut figure = Figure::new();
    let size = px(12, 12);
    let grid = figure.panel(
        "A slope across several tiles\nturns the rest of the step",
        ["......"; 5],
        &[(0, 80), (96, 38), (96, 80)],
    )?;
    figure.slide(&grid, Body::new(px(4, 40), size), px(84, 14));
    let grid = figure.panel(
        "A one-way tile blocks\nfrom one side only",
        ["......", "......", "======", "......", "......"],
        &[],
    )?;
    figure.slide(&grid, Body::new(px(8, 62), size), px(14, -56));
    figure.slide(&grid, Body::new(px(50, 2), size), px(28, 56));
    let outline = [(20, 12), (84, 20), (84, 70), (66, 70), (60, 38), (20, 28)];
    let grid = figure.panel(
        "Shape::cut shares any\noutline among cells",
        ["......"; 5],
        &outline,
    )?;
    figure.slide(&grid, Body::new(px(6, 60), size), px(44, -44));
    figure.save("tiles")
}

fn rays() -> Result<(), Error> {
    let mut figure = Figure::new();
    let grid = figure.panel(
        "A ray stops where it\nenters a solid",
        ["......", "....#.", "......", "......", "......"],
        &[(32, 80), (96, 48), (96, 80)],
    )?;
    figure.ray(&grid, px(8, 30), px(92, 20));
    figure.ray(&grid, px(8, 30), px(88, 76));
    let grid = figure.panel(
        "It passes what it\nonly grazes",
        ["......", "..#...", "......", "......", ".####."],
        &[],
    )?;
    figure.ray(&grid, px(8, 8), px(56, 56));
    figure.ray(&grid, px(4, 64), px(92, 64));
    let grid = figure.panel(
        "It never slips\nbetween two solids",
        ["......", "..#...", ".#..#.", "....#.", "......"],
        &[],
    )?;
    figure.ray(&grid, px(8, 8), px(44, 44));
    figure.ray(&grid, px(52, 48), px(92, 48));
    figure.save("rays")
}

fn character() -> Result<(), Error> {
    let mut figure = Figure::new();
    let size = px(10, 14);
    let rows = ["......", "......", "......", "....._", "######"];
    let grid = figure.panel(
        "Slopes, snap and step-up\nkeep it on the ground",
        rows,
        &[(16, 64), (34, 46), (66, 64)],
    )?;
    figure.walk(
        &grid,
        Character::platformer(Body::new(px(2, 50), size)),
        82,
        px(1, 1),
    );
    let grid = figure.panel(
        "A jump that clips a corner\nis moved round it",
        ["......", "......", "###...", "......", "......"],
        &[],
    )?;
    figure.walk(
        &grid,
        Character::platformer(Body::new(px(44, 64), size)),
        28,
        px(0, -2),
    );
    let grid = figure.panel(
        "From above, it eases\ninto a doorway",
        ["...#..", "...#..", "......", "...#..", "...#.."],
        &[],
    )?;
    figure.walk(
        &grid,
        Character::top_down(Body::new(px(6, 28), px(14, 14))),
        74,
        px(1, 0),
    );
    figure.save("character")
}

fn debug() -> Result<(), Error> {
    let mut figure = Figure::new();
    let rows = ["......", "==..#.", "......", "#.....", "######"];
    let grid = figure.panel(
        "Contacts are marked\nin their own colour",
        rows,
        &[(48, 64), (96, 40), (96, 64)],
    )?;
    let moved = grid.slide(Body::new(px(24, 36), px(10, 14)), px(-20, 20));
    let ball = Circle::new(px(48, 8), Fixed::from_pixels(6));
    let rolled = ball.slide(&grid, px(16, 20));
    let ray = Ray::between(px(36, 36), px(92, 56));
    let transform = figure.transform;
    let mut view = DebugView::new(|line| {
        paint::polygon(
            &mut figure.assets.list,
            line.corners(0.7),
            transform,
            line.color(),
        );
    });
    view.colliders(&grid, grid.bounds());
    view.body(moved.body(), moved.contacts);
    view.circle(ball.at(rolled.center), rolled.contacts);
    view.ray(ray, grid.cast_ray(ray));
    figure.save("debug")
}

fn main() -> Result<(), Error> {
    [moves, tiles, rays, character, debug]
        .into_iter()
        .try_for_each(|draw| draw())
}
