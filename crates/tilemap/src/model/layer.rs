//! The four kinds of layer.

use super::revision::History;
use crate::{ImageId, Object, Properties, Revision, TileLayer};
use alloc::{string::String, vec::Vec};
use kelapa_core::{Blend, Color, Rect, Vec2};

/// An index into [`Map::layers`](crate::Map::layers).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LayerId(pub usize);

/// A layer of any kind.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The id in the file, or 0 in old files.
    pub id: u32,
    /// The name, which need not be unique.
    pub name: String,
    /// The class, or nothing.
    pub class: String,
    /// The group that holds it, which comes before it among the map's layers.
    pub parent: Option<LayerId>,
    /// Its own appearance. [`Map::appearance`](crate::Map::appearance) adds that of its groups.
    pub appearance: Appearance,
    /// Its properties. Groups hand none down.
    pub properties: Properties,
    /// What it holds.
    pub kind: LayerKind,
}

/// What a layer holds.
#[derive(Clone, Debug)]
pub enum LayerKind {
    /// A grid of tiles.
    Tiles(TileLayer),
    /// Shapes and free-standing tiles.
    Objects(ObjectLayer),
    /// One image.
    Image(ImageLayer),
    /// The layers that name this one as their parent.
    Group,
}

impl From<TileLayer> for LayerKind {
    fn from(tiles: TileLayer) -> Self {
        Self::Tiles(tiles)
    }
}

impl From<ObjectLayer> for LayerKind {
    fn from(objects: ObjectLayer) -> Self {
        Self::Objects(objects)
    }
}

impl From<ImageLayer> for LayerKind {
    fn from(image: ImageLayer) -> Self {
        Self::Image(image)
    }
}

impl Layer {
    /// A visible layer that is in no group, and has no class or properties.
    pub fn new(name: impl Into<String>, kind: impl Into<LayerKind>) -> Self {
        Self {
            id: 0,
            name: name.into(),
            class: String::new(),
            parent: None,
            appearance: Appearance::default(),
            properties: Properties::NONE,
            kind: kind.into(),
        }
    }

    /// The cells, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileLayer> {
        if let LayerKind::Tiles(tiles) = &self.kind {
            Some(tiles)
        } else {
            None
        }
    }

    /// The objects, in file order. Other kinds of layer have none.
    pub fn objects(&self) -> &[Object] {
        if let LayerKind::Objects(layer) = &self.kind {
            layer.objects()
        } else {
            &[]
        }
    }
}

/// How a layer is drawn. Changing it rebuilds nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appearance {
    /// Whether it is drawn.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Multiplies each channel.
    pub tint: Color,
    /// A shift in map pixels.
    pub offset: Vec2,
    /// How fast it scrolls with the camera: 1 keeps pace with the map, and 0 stays on the screen.
    pub parallax: Vec2,
    /// With this, parallax also scales the layer and its offset, and both the scaling and the
    /// scrolling count from the map's top left. That of a group has no effect.
    pub parallax_scale: Option<f32>,
    /// How it combines with what is beneath. As in Tiled, that of a group has no effect.
    pub blend: Blend,
}

impl Default for Appearance {
    fn default() -> Self {
        Self {
            visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            parallax_scale: None,
            blend: Blend::Normal,
        }
    }
}

impl Appearance {
    /// How the layer looks inside a group.
    pub fn within(self, group: Self) -> Self {
        Self {
            visible: self.visible && group.visible,
            opacity: self.opacity * group.opacity,
            tint: self.tint * group.tint,
            offset: self.offset + group.offset,
            parallax: self.parallax * group.parallax,
            parallax_scale: self.parallax_scale,
            blend: self.blend,
        }
    }
}

/// The objects of a layer.
#[derive(Clone, Debug)]
pub struct ObjectLayer {
    /// The colour that the editor marks its shapes in.
    pub color: Color,
    objects: Vec<Object>,
    is_top_down: bool,
    history: History,
}

impl ObjectLayer {
    /// Objects that are drawn from the top down or else in the order given.
    pub fn new(objects: Vec<Object>, is_top_down: bool) -> Self {
        Self {
            color: Color::rgb(160, 160, 164),
            objects,
            is_top_down,
            history: History::new(),
        }
    }

    /// The objects, in file order.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The objects, to change. Renderers and obstacles then read them all again.
    pub fn objects_mut(&mut self) -> &mut Vec<Object> {
        self.history.advance();
        &mut self.objects
    }

    /// Whether objects are drawn by their y, and not in file order.
    pub fn is_top_down(&self) -> bool {
        self.is_top_down
    }

    /// Names the present state of the objects. Each borrow to change them makes a new one.
    pub fn revision(&self) -> &Revision {
        self.history.now()
    }
}

/// An image whose top-left corner lies at the layer's offset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageLayer {
    /// The image, if one was chosen.
    pub image: Option<ImageId>,
    /// Whether it repeats across.
    pub repeat_x: bool,
    /// Whether it repeats down.
    pub repeat_y: bool,
    /// The pixels of the image that are used, if not all are.
    pub region: Option<Rect>,
    /// How many times larger it is drawn.
    pub scale: Vec2,
    /// The pixels of the layer that are drawn, if not all are.
    pub clip: Option<Rect>,
}

impl Default for ImageLayer {
    fn default() -> Self {
        Self {
            image: None,
            repeat_x: false,
            repeat_y: false,
            region: None,
            scale: Vec2::ONE,
            clip: None,
        }
    }
}
