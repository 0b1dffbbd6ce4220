use kelapa::Assets;
use kelapa::model::model;
use kelapa::screens::{Behaviour, Controls};
use kelapa::source::Diagnostic;

model! {
    pub(crate) struct Stats {
        stamina: f32 = 1.0,
        pixels: f32,
        paces: u32 = |&pixels| (pixels / 16.0) as u32,
    }
}

pub(crate) struct World {
    pub(crate) assets: Assets,
    pub(crate) stats: Stats,
}

impl AsMut<Assets> for World {
    fn as_mut(&mut self) -> &mut Assets {
        &mut self.assets
    }
}

pub(crate) struct Hud;

impl Behaviour<World> for Hud {
    fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        controls.show_value(
            "stamina",
            |world: &mut World| &mut world.stats,
            Stats::STAMINA,
        )?;
        controls.show("paces", |world: &mut World| &mut world.stats, Stats::PACES)?;
        Ok(Self)
    }
}
