//! Stand-ins for a host's sizes, and for ids that differ from tree to tree.

use kelapa_core::Vec2;
use kelapa_layout::{Measure, NodeId, PictureRef, Text, Tree};
use std::collections::BTreeMap;

/// Pictures are named for their size, as in `30x20.png`. A letter is 10 x 20.
#[derive(Default)]
pub(crate) struct Sizes {
    pub(crate) calls: usize,
}

impl Measure for Sizes {
    fn picture(&mut self, picture: &PictureRef) -> Option<Vec2> {
        self.calls += 1;
        let (PictureRef::File(name) | PictureRef::Frame { name, .. }) = picture;
        let (width, height) = name
            .rsplit('/')
            .next()?
            .strip_suffix(".png")?
            .split_once('x')?;
        Some(Vec2::new(width.parse().ok()?, height.parse().ok()?))
    }

    fn text(&mut self, _: NodeId, text: &Text, width: Option<f32>) -> Option<Vec2> {
        self.calls += 1;
        let letters = text.string.chars().count() as f32;
        let across = width
            .map_or(letters, |width| letters.min((width / 10.0).floor()))
            .max(1.0);
        Some(Vec2::new(
            across.min(letters) * 10.0,
            (letters / across).ceil().max(1.0) * 20.0,
        ))
    }
}

/// Every node by the places of the children that lead to it, as in `0/2/1`.
pub(crate) fn by_places(tree: &Tree) -> BTreeMap<String, NodeId> {
    let (mut all, mut open) = (BTreeMap::new(), vec![("0".to_owned(), tree.root())]);
    while let Some((places, id)) = open.pop() {
        open.extend(
            tree.children(id)
                .iter()
                .enumerate()
                .map(|(place, &child)| (format!("{places}/{place}"), child)),
        );
        all.insert(places, id);
    }
    all
}
