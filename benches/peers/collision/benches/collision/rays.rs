//! Rays, against parry's voxel shape.

use criterion::Criterion;
use kelapa_benches::collision::{BODIES, FRAMES, Group, ray_cases};
use kelapa_tilemap_collision::{FixedVec, Ray, TileSource};
use rapier2d::parry::math::{IVector, Vector};
use rapier2d::parry::query::{self, RayCast};
use rapier2d::parry::shape::Voxels;

pub(crate) fn run(criterion: &mut Criterion) {
    let Some(mut group) = Group::selected(criterion, "collision-ray-one", BODIES * FRAMES) else {
        return;
    };
    for (name, map, probes) in ray_cases() {
        let solid = map
            .grid
            .bounds()
            .cells()
            .filter(|&cell| !map.grid.tile(cell).is_empty());
        let solid: Vec<_> = solid.map(|cell| IVector::new(cell.x, cell.y)).collect();
        let voxels = Voxels::new(Vector::splat(map.tile as f32), &solid);
        let vector = |units: FixedVec| Vector::new(units.x.to_f32(), units.y.to_f32());
        let cast_ours = |origin, delta| map.grid.cast_ray(Ray::new(origin, delta));
        let cast_theirs = |origin, delta| {
            voxels.cast_local_ray_and_get_normal(
                &query::Ray::new(vector(origin), vector(delta)),
                1.0,
                true,
            )
        };

        let mut ours = vec![None; BODIES];
        let mut theirs = vec![None; BODIES];
        probes.ask_each(&mut ours, cast_ours);
        probes.ask_each(&mut theirs, cast_theirs);
        let differing = ours.iter().zip(&theirs).filter(|(ours, theirs)| {
            (ours.map_or(2.0, |hit| hit.fraction) - theirs.map_or(2.0, |hit| hit.time_of_impact))
                .abs()
                > 0.001
        });
        let differing = differing.count();
        assert!(
            differing < BODIES / 100,
            "parry gives other results for {differing} rays on {name}"
        );

        group.time("kelapa", &name, || probes.ask_each(&mut ours, cast_ours));
        group.time("parry2d", &name, || {
            probes.ask_each(&mut theirs, cast_theirs)
        });
    }
}
