//! Live widget trees.

use crate::inputs::{FRAME, SCREEN, assets, buttons, fraction, layout, tree};
use crate::{Row, time};
use kelapa::action::Action;
use kelapa::layout_json::NodeId;
use kelapa::screens::Ui;
use kelapa::source::MemoryFiles;
use kelapa::widgets::List;
use kelapa::{Affine2, Assets, Color, InputEvent, Key, KeyState, Navigation, Phase, Vec2};
use std::time::Duration;

struct Live {
    ui: Ui,
    assets: Assets,
    children: Vec<NodeId>,
}

impl Live {
    /// A screen that has settled.
    fn new(root: &str, children: &str) -> Self {
        let tree = tree(&layout(root, children));
        let children = tree.children(tree.root()).to_vec();
        let mut live = Self {
            ui: Ui::new(tree),
            assets: assets(MemoryFiles::new()),
            children,
        };
        live.frames(2);
        live
    }

    fn buttons(count: usize) -> Self {
        Self::new("panel", &buttons(count))
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| frame(&mut self.ui, &mut self.assets));
    }

    fn input(&mut self, event: InputEvent) {
        let _ = self.ui.input(event, &mut self.assets);
    }
}

fn frame(ui: &mut Ui, assets: &mut Assets) {
    ui.update(FRAME, assets);
    ui.paint(assets, Affine2::IDENTITY, Color::WHITE);
    ui.replay(&mut assets.list);
    assets.list.clear();
    while ui.next_event().is_some() {}
}

fn scroll_list(items: usize, row_height: f32) -> Duration {
    let Live {
        mut ui,
        mut assets,
        children,
    } = Live::new(
        "list",
        &format!(r#"{{"text": "x", "height": {row_height}}}"#),
    );
    let mut list = List::new(&mut ui, children[0]).unwrap();
    let mut show_from = |row: usize| {
        ui.scroll_to(ui.tree.root(), Vec2::Y * row_height * row as f32, 0.0);
        list.show(
            &mut ui,
            &mut assets,
            items,
            |at| at,
            |ui, node, at| ui.set_text(node, &at.to_string()),
        )
        .unwrap();
        frame(&mut ui, &mut assets);
    };
    show_from(0);
    time(|| (0..60).for_each(show_from))
}

pub(crate) const ROWS: &[Row] = &[
    ("first frame, buttons", 1000, |count| {
        let (tree, mut assets) = (
            tree(&layout("panel", &buttons(count))),
            assets(MemoryFiles::new()),
        );
        time(|| {
            let mut ui = Ui::new(tree);
            frame(&mut ui, &mut assets);
            ui
        })
    }),
    ("10 idle frames, buttons", 1000, |count| {
        let mut live = Live::buttons(count);
        time(|| live.frames(10))
    }),
    ("change every text, buttons", 1000, |count| {
        let mut live = Live::buttons(count);
        time(|| {
            live.children
                .iter()
                .for_each(|&button| live.ui.set_text(button, "12"));
            live.frames(1);
        })
    }),
    ("10 frames, moving buttons", 1000, |count| {
        let mut live = Live::buttons(count);
        live.children.iter().for_each(|&button| {
            _ = live
                .ui
                .actions
                .run(button, Action::move_by(5.0, [9.0, 9.0]))
        });
        time(|| live.frames(10))
    }),
    ("remove each, buttons", 1000, |count| {
        let mut live = Live::buttons(count);
        time(|| {
            live.children
                .iter()
                .for_each(|&button| _ = live.ui.tree.remove(button));
            live.frames(1);
        })
    }),
    ("100 hovers that miss, buttons", 1000, |count| {
        let mut live = Live::buttons(count);
        time(|| {
            (0..100).for_each(|at| {
                live.input(InputEvent::mouse(Phase::Move, Vec2::splat(-fraction(at))))
            })
        })
    }),
    ("20 focus steps, buttons", 1000, |count| {
        let (mut live, steps) = (
            Live::buttons(count),
            [Navigation::Previous, Navigation::Left].repeat(10),
        );
        time(|| {
            steps
                .into_iter()
                .for_each(|step| live.input(InputEvent::Navigate(step)))
        })
    }),
    ("10 frames of scrolling, rows", 1000, |count| {
        let mut live = Live::new("list", &buttons(count));
        live.ui
            .scroll_to(live.ui.tree.root(), Vec2::Y * 5000.0, 3.0);
        time(|| live.frames(10))
    }),
    ("60 frames of a `List`, items", 10_000, |count| {
        scroll_list(count, 20.0)
    }),
    ("60 frames of a `List`, rows in view", 50, |count| {
        scroll_list(10_000, SCREEN.y / count as f32)
    }),
    ("paste and press 20 keys, letters", 2000, |count| {
        let mut live = Live::new("panel", r#"{"type": "text_field", "size": [200, 20]}"#);
        live.ui.set_focus(Some(live.children[0]));
        time(|| {
            live.ui
                .set_text(live.children[0], &"ten words ".repeat(count / 10));
            for event in [
                InputEvent::Text('a'),
                InputEvent::key(Key::Left, KeyState::Down),
            ]
            .repeat(10)
            {
                live.input(event);
                live.frames(1);
            }
        })
    }),
];
