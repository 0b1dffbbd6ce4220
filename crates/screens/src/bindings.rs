//! Fields of models, shown in controls.

use crate::{Controls, Error, HostOf, Ui};
use alloc::{boxed::Box, collections::BTreeSet, string::String, vec::Vec};
use core::any::{Any, type_name};
use core::fmt::{Debug, Display, Write};
use kelapa_layout::{Bookmark, NodeId, TreeId};
use kelapa_model::{Field, Model};
use kelapa_source::Diagnostic;
use kelapa_widgets::{Event, EventKind};

/// Why a binding is run.
#[derive(Clone, Copy)]
enum Cue<'a> {
    /// The model may have changed.
    Refresh,
    /// Its control has sent an event.
    Event(&'a Event),
    /// Its control is in another tree than before, and may show anything.
    NewTree,
}

/// Brings a control up to date, after giving the model what an event has changed.
type Update<C> = Box<dyn FnMut(Cue<'_>, NodeId, &mut Ui, &mut C) + Send + Sync>;

struct Binding<C> {
    /// `None` while the tree has no such control.
    node: Option<NodeId>,
    bookmark: Option<Bookmark>,
    /// The tree that `node` is in.
    tree: TreeId,
    update: Update<C>,
}

/// A list that follows something of the game's.
pub(crate) trait Rows<C>: Send + Sync {
    fn refresh(&mut self, ui: &mut Ui, context: &mut C, host: HostOf<C>) -> Result<(), Error>;
}

/// The bindings of one screen.
pub(crate) struct Bindings<C> {
    all: Vec<Binding<C>>,
    /// Each one's control, and its place in `all`.
    by_node: BTreeSet<(NodeId, usize)>,
    pub(crate) lists: Vec<Box<dyn Rows<C>>>,
}

impl<C> Bindings<C> {
    pub(crate) fn new() -> Self {
        Self {
            all: Vec::new(),
            by_node: BTreeSet::new(),
            lists: Vec::new(),
        }
    }

    /// A screen's bindings, if the closure for the control `name` takes that screen's context.
    pub(crate) fn within<'a>(
        bindings: &'a mut dyn Any,
        file: &str,
        name: &str,
    ) -> Result<&'a mut Self, Diagnostic>
    where
        C: 'static,
    {
        bindings.downcast_mut().ok_or_else(|| {
            let found = type_name::<C>();
            let message = format_args!(
                "expected the closure for `{name}` to take the screen's context, found {found}"
            );
            Diagnostic::new(file, message)
        })
    }

    /// Hands an event to the bindings of its control.
    pub(crate) fn hear(&mut self, event: &Event, ui: &mut Ui, context: &mut C) {
        // The event may be about a tree that has just been replaced.
        if self
            .all
            .first()
            .is_some_and(|binding| binding.tree != *ui.tree.id())
        {
            self.refresh(ui, context);
        }
        for &(node, place) in self
            .by_node
            .range((event.node, 0)..=(event.node, usize::MAX))
        {
            (self.all[place].update)(Cue::Event(event), node, ui, context);
        }
    }

    pub(crate) fn refresh(&mut self, ui: &mut Ui, context: &mut C) {
        for (place, binding) in self.all.iter_mut().enumerate() {
            let mut cue = Cue::Refresh;
            if binding.tree != *ui.tree.id() {
                cue = Cue::NewTree;
                binding.tree = ui.tree.id().clone();
                if let Some(old) = binding.node {
                    self.by_node.remove(&(old, place));
                }
                binding.node = binding
                    .bookmark
                    .as_ref()
                    .and_then(|bookmark| bookmark.find(&ui.tree));
                if let Some(node) = binding.node {
                    self.by_node.insert((node, place));
                }
            }
            if let Some(node) = binding.node {
                (binding.update)(cue, node, ui, context);
            }
        }
    }
}

/// A type that the player can change through a control: `f32`, `usize`, `bool` and `String`.
pub trait Bindable: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// Finds a control of the kind that edits it.
    ///
    /// # Errors
    /// There is no such node, or it is of another kind.
    fn control(controls: &Controls<'_>, name: &str) -> Result<NodeId, Diagnostic>;

    /// Puts the value into the control.
    fn show(&self, ui: &mut Ui, node: NodeId);

    /// The value that the player gave, if this event of the control gave one.
    fn entered(event: &Event, ui: &Ui) -> Option<Self>;
}

