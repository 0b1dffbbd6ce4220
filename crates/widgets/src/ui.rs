//! A live tree, and what it keeps for each node.

use crate::event::Events;
use crate::input::Input;
use crate::name::NameHash;
use crate::order::{Order, Role};
use crate::paint::Painting;
use crate::widget::Slots;
use crate::{Host, Options, Settings, TextBlock};
use alloc::vec::Vec;
use core::fmt;
use kelapa_action::Actions;
use kelapa_core::{Affine2, Color, Vec2};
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
    /// Distances and times of the interaction.
    pub settings: Settings,
    /// Actions on the nodes' looks. Their position is the look's offset.
    pub actions: Actions<NodeId, &'static str>,
    /// Plays the layout's timelines.
    #[cfg(feature = "timelines")]
    pub animator: kelapa_layout::Animator,

    /// The tree that all below was made for.
    pub(crate) followed: TreeId,
    /// By node index.
    pub(crate) states: Vec<State>,
    pub(crate) widgets: Slots<T>,
    pub(crate) order: Order<T>,
    pub(crate) painting: Painting,
    pub(crate) input: Input,
    pub(crate) events: Events,
    /// The seconds that have passed.
    pub(crate) clock: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    /// A slot whose id differs belongs to a removed node.
    pub(crate) id: Option<NodeId>,
    pub(crate) name: NameHash,
    pub(crate) options: Options,
    pub(crate) role: Role,
    pub(crate) target: Option<u32>,
    pub(crate) world: Affine2,
    /// Its colour, with what it inherits.
    pub(crate) color: Color,
    /// The colour that its children inherit.
    pub(crate) passed_on: Color,
    /// How far a drag has carried it.
    pub(crate) carried: Vec2,
    /// The item that it shows, if it is a list's row.
    pub(crate) item: Option<usize>,
    /// Kept for the events that a part has after it is removed.
    pub(crate) is_part: bool,
    pub(crate) is_shown: bool,
    pub(crate) is_disabled: bool,
    pub(crate) has_moved: bool,
    /// Whether an action has ever moved it.
    pub(crate) has_acted: bool,
}

impl State {
    pub(crate) const UNKNOWN: Self = Self {
        id: None,
        name: NameHash::NONE,
        options: Options::NONE,
        role: Role::NONE,
        target: None,
        world: Affine2::IDENTITY,
        color: Color::WHITE,
        passed_on: Color::WHITE,
        carried: Vec2::ZERO,
        item: None,
        is_part: false,
        is_shown: false,
        is_disabled: false,
        has_moved: false,
        has_acted: false,
    };
}

impl<T: TextBlock> Ui<T> {
    /// Brings a tree to life, and starts the timelines that play by themselves.
    pub fn new(mut tree: Tree) -> Self {
        #[cfg(feature = "timelines")]
        let mut animator = kelapa_layout::Animator::new();
        let followed = tree.start_over();
        #[cfg(feature = "timelines")]
        animator.autoplay(&tree);
        Self {
            tree,
            settings: Settings::default(),
            actions: Actions::new(),
            #[cfg(feature = "timelines")]
            animator,
            followed,
            states: Vec::new(),
            widgets: Slots::default(),
            order: Order::default(),
            painting: Painting::default(),
            input: Input::default(),
            events: Events::default(),
            clock: 0.0,
        }
    }

    /// Lets `dt` seconds pass: timelines, actions, widgets, scrolling and long presses move on, and
    /// the tree is solved.
    pub fn update(&mut self, dt: f32, host: &mut dyn Host<Text = T>) {
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        self.clock += f64::from(dt);
        self.follow_tree();
        self.animate(dt);
        self.advance_fades();
        self.solve(host);
        self.age_presses(dt);
        self.age_tooltip();
        self.glide(dt);
        self.update_widgets(dt, host);
        self.solve(host);
    }

    /// A node's options, unless it has been removed.
    pub fn options_mut(&mut self, id: NodeId) -> Option<&mut Options> {
        self.follow_tree();
        self.tree.look_mut(id)?;
        Some(&mut self.state_mut(id).options)
    }

    /// Whether the node is live, and has a state.
    pub(crate) fn is_known(&self, id: NodeId) -> bool {
        self.state(id).id.is_some() && self.tree.node(id).is_some()
    }

    #[inline]
    pub(crate) fn state(&self, id: NodeId) -> &State {
        let state = self.states.get(id.index());
        state
            .filter(|state| state.id == Some(id))
            .unwrap_or(&State::UNKNOWN)
    }

    /// `id` must be live.
    #[inline]
    pub(crate) fn state_mut(&mut self, id: NodeId) -> &mut State {
        if self.state(id).id.is_none() {
            self.meet(id);
        }
        &mut self.states[id.index()]
    }

    /// Makes room for a new node, and forgets the one that had its index.
    #[cold]
    fn meet(&mut self, id: NodeId) {
        if id.index() >= self.states.len() {
            let end = self.tree.index_end();
            self.states.resize(end, State::UNKNOWN);
            self.widgets.slots.resize_with(end, Default::default);
            self.painting.nodes.resize_with(end, Default::default);
        }
        self.states[id.index()] = State {
            id: Some(id),
            name: NameHash::of(&self.tree, id),
            is_part: self.is_part(id),
            ..State::UNKNOWN
        };
        self.widgets.slots[id.index()] = Default::default();
        self.painting.nodes[id.index()].forget();
    }

    /// `id` must be live.
    pub(crate) fn note_name(&mut self, id: NodeId) {
        self.state_mut(id).name = NameHash::of(&self.tree, id);
    }

    /// Whether the node is there to be touched or focused.
    pub(crate) fn is_usable(&self, id: NodeId) -> bool {
        let state = self.state(id);
        self.tree.node(id).is_some() && state.is_shown && !state.is_disabled
    }

    /// Whether `id` is `top`, or lies below it.
    pub(crate) fn is_within(&self, id: NodeId, top: NodeId) -> bool {
        self.tree.ancestors(id).any(|above| above == top)
    }
}

impl<T: TextBlock> fmt::Debug for Ui<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ui")
            .field("nodes", &self.tree.node_count())
            .field("focus", &self.focus())
            .finish_non_exhaustive()
    }
}
