//! What all the screens of a game share.

use crate::{Host, SetText, Ui};
use alloc::{string::String, vec::Vec};
use kelapa_core::{Affine2, Rect, Vec2, sync::Arc};
use kelapa_layout::{NodeId, Theme};
use kelapa_source::Diagnostic;
use kelapa_widgets::Factories;

/// Loads the file of a `custom` node, given its path.
pub type Preload = fn(&mut Host<'_>, &str) -> Result<(), Diagnostic>;

/// What all the screens of a game share. Those that are open follow a change on their next frame.
#[derive(Debug)]
#[non_exhaustive]
pub struct Gui {
    /// The theme of every screen. With none, each keeps its own, which at first is the default.
    pub theme: Option<Arc<Theme>>,
    /// Whether rows, columns and grids run from the right, as Arabic and Hebrew want.
    pub right_to_left: bool,
    /// The widgets of `custom` nodes, for the screens that are loaded from now on. At first it has
    /// those of particles, maps and sounds, as far as their features are on.
    pub widgets: Factories<SetText>,
    /// For a kind of `custom` node, what loads its file along with the layout. A screen then waits
    /// for that file before it opens.
    pub preloads: Vec<(&'static str, Preload)>,
    /// The sounds that widgets ask for, which the engine has to play.
    #[cfg(feature = "sounds")]
    pub sounds: crate::Sounds,
    /// A folder whose pictures, sheets, bitmap fonts and maps have two pixels for each design unit.
    /// With `res/hd`, the file `res/hd/ui/coin.png` also takes the place of `res/ui/coin.png`.
    #[cfg(feature = "hd")]
    pub hd_folder: Option<String>,
    /// Has screens take input as recordings of version 1 expect. Modal screens then open with no
    /// focus, `Navigate` events work on every screen, and no screen is kept from a double click or
    /// from a key that was already down.
    pub has_first_input_rules: bool,
    /// Has each frame painted as if it were the first, so that a picture does not depend on the
    /// frame rate. It turns [`Settings::drifts`](kelapa_widgets::Settings::drifts) off.
    pub is_exact: bool,
    /// The caret in pixels, which a screen sets as it draws a field that is being edited. The
    /// platform takes it after each frame, to place an input method's window.
    pub caret: Option<Rect>,
    /// A control that a test is looking for. The screens answer as they draw.
    pub search: Option<Search>,
}

impl Default for Gui {
    fn default() -> Self {
        let mut gui = Self {
            theme: None,
            right_to_left: false,
            widgets: Factories::default(),
            preloads: Vec::new(),
            #[cfg(feature = "sounds")]
            sounds: crate::Sounds::default(),
            #[cfg(feature = "hd")]
            hd_folder: None,
            has_first_input_rules: false,
            is_exact: false,
            caret: None,
            search: None,
        };
        crate::media::register(&mut gui);
        gui
    }
}

impl Gui {
    /// Switches the theme of every screen.
    pub fn set_theme(&mut self, theme: impl Into<Theme>) {
        self.theme = Some(Arc::new(theme.into()));
    }

    pub(crate) fn dress(&self, ui: &mut Ui) {
        if let Some(theme) = &self.theme {
            ui.set_theme(theme.clone());
        }
        ui.tree.set_right_to_left(self.right_to_left);
        ui.settings.steps_navigate |= self.has_first_input_rules;
        ui.settings.drifts = !self.is_exact;
    }
}

/// The question of where a control can be clicked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Search {
    /// Its name, or a path such as `row/buy`.
    pub name: String,
    /// A pixel on each control of that name that a click would reach, in file order. They are those
    /// of the top screen that has any.
    pub found: Vec<Vec2>,
}

impl Search {
    pub(crate) fn answer(
        &mut self,
        ui: &mut Ui,
        is_modal: bool,
        to_pixels: Affine2,
        host: &mut Host<'_>,
    ) {
        let tree = &ui.tree;
        let has_path = |&id: &NodeId| {
            let mut names = tree
                .ancestors(id)
                .filter_map(|above| tree.node(above))
                .map(|node| &node.name);
            let is_named =
                |name: &String| *name == self.name || self.name.rsplit('/').next() == Some(name);
            let mut above = self.name.rsplit('/').skip(1);
            match names.next() {
                Some(name) if *name == self.name => true,
                own => {
                    own.is_some_and(is_named) && above.all(|part| names.any(|name| name == part))
                }
            }
        };
        let named: Vec<NodeId> = tree.descendants(tree.root()).filter(has_path).collect();
        let points = named
            .into_iter()
            .filter_map(|id| ui.reachable_point(id, host));
        let pixels: Vec<Vec2> = points
            .map(|point| to_pixels.transform_point2(point))
            .collect();
        if is_modal || !pixels.is_empty() {
            self.found = pixels;
        }
    }
}
