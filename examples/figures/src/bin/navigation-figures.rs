//! Draws the pictures of `docs/navigation.md` from real searches:
//! `cargo run -p figures --bin navigation-figures`.

use figures::paint;
use kelapa::app::Error;
use kelapa::assets::save_png;
use kelapa::navigation::{tilemap_collision::*, *};
use kelapa::render_soft::SoftRenderer;
use kelapa::source::MemoryFiles;
use kelapa::{Affine2, Assets, Bitmap, Color, UVec2};

const ZOOM: Affine2 = Affine2::from_cols(Vec2::new(2.0, 0.0), Vec2::new(0.0, 2.0), Vec2::ZERO);
const MUD: Layers = Layers::only(1);
const SMALL: FixedVec = FixedVec::from_pixels(10, 12);
const YARD: [&str; 9] = [
    "..........#.............",
    "..........#.....~~~~....",
    "....#...........~~~~....",
    "....#.....#.....~~~~....",
    "....#.....#.....~~~~....",
    "....###...#..#..~~~~....",
    "..........#.............",
    "........................",
    "........................",
];
const CLIFFS: [&str; 9] = [
    "........................",
    "........................",
    "............###.........",
    "..................#.....",
    "........---.......#.....",
    "..................#.....",
    ".....##...........#.....",
    ".....##...........#.....",
    "#########...############",
];

struct Figure {
    grid: Grid,
    assets: Assets,
}

impl Figure {
    fn new(rows: [&str; 9]) -> Result<Self, Error> {
        let bounds = CellRect::from_size(24, 9);
        let mut grid = Grid::new(TileSize::new(16, 16)?, bounds, Outside::Empty)?;
        for (cell, symbol) in bounds.cells().zip(rows.concat().chars()) {
            match symbol {
                '#' => grid.set(cell, SOLID)?,
                '~' => grid.set(cell, &[Collider::trigger(Shape::FULL).on(MUD)])?,
                '-' => grid.set(cell, &[Collider::one_way(Shape::FULL, Side::Top)])?,
                _ => {}
            }
        }
        let mut assets = Assets::new(MemoryFiles::default());
        paint::map(&mut assets.list, &grid, ZOOM);
        Ok(Self { grid, assets })
    }

    fn middle(&self, cell: IVec2) -> Vec2 {
        self.grid.tile_size().center(cell).to_vec2()
    }

    fn square(&mut self, middle: Vec2, side: f32, color: Color) {
        let square = Rect::at(middle - side / 2.0, Vec2::splat(side));
        self.assets.list.add_rect(square, ZOOM, color);
    }

    fn save(self, name: &str) -> Result<(), Error> {
        let mut picture = Bitmap::filled(UVec2::new(768, 288), paint::SKY)?;
        SoftRenderer::new().render(&self.assets.list, &mut picture)?;
        let path = format!("docs/images/navigation-{name}.png");
        Ok(save_png(path.as_ref(), &picture)?)
    }
}

fn paths() -> Result<(), Error> {
    let mut figure = Figure::new(YARD)?;
    for (size, color) in [
        (FixedVec::from_pixels(26, 26), paint::LIFT),
        (SMALL, paint::HERO),
    ] {
        let mut body = Body::new(FixedVec::from_pixels(19, 19), size);
        let mut finder = Pathfinder::new(Agent::of(body).with_cost(MUD, 50));
        let mut follower = Follower::new();
        follower.go_to(FixedVec::from_pixels(352, 48));
        figure.assets.list.add_rect(body.rect(), ZOOM, color);
        while follower.is_on_its_way() {
            let step = follower.step(&mut finder, &figure.grid, body.position, Fixed::PIXEL)?;
            body = figure.grid.slide(body, step).body();
            figure.square(body.rect().center(), 1.5, color);
        }
    }
    figure.save("paths")
}

fn flow() -> Result<(), Error> {
    let mut figure = Figure::new(YARD)?;
    let grid = figure.grid.clone();
    let goals = [IVec2::new(2, 4), IVec2::new(22, 3)];
    let mut field = FlowField::new(Agent::new(SMALL).with_cost(MUD, 50));
    let flow = field.toward(&grid, &goals)?;
    for cell in grid.bounds().cells() {
        let middle = figure.middle(cell);
        if let Some(next) = flow.next(cell) {
            let ahead = (next - cell).as_vec2().normalize() * 5.0;
            let corners = [
                ahead,
                ahead.perp() / 2.0 - ahead,
                -ahead.perp() / 2.0 - ahead,
            ];
            let arrow = corners.map(|corner| middle + corner);
            paint::polygon(&mut figure.assets.list, arrow, ZOOM, paint::LIFT);
        } else if goals.contains(&cell) {
            figure.square(middle, 10.0, paint::HERO);
        }
    }
    figure.save("flow")
}

fn sight() -> Result<(), Error> {
    let mut figure = Figure::new(YARD)?;
    let mut sight = Sight::new(Layers::ALL);
    let mut seen = Seen::new();
    let eye = IVec2::new(8, 3);
    seen.add(sight.look(&figure.grid, IVec2::new(15, 7), 6)?);
    let visible = sight.look(&figure.grid, eye, 7)?;
    for cell in figure.grid.bounds().cells() {
        let tint = match (visible.contains(cell), seen.contains(cell)) {
            (true, _) => Color::WHITE.with_alpha(110),
            (false, true) => Color::WHITE.with_alpha(15),
            (false, false) => Color::BLACK.with_alpha(190),
        };
        figure.square(figure.middle(cell), 16.0, tint);
    }
    figure.square(figure.middle(eye), 10.0, paint::HERO);
    figure.save("sight")
}

fn route() -> Result<(), Error> {
    let mut figure = Figure::new(CLIFFS)?;
    let mut hero = Character::platformer(Body::new(FixedVec::from_pixels(3, 116), SMALL));
    let mut routes = Routes::new(Jumper {
        speed: Fixed::from_pixels(2),
        jump: Fixed::from_f32(5.5),
        gravity: Fixed::from_f32(0.4),
        max_fall: Fixed::from_pixels(8),
    });
    let mut follower = RouteFollower::new();
    follower.go_to(IVec2::new(23, 7));
    while follower.is_on_its_way() {
        follower.step(&mut routes, &figure.grid, &mut hero)?;
        figure.square(hero.body.rect().center(), 1.5, paint::HERO);
    }
    figure
        .assets
        .list
        .add_rect(hero.body.rect(), ZOOM, paint::HERO);
    figure.save("route")
}

fn main() -> Result<(), Error> {
    [paths, flow, sight, route]
        .into_iter()
        .try_for_each(|draw| draw())
}
