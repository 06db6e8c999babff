//! Learning where an opponent likes to put its craft.
//!
//! Each trait sorts spots into groups, such as by their distance from the edge. For each trait two
//! accounts of the revealed layouts compete: that they are uniform, and that the groups have odds of
//! their own. A trait bends the prior only as far as its own account has predicted better.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use gridfront_rules::Seed;

use crate::battle::counting::{Belief, Layouts, Prior, Spot, SpotTable};

const TRAITS: usize = 4;
/// No trait has more groups than a board has layers.
const GROUPS: usize = 20;

/// For each trait, the odds of a habit before any layout is seen.
const FIRST_ODDS: [f64; TRAITS] = [0.05, 0.01, 0.01, 0.01];
/// Each group starts with this many craft seen and as many expected.
const SMOOTHING: f64 = 4.0;

/// Shares of its craft that an opponent may put where it has put one before, with their odds.
const REPEATING: [(f64, f64); 3] = [(0.0, 1.0), (0.3, 0.005), (0.9, 0.005)];

/// Below this chance of a habit it is ignored, and play is just as against a stranger.
const LEAST_TRUST: f64 = 0.3;

/// The spots tried in drawing layouts to see how uniform ones lie.
const SAMPLING_BUDGET: usize = 500_000;

/// A spot's group in each trait: how it lies to the edge, which way it points, the quarter of the
/// board that it is in, and its layer.
fn groups(table: &SpotTable, spot: Spot) -> [usize; TRAITS] {
    let grid = table.rules.grid();
    let sides = [grid.width(), grid.height()];
    let points = table.body(spot).iter().map(|&cell| table.points[usize::from(cell)]);
    let span = |axis: usize| {
        let parts = points.clone().map(|at| usize::from(at[axis]));
        parts.fold((usize::MAX, 0), |(low, high), part| (low.min(part), high.max(part)))
    };
    let spans = [span(0), span(1)];
    let insets = [0, 1].map(|axis| spans[axis].0.min(sides[axis] - 1 - spans[axis].1));
    let lengths = spans.map(|(low, high)| high - low);
    let along = (0..2).any(|axis| insets[axis] == 0 && lengths[axis] <= lengths[1 - axis]);
    let edge = if along { 0 } else { 1 + insets[0].min(insets[1]).min(2) };
    let half = |axis: usize| usize::from(spans[axis].0 + spans[axis].1 >= sides[axis]);
    [edge, (lengths[0] > lengths[1]).into(), 2 * half(0) + half(1), span(2).0]
}

/// For each trait, a share for each group.
type Shares = [[f64; GROUPS]; TRAITS];

/// How each class lies in uniform layouts. Craft crowd each other toward the edges, so the shares
/// are taken from whole layouts. The plain count of spots stands in where few can be drawn.
fn usual_shares(uniform: &Arc<Prior>) -> Vec<Shares> {
    const WORTH_OF_COUNT: f64 = 30.0;
    let table = &*uniform.table;
    let drawn = table.usage.get_or_init(|| {
        let mut drawn = vec![0.0; uniform.weights.len()];
        if let Some(layouts) = Layouts::new(&Belief::new(Arc::clone(uniform))) {
            layouts.sample(SAMPLING_BUDGET, &mut Seed::new(0).dice(), |spots, _| {
                spots.iter().for_each(|&spot| drawn[spot] += 1.0);
            });
        }
        drawn
    });
    let mut sums = vec![[[0.0; GROUPS]; TRAITS]; table.classes.len()];
    for (class, sums) in table.classes.iter().zip(&mut sums) {
        for spot in class.spots.clone() {
            for (shares, group) in sums.iter_mut().zip(groups(table, spot)) {
                shares[group] += drawn[spot] + WORTH_OF_COUNT / class.spots.len() as f64;
            }
        }
    }
    for shares in sums.as_flattened_mut() {
        let total = shares.iter().sum::<f64>().max(1.0);
        shares.iter_mut().for_each(|share| *share /= total);
    }
    sums
}

#[derive(Clone, Copy)]
struct Habit {
    seen: [f64; GROUPS],
    expected: [f64; GROUPS],
    /// Of this habit against none.
    odds: f64,
}

