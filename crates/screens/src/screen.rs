//! A layout and its behaviour as one screen of the registry.

use crate::bindings::Bindings;
use crate::dragging::{self, Source};
use crate::plain::deliver;
use crate::{Behaviour, Context, Controls, Error, Host, Plain, Ui, place};
use alloc::{boxed::Box, string::String};
use core::{any::Any, fmt};
use kelapa_assets::Lease;
use kelapa_core::{Affine2, Color, InputEvent, Navigation, Phase, Rect, Vec2};
use kelapa_gui_registry::{
    Adapt, Drag, Elsewhere, Entry, Loaded, Pose, Registry, Response, Scope, Screen, Showing, Table,
    Value,
};
use kelapa_layout::{Data, Size, Tree};
use kelapa_layout_json::ReadOptions;
use kelapa_resolution::View;
use kelapa_source::{Diagnostic, Files};
use kelapa_widgets::EventKind;

/// Borrows the host from a context, as [`Context::host`] does.
pub type HostOf<C> = for<'a> fn(&'a mut C) -> Host<'a>;

type Binder<C> = fn(&mut Controls<'_>, &mut C) -> Result<Box<dyn Behaviour<C>>, Diagnostic>;

/// A registry of the screens that a table file lists. Each is [`Plain`] until it is given a
/// [`layout`] of its own.
///
/// # Errors
/// The table cannot be read.
pub fn load<C: Context + 'static>(
    table_path: &str,
    context: &mut impl Context,
) -> Result<Registry<C>, Diagnostic> {
    LayoutScreen::registry(table_path, &mut context.host(), C::host)
}

/// The registry's loader for a layout file with the behaviour `B`:
/// `screens.register("shop", layout::<Shop, _>)`.
///
/// # Errors
/// The entry has no file, or that cannot be read.
pub fn layout<B: Behaviour<C>, C: Context + 'static>(entry: &Entry, context: &mut C) -> Loaded<C> {
    Ok(Box::new(LayoutScreen::read::<B>(entry, context, C::host)?))
}

/// The registry's loader for a tree that was made in code:
/// `screens.register("shop", tree::<Shop, _>(shop))`.
pub fn tree<B: Behaviour<C>, C: Context + 'static>(
    tree: Tree,
) -> impl FnMut(&Entry, &mut C) -> Loaded<C> {
    move |entry, _| {
        Ok(Box::new(LayoutScreen::new::<B>(
            tree.clone(),
            entry,
            C::host,
        )))
    }
}

