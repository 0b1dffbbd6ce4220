//! The code behind the layouts. The pause menu, its question, the ending and the toasts need none.

mod battle;
mod dialogue;
mod goods;
mod hud;
mod settings;
mod title;

pub(crate) use dialogue::Speech;

use crate::world::World;
use kelapa::Assets;
use kelapa::gui_registry::Registry;
use kelapa::layout_json::PictureRef;
use kelapa::screens::layout;
use kelapa::source::Diagnostic;

pub(crate) fn load(assets: &mut Assets) -> Result<Registry<World>, Diagnostic> {
    let mut screens = kelapa::screens::load("ui/screens.csv", assets)?;
    screens.register("title", layout::<title::Title, _>)?;
    screens.register("hud", layout::<hud::Hud, _>)?;
    screens.register("corner", layout::<hud::Corner, _>)?;
    screens.register("dialogue", layout::<dialogue::Dialogue, _>)?;
    screens.register("battle", layout::<battle::BattleView, _>)?;
    screens.register("shop", layout::<goods::Goods<goods::Shop>, _>)?;
    screens.register("bag", layout::<goods::Goods<goods::Belongings>, _>)?;
    screens.register("settings", layout::<settings::SettingsView, _>)?;
    Ok(screens)
}

fn sprite(name: &str) -> PictureRef {
    PictureRef::Frame {
        name: name.into(),
        sheet: None,
    }
}
