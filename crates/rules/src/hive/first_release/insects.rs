//! The first release's lists of insects.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::hive::{Bee, Breed};

/// The first three bees. [`Bee`] has them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BeeKind {
    /// Gathers food.
    Busy,
    /// Stings up its lane, at any distance.
    Stingy,
    /// Has armor, and stings on its own tile.
    Tanky,
}

impl BeeKind {
    /// Every kind, in the order of `kind as usize`.
    pub const ALL: [Self; 3] = [Self::Busy, Self::Stingy, Self::Tanky];

    /// The food that a busy bee adds to its tile when it acts.
    pub const HARVEST: u32 = Bee::HARVEST;

    /// The food that one costs.
    pub const fn cost(self) -> u32 {
        self.widen().usual_cost()
    }

    /// The health that one starts with.
    pub const fn health(self) -> u32 {
        self.widen().usual_health()
    }

    /// Its word in moves and levels.
    pub const fn name(self) -> &'static str {
        self.widen().name()
    }

    pub(super) const fn widen(self) -> Bee {
        match self {
            Self::Busy => Bee::Busy,
            Self::Stingy => Bee::Stingy,
            Self::Tanky => Bee::Tanky,
        }
    }
}

impl From<BeeKind> for Bee {
    fn from(kind: BeeKind) -> Self {
        kind.widen()
    }
}

impl Bee {
    /// The same bee as a [`BeeKind`], if it is one of the first three.
    pub fn narrow(self) -> Option<BeeKind> {
        BeeKind::ALL.get(self as usize).copied()
    }
}

impl fmt::Display for BeeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One of the first four insects, with its fixed numbers. [`Breed`] has them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Species {
    /// A busy bee.
    Busy,
    /// A stingy bee.
    Stingy {
        /// The strength of its sting.
        attack: u32,
    },
    /// A tanky bee.
    Tanky {
        /// The strength of its sting.
        attack: u32,
        /// At 100 it halves every sting.
        armor: u32,
    },
    /// A hornet.
    Hornet {
        /// The strength of its sting.
        attack: u32,
    },
}

impl Species {
    /// The kind of bee, or `None` for a hornet.
    pub const fn bee(self) -> Option<BeeKind> {
        match self {
            Self::Busy => Some(BeeKind::Busy),
            Self::Stingy { .. } => Some(BeeKind::Stingy),
            Self::Tanky { .. } => Some(BeeKind::Tanky),
            Self::Hornet { .. } => None,
        }
    }

    /// The strength of its sting; a busy bee has none.
    pub const fn attack(self) -> Option<u32> {
        self.widen().attack()
    }

    /// A tanky bee's armor.
    pub const fn armor(self) -> Option<u32> {
        self.widen().armor()
    }

    /// The health that a sting of `amount` takes: armor comes first, then the hive's shelter for
    /// a bee, and each rounds toward zero.
    ///
    /// ```
    /// use gridfront_rules::hive::Species;
    ///
    /// let tanky = Species::Tanky { attack: 1, armor: 100 };
    /// assert_eq!(tanky.damage_from(21, false), 10);
    /// assert_eq!(tanky.damage_from(21, true), 9);
    /// ```
    pub fn damage_from(self, amount: u32, on_hive: bool) -> u32 {
        self.widen().damage_from(amount, on_hive)
    }

    const fn widen(self) -> Breed {
        match self {
            Self::Busy => Breed::Busy,
            Self::Stingy { attack } => Breed::Stingy { attack },
            Self::Tanky { attack, armor } => Breed::Tanky { attack, armor },
            Self::Hornet { attack } => Breed::Hornet { attack },
        }
    }

    /// A later bee counts as a stingy one, and the queen as a hornet.
    pub(super) const fn nearest_to(breed: Breed) -> Self {
        match breed {
            Breed::Busy => Self::Busy,
            Breed::Tanky { attack, armor } => Self::Tanky { attack, armor },
            Breed::Hornet { attack } | Breed::Queen { attack, .. } => Self::Hornet { attack },
            Breed::Stingy { attack }
            | Breed::Angry { attack, .. }
            | Breed::Sniper { attack, .. }
            | Breed::Fire { attack, .. } => Self::Stingy { attack },
        }
    }
}

impl From<Species> for Breed {
    fn from(species: Species) -> Self {
        species.widen()
    }
}
