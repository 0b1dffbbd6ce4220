//! Objects and their templates.

use super::node::{Node, Result};
use super::scalar::Scalar;
use super::{Reader, expect_root};
use crate::{Align, Gid, Object, Shape, Text, Tile};
use kelapa_core::Vec2;
use kelapa_core::sync::Arc;
use kelapa_source::{Cause, path};

/// Where each word puts a text's lines, and whether it justifies them.
const HORIZONTAL: [(&str, (Align, bool)); 4] = [
    ("left", (Align::Start, false)),
    ("center", (Align::Center, false)),
    ("right", (Align::End, false)),
    ("justify", (Align::Start, true)),
];
const VERTICAL: [(&str, Align); 3] = [
    ("top", Align::Start),
    ("center", Align::Center),
    ("bottom", Align::End),
];

/// What an object is in. A tile's shape is never a tile itself, which also keeps files from
/// including each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Holder {
    Layer,
    Tile,
}

impl Reader<'_> {
    /// An object of a layer, with all that it inherits.
    pub(super) fn object<'a>(&mut self, node: impl Node<'a>) -> Result<Object> {
        let template = self.template(node, Holder::Layer)?;
        let gid = gid(node)?;
        let tile = Tile::from_gid(gid, &self.first_gids);
        self.warn_if_stray(node, gid, tile);
        let mut object = self.object_over(node, template.as_deref(), tile)?;
        if let Shape::Tile(tile) = object.shape
            && let Some(data) = self.tilesets[tile.tileset].tiles.get(&tile.id)
        {
            if object.class.is_empty() {
                object.class.clone_from(&data.class);
            }
            // The object's own class gives the defaults, even where its tile has another.
            object
                .properties
                .inherit_except(&data.properties, self.options.classes.defaults(&data.class));
        }
        self.finish_object(node, object)
    }

    /// A collision shape of a tile.
    pub(super) fn tile_shape<'a>(&mut self, node: impl Node<'a>) -> Result<Object> {
        let template = self.template(node, Holder::Tile)?;
        let object = self.object_over(node, template.as_deref(), None)?;
        self.finish_object(node, object)
    }

    fn finish_object<'a>(&mut self, node: impl Node<'a>, mut object: Object) -> Result<Object> {
        object
            .properties
            .inherit(self.options.classes.defaults(&object.class));
        // Each instance copies its template's name, so a small file could ask for much memory.
        self.inherited_bytes += object.name.len() + object.class.len();
        let limit = self.options.limits.files.bytes;
        if self.inherited_bytes > limit {
            let message = format_args!(
                "the names and classes of objects add up past the limit of {limit} bytes"
            );
            return Err(node.diagnostic(message).because(Cause::Limit));
        }
        Ok(object)
    }

    /// What `node` says, with its template for all that it does not say.
    fn object_over<'a>(
        &mut self,
        node: impl Node<'a>,
        template: Option<&Object>,
        tile: Option<Tile>,
    ) -> Result<Object> {
        let plain = Object::default();
        let base = template.unwrap_or(&plain);
        let size = node.pair("width", "height", Vec2::ZERO)?;
        let mut properties = self.properties(node.properties());
        properties.inherit(&base.properties);
        Ok(Object {
            id: node.scalar("id").and_then(Scalar::whole).unwrap_or(0),
            name: node.text("name").unwrap_or(&base.name).into(),
            class: node.class().unwrap_or(&base.class).into(),
            position: node.pair("x", "y", Vec2::ZERO)?,
            size: Vec2::select(size.cmpeq(Vec2::ZERO), base.size, size),
            rotation: node
                .float("rotation")?
                .map_or(base.rotation, |degrees| (degrees % 360.0).to_radians()),
            opacity: node.float("opacity")?.unwrap_or(base.opacity),
            visible: node.flag("visible")?.unwrap_or(base.visible),
            shape: tile
                .map(Shape::Tile)
                .or(shape(node)?)
                .unwrap_or_else(|| base.shape.clone()),
            properties,
        })
    }

    fn warn_if_stray<'a>(&mut self, node: impl Node<'a>, gid: Gid, tile: Option<Tile>) {
        if tile.is_none() && !gid.is_empty() {
            self.warnings
                .add(|| node.diagnostic(format_args!("no tileset holds gid {}", gid.number())));
        }
    }

    /// The template that an object names, if it names one. Each file is read once.
    fn template<'a>(
        &mut self,
        instance: impl Node<'a>,
        holder: Holder,
    ) -> Result<Option<Arc<Object>>> {
        let Some(source) = instance.text("template") else {
            return Ok(None);
        };
        let key = (path::resolve(instance.file(), source), holder);
        if let Some(template) = self.templates.get(&key) {
            return Ok(Some(template.clone()));
        }
        let (file, _) = &key;
        let limits = self.options.limits.files;
        let template = match self.linked_text(instance, "template", file)? {
            Some(text) => with_root!(file, &text, limits, |root| self
                .template_object(root, holder))?,
            None => Object::default(),
        };
        let template = Arc::new(template);
        self.templates.insert(key, template.clone());
        Ok(Some(template))
    }

    fn template_object<'a>(&mut self, root: impl Node<'a>, holder: Holder) -> Result<Object> {
        expect_root(root, "template")?;
        let Some(node) = root.child("object") else {
            return Err(root.diagnostic("the template has no `object`"));
        };
        let gid = gid(node)?;
        let mut tile = None;
        // Its gid counts from its own tileset, which the map may not list.
        if holder == Holder::Layer
            && let Some(link) = root.child("tileset")
        {
            let tileset = self.shared_tileset(link)?;
            let first_gid = link.count("firstgid")?.unwrap_or(1);
            tile = Tile::from_gid(gid, &[first_gid]).map(|tile| Tile { tileset, ..tile });
        }
        self.warn_if_stray(node, gid, tile);
        self.object_over(node, None, tile)
    }
}

