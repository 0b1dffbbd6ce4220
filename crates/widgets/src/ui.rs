//! A live tree, and what it keeps for each node.

use crate::input::{Editor, Glide, Press};
use crate::replace::NameHash;
use crate::{Event, EventKind, Host, Options, Revision, Settings, TextBlock, Widget};
use alloc::{boxed::Box, collections::BTreeMap, collections::VecDeque, vec::Vec};
use core::{any::Any, fmt};
use kelapa_action::Actions;
use kelapa_core::{Affine2, Color, Rect, Shapes, Vec2};
use kelapa_layout::{NodeId, Tree, TreeId};

/// A layout tree that paints and takes input. Positions are the tree's design units.
///
/// A frame is: [`input`](Self::input) for each event, [`events`](Self::events),
/// [`update`](Self::update), [`draw`](Self::draw). `T` is the type in which its [`Host`] lays text
/// out.
///
/// ```
/// use kelapa_widgets::kelapa_core::{Affine2, Color, DrawList, Vec2};
/// use kelapa_widgets::kelapa_layout::{Fill, Node, Tree};
/// use kelapa_widgets::{Bare, Ui};
///
/// let mut root = Node::default();
/// root.layout.set_size(Vec2::splat(100.0));
/// root.look.fill = Fill::Solid(Color::BLACK);
/// let mut ui = Ui::new(Tree::new(root, Vec2::splat(100.0)));
///
/// let mut list = DrawList::new();
/// ui.update(1.0 / 60.0, &mut Bare);
/// ui.draw(&mut Bare, Affine2::IDENTITY, Color::WHITE, &mut list);
/// assert_eq!(list.quads().len(), 1);
/// ```
pub struct Ui<T: TextBlock> {
    /// The nodes. Change them freely, or put a clone or a newly read tree in their place.
    pub tree: Tree,
    /// Distances, times and colours of the interaction.
    pub settings: Settings,
    /// Actions on the nodes' looks. Their position is the look's offset.
    pub actions: Actions<NodeId, &'static str>,
    /// Plays the layout's timelines.
    #[cfg(feature = "timelines")]
    pub animator: kelapa_layout::Animator,

    /// The tree that all below was made for.
    pub(crate) followed: TreeId,
    pub(crate) events: VecDeque<Event>,
    pub(crate) widgets: BTreeMap<NodeId, Box<dyn Widget<T>>>,
    /// By node index, as are `painted` and `texts`.
    pub(crate) states: Vec<State>,
    pub(crate) painted: Vec<Shapes>,
    pub(crate) texts: Vec<T>,
    pub(crate) measured: T,
    pub(crate) nodes_solved: u64,

    /// What is shown, from the back to the front.
    pub(crate) steps: Vec<Step>,
    /// The nodes among those that take touches or drops, with their boxes.
    pub(crate) targets: Vec<(NodeId, Rect)>,
    pub(crate) is_order_stale: bool,
    pub(crate) moved: Vec<NodeId>,
    pub(crate) unpainted: Vec<NodeId>,
    /// What the kept vertices were made for.
    pub(crate) to_pixels: Affine2,
    pub(crate) tint: Color,
    pub(crate) revision: Revision,

    pub(crate) presses: Vec<Press>,
    pub(crate) glides: Vec<Glide>,
    pub(crate) hovered: Option<NodeId>,
    pub(crate) focus: Option<NodeId>,
    pub(crate) editor: Editor,
    pub(crate) clock: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Paint(NodeId),
    PushClip(NodeId),
    PopClip,
}

/// What decides a node's place in `steps` and `targets`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Role {
    pub(crate) is_visible: bool,
    pub(crate) clips: bool,
    pub(crate) is_target: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct State {
    /// A slot whose id differs belongs to a removed node.
    pub(crate) id: Option<NodeId>,
    pub(crate) name: NameHash,
    pub(crate) options: Options,
    pub(crate) role: Role,
    pub(crate) target: Option<u32>,
    pub(crate) world: Affine2,
    pub(crate) inherited: Color,
    /// How far a drag has carried it.
    pub(crate) carried: Vec2,
    pub(crate) is_shown: bool,
    pub(crate) is_disabled: bool,
    pub(crate) has_moved: bool,
    pub(crate) is_unpainted: bool,
    pub(crate) has_text: bool,
    /// Whether an action has ever moved it.
    pub(crate) has_acted: bool,
}

