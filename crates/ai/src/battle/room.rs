//! The spots that are still in play, and how many of them cover each cell.

use std::sync::{Arc, Mutex, PoisonError};

use gridfront_rules::battle::RuleSet;

use super::atlas::{Atlas, Chunk, Spot};

/// Spot weights are multiples of this, so that sums of them stay exact in an `f32`.
const GRAIN: f32 = 1.0 / 16.0;

/// What is believed before the first shot: how likely each spot is against the rest of its class.
pub(super) struct Prior {
    pub(super) atlas: Arc<Atlas>,
    pub(super) weights: Vec<f32>,
    pub(super) room: Room,
}

impl Prior {
    /// The prior in which every layout is equally likely. All players of a rule set share it.
    pub(super) fn uniform(rules: &RuleSet) -> Arc<Self> {
        const KEPT_UNUSED: usize = 8;
        static SHARED: Mutex<Vec<Arc<Prior>>> = Mutex::new(Vec::new());
        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(prior) = shared.iter().find(|prior| prior.atlas.rules == *rules) {
            return Arc::clone(prior);
        }
        if shared.len() >= KEPT_UNUSED {
            shared.retain(|prior| Arc::strong_count(prior) > 1);
        }
        let prior = Arc::new(Self::new(Arc::new(Atlas::new(rules)), |_| 1.0));
        shared.push(Arc::clone(&prior));
        prior
    }

    /// `weight` should average about 1 over each class.
    pub(super) fn new(atlas: Arc<Atlas>, weight: impl Fn(Spot) -> f32) -> Self {
        let mut weights = vec![0.0; atlas.words() * 64];
        let mut room = Room {
            live: vec![0; atlas.words()],
            covers: vec![0.0; atlas.classes.len() * atlas.cells],
            totals: vec![0.0; atlas.classes.len()],
        };
        for (index, class) in atlas.classes.iter().enumerate() {
            for spot in class.spots.clone() {
                weights[spot] = (weight(spot) / GRAIN).round().max(1.0) * GRAIN;
                room.live[spot / 64] |= 1 << (spot % 64);
                room.totals[index] += weights[spot];
                for &cell in atlas.body(spot) {
                    room.covers[index * atlas.cells + usize::from(cell)] += weights[spot];
                }
            }
        }
        Self { atlas, weights, room }
    }
}

/// A shrinking set of spots, with running sums of their weights for each class and each cell.
#[derive(Clone)]
pub(super) struct Room {
    pub(super) live: Vec<u64>,
    covers: Vec<f32>,
    pub(super) totals: Vec<f32>,
}

impl Room {
    /// Becomes a copy of `other` without allocating.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.live.clone_from(&other.live);
        self.covers.clone_from(&other.covers);
        self.totals.clone_from(&other.totals);
    }

    /// For each cell, the weight of the class's spots that cover it.
    pub(super) fn cover(&self, atlas: &Atlas, class: usize) -> &[f32] {
        &self.covers[class * atlas.cells..][..atlas.cells]
    }

    /// Takes out the chunk's spots, and returns those of them that were still in.
    #[inline]
    pub(super) fn remove(&mut self, prior: &Prior, chunk: Chunk) -> u64 {
        let removed = self.live[chunk.word] & chunk.bits;
        if removed == 0 {
            return 0;
        }
        self.live[chunk.word] ^= removed;
        let atlas = &*prior.atlas;
        let class = atlas.class_of(chunk.word * 64);
        let cover = &mut self.covers[class * atlas.cells..][..atlas.cells];
        let mut lost = 0.0;
        for spot in chunk.spots_in(removed) {
            let weight = prior.weights[spot];
            lost += weight;
            for &cell in atlas.body(spot) {
                cover[usize::from(cell)] -= weight;
            }
        }
        self.totals[class] -= lost;
        removed
    }
}
