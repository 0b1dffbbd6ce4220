//! A frame of 1,000 boxes or text buttons, from a mouse move to vertices, beside yakui. Ten of them
//! change on each, or all of them move and fade.

use criterion::{BenchmarkId, Criterion};
use kelapa::layout_json::{Button, Content, Fill, FlowKind, Node, NodeId, Text, Tree};
use kelapa::source::MemoryFiles;
use kelapa::widgets::Ui;
use kelapa::{Affine2, Assets, Color, InputEvent, Insets, Phase, Vec2};
use kelapa_benches::{Rng, is_selected};

const ROWS: usize = 40;
const COLUMNS: usize = 25;
const CHANGES: usize = 10;
const SCREEN: [f32; 2] = [4000.0, 2000.0];
const BOX_SIZE: [f32; 2] = [60.0, 30.0];
/// Eight letters and digits, and a space.
const GLYPHS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Boxes,
    Text,
    /// Text buttons on a screen that slides and fades as a whole.
    Moving,
}

/// What changes from frame to frame. Both sides start from the same seed.
struct Frames {
    rng: Rng,
    number: u32,
    /// yakui takes static text without copying it.
    titles: Vec<&'static str>,
}

impl Frames {
    fn new() -> Self {
        Self {
            rng: Rng::seeded(40),
            number: 0,
            titles: (1000..10_000)
                .map(|number| &*format!("Item {number}").leak())
                .collect(),
        }
    }

    fn mouse(&mut self) -> [f32; 2] {
        [self.rng.fraction() * 1500.0, self.rng.fraction() * 1200.0]
    }

    /// The screen's offset, which is seldom a whole pixel, and its opacity. Both differ on each
    /// frame.
    fn pose(&mut self) -> ([f32; 2], u8) {
        self.number = (self.number + 1) % 200;
        let step = self.number as f32;
        ([step * 1.37, step * 0.61], 55 + self.number as u8)
    }

    /// Each changed cell, with its new value.
    fn changes(&mut self) -> [(usize, usize); CHANGES] {
        [(); CHANGES].map(|()| {
            (
                self.rng.below((ROWS * COLUMNS) as u32) as usize,
                self.rng.below(9000) as usize,
            )
        })
    }
}

struct Ours {
    kind: Kind,
    frames: Frames,
    assets: Assets,
    ui: Ui<kelapa::assets::SetText>,
    cells: Vec<NodeId>,
}

impl Ours {
    fn new(kind: Kind) -> Self {
        let frames = Frames::new();
        let mut tree = Tree::new(
            Node {
                flow: FlowKind::Column.into(),
                ..Node::default()
            },
            SCREEN.into(),
        );
        let mut cells = Vec::new();
        for _ in 0..ROWS {
            let row = tree
                .add(
                    tree.root(),
                    Node {
                        flow: FlowKind::Row.into(),
                        ..Node::default()
                    },
                )
                .expect("room");
            for _ in 0..COLUMNS {
                let mut cell = Node {
                    touchable: true,
                    ..Node::default()
                };
                cell.look.fill = Fill::Solid(Color::BLACK);
                match kind {
                    Kind::Boxes => cell.layout.set_size(BOX_SIZE.into()),
                    Kind::Text | Kind::Moving => {
                        let title = Text {
                            size: 14.0,
                            ..frames.titles[cells.len()].into()
                        };
                        (cell.content, cell.flow.padding) = (
                            Content::from(Button {
                                title,
                                ..Button::default()
                            }),
                            Insets::all(10.0),
                        );
                    }
                }
                cells.push(tree.add(row, cell).expect("room"));
            }
        }
        Self {
            kind,
            frames,
            assets: Assets::new(MemoryFiles::new()),
            ui: Ui::new(tree),
            cells,
        }
    }