impl<T: TextBlock> Ui<T> {
    /// Brings a tree to life, and starts the timelines that play by themselves.
    pub fn new(mut tree: Tree) -> Self {
        let mut ui = Self {
            #[cfg(feature = "timelines")]
            animator: kelapa_layout::Animator::new(),
            followed: tree.start_over(),
            moved: alloc::vec![tree.root()],
            tree,
            settings: Settings::default(),
            actions: Actions::new(),
            events: VecDeque::new(),
            widgets: BTreeMap::new(),
            states: Vec::new(),
            painted: Vec::new(),
            texts: Vec::new(),
            measured: T::default(),
            nodes_solved: 0,
            steps: Vec::new(),
            targets: Vec::new(),
            is_order_stale: true,
            unpainted: Vec::new(),
            to_pixels: Affine2::IDENTITY,
            tint: Color::WHITE,
            revision: Revision::default(),
            presses: Vec::new(),
            glides: Vec::new(),
            hovered: None,
            focus: None,
            editor: Editor::default(),
            clock: 0.0,
        };
        #[cfg(feature = "timelines")]
        ui.animator.autoplay(&ui.tree);
        ui.state_mut(ui.tree.root()).has_moved = true;
        ui
    }

    /// Takes the oldest event. Take them all on each frame.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// How many events have not been taken.
    pub fn waiting_events(&self) -> usize {
        self.events.len()
    }

    /// Takes all the events, oldest first.
    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    /// Lets `dt` seconds pass: timelines, actions, scrolling and long presses move on, and the tree
    /// is solved.
    pub fn update(&mut self, dt: f32, host: &mut dyn Host<Text = T>) {
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        self.clock += f64::from(dt);
        self.follow_tree();
        self.animate(dt);
        self.solve(host);
        self.age_presses(dt);
        self.glide(dt);
        self.blink();
    }

    /// A node's options, unless it has been removed.
    pub fn options_mut(&mut self, id: NodeId) -> Option<&mut Options> {
        self.follow_tree();
        self.tree.look_mut(id)?;
        Some(&mut self.state_mut(id).options)
    }

    /// Gives a node a widget of the game's own, in place of any that it had.
    pub fn attach(&mut self, id: NodeId, widget: impl Widget<T>) {
        self.follow_tree();
        if self.tree.node_mut(id).is_some() {
            self.note_name(id);
            self.widgets.insert(id, Box::new(widget));
        }
    }

    /// A node's widget, if it is a `W`. It will be measured and painted again.
    pub fn widget_mut<W: Widget<T>>(&mut self, id: NodeId) -> Option<&mut W> {
        self.follow_tree();
        self.tree.node_mut(id)?;
        (&mut **self.widgets.get_mut(&id)? as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn emit(&mut self, node: NodeId, kind: EventKind) {
        self.events.push_back(Event { node, kind });
    }

    pub(crate) fn state(&self, id: NodeId) -> State {
        self.states
            .get(id.index())
            .filter(|state| state.id == Some(id))
            .copied()
            .unwrap_or_default()
    }

    /// `id` must be live.
    pub(crate) fn state_mut(&mut self, id: NodeId) -> &mut State {
        if id.index() >= self.states.len() {
            self.states.resize(self.tree.index_end(), State::default());
            self.painted.resize_with(self.tree.index_end(), Shapes::new);
            self.texts.resize_with(self.tree.index_end(), T::default);
        }
        let state = &mut self.states[id.index()];
        if state.id != Some(id) {
            *state = State {
                id: Some(id),
                name: NameHash::of(&self.tree, id),
                ..State::default()
            };
        }
        state
    }

    /// `id` must be live.
    pub(crate) fn note_name(&mut self, id: NodeId) {
        self.state_mut(id).name = NameHash::of(&self.tree, id);
    }

    pub(crate) fn repaint(&mut self, id: NodeId) {
        if self.tree.node(id).is_none() {
            return;
        }
        let state = self.state_mut(id);
        if !state.is_unpainted {
            state.is_unpainted = true;
            self.unpainted.push(id);
        }
    }

    /// Whether the node is there to be touched or focused.
    pub(crate) fn is_usable(&self, id: NodeId) -> bool {
        let state = self.state(id);
        self.tree.node(id).is_some() && state.is_shown && !state.is_disabled
    }
}

impl<T: TextBlock> fmt::Debug for Ui<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ui")
            .field("nodes", &self.tree.node_count())
            .field("focus", &self.focus)
            .finish_non_exhaustive()
    }
}
