//! A game as a page shows it: shot by shot, beside the coach's choice.

use gridfront_ai::battle::{Review, ShotReview};
use gridfront_play::battle::words::percent;
use gridfront_rules::battle::{Board, Grid};
use gridfront_text::plural;

use super::content::Sample;

/// How many of the worst misses are listed.
const WORST: usize = 3;

/// A cell this likely lies beside a hit, or is nearly the last place left.
const PROMISING: f32 = 0.4;

pub(super) struct Step {
    pub(super) number: usize,
    pub(super) cell: usize,
    /// The coach's cell.
    pub(super) best: usize,
    pub(super) text: String,
}

pub(super) struct Coaching {
    pub(super) caption: String,
    pub(super) verdict: Vec<String>,
    pub(super) worst: Vec<Step>,
    pub(super) steps: Vec<Step>,
    /// The board that was shot at.
    pub(super) target: Board,
}

impl Coaching {
    pub(super) fn of(sample: &Sample) -> Option<Self> {
        let review = Review::of(&sample.game, sample.seat)?;
        let grid = sample.game.rules().grid();
        Some(Self {
            caption: sample.caption.clone(),
            verdict: verdict(&review),
            worst: review.worst(WORST).iter().map(|shot| step(grid, shot)).collect(),
            steps: review.shots.iter().map(|shot| step(grid, shot)).collect(),
            target: sample.game.board(sample.seat.other())?.clone(),
        })
    }

    /// The number of the first shot at a cell.
    pub(super) fn first_shot(&self, cell: usize) -> Option<usize> {
        self.steps.iter().find(|step| step.cell == cell).map(|step| step.number)
    }
}

fn step(grid: Grid, shot: &ShotReview) -> Step {
    let (chance, best_chance) = (percent(shot.chance), percent(shot.best_chance));
    let result = if shot.hit { "hit" } else { "missed" };
    let coach = if best_chance > chance {
        format!("The coach would have shot {}, with {best_chance}%.", grid.label(shot.best))
    } else {
        "The coach had nothing better.".to_owned()
    };
    let (number, cell) = (shot.number, grid.label(shot.cell));
    Step {
        number,
        cell: shot.cell.index(),
        best: if best_chance > chance { shot.best } else { shot.cell }.index(),
        text: format!("Shot {number} at {cell} {result}; its chance was {chance}%. {coach}"),
    }
}

/// How good the shots were, and the habits that cost the most.
fn verdict(review: &Review) -> Vec<String> {
    let shots = &review.shots;
    let mut sentences = vec![format!(
        "In the game below, your {} had {}% of the best chances on offer.",
        plural(shots.len(), "shot"),
        percent(review.accuracy())
    )];
    if let Some(needed) = review.captain_shots {
        sentences[0] += &format!(" The built-in captain needs about {needed} for the same fleet.");
    }
    let count = |is: &dyn Fn(&ShotReview) -> bool| shots.iter().filter(|shot| is(shot)).count();
    let is_repeat =
        |shot: &ShotReview| shots[..shot.number - 1].iter().any(|old| old.cell == shot.cell);
    let habits = [
        (
            count(&is_repeat),
            "went to a cell that was shot before. Keep a set of the cells that you have tried.",
        ),
        (
            count(&|shot| shot.best_chance >= PROMISING && shot.chance < shot.best_chance / 2.0),
            "passed over a very likely cell. After a hit, finish that craft before you search again.",
        ),
        (
            count(&|shot| shot.chance == 0.0 && !shot.hit && !is_repeat(shot)),
            "went where no craft could be. Check that one which is still afloat fits there.",
        ),
    ];
    let shown = habits.into_iter().filter(|&(count, _)| count > 0);
    sentences.extend(shown.map(|(count, advice)| format!("{} {advice}", plural(count, "shot"))));
    sentences
}
