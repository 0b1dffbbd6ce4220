//! Reading our format. A node starts as its type's preset or an included root. Its styles, then its keys, change it.

use super::{
    VERSION,
    codec::{Fault, Object, Reading, choose},
    general::{List, Path, Words, Xy},
    geometry::Distance,
    keys::{KEYS, STRUCTURE},
    presets::{PRESETS, preset},
    siblings::Siblings,
};
use crate::{
    Axis, Length, Names, Node, NodeId, Position, Size,
    read::{Builder, Dialect, Entry, Source, VERSION_KEY, Value},
};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    string::String,
    vec::Vec,
};
use kelapa_core::Vec2;
use kelapa_source::{Diagnostic, Nearest};

const TOP_KEYS: [&str; 7] = [
    "$schema",
    VERSION_KEY,
    "design",
    "sheets",
    "use",
    "styles",
    "root",
];

/// Keys that apply to a node, and the file that they are in.
#[derive(Clone, Copy)]
struct Layer<'a> {
    source: &'a Source<'a>,
    keys: &'a Value<'a>,
}

impl<'a> Layer<'a> {
    /// An object of known keys, of which `structure` are those outside the table. `above` is the key that holds it.
    fn checked(
        source: &'a Source<'a>,
        above: &str,
        keys: &'a Value<'a>,
        structure: &[&str],
    ) -> Result<Self, Diagnostic> {
        let Value::Map(entries) = keys else {
            return Err(source.fault(
                above,
                format_args!("`{above}` has {keys} where the object of a node belongs"),
            ));
        };
        source.check_keys(
            entries,
            KEYS.iter()
                .map(|key| key.name)
                .chain(structure.iter().copied()),
        )?;
        Ok(Self { source, keys })
    }
}

/// The last layer that has a key, with that entry.
fn last_with<'a>(layers: &[Layer<'a>], key: &str) -> Option<(&'a Source<'a>, &'a Entry<'a>)> {
    layers
        .iter()
        .rev()
        .find_map(|layer| Some((layer.source, layer.keys.entry(key)?)))
}

fn wrong(source: &Source<'_>, entry: &Entry<'_>, expected: &str) -> Diagnostic {
    source.locate(entry, Fault::Expected(expected.into()))
}

fn entries_of<'v>(
    source: &Source<'_>,
    entry: &'v Entry<'v>,
) -> Result<&'v [Entry<'v>], Diagnostic> {
    if let Value::Map(entries) = &entry.1 {
        Ok(entries)
    } else {
        Err(wrong(source, entry, "an object"))
    }
}

struct Reader<'a, 'b> {
    builder: &'a mut Builder<'b>,
    source: &'a Source<'a>,
    /// Each with the bytes that it copies into a node.
    styles: BTreeMap<&'a str, (Layer<'a>, usize)>,
    siblings: Siblings,
}

