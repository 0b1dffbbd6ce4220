//! A layout and its behaviour as one screen of the registry.

use super::{Behaviour, Controls, Ui, bindings::Bindings};
use crate::assets::{Assets, Lease};
use kelapa_core::{Affine2, Color, InputEvent, Rect, Vec2};
use kelapa_gui_registry::{Adapt, Entry, Loaded, Pose, Response, Scope, Screen, Showing, Value};
use kelapa_layout_json::{self as layout_json, ReadOptions, Tree};
use kelapa_resolution::View;
use kelapa_source::Diagnostic;
use std::{any::Any, cell::OnceCell, fmt};

type Binder<C> = fn(&mut Controls<'_>, &mut C) -> Result<Box<dyn Behaviour<C>>, Diagnostic>;

/// A screen that shows a layout. It holds the layout's pictures and fonts until it is unloaded.
pub struct LayoutScreen<C> {
    /// The live layout.
    pub ui: Ui,
    /// There is one from `bind` on.
    behaviour: Option<Box<dyn Behaviour<C>>>,
    binder: Binder<C>,
    bindings: Bindings<C>,
    file: String,
    adapt: Adapt,
    lease: Lease,
}

/// The registry's loader for a layout with the behaviour `B`.
pub fn layout<B: Behaviour<C>, C: AsMut<Assets> + 'static>(
    entry: &Entry,
    context: &mut C,
) -> Loaded<C> {
    if entry.file.is_empty() {
        return Err(Diagnostic::new(
            &entry.name,
            "the screen table gives this screen no layout file",
        ));
    }
    let assets = context.as_mut();
    let lease = assets.lease();
    let tree = Assets::under(assets, lease, |assets| {
        assets.load_layout(&entry.file, &ReadOptions::default())
    });
    let mut ui = Ui::new(tree.inspect_err(|_| assets.release(lease))?);
    // The keys of a HUD are the game's.
    ui.settings.keys_navigate = entry.modal;
    let binder: Binder<C> = |controls, context| Ok(Box::new(B::bind(controls, context)?));
    Ok(Box::new(LayoutScreen {
        ui,
        behaviour: None,
        binder,
        bindings: Bindings::new(),
        file: entry.file.clone(),
        adapt: entry.adapt,
        lease,
    }))
}

/// Adapts a tree to a view, and gives the transform from the tree's units to design units.
pub fn place(tree: &mut Tree, adapt: Adapt, view: &View) -> Affine2 {
    let centred = |scale: f32| {
        let corner = view.visible.center() - tree.design_size() * scale / 2.0;
        Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, corner)
    };
    let (area, safe_area) = match adapt {
        Adapt::None => return Affine2::IDENTITY,
        Adapt::Fit if tree.design_size().min_element() > 0.0 => {
            return centred((view.visible.size() / tree.design_size()).min_element());
        }
        Adapt::Center | Adapt::Fit => return centred(1.0),
        Adapt::Resize => (view.visible, view.safe_insets()),
        Adapt::SafeArea => (view.safe_area, kelapa_core::Insets::ZERO),
    };
    tree.set_screen(layout_json::Screen {
        size: area.size(),
        safe_area,
    });
    Affine2::from_translation(area.min)
}

