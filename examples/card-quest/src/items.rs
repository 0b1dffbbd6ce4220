//! What the hero can carry. The cards among it are the deck.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Item {
    Coconut,
    Shield,
    Wave,
    Harpoon,
    Tonic,
    Lantern,
    GoldenCoconut,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    Damage(u32),
    Block(u32),
    /// The card is used up.
    Heal(u32),
}

pub(crate) struct Facts {
    /// Its name in scripts, and its picture.
    pub(crate) id: &'static str,
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// What playing it costs in energy, and does.
    pub(crate) card: Option<(u32, Effect)>,
}

/// With their prices.
pub(crate) const WARES: [(Item, u32); 5] = [
    (Item::Lantern, 35),
    (Item::Harpoon, 25),
    (Item::Wave, 20),
    (Item::Tonic, 10),
    (Item::Shield, 5),
];

impl Item {
    const ALL: [Self; 7] = [
        Self::Coconut,
        Self::Shield,
        Self::Wave,
        Self::Harpoon,
        Self::Tonic,
        Self::Lantern,
        Self::GoldenCoconut,
    ];

    pub(crate) fn named(id: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|item| item.facts().id == id)
            .ok_or_else(|| format!("there is no item `{id}`"))
    }

    pub(crate) fn facts(self) -> Facts {
        let (id, name, about, card) = match self {
            Self::Coconut => (
                "coconut",
                "Coconut",
                "3 damage",
                Some((1, Effect::Damage(3))),
            ),
            Self::Shield => ("shield", "Shield", "Blocks 4", Some((1, Effect::Block(4)))),
            Self::Wave => ("wave", "Wave", "11 damage", Some((3, Effect::Damage(11)))),
            Self::Harpoon => (
                "harpoon",
                "Harpoon",
                "9 damage",
                Some((2, Effect::Damage(9))),
            ),
            Self::Tonic => ("tonic", "Tonic", "Heals 12", Some((1, Effect::Heal(12)))),
            Self::Lantern => ("lantern", "Lantern", "Lights a cave", None),
            Self::GoldenCoconut => (
                "golden_coconut",
                "Golden Coconut",
                "The village's treasure",
                None,
            ),
        };
        Facts {
            id,
            name,
            about,
            card,
        }
    }
}
