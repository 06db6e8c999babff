//! A quick estimate of each cell's chance when each shot is reported.
//!
//! The craft that were hit are placed in every way that explains the open hits. The others are
//! taken to lie independently of each other.

use super::explanations::{Explainer, NO_ROOM};
use super::prior::Prior;
use super::shot_evidence::{Mark, ShotEvidence};
use super::spots::SpotTable;
use crate::battle::simd::{add_scaled, sum};

/// The pieces tried for one estimate.
const BUDGET: usize = 30_000;

/// Each further craft makes an explanation much less likely, so none is added once this many
/// explanations are known.
const ENOUGH_EXPLANATIONS: usize = 48;

/// How much an untouched craft's chance of covering a cell counts against another craft there.
const CROWDING: f32 = 0.8;

/// The same for the chances around a cell, where craft may not touch. Both were found by trial.
const CROWDING_AROUND: f32 = 0.45;

#[derive(Default)]
pub(crate) struct ShotEstimate {
    /// For each cell, the chance that a shot there hits.
    pub(crate) chances: Vec<f32>,
    /// Roughly how many layouts agree with the reports.
    pub(crate) layouts: f64,
    /// The pieces tried by all estimates so far.
    pub(crate) effort: usize,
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

impl ShotEstimate {
    pub(crate) fn update(&mut self, prior: &Prior, evidence: &ShotEvidence) {
        let table = &*prior.table;
        self.untouched.clear();
        self.untouched.extend(evidence.afloat.iter().map(|&count| count as f32));
        self.spread_untouched(table, evidence);
        self.layouts = 1.0;
        for (&count, &room) in evidence.afloat.iter().zip(&evidence.free.totals) {
            for nth in 1..=count {
                self.layouts *= f64::from(room).max(NO_ROOM) / nth as f64;
            }
        }
        if evidence.open_hits.is_empty() {
            return;
        }
        self.struck.clear();
        self.struck.resize(table.cells, 0.0);
        self.explainer.budget = BUDGET;
        let total = self.weigh_explanations(prior, evidence);
        self.effort = self.effort.wrapping_add(BUDGET - self.explainer.budget);
        match total {
            Some(total) => {
                self.layouts *= total;
                self.spread_explanations(table, total);
                self.spread_untouched(table, evidence);
            }
            None => {
                self.layouts = f64::INFINITY;
                self.follow_hits_singly(prior, evidence);
            }
        }
        for (chance, &struck) in self.chances.iter_mut().zip(&self.struck) {
            *chance = struck + (1.0 - struck) * *chance;
        }
        for &hit in &evidence.open_hits {
            self.chances[hit] = 0.0;
        }
    }

    fn spread_untouched(&mut self, table: &SpotTable, evidence: &ShotEvidence) {
        self.chances.clear();
        self.chances.resize(table.cells, 0.0);
        for (class, &count) in self.untouched.iter().enumerate() {
            let room = evidence.free.totals[class];
            if count > 1e-6 && room > 0.0 {
                let share = count / room;
                let cover = evidence.free.cover(table, class);
                add_scaled(&mut self.chances, share, cover);
            }
        }
        let craft: f32 = self.untouched.iter().sum();
        if craft > 1.05 && !table.rules.touching() {
            self.avoid_crowds(table, CROWDING_AROUND * (1.0 - 1.0 / craft));
        }
    }

    /// Craft that may not touch push each other toward edges, outer layers and empty pockets. So
    /// chance is moved away from the cells that have much of it around them.
    fn avoid_crowds(&mut self, table: &SpotTable, strength: f32) {
        let grid = table.rules.grid();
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
    fn weigh_explanations(&mut self, prior: &Prior, evidence: &ShotEvidence) -> Option<f64> {
        let table = &*prior.table;
        if !self.explainer.prepare(prior, evidence) {
            return None;
        }
        let afloat: usize = evidence.afloat.iter().sum();
        if afloat > 1 {
            let crowding = CROWDING * (1.0 - 1.0 / afloat as f32);
            for piece in &mut self.explainer.pieces {
                let body = table.body(piece.spot).iter();
                let rivals: f32 = body.map(|&cell| self.chances[usize::from(cell)]).sum();
                piece.odds /= f64::from(1.0 + crowding * rivals);
            }
        }
        let credits = &mut self.credits;
        credits.clear();
        credits.resize(self.explainer.pieces.len(), 0.0);
        let (mut total, mut found) = (0.0, 0);
        for craft in 0..=afloat {
            self.explainer.walk(table, craft, &mut |pieces, odds| {
                total += odds;
                found += 1;
                pieces.iter().for_each(|&piece| credits[piece] += odds);
            });
            if self.explainer.budget == 0 {
                return None;
            }
            if !self.explainer.deeper || found >= ENOUGH_EXPLANATIONS {
                break;
            }
        }
        (total > 0.0 && total.is_finite()).then_some(total)
    }

    fn spread_explanations(&mut self, table: &SpotTable, total: f64) {
        let pieces = self.explainer.pieces.iter().zip(&self.credits);
        for (piece, &credit) in pieces.skip(self.explainer.first_afloat()) {
            let chance = (credit / total) as f32;
            self.untouched[piece.class] -= chance;
            for &cell in table.body(piece.spot) {
                self.struck[usize::from(cell)] += chance;
            }
        }
    }

    /// The estimate for open hits that are too many to explain together, or that nothing explains:
    /// each is shared among the spots through it, most of all those that cover other open hits too.
    fn follow_hits_singly(&mut self, prior: &Prior, evidence: &ShotEvidence) {
        let table = &*prior.table;
        let is_open = |cell: &&u16| evidence.marks[usize::from(**cell)] == Mark::Open;
        for &hit in &evidence.open_hits {
            let spots = table.through(hit).iter();
            let spots = spots.flat_map(|chunk| chunk.spots_in(evidence.touched[chunk.word]));
            let weighed = spots.map(|spot| {
                let hits = table.body(spot).iter().filter(is_open).count();
                let pull = (1u64 << (3 * hits).min(48)) as f32;
                (spot, hits as f32, prior.weights[spot] * pull)
            });
            let total: f32 = weighed.clone().map(|(_, _, weight)| weight).sum();
            for (spot, hits, weight) in weighed {
                for &cell in table.body(spot) {
                    let struck = &mut self.struck[usize::from(cell)];
                    *struck = (*struck + weight / (total * hits)).min(0.99);
                }
            }
        }
    }
}