fn gid<'a>(object: impl Node<'a>) -> Result<Gid> {
    Ok(Gid(object.count("gid")?.unwrap_or(0)))
}

fn shape<'a>(node: impl Node<'a>) -> Result<Option<Shape>> {
    if node.is_plain_box() {
        return Ok(None);
    }
    if let Some(points) = node.points("polygon")? {
        return Ok(Some(Shape::Polygon(points.into())));
    }
    if let Some(points) = node.points("polyline")? {
        return Ok(Some(Shape::Polyline(points.into())));
    }
    if let Some(node) = node.child("text") {
        return Ok(Some(Shape::Text(Arc::new(text(node)?))));
    }
    let marks = [
        ("ellipse", Shape::Ellipse),
        ("point", Shape::Point),
        ("capsule", Shape::Capsule),
    ];
    let marked = marks.into_iter().find(|(mark, _)| node.is_marked(mark));
    Ok(marked.map(|(_, shape)| shape))
}

fn text<'a>(node: impl Node<'a>) -> Result<Text> {
    let plain = Text::default();
    let horizontal = node.choice("halign", &HORIZONTAL)?;
    let (horizontal, justify) = horizontal.unwrap_or((plain.horizontal, plain.justify));
    let color = node.checked("color", "a colour", Scalar::color)?;
    Ok(Text {
        text: node.words().into(),
        font: node.text("fontfamily").map_or(plain.font, Into::into),
        size: node.float("pixelsize")?.unwrap_or(plain.size),
        color: color.unwrap_or(plain.color),
        wrap: node.flag("wrap")?.unwrap_or(plain.wrap),
        bold: node.flag("bold")?.unwrap_or(plain.bold),
        italic: node.flag("italic")?.unwrap_or(plain.italic),
        underline: node.flag("underline")?.unwrap_or(plain.underline),
        strikeout: node.flag("strikeout")?.unwrap_or(plain.strikeout),
        kerning: node.flag("kerning")?.unwrap_or(plain.kerning),
        justify,
        horizontal,
        vertical: node.choice("valign", &VERTICAL)?.unwrap_or(plain.vertical),
    })
}
