//! A quick estimate of each cell's chance under count-only reports, and of what the next salvo's
//! counts would tell.

use super::atlas::{Atlas, Spot};
use super::room::Prior;
use super::tally::Tally;
use super::wide::{add_scaled, widely};

/// A craft's hits in the planned salvo are told apart up to this many.
const MOST_HITS: usize = 3;

/// Sweeps that pull a class of several craft toward the reported counts.
const FITTING_SWEEPS: usize = 2;

#[derive(Default)]
pub(super) struct Census {
    /// For each cell, the chance that a shot there hits.
    pub(super) chances: Vec<f32>,
    /// Roughly how many layouts agree with the reports.
    pub(super) layouts: f64,
    /// For each class, roughly how many places its craft may still lie in.
    pub(super) doubts: Vec<f32>,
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

impl Census {
    pub(super) fn take(&mut self, prior: &Prior, tally: &Tally) {
        let atlas = &*prior.atlas;
        let classes = atlas.classes.len();
        self.planned.clear();
        self.shares.resize(prior.weights.len(), 0.0);
        self.covers.clear();
        self.covers.resize(classes * (MOST_HITS + 1) * atlas.cells, 0.0);
        self.masses.clear();
        self.masses.resize(classes, [1.0, 0.0, 0.0, 0.0]);
        self.doubts.resize(classes, 0.0);
        self.layouts = 1.0;
        for (index, class) in atlas.classes.iter().enumerate() {
            let mut spots = 0.0;
            for spot in class.spots_in(&tally.live) {
                self.shares[spot] = prior.weights[spot];
                spots += 1.0;
            }
            (1..=class.count).for_each(|nth| self.layouts *= spots / nth as f64);
            self.spread(atlas, tally, index);
        }
        self.add_up(atlas, tally, false);
        for index in 0..classes {
            self.make_way_for_others(atlas, tally, index);
            self.spread(atlas, tally, index);
        }
        self.add_up(atlas, tally, true);
    }

    /// Scales a class's shares to sum to 1, and spreads them over the cells.
    fn spread(&mut self, atlas: &Atlas, tally: &Tally, index: usize) {
        let class = &atlas.classes[index];
        if class.count > 1 {
            (0..FITTING_SWEEPS).for_each(|_| self.fit_counts(atlas, tally, index));
        }
        let total: f32 = class.spots_in(&tally.live).map(|spot| self.shares[spot]).sum();
        let scale = 1.0 / total.max(1e-30);
        let cover = &mut self.covers[index * (MOST_HITS + 1) * atlas.cells..][..atlas.cells];
        cover.fill(0.0);
        let mut sameness = 0.0;
        for spot in class.spots_in(&tally.live) {
            let share = self.shares[spot] * scale;
            self.shares[spot] = share;
            sameness += share * share;
            atlas.body(spot).iter().for_each(|&cell| cover[usize::from(cell)] += share);
        }
        self.doubts[index] = if sameness > 0.0 { 1.0 / sameness } else { 1.0 };
    }

    /// One sweep of proportional fitting: each salvo's expected hits move toward its count.
    fn fit_counts(&mut self, atlas: &Atlas, tally: &Tally, index: usize) {
        let class = &atlas.classes[index];
        let salvos = |spot: Spot| atlas.body(spot).iter().filter_map(|&c| tally.salvo_of(c.into()));
        self.sums.clear();
        self.sums.extend(tally.counts(index).map(|_| 0.0));
        let mut total = 0.0;
        for spot in class.spots_in(&tally.live) {
            total += self.shares[spot];
            salvos(spot).for_each(|salvo| self.sums[salvo] += self.shares[spot]);
        }
        for (sum, count) in self.sums.iter_mut().zip(tally.counts(index)) {
            *sum = (count as f32 * total / (class.count as f32 * *sum).max(1e-30)).min(1e4);
        }
        for spot in class.spots_in(&tally.live) {
            let pull = salvos(spot).map(|salvo| self.sums[salvo]).reduce(f32::max);
            self.shares[spot] *= pull.unwrap_or(1.0);
        }
    }

    /// Discounts each spot of a class by the chance that another class covers one of its cells.
    fn make_way_for_others(&mut self, atlas: &Atlas, tally: &Tally, index: usize) {
        let class = &atlas.classes[index];
        let own = &self.covers[index * (MOST_HITS + 1) * atlas.cells..][..atlas.cells];
        for spot in class.spots_in(&tally.live) {
            let others = atlas.body(spot).iter().map(|&cell| {
                self.chances[usize::from(cell)] - class.count as f32 * own[usize::from(cell)]
            });
            // One craft in the way often covers several of the cells, so a product would overdo it.
            let (most, sum) = others.fold((0.0f32, 0.0), |(most, sum), x| (most.max(x), sum + x));
            self.shares[spot] *= (1.0 - most).max(0.01) / (1.0 + 0.6 * (sum - most).max(0.0));
        }
    }

    /// Sums the classes into `chances`. With `unshot`, only such cells count, and they hold exactly
    /// the hits that are still to come.
    fn add_up(&mut self, atlas: &Atlas, tally: &Tally, unshot: bool) {
        self.chances.clear();
        self.chances.resize(atlas.cells, 0.0);
        let counts = |cell: usize| !unshot || tally.salvo_of(cell).is_none();
        for (index, class) in atlas.classes.iter().enumerate() {
            let cover = &self.covers[index * (MOST_HITS + 1) * atlas.cells..][..atlas.cells];
            let mut scale = class.count as f32;
            if unshot && class.count > 1 {
                let to_come = (class.count * class.size).saturating_sub(tally.hits[index]);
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
    pub(super) fn cover(&self, class: usize, hits: usize) -> &[f32] {
        let cells = self.chances.len();
        &self.covers[(class * (MOST_HITS + 1) + hits) * cells..][..cells]
    }

    /// The chance that the shots planned so far hit a given craft of the class.
    pub(super) fn covered(&self, class: usize) -> f32 {
        1.0 - self.masses[class][0]
    }

    /// Adds a shot to the planned salvo.
    pub(super) fn plan(&mut self, atlas: &Atlas, tally: &Tally, target: usize) {
        for chunk in atlas.through(target) {
            let class = atlas.class_of(chunk.word * 64);
            for spot in chunk.spots_in(tally.live[chunk.word]) {
                let hits = self.planned.iter().filter(|&&cell| atlas.covers(spot, cell)).count();
                if hits >= MOST_HITS {
                    continue;
                }
                let share = self.shares[spot];
                self.masses[class][hits] -= share;
                self.masses[class][hits + 1] += share;
                let covers = &mut self.covers[(class * (MOST_HITS + 1) + hits) * atlas.cells..];
                for &cell in atlas.body(spot) {
                    covers[usize::from(cell)] -= share;
                    covers[usize::from(cell) + atlas.cells] += share;
                }
            }
        }
        self.planned.push(target);
        self.chances[target] = 0.0;
    }

    /// For each cell, the bits that a shot there adds to what the class's count will tell.
    pub(super) fn gains(&mut self, class: usize) -> &[f32] {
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
            widely(
                #[inline(always)]
                || {
                    for (gain, (&out, &inward)) in gains.iter_mut().zip(flows) {
                        *gain += surprise(mass - stays * out + arrives * inward);
                    }
                },
            );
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
pub(super) fn log2(x: f32) -> f32 {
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
