//! Choosing a salvo without search: estimate the chances, shortlist cells, and score them.

use gridfront_rules::Dice;

use super::atlas::Atlas;
use super::belief::{Belief, Evidence};
use super::room::Prior;
use super::salvo::Planner;
use super::shortlist::{Judge, Shortlist};
use super::survey::Survey;
use super::terrain::{Cover, Outlook};
use super::tracker::{Finding, Tracker};
use super::weights::Stance;
use super::wide::widely;

/// A chance this high is taken for certainty.
pub(super) const CERTAIN: f32 = 0.999;

/// A cell is shortlisted if it has this share of the best chance.
const HUNTING_FLOOR: f32 = 0.7;
const CHASING_FLOOR: f32 = 0.6;

/// At most one cell in so many is shortlisted, within these bounds.
const CELLS_A_CHOICE: usize = 12;
const MOST_CHOICES: (usize, usize) = (20, 48);

/// The working memory for choosing shots. It holds nothing about a game but its lots.
pub(super) struct Gunner {
    survey: Survey,
    planner: Planner,
    shortlist: Shortlist,
    /// The position as it would be if the salvo's earlier shots miss.
    supposed: Option<Tracker>,
    /// Roughly how many layouts agreed with the reports at the last choice.
    pub(super) layouts: f64,
}

impl Gunner {
    pub(super) fn new(atlas: &Atlas) -> Self {
        Self {
            survey: Survey::default(),
            planner: Planner::default(),
            shortlist: Shortlist::new(atlas),
            supposed: None,
            layouts: 0.0,
        }
    }

    /// Draws the lots that settle ties throughout a game.
    pub(super) fn draw_lots(&mut self, dice: &mut Dice) {
        self.shortlist.lots.fill_with(|| dice.fraction() as f32);
    }

    /// A running count of the pieces tried in explaining hits.
    pub(super) fn effort(&self) -> usize {
        self.survey.effort
    }

    /// The quick estimate of each cell's chance.
    pub(super) fn chances(&mut self, belief: &Belief) -> &[f32] {
        match &belief.evidence {
            Evidence::Each(tracker) => {
                self.survey.take(&belief.prior, tracker);
                self.layouts = self.survey.layouts;
                &self.survey.chances
            }
            Evidence::Counts(tally) => {
                self.planner.census.take(&belief.prior, tally);
                self.layouts = self.planner.census.layouts;
                &self.planner.census.chances
            }
        }
    }

    /// Replaces `salvo` by `count` cells, all different and unshot if there are so many.
    pub(super) fn choose(
        &mut self,
        belief: &Belief,
        count: usize,
        judge: &mut impl Judge,
        salvo: &mut Vec<usize>,
    ) {
        let prior = &*belief.prior;
        salvo.clear();
        self.chances(belief);
        while salvo.len() < count {
            let likely = match &belief.evidence {
                Evidence::Each(tracker) => self.next_shot(prior, tracker, salvo, judge),
                Evidence::Counts(tally) => {
                    self.planner.next_shot(prior, tally, salvo, &mut self.shortlist, judge)
                }
            };
            salvo.push(likely.unwrap_or_else(|| self.any_cell(belief, salvo)));
        }
    }

    /// A cell for when none can hold a craft: the salvo has shots to spare, or a report was false.
    fn any_cell(&self, belief: &Belief, salvo: &[usize]) -> usize {
        let lots = &self.shortlist.lots;
        let unshot = (0..lots.len()).filter(|cell| !belief.is_shot(*cell) && !salvo.contains(cell));
        unshot.max_by(|&a, &b| lots[a].total_cmp(&lots[b])).unwrap_or(0)
    }

    fn next_shot(
        &mut self,
        prior: &Prior,
        known: &Tracker,
        salvo: &[usize],
        judge: &mut impl Judge,
    ) -> Option<usize> {
        let mut tracker = known;
        if let Some(&last) = salvo.last() {
            let supposed = self.supposed.get_or_insert_with(|| known.clone());
            if salvo.len() == 1 {
                supposed.copy_from(known);
            }
            // A long salvo would be spent on ever less likely ways of continuing one hit.
            let overdone = salvo.len() > 2 && known.is_touched(&prior.atlas, last);
            if self.survey.chances[last] < 0.5 && !overdone {
                supposed.note(prior, last, Finding::Water);
                self.survey.take(prior, supposed);
            }
            salvo.iter().for_each(|&cell| self.survey.chances[cell] = 0.0);
            tracker = supposed;
        }
        let chances = &self.survey.chances;
        let best_chance = greatest(chances);
        if best_chance <= 0.0 {
            return None;
        }
        let atlas = &*prior.atlas;
        let mut afloat = (0..atlas.classes.len()).filter(|&class| tracker.afloat[class] > 0);
        let quarry = afloat.next()?;
        if best_chance >= CERTAIN || atlas.classes[quarry].size == 1 {
            return Some(self.shortlist.likeliest(chances));
        }
        let floor = if tracker.leads.is_empty() { HUNTING_FLOOR } else { CHASING_FLOOR };
        self.shortlist.clear();
        let most = (atlas.cells / CELLS_A_CHOICE).clamp(MOST_CHOICES.0, MOST_CHOICES.1);
        self.shortlist.admit(chances, floor * best_chance, most);
        if let [only] = self.shortlist.cells[..] {
            return Some(only);
        }
        let cover = |class: usize| Cover {
            cells: tracker.room.cover(atlas, class),
            unit: 1.0,
            full: atlas.classes[class].full_cover,
        };
        let largest = cover(afloat.next_back().unwrap_or(quarry));
        let outlook = Outlook { chances, best_chance, quarry: cover(quarry), largest };
        self.shortlist.describe(atlas, &outlook);
        Some(self.shortlist.decide(stance(atlas, tracker, quarry), judge))
    }
}

fn stance(atlas: &Atlas, tracker: &Tracker, quarry: usize) -> Stance {
    let class = &atlas.classes[quarry];
    let phase = match (tracker.leads.is_empty(), class.size) {
        (true, ..=2) => 0,
        (true, 3) => 1,
        (true, _) => 2,
        (false, ..=2) => 3,
        (false, _) => 4,
    };
    let afloat: usize = tracker.afloat.iter().sum();
    let room = tracker.room.totals[quarry] / class.spots.len().max(1) as f32;
    let next = (quarry..atlas.classes.len()).find(|&c| tracker.afloat[c] > (c == quarry).into());
    let rival = next.map_or(0.0, |next| (3.0 / atlas.classes[next].size as f32).min(1.0));
    Stance { phase, terms: [1.0, 1.0 / afloat as f32, room, rival] }
}

/// The greatest of some numbers, or 0. Positive floats are ordered as their bits are, and a
/// maximum of integers is one that the compiler may vectorise.
#[inline]
pub(super) fn greatest(values: &[f32]) -> f32 {
    widely(
        #[inline(always)]
        || {
            let mut most = 0;
            for value in values {
                most = most.max(value.to_bits() as i32);
            }
            f32::from_bits(most as u32)
        },
    )
}
