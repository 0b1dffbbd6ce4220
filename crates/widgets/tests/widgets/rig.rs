use kelapa_core::*;
use kelapa_layout::{Button, Content, Fill, Node, NodeId, PictureRef, Scroll, Sheets, Tree};
use kelapa_widgets::*;

/// Every picture is 20 x 10 and clear on its left half; its row in the texture tells its name.
/// Letters are 10 x 10.
pub(crate) struct Boxes {
    pub(crate) clipboard: String,
    pub(crate) texts_set: usize,
    pub(crate) revision: Revision,
}

#[derive(Default)]
pub(crate) struct Letters(String);

impl TextBlock for Letters {
    fn size(&self) -> Option<Vec2> {
        Some(self.caret(self.0.len()).max)
    }

    fn caret(&self, byte: usize) -> Rect {
        Rect::new(self.0[..byte].chars().count() as f32 * 10.0, 0.0, 0.0, 10.0)
    }

    fn byte_at(&self, point: Vec2) -> usize {
        self.0
            .char_indices()
            .nth((point.x / 10.0 + 0.5) as usize)
            .map_or(self.0.len(), |(byte, _)| byte)
    }
}

impl Host for Boxes {
    type Text = Letters;

    fn picture(&mut self, picture: &PictureRef, _: &Sheets) -> Option<Picture> {
        let PictureRef::File(name) = picture else {
            return None;
        };
        Some(Picture::new(
            TextureId::WHITE,
            Rect::new(0.0, name.parse().ok()?, 20.0, 10.0),
        ))
    }

    fn set_text(&mut self, block: &mut Letters, request: TextRequest<'_>) {
        self.texts_set += 1;
        block.0 = request.literal.unwrap_or(&request.text.string).into();
    }

    fn draw_text(
        &mut self,
        block: &Letters,
        revealed: Option<usize>,
        transform: Affine2,
        paint: Paint,
        list: &mut Shapes,
    ) {
        for at in 0..block.0.chars().take(revealed.unwrap_or(usize::MAX)).count() {
            list.add_rect(
                Rect::new(at as f32 * 10.0, 0.0, 10.0, 10.0),
                transform,
                paint,
            );
        }
    }

    fn is_opaque(&mut self, _: &PictureRef, _: &Sheets, point: Vec2) -> bool {
        point.x >= 10.0
    }

    fn revision(&mut self) -> Revision {
        self.revision
    }

    fn paste(&mut self) -> Option<String> {
        Some(self.clipboard.clone())
    }

    fn copy(&mut self, text: &str) {
        self.clipboard = text.into();
    }
}

pub(crate) fn picture(row: u32) -> Option<PictureRef> {
    Some(PictureRef::File(row.to_string()))
}

pub(crate) struct Rig {
    pub(crate) ui: Ui<Letters>,
    pub(crate) host: Boxes,
    pub(crate) root: NodeId,
}

impl Rig {
    pub(crate) fn new() -> Self {
        let mut root = Node::default();
        root.layout.set_size(Vec2::splat(400.0));
        let tree = Tree::new(root, Vec2::splat(400.0));
        let host = Boxes {
            clipboard: String::new(),
            texts_set: 0,
            revision: Revision::default(),
        };
        Self {
            root: tree.root(),
            ui: Ui::new(tree),
            host,
        }
    }

    pub(crate) fn add(
        &mut self,
        parent: NodeId,
        name: &str,
        content: impl Into<Content>,
        [x, y, width, height]: [f32; 4],
    ) -> NodeId {
        let mut node = Node {
            touchable: true,
            ..Node::new(name, content)
        };
        node.layout.set_position(Vec2::new(x, y));
        node.layout.set_size(Vec2::new(width, height));
        self.ui.tree.add(parent, node).unwrap()
    }

    pub(crate) fn button(&mut self, parent: NodeId, name: &str, area: [f32; 4]) -> NodeId {
        self.add(
            parent,
            name,
            Button {
                normal: picture(0),
                pressed: picture(10),
                ..Button::default()
            },
            area,
        )
    }

    /// A 100 x 100 view onto 500 x 500.
    pub(crate) fn view(
        &mut self,
        parent: NodeId,
        name: &str,
        axes: [bool; 2],
        bounce: bool,
    ) -> NodeId {
        let id = self.add(parent, name, Content::Group, [0.0, 0.0, 100.0, 100.0]);
        let node = self.node(id);
        (node.scroll, node.look.clip) = (
            Some(Scroll {
                axes,
                bounce,
                content: Some(Vec2::splat(500.0)),
            }),
            true,
        );
        id
    }

    pub(crate) fn block(&mut self, parent: NodeId, color: Color, area: [f32; 4]) -> NodeId {
        let id = self.add(parent, "", Content::Group, area);
        self.node(id).look.fill = Fill::Solid(color);
        id
    }

    pub(crate) fn node(&mut self, id: NodeId) -> &mut Node {
        self.ui.tree.node_mut(id).unwrap()
    }

    pub(crate) fn input(&mut self, event: InputEvent) -> bool {
        self.ui.input(event, &mut self.host) == Response::Taken
    }

    pub(crate) fn mouse(&mut self, phase: Phase, x: f32, y: f32) -> bool {
        self.input(InputEvent::mouse(phase, Vec2::new(x, y)))
    }

    pub(crate) fn click(&mut self, x: f32, y: f32) -> bool {
        self.mouse(Phase::Down, x, y) & self.mouse(Phase::Up, x, y)
    }

    pub(crate) fn key(&mut self, key: Key) -> bool {
        self.input(InputEvent::key(key, KeyState::Down))
    }

    /// Presses, and moves in ten steps over `seconds`, without letting go.
    pub(crate) fn pull(&mut self, from: [f32; 2], to: [f32; 2], seconds: f32) {
        self.mouse(Phase::Down, from[0], from[1]);
        for step in 1..=10 {
            self.wait(seconds / 10.0);
            self.input(InputEvent::mouse(
                Phase::Move,
                Vec2::from(from).lerp(to.into(), step as f32 / 10.0),
            ));
        }
    }

    pub(crate) fn wait(&mut self, seconds: f32) {
        self.ui.update(seconds, &mut self.host);
    }

    pub(crate) fn draw(&mut self) -> DrawList {
        let mut list = DrawList::new();
        self.ui
            .draw(&mut self.host, Affine2::IDENTITY, Color::WHITE, &mut list);
        list
    }

    pub(crate) fn boxes(&mut self) -> Vec<Rect> {
        self.draw()
            .quads()
            .iter()
            .map(|quad| Rect::around(quad.corners))
            .collect()
    }

    /// The events since the last call, but for those of the hover.
    pub(crate) fn events(&mut self) -> Vec<Event> {
        self.ui
            .events()
            .filter(|event| !matches!(event.kind, EventKind::Hovered(_)))
            .collect()
    }

    pub(crate) fn kinds(&mut self) -> Vec<EventKind> {
        self.events().into_iter().map(|event| event.kind).collect()
    }

    pub(crate) fn story(&mut self) -> String {
        let events = self.events();
        self.tell(&events)
    }

    pub(crate) fn whole_story(&mut self) -> String {
        let events: Vec<_> = self.ui.events().collect();
        self.tell(&events)
    }

    pub(crate) fn tell(&self, events: &[Event]) -> String {
        let name = |id| self.ui.tree.node(id).map_or("gone", |node| &node.name);
        events
            .iter()
            .map(|event| format!("{} {:?}", name(event.node), event.kind))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

const _: () = {
    const fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<(Ui<Letters>, List<u32>)>();
};
