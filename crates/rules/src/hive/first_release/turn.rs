//! The first release's lists of moves and events.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::BeeKind;
use crate::MoveError;
use crate::hive::action::Vocabulary;
use crate::hive::{Action, Happening, Outcome, Spot};

/// A wait, or the purchase of one of the first three bees. [`Action`] has every move.
///
/// It prints as scripts and records have it. The word `place` may be left out when typing, and
/// the tile may be given by its label; `{:#}` prints that shorter form.
///
/// ```
/// use gridfront_rules::hive::Move;
///
/// let typed: Move = "Stingy d1".parse()?;
/// assert_eq!(typed.to_string(), "place stingy 3 0");
/// assert_eq!(format!("{typed:#}"), "stingy D1");
/// # Ok::<(), gridfront_rules::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    /// No bee this turn.
    Wait,
    /// Buys a bee.
    Place {
        /// Which one.
        kind: BeeKind,
        /// Its perch or meadow.
        at: Spot,
    },
}

impl From<Move> for Action {
    fn from(chosen: Move) -> Self {
        match chosen {
            Move::Wait => Self::Wait,
            Move::Place { kind, at } => Self::Place { kind: kind.into(), at },
        }
    }
}

impl Action {
    /// The same action as a [`Move`], if there is one.
    pub fn narrow(self) -> Option<Move> {
        match self {
            Self::Wait => Some(Move::Wait),
            Self::Place { kind, at } => Some(Move::Place { kind: kind.narrow()?, at }),
            _ => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Action::from(*self).fmt(f)
    }
}

impl FromStr for Move {
    type Err = MoveError;

    fn from_str(line: &str) -> Result<Self, MoveError> {
        let action = Vocabulary::FIRST.parse(line)?;
        Ok(action.narrow().expect("the first words make only moves"))
    }
}

/// One thing that happened among the first four insects. [`Happening`] has everything.
/// Hornets are numbered from 1, in order of arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The player bought a bee.
    Placed {
        /// Which one.
        kind: BeeKind,
        /// Its tile.
        at: Spot,
    },
    /// A bee stung a hornet.
    HornetStung {
        /// The bee's kind.
        kind: BeeKind,
        /// The bee's tile.
        from: Spot,
        /// The hornet's number.
        hornet: usize,
        /// The hornet's tile.
        at: Spot,
        /// The health that it lost.
        damage: u32,
        /// The health that it has left; at 0 it died.
        left: u32,
    },
    /// Food came in.
    Collected {
        /// From busy bees.
        harvest: u64,
        /// From the level's income.
        income: u32,
    },
    /// A hornet stung the bee on its tile.
    BeeStung {
        /// The hornet's number.
        hornet: usize,
        /// The bee's kind.
        kind: BeeKind,
        /// Their tile.
        at: Spot,
        /// The health that the bee lost, after armor and shelter.
        damage: u32,
        /// The health that it has left; at 0 it died.
        left: u32,
    },
    /// A hornet went one tile toward the hive.
    Moved {
        /// Its number.
        hornet: usize,
        /// The tile that it left.
        from: Spot,
        /// The tile that it is on.
        to: Spot,
    },
    /// A hornet joined its nest, as the next turn began.
    Arrived {
        /// Its number.
        hornet: usize,
        /// The nest.
        at: Spot,
    },
    /// The game is over.
    Ended(Outcome),
}

impl Event {
    pub(super) fn of(happening: Happening) -> Option<Self> {
        Some(match happening {
            Happening::Placed { kind, at } => Self::Placed { kind: kind.narrow()?, at },
            Happening::HornetStung { kind, from, hornet, at, damage, left } => {
                Self::HornetStung { kind: kind.narrow()?, from, hornet, at, damage, left }
            }
            Happening::Collected { harvest, income } => Self::Collected { harvest, income },
            Happening::BeeStung { hornet, kind, at, damage, left } => {
                Self::BeeStung { hornet, kind: kind.narrow()?, at, damage, left }
            }
            Happening::Moved { hornet, from, to } => Self::Moved { hornet, from, to },
            Happening::Arrived { hornet, at } => Self::Arrived { hornet, at },
            Happening::Ended(outcome) => Self::Ended(outcome),
            _ => return None,
        })
    }
}
