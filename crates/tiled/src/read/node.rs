//! One view of XML and JSON, so that each part of a map is read by one piece of logic.

use super::scalar::Scalar;
use alloc::{
    borrow::Cow, collections::BTreeMap, format, string::String, string::ToString, vec::Vec,
};
use core::fmt::Display;
use kelapa_core::{UVec2, Vec2};
use kelapa_source::Diagnostic;

pub(super) type Result<T> = core::result::Result<T, Diagnostic>;

/// A property, a class's member or a list's item, not yet checked.
pub(super) struct Property<'a, N> {
    pub(super) name: &'a str,
    /// Its type, if the file gives one.
    pub(super) kind: Option<&'a str>,
    pub(super) class: Option<&'a str>,
    pub(super) scalar: Option<Scalar<'a>>,
    /// What holds its members or items.
    pub(super) node: N,
}

/// What a file says of an image.
pub(super) struct ImageFields<'a, N> {
    pub(super) path: Option<&'a str>,
    pub(super) base64: Option<&'a str>,
    pub(super) size: [Option<Scalar<'a>>; 2],
    /// What holds the colour key, and under which name.
    pub(super) color_key: (N, &'static str),
}

/// The gids of a layer or a chunk, as the file has them.
pub(super) enum Content<'a> {
    Text(Cow<'a, str>),
    Numbers(Cow<'a, [u32]>),
    Absent,
}

/// An XML element or a JSON object. The required methods are all that differs between the two.
pub(super) trait Node<'a>: Copy {
    /// An error or a warning that points here.
    fn diagnostic(self, message: impl Display) -> Diagnostic;
    /// The path of the file that it is in.
    fn file(self) -> &'a str;
    /// What a file's root is: `map`, `tileset`, `template` or something else.
    fn root_kind(self) -> &'a str;
    /// An attribute, or a key whose value is not an array or an object.
    fn scalar(self, name: &str) -> Option<Scalar<'a>>;
    fn child(self, name: &str) -> Option<Self>;
    /// The child elements with this name, or the items of the array with that key.
    fn list(self, element: &'static str, key: &'static str) -> impl Iterator<Item = Self>;
    /// The layers of a map or a group, with their kinds as JSON names them.
    fn layers(self) -> impl Iterator<Item = (&'a str, Self)>;
    /// What says how a tile layer is encoded, and holds its chunks.
    fn layer_data(self) -> Option<Self>;
    /// The gids of such a node, or of a chunk.
    fn content(self) -> Result<Content<'a>>;
    /// The tiles of a tileset, with their ids.
    fn tiles(self) -> impl Iterator<Item = (Option<Scalar<'a>>, Self)>;
    /// The properties of tiles that stand apart from them, as in JSON before 1.2.
    fn loose_tile_properties(self) -> Vec<(Scalar<'a>, Vec<Property<'a, Self>>)>;
    fn animation(self) -> impl Iterator<Item = Self>;
    fn image(self) -> Option<ImageFields<'a, Self>>;
    /// The Wang sets of a tileset.
    fn wang_sets(self) -> impl Iterator<Item = Self>;
    /// The colour numbers of a tile in a Wang set.
    fn wang_id(self) -> Option<[u8; 8]>;
    /// The terrains at a tile's top left, top right, bottom left and bottom right, as before Tiled
    /// 1.5.
    fn terrain(self) -> Option<[Option<u8>; 4]>;
    /// Whether it is quick to tell that an object has no shape, as most have none.
    fn is_plain_box(self) -> bool {
        false
    }
    /// Whether an object is marked as an ellipse, a point or a capsule.
    fn is_marked(self, shape: &str) -> bool;
    /// The points of an object's `polygon` or `polyline`.
    fn points(self, shape: &str) -> Result<Option<Vec<Vec2>>>;
    /// What the `text` of an object says.
    fn words(self) -> &'a str;
    fn properties(self) -> Vec<Property<'a, Self>>;
    /// The members of a property that is a class.
    fn members(self) -> Vec<Property<'a, Self>>;
    /// The items of a property that is a list.
    fn items(self) -> Vec<Property<'a, Self>>;
    /// The classes of a project or an object-types file, each with its members' defaults.
    fn classes(self) -> Option<BTreeMap<&'a str, Vec<Property<'a, Self>>>>;

    /// The nearest that a diagnostic can point to an attribute.
    fn at_attribute(self, _name: &str) -> Self {
        self
    }

    /// An attribute, unless it is absent or empty.
    fn given(self, name: &str) -> Option<Scalar<'a>> {
        self.scalar(name).filter(|found| found.text() != Some(""))
    }

    fn wrong(self, name: &str, found: Scalar<'_>, expected: &str) -> Diagnostic {
        let found = found.to_string();
        self.at_attribute(name).diagnostic(format_args!(
            "`{name}` is `{found:.60}`; expected {expected}"
        ))
    }

    /// An attribute that `convert` accepts.
    fn checked<T>(
        self,
        name: &str,
        expected: &str,
        convert: impl FnOnce(Scalar<'a>) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(found) = self.given(name) else {
            return Ok(None);
        };
        match convert(found) {
            Some(value) => Ok(Some(value)),
            None => Err(self.wrong(name, found, expected)),
        }
    }

    /// Text that is not empty.
    fn text(self, name: &str) -> Option<&'a str> {
        self.scalar(name)?.text().filter(|text| !text.is_empty())
    }

    /// Text, or nothing.
    fn string(self, name: &str) -> String {
        self.text(name).unwrap_or_default().into()
    }

    /// The class of an object or a tile, which most versions call its type.
    fn class(self) -> Option<&'a str> {
        self.text("type").or_else(|| self.text("class"))
    }

    fn float(self, name: &str) -> Result<Option<f32>> {
        self.checked(name, "a number", Scalar::float)
    }

    /// Two numbers, of which either may be absent.
    fn pair(self, x: &str, y: &str, default: Vec2) -> Result<Vec2> {
        Ok(Vec2::new(
            self.float(x)?.unwrap_or(default.x),
            self.float(y)?.unwrap_or(default.y),
        ))
    }

    fn count(self, name: &str) -> Result<Option<u32>> {
        self.checked(name, "a whole number from 0 to 4294967295", Scalar::whole)
    }

    fn integer(self, name: &str) -> Result<Option<i32>> {
        self.checked(name, "a whole number within 2147483647 of 0", Scalar::whole)
    }

    /// A width and a height, if both are there.
    fn size(self, width: &str, height: &str) -> Result<Option<UVec2>> {
        Ok(self.count(width)?.zip(self.count(height)?).map(UVec2::from))
    }

    fn flag(self, name: &str) -> Result<Option<bool>> {
        self.checked(name, "true, false, 1 or 0", Scalar::flag)
    }

    /// One of some words, in any letter case.
    fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(found) = self.text(name).map(Scalar::Text) else {
            return Ok(None);
        };
        if let Some(chosen) = found.choice(choices) {
            return Ok(Some(chosen));
        }
        let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
        Err(self.wrong(name, found, &format!("one of {}", words.join(", "))))
    }

    /// An attribute that has to be there, as `read` reads it.
    fn required<T>(
        self,
        name: &str,
        read: impl FnOnce(Self, &str) -> Result<Option<T>>,
    ) -> Result<T> {
        read(self, name)?.ok_or_else(|| self.diagnostic(format_args!("`{name}` is missing")))
    }
}
