//! What is believed before the first shot, and the spots that are still free after it.

use std::sync::{Arc, Mutex, PoisonError};

use gridfront_rules::battle::RuleSet;

use super::spots::{Chunk, Spot, SpotTable};

/// Spot weights are multiples of this, so that sums of them stay exact in an `f32`.
const GRAIN: f32 = 1.0 / 16.0;

/// What is believed before the first shot: how likely each spot is against the rest of its class.
pub(crate) struct Prior {
    pub(crate) table: Arc<SpotTable>,
    pub(crate) weights: Vec<f32>,
    pub(crate) free: FreeSpots,
}

impl Prior {
    /// The prior in which every layout is equally likely. All players of a rule set share it.
    pub(crate) fn uniform(rules: &RuleSet) -> Arc<Self> {
        const KEPT_UNUSED: usize = 8;
        static SHARED: Mutex<Vec<Arc<Prior>>> = Mutex::new(Vec::new());
        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(prior) = shared.iter().find(|prior| prior.table.rules == *rules) {
            return Arc::clone(prior);
        }
        if shared.len() >= KEPT_UNUSED {
            shared.retain(|prior| Arc::strong_count(prior) > 1);
        }
        let prior = Arc::new(Self::new(Arc::new(SpotTable::new(rules)), |_| 1.0));
        shared.push(Arc::clone(&prior));
        prior
    }

    /// `weight` should average about 1 over each class.
    pub(crate) fn new(table: Arc<SpotTable>, weight: impl Fn(Spot) -> f32) -> Self {
        let mut weights = vec![0.0; table.words() * 64];
        let mut free = FreeSpots {
            live: vec![0; table.words()],
            covers: vec![0.0; table.classes.len() * table.cells],
            totals: vec![0.0; table.classes.len()],
        };
        for (index, class) in table.classes.iter().enumerate() {
            for spot in class.spots.clone() {
                weights[spot] = (weight(spot) / GRAIN).round().max(1.0) * GRAIN;
                free.live[spot / 64] |= 1 << (spot % 64);
                free.totals[index] += weights[spot];
                for &cell in table.body(spot) {
                    free.covers[index * table.cells + usize::from(cell)] += weights[spot];
                }
            }
        }
        Self { table, weights, free }
    }
}

/// A shrinking set of spots, with running sums of their weights for each class and each cell.
#[derive(Clone)]
pub(crate) struct FreeSpots {
    pub(crate) live: Vec<u64>,
    covers: Vec<f32>,
    pub(crate) totals: Vec<f32>,
}

impl FreeSpots {
    /// Becomes a copy of `other` without allocating.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.live.clone_from(&other.live);
        self.covers.clone_from(&other.covers);
        self.totals.clone_from(&other.totals);
    }

    /// For each cell, the weight of the class's spots that cover it.
    pub(crate) fn cover(&self, table: &SpotTable, class: usize) -> &[f32] {
        &self.covers[class * table.cells..][..table.cells]
    }

    /// Takes out the chunk's spots, and returns those of them that were still in.
    #[inline]
    pub(crate) fn remove(&mut self, prior: &Prior, chunk: Chunk) -> u64 {
        let removed = self.live[chunk.word] & chunk.bits;
        if removed == 0 {
            return 0;
        }
        self.live[chunk.word] ^= removed;
        let table = &*prior.table;
        let class = table.class_of(chunk.word * 64);
        let cover = &mut self.covers[class * table.cells..][..table.cells];
        let mut lost = 0.0;
        for spot in chunk.spots_in(removed) {
            let weight = prior.weights[spot];
            lost += weight;
            for &cell in table.body(spot) {
                cover[usize::from(cell)] -= weight;
            }
        }
        self.totals[class] -= lost;
        removed
    }
}
