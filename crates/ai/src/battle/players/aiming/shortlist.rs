//! The few cells that are worth scoring, and the choice among them.

use super::features::{FeatureMap, Features, Maps, QUADS};
use super::weights::{Situation, Weights, score};
use crate::battle::counting::SpotTable;
use crate::battle::simd::with_simd;

/// A chance this high is taken for certainty.
pub(super) const CERTAIN: f32 = 0.999;

/// Scores this close together are ties, which the lots settle.
const TIE: f32 = 0.05;

/// Whoever chooses among shortlisted cells.
pub trait Judge {
    /// The index of the chosen one. Each has its features and a lot from 0 to 1.
    fn pick(&mut self, situation: Situation, choices: &[Choice]) -> usize;
}

/// A shortlisted cell.
#[derive(Clone)]
pub struct Choice {
    /// What the weights score.
    pub features: Features,
    lot: f32,
}

impl Choice {
    #[inline(always)]
    pub(crate) fn merit(&self, weights: &Features) -> f32 {
        score(weights, &self.features) + TIE * self.lot
    }
}

impl Judge for &Weights {
    #[inline]
    fn pick(&mut self, situation: Situation, choices: &[Choice]) -> usize {
        with_simd!({
            let weights = self.blend(situation);
            let mut best = (0, f32::NEG_INFINITY);
            for (index, choice) in choices.iter().enumerate() {
                let merit = choice.merit(&weights);
                best = if merit > best.1 { (index, merit) } else { best };
            }
            best.0
        })
    }
}

#[inline]
pub(crate) fn first_greatest(values: impl Iterator<Item = f32>) -> usize {
    let better = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
    values.enumerate().fold((0, f32::NEG_INFINITY), better).0
}

pub(super) struct Shortlist {
    /// For each cell, a number from 0 to 1.
    pub(super) lots: Vec<f32>,
    pub(super) cells: Vec<usize>,
    /// One for each of `cells`, and perhaps stale ones after them.
    pub(super) choices: Vec<Choice>,
    /// A value's bits above a cell's index, so that they sort by value.
    entries: Vec<u64>,
    feature_map: FeatureMap,
}

impl Shortlist {
    pub(super) fn new(table: &SpotTable) -> Self {
        Self {
            lots: vec![0.0; table.cells],
            cells: Vec::new(),
            choices: Vec::new(),
            entries: vec![0; table.cells],
            feature_map: FeatureMap::new(table.rules.grid()),
        }
    }

    /// A value nudged by its cell's lot, by more than rounding errors could.
    #[inline]
    fn nudged(value: f32, lot: f32) -> f32 {
        value * (1.0 + 1e-3 * lot)
    }

    pub(super) fn likeliest(&self, chances: &[f32]) -> usize {
        first_greatest(chances.iter().zip(&self.lots).map(|(&p, &lot)| Self::nudged(p, lot)))
    }

    pub(super) fn clear(&mut self) {
        self.cells.clear();
    }

    /// Adds the cells whose value is at least `floor`, which is positive, or the `most` highest.
    pub(super) fn admit(&mut self, values: &[f32], floor: f32, most: usize) {
        let count = with_simd!({
            let mut count = 0;
            for (block, values) in values.chunks(32).enumerate() {
                let mut high = 0u32;
                for (index, &value) in values.iter().enumerate() {
                    high |= u32::from(value >= floor) << index;
                }
                while high != 0 {
                    self.entries[count] = 32 * block as u64 + u64::from(high.trailing_zeros());
                    count += 1;
                    high &= high - 1;
                }
            }
            count
        });
        let mut entries = &mut self.entries[..count];
        if count > most {
            for entry in entries.iter_mut() {
                let value = Self::nudged(values[*entry as usize], self.lots[*entry as usize]);
                *entry |= u64::from(!value.to_bits()) << 32;
            }
            entries = entries.select_nth_unstable(most).0;
        }
        let earlier = self.cells.len();
        for cell in entries.iter().map(|&entry| entry as u32 as usize) {
            if !self.cells[..earlier].contains(&cell) {
                self.cells.push(cell);
            }
        }
    }

    /// Works out the features for each cell on the list.
    pub(super) fn describe(&mut self, maps: &Maps<'_>) {
        if self.choices.len() < self.cells.len() {
            self.choices.resize(self.cells.len(), Choice { features: [[0.0; 4]; QUADS], lot: 0.0 });
        }
        with_simd!({
            self.feature_map.draw(maps);
            for (&cell, choice) in self.cells.iter().zip(&mut self.choices) {
                choice.lot = self.lots[cell];
                self.feature_map.describe(cell, maps, &mut choice.features);
            }
        });
    }

    pub(super) fn decide(&self, situation: Situation, judge: &mut impl Judge) -> usize {
        self.cells[judge.pick(situation, &self.choices[..self.cells.len()])]
    }
}
