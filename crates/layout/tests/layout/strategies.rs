//! Random nodes and edits. Every field of a node can differ from its default.

use kelapa_action::{Curve, Easing, Keyframe, Keyframes};
use kelapa_core::{Blend, Color, Insets, Vec2};
use kelapa_layout::*;
use proptest::{prelude::*, test_runner::TestRng};

/// Draws values from proptest's generator. Composed strategies for a struct this wide take minutes
/// in a debug build.
#[derive(Clone)]
pub(crate) struct Dice {
    rng: TestRng,
    /// Numbers may be of any size, and not finite.
    pub(crate) is_wild: bool,
}

pub(crate) fn dice() -> impl Strategy<Value = Dice> {
    Just(()).prop_perturb(|(), rng| Dice {
        rng,
        is_wild: false,
    })
}

impl std::fmt::Debug for Dice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("dice")
    }
}

impl Dice {
    pub(crate) fn below(&mut self, end: usize) -> usize {
        self.rng.next_u32() as usize % end
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn flag(&mut self) -> bool {
        self.one_in(2)
    }

    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(3).then(|| make(self))
    }

    fn some<T>(&mut self, make: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.below(4)).map(|_| make(self)).collect()
    }

    pub(crate) fn number(&mut self) -> f32 {
        match self.below(8) {
            0 if self.is_wild => self.pick(&[
                f32::NAN,
                f32::INFINITY,
                f32::NEG_INFINITY,
                f32::MAX,
                f32::MIN,
                1e-42,
            ]),
            0..=2 => 0.0,
            3 => self.below(3) as f32 / 2.0,
            4 => self.below(200_000) as f32 / 1001.0 - 30.0,
            _ => self.below(100) as f32,
        }
    }

    pub(crate) fn vector(&mut self) -> Vec2 {
        Vec2::new(self.number(), self.number())
    }

    pub(crate) fn insets(&mut self) -> Insets {
        Insets {
            left: self.number(),
            top: self.number(),
            right: self.number(),
            bottom: self.number(),
        }
    }

    fn words(&mut self) -> String {
        self.pick(&[
            "",
            "a",
            "a",
            "b",
            "a/b",
            "some long words",
            "\"\\\n\u{1}/*é商",
            "50%",
            "#",
        ])
        .into()
    }

    fn path(&mut self) -> String {
        self.pick(&[
            "30x20.png",
            "ui/5x60.png",
            "../up/a#b.png",
            "/abs/f.FNT",
            "C:/f.ttf",
            "ui/out",
        ])
        .into()
    }

    fn color(&mut self) -> Color {
        let color = Color::from(self.rng.next_u32().to_le_bytes());
        self.pick(&[color, color.with_alpha(255), Color::WHITE])
    }

    fn length(&mut self) -> Length {
        Length {
            fraction: self
                .maybe(|dice| dice.number() / 64.0)
                .unwrap_or(self.pick(&[0.0, 0.0, 1.0])),
            units: self.number(),
        }
    }

    fn size(&mut self) -> Size {
        let length = Size::Length(self.length());
        self.pick(&[
            Size::Auto,
            Size::Auto,
            Size::Auto,
            length,
            length,
            Size::FULL,
            Size::Screen,
        ])
    }

    fn position(&mut self, others: &[NodeId]) -> Position {
        let of = self.maybe(|dice| dice.pick(others));
        let any = Position {
            at: self.length(),
            own: self.flag().then(|| self.pick(&[0.0, 0.5, 1.0, 0.3])),
            of,
        };
        self.pick(&[any, any, any, Position::CENTER, Position::default()])
    }

    fn align(&mut self) -> Align {
        self.pick(&[Align::Start, Align::Center, Align::End, Align::Stretch])
    }

    pub(crate) fn span(&mut self, others: &[NodeId]) -> Span {
        Span {
            position: self.position(others),
            size: self.size(),
            anchor: self.number() / 64.0,
            min: self.maybe(Self::number).unwrap_or(0.0),
            max: self.maybe(Self::number).unwrap_or(f32::INFINITY),
            margin: self.maybe(Self::vector).unwrap_or_default().into(),
            grow: self.maybe(Self::number).unwrap_or(0.0),
            align: self.maybe(Self::align),
            fallback: self.number(),
            resized_position: self.maybe(|dice| dice.position(others)),
            resized_size: self.maybe(Self::size),
        }
    }

    pub(crate) fn flow(&mut self) -> Flow {
        use {FlowKind::*, Justify::*};
        Flow {
            kind: self.pick(&[Free, Free, Row, Column, Grid, Pages]),
            columns: self.below(4) as u8,
            align: [self.align(), self.align()],
            justify: self.pick(&[Start, Center, End, Between, Evenly]),
            direction: self.pick(&[Direction::Auto, Direction::Auto, Direction::RightToLeft]),
            by_z: self.flag(),
            keep_hidden: self.flag(),
            gap: self.vector(),
            padding: self.maybe(Self::insets).unwrap_or_default(),
        }
    }

    fn picture(&mut self) -> Option<PictureRef> {
        let (file, frame) = (
            PictureRef::File(self.path()),
            PictureRef::Frame {
                name: self.words(),
                sheet: self.maybe(Self::path),
            },
        );
        self.pick(&[None, Some(file.clone()), Some(file), Some(frame)])
    }

    fn slice(&mut self) -> Option<Slice> {
        let (borders, center) = (
            Slice::Borders(self.insets()),
            Slice::Center {
                origin: self.vector(),
                size: self.vector(),
            },
        );
        self.maybe(|dice| dice.pick(&[Slice::Thirds, borders, center]))
    }

    fn blend(&mut self) -> Blend {
        self.pick(&[
            Blend::Normal,
            Blend::Add,
            Blend::Multiply,
            Blend::Screen,
            Blend::Replace,
        ])
    }

    fn text(&mut self) -> Text {
        let cells = Font::CharMap(CharMap {
            picture: self.picture(),
            cell: self.vector(),
            first: self.pick(&['0', '商']),
        });
        let fonts = [
            Font::Default,
            Font::System(self.words()),
            Font::File(self.path()),
            Font::Bitmap(self.path()),
            cells,
        ];
        Text {
            values: Default::default(),
            string: self.words(),
            key: self.maybe(Self::words),
            markup: self.flag(),
            font: self.pick(&fonts),
            size: self.number(),
            color: self.color(),
            align: [(); 2]
                .map(|()| self.pick(&[TextAlign::Start, TextAlign::Center, TextAlign::End])),
            overflow: self.pick(&[
                Overflow::Wrap,
                Overflow::Visible,
                Overflow::Ellipsis,
                Overflow::Shrink,
            ]),
            outline: self.maybe(|dice| Outline {
                color: dice.color(),
                width: dice.number(),
            }),
            shadow: self.maybe(|dice| Shadow {
                color: dice.color(),
                offset: dice.vector(),
            }),
        }
    }

    fn data(&mut self) -> Data {
        match self.below(12) {
            0 => Data::Bool(self.flag()),
            1 => Data::Number(f64::from(self.number()) * self.pick(&[1.0, 1e-30, 1e30])),
            2 => Data::Text(self.words()),
            3 => Data::List(self.some(Self::data)),
            4 => Data::Map(self.some(|dice| (dice.words(), dice.data()))),
            _ => Data::Null,
        }
    }

    pub(crate) fn content(&mut self) -> Content {
        let [picture, pressed, disabled, fourth, fifth] = [(); 5].map(|()| self.picture());
        let (slice, text, flag, value) = (self.slice(), self.text(), self.flag(), self.number());
        match self.below(14) {
            0 => Image {
                picture,
                slice,
                flip: [flag, self.flag()],
                blend: self.blend(),
            }
            .into(),
            1 => Button {
                normal: picture,
                pressed,
                disabled,
                slice,
                title: text,
            }
            .into(),
            2 => CheckBox {
                normal: picture,
                pressed,
                disabled,
                tick: fourth,
                tick_disabled: fifth,
                checked: flag,
            }
            .into(),
            3 => Progress {
                picture,
                slice,
                value,
                reversed: flag,
            }
            .into(),
            4 => Slider {
                bar: picture,
                filled: fourth,
                knob: fifth,
                knob_pressed: pressed,
                knob_disabled: disabled,
                slice,
                value,
            }
            .into(),
            5 => {
                let (max_length, mask) =
                    (self.maybe(|dice| dice.rng.next_u32()), flag.then_some('•'));
                TextField {
                    text,
                    placeholder: self.words(),
                    max_length,
                    mask,
                    multiline: self.flag(),
                    touch_size: self.maybe(Self::vector),
                }
                .into()
            }
            6 => Custom {
                kind: self.words(),
                file: self.maybe(Self::path),
                properties: self.data(),
                is_looped: flag,
                ..Custom::default()
            }
            .into(),
            7..=9 => Label {
                text,
                grows_on_touch: flag,
            }
            .into(),
            10..=12 => Panel { picture, slice }.into(),
            _ => Content::Group,
        }
    }

    pub(crate) fn node(&mut self, others: &[NodeId]) -> Node {
        let (x, y, z) = (
            self.span(others),
            self.span(others),
            self.pick(&[0, 0, 0, -1, 2, i32::MIN]),
        );
        let fills = [
            Fill::None,
            Fill::Solid(self.color()),
            Fill::Gradient {
                from: self.color(),
                to: self.color(),
                direction: self.vector(),
            },
        ];
        let on = self.pick(&[Trigger::Click, Trigger::Touch, Trigger::Event]);
        Node {
            layout: Layout {
                x,
                y,
                z,
                visible: !self.one_in(5),
                floating: self.one_in(5),
                safe_area: self.one_in(5),
            },
            content: self.content(),
            flow: self.flow(),
            scroll: self.maybe(|dice| Scroll {
                axes: [dice.flag(), dice.flag()],
                bounce: dice.flag(),
                content: dice.maybe(Self::vector),
            }),
            look: Look {
                offset: self.vector(),
                scale: self.vector(),
                rotation: self.number(),
                skew: self.number(),
                mirror: [self.flag(), self.flag()],
                tint: self.color(),
                opacity: self.number(),
                cascade: self.flag(),
                clip: self.flag(),
                fill: self.pick(&fills),
            },
            touchable: self.flag(),
            disabled: self.flag(),
            extras: None,
            name: self.words(),
            tag: self.rng.next_u32() as i32,
            callback: self.maybe(|dice| {
                Box::new(Callback {
                    name: dice.words(),
                    on,
                })
            }),
            class: self.words(),
            data: self.data(),
            timelines: Vec::new(),
        }
    }

    fn keys<V>(&mut self, value: impl Fn(&mut Self) -> V) -> Keyframes<V> {
        let key = |dice: &mut Self| {
            let spring = Curve::Elastic {
                period: dice.number(),
            };
            let curve = dice.pick(&[
                Curve::Sine,
                Curve::Quint,
                Curve::Bounce,
                Curve::ELASTIC,
                spring,
            ]);
            let custom = Easing::Bezier([(); 4].map(|()| dice.number()));
            let easing = dice.pick(&[
                Easing::Linear,
                Easing::Hold,
                Easing::In(curve),
                Easing::Out(curve),
                Easing::InOut(curve),
                custom,
            ]);
            Keyframe {
                time: dice.number(),
                value: value(dice),
                easing,
            }
        };
        self.some(key).into_iter().collect()
    }

    fn channel(&mut self) -> Channel {
        match self.below(17) {
            0 => Channel::Position(self.keys(|dice| [dice.length(), dice.length()])),
            1 => Channel::Size(self.keys(|dice| [dice.size(), dice.size()])),
            2 => Channel::Anchor(self.keys(Self::vector)),
            3 => Channel::Offset(self.keys(Self::vector)),
            4 => Channel::Scale(self.keys(Self::vector)),
            5 => Channel::Rotation(self.keys(Self::number)),
            6 => Channel::Skew(self.keys(Self::number)),
            7 => Channel::Opacity(self.keys(Self::number)),
            8 => Channel::Tint(self.keys(Self::color)),
            9 => Channel::TextColor(self.keys(Self::color)),
            10 => Channel::Visible(self.keys(Self::flag)),
            11 => Channel::Z(self.keys(|dice| dice.number() as i32)),
            12 => Channel::Picture(self.keys(Self::picture)),
            13 => Channel::Blend(self.keys(Self::blend)),
            14 => Channel::Event(self.keys(Self::words)),
            15 => Channel::Nested(self.keys(|dice| Nested::Hold(dice.number()))),
            _ => Channel::Nested(self.keys(|dice| Nested::Play {
                clip: dice.words(),
                looped: dice.flag(),
            })),
        }
    }

    pub(crate) fn timeline(&mut self, targets: &[NodeId]) -> Timeline {
        Timeline {
            name: self.words(),
            frame_rate: self.maybe(Self::number),
            length: self.number(),
            looped: self.flag(),
            autoplay: self.flag(),
            tracks: self.some(|dice| Track {
                target: dice.pick(targets),
                channel: dice.channel(),
            }),
            clips: self.some(|dice| Clip {
                name: dice.words(),
                start: dice.number(),
                end: dice.number(),
            }),
        }
    }
}

