//! The counted posterior: a quick estimate of each cell's chance when each shot is reported.
//!
//! The craft that were hit are placed in every way that explains the leads. The others are taken
//! to lie independently of each other.

use super::atlas::Atlas;
use super::explain::{Explainer, NO_ROOM};
use super::room::Prior;
use super::tracker::{Mark, Tracker};
use super::wide::{add_scaled, sum};

/// The pieces tried for one estimate.
const FUEL: usize = 30_000;

/// Each further craft makes an explanation much less likely, so none is added once this many
/// explanations are known.
const ENOUGH_EXPLANATIONS: usize = 48;

/// How much an untouched craft's chance of covering a cell counts against another craft there.
const CROWDING: f32 = 0.8;

/// The same for the chances around a cell, where craft may not touch. Both were found by trial.
const SHUNNING: f32 = 0.45;

#[derive(Default)]
pub(super) struct Survey {
    /// For each cell, the chance that a shot there hits.
    pub(super) chances: Vec<f32>,
    /// Roughly how many layouts agree with the reports.
    pub(super) layouts: f64,
    /// The pieces tried by all estimates so far.
    pub(super) effort: usize,
    explainer: Explainer,
    /// The odds of all explanations that use each piece.
    credits: Vec<f64>,
    /// The expected number of untouched craft of each class.
    untouched: Vec<f32>,
    /// For each cell, the chance that a craft that has been hit covers it.
    struck: Vec<f32>,
    /// For each cell, the chances in and around it, and room to work that out.
    crowds: [Vec<f32>; 2],
}

impl Survey {
    pub(super) fn take(&mut self, prior: &Prior, tracker: &Tracker) {
        let atlas = &*prior.atlas;
        self.untouched.clear();
        self.untouched.extend(tracker.afloat.iter().map(|&count| count as f32));
        self.spread_untouched(atlas, tracker);
        self.layouts = 1.0;
        for (&count, &room) in tracker.afloat.iter().zip(&tracker.room.totals) {
            for nth in 1..=count {
                self.layouts *= f64::from(room).max(NO_ROOM) / nth as f64;
            }
        }
        if tracker.leads.is_empty() {
            return;
        }
        self.struck.clear();
        self.struck.resize(atlas.cells, 0.0);
        self.explainer.fuel = FUEL;
        let total = self.weigh_explanations(prior, tracker);
        self.effort = self.effort.wrapping_add(FUEL - self.explainer.fuel);
        match total {
            Some(total) => {
                self.layouts *= total;
                self.spread_explanations(atlas, total);
                self.spread_untouched(atlas, tracker);
            }
            None => {
                self.layouts = f64::INFINITY;
                self.follow_leads_singly(prior, tracker);
            }
        }
        for (chance, &struck) in self.chances.iter_mut().zip(&self.struck) {
            *chance = struck + (1.0 - struck) * *chance;
        }
        for &lead in &tracker.leads {
            self.chances[lead] = 0.0;
        }
    }

    fn spread_untouched(&mut self, atlas: &Atlas, tracker: &Tracker) {
        self.chances.clear();
        self.chances.resize(atlas.cells, 0.0);
        for (class, &count) in self.untouched.iter().enumerate() {
            let room = tracker.room.totals[class];
            if count > 1e-6 && room > 0.0 {
                let share = count / room;
                let cover = tracker.room.cover(atlas, class);
                add_scaled(&mut self.chances, share, cover);
            }
        }
        let craft: f32 = self.untouched.iter().sum();
        if craft > 1.05 && !atlas.rules.touching() {
            self.shun_crowds(atlas, SHUNNING * (1.0 - 1.0 / craft));
        }
    }