impl<C: AsMut<Assets> + 'static> LayoutScreen<C> {
    /// The code behind it, if that is a `B`.
    pub fn behaviour<B: Behaviour<C>>(&mut self) -> Option<&mut B> {
        (self.behaviour.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    /// From the layout's units to design units, in a pose.
    fn transform(&mut self, view: Option<View>, pose: Pose) -> Affine2 {
        let Some(view) = view else {
            return Affine2::IDENTITY;
        };
        let (center, shift) = (
            view.visible.center(),
            Vec2::from(pose.position) * view.visible.size(),
        );
        let posed =
            Affine2::from_scale_angle_translation(pose.scale.into(), pose.rotation, center + shift)
                * Affine2::from_translation(-center);
        posed * place(&mut self.ui.tree, self.adapt, &view)
    }

    /// Runs a hook under the screen's lease, and then hands the widgets' events to the bindings and the behaviour.
    fn run<T>(
        &mut self,
        scope: &mut Scope<'_, C>,
        hook: impl FnOnce(&mut dyn Behaviour<C>, &mut Ui, &mut Scope<'_, C>) -> T,
    ) -> Option<T> {
        let behaviour = self.behaviour.as_deref_mut()?;
        let outer = scope.context.as_mut().swap_holder(self.lease);
        let outcome = hook(behaviour, &mut self.ui, scope);
        // Events that handlers cause wait for the next hook, so that this loop ends.
        for _ in 0..self.ui.waiting_events() {
            let Some(event) = self.ui.next_event() else {
                break;
            };
            self.bindings.hear(&event, &mut self.ui, scope.context);
            behaviour.event(event, &mut self.ui, scope);
        }
        self.bindings.refresh(&mut self.ui, scope.context);
        scope.context.as_mut().swap_holder(outer);
        Some(outcome)
    }
}

impl<C: AsMut<Assets> + 'static> Screen<C> for LayoutScreen<C> {
    fn bind(&mut self, context: &mut C) -> Result<(), Diagnostic> {
        self.transform(context.as_mut().view, Pose::default());
        let mut controls = Controls {
            ui: &mut self.ui,
            file: &self.file,
            bindings: &mut self.bindings,
            names: OnceCell::new(),
        };
        self.behaviour = Some(Assets::under(context, self.lease, |context| {
            (self.binder)(&mut controls, context)
        })?);
        Ok(())
    }

    fn enter(&mut self, arguments: Value, scope: &mut Scope<'_, C>) {
        self.run(scope, |behaviour, ui, scope| {
            behaviour.enter(arguments, ui, scope)
        });
    }

    fn raise(&mut self, arguments: Value, scope: &mut Scope<'_, C>) {
        self.enter(arguments, scope);
    }

    fn result(&mut self, from: &Entry, result: Value, scope: &mut Scope<'_, C>) {
        self.run(scope, |behaviour, ui, scope| {
            behaviour.result(from, result, ui, scope)
        });
    }

    fn input(&mut self, event: InputEvent, scope: &mut Scope<'_, C>) -> Response {
        let event = event.transformed(
            self.transform(scope.context.as_mut().view, *scope.pose)
                .inverse(),
        );
        let response = self.run(scope, |behaviour, ui, scope| {
            match ui.input(event, scope.context.as_mut()) {
                Response::Taken => Response::Taken,
                Response::Passed => behaviour.input(event, ui, scope),
            }
        });
        response.unwrap_or(Response::Passed)
    }

    fn update(&mut self, dt: f32, scope: &mut Scope<'_, C>) {
        self.transform(scope.context.as_mut().view, *scope.pose);
        self.run(scope, |behaviour, ui, scope| {
            ui.update(dt, scope.context.as_mut());
            behaviour.update(dt, ui, scope);
        });
    }

    fn draw(&mut self, showing: Showing, context: &mut C) {
        let assets = context.as_mut();
        let Some(view) = assets.view else { return };
        let channel = |part: f32| (part * 255.0 + 0.5) as u8;
        if showing.dim > 0.0 {
            assets.list.add_rect(
                Rect::from_size(view.frame_size),
                Affine2::IDENTITY,
                Color::BLACK.with_alpha(channel(showing.dim)),
            );
        }
        let [r, g, b] = showing.pose.tint.map(channel);
        let transform = view.to_screen() * self.transform(Some(view), showing.pose);
        Assets::under(assets, self.lease, |assets| {
            self.ui.paint(
                assets,
                transform,
                Color::rgba(r, g, b, channel(showing.pose.opacity)),
            )
        });
        self.ui.replay(&mut assets.list);
    }

    fn exit(&mut self, scope: &mut Scope<'_, C>) {
        self.ui.set_focus(None);
        self.run(scope, |behaviour, ui, scope| behaviour.exit(ui, scope));
    }

    fn unbind(&mut self, context: &mut C) {
        self.bindings = Bindings::new();
        if let Some(mut behaviour) = self.behaviour.take() {
            behaviour.unbind(context);
        }
    }

    fn unload(&mut self, context: &mut C) {
        context.as_mut().release(self.lease);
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
