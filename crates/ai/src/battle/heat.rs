//! The chance of a craft in each cell.

use gridfront_rules::Seed;
use gridfront_rules::battle::{Cell, Chart};

use super::atlas::Spot;
use super::belief::Belief;
use super::gunner::Gunner;
use super::layouts::Layouts;
use super::room::Prior;

/// The spots tried for one heat map: some tens of milliseconds.
pub(super) const FUEL: usize = 2_000_000;

/// The quick estimate counts for as much as this many sampled layouts, and so takes over where
/// hardly any can be found.
const WORTH_OF_ESTIMATE: f64 = 40.0;

/// For each cell, the chance that a shot there hits, if every layout that agrees with the reports
/// is equally likely. A cell that has been shot has none.
///
/// The chances are exact when the layouts are few enough to list, and sampled otherwise. The same
/// chart always gives the same map.
///
/// ```
/// use gridfront_ai::battle::HeatMap;
/// use gridfront_rules::battle::{Chart, RuleSet};
///
/// let rules = RuleSet::builtin("classic").unwrap();
/// let heat = HeatMap::of(&Chart::new(&rules));
/// let grid = rules.grid();
/// assert!(heat.chance(grid.cell_at(4, 4, 0)) > 2.0 * heat.chance(grid.cell_at(0, 0, 0)));
/// assert_eq!(heat.best(3).len(), 3);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HeatMap {
    chances: Vec<f32>,
    exact: bool,
}

impl HeatMap {
    /// The map for what a shooter has been told.
    pub fn of(chart: &Chart) -> Self {
        let mut belief = Belief::new(Prior::uniform(chart.rules()));
        chart.tell(|event| belief.observe(event));
        Self::from_belief(&belief, &mut Gunner::new(belief.atlas()), FUEL)
    }

    pub(super) fn from_belief(belief: &Belief, gunner: &mut Gunner, fuel: usize) -> Self {
        let estimate = gunner.chances(belief).iter().map(|chance| chance.clamp(0.0, 1.0));
        let mut map = Self { chances: estimate.collect(), exact: false };
        let atlas = belief.atlas();
        if fuel == 0 || atlas.rules.free_fleet() {
            return map;
        }
        let Some(mut layouts) = Layouts::new(belief) else { return map };
        let mut sums = Sums::new(belief);
        // Craft crowd each other out, so there are fewer layouts than estimated.
        let worth_listing = gunner.layouts < 30.0 * fuel as f64 || gunner.layouts.is_infinite();
        map.exact = worth_listing && layouts.list(fuel, |spots, weight| sums.add(spots, weight));
        if !map.exact {
            sums = Sums::new(belief);
            let mut dice = Seed::new(0).dice();
            layouts.sample(fuel, &mut dice, |spots, weight| sums.add(spots, weight));
        }
        if !(sums.total > 0.0 && sums.squares.is_normal()) {
            return Self { exact: false, ..map };
        }
        let samples = sums.total * sums.total / sums.squares;
        let trust = if map.exact { 1.0 } else { samples / (samples + WORTH_OF_ESTIMATE) };
        let mut found = vec![0.0; atlas.cells];
        for (spot, &sum) in sums.by_spot.iter().enumerate().filter(|(_, sum)| **sum > 0.0) {
            atlas.body(spot).iter().for_each(|&cell| found[usize::from(cell)] += sum / sums.total);
        }
        for (cell, (chance, found)) in map.chances.iter_mut().zip(found).enumerate() {
            let blend = trust * found + (1.0 - trust) * f64::from(*chance);
            *chance = if belief.is_shot(cell) { 0.0 } else { blend.min(1.0) as f32 };
        }
        map
    }

    /// The chance, from 0 to 1, that a shot at a cell hits.
    pub fn chance(&self, cell: Cell) -> f32 {
        self.chances[cell.index()]
    }

    /// Every cell's chance, by [`Cell::index`].
    pub fn chances(&self) -> &[f32] {
        &self.chances
    }

    /// Up to `count` cells that may hold a craft, the likeliest first.
    pub fn best(&self, count: usize) -> Vec<Cell> {
        let cells = (0..self.chances.len()).map(Cell::from_index);
        let mut cells: Vec<Cell> = cells.filter(|&cell| self.chance(cell) > 0.0).collect();
        let order = |a: &Cell, b: &Cell| self.chance(*b).total_cmp(&self.chance(*a)).then(a.cmp(b));
        if count < cells.len() {
            cells.select_nth_unstable_by(count, order);
            cells.truncate(count);
        }
        cells.sort_unstable_by(order);
        cells
    }

    /// Whether every layout was counted.
    pub fn is_exact(&self) -> bool {
        self.exact
    }
}

/// Weights of layouts, summed.
struct Sums {
    by_spot: Vec<f64>,
    total: f64,
    squares: f64,
}

impl Sums {
    fn new(belief: &Belief) -> Self {
        Self { by_spot: vec![0.0; belief.prior.weights.len()], total: 0.0, squares: 0.0 }
    }

    fn add(&mut self, spots: &[Spot], weight: f64) {
        spots.iter().for_each(|&spot| self.by_spot[spot] += weight);
        self.total += weight;
        self.squares += weight * weight;
    }
}
