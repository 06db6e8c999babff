//! A quick estimate of each cell's chance under count-only reports, and of what the next salvo's
//! counts would tell.

use super::count_evidence::CountEvidence;
use super::prior::Prior;
use super::spots::{Spot, SpotTable};
use crate::battle::simd::{add_scaled, with_simd};

/// A craft's hits in the planned salvo are told apart up to this many.
const MOST_HITS: usize = 3;

/// Sweeps that pull a class of several craft toward the reported counts.
const FITTING_SWEEPS: usize = 2;

#[derive(Default)]
pub(crate) struct CountEstimate {
    /// For each cell, the chance that a shot there hits.
    pub(crate) chances: Vec<f32>,
    /// Roughly how many layouts agree with the reports.
    pub(crate) layouts: f64,
    /// For each class, roughly how many places its craft may still lie in.
    pub(crate) doubts: Vec<f32>,
    /// For each live spot, the chance that a given craft of its class lies there.
    shares: Vec<f32>,
    /// By class, then hits in the planned salvo, then cell: the chance that a craft takes that
    /// many hits and covers the cell.
    covers: Vec<f32>,
    /// By class, then hits in the planned salvo: the chance that a craft takes that many.
    masses: Vec<[f32; MOST_HITS + 1]>,
    planned: Vec<usize>,
    /// Scratch, by cell or by salvo.
    sums: Vec<f32>,
}

impl CountEstimate {
    pub(crate) fn update(&mut self, prior: &Prior, evidence: &CountEvidence) {
        let table = &*prior.table;
        let classes = table.classes.len();
        self.planned.clear();
        self.shares.resize(prior.weights.len(), 0.0);
        self.covers.clear();
        self.covers.resize(classes * (MOST_HITS + 1) * table.cells, 0.0);
        self.masses.clear();
        self.masses.resize(classes, [1.0, 0.0, 0.0, 0.0]);
        self.doubts.resize(classes, 0.0);
        self.layouts = 1.0;
        for (index, class) in table.classes.iter().enumerate() {
            let mut spots = 0.0;
            for spot in class.spots_in(&evidence.live) {
                self.shares[spot] = prior.weights[spot];
                spots += 1.0;
            }
            (1..=class.count).for_each(|nth| self.layouts *= spots / nth as f64);
            self.spread(table, evidence, index);
        }
        self.add_up(table, evidence, false);
        for index in 0..classes {
            self.make_way_for_others(table, evidence, index);
            self.spread(table, evidence, index);
        }
        self.add_up(table, evidence, true);
    }

    /// Scales a class's shares to sum to 1, and spreads them over the cells.
    fn spread(&mut self, table: &SpotTable, evidence: &CountEvidence, index: usize) {
        let class = &table.classes[index];
        if class.count > 1 {
            (0..FITTING_SWEEPS).for_each(|_| self.fit_counts(table, evidence, index));
        }
        let total: f32 = class.spots_in(&evidence.live).map(|spot| self.shares[spot]).sum();
        let scale = 1.0 / total.max(1e-30);
        let cover = &mut self.covers[index * (MOST_HITS + 1) * table.cells..][..table.cells];
        cover.fill(0.0);
        let mut sameness = 0.0;
        for spot in class.spots_in(&evidence.live) {
            let share = self.shares[spot] * scale;
            self.shares[spot] = share;
            sameness += share * share;
            table.body(spot).iter().for_each(|&cell| cover[usize::from(cell)] += share);
        }
        self.doubts[index] = if sameness > 0.0 { 1.0 / sameness } else { 1.0 };
    }

    /// One sweep of proportional fitting: each salvo's expected hits move toward its count.
    fn fit_counts(&mut self, table: &SpotTable, evidence: &CountEvidence, index: usize) {
        let class = &table.classes[index];
        let salvos =
            |spot: Spot| table.body(spot).iter().filter_map(|&c| evidence.salvo_of(c.into()));
        self.sums.clear();
        self.sums.extend(evidence.counts(index).map(|_| 0.0));
        let mut total = 0.0;
        for spot in class.spots_in(&evidence.live) {
            total += self.shares[spot];
            salvos(spot).for_each(|salvo| self.sums[salvo] += self.shares[spot]);
        }
        for (sum, count) in self.sums.iter_mut().zip(evidence.counts(index)) {
            *sum = (count as f32 * total / (class.count as f32 * *sum).max(1e-30)).min(1e4);
        }
        for spot in class.spots_in(&evidence.live) {
            let pull = salvos(spot).map(|salvo| self.sums[salvo]).reduce(f32::max);
            self.shares[spot] *= pull.unwrap_or(1.0);
        }
    }

