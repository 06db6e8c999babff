//! Choosing a salvo's shots together, when only its counts will be told.
//!
//! Every cell of every craft has to be shot sooner or later, so what can be saved is misses. Each
//! shot is scored by what it adds to the information in the counts, given the shots before it.
//! A certain hit adds none, and is kept to fill a salvo in which another shot would only muddle
//! the counts.

use super::features::{Cover, Maps, Quad, SALVO_QUADS, add};
use super::shortlist::{CERTAIN, Judge, Shortlist};
use super::weights::Situation;
use crate::battle::counting::{CountEstimate, CountEvidence, Prior, SpotTable, log2};
use crate::battle::simd::greatest;

/// How many cells are shortlisted for their information, and how many more for their chance.
const MOST_TELLING: usize = 14;
const MOST_LIKELY: usize = 4;

#[derive(Default)]
pub(super) struct Planner {
    pub(super) estimate: CountEstimate,
    /// For each cell, the bits to gain: on craft not yet hit, on craft hit, on all craft by how
    /// much doubt there is about each, and on the sought craft.
    gains: Vec<Quad>,
    merits: Vec<f32>,
}

impl Planner {
    /// The shot to add to `salvo`, unless no cell can hold a craft.
    pub(super) fn next_shot(
        &mut self,
        prior: &Prior,
        evidence: &CountEvidence,
        salvo: &[usize],
        shortlist: &mut Shortlist,
        judge: &mut impl Judge,
    ) -> Option<usize> {
        let table = &*prior.table;
        if let Some(&last) = salvo.last() {
            self.estimate.plan(table, evidence, last);
        }
        let best_chance = greatest(&self.estimate.chances);
        if best_chance <= 0.0 {
            return None;
        }
        let classes = 0..table.classes.len();
        let mut unfound = classes.clone().filter(|&class| is_unfound(table, evidence, class));
        let smallest = unfound.next();
        let doubts = &self.estimate.doubts;
        let most_doubted = classes.max_by(|&a, &b| doubts[a].total_cmp(&doubts[b]))?;
        let sought = smallest.unwrap_or(most_doubted);
        if table.classes[sought].size == 1 {
            return Some(shortlist.likeliest(&self.estimate.chances));
        }
        let largest = unfound.next_back().unwrap_or(sought);
        self.add_up_gains(table, evidence, sought, most_doubted);

        let chances = &self.estimate.chances;
        self.merits.clear();
        self.merits.extend(chances.iter().zip(&self.gains).map(|(&chance, gain)| {
            if chance > 0.0 { (gain[0] + gain[1]).max(0.0) + chance } else { 0.0 }
        }));
        shortlist.clear();
        shortlist.admit(&self.merits, 0.5 * greatest(&self.merits), MOST_TELLING);
        shortlist.admit(chances, 0.5 * best_chance, MOST_LIKELY);

        let cover = |class: usize| Cover {
            cells: self.estimate.cover(class, 0),
            unit: 1.0 / self.estimate.doubts[class],
            full: table.classes[class].full_cover,
        };
        let (sought_cover, largest) = (cover(sought), cover(largest));
        shortlist.describe(&Maps { chances, best_chance, sought: sought_cover, largest });
        for (&cell, choice) in shortlist.cells.iter().zip(&mut shortlist.choices) {
            choice.features[SALVO_QUADS] = self.gains[cell];
            choice.features[SALVO_QUADS + 1] = self.prospects(table, evidence, cell);
        }
        Some(shortlist.decide(self.situation(table, evidence, smallest, salvo.len()), judge))
    }

    fn add_up_gains(
        &mut self,
        table: &SpotTable,
        evidence: &CountEvidence,
        sought: usize,
        most_doubted: usize,
    ) {
        self.gains.clear();
        self.gains.resize(table.cells, [0.0; 4]);
        let most_doubt = log2(self.estimate.doubts[most_doubted]).max(0.1);
        for (index, class) in table.classes.iter().enumerate() {
            let doubt = self.estimate.doubts[index];
            if doubt < 1.0001 {
                continue;
            }
            let unfound = f32::from(is_unfound(table, evidence, index));
            let shares =
                [unfound, 1.0 - unfound, log2(doubt) / most_doubt, (index == sought).into()];
            // One count is told for all of a class's craft together.
            let shares = shares.map(|share| share * (class.count as f32).sqrt());
            for (sums, &gain) in self.gains.iter_mut().zip(self.estimate.gains(index)) {
                *sums = add(*sums, shares.map(|share| share * gain));
            }
        }
    }

    /// Whether a cell is certain, its chance squared, its chance of holding a craft that the salvo
    /// is likely to hit already, and of holding one that has been found.
    fn prospects(&self, table: &SpotTable, evidence: &CountEvidence, cell: usize) -> Quad {
        let chance = self.estimate.chances[cell];
        let (mut again, mut found) = (0.0, 0.0);
        for class in 0..table.classes.len() {
            let share = self.estimate.cover(class, 0)[cell] + self.estimate.cover(class, 1)[cell];
            let covered = self.estimate.covered(class);
            again += share * 4.0 * covered * (1.0 - covered);
            found += share * f32::from(!is_unfound(table, evidence, class));
        }
        [(chance >= CERTAIN).into(), chance * chance, again, found]
    }

    fn situation(
        &self,
        table: &SpotTable,
        evidence: &CountEvidence,
        sought: Option<usize>,
        shot: usize,
    ) -> Situation {
        let classes = 0..table.classes.len();
        let unfound = classes.clone().filter(|&class| is_unfound(table, evidence, class)).count();
        let phase = match (sought.map(|class| table.classes[class].size), unfound) {
            (None, _) => 4,
            (Some(..=2), 1) => 0,
            (Some(..=2), _) => 1,
            (_, 1) => 2,
            _ => 3,
        };
        let in_hand = self.estimate.chances.iter().filter(|&&chance| chance > 0.9).count();
        let bits: f32 = self.estimate.doubts.iter().map(|&doubt| log2(doubt)).sum();
        let terms = [
            1.0,
            shot as f32 / (table.rules.shots() - 1).max(1) as f32,
            in_hand as f32 / (in_hand as f32 + 3.0),
            bits / (bits + 8.0),
        ];
        Situation { phase, terms }
    }
}

/// Whether some craft of a class has certainly not been hit, or most likely not.
fn is_unfound(table: &SpotTable, evidence: &CountEvidence, class: usize) -> bool {
    let of = &table.classes[class];
    evidence.hits[class] <= (of.count - 1) * of.size
}
