//! A sprite sheet as checked data, the same for every format.

use alloc::{string::String, vec::Vec};
use core::num::NonZeroU32;
use kelapa_core::sync::Arc;
use kelapa_core::{
    Bitmap, Filter, OutlinePoint, Picture, Rect, Rotation, TextureId, UVec2, Vec2,
    glam::Vec2Swizzles,
};
use kelapa_source::Warnings;

/// Named frames on one or more images.
///
/// ```
/// # #[cfg(feature = "gdx")] {
/// let sheet = kelapa_atlas::Sheet::read("art/ui.atlas", "ui.png\nbuy\nbounds: 0, 0, 32, 16")?;
/// assert_eq!(sheet.pages[0].image, "art/ui.png");
/// assert_eq!(sheet.frames[0].name, "buy");
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    /// The path of the file that describes it.
    pub path: String,
    /// The images.
    pub pages: Vec<Page>,
    /// The frames, in file order.
    pub frames: Vec<Frame>,
    /// The animations that the file names.
    pub tags: Vec<Tag>,
    /// Aseprite's named rectangles.
    pub slices: Vec<Slice>,
    /// The paths of the other files of a multipack, unless they have been read in.
    pub related: Vec<String>,
    /// What the reader skipped.
    pub warnings: Warnings,
}

/// One image of a sheet. The caller decodes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    /// The image's path, counting from where the sheet's own does.
    pub image: String,
    /// Its size in pixels, if the file says.
    pub size: Option<UVec2>,
    /// The scale that it was exported at, such as 2 for double-density art. Frames are not scaled
    /// by it.
    pub scale: f32,
    /// Whether the image's colours are multiplied by its opacity.
    pub premultiplied: bool,
    /// How the file asks for the image to be filtered when it is enlarged, if it does.
    pub filter: Option<Filter>,
}

impl Page {
    /// An ordinary image of unknown size.
    pub fn new(image: impl Into<String>) -> Self {
        Self {
            image: image.into(),
            size: None,
            scale: 1.0,
            premultiplied: false,
            filter: None,
        }
    }

    /// Makes the decoded image ready to be a texture, whose alpha is straight.
    pub fn prepare(&self, bitmap: &mut Bitmap) {
        if self.premultiplied {
            bitmap.unpremultiply();
        }
    }
}

/// One picture of a sheet. Its own space is that of the upright, untrimmed original, in pixels from
/// the top left.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// Its name, usually the path of the original.
    pub name: String,
    /// Other names for it.
    pub aliases: Vec<String>,
    /// An index into [`Sheet::pages`].
    pub page: usize,
    /// The stored pixels, as they lie on the page.
    pub region: Rect,
    /// How they lie.
    pub rotation: Rotation,
    /// The size before trimming.
    pub size: Vec2,
    /// How much was trimmed from the left and the top.
    pub trim: Vec2,
    /// Triangles to draw in place of the region, whose corners may hold other pictures.
    pub outline: Option<Arc<[[OutlinePoint; 3]]>>,
    /// The point that it is placed and turned by.
    pub pivot: Option<Vec2>,
    /// The part that stretches in a nine-slice, for [`Picture::draw_sliced`].
    pub center: Option<Rect>,
    /// How long it shows in a clip.
    pub seconds: Option<f32>,
}

impl Frame {
    /// An untrimmed frame whose stored pixels start at `min` and, when upright, have this size.
    pub fn new(name: impl Into<String>, min: Vec2, size: Vec2, rotation: Rotation) -> Self {
        let is_upright = rotation == Rotation::None;
        let region = Rect::at(min, if is_upright { size } else { size.yx() });
        Self {
            name: name.into(),
            region,
            rotation,
            size,
            ..Self::default()
        }
    }

    /// The part of the frame that the page holds.
    pub fn stored(&self) -> Rect {
        self.picture(TextureId::WHITE).stored()
    }

    /// Mirrors the frame within its own size. No [`Rotation`] does that, but two triangles draw it.
    #[cfg(any(feature = "gdx", feature = "starling"))]
    pub(crate) fn mirror(&mut self, across: bool, down: bool) {
        let picture = self.picture(TextureId::WHITE);
        let mirrored =
            |point: Vec2| Vec2::select([across, down].into(), picture.size - point, point);
        let corners = picture.stored().corners();
        let [a, b, c, d] = corners.map(|corner| OutlinePoint {
            position: mirrored(corner),
            texel: picture.texel(corner),
        });
        self.outline = Some([[a, b, c], [a, c, d]].into());
        self.trim = a.position.min(c.position);
    }

    /// The frame as a picture, given the texture of its page.
    pub fn picture(&self, texture: TextureId) -> Picture {
        let Self {
            region,
            rotation,
            size,
            trim,
            center,
            ..
        } = *self;
        Picture {
            texture,
            region,
            rotation,
            size,
            trim,
            center,
            outline: self.outline.clone(),
        }
    }
}

/// A named animation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tag {
    /// The name.
    pub name: String,
    /// The sprite that it belongs to, in an Aseprite sheet of several. It then also answers to
    /// `sprite/name`.
    pub sprite: String,
    /// Indexes into [`Sheet::frames`].
    pub frames: Vec<usize>,
    /// The way through them.
    pub direction: Direction,
    /// How many passes to make before it stops, if not for ever. There and back again is two.
    pub passes: Option<NonZeroU32>,
}

impl Tag {
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        let within_sprite = name
            .strip_prefix(&self.sprite)
            .and_then(|rest| rest.strip_prefix('/'));
        self.name == name || within_sprite == Some(&self.name)
    }
}

/// The way through an animation's frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// From the first to the last.
    #[default]
    Forward,
    /// From the last to the first.
    Reverse,
    /// Forward and back again, showing each end once.
    PingPong,
    /// The same, starting at the last.
    PingPongReverse,
}

/// A named rectangle of the frames, such as a hit box or one widget of a skin.
#[derive(Clone, Debug, PartialEq)]
pub struct Slice {
    /// The name.
    pub name: String,
    /// Where it is, from each frame on.
    pub keys: Vec<SliceKey>,
}

/// Where a slice is, from one frame until the next key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SliceKey {
    /// An index into [`Sheet::frames`].
    pub frame: usize,
    /// The rectangle, in the frame's space.
    pub bounds: Rect,
    /// The part that stretches in a nine-slice, from the top left of `bounds`.
    pub center: Option<Rect>,
    /// The pivot, from the top left of `bounds`.
    pub pivot: Option<Vec2>,
}

impl Slice {
    /// The key that holds in a frame.
    pub fn at(&self, frame: usize) -> Option<&SliceKey> {
        self.keys
            .iter()
            .filter(|key| key.frame <= frame)
            .max_by_key(|key| key.frame)
    }
}
