//! The screen shader. Its numbers are the hero's place, the darkness and the shock of a blow.

use kelapa::{Assets, MaterialId, Vec2, app::Error, glam::Vec4};

pub(crate) fn load(assets: &mut Assets) -> Result<MaterialId, Error> {
    let lantern = assets.material("lantern.frag")?;
    // The same steps as in that file, for runs with no GPU.
    assets.materials.set_soft(lantern, |fragment| {
        let [x, y, darkness, shock] = fragment.numbers.to_array();
        let size = fragment.picture_size();
        let away = fragment.picture_position - Vec2::new(x, y) * size;
        let reach = away.length() / size.y;
        let ring = (1.0 - (reach - (1.0 - shock)).abs() * 12.0).max(0.0) * shock;
        let seen = fragment.picture_at(fragment.picture_position - away * ring * 0.15);
        let shade = (reach - 0.2).clamp(0.0, 1.0) * darkness;
        let light = Vec4::ONE.lerp(Vec4::new(0.16, 0.14, 0.36, 1.0), shade);
        seen * light + Vec4::new(0.25, 0.1, 0.1, 0.0) * ring
    });
    Ok(lantern)
}
