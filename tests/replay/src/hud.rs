//! Layout: a file that is read, edited, animated and solved for a screen that keeps changing.

use crate::{Error, digest::Digest, score::Score};
use alloc::string::ToString;
use kelapa_core::Vec2;
use kelapa_layout_json::{Animator, Measure, NodeId, PictureRef, ReadOptions, Size, Text, Tree};
use kelapa_source::MemoryFiles;

/// Text whose letters are all one size.
struct Monospace;

impl Measure for Monospace {
    fn picture(&mut self, _: &PictureRef) -> Option<Vec2> {
        None
    }

    fn text(&mut self, _: NodeId, text: &Text, width: Option<f32>) -> Option<Vec2> {
        let length = text.string.len() as f32 * 7.3;
        let width = width.unwrap_or(length).min(length);
        Some(Vec2::new(width, 12.1 * length / width))
    }
}

pub(crate) struct Hud {
    pub(crate) digest: Digest,
    tree: Tree,
    animator: Animator,
}

impl Hud {
    pub(crate) fn new() -> Result<Self, Error> {
        let mut files = MemoryFiles::from([("hud.json", include_str!("../hud.json"))]);
        let tree = kelapa_layout_json::load("hud.json", &mut files, &ReadOptions::default())?.tree;
        let mut animator = Animator::new();
        animator.autoplay(&tree);
        Ok(Self {
            digest: Digest::default(),
            tree,
            animator,
        })
    }

    pub(crate) fn show(&mut self, score: &Score, dt: f32) -> Result<(), Error> {
        let Self {
            digest,
            tree,
            animator,
        } = self;
        let points = tree.require("points")?;
        let health = tree.require("health")?;
        let bag = tree.require("bag")?;
        let coin = tree.require("coin")?;
        let label = tree
            .node_mut(points)
            .and_then(|node| node.content.text_mut())
            .ok_or("the points have no text")?;
        label.string = score.points().to_string();
        tree.layout_mut(health)
            .ok_or("the bar is gone")?
            .x
            .set_size(Size::units(80.0 * score.health()));
        while tree.children(bag).len() <= score.coins() as usize {
            tree.duplicate(coin, bag)?;
        }
        tree.set_screen(Vec2::new(400.0, 270.0) + score.sight() / 3.0);
        animator.update(tree, dt, |event| digest.add(event.name));
        tree.solve(&mut Monospace);
        for node in tree.draw_order() {
            digest.add((tree.world_box(node), tree.color(node)));
        }
        Ok(())
    }
}
