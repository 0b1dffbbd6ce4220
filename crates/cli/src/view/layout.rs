//! A layout that takes input, and prints what its controls report.

use crate::show;
use kelapa::gui_registry::Adapt;
use kelapa::layout_json::Content;
use kelapa::resolution::View;
use kelapa::screens::{Ui, place};
use kelapa::widgets::EventKind;
use kelapa::{Affine2, Assets, Color, InputEvent, Key, Rect};
use std::io::Write;

pub(super) struct LiveLayout {
    ui: Ui,
    pub(super) frame: Rect,
    clips: Vec<String>,
    clip: usize,
}

impl LiveLayout {
    pub(super) fn new(ui: Ui) -> Self {
        let mut live = Self {
            frame: show::frame(&ui.tree),
            clips: show::clip_names(&ui.tree),
            clip: 0,
            ui,
        };
        if !live.ui.animator.is_playing() {
            live.play(0);
        }
        live
    }

    fn play(&mut self, steps: usize) {
        let Some(playing) = self.clips.get(self.clip) else {
            return;
        };
        self.ui.animator.stop(self.ui.tree.root(), playing);
        self.clip = (self.clip + steps) % self.clips.len();
        _ = self
            .ui
            .animator
            .play(&self.ui.tree, self.ui.tree.root(), &self.clips[self.clip]);
        eprintln!(
            "playing {:?}, {} of {}",
            self.clips[self.clip],
            self.clip + 1,
            self.clips.len()
        );
    }

    /// From the layout's units to design units.
    fn transform(&mut self, view: Option<View>) -> Affine2 {
        match view.filter(|_| self.ui.tree.design_size().min_element() > 0.0) {
            Some(view) => place(&mut self.ui.tree, Adapt::Resize, &view),
            None => Affine2::from_translation(-self.frame.min),
        }
    }

    pub(super) fn input(&mut self, event: InputEvent, assets: &mut Assets) {
        if event.is_press_of(Key::PageDown) {
            self.play(1);
        } else if event.is_press_of(Key::PageUp) {
            self.play(self.clips.len().saturating_sub(1));
        } else {
            let event = event.transformed(self.transform(assets.view).inverse());
            self.ui.input(event, assets);
        }
    }

    pub(super) fn update(&mut self, dt: f32, assets: &mut Assets) {
        self.ui.update(dt, assets);
        while let Some(event) = self.ui.next_event() {
            if !matches!(
                event.kind,
                EventKind::Hovered(_) | EventKind::Focused(_) | EventKind::Pressed
            ) {
                let typed = match self.ui.tree.node(event.node).map(|node| &node.content) {
                    Some(Content::TextField(field)) if field.mask.is_none() => {
                        format!(" {:?}", field.text.string)
                    }
                    _ => String::new(),
                };
                _ = writeln!(
                    std::io::stdout(),
                    "{:?}: {:?}{typed}",
                    self.ui.tree.path(event.node),
                    event.kind
                );
            }
        }
    }

    pub(super) fn draw(&mut self, view: &View, assets: &mut Assets) {
        let transform = view.to_screen() * self.transform(Some(*view));
        self.ui.paint(assets, transform, Color::WHITE);
        self.ui.replay(&mut assets.list);
    }
}
