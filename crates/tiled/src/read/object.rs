//! Objects and their templates.

use super::node::{Node, Result, Scalar};
use super::{Reader, expect_root};
use crate::{Align, Gid, Object, Shape, Text, Tile};
use alloc::sync::Arc;
use kelapa_core::{Color, Vec2};
use kelapa_source::{Cause, path};

/// What an object is in. A tile's shape is never a tile itself, which also keeps files from including each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Holder {
    Layer,
    Tile,
}

impl Reader<'_> {
    /// An object of a layer, with all that it inherits.
    pub(super) fn object<'a>(&mut self, node: impl Node<'a>) -> Result<Object> {
        let template = node
            .text("template")
            .map(|source| self.template(node, source, Holder::Layer))
            .transpose()?;
        let tile = self.object_tile(node, |reader, gid| Tile::from_gid(gid, &reader.first_gids))?;
        let mut object = self.object_over(
            node,
            template.as_deref().unwrap_or(&Object::default()),
            tile,
        )?;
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
        let template = node
            .text("template")
            .map(|source| self.template(node, source, Holder::Tile))
            .transpose()?;
        let object = self.object_over(
            node,
            template.as_deref().unwrap_or(&Object::default()),
            None,
        )?;
        self.finish_object(node, object)
    }

    fn finish_object<'a>(&mut self, node: impl Node<'a>, mut object: Object) -> Result<Object> {
        object
            .properties
            .inherit(self.options.classes.defaults(&object.class));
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

    /// What `node` says, with `base` for all that it does not say.
    fn object_over<'a>(
        &mut self,
        node: impl Node<'a>,
        base: &Object,
        tile: Option<Tile>,
    ) -> Result<Object> {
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

    fn object_tile<'a>(
        &mut self,
        node: impl Node<'a>,
        find: impl FnOnce(&Self, Gid) -> Option<Tile>,
    ) -> Result<Option<Tile>> {
        let gid = Gid(node.count("gid")?.unwrap_or(0));
        let tile = find(self, gid);
        if tile.is_none() && !gid.is_empty() {
            self.warnings
                .add(|| node.diagnostic(format_args!("no tileset holds gid {}", gid.number())));
        }
        Ok(tile)
    }

    fn template<'a>(
        &mut self,
        instance: impl Node<'a>,
        source: &str,
        holder: Holder,
    ) -> Result<Arc<Object>> {
        let file = path::resolve(instance.file(), source);
        if let Some(template) = self.templates.get(&(file.clone(), holder)) {
            return Ok(template.clone());
        }
        let template = match self.linked_text(instance, "template", &file)? {
            Some(text) => {
                Arc::new(with_root!(&file, &text, |root| self.template_object(root, holder))?)
            }
            None => Arc::default(),
        };
        self.templates.insert((file, holder), template.clone());
        Ok(template)
    }

    fn template_object<'a>(&mut self, root: impl Node<'a>, holder: Holder) -> Result<Object> {
        expect_root(root, "template")?;
        let node = root
            .child("object")
            .ok_or_else(|| root.diagnostic("the template has no `object`"))?;
        // Its gid counts from its own tileset, which the map may not list.
        let tileset = match root.child("tileset").filter(|_| holder == Holder::Layer) {
            Some(link) => Some((
                self.shared_tileset(link)?,
                link.count("firstgid")?.unwrap_or(1),
            )),
            None => None,
        };
        let tile = self.object_tile(node, |_, gid| {
            let (tileset, first_gid) = tileset?;
            Some(Tile {
                tileset,
                ..Tile::from_gid(gid, &[first_gid])?
            })
        })?;
        self.object_over(node, &Object::default(), tile)
    }
}

fn shape<'a>(node: impl Node<'a>) -> Result<Option<Shape>> {
    if node.is_plain_box() {
        return Ok(None);
    }
    let marks = [
        ("ellipse", Shape::Ellipse),
        ("point", Shape::Point),
        ("capsule", Shape::Capsule),
    ];
    Ok(if let Some(points) = node.points("polygon")? {
        Some(Shape::Polygon(points.into()))
    } else if let Some(points) = node.points("polyline")? {
        Some(Shape::Polyline(points.into()))
    } else if let Some(node) = node.child("text") {
        Some(Shape::Text(Arc::new(text(node)?)))
    } else {
        marks
            .into_iter()
            .find(|(mark, _)| node.is_marked(mark))
            .map(|(_, shape)| shape)
    })
}

fn text<'a>(node: impl Node<'a>) -> Result<Text> {
    let is = |name: &str| node.flag(name).map(Option::unwrap_or_default);
    let across = [
        ("left", Align::Start),
        ("center", Align::Center),
        ("right", Align::End),
        ("justify", Align::Justify),
    ];
    let down = [
        ("top", Align::Start),
        ("center", Align::Center),
        ("bottom", Align::End),
    ];
    Ok(Text {
        text: node.words().into(),
        font: node.text("fontfamily").unwrap_or("sans-serif").into(),
        size: node.float("pixelsize")?.unwrap_or(16.0),
        color: node
            .checked("color", "a colour", Scalar::color)?
            .unwrap_or(Color::BLACK),
        wrap: is("wrap")?,
        bold: is("bold")?,
        italic: is("italic")?,
        underline: is("underline")?,
        strikeout: is("strikeout")?,
        kerning: node.flag("kerning")?.unwrap_or(true),
        horizontal: node.choice("halign", &across)?.unwrap_or(Align::Start),
        vertical: node.choice("valign", &down)?.unwrap_or(Align::Start),
    })
}
