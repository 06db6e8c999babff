//! The ways in which craft can account for the open hits: those that no known wreck explains.

use std::ops::Range;

use super::prior::Prior;
use super::shot_evidence::{Mark, ShotEvidence};
use super::spots::{Spot, SpotTable, Taken};

/// A set of open hits is a `u64`. With more than that, nothing is enumerated.
const MAX_OPEN_HITS: usize = 64;

/// Stands in for the room of a class that has none, which makes its craft all but certain to be
/// among those that were hit.
pub(crate) const NO_ROOM: f64 = 1e-6;

/// A spot that covers some of the open hits.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub(crate) spot: Spot,
    pub(crate) class: usize,
    pub(crate) hits: u64,
    /// The odds of a craft lying here rather than anywhere untouched.
    pub(crate) odds: f64,
}

/// Enumerates explanations: a piece for each wreck, and pieces afloat for the other open hits.
#[derive(Default)]
pub(crate) struct Explainer {
    pub(crate) pieces: Vec<Piece>,
    /// The pieces of each wreck.
    pub(crate) wrecks: Vec<Range<usize>>,
    /// The pieces afloat, by the first open hit that they cover.
    pub(crate) by_hit: Vec<Range<usize>>,
    /// The craft of each class that the explanation in hand does not use.
    spare: Vec<usize>,
    chosen: Vec<usize>,
    hit_bits: Vec<u64>,
    /// The pieces that may still be tried.
    pub(crate) budget: usize,
    /// Whether the last walk passed over explanations with more craft.
    pub(crate) deeper: bool,
}

impl Explainer {
    /// Collects the pieces. Returns false if there are too many open hits to explain.
    pub(crate) fn prepare(&mut self, prior: &Prior, evidence: &ShotEvidence) -> bool {
        let table = &*prior.table;
        self.reset(&evidence.afloat);
        if evidence.open_hits.len() > MAX_OPEN_HITS {
            return false;
        }
        self.hit_bits.resize(table.cells, 0);
        for (index, &hit) in evidence.open_hits.iter().enumerate() {
            self.hit_bits[hit] = 1 << index;
        }
        let hit_bits = &self.hit_bits;
        let hits_under = |spot: Spot| {
            table.body(spot).iter().fold(0, |bits, &cell| bits | hit_bits[usize::from(cell)])
        };
        for places in evidence.wreck_places() {
            let start = self.pieces.len();
            self.pieces.extend(places.iter().map(|wreck| Piece {
                spot: wreck.spot,
                class: table.class_of(wreck.spot),
                hits: hits_under(wreck.spot),
                odds: prior.weights[wreck.spot].into(),
            }));
            self.wrecks.push(start..self.pieces.len());
        }
        for (index, &hit) in evidence.open_hits.iter().enumerate() {
            debug_assert!(evidence.marks[hit] == Mark::Open);
            let start = self.pieces.len();
            for chunk in table.through(hit) {
                let class = table.class_of(chunk.word * 64);
                let room = f64::from(evidence.free.totals[class]).max(NO_ROOM);
                for spot in chunk.spots_in(evidence.touched[chunk.word]) {
                    let hits = hits_under(spot);
                    let afloat = (hits.count_ones() as usize) < table.body(spot).len();
                    if afloat && hits.trailing_zeros() as usize == index {
                        let odds = f64::from(prior.weights[spot]) / room;
                        self.pieces.push(Piece { spot, class, hits, odds });
                    }
                }
            }
            self.by_hit.push(start..self.pieces.len());
        }
        for &hit in &evidence.open_hits {
            self.hit_bits[hit] = 0;
        }
        true
    }

    /// Leaves nothing to explain, with these craft afloat.
    pub(crate) fn reset(&mut self, afloat: &[usize]) {
        self.pieces.clear();
        self.wrecks.clear();
        self.by_hit.clear();
        self.spare.clear();
        self.spare.extend_from_slice(afloat);
    }

    pub(crate) fn all_hits(&self) -> u64 {
        ((1u128 << self.by_hit.len()) - 1) as u64
    }

    /// The index of the first piece that is afloat.
    pub(crate) fn first_afloat(&self) -> usize {
        self.wrecks.last().map_or(0, |places| places.end)
    }

    /// Calls `visit` with the pieces and the odds of each explanation that has exactly `craft`
    /// craft afloat, for as long as the budget lasts.
    pub(crate) fn walk(
        &mut self,
        table: &SpotTable,
        craft: usize,
        visit: &mut impl FnMut(&[usize], f64),
    ) {
        self.deeper = false;
        let step = Step { left: self.all_hits(), craft, odds: 1.0, taken: Taken::default() };
        self.place_wrecks(table, step, visit);
    }

    fn place_wrecks(
        &mut self,
        table: &SpotTable,
        step: Step,
        visit: &mut impl FnMut(&[usize], f64),
    ) {
        let Some(places) = self.wrecks.get(self.chosen.len()).cloned() else {
            match (step.left, step.craft) {
                (0, 0) => visit(&self.chosen, step.odds),
                (0, _) => {}
                (_, 0) => self.deeper = true,
                _ => self.place_afloat(table, step, visit),
            }
            return;
        };
        if !self.spend(places.len()) {
            return;
        }
        for index in places {
            let piece = self.pieces[index];
            if piece.hits & !step.left == 0 && self.fits(table, piece.spot, step.taken) {
                self.chosen.push(index);
                self.place_wrecks(table, step.after(table, piece), visit);
                self.chosen.pop();
            }
        }
    }

    fn place_afloat(
        &mut self,
        table: &SpotTable,
        step: Step,
        visit: &mut impl FnMut(&[usize], f64),
    ) {
        let pieces = self.by_hit[step.left.trailing_zeros() as usize].clone();
        if !self.spend(pieces.len()) {
            return;
        }
        for index in pieces {
            let piece = self.pieces[index];
            let spare = self.spare[piece.class];
            if piece.hits & !step.left != 0 || spare == 0 {
                continue;
            }
            let finishes = piece.hits == step.left;
            if finishes != (step.craft == 1) {
                self.deeper |= !finishes;
                continue;
            }
            if !self.fits(table, piece.spot, step.taken) {
                continue;
            }
            self.chosen.push(index);
            if finishes {
                visit(&self.chosen, step.odds * piece.odds * spare as f64);
            } else {
                let next = step.after(table, piece);
                let next = Step { craft: step.craft - 1, odds: next.odds * spare as f64, ..next };
                self.spare[piece.class] -= 1;
                self.place_afloat(table, next, visit);
                self.spare[piece.class] += 1;
            }
            self.chosen.pop();
        }
    }

    fn spend(&mut self, amount: usize) -> bool {
        self.budget = self.budget.saturating_sub(amount + 1);
        self.budget > 0
    }

    #[inline]
    fn fits(&self, table: &SpotTable, spot: Spot, taken: Taken) -> bool {
        table.fits(spot, taken, self.chosen.iter().map(|&index| self.pieces[index].spot))
    }
}

/// An explanation in the making.
#[derive(Clone, Copy)]
struct Step {
    /// The open hits not covered yet.
    left: u64,
    /// The craft afloat that must cover them.
    craft: usize,
    odds: f64,
    taken: Taken,
}

impl Step {
    fn after(self, table: &SpotTable, piece: Piece) -> Self {
        Self {
            left: self.left & !piece.hits,
            craft: self.craft,
            odds: self.odds * piece.odds,
            taken: self.taken.with(table, piece.spot),
        }
    }
}