    /// Discounts each spot of a class by the chance that another class covers one of its cells.
    fn make_way_for_others(&mut self, table: &SpotTable, evidence: &CountEvidence, index: usize) {
        let class = &table.classes[index];
        let own = &self.covers[index * (MOST_HITS + 1) * table.cells..][..table.cells];
        for spot in class.spots_in(&evidence.live) {
            let others = table.body(spot).iter().map(|&cell| {
                self.chances[usize::from(cell)] - class.count as f32 * own[usize::from(cell)]
            });
            // One craft in the way often covers several of the cells, so a product would overdo it.
            let (most, sum) = others.fold((0.0f32, 0.0), |(most, sum), x| (most.max(x), sum + x));
            self.shares[spot] *= (1.0 - most).max(0.01) / (1.0 + 0.6 * (sum - most).max(0.0));
        }
    }

    /// Sums the classes into `chances`. With `unshot`, only such cells count, and they hold exactly
    /// the hits that are still to come.
    fn add_up(&mut self, table: &SpotTable, evidence: &CountEvidence, unshot: bool) {
        self.chances.clear();
        self.chances.resize(table.cells, 0.0);
        let counts = |cell: usize| !unshot || evidence.salvo_of(cell).is_none();
        for (index, class) in table.classes.iter().enumerate() {
            let cover = &self.covers[index * (MOST_HITS + 1) * table.cells..][..table.cells];
            let mut scale = class.count as f32;
            if unshot && class.count > 1 {
                let to_come = (class.count * class.size).saturating_sub(evidence.hits[index]);
                let cells = cover.iter().enumerate().filter(|&(cell, _)| counts(cell));
                scale = to_come as f32 / cells.map(|(_, &cover)| cover).sum::<f32>().max(1e-30);
            }
            add_scaled(&mut self.chances, scale, cover);
        }
        for (cell, chance) in self.chances.iter_mut().enumerate() {
            *chance = if counts(cell) { *chance } else { 0.0 };
        }
    }

    /// For each cell, the chance that a craft of the class covers it and takes `hits` hits from
    /// the shots planned so far.
    pub(crate) fn cover(&self, class: usize, hits: usize) -> &[f32] {
        let cells = self.chances.len();
        &self.covers[(class * (MOST_HITS + 1) + hits) * cells..][..cells]
    }

    /// The chance that the shots planned so far hit a given craft of the class.
    pub(crate) fn covered(&self, class: usize) -> f32 {
        1.0 - self.masses[class][0]
    }

    /// Adds a shot to the planned salvo.
    pub(crate) fn plan(&mut self, table: &SpotTable, evidence: &CountEvidence, target: usize) {
        for chunk in table.through(target) {
            let class = table.class_of(chunk.word * 64);
            for spot in chunk.spots_in(evidence.live[chunk.word]) {
                let hits = self.planned.iter().filter(|&&cell| table.covers(spot, cell)).count();
                if hits >= MOST_HITS {
                    continue;
                }
                let share = self.shares[spot];
                self.masses[class][hits] -= share;
                self.masses[class][hits + 1] += share;
                let covers = &mut self.covers[(class * (MOST_HITS + 1) + hits) * table.cells..];
                for &cell in table.body(spot) {
                    covers[usize::from(cell)] -= share;
                    covers[usize::from(cell) + table.cells] += share;
                }
            }
        }
        self.planned.push(target);
        self.chances[target] = 0.0;
    }

    /// For each cell, the bits that a shot there adds to what the class's count will tell.
    pub(crate) fn gains(&mut self, class: usize) -> &[f32] {
        let masses = self.masses[class];
        let mut gains = std::mem::take(&mut self.sums);
        gains.clear();
        gains.resize(self.chances.len(), -masses.iter().map(|&mass| surprise(mass)).sum::<f32>());
        for (hits, &mass) in masses.iter().enumerate() {
            let stays = f32::from(hits < MOST_HITS);
            let arrives = f32::from(hits > 0);
            let below = hits.saturating_sub(1);
            if mass < 1e-6 && masses[below] < 1e-6 {
                continue;
            }
            let flows = self.cover(class, hits).iter().zip(self.cover(class, below));
            with_simd!({
                for (gain, (&out, &inward)) in gains.iter_mut().zip(flows) {
                    *gain += surprise(mass - stays * out + arrives * inward);
                }
            });
        }
        self.sums = gains;
        &self.sums
    }
}

/// One term of an entropy, in bits.
#[inline]
fn surprise(chance: f32) -> f32 {
    let chance = if chance > 1e-9 { chance } else { 1e-9 };
    -chance * log2(chance)
}

/// The logarithm of a positive number to within 0.001. Unlike the standard library's, it gives the
/// same result on every machine.
#[inline]
pub(crate) fn log2(x: f32) -> f32 {
    let exponent = (x.to_bits() >> 23) as i32 - 127;
    let m = f32::from_bits(x.to_bits() & 0x007f_ffff | 0x3f80_0000) - 1.0;
    exponent as f32 + m * (1.4208645 + m * (-0.57725066 + m * 0.15638612))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_portable_logarithm_is_close() {
        for step in 1..5000 {
            let x = step as f32 / 997.0;
            assert!((super::log2(x) - x.log2()).abs() < 0.0011, "{x}");
        }
    }
}
