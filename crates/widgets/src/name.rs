//! Names that can be kept and compared with no allocation.

use kelapa_layout::{NodeId, Tree};

/// Stands for a name. That of no name is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NameHash(u64);

impl NameHash {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn of(tree: &Tree, id: NodeId) -> Self {
        tree.node(id)
            .map_or(Self::NONE, |node| node.name.as_str().into())
    }

    pub(crate) fn followed_by(self, more: &str) -> Self {
        const FNV_PRIME: u64 = 0x100_0000_01b3;
        Self(more.bytes().fold(self.0, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)
        }))
    }
}

impl From<&str> for NameHash {
    fn from(name: &str) -> Self {
        Self::NONE.followed_by(name)
    }
}
