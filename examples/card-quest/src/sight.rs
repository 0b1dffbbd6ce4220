//! What a player can see of the game, for tests that play it.

use crate::CardQuest;
use crate::modes::Mode;
use kelapa::gui_registry::Adapt;
use kelapa::layout_json::NodeId;
use kelapa::screens::Ui;
use kelapa::tilemap_collision::{Filter, FixedVec, TileSource};
use kelapa::{Rect, Vec2};

impl CardQuest {
    /// The mode, the top screen, the hero and the foe, in one line.
    pub fn status(&self) -> String {
        let world = &self.stage.world;
        let mode = self.modes.top().map_or("ended", Mode::name);
        let Vec2 { x, y } = self.feet().round();
        let hero = &world.progress.hero;
        let blocked = if world.scene.walker.is_blocked() {
            " blocked"
        } else {
            ""
        };
        let foe = world
            .progress
            .battle
            .as_ref()
            .map(|battle| format!(", foe {}", battle.foe_health))
            .unwrap_or_default();
        let screen = self.top_screen().unwrap_or("none");
        let scene = &world.scene.name;
        format!(
            "{mode}/{screen}: {scene} {x},{y}{blocked}, health {}, gold {}{foe}",
            hero.health(),
            hero.gold()
        )
    }

    /// All that a save would hold, as JSON.
    pub fn state(&self) -> String {
        serde_json::to_string(&self.stage.world.snapshot()).unwrap_or_default()
    }

    /// Where it keeps its saves.
    pub fn saves(&mut self) -> &mut kelapa::saves::Saves {
        &mut self.stage.world.saves
    }

    /// The topmost screen that takes all input.
    pub fn top_screen(&self) -> Option<&str> {
        let screens = &self.stage.screens;
        screens
            .open_names()
            .rfind(|name| screens.table().get(name).is_ok_and(|entry| entry.modal))
    }

    /// The screens that are open, from the bottom.
    pub fn open_screens(&self) -> impl Iterator<Item = &str> {
        self.stage.screens.open_names()
    }

    /// Where the hero stands on the map.
    pub fn feet(&self) -> Vec2 {
        self.stage.world.scene.walker.feet()
    }

    /// The place on the map that runs a script.
    pub fn place(&self, script: &str) -> Option<Rect> {
        self.stage
            .world
            .scene
            .places
            .0
            .iter()
            .find(|place| place.script == script)
            .map(|place| place.area)
    }

    /// Whether a point of the map is in the way.
    pub fn is_solid(&self, point: Vec2) -> bool {
        self.stage
            .world
            .scene
            .obstacles
            .contains(FixedVec::from_vec2(point), Filter::ALL)
    }

    /// The pixel at which a point of the map is shown.
    pub fn pixel_of(&self, point: Vec2) -> Option<Vec2> {
        let view = self.stage.world.assets.view?;
        let mut camera = self.stage.world.scene.camera;
        camera.center = self.feet();
        camera.viewport = view.visible;
        camera.to_target = view.to_screen();
        Some(camera.transform().transform_point2(point))
    }

    /// The live layout of a screen that is loaded.
    pub fn ui(&mut self, screen: &str) -> Option<&mut Ui> {
        kelapa::screens::ui(&mut self.stage.screens, screen)
    }

    /// The pixels that a screen's node covers.
    pub fn pixels_of_node(&mut self, screen: &str, node: NodeId) -> Option<Rect> {
        let view = self.stage.world.assets.view?;
        let tree = &mut self.ui(screen)?.tree;
        let to_pixels = view.to_screen() * kelapa::screens::place(tree, Adapt::Shrink, &view);
        let Rect { min, max } = tree.world_box(node);
        Some(Rect {
            min: to_pixels.transform_point2(min),
            max: to_pixels.transform_point2(max),
        })
    }

    /// The cards of the hand that can be played.
    pub fn playable_cards(&self) -> Vec<usize> {
        let progress = &self.stage.world.progress;
        let Some(battle) = &progress.battle else {
            return Vec::new();
        };
        let can_play = |slot: &usize| battle.can_play(*slot, &progress.hero);
        (0..crate::battle::HAND).filter(can_play).collect()
    }
}
