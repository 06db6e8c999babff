//! The ways in which craft can account for the leads: the hits that no known wreck explains.

use std::ops::Range;

use super::atlas::{Atlas, Footprint, Spot};
use super::room::Prior;
use super::tracker::{Mark, Tracker};

/// A set of leads is a `u64`. With more than that, nothing is enumerated.
const MAX_LEADS: usize = 64;

/// Stands in for the room of a class that has none, which makes its craft all but certain to be
/// among those that were hit.
pub(super) const NO_ROOM: f64 = 1e-6;

/// A spot that covers some of the leads.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) spot: Spot,
    pub(super) class: usize,
    pub(super) leads: u64,
    /// The odds of a craft lying here rather than anywhere untouched.
    pub(super) odds: f64,
}

/// Enumerates explanations: a piece for each wreck, and pieces afloat for the other leads.
#[derive(Default)]
pub(super) struct Explainer {
    pub(super) pieces: Vec<Piece>,
    /// The pieces of each wreck.
    pub(super) wrecks: Vec<Range<usize>>,
    /// The pieces afloat, by the first lead that they cover.
    pub(super) by_lead: Vec<Range<usize>>,
    /// The craft of each class that the explanation in hand does not use.
    spare: Vec<usize>,
    chosen: Vec<usize>,
    lead_bits: Vec<u64>,
    /// The pieces that may still be tried.
    pub(super) fuel: usize,
    /// Whether the last walk passed over explanations with more craft.
    pub(super) deeper: bool,
}

impl Explainer {
    /// Collects the pieces. Returns false if there are too many leads to explain.
    pub(super) fn prepare(&mut self, prior: &Prior, tracker: &Tracker) -> bool {
        let atlas = &*prior.atlas;
        self.reset(&tracker.afloat);
        if tracker.leads.len() > MAX_LEADS {
            return false;
        }
        self.lead_bits.resize(atlas.cells, 0);
        for (index, &lead) in tracker.leads.iter().enumerate() {
            self.lead_bits[lead] = 1 << index;
        }
        let lead_bits = &self.lead_bits;
        let leads_under = |spot: Spot| {
            atlas.body(spot).iter().fold(0, |bits, &cell| bits | lead_bits[usize::from(cell)])
        };
        for places in tracker.wreck_places() {
            let start = self.pieces.len();
            self.pieces.extend(places.iter().map(|wreck| Piece {
                spot: wreck.spot,
                class: atlas.class_of(wreck.spot),
                leads: leads_under(wreck.spot),
                odds: prior.weights[wreck.spot].into(),
            }));
            self.wrecks.push(start..self.pieces.len());
        }
        for (index, &lead) in tracker.leads.iter().enumerate() {
            debug_assert!(tracker.marks[lead] == Mark::Lead);
            let start = self.pieces.len();
            for chunk in atlas.through(lead) {
                let class = atlas.class_of(chunk.word * 64);
                let room = f64::from(tracker.room.totals[class]).max(NO_ROOM);
                for spot in chunk.spots_in(tracker.touched[chunk.word]) {
                    let leads = leads_under(spot);
                    let afloat = (leads.count_ones() as usize) < atlas.body(spot).len();
                    if afloat && leads.trailing_zeros() as usize == index {
                        let odds = f64::from(prior.weights[spot]) / room;
                        self.pieces.push(Piece { spot, class, leads, odds });
                    }
                }
            }
            self.by_lead.push(start..self.pieces.len());
        }
        for &lead in &tracker.leads {
            self.lead_bits[lead] = 0;
        }
        true
    }

    /// Leaves nothing to explain, with these craft afloat.
    pub(super) fn reset(&mut self, afloat: &[usize]) {
        self.pieces.clear();
        self.wrecks.clear();
        self.by_lead.clear();
        self.spare.clear();
        self.spare.extend_from_slice(afloat);
    }

    pub(super) fn all_leads(&self) -> u64 {
        ((1u128 << self.by_lead.len()) - 1) as u64
    }

    /// The index of the first piece that is afloat.
    pub(super) fn first_afloat(&self) -> usize {
        self.wrecks.last().map_or(0, |places| places.end)
    }

    /// Calls `visit` with the pieces and the odds of each explanation that has exactly `craft`
    /// craft afloat, for as long as the fuel lasts.
    pub(super) fn walk(
        &mut self,
        atlas: &Atlas,
        craft: usize,
        visit: &mut impl FnMut(&[usize], f64),
    ) {
        self.deeper = false;
        let step = Step { left: self.all_leads(), craft, odds: 1.0, taken: Footprint::default() };
        self.place_wrecks(atlas, step, visit);
    }

    fn place_wrecks(&mut self, atlas: &Atlas, step: Step, visit: &mut impl FnMut(&[usize], f64)) {
        let Some(places) = self.wrecks.get(self.chosen.len()).cloned() else {
            match (step.left, step.craft) {
                (0, 0) => visit(&self.chosen, step.odds),
                (0, _) => {}
                (_, 0) => self.deeper = true,
                _ => self.place_afloat(atlas, step, visit),
            }
            return;
        };
        if !self.burn(places.len()) {
            return;
        }
        for index in places {
            let piece = self.pieces[index];
            if piece.leads & !step.left == 0 && self.fits(atlas, piece.spot, step.taken) {
                self.chosen.push(index);
                self.place_wrecks(atlas, step.after(atlas, piece), visit);
                self.chosen.pop();
            }
        }
    }

    fn place_afloat(&mut self, atlas: &Atlas, step: Step, visit: &mut impl FnMut(&[usize], f64)) {
        let pieces = self.by_lead[step.left.trailing_zeros() as usize].clone();
        if !self.burn(pieces.len()) {
            return;
        }
        for index in pieces {
            let piece = self.pieces[index];
            let spare = self.spare[piece.class];
            if piece.leads & !step.left != 0 || spare == 0 {
                continue;
            }
            let finishes = piece.leads == step.left;
            if finishes != (step.craft == 1) {
                self.deeper |= !finishes;
                continue;
            }
            if !self.fits(atlas, piece.spot, step.taken) {
                continue;
            }
            self.chosen.push(index);
            if finishes {
                visit(&self.chosen, step.odds * piece.odds * spare as f64);
            } else {
                let next = step.after(atlas, piece);
                let next = Step { craft: step.craft - 1, odds: next.odds * spare as f64, ..next };
                self.spare[piece.class] -= 1;
                self.place_afloat(atlas, next, visit);
                self.spare[piece.class] += 1;
            }
            self.chosen.pop();
        }
    }

    fn burn(&mut self, amount: usize) -> bool {
        self.fuel = self.fuel.saturating_sub(amount + 1);
        self.fuel > 0
    }

    #[inline]
    fn fits(&self, atlas: &Atlas, spot: Spot, taken: Footprint) -> bool {
        atlas.fits(spot, taken, self.chosen.iter().map(|&index| self.pieces[index].spot))
    }
}

/// An explanation in the making.
#[derive(Clone, Copy)]
struct Step {
    /// The leads not covered yet.
    left: u64,
    /// The craft afloat that must cover them.
    craft: usize,
    odds: f64,
    taken: Footprint,
}

impl Step {
    fn after(self, atlas: &Atlas, piece: Piece) -> Self {
        Self {
            left: self.left & !piece.leads,
            craft: self.craft,
            odds: self.odds * piece.odds,
            taken: self.taken.with(atlas, piece.spot),
        }
    }
}
