//! What a shot at each cell is worth, given the shots before it in the same salvo.
//!
//! Where each shot is reported, that is its chance of a hit. Where only counts are, a certain hit
//! can wait and a salvo is there to learn from, so it is what the shot adds to the counts.

use super::heat::HeatMap;
use crate::battle::counting::{Belief, Class, CountEstimate, Evidence};

/// Under counts, this much of a cell's chance is added, for when nothing is left to learn.
const WORTH_OF_A_HIT: f32 = 0.05;
/// A damaged craft stays where it is, so a shot that searches meanwhile is not wasted. Against it,
/// a follow-up is worth only so many times the best search, unless searching is next to hopeless.
const WORTH_OF_HASTE: f32 = 1.5;
const HOPELESS: f32 = 0.05;

pub(super) struct Worth<'a> {
    pub(super) belief: &'a Belief,
    pub(super) heat: &'a HeatMap,
    /// The salvo's shots so far.
    pub(super) aimed: Vec<usize>,
    /// By cell, with those shots taken into account.
    pub(super) now: Vec<f32>,
    /// By cell, for the first shot of the salvo.
    pub(super) alone: Vec<f32>,
    /// Under counts, by class and cell: what a shot adds to that class's count.
    pub(super) gains: Vec<Vec<f32>>,
    counts: CountEstimate,
}

impl<'a> Worth<'a> {
    pub(super) fn new(belief: &'a Belief, heat: &'a HeatMap) -> Self {
        let (now, counts) = (heat.chances().to_vec(), CountEstimate::default());
        let (aimed, alone, gains) = Default::default();
        let mut worth = Self { belief, heat, aimed, now, alone, gains, counts };
        if let Evidence::Counts(evidence) = &belief.evidence {
            worth.counts.update(&belief.prior, evidence);
            worth.add_up_gains();
        }
        Self { alone: worth.now.clone(), ..worth }
    }

    /// Adds a shot to the salvo.
    pub(super) fn aim(&mut self, cell: usize) {
        if self.belief.is_shot(cell) || self.aimed.contains(&cell) {
            return;
        }
        self.aimed.push(cell);
        let table = self.belief.table();
        match &self.belief.evidence {
            Evidence::Counts(evidence) => {
                self.counts.plan(table, evidence, cell);
                self.add_up_gains();
            }
            // A craft that an earlier shot would find need not be found twice.
            Evidence::Each(evidence) => {
                let spots = self.belief.spots_through(cell);
                let mut near: Vec<_> = spots.flat_map(|spot| table.body(spot)).collect();
                near.sort_unstable();
                near.dedup();
                for near in near.into_iter().map(|&near| usize::from(near)) {
                    if !evidence.is_touched(table, near) && !self.belief.is_shot(near) {
                        let (shared, places) = self.overlap(near, &self.aimed);
                        self.now[near] = self.alone[near] * (1.0 - shared as f32 / places as f32);
                    }
                }
            }
        }
        self.aimed.iter().for_each(|&cell| self.now[cell] = 0.0);
    }

    /// Of the places for a craft through `cell`: how many cover one of `others`, and all of them.
    pub(super) fn overlap(&self, cell: usize, others: &[usize]) -> (usize, usize) {
        let covers = |spot| others.iter().any(|&other| self.belief.table().covers(spot, other));
        let spots = self.belief.spots_through(cell);
        spots.fold((0, 0), |(shared, all), spot| (shared + usize::from(covers(spot)), all + 1))
    }

    /// The cell that was worth the most, and the cost of shooting at `cell` instead.
    ///
    /// Only a miss lengthens a game, and one that was nearly as good as the best wastes little. The
    /// square fits the shots that weaker players really lose, as the benchmark's `coach` rows show.
    pub(super) fn weigh(&self, cell: usize, chance: f32, spoken_for: &[usize]) -> (usize, f32) {
        let mut better = cell;
        for (other, &value) in self.now.iter().enumerate() {
            if value > self.now[better] && !spoken_for.contains(&other) {
                better = other;
            }
        }
        let offered = self.now[better].min(self.most_that_a_search_gives_up(cell));
        let shortfall = if better == cell { 0.0 } else { 1.0 - self.now[cell] / offered };
        (better, (1.0 - chance) * shortfall * shortfall)
    }

    fn most_that_a_search_gives_up(&self, cell: usize) -> f32 {
        let Evidence::Each(evidence) = &self.belief.evidence else { return f32::INFINITY };
        let searches = |cell: &usize| !evidence.is_touched(self.belief.table(), *cell);
        if evidence.open_hits.is_empty() || !searches(&cell) {
            return f32::INFINITY;
        }
        let cells = (0..self.now.len()).filter(searches);
        cells.map(|cell| WORTH_OF_HASTE * self.now[cell]).fold(HOPELESS, f32::max)
    }

    fn add_up_gains(&mut self) {
        let (chances, classes) = (self.heat.chances(), &self.belief.table().classes);
        let gains = |(index, class): (usize, &Class)| {
            let weight = (class.count as f32).sqrt();
            let cells = self.counts.gains(index).iter().zip(chances);
            cells
                .map(|(gain, &chance)| if chance > 0.0 { weight * gain.max(0.0) } else { 0.0 })
                .collect()
        };
        self.gains = classes.iter().enumerate().map(gains).collect();
        for (cell, now) in self.now.iter_mut().enumerate() {
            let learnt: f32 = self.gains.iter().map(|gains| gains[cell]).sum();
            *now = learnt + WORTH_OF_A_HIT * chances[cell];
        }
    }
}