pub(crate) fn fill(
    builder: &mut Builder<'_>,
    source: &Source<'_>,
    root: NodeId,
) -> Result<Vec2, Diagnostic> {
    let sources = builder.sources;
    let mut reader = Reader {
        builder,
        source,
        styles: BTreeMap::new(),
        siblings: Siblings::default(),
    };
    let (design_size, used) = reader.read_head(source, root)?;
    for file in used {
        let used = sources
            .get(file.as_str())
            .filter(|used| used.dialect == Dialect::Kelapa);
        let message = format_args!("{file} is not a Kelapa layout, so it has no styles to use");
        let used = used.ok_or_else(|| source.fault(source.top.key("use"), message))?;
        reader.read_head(used, root)?;
        reader.read_styles(used)?;
    }
    reader.read_styles(source)?;
    match source.top.entry("root") {
        Some((above, keys)) => reader.read_node(above, keys, root, design_size.is_some())?,
        // A file of styles alone is an empty layout.
        None if source.top.has("styles") => {}
        None => return Err(source.fault(source.top.key(VERSION_KEY), "the layout has no `root`")),
    }
    Ok(design_size.unwrap_or_default())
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
        if let Some((key, version)) = source
            .top
            .entry(VERSION_KEY)
            .filter(|entry| entry.1 != Value::Number(VERSION))
        {
            let message = format_args!(
                "the layout's version is {version}, and this Kelapa reads version {VERSION}"
            );
            return Err(source.fault(key, message));
        }
        source.check_keys(source.top.entries(), TOP_KEYS.into_iter())?;
        let top = Object {
            value: &source.top,
            context: self.reading(source, root),
        };
        let (sheets, used) = (
            top.get::<List<Words>>("sheets")?,
            top.get::<List<Path>>("use")?,
        );
        let design_size = top.get::<Xy>("design")?;
        self.builder
            .add_sheets(source, sheets.iter().flatten().map(String::as_str));
        Ok((design_size, used.unwrap_or_default()))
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
            let mut bytes = 0;
            keys.walk(&mut |value| {
                let key_bytes: usize = value.entries().iter().map(|(key, _)| key.len()).sum();
                bytes += 1 + key_bytes + value.as_str().map_or(0, str::len);
            });
            self.styles.insert(
                name,
                (Layer::checked(source, name, keys, &["type"])?, bytes),
            );
        }
        Ok(())
    }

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
            Axis::BOTH
                .into_iter()
                .for_each(|axis| node.layout[axis].set_size(Size::FULL));
        }
        self.apply(node, &layers, id)?;
        if let Some(overrides) = keys.entry("overrides") {
            self.read_overrides(overrides, id)?;
        }
        if let Some(children) = keys.entry("children") {
            self.read_children(children, id)?;
        }
        keys.entry("animations")
            .map_or(Ok(()), |animations| self.read_animations(animations, id))
    }

    /// A node's styles in order, and then its own keys.
    fn layers(&mut self, own: Layer<'a>) -> Result<Vec<Layer<'a>>, Diagnostic> {
        let mut layers = Vec::new();
        if let Some(entry @ (key, value)) = own.keys.entry("style") {
            for name in if let Value::List(names) = value {
                names
            } else {
                core::slice::from_ref(value)
            } {
                let name = name
                    .as_str()
                    .ok_or_else(|| wrong(own.source, entry, "a style's name, or a list of them"))?;
                let &(layer, bytes) = self.styles.get(name).ok_or_else(|| {
                    let nearest = Nearest::new(name, self.styles.keys());
                    own.source
                        .fault(key, format_args!("there is no style `{name}`{nearest}"))
                })?;
                self.builder.spend(own.source, key, bytes)?;
                layers.push(layer);
            }
        }
        layers.push(own);
        Ok(layers)
    }

    fn included_root(
        &mut self,
        include: &Entry<'_>,
        layers: &[Layer<'_>],
        id: NodeId,
    ) -> Result<Node, Diagnostic> {
        let (file, sources) = (
            self.reading(self.source, id).entry::<Path>(include)?,
            self.builder.sources,
        );
        let included = sources
            .get(file.as_str())
            .ok_or_else(|| Diagnostic::not_found(&file))?;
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

    /// A node from an included file. A `type`, such as a style may bring, must be of the kind that it is.
    fn existing_node(&mut self, layers: &[Layer<'_>], id: NodeId) -> Result<Node, Diagnostic> {
        let (node, typed) = (self.builder.node(id).clone(), last_with(layers, "type"));
        match typed {
            Some((source, (key, _)))
                if starting_node(layers)?.content.kind() != node.content.kind() =>
            {
                Err(source.fault(
                    key,
                    format_args!(
                        "the included node's type, `{}`, cannot change",
                        node.content.kind()
                    ),
                ))
            }
            _ => Ok(node),
        }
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
                if !(key.read)(&mut node, value, self.reading(source, id))
                    .map_err(|fault| source.locate(entry, fault))?
                {
                    let kind = node.content.kind();
                    return Err(source.fault(
                        name,
                        format_args!("a node of type `{kind}` has no `{name}`"),
                    ));
                }
            }
        }
        for (axis, [start, end, length]) in [
            (Axis::X, ["left", "right", "width"]),
            (Axis::Y, ["top", "bottom", "height"]),
        ] {
            let (Some(start), Some(end)) = (last_with(layers, start), last_with(layers, end))
            else {
                continue;
            };
            if last_with(layers, length)
                .or(last_with(layers, "size"))
                .is_none()
            {
                let [start, end] = [start, end]
                    .map(|(source, entry)| self.reading(source, id).entry::<Distance>(entry));
                let (start, end, span) = (start?, end?, &mut node.layout[axis]);
                let both = Length {
                    fraction: start.fraction + end.fraction,
                    units: start.units + end.units,
                };
                span.position = Position::from_start(start);
                span.set_size(Size::Length(both.mirrored()));
            }
        }
        *self.builder.node(id) = node;
        Ok(())
    }

    fn read_overrides(
        &mut self,
        overrides: &'a Entry<'a>,
        owner: NodeId,
    ) -> Result<(), Diagnostic> {
        let (names, mut seen) = (Names::under(&self.builder.tree, owner), BTreeSet::new());
        for (name, keys) in entries_of(self.source, overrides)? {
            let id = names.find(name).ok_or_else(|| {
                self.source.fault(
                    name,
                    crate::MissingNode::under(&self.builder.tree, owner, name),
                )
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
            self.read_node(
                above,
                child,
                self.builder.tree.children(parent)[place],
                false,
            )?;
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

fn starting_node(layers: &[Layer<'_>]) -> Result<Node, Diagnostic> {
    let has = |key: &str| last_with(layers, key).is_some();
    Ok(match last_with(layers, "type") {
        Some((source, entry)) => {
            choose(&entry.1, PRESETS).map_err(|fault| source.locate(entry, fault))?()
        }
        None if has("text") || has("text_key") => preset("label"),
        None if has("picture") => preset("image"),
        None => Node::default(),
    })
}