impl Bindable for f32 {
    fn control(controls: &Controls<'_>, name: &str) -> Result<NodeId, Diagnostic> {
        controls.stepper(name).or_else(|_| controls.slider(name))
    }

    fn show(&self, ui: &mut Ui, node: NodeId) {
        ui.set_value(node, *self);
    }

    fn entered(event: &Event, _: &Ui) -> Option<Self> {
        if let EventKind::Slid(value) | EventKind::Stepped(value) = event.kind {
            Some(value)
        } else {
            None
        }
    }
}

impl Bindable for usize {
    fn control(controls: &Controls<'_>, name: &str) -> Result<NodeId, Diagnostic> {
        let node = controls.node(name)?;
        match controls.ui.selected(node) {
            Some(_) => Ok(node),
            None => Err(controls.mismatch(name, node, "be a drop-down, tabs or a radio group")),
        }
    }

    fn show(&self, ui: &mut Ui, node: NodeId) {
        ui.set_selected(node, *self);
    }

    fn entered(event: &Event, _: &Ui) -> Option<Self> {
        if let EventKind::Selected(place) = event.kind {
            Some(place)
        } else {
            None
        }
    }
}

impl Bindable for bool {
    fn control(controls: &Controls<'_>, name: &str) -> Result<NodeId, Diagnostic> {
        controls.check_box(name)
    }

    fn show(&self, ui: &mut Ui, node: NodeId) {
        ui.set_checked(node, *self);
    }

    fn entered(event: &Event, _: &Ui) -> Option<Self> {
        if let EventKind::Toggled(checked) = event.kind {
            Some(checked)
        } else {
            None
        }
    }
}

impl Bindable for String {
    fn control(controls: &Controls<'_>, name: &str) -> Result<NodeId, Diagnostic> {
        controls.text_field(name)
    }

    fn show(&self, ui: &mut Ui, node: NodeId) {
        ui.set_text(node, self);
    }

    fn entered(event: &Event, ui: &Ui) -> Option<Self> {
        ui.text(event.node)
            .filter(|_| event.kind == EventKind::Edited)
            .map(Self::from)
    }
}