impl Habit {
    /// How much likelier than in uniform layouts a spot of the group is, if there is a habit.
    fn liking(&self, group: usize) -> f64 {
        (self.seen[group] + SMOOTHING) / (self.expected[group] + SMOOTHING)
    }

    fn learn(&mut self, group: usize, usual: &[f64; GROUPS]) {
        let mean: f64 = usual.iter().enumerate().map(|(g, share)| share * self.liking(g)).sum();
        self.odds = (self.odds * self.liking(group) / mean).clamp(1e-6, 1e9);
        self.seen[group] += 1.0;
        self.expected.iter_mut().zip(usual).for_each(|(expected, share)| *expected += share);
    }

    fn trust(&self) -> f64 {
        discounted(self.odds / (1.0 + self.odds))
    }
}

fn discounted(trust: f64) -> f64 {
    if trust < LEAST_TRUST { 0.0 } else { trust }
}

/// What one opponent's layouts have shown under one rule set.
pub(super) struct Habits {
    pub(super) uniform: Arc<Prior>,
    usual: OnceCell<Vec<Shares>>,
    habits: [Habit; TRAITS],
    /// How many layouts had a craft at each spot.
    used: HashMap<Spot, f64>,
    layouts: f64,
    /// The odds of each share in [`REPEATING`].
    repeating: [f64; 3],
}

impl Habits {
    pub(super) fn new(uniform: Arc<Prior>) -> Self {
        Self {
            uniform,
            usual: OnceCell::new(),
            habits: FIRST_ODDS.map(|odds| Habit {
                seen: [0.0; GROUPS],
                expected: [0.0; GROUPS],
                odds,
            }),
            used: HashMap::new(),
            layouts: 0.0,
            repeating: REPEATING.map(|(_, odds)| odds),
        }
    }

    /// Takes in a revealed layout.
    pub(super) fn learn(&mut self, layout: &[Spot]) {
        let table = &*self.uniform.table;
        let usual = self.usual.get_or_init(|| usual_shares(&self.uniform));
        for &spot in layout {
            if self.layouts > 0.0 {
                let (liking, familiarity) = (self.liking(spot), self.familiarity(spot));
                for (odds, (share, _)) in self.repeating.iter_mut().zip(REPEATING) {
                    *odds *= (1.0 - share) * liking + share * familiarity;
                }
                let total: f64 = self.repeating.iter().sum();
                self.repeating = self.repeating.map(|odds| (odds / total).max(1e-9));
            }
            let usual = &usual[table.class_of(spot)];
            for ((habit, group), usual) in
                self.habits.iter_mut().zip(groups(table, spot)).zip(usual)
            {
                habit.learn(group, usual);
            }
        }
        layout.iter().for_each(|&spot| *self.used.entry(spot).or_default() += 1.0);
        self.layouts += 1.0;
    }

    /// How much likelier than in uniform layouts the traits make a spot.
    fn liking(&self, spot: Spot) -> f64 {
        let habits = self.habits.iter().zip(groups(&self.uniform.table, spot));
        habits.map(|(habit, group)| 1.0 + habit.trust() * (habit.liking(group) - 1.0)).product()
    }

    /// How much more often than in uniform layouts a spot has been used.
    fn familiarity(&self, spot: Spot) -> f64 {
        let class = &self.uniform.table.classes[self.uniform.table.class_of(spot)];
        let expected = self.layouts * class.count as f64 / class.spots.len() as f64;
        self.used.get(&spot).map_or(0.0, |used| used / expected)
    }

    /// What to expect of the next layout.
    pub(super) fn prior(&self) -> Arc<Prior> {
        let total: f64 = self.repeating.iter().sum();
        let shares = self.repeating.iter().zip(REPEATING);
        let repeats: f64 = shares.map(|(odds, (share, _))| share * discounted(odds / total)).sum();
        if repeats == 0.0 && self.habits.iter().all(|habit| habit.trust() == 0.0) {
            return Arc::clone(&self.uniform);
        }
        let weight = |spot| (1.0 - repeats) * self.liking(spot) + repeats * self.familiarity(spot);
        Arc::new(Prior::new(Arc::clone(&self.uniform.table), |spot| weight(spot) as f32))
    }
}