    /// Gives the number of quads.
    fn frame(&mut self) -> usize {
        self.assets.list.clear();
        self.ui.input(
            InputEvent::mouse(Phase::Move, Vec2::from(self.frames.mouse())),
            &mut self.assets,
        );
        self.ui.events().for_each(drop);
        for (cell, value) in self.frames.changes() {
            match self.kind {
                Kind::Boxes => {
                    self.ui.tree.look_mut(self.cells[cell]).expect("live").fill =
                        Fill::Solid(Color::rgb(value as u8, 0, 0))
                }
                Kind::Text => self
                    .ui
                    .set_text(self.cells[cell], self.frames.titles[value]),
                Kind::Moving => {}
            }
        }
        if self.kind == Kind::Moving {
            // Through the root's look, so that the boxes for the mouse move too, as yakui's do.
            let (offset, alpha) = self.frames.pose();
            let look = self.ui.tree.look_mut(self.ui.tree.root()).expect("live");
            look.offset = offset.into();
            look.opacity = f32::from(alpha) / 255.0;
        }
        self.ui.update(1.0 / 60.0, &mut self.assets);
        self.ui
            .paint(&mut self.assets, Affine2::IDENTITY, Color::WHITE);
        self.ui.replay(&mut self.assets.list);
        self.assets.list.quads().len()
    }
}

struct Theirs {
    kind: Kind,
    frames: Frames,
    state: yakui::Yakui,
    values: Vec<usize>,
}

impl Theirs {
    fn new(kind: Kind) -> Self {
        let mut state = yakui::Yakui::new();
        state.set_surface_size(SCREEN.into());
        state.set_unscaled_viewport(yakui::Rect::from_pos_size(yakui::Vec2::ZERO, SCREEN.into()));
        Self {
            kind,
            frames: Frames::new(),
            state,
            values: (0..ROWS * COLUMNS).collect(),
        }
    }

    /// Gives the number of vertices.
    fn frame(&mut self) -> usize {
        self.state
            .handle_event(yakui::event::Event::CursorMoved(Some(
                self.frames.mouse().into(),
            )));
        for (cell, value) in self.frames.changes() {
            if self.kind != Kind::Moving {
                self.values[cell] = value;
            }
        }
        let (offset, alpha) = self.frames.pose();
        let cell = |value: &usize| match self.kind {
            Kind::Boxes => drop(yakui::colored_box(
                yakui::Color::rgb(*value as u8, 0, 0),
                BOX_SIZE,
            )),
            Kind::Text => drop(yakui::button(self.frames.titles[*value])),
            Kind::Moving => {
                let mut button = yakui::widgets::Button::styled(self.frames.titles[*value]);
                button.style.fill.a = alpha;
                button.style.text.color.a = alpha;
                button.show();
            }
        };
        let cells = || {
            yakui::column(|| {
                for row in self.values.chunks(COLUMNS) {
                    yakui::row(|| row.iter().for_each(cell));
                }
            });
        };
        self.state.start();
        if self.kind == Kind::Moving {
            yakui::offset(offset.into(), cells);
        } else {
            cells();
        }
        self.state.finish();
        self.state
            .paint()
            .layers()
            .iter()
            .flat_map(|layer| &layer.calls)
            .map(|call| call.vertices.len())
            .sum()
    }
}

fn race(criterion: &mut Criterion, name: &str, kind: Kind) {
    if !is_selected(name) {
        return;
    }
    let (mut ours, mut theirs) = (Ours::new(kind), Theirs::new(kind));
    let quads = ROWS * COLUMNS * if kind == Kind::Boxes { 1 } else { 1 + GLYPHS };
    let vertices = theirs.frame();
    assert!(
        ours.frame() == quads && vertices >= 4 * quads,
        "both sides draw every box and glyph"
    );
    println!(
        "{name}: kelapa makes {} vertices, and yakui {vertices}",
        4 * quads
    );
    let mut group = criterion.benchmark_group(name);
    group.bench_function(BenchmarkId::new("kelapa", ROWS * COLUMNS), |bencher| {
        bencher.iter(|| ours.frame())
    });
    group.bench_function(BenchmarkId::new("yakui", ROWS * COLUMNS), |bencher| {
        bencher.iter(|| theirs.frame())
    });
    group.finish();
}

fn main() {
    let mut criterion = kelapa_benches::criterion();
    race(&mut criterion, "ui-frame-boxes", Kind::Boxes);
    race(&mut criterion, "ui-frame-text", Kind::Text);
    race(&mut criterion, "ui-frame-moving", Kind::Moving);
    criterion.final_summary();
}