/// The live layout of a screen, if that is loaded and is a layout.
pub fn ui<'a, C: 'static>(screens: &'a mut Registry<C>, name: &str) -> Option<&'a mut Ui> {
    Some(&mut screens.find(name)?.downcast::<LayoutScreen<C>>()?.ui)
}

/// A screen that shows a layout. It holds the layout's pictures and fonts until it is unloaded.
///
/// [`load`], [`layout`] and [`tree`] make these for a [`Context`]. Its own functions serve any
/// other context.
pub struct LayoutScreen<C> {
    /// The live layout.
    pub ui: Ui,
    /// There is one from `bind` on.
    behaviour: Option<Box<dyn Behaviour<C>>>,
    binder: Binder<C>,
    bindings: Bindings<C>,
    host: HostOf<C>,
    /// What errors name.
    file: String,
    adapt: Adapt,
    is_modal: bool,
    is_open: bool,
    /// Whether it is a modal screen that opened before the player had pressed anything.
    greets_player: bool,
    /// Whether a field was being edited at the end of the last hook.
    was_editing: bool,
    drag: Source,
    /// Taken when it first needs one.
    lease: Option<Lease>,
}

impl<C: 'static> LayoutScreen<C> {
    /// A screen that shows a tree made in code, with the behaviour `B`. A root that has no size of
    /// its own fills the screen, as that of a layout file does.
    pub fn new<B: Behaviour<C>>(mut tree: Tree, entry: &Entry, host: HostOf<C>) -> Self {
        if let Some(root) = tree.layout_mut(tree.root()) {
            for span in [&mut root.x, &mut root.y] {
                if span.size == Size::Auto {
                    span.size = Size::Screen;
                }
            }
        }
        Self::showing::<B>(tree, entry, host)
    }

    fn showing<B: Behaviour<C>>(tree: Tree, entry: &Entry, host: HostOf<C>) -> Self {
        let mut ui = Ui::new(tree);
        // The keys of a HUD are the game's.
        ui.settings.keys_navigate = entry.modal;
        ui.settings.shares_drags = true;
        let file = if entry.file.is_empty() {
            &entry.name
        } else {
            &entry.file
        };
        Self {
            ui,
            behaviour: None,
            binder: |controls, context| Ok(Box::new(B::bind(controls, context)?)),
            bindings: Bindings::new(),
            host,
            file: file.clone(),
            adapt: entry.adapt,
            is_modal: entry.modal,
            is_open: false,
            greets_player: false,
            was_editing: false,
            drag: Source::default(),
            lease: None,
        }
    }

    /// A screen that shows the entry's layout file, with the behaviour `B`.
    ///
    /// # Errors
    /// The entry has no file, or that cannot be read.
    pub fn read<B: Behaviour<C>>(
        entry: &Entry,
        context: &mut C,
        host: HostOf<C>,
    ) -> Result<Self, Diagnostic> {
        if entry.file.is_empty() {
            return Err(Diagnostic::new(
                &entry.name,
                "the screen table gives this screen no layout file",
            ));
        }
        let tree = host(context).read_layout(&entry.file, &ReadOptions::default())?;
        Ok(Self::showing::<B>(tree, entry, host))
    }

    /// A registry of the [`Plain`] screens that a table file lists. `reader` reads that file.
    ///
    /// # Errors
    /// The table cannot be read.
    pub fn registry(
        table_path: &str,
        reader: &mut Host<'_>,
        host: HostOf<C>,
    ) -> Result<Registry<C>, Diagnostic> {
        let table = Table::parse(table_path, &reader.loading.text(table_path)?)?;
        reader.loading.warnings.append(table.warnings().clone());
        Ok(Registry::new(table, move |entry, context| {
            Ok(Box::new(Self::read::<Plain>(entry, context, host)?))
        }))
    }

    /// The code behind it, if that is a `B`.
    pub fn behaviour<B: Behaviour<C>>(&mut self) -> Option<&mut B> {
        let behaviour: &mut dyn Any = self.behaviour.as_deref_mut()?;
        behaviour.downcast_mut()
    }

    /// Adapts the layout to the view, and gives the transform from its units to design units in a
    /// pose.
    fn place_in(&mut self, view: Option<View>, pose: Pose) -> Affine2 {
        let Some(view) = view else {
            return Affine2::IDENTITY;
        };
        // A pose scales and turns about the middle of the view, and moves by fractions of its size.
        let center = view.visible.center();
        let shift = Vec2::from(pose.position) * view.visible.size();
        let posed =
            Affine2::from_scale_angle_translation(pose.scale.into(), pose.rotation, center + shift)
                * Affine2::from_translation(-center);
        posed * place(&mut self.ui.tree, self.adapt, &view)
    }

    /// Has the screen hold what is loaded from now on, and gives the lease to
    /// [`stop_holding`](Self::stop_holding) with.
    fn start_holding(&mut self, context: &mut C) -> Lease {
        let store = (self.host)(context).loading.store;
        let lease = *self.lease.get_or_insert_with(|| store.lease());
        store.swap_holder(lease)
    }

    fn stop_holding(&self, outer: Lease, context: &mut C) {
        (self.host)(context).loading.store.swap_holder(outer);
    }

    fn load_and_bind(&mut self, context: &mut C) -> Result<(), Diagnostic> {
        let mut host = (self.host)(context);
        host.load_resources(&self.ui.tree)?;
        self.place_in(host.view, Pose::default());
        host.gui.dress(&mut self.ui);
        self.ui.register_all(&host.gui.widgets);
        // An earlier try may have got part of the way.
        self.bindings = Bindings::new();
        let mut controls = Controls::new(&mut self.ui, &self.file, &mut self.bindings);
        self.behaviour = Some((self.binder)(&mut controls, context)?);
        Ok(())
    }

    /// Runs a hook under the screen's lease, and then hands the widgets' events to the bindings and
    /// the behaviour.
    fn run<T>(
        &mut self,
        scope: &mut Scope<'_, C>,
        hook: impl FnOnce(&mut dyn Behaviour<C>, &mut Ui, &mut Scope<'_, C>) -> Result<T, Error>,
    ) -> Option<T> {
        if (self.host)(scope.context).gui.has_first_input_rules {
            scope.set_guarded(false);
        }
        let outer = self.start_holding(scope.context);
        let Self {
            ui,
            behaviour,
            bindings,
            file,
            drag,
            host,
            ..
        } = self;
        let outcome = behaviour.as_deref_mut().and_then(|behaviour| {
            let outcome = hook(behaviour, ui, scope).map_err(|error| report(error, file, scope));
            // Events that handlers cause wait for the next hook, so that this loop ends.
            for _ in 0..ui.waiting_events() {
                let Some(event) = ui.next_event() else { break };
                drag.hear(&event, ui, scope);
                bindings.hear(&event, ui, scope.context);
                if let Err(error) = deliver(event, behaviour, ui, scope) {
                    report(error, file, scope);
                }
            }
            drag.send_move(scope);
            bindings.refresh(ui, scope.context);
            for list in &mut bindings.lists {
                if let Err(error) = list.refresh(ui, scope.context, *host) {
                    report(error, file, scope);
                }
            }
            outcome.ok()
        });
        let is_editing = self.ui.is_editing();
        if !core::mem::replace(&mut self.was_editing, is_editing) && is_editing {
            scope.claim_keyboard();
        }
        self.stop_holding(outer, scope.context);
        outcome
    }
}

fn report<C>(error: Error, file: &str, scope: &mut Scope<'_, C>) {
    match error.downcast::<Diagnostic>() {
        Ok(diagnostic) => scope.fail(*diagnostic),
        Err(other) => scope.fail(Diagnostic::new(file, other)),
    }
}

fn ends_a_press(event: InputEvent) -> bool {
    match event {
        InputEvent::Pointer(pointer) => matches!(pointer.phase, Phase::Up | Phase::Cancel),
        other => other == InputEvent::FocusLost,
    }
}

fn channel(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}

impl<C: 'static> Screen<C> for LayoutScreen<C> {
    fn bind(&mut self, context: &mut C) -> Result<(), Diagnostic> {
        let outer = self.start_holding(context);
        let outcome = self.load_and_bind(context);
        self.stop_holding(outer, context);
        outcome
    }

    fn enter(&mut self, arguments: Value, scope: &mut Scope<'_, C>) {
        self.is_open = true;
        self.greets_player = self.is_modal && !scope.has_had_a_press();
        self.run(scope, |behaviour, ui, scope| {
            behaviour.enter(arguments, ui, scope)
        });
        // A player with keys or a gamepad has no other way to its controls.
        let host = self.host;
        if self.is_modal && scope.is_navigating() && !host(scope.context).gui.has_first_input_rules
        {
            self.run(scope, |_, ui, scope| {
                ui.solve(&mut host(scope.context));
                Ok(ui.focus_first())
            });
        }
    }

    fn raise(&mut self, arguments: Value, scope: &mut Scope<'_, C>) {
        self.run(scope, |behaviour, ui, scope| {
            behaviour.raise(arguments, ui, scope)
        });
    }

    fn cover(&mut self, scope: &mut Scope<'_, C>) {
        self.ui.blur();
        self.run(scope, |behaviour, ui, scope| behaviour.cover(ui, scope));
    }

    fn reveal(&mut self, scope: &mut Scope<'_, C>) {
        self.run(scope, |behaviour, ui, scope| behaviour.reveal(ui, scope));
    }

    fn result(&mut self, from: &Entry, result: Value, scope: &mut Scope<'_, C>) {
        self.run(scope, |behaviour, ui, scope| {
            behaviour.result(from, result, ui, scope)
        });
    }

    fn called(&mut self, call: &'static str, scope: &mut Scope<'_, C>) {
        self.run(scope, |behaviour, ui, scope| {
            behaviour.called(call, ui, scope)
        });
    }

    fn input(&mut self, event: InputEvent, scope: &mut Scope<'_, C>) -> Response {
        let host = self.host;
        let to_design = self.place_in(host(scope.context).view, *scope.pose);
        let has_first_rules = host(scope.context).gui.has_first_input_rules;
        if has_first_rules {
            host(scope.context).gui.dress(&mut self.ui);
        }
        // A screen that greets the player opens with no focus, since they may have no keys.
        let needs_focus = self.greets_player
            && !has_first_rules
            && event.navigation() == Some(Navigation::Activate);
        self.drag.follow(event, &self.ui);
        let event = event.transformed(to_design.inverse());
        let response = self.run(scope, |behaviour, ui, scope| {
            let is_intercepted = behaviour.intercept(event, ui, scope)? == Response::Taken;
            // The controls have to let go of what they hold, whatever the behaviour does.
            if is_intercepted && !ends_a_press(event) {
                return Ok(Response::Taken);
            }
            if needs_focus && ui.settings.keys_navigate && ui.focus().is_none() {
                ui.solve(&mut host(scope.context));
                ui.focus_first();
                // The key that starts the editing of a field must not also submit it.
                if ui.is_editing() {
                    return Ok(Response::Taken);
                }
            }
            match ui.input(event, &mut host(scope.context)) {
                Response::Taken => Ok(Response::Taken),
                Response::Passed => behaviour.input(event, ui, scope),
            }
        });
        response.unwrap_or(Response::Passed)
    }

    fn elsewhere(&mut self, what: Elsewhere, scope: &mut Scope<'_, C>) {
        match what {
            Elsewhere::Hover => self.ui.forget_mouse(),
            Elsewhere::Attention => self.ui.blur(),
        }
        self.run(scope, |_, _, _| Ok(()));
    }

    fn drag(&mut self, drag: Drag, payload: &Value, scope: &mut Scope<'_, C>) -> Response {
        let Some(payload) = payload.get::<Data>() else {
            return Response::Passed;
        };
        let host = self.host;
        let to_layout = self
            .place_in(host(scope.context).view, *scope.pose)
            .inverse();
        if let (Drag::Delivered, Some(node)) = (drag, self.drag.node()) {
            self.ui.emit(node, EventKind::Delivered);
        }
        let is_taken = self.run(scope, |_, ui, scope| {
            Ok(dragging::receive(
                drag,
                payload,
                to_layout,
                ui,
                &mut host(scope.context),
            ))
        });
        if is_taken == Some(true) {
            Response::Taken
        } else {
            Response::Passed
        }
    }

    fn update(&mut self, dt: f32, scope: &mut Scope<'_, C>) {
        let host = self.host;
        host(scope.context).gui.dress(&mut self.ui);
        self.place_in(host(scope.context).view, *scope.pose);
        self.run(scope, |behaviour, ui, scope| {
            ui.update(dt, &mut host(scope.context));
            behaviour.update(dt, ui, scope)
        });
    }

    fn draw(&mut self, showing: Showing, context: &mut C) {
        let Some(view) = (self.host)(context).view else {
            return;
        };
        let outer = self.start_holding(context);
        let mut host = (self.host)(context);
        if showing.dim > 0.0 {
            let shade = Color::BLACK.with_alpha(channel(showing.dim));
            host.shapes
                .add_rect(Rect::from_size(view.frame_size), Affine2::IDENTITY, shade);
        }
        let [r, g, b] = showing.pose.tint.map(channel);
        let tint = Color::rgba(r, g, b, channel(showing.pose.opacity));
        let to_pixels = view.to_screen() * self.place_in(Some(view), showing.pose);
        host.gui.dress(&mut self.ui);
        self.ui.paint(&mut host, to_pixels, tint);
        if self.drag.is_dragging() {
            self.ui.replay_resting(host.shapes);
        } else {
            self.ui.replay(host.shapes);
        }
        if let Some(caret) = self.ui.caret() {
            host.gui.caret = Some(caret.bounds(to_pixels));
        }
        if let Some(mut search) = host.gui.search.take_if(|_| self.is_open) {
            search.answer(&mut self.ui, self.is_modal, to_pixels, &mut host);
            host.gui.search = Some(search);
        }
        if let Some(behaviour) = &mut self.behaviour {
            behaviour.draw(showing, to_pixels, &self.ui, context);
        }
        self.stop_holding(outer, context);
    }

    fn draw_dragged(&mut self, context: &mut C) {
        self.ui.replay_dragged((self.host)(context).shapes);
    }

    fn exit(&mut self, scope: &mut Scope<'_, C>) {
        self.is_open = false;
        self.ui.set_focus(None);
        let host = self.host;
        self.run(scope, |behaviour, ui, scope| {
            ui.leave(&mut host(scope.context));
            behaviour.exit(ui, scope)
        });
    }

    fn unbind(&mut self, context: &mut C) {
        self.bindings = Bindings::new();
        if let Some(behaviour) = &mut self.behaviour {
            behaviour.unbind(context);
        }
    }

    fn unload(&mut self, context: &mut C) {
        if let Some(mut behaviour) = self.behaviour.take() {
            behaviour.unload(context);
        }
        if let Some(lease) = self.lease.take() {
            (self.host)(context).loading.release(lease);
        }
    }
}

impl<C> fmt::Debug for LayoutScreen<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LayoutScreen")
            .field("file", &self.file)
            .field("ui", &self.ui)
            .finish_non_exhaustive()
    }
}