/// Each of these takes a control's name, a closure that finds the model in the game's context, and
/// a field. The binding lasts until the screen unloads. It compares values, so it also follows a
/// model that is replaced, and it finds its control again in a tree that is replaced.
impl Controls<'_> {
    /// Binds a field in both directions: an `f32` to a slider or stepper, a `usize` to a drop-down,
    /// tabs or a radio group, a `bool` to a check box, and a `String` to a text field.
    ///
    /// # Errors
    /// There is no such node, or it is not of the kind that edits a `T`; or `C` is not the screen's
    /// context.
    pub fn bind<C: 'static, M: Model, T: Bindable>(
        &mut self,
        name: &str,
        find: impl Fn(&mut C) -> &mut M + Send + Sync + 'static,
        field: Field<M, T>,
    ) -> Result<NodeId, Diagnostic> {
        let node = T::control(self, name)?;
        let mut watch = field.watch();
        self.add(name, node, move |cue, node, ui, context| {
            let model = find(context);
            match cue {
                Cue::Event(event) => {
                    if let Some(value) = T::entered(event, ui) {
                        field.set(model, value);
                    }
                }
                Cue::NewTree => watch.forget(),
                Cue::Refresh => {}
            }
            if let Some(value) = watch.changed(model) {
                value.show(ui, node);
            }
        })?;
        Ok(node)
    }

    /// Shows a field or computed value as the text of a label or button. It is never read as
    /// markup.
    ///
    /// # Errors
    /// There is no such node, or it has no text; or `C` is not the screen's context.
    pub fn show<C: 'static, M: Model, T: Clone + Display + PartialEq + Send + Sync + 'static, S>(
        &mut self,
        name: &str,
        find: impl Fn(&mut C) -> &mut M + Send + Sync + 'static,
        field: Field<M, T, S>,
    ) -> Result<NodeId, Diagnostic> {
        let node = self.node(name)?;
        let text = self.ui.tree.node(node).and_then(|node| node.content.text());
        text.ok_or_else(|| self.mismatch(name, node, "have text"))?;
        let mut text = String::new();
        self.show_with(name, find, field, move |ui, node, value| {
            text.clear();
            _ = write!(text, "{value}");
            let is_markup = ui
                .tree
                .node(node)
                .and_then(|node| node.content.text())
                .is_some_and(|text| text.markup);
            if is_markup && text.contains('[') {
                text = text.replace('[', "[[");
            }
            ui.set_text(node, &text);
        })
    }

    /// Fills the `{placeholder}` of a label's or button's text with a field or computed value, in
    /// whatever language the text is. A number also chooses the text's plural form.
    ///
    /// # Errors
    /// There is no such node, or it has no text; or `C` is not the screen's context.
    pub fn fill<C: 'static, M: Model, T: Clone + Display + PartialEq + Send + Sync + 'static, S>(
        &mut self,
        name: &str,
        placeholder: &'static str,
        find: impl Fn(&mut C) -> &mut M + Send + Sync + 'static,
        field: Field<M, T, S>,
    ) -> Result<NodeId, Diagnostic> {
        let node = self.node(name)?;
        let text = self.ui.tree.node(node).and_then(|node| node.content.text());
        text.ok_or_else(|| self.mismatch(name, node, "have text"))?;
        self.show_with(name, find, field, move |ui, node, value| {
            ui.fill_text(node, placeholder, value)
        })
    }

    /// Shows a field or computed value from 0 to 1 in a progress bar or slider.
    ///
    /// # Errors
    /// There is no such node, or it is not a progress bar or a slider; or `C` is not the screen's
    /// context.
    pub fn show_value<C: 'static, M: Model, S>(
        &mut self,
        name: &str,
        find: impl Fn(&mut C) -> &mut M + Send + Sync + 'static,
        field: Field<M, f32, S>,
    ) -> Result<NodeId, Diagnostic> {
        let node = self.node(name)?;
        self.ui
            .value(node)
            .ok_or_else(|| self.mismatch(name, node, "be a progress bar or a slider"))?;
        self.show_with(name, find, field, |ui, node, value| {
            ui.set_value(node, *value)
        })
    }

    /// Calls `show` with a field or computed value, at first and whenever it has changed.
    ///
    /// # Errors
    /// There is no such node, or `C` is not the screen's context.
    pub fn show_with<C: 'static, M: Model, T: Clone + PartialEq + Send + Sync + 'static, S>(
        &mut self,
        name: &str,
        find: impl Fn(&mut C) -> &mut M + Send + Sync + 'static,
        field: Field<M, T, S>,
        mut show: impl FnMut(&mut Ui, NodeId, &T) + Send + Sync + 'static,
    ) -> Result<NodeId, Diagnostic> {
        let node = self.node(name)?;
        let mut watch = field.watch();
        self.add(name, node, move |cue, node, ui, context| {
            if let Cue::NewTree = cue {
                watch.forget();
            }
            if let Some(value) = watch.changed(find(context)) {
                show(ui, node, value);
            }
        })?;
        Ok(node)
    }

    fn add<C: 'static>(
        &mut self,
        name: &str,
        node: NodeId,
        update: impl FnMut(Cue<'_>, NodeId, &mut Ui, &mut C) + Send + Sync + 'static,
    ) -> Result<(), Diagnostic> {
        let bindings = Bindings::<C>::within(self.bindings, self.file, name)?;
        bindings.by_node.insert((node, bindings.all.len()));
        let bookmark = self.ui.tree.bookmark(node);
        let tree = self.ui.tree.id().clone();
        bindings.all.push(Binding {
            node: Some(node),
            bookmark,
            tree,
            update: Box::new(update),
        });
        Ok(())
    }

    fn mismatch(&self, name: &str, node: NodeId, wanted: &str) -> Diagnostic {
        let found = self
            .ui
            .tree
            .node(node)
            .map_or("nothing", |node| node.content.kind());
        Diagnostic::new(
            self.file,
            format_args!("expected `{name}` to {wanted}, found {found}"),
        )
        .at_node(self.ui.tree.path(node))
    }
}
