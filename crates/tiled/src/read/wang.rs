//! Wang sets.

use super::Reader;
use super::node::{Node, Scalar};
use crate::{WangColor, WangSet};
use alloc::{collections::BTreeMap, vec::Vec};

impl Reader<'_> {
    pub(super) fn wang_set<'a, N: Node<'a>>(&mut self, node: N) -> Option<WangSet> {
        let older = node.list("wangcornercolor", "cornercolors").chain(node.list("wangedgecolor", "edgecolors"));
        if older.count() > 0 {
            self.warnings.add(|| node.diagnostic("skipped a Wang set from before Tiled 1.5; save it in a later one"));
            return None;
        }
        let color = |node: N| {
            let (class, properties) = self.class_and_properties(node, node.text("class"));
            WangColor { name: node.string("name"), class, properties }
        };
        let colors: Vec<_> = node.list("wangcolor", "colors").map(color).collect();
        let mut tiles = BTreeMap::new();
        for tile in node.list("wangtile", "wangtiles") {
            let numbers =
                tile.wang_id().filter(|numbers| numbers.iter().all(|&number| usize::from(number) <= colors.len()));
            match tile.scalar("tileid").and_then(Scalar::whole).zip(numbers) {
                Some((id, numbers)) => _ = tiles.insert(id, numbers),
                None => self.warnings.add(|| {
                    tile.diagnostic(
                        "skipped a Wang tile; expected a `tileid`, and eight of the set's colours in `wangid`",
                    )
                }),
            }
        }
        let (class, properties) = self.class_and_properties(node, node.text("class"));
        Some(WangSet { name: node.string("name"), class, properties, colors, tiles })
    }
}
