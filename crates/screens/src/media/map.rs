//! A Tiled map in a layout.

use super::{file::NodeFile, settings};
use crate::{Gui, Host, SetText, with_host};
use kelapa_assets::{LoadedMap, MapLoader};
use kelapa_core::{Affine2, Shapes, Vec2, sync::Arc};
use kelapa_layout::Custom;
use kelapa_source::Diagnostic;
use kelapa_tilemap::{Camera, Map, MapRenderer};
use kelapa_widgets::{Canvas, Control, Widget};

pub(super) fn register(gui: &mut Gui) {
    gui.widgets.register(Custom::MAP, |_| MapView::default());
    gui.preloads
        .push((Custom::MAP, |host, path| load(host, path).map(drop)));
}

/// Shows its node's Tiled map, stretched over the node. The node's natural size is the map's.
///
/// ```
/// use kelapa_screens::{MapView, Ui};
///
/// fn layers(ui: &mut Ui) -> Option<usize> {
///     let node = ui.tree.find("world")?;
///     let loaded = ui.widget_mut::<MapView>(node)?.loaded()?;
///     Some(loaded.map.layers.len())
/// }
/// ```
#[derive(Debug, Default)]
pub struct MapView {
    file: NodeFile<LoadedMap>,
    shown: Option<Shown>,
    /// The map is drawn here first, since its renderer takes no tint.
    untinted: Shapes,
}

#[derive(Debug)]
struct Shown {
    renderer: MapRenderer,
    natural_size: Vec2,
    is_animated: bool,
}

impl MapView {
    /// The map, once the node has been solved and its file is loaded.
    pub fn loaded(&self) -> Option<Arc<LoadedMap>> {
        self.file.get()
    }
}

impl Widget<SetText> for MapView {
    fn refresh(&mut self, control: &mut Control<'_, SetText>) {
        if !self.file.follow(control, load) {
            return;
        }
        let density = density(control).unwrap_or(1.0);
        self.shown = self.file.get().map(|loaded| Shown {
            renderer: loaded.renderer.clone(),
            natural_size: Camera::whole(&loaded.map).viewport.size() / density,
            is_animated: is_animated(&loaded.map),
        });
        // Borrowing the node has it measured and painted again.
        control.ui.tree.node_mut(control.id);
    }

    fn measure(
        &mut self,
        _: Option<f32>,
        _: &mut dyn kelapa_widgets::Host<Text = SetText>,
    ) -> Option<Vec2> {
        Some(self.shown.as_ref()?.natural_size)
    }

    fn update(&mut self, dt: f32, control: &mut Control<'_, SetText>) {
        if self.file.is_released() {
            self.refresh(control);
        }
        if let Some(shown) = self.shown.as_mut().filter(|shown| shown.is_animated) {
            shown.renderer.advance(dt);
            control.repaint();
        }
    }

    fn paint(&mut self, canvas: &mut Canvas<'_, SetText>) {
        let Some(loaded) = self.file.get() else {
            return;
        };
        let Some(shown) = &mut self.shown else { return };
        let mut camera = Camera::whole(&loaded.map);
        let stretch = Affine2::from_scale(canvas.size / camera.viewport.size());
        camera.to_target = canvas.transform * stretch;
        camera.snap = false;

        let renderer = &mut shown.renderer;
        renderer.filter = canvas.paint.style.filter;
        self.untinted.clear();
        // Layer by layer there is no clip, so tall tiles can stand out over the map's edge.
        for layer in loaded.map.layer_ids() {
            renderer.set_material(layer, canvas.paint.style.material);
            renderer.draw_layer(&loaded.map, &camera, layer, &[], &mut self.untinted);
        }
        canvas
            .list
            .append_moved(&self.untinted, Vec2::ZERO, canvas.paint.color);
    }
}

fn load(host: &mut Host<'_>, path: &str) -> Result<Arc<LoadedMap>, Diagnostic> {
    let (path, _) = host.best_file(path);
    host.loading.load(&MapLoader, &path).cloned()
}

/// How many pixels of the node's map make a design unit.
fn density(control: &mut Control<'_, SetText>) -> Option<f32> {
    let path = settings(control)?.file.clone()?;
    with_host(control.host, move |host| host.best_file(&path).1)
}

fn is_animated(map: &Map) -> bool {
    let mut tiles = map
        .tilesets
        .iter()
        .flat_map(|tileset| tileset.tiles.values());
    tiles.any(|tile| !tile.animation.is_empty())
}
