//! What the caller can choose about reading.

use alloc::string::String;
use kelapa_layout::TreeLimits;
use kelapa_source::FileLimits;

/// How to read a layout.
///
/// ```
/// use kelapa_layout_json::ReadOptions;
///
/// let mut options = ReadOptions::default();
/// options.root = Some("res".into());
/// options.tree.nodes = 10_000;
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The folder that the paths of a Cocos Studio file count from. By default that is a 1.x file's
    /// own folder, and for 2.x the nearest folder, from the file's own upwards, in which the most
    /// of its paths exist.
    pub root: Option<String>,
    /// The limits on files. Those on bytes and values also hold for the layout with its includes
    /// and styles expanded.
    pub files: FileLimits,
    /// The limits on the tree.
    pub tree: TreeLimits,
}
