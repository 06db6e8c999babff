//! What one player did against the hidden fleets.

use serde::{Deserialize, Serialize};

use super::statistics::Estimate;
use crate::evidence::{Forfeits, Openings};

/// One player's games.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    /// The bot's name.
    pub name: String,
    pub(crate) fingerprint: String,
    /// What its build printed, and its trial if that failed.
    pub(crate) build_output: String,
    /// Why it could not play at all.
    pub benched: Option<String>,
    /// For each layout in turn, the shots that it needed. A game that it forfeited or did not
    /// finish counts a shot for every cell.
    pub shots: Vec<usize>,
    /// The games in which a shot for every cell was not enough.
    pub(crate) unfinished: u32,
    pub(crate) forfeits: Vec<Forfeits>,
    pub(crate) openings: Openings,
    /// One ordinary game.
    pub(crate) record: Option<String>,
}

impl Measured {
    /// Its mean shots, if it played.
    pub fn estimate(&self) -> Option<Estimate> {
        Estimate::of(self.shots.iter().map(|&shots| shots as f64))
    }

    /// The games that it forfeited.
    pub fn forfeited(&self) -> u64 {
        self.forfeits.iter().fold(0, |sum, kind| sum.saturating_add(kind.count))
    }

    /// The games in which it sank the whole fleet.
    pub(crate) fn finished(&self) -> u64 {
        let failed = self.forfeited().saturating_add(self.unfinished.into());
        (self.shots.len() as u64).saturating_sub(failed)
    }

    /// How many more shots it needs than `other`, layout by layout.
    pub(crate) fn beside(&self, other: &Self) -> Option<Estimate> {
        let pairs = self.shots.iter().zip(&other.shots);
        Estimate::of(pairs.map(|(&own, &other)| own as f64 - other as f64))
    }
}
