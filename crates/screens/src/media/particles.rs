//! A particle effect in a layout.

use super::file::NodeFile;
use crate::{Gui, Host, SetText};
use core::mem;
use kelapa_assets::{Loader, Loading, ParticleLoader};
use kelapa_core::{Affine2, sync::Arc};
use kelapa_layout::{Content, Custom, NodeId, Tree};
use kelapa_particles::Emitter;
use kelapa_source::Diagnostic;
use kelapa_widgets::{Canvas, Control, Widget};

/// A longer update is cut into steps of about this many seconds, or all its particles would be
/// born together.
const STEP: f32 = 1.0 / 60.0;
/// Only the end of an update is cut into steps, so that a very long one stays quick.
const STEPPED_SECONDS: f32 = 10.0;

pub(super) fn register(gui: &mut Gui) {
    gui.widgets
        .register(Custom::PARTICLES, |_| ParticleView::default());
    gui.preloads
        .push((Custom::PARTICLES, |host, path| load(host, path).map(drop)));
}

/// Plays its node's particle file, from the middle of the node. The particles move, turn and scale
/// with the node.
///
/// ```
/// use kelapa_screens::{ParticleView, Ui};
///
/// fn celebrate(ui: &mut Ui) -> Option<()> {
///     let confetti = ui.tree.find("confetti")?;
///     ui.widget_mut::<ParticleView>(confetti)?.emitter()?.burst(50);
///     Some(())
/// }
/// ```
#[derive(Debug, Default)]
pub struct ParticleView {
    file: NodeFile<Emitter>,
    running: Option<Emitter>,
    /// Whether its screen has closed. The particles stay to be seen until the next update.
    has_left: bool,
}

impl ParticleView {
    /// The running effect, once the node has been solved and its file is loaded.
    pub fn emitter(&mut self) -> Option<&mut Emitter> {
        self.running.as_mut()
    }

    fn start_over(&mut self, control: &mut Control<'_, SetText>) {
        self.running = self.file.get().as_deref().cloned();
        if let Some(emitter) = &mut self.running {
            emitter.reseed(seed_of(control.id, &control.ui.tree));
        }
        control.repaint();
    }
}

impl Widget<SetText> for ParticleView {
    fn refresh(&mut self, control: &mut Control<'_, SetText>) {
        if self.file.follow(control, load) {
            self.start_over(control);
        }
    }

    fn update(&mut self, dt: f32, control: &mut Control<'_, SetText>) {
        if mem::take(&mut self.has_left) {
            self.start_over(control);
        }
        if self.file.is_released() {
            self.refresh(control);
        }
        let Some(emitter) = self.running.as_mut().filter(|it| !it.is_finished()) else {
            return;
        };
        let stepped = dt.min(STEPPED_SECONDS);
        emitter.update(dt - stepped);
        let steps = ((stepped / STEP + 0.5) as u32).max(1);
        for _ in 0..steps {
            emitter.update(stepped / steps as f32);
        }
        control.repaint();
    }

    fn paint(&mut self, canvas: &mut Canvas<'_, SetText>) {
        let Some(emitter) = &mut self.running else {
            return;
        };
        if let Content::Custom(custom) = &canvas.node.content
            && let Some(blend) = custom.blend
        {
            emitter.effect.blend = blend;
        }
        emitter.filter = canvas.paint.style.filter;
        let middle = Affine2::from_translation(canvas.size / 2.0);
        emitter.draw_with(canvas.list, canvas.transform * middle, canvas.paint);
    }

    fn leave(&mut self, _: &mut Control<'_, SetText>) {
        self.has_left = true;
    }
}

/// A seed from a node's place in its tree. So two nodes with one file do not move in step, and a
/// layout looks the same in every dialect.
fn seed_of(node: NodeId, tree: &Tree) -> u64 {
    const BASE: u64 = 1_000_003;
    let mut seed = 0u64;
    for id in tree.ancestors(node) {
        let siblings = tree
            .parent(id)
            .map_or(&[][..], |parent| tree.children(parent));
        let place = siblings.iter().position(|&sibling| sibling == id);
        // The places are the digits of one number.
        seed = seed
            .wrapping_mul(BASE)
            .wrapping_add(place.unwrap_or(0) as u64 + 1);
    }
    seed
}

fn load(host: &mut Host<'_>, path: &str) -> Result<Arc<Emitter>, Diagnostic> {
    host.loading.load(&SharedEffect, path).cloned()
}

/// Gives an effect an identity, by which a node sees that its file has been read again.
#[derive(Clone, PartialEq)]
struct SharedEffect;

impl Loader for SharedEffect {
    type Asset = Arc<Emitter>;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<Self::Asset, Diagnostic> {
        Ok(Arc::new(loading.load(&ParticleLoader, path)?.clone()))
    }
}