    /// Craft that may not touch push each other toward edges, outer layers and empty pockets. So
    /// chance is moved away from the cells that have much of it around them.
    fn shun_crowds(&mut self, atlas: &Atlas, strength: f32) {
        let grid = atlas.rules.grid();
        let [crowds, spare] = &mut self.crowds;
        crowds.clone_from(&self.chances);
        let mut stride = 1;
        for side in [grid.width(), grid.height(), grid.layers()] {
            spare.clone_from(crowds);
            for (sums, line) in crowds.chunks_mut(stride * side).zip(spare.chunks(stride * side)) {
                sums[stride..].iter_mut().zip(line).for_each(|(sum, before)| *sum += before);
                sums.iter_mut().zip(&line[stride..]).for_each(|(sum, after)| *sum += after);
            }
            stride *= side;
        }
        let before = sum(&self.chances);
        for (chance, crowd) in self.chances.iter_mut().zip(crowds) {
            let root = 1.0 + 0.25 * strength * *crowd;
            *chance /= (root * root) * (root * root);
        }
        let scale = before / sum(&self.chances).max(1e-30);
        self.chances.iter_mut().for_each(|chance| *chance *= scale);
    }

    /// Credits each piece, and returns the odds of all explanations, if any could be found.
    fn weigh_explanations(&mut self, prior: &Prior, tracker: &Tracker) -> Option<f64> {
        let atlas = &*prior.atlas;
        if !self.explainer.prepare(prior, tracker) {
            return None;
        }
        let afloat: usize = tracker.afloat.iter().sum();
        if afloat > 1 {
            let crowding = CROWDING * (1.0 - 1.0 / afloat as f32);
            for piece in &mut self.explainer.pieces {
                let body = atlas.body(piece.spot).iter();
                let rivals: f32 = body.map(|&cell| self.chances[usize::from(cell)]).sum();
                piece.odds /= f64::from(1.0 + crowding * rivals);
            }
        }
        let credits = &mut self.credits;
        credits.clear();
        credits.resize(self.explainer.pieces.len(), 0.0);
        let (mut total, mut found) = (0.0, 0);
        for craft in 0..=afloat {
            self.explainer.walk(atlas, craft, &mut |pieces, odds| {
                total += odds;
                found += 1;
                pieces.iter().for_each(|&piece| credits[piece] += odds);
            });
            if self.explainer.fuel == 0 {
                return None;
            }
            if !self.explainer.deeper || found >= ENOUGH_EXPLANATIONS {
                break;
            }
        }
        (total > 0.0 && total.is_finite()).then_some(total)
    }

    fn spread_explanations(&mut self, atlas: &Atlas, total: f64) {
        let pieces = self.explainer.pieces.iter().zip(&self.credits);
        for (piece, &credit) in pieces.skip(self.explainer.first_afloat()) {
            let chance = (credit / total) as f32;
            self.untouched[piece.class] -= chance;
            for &cell in atlas.body(piece.spot) {
                self.struck[usize::from(cell)] += chance;
            }
        }
    }

    /// The estimate for leads that are too many to explain together, or that nothing explains:
    /// each is shared among the spots through it, most of all those that cover other leads too.
    fn follow_leads_singly(&mut self, prior: &Prior, tracker: &Tracker) {
        let atlas = &*prior.atlas;
        let is_lead = |cell: &&u16| tracker.marks[usize::from(**cell)] == Mark::Lead;
        for &lead in &tracker.leads {
            let spots = atlas.through(lead).iter();
            let spots = spots.flat_map(|chunk| chunk.spots_in(tracker.touched[chunk.word]));
            let weighed = spots.map(|spot| {
                let leads = atlas.body(spot).iter().filter(is_lead).count();
                let pull = (1u64 << (3 * leads).min(48)) as f32;
                (spot, leads as f32, prior.weights[spot] * pull)
            });
            let total: f32 = weighed.clone().map(|(_, _, weight)| weight).sum();
            for (spot, leads, weight) in weighed {
                for &cell in atlas.body(spot) {
                    let struck = &mut self.struck[usize::from(cell)];
                    *struck = (*struck + weight / (total * leads)).min(0.99);
                }
            }
        }
    }
}
