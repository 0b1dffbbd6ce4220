//! Collision on plain tiles, where the SIMD kernels do all the work: short and long steps, in
//! batches and alone.

use crate::{Error, digest::Digest};
use kelapa_tilemap_collision::*;

const BODIES: usize = 75;
const SIZE: FixedVec = FixedVec::from_pixels(11, 14);

pub(crate) fn cross(seed: u32, digest: &mut Digest) -> Result<(), Error> {
    let is_rock = |cell: IVec2| {
        cell.y != 20 && (cell.x * cell.x * 7 + cell.y * cell.y * 3 + cell.x * cell.y) % 23 == 1
    };
    let rocks = SolidFn::new(TileSize::new(16, 16)?, is_rock);
    let mut grid = Grid::from_source(&rocks, CellRect::from_size(56, 40), Outside::Solid)?;
    grid.prepare(SIZE)?;
    let sizes = Sizes::Same(SIZE);
    let filter = Filter::ALL;
    let x =
        &mut core::array::from_fn::<_, BODIES, _>(|index| Fixed::from_pixels(11 * index as i32));
    let y = &mut [Fixed::from_pixels(321); BODIES];
    let contacts = &mut [Contacts::NONE; BODIES];

    for pixels in [3.0, 200.0, 3.0, 15.0, 320.0, 60.0, 700.0, 3.0] {
        let steps: [_; BODIES] = core::array::from_fn(|index| {
            FixedVec::from_vec2(
                Vec2::from_angle(seed as f32 + pixels + 2.4 * index as f32) * pixels,
            )
        });
        let dx = &steps.map(|step| step.x);
        let dy = &steps.map(|step| step.y);
        for (index, step) in steps.into_iter().enumerate() {
            let body = Body::new(FixedVec::new(x[index], y[index]), SIZE);
            digest.add(
                [grid.slide(body, step), grid.move_axes(body, step)]
                    .map(|moved| moved.position.units()),
            );
        }
        let hits = &mut [None; BODIES];
        let overlaps = &mut [false; BODIES];
        grid.cast_ray_batch(
            Rays {
                x,
                y,
                dx,
                dy,
                filter,
            },
            hits,
        )?;
        grid.overlaps_batch(
            Boxes {
                x: y,
                y: x,
                sizes,
                filter,
            },
            overlaps,
        )?;
        digest.add((hits, overlaps));
        grid.slide_batch(Moves {
            x,
            y,
            dx,
            dy,
            sizes,
            filter,
            contacts,
        })?;
        digest.add(&contacts);
        grid.move_axes_batch(Moves {
            x,
            y,
            dx: dy,
            dy: dx,
            sizes,
            filter,
            contacts,
        })?;
        digest.add((x.map(|x| x.0), y.map(|y| y.0), &contacts));
    }
    Ok(())
}
