//! Collision: a character among slopes, ledges and a lift, and a crowd that bounces about.

use crate::{Error, digest::Digest};
use kelapa_tilemap_collision::*;

const ROWS: [&[u8; 24]; 12] = [
    b"........................",
    b"....##..........#.......",
    b"..........o.....#.......",
    b".#.......===........##..",
    b"......#.......#.........",
    b"........................",
    b"...o..........===.....o.",
    b"..===...................",
    b"........................",
    b".o.....o.........o......",
    b".........../#\\.......o..",
    b"########################",
];
/// More than one SIMD block, and not a whole number of them.
const CROWD: usize = 75;
const CROWD_SIZE: FixedVec = FixedVec::from_pixels(6, 9);

pub(crate) struct Arena {
    pub(crate) digest: Digest,
    grid: Grid,
    hero: Character,
    lift: Platform,
    triggers: Triggers,
    broad_phase: BroadPhase,
    x: [Fixed; CROWD],
    y: [Fixed; CROWD],
    dx: [Fixed; CROWD],
    dy: [Fixed; CROWD],
}

impl Arena {
    pub(crate) fn new(seed: u32) -> Result<Self, Error> {
        let tile = TileSize::new(16, 16)?;
        let full = Fixed::from_pixels(16);
        let mut grid = Grid::new(tile, CellRect::from_size(24, 12), Outside::Solid)?;
        for cell in grid.bounds().cells() {
            let collider = match ROWS[cell.y as usize][cell.x as usize] {
                b'#' => Collider::solid(Shape::FULL),
                b'/' => Collider::solid(Shape::slope(tile, Side::Bottom, Fixed::ZERO, full)?),
                b'\\' => Collider::solid(Shape::slope(tile, Side::Bottom, full, Fixed::ZERO)?),
                b'=' => Collider::one_way(Shape::FULL, Side::Top),
                b'o' => Collider::trigger(Shape::FULL),
                _ => continue,
            };
            grid.set(cell, &[collider])?;
        }
        grid.prepare(CROWD_SIZE)?;
        let headings: [_; CROWD] = core::array::from_fn(|index| {
            FixedVec::from_vec2(
                Vec2::from_angle(seed as f32 + 2.4 * index as f32) * (1.0 + 0.4 * index as f32),
            )
        });
        Ok(Self {
            digest: Digest::default(),
            grid,
            hero: Character::platformer(Body::new(
                FixedVec::from_pixels(40, 140),
                FixedVec::from_pixels(10, 20),
            )),
            lift: Platform::new(
                FixedVec::from_pixels(290, 160),
                FixedVec::from_pixels(32, 6),
            ),
            triggers: Triggers::new(),
            broad_phase: BroadPhase::new(),
            x: core::array::from_fn(|index| Fixed::from_pixels(5 * index as i32)),
            y: [Fixed::from_pixels(82); CROWD],
            dx: headings.map(|heading| heading.x),
            dy: headings.map(|heading| heading.y),
        })
    }

    /// Moves the lift and the hero, and takes the coins that the hero meets.
    pub(crate) fn move_hero(
        &mut self,
        time: f32,
        step: Vec2,
    ) -> Result<(CharacterState, u32), Error> {
        self.lift.move_to(FixedVec::from_vec2(
            Vec2::new(290.0, 140.0) + Vec2::from_angle(time) * 25.0,
        ));
        let state = self
            .hero
            .step(&self.grid, &[self.lift], FixedVec::from_vec2(step));
        self.digest.add((self.hero.body.position.units(), state));
        let mut coins = 0;
        for event in self.triggers.update(&self.grid, self.hero.body) {
            self.digest.add(event);
            if event.phase == TriggerPhase::Enter {
                self.grid.set(event.cell, EMPTY)?;
                coins += 1;
            }
        }
        Ok((state, coins))
    }

    /// Moves the crowd, and counts those of it that overlap the hero.
    pub(crate) fn move_crowd(&mut self) -> Result<u32, Error> {
        let Self {
            digest,
            grid,
            hero,
            x,
            y,
            dx,
            dy,
            ..
        } = self;
        let sizes = Sizes::Same(CROWD_SIZE);
        let filter = Filter::ALL;
        let contacts = &mut [Contacts::NONE; CROWD];
        grid.slide_batch(Moves {
            x,
            y,
            dx,
            dy,
            sizes,
            filter,
            contacts,
        })?;
        self.broad_phase.for_each_pair(
            Boxes {
                x,
                y,
                sizes,
                filter,
            },
            |one, other| digest.add((one, other)),
        )?;
        let mut stings = 0;
        for (index, met) in contacts.iter().enumerate() {
            digest.add((x[index].0, y[index].0, met));
            // Every target must also agree on where it would go as a ball, and as a round body.
            let member = Body::new(FixedVec::new(x[index], y[index]), CROWD_SIZE);
            let step = FixedVec::new(dx[index], dy[index]) * 3;
            let bounced = Bounce::new(0.7).step(grid, member, step);
            let rolled = Circle::new(member.position, CROWD_SIZE.x).slide(grid, step);
            for vector in [bounced.position, bounced.velocity, rolled.center] {
                digest.add((vector.x.0, vector.y.0));
            }
            dx[index] = if met.intersects(Contacts::WALLS) {
                -dx[index]
            } else {
                dx[index]
            };
            dy[index] = if met.intersects(Contacts::TOP_OR_BOTTOM) {
                -dy[index]
            } else {
                dy[index]
            };
            stings += u32::from(
                hero.body
                    .overlaps(Body::new(FixedVec::new(x[index], y[index]), CROWD_SIZE)),
            );
        }
        Ok(stings)
    }

    /// How far the hero can see in a direction.
    pub(crate) fn look(&mut self, angle: f32) -> f32 {
        let reach = FixedVec::from_vec2(Vec2::from_angle(angle) * 500.0);
        let hit = self.grid.cast_ray(Ray::new(self.hero.body.position, reach));
        self.digest
            .add((hit, self.grid.sweep(self.hero.body, reach)));
        hit.map_or(500.0, |hit| hit.distance)
    }
}