/// One random edit. It may be refused, or name a node that is gone.
pub(crate) fn edit(tree: &mut Tree, ever: &mut Vec<NodeId>, dice: &mut Dice) {
    let live: Vec<NodeId> = tree.descendants(tree.root()).collect();
    let from = if dice.below(10) == 0 { &*ever } else { &live };
    let id = dice.pick(from);
    let other = dice.pick(&live[..live.len().div_ceil(2)]);
    let place = dice.below(4);
    let family = |parent: Option<NodeId>| {
        [
            parent.map_or(&[][..], |parent| tree.children(parent)),
            &[id],
        ]
        .concat()
    };
    let siblings = family(tree.parent(id));
    let new_siblings = family(Some(other));
    let axis = dice.pick(&Axis::BOTH);
    match dice.below(21) {
        0..=6 => ever.extend(tree.insert(other, place, dice.node(&new_siblings))),
        7 => _ = tree.remove(id),
        20 => _ = tree.retain_children(id, |_| dice.below(3) > 0),
        8 | 9 => _ = tree.move_to(id, other, place),
        10 if live.len() < 30 => ever.extend(tree.duplicate(id, other)),
        11 => _ = tree.node_mut(id).map(|node| *node = dice.node(&siblings)),
        12 => _ = tree.node_mut(id).map(|node| node.content = dice.content()),
        13 => _ = tree.node_mut(id).map(|node| node.flow = dice.flow()),
        14 => {
            _ = tree
                .layout_mut(id)
                .map(|layout| layout.z = place as i32 - 1)
        }
        15 => _ = tree.layout_mut(id).map(|layout| layout.visible ^= true),
        16 => tree.set_screen(Screen {
            size: dice.vector() * 8.0,
            safe_area: dice.insets(),
        }),
        17 => {
            let targets: Vec<NodeId> = tree.descendants(id).chain([other]).collect();
            if let Some(node) = tree.node_mut(id) {
                node.timelines.push(dice.timeline(&targets));
            }
        }
        _ => {
            _ = tree
                .layout_mut(id)
                .map(|layout| layout[axis] = dice.span(&siblings))
        }
    }
}

pub(crate) fn random_tree(dice: &mut Dice) -> (Tree, Vec<NodeId>) {
    let mut tree = Tree::new(Default::default(), dice.vector() * 8.0);
    let mut ever = vec![tree.root()];
    for _ in 0..dice.below(40) {
        edit(&mut tree, &mut ever, dice);
    }
    (tree, ever)
}
