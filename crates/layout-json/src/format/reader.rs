//! Reading our format. A node starts as its type's preset or an included root. Its styles, then its
//! keys, change it.

use super::{
    Version,
    codec::{Object, Reading},
    general::{List, Path, Words, Xy},
    geometry::Distance,
    keys::{KEYS, STRUCTURE},
    layers::{Layer, entries_of, last_with, starting_node, wrong},
    siblings::Siblings,
    themes::read_theme,
};
use crate::{
    builder::Builder,
    file::{Bulk, Dialect, Source, VERSION_KEY},
};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    string::String,
    vec::Vec,
};
use kelapa_core::{Color, Vec2};
use kelapa_layout::{Axis, Extras, Length, MissingNode, Names, Node, NodeId, Position, Size, Span};
use kelapa_source::json::{Entry, Value};
use kelapa_source::{Diagnostic, Nearest};

const TOP_KEYS: [&str; 8] = [
    "$schema",
    VERSION_KEY,
    "design",
    "sheets",
    "use",
    "styles",
    "theme",
    "root",
];

struct Reader<'a, 'b> {
    builder: &'a mut Builder<'b>,
    source: &'a Source<'a>,
    /// Each with how much it copies into a node.
    styles: BTreeMap<&'a str, (Layer<'a>, Bulk)>,
    siblings: Siblings,
}

pub(crate) fn fill(
    builder: &mut Builder<'_>,
    source: &Source<'_>,
    root: NodeId,
) -> Result<Vec2, Diagnostic> {
    let mut reader = Reader {
        builder,
        source,
        styles: BTreeMap::new(),
        siblings: Siblings::default(),
    };
    let (design_size, used) = reader.read_head(source, root)?;
    for file in used {
        let used = reader.builder.included(&file)?;
        if used.dialect != Dialect::Kelapa {
            let message = format_args!("{file} is not a Kelapa layout, so it has no styles to use");
            return Err(source.fault(source.top.key("use"), message));
        }
        reader.read_head(used, root)?;
        reader.read_styles(used)?;
    }
    reader.read_styles(source)?;
    if let Some(entry @ (key, value)) = source.top.entry("theme") {
        if source.top.has("root") {
            return Err(source.fault(key, "a theme needs a file of its own, with no `root`"));
        }
        let theme = read_theme(value, reader.reading(source, root));
        reader.builder.theme = Some(theme.map_err(|fault| source.locate(entry, fault))?);
        return Ok(Vec2::ZERO);
    }
    match source.top.entry("root") {
        Some((above, keys)) => reader.read_node(above, keys, root, design_size.is_some())?,
        // A file of styles alone is an empty layout.
        None if source.top.has("styles") => {}
        None => return Err(source.fault(source.top.key(VERSION_KEY), "the layout has no `root`")),
    }
    Ok(design_size.unwrap_or_default())
}

/// A theme colours the text that is white, since that is the default. White that a file asks for
/// stays, as one of the node's own states.
fn keep_white_text(node: &mut Node) {
    let is_white = node
        .content
        .text()
        .is_some_and(|text| text.color == Color::WHITE);
    if is_white && !node.extras().theme.is_empty() {
        let states = node.extras_mut().states.get_or_insert_default();
        states.normal.color.get_or_insert(Color::WHITE);
    }
}

