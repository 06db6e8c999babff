//! Choosing a salvo's shots together, when only its counts will be told.
//!
//! Every cell of every craft has to be shot sooner or later, so what can be saved is misses. Each
//! shot is scored by what it adds to the information in the counts, given the shots before it.
//! A certain hit adds none, and is kept to fill a salvo in which another shot would only muddle
//! the counts.

use super::atlas::Atlas;
use super::census::{Census, log2};
use super::gunner::{CERTAIN, greatest};
use super::room::Prior;
use super::shortlist::{Judge, Shortlist};
use super::tally::Tally;
use super::terrain::{Cover, Outlook, Quad, SALVO_QUADS, add};
use super::weights::Stance;

/// How many cells are shortlisted for their information, and how many more for their chance.
const MOST_TELLING: usize = 14;
const MOST_LIKELY: usize = 4;

#[derive(Default)]
pub(super) struct Planner {
    pub(super) census: Census,
    /// For each cell, the bits to gain: on craft not yet hit, on craft hit, on all craft by how
    /// much doubt there is about each, and on the quarry.
    gains: Vec<Quad>,
    merits: Vec<f32>,
}

impl Planner {
    /// The shot to add to `salvo`, unless no cell can hold a craft.
    pub(super) fn next_shot(
        &mut self,
        prior: &Prior,
        tally: &Tally,
        salvo: &[usize],
        shortlist: &mut Shortlist,
        judge: &mut impl Judge,
    ) -> Option<usize> {
        let atlas = &*prior.atlas;
        if let Some(&last) = salvo.last() {
            self.census.plan(atlas, tally, last);
        }
        let best_chance = greatest(&self.census.chances);
        if best_chance <= 0.0 {
            return None;
        }
        let classes = 0..atlas.classes.len();
        let mut unfound = classes.clone().filter(|&class| is_unfound(atlas, tally, class));
        let smallest = unfound.next();
        let doubts = &self.census.doubts;
        let most_doubted = classes.max_by(|&a, &b| doubts[a].total_cmp(&doubts[b]))?;
        let quarry = smallest.unwrap_or(most_doubted);
        if atlas.classes[quarry].size == 1 {
            return Some(shortlist.likeliest(&self.census.chances));
        }
        let largest = unfound.next_back().unwrap_or(quarry);
        self.add_up_gains(atlas, tally, quarry, most_doubted);

        let chances = &self.census.chances;
        self.merits.clear();
        self.merits.extend(chances.iter().zip(&self.gains).map(|(&chance, gain)| {
            if chance > 0.0 { (gain[0] + gain[1]).max(0.0) + chance } else { 0.0 }
        }));
        shortlist.clear();
        shortlist.admit(&self.merits, 0.5 * greatest(&self.merits), MOST_TELLING);
        shortlist.admit(chances, 0.5 * best_chance, MOST_LIKELY);

        let cover = |class: usize| Cover {
            cells: self.census.cover(class, 0),
            unit: 1.0 / self.census.doubts[class],
            full: atlas.classes[class].full_cover,
        };
        let (quarry_cover, largest) = (cover(quarry), cover(largest));
        shortlist.describe(atlas, &Outlook { chances, best_chance, quarry: quarry_cover, largest });
        for (&cell, choice) in shortlist.cells.iter().zip(&mut shortlist.choices) {
            choice.features[SALVO_QUADS] = self.gains[cell];
            choice.features[SALVO_QUADS + 1] = self.prospects(atlas, tally, cell);
        }
        Some(shortlist.decide(self.stance(atlas, tally, smallest, salvo.len()), judge))
    }

    fn add_up_gains(&mut self, atlas: &Atlas, tally: &Tally, quarry: usize, most_doubted: usize) {
        self.gains.clear();
        self.gains.resize(atlas.cells, [0.0; 4]);
        let most_doubt = log2(self.census.doubts[most_doubted]).max(0.1);
        for (index, class) in atlas.classes.iter().enumerate() {
            let doubt = self.census.doubts[index];
            if doubt < 1.0001 {
                continue;
            }
            let unfound = f32::from(is_unfound(atlas, tally, index));
            let shares =
                [unfound, 1.0 - unfound, log2(doubt) / most_doubt, (index == quarry).into()];
            // One count is told for all of a class's craft together.
            let shares = shares.map(|share| share * (class.count as f32).sqrt());
            for (sums, &gain) in self.gains.iter_mut().zip(self.census.gains(index)) {
                *sums = add(*sums, shares.map(|share| share * gain));
            }
        }
    }

    /// Whether a cell is certain, its chance squared, its chance of holding a craft that the salvo
    /// is likely to hit already, and of holding one that has been found.
    fn prospects(&self, atlas: &Atlas, tally: &Tally, cell: usize) -> Quad {
        let chance = self.census.chances[cell];
        let (mut again, mut found) = (0.0, 0.0);
        for class in 0..atlas.classes.len() {
            let share = self.census.cover(class, 0)[cell] + self.census.cover(class, 1)[cell];
            let covered = self.census.covered(class);
            again += share * 4.0 * covered * (1.0 - covered);
            found += share * f32::from(!is_unfound(atlas, tally, class));
        }
        [(chance >= CERTAIN).into(), chance * chance, again, found]
    }

    fn stance(&self, atlas: &Atlas, tally: &Tally, quarry: Option<usize>, shot: usize) -> Stance {
        let classes = 0..atlas.classes.len();
        let unfound = classes.clone().filter(|&class| is_unfound(atlas, tally, class)).count();
        let phase = match (quarry.map(|class| atlas.classes[class].size), unfound) {
            (None, _) => 4,
            (Some(..=2), 1) => 0,
            (Some(..=2), _) => 1,
            (_, 1) => 2,
            _ => 3,
        };
        let in_hand = self.census.chances.iter().filter(|&&chance| chance > 0.9).count();
        let bits: f32 = self.census.doubts.iter().map(|&doubt| log2(doubt)).sum();
        let terms = [
            1.0,
            shot as f32 / (atlas.rules.shots() - 1).max(1) as f32,
            in_hand as f32 / (in_hand as f32 + 3.0),
            bits / (bits + 8.0),
        ];
        Stance { phase, terms }
    }
}

/// Whether some craft of a class has certainly not been hit, or most likely not.
fn is_unfound(atlas: &Atlas, tally: &Tally, class: usize) -> bool {
    let of = &atlas.classes[class];
    tally.hits[class] <= (of.count - 1) * of.size
}
