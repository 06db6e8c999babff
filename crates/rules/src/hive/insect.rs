//! Bees and hornets, and what a sting does to them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::TileId;

/// The three bees that a player can buy.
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
    pub const HARVEST: u32 = 2;

    /// The food that one costs.
    pub const fn cost(self) -> u32 {
        match self {
            Self::Busy => 2,
            Self::Stingy => 1,
            Self::Tanky => 3,
        }
    }

    /// The health that one starts with.
    pub const fn health(self) -> u32 {
        match self {
            Self::Busy => 5,
            Self::Stingy => 10,
            Self::Tanky => 30,
        }
    }

    /// Its word in moves and levels.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Busy => "busy",
            Self::Stingy => "stingy",
            Self::Tanky => "tanky",
        }
    }
}

impl fmt::Display for BeeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What an insect is, with the numbers that never change in its life.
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
        match self {
            Self::Busy => None,
            Self::Stingy { attack } | Self::Tanky { attack, .. } | Self::Hornet { attack } => {
                Some(attack)
            }
        }
    }

    /// A tanky bee's armor.
    pub const fn armor(self) -> Option<u32> {
        match self {
            Self::Tanky { armor, .. } => Some(armor),
            _ => None,
        }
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
        // The rules ask for the multiplier as an `f64`: 77 against armor 285 is 19, not 20.
        let through_armor = self.armor().map_or(amount, |armor| {
            (f64::from(amount) * (100.0 / (100.0 + f64::from(armor)))) as u32
        });
        if on_hive && self.bee().is_some() {
            (u64::from(through_armor) * 9 / 10) as u32
        } else {
            through_armor
        }
    }
}

/// An insect's identity in its [`Field`](super::Field).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InsectId(pub(super) usize);

impl InsectId {
    /// Insects are numbered from 0 as they are created.
    pub const fn number(self) -> usize {
        self.0
    }
}

/// A bee or a hornet. Two are equal when species, health and tile all match; to tell equal ones
/// apart, compare their [`InsectId`]s.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Insect {
    pub(super) species: Species,
    pub(super) health: i64,
    pub(super) tile: Option<TileId>,
}

impl Insect {
    /// What it is.
    pub fn species(&self) -> Species {
        self.species
    }

    /// Zero or less once it is dead.
    pub fn health(&self) -> i64 {
        self.health
    }

    /// Where it stands; nowhere once it is dead or removed.
    pub fn tile(&self) -> Option<TileId> {
        self.tile
    }
}