impl<'a> Reader<'a, '_> {
    fn reading<'r>(&'r self, source: &'r Source<'r>, node: NodeId) -> Reading<'r> {
        Reading {
            source,
            tree: &self.builder.tree,
            node,
            siblings: &self.siblings,
            names: None,
        }
    }

    /// Checks the top of a file, and gives its design size and the files whose styles it uses.
    fn read_head(
        &mut self,
        source: &Source<'_>,
        root: NodeId,
    ) -> Result<(Option<Vec2>, Vec<String>), Diagnostic> {
        let version = source.top.at(VERSION_KEY);
        if Version::of(source).is_none() {
            let message = format_args!(
                "the layout's version is {version}, and this Kelapa reads versions 1 and 2"
            );
            return Err(source.fault(source.top.key(VERSION_KEY), message));
        }
        source.check_keys(source.top.entries(), TOP_KEYS.into_iter())?;
        let top = Object {
            value: &source.top,
            context: self.reading(source, root),
        };
        let sheets = top.get::<List<Words>>("sheets")?.unwrap_or_default();
        let used = top.get::<List<Path>>("use")?.unwrap_or_default();
        let design_size = top.get::<Xy>("design")?;
        self.builder
            .add_sheets(source, sheets.iter().map(String::as_str));
        Ok((design_size, used))
    }

    fn read_styles(&mut self, source: &'a Source<'a>) -> Result<(), Diagnostic> {
        let Some(entry) = source.top.entry("styles") else {
            return Ok(());
        };
        let mut seen = BTreeSet::new();
        for (name, keys) in entries_of(source, entry)? {
            if !seen.insert(name) {
                return Err(source.fault(name, format_args!("the style `{name}` is written twice")));
            }
            let layer = Layer::checked(source, name, keys, &["type"])?;
            self.styles.insert(name, (layer, Bulk::of_style(keys)));
        }
        Ok(())
    }

    /// Fills in the node `id` from `keys`, which stand under the key `above`. A screen starts as
    /// large as its parent.
    fn read_node(
        &mut self,
        above: &str,
        keys: &'a Value<'a>,
        id: NodeId,
        is_screen: bool,
    ) -> Result<(), Diagnostic> {
        let layers = self.layers(Layer::checked(self.source, above, keys, &STRUCTURE)?)?;
        let mut node = match keys.entry("include") {
            Some(include) => self.included_root(include, &layers, id)?,
            None => starting_node(&layers)?,
        };
        if is_screen {
            for axis in Axis::BOTH {
                node.layout[axis].set_size(Size::FULL);
            }
        }
        self.apply(node, &layers, id)?;
        if let Some(overrides) = keys.entry("overrides") {
            self.read_overrides(overrides, id)?;
        }
        if let Some(children) = keys.entry("children") {
            self.read_children(children, id)?;
        }
        if let Some(animations) = keys.entry("animations") {
            self.read_animations(animations, id)?;
        }
        Ok(())
    }

    /// A node's styles in order, and then its own keys.
    fn layers(&mut self, own: Layer<'a>) -> Result<Vec<Layer<'a>>, Diagnostic> {
        let mut layers = Vec::new();
        if let Some(entry @ (key, value)) = own.keys.entry("style") {
            let names = match value {
                Value::List(names) => names,
                name => core::slice::from_ref(name),
            };
            for name in names {
                let name = name
                    .as_str()
                    .ok_or_else(|| wrong(own.source, entry, "a style's name, or a list of them"))?;
                let &(layer, bulk) = self.styles.get(name).ok_or_else(|| {
                    let nearest = Nearest::new(name, self.styles.keys());
                    own.source
                        .fault(key, format_args!("there is no style `{name}`{nearest}"))
                })?;
                self.builder.count_copy(own.source, key, bulk)?;
                layers.push(layer);
            }
        }
        layers.push(own);
        Ok(layers)
    }

    /// Reads an included file into the node `id`, and gives its root for the layers to change.
    fn included_root(
        &mut self,
        include: &Entry<'_>,
        layers: &[Layer<'_>],
        id: NodeId,
    ) -> Result<Node, Diagnostic> {
        let file = self.reading(self.source, id).entry::<Path>(include)?;
        let included = self.builder.included(&file)?;
        self.builder.fill(included, id)?;
        let mut root = self.existing_node(layers, id)?;
        if included.dialect != Dialect::Kelapa {
            // Its place on a screen of its own means nothing here.
            for span in [&mut root.layout.x, &mut root.layout.y] {
                span.set_position(Position::from_start(Length::default()));
                span.resized_size = None;
            }
        }
        Ok(root)
    }

    /// A node from an included file. A `type`, such as a style may bring, must be of the kind that
    /// it is.
    fn existing_node(&mut self, layers: &[Layer<'_>], id: NodeId) -> Result<Node, Diagnostic> {
        let node = self.builder.node(id).clone();
        let kind = node.content.kind();
        if let Some((source, (key, _))) = last_with(layers, "type")
            && starting_node(layers)?.content.kind() != kind
        {
            return Err(source.fault(
                key,
                format_args!("the included node's type, `{kind}`, cannot change"),
            ));
        }
        Ok(node)
    }

    /// Changes `node` by each layer, and stores it.
    fn apply(
        &mut self,
        mut node: Node,
        layers: &[Layer<'_>],
        id: NodeId,
    ) -> Result<(), Diagnostic> {
        for &Layer { source, keys } in layers {
            // `resized` goes last, since the keys that it replaces clear it.
            let others = keys.entries().iter().filter(|(name, _)| name != "resized");
            for entry @ (name, value) in others.chain(keys.entry("resized")) {
                let Some(key) = KEYS.iter().find(|key| key.name == name) else {
                    continue;
                };
                let outcome = (key.read)(&mut node, value, self.reading(source, id));
                let has_key = outcome.map_err(|fault| source.locate(entry, fault))?;
                if !has_key {
                    let kind = node.content.kind();
                    return Err(source.fault(
                        name,
                        format_args!("a node of type `{kind}` has no `{name}`"),
                    ));
                }
            }
        }
        self.stretch(&mut node.layout.x, layers, ["left", "right", "width"], id)?;
        self.stretch(&mut node.layout.y, layers, ["top", "bottom", "height"], id)?;
        if last_with(layers, "color").is_some() {
            keep_white_text(&mut node);
        }
        node.extras.take_if(|extras| **extras == Extras::default());
        *self.builder.node(id) = node;
        Ok(())
    }

    /// A node that has a distance from both edges, and no length of its own, stretches between
    /// them.
    fn stretch(
        &self,
        span: &mut Span,
        layers: &[Layer<'_>],
        [start, end, length]: [&str; 3],
        id: NodeId,
    ) -> Result<(), Diagnostic> {
        let Some((start_source, start)) = last_with(layers, start) else {
            return Ok(());
        };
        let Some((end_source, end)) = last_with(layers, end) else {
            return Ok(());
        };
        if last_with(layers, length).is_some() || last_with(layers, "size").is_some() {
            return Ok(());
        }
        let start = self.reading(start_source, id).entry::<Distance>(start)?;
        let end = self.reading(end_source, id).entry::<Distance>(end)?;
        let both = Length {
            fraction: start.fraction + end.fraction,
            units: start.units + end.units,
        };
        span.position = Position::from_start(start);
        span.set_size(Size::Length(both.mirrored()));
        Ok(())
    }

    fn read_overrides(
        &mut self,
        overrides: &'a Entry<'a>,
        owner: NodeId,
    ) -> Result<(), Diagnostic> {
        let names = Names::under(&self.builder.tree, owner);
        let mut seen = BTreeSet::new();
        for (name, keys) in entries_of(self.source, overrides)? {
            let id = names.find(name).ok_or_else(|| {
                self.source
                    .fault(name, MissingNode::under(&self.builder.tree, owner, name))
            })?;
            if !seen.insert(id) {
                return Err(self
                    .source
                    .fault(name, format_args!("`{name}` is overridden twice")));
            }
            let layers = self.layers(Layer::checked(self.source, name, keys, &["style"])?)?;
            let node = self.existing_node(&layers, id)?;
            self.apply(node, &layers, id)?;
        }
        Ok(())
    }

    fn read_children(&mut self, entry: &'a Entry<'a>, parent: NodeId) -> Result<(), Diagnostic> {
        let (above, Value::List(children)) = entry else {
            return Err(wrong(self.source, entry, "a list of nodes"));
        };
        // All of them are named first, so that one can be placed against a later one.
        let first = self.builder.tree.children(parent).len();
        for child in children {
            let id = self.builder.add(self.source, child, parent)?;
            self.builder.node(id).name = child.at("name").as_str().unwrap_or_default().into();
        }
        self.siblings.forget(parent);
        for (place, child) in (first..).zip(children) {
            let id = self.builder.tree.children(parent)[place];
            self.read_node(above, child, id, false)?;
        }
        Ok(())
    }

    #[cfg(feature = "timelines")]
    fn read_animations(&mut self, entry: &Entry<'_>, owner: NodeId) -> Result<(), Diagnostic> {
        let names = Names::under(&self.builder.tree, owner);
        let context = Reading {
            names: Some(&names),
            ..self.reading(self.source, owner)
        };
        let own = context.entry::<List<super::animations::Animation>>(entry)?;
        // A node's own animation replaces an included one of the same name.
        let replaced: BTreeSet<&str> = own.iter().map(|timeline| timeline.name.as_str()).collect();
        let timelines = &mut self.builder.node(owner).timelines;
        timelines.retain(|included| !replaced.contains(included.name.as_str()));
        timelines.extend(own);
        Ok(())
    }

    #[cfg(not(feature = "timelines"))]
    fn read_animations(&mut self, (key, _): &Entry<'_>, _: NodeId) -> Result<(), Diagnostic> {
        self.source.warn(
            key,
            "animations are skipped without the feature `timelines` of kelapa-layout-json",
        );
        Ok(())
    }
}
