//! Working a review out, a step at a time.

use std::mem::discriminant;

use gridfront_rules::battle::{Board, Fleet, Game, PublicView, Salvo, Seat};

use super::heat::{BUDGET, HeatMap};
use super::luck::{Trials, WORK, WORK_OF_A_PIECE, work_of_a_turn};
use super::review::Review;
use super::turn::{ShotReview, TurnReview};
use crate::battle::counting::{Belief, Prior};
use crate::battle::players::aiming::Chooser;

/// The spots tried for all of a review's heat maps together: under a second.
const REVIEW_BUDGET: usize = 20_000_000;
/// With less budget than this for each, sampling is no better than the quick estimate.
const LEAST_BUDGET: usize = 50_000;
/// A reviewed turn is this much more work than one of `captain`'s.
const TURNS_OF_CAPTAIN: usize = 4;

const COSTLIEST: usize = 5;
const COSTLIEST_OF_A_KIND: usize = 2;

impl Review {
    /// Reviews a seat's shots. It would give the layout away, so there is none before the game is
    /// over, nor if the other side never placed its fleet.
    pub fn of(game: &Game, seat: Seat) -> Option<Self> {
        Some(Reviewer::new(game, seat)?.finish())
    }
}

/// A [`Review`] in the making, for a caller who may have to put it aside or drop it. The work is
/// bounded on every rule set.
///
/// ```
/// use gridfront_ai::battle::{Reviewer, Strength};
/// use gridfront_rules::Seed;
/// use gridfront_rules::battle::{Game, RuleSet, Seat, play_out};
///
/// let mut game = Game::new(RuleSet::builtin("salvo").unwrap(), Seed::new(1));
/// play_out(&mut game, &mut Strength::Random.player(), &mut Strength::Hunter.player())?;
/// let mut reviewer = Reviewer::new(&game, Seat::First).unwrap();
/// while reviewer.step() {
///     // Break off here if nobody is waiting any more.
/// }
/// assert!(reviewer.finish().costliest.is_empty());
/// # Ok::<(), gridfront_rules::battle::PlayerError>(())
/// ```
pub struct Reviewer {
    told: PublicView,
    seat: Seat,
    fleet: Fleet,
    /// The turns reviewed so far, and the position after them.
    turns: usize,
    board: Board,
    belief: Belief,
    heat: Option<HeatMap>,
    chooser: Chooser,
    work_left: usize,
    trials: Trials,
    shots: Vec<ShotReview>,
    costliest: Vec<TurnReview>,
}

impl Reviewer {
    /// Starts a review, if [`Review::of`] would give one.
    pub fn new(game: &Game, seat: Seat) -> Option<Self> {
        game.outcome()?;
        let fleet = Fleet::new(game.rules(), game.board(seat.other())?.craft()).ok()?;
        let belief = Belief::new(Prior::uniform(game.rules()));
        Some(Self {
            told: game.public_view(),
            seat,
            turns: 0,
            board: Board::from(fleet.clone()),
            heat: None,
            chooser: Chooser::new(belief.table()),
            work_left: WORK,
            trials: Trials::new(belief.table()),
            shots: Vec::new(),
            costliest: Vec::new(),
            fleet,
            belief,
        })
    }

    /// Reviews one turn, or has `captain` play one game. Returns false once nothing is left to do.
    pub fn step(&mut self) -> bool {
        let salvos = self.told.chart(self.seat).salvos();
        let Some(salvo) = salvos.get(self.turns).cloned() else {
            return self.trials.play(&self.fleet, (&self.belief, &self.board));
        };
        if self.work_left == 0 {
            return false;
        }
        let (budget, effort) = ((REVIEW_BUDGET / salvos.len()).min(BUDGET), self.chooser.effort());
        self.review_turn(&salvo, if budget < LEAST_BUDGET { 0 } else { budget });
        let pieces = self.chooser.effort().wrapping_sub(effort);
        let work =
            TURNS_OF_CAPTAIN * work_of_a_turn(self.belief.table()) + WORK_OF_A_PIECE * pieces;
        self.work_left = self.work_left.saturating_sub(work);
        true
    }

    /// Does the steps that are left.
    pub fn finish(mut self) -> Review {
        while self.step() {}
        let left_out = &self.told.chart(self.seat).salvos()[self.turns..];
        Review {
            captain_shots: self.trials.captain_shots(),
            luck: self.trials.luck(self.shots.len(), self.shots.iter().map(|shot| shot.cost).sum()),
            unreviewed: left_out.iter().map(|salvo| salvo.cells.len()).sum(),
            shots: self.shots,
            costliest: self.costliest,
        }
    }

    fn review_turn(&mut self, salvo: &Salvo, budget: usize) {
        let fresh = || HeatMap::from_belief(&self.belief, &mut self.chooser, budget);
        let heat = self.heat.take().unwrap_or_else(fresh);
        let news = salvo.cells.iter().any(|&cell| !self.board.is_shot(cell));
        self.turns += 1;
        let count = (self.turns, self.shots.len());
        let turn = TurnReview::fire(&salvo.cells, count, &self.belief, heat, &mut self.board);
        self.shots.extend(&turn.shots);
        if news {
            salvo.tell(|event| self.belief.observe(event));
        } else {
            self.heat = Some(turn.heat.clone());
        }
        self.keep_if_costly(turn);
    }

    fn keep_if_costly(&mut self, turn: TurnReview) {
        let kind_of = |turn: &TurnReview| turn.worst()?.reason.as_ref().map(discriminant);
        let kind @ Some(_) = kind_of(&turn) else { return };
        let rank = self.costliest.partition_point(|kept| kept.cost() >= turn.cost());
        self.costliest.insert(rank, turn);
        let mut alike = 0;
        self.costliest.retain(|kept| {
            alike += usize::from(kind_of(kept) == kind);
            kind_of(kept) != kind || alike <= COSTLIEST_OF_A_KIND
        });
        self.costliest.truncate(COSTLIEST);
    }
}
