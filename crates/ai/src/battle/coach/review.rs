//! How well one side shot, looking back.

use gridfront_rules::Seed;
use gridfront_rules::battle::{Board, Cell, Fleet, Game, Report, Seat};

use super::heat::{BUDGET, HeatMap};
use crate::battle::counting::{Belief, Prior};
use crate::battle::players::Drill;

/// The spots tried for all of a review's heat maps together: under a second.
const REVIEW_BUDGET: usize = 20_000_000;
/// With less budget than this for each, sampling is no better than the quick estimate.
const LEAST_BUDGET: usize = 50_000;

/// `captain`'s luck varies with its dice, so it plays the layout up to this often.
const CAPTAIN_GAMES: usize = 25;

/// A shot that gave up less chance than this is as good as the best, as far as sampling can tell.
const NEGLIGIBLE: f32 = 0.03;

/// One shot, beside the best that was on offer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShotReview {
    /// Its place among the seat's shots, from 1.
    pub number: usize,
    /// The seat's turn in which it was fired, from 1.
    pub turn: usize,
    /// Where it fell.
    pub cell: Cell,
    /// Whether it did damage.
    pub hit: bool,
    /// Its chance of a hit, given what the shooter had been told.
    pub chance: f32,
    /// The likeliest cell. The shots of a salvo are set against as many different cells.
    pub best: Cell,
    /// That cell's chance.
    pub best_chance: f32,
}

impl ShotReview {
    /// The chance that the shot gave up.
    pub fn regret(&self) -> f32 {
        self.best_chance - self.chance
    }
}

/// One side's shots in a game, each set beside the best on offer.
///
/// ```
/// use gridfront_ai::battle::{Review, Strength};
/// use gridfront_rules::Seed;
/// use gridfront_rules::battle::{Game, RuleSet, Seat, play_out};
///
/// let mut game = Game::new(RuleSet::builtin("fleet").unwrap(), Seed::new(1));
/// play_out(&mut game, &mut Strength::Random.player(), &mut Strength::Hunter.player())?;
/// let review = Review::of(&game, Seat::First).unwrap();
/// let worst = review.worst(3)[0];
/// assert!(!worst.hit && worst.chance < worst.best_chance);
/// # Ok::<(), gridfront_rules::battle::PlayerError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The shots, in order.
    pub shots: Vec<ShotReview>,
    /// The shots that `captain` needs to destroy the same layout: the median of several games.
    /// There is no such figure for a free fleet, which `captain` does not play.
    pub captain_shots: Option<usize>,
}

impl Review {
    /// Reviews a seat's shots. It would give the layout away, so there is none before the game is
    /// over, nor if the other side never placed its fleet.
    pub fn of(game: &Game, seat: Seat) -> Option<Self> {
        game.outcome()?;
        let rules = game.rules();
        let fleet = Fleet::new(rules, game.board(seat.other())?.craft()).ok()?;
        let view = game.public_view();
        let salvos = view.chart(seat).salvos();
        let budget = (REVIEW_BUDGET / salvos.len().max(1)).min(BUDGET);
        let budget = if budget < LEAST_BUDGET { 0 } else { budget };

        let mut drill = Drill::for_rules(rules);
        let mut belief = Belief::new(Prior::uniform(rules));
        let mut board = Board::from(fleet.clone());
        let mut shots = Vec::new();
        let mut known: Option<HeatMap> = None;
        for (turn, salvo) in salvos.iter().enumerate() {
            let heat = known.get_or_insert_with(|| HeatMap::from_belief(&belief, budget));
            let offers = match_offers(heat, &salvo.cells);
            let mut news = false;
            for (&cell, (chance, best)) in salvo.cells.iter().zip(offers) {
                news |= !board.is_shot(cell);
                let hit = board.strike(cell).is_hit();
                let best_chance = if best == cell { chance } else { heat.chance(best) };
                let (number, turn) = (shots.len() + 1, turn + 1);
                shots.push(ShotReview { number, turn, cell, hit, chance, best, best_chance });
            }
            if news {
                salvo.tell(|event| belief.observe(event));
                known = None;
            }
        }

        let cost = if rules.report() == Report::Counts { 4 } else { 1 } * rules.grid().cell_count();
        let games = (10_000 / cost).clamp(1, CAPTAIN_GAMES);
        let captain_shots = (!rules.free_fleet()).then(|| {
            let mut dice = Seed::new(0).dice();
            let mut needed: Vec<usize> =
                (0..games).map(|_| drill.sink(&fleet, &mut dice)).collect();
            needed.sort_unstable();
            needed[games / 2]
        });
        Some(Self { shots, captain_shots })
    }

    /// Up to `count` shots that missed and gave up the most chance, the worst first.
    pub fn worst(&self, count: usize) -> Vec<ShotReview> {
        let misses = self.shots.iter().filter(|shot| !shot.hit && shot.regret() > NEGLIGIBLE);
        let mut misses: Vec<ShotReview> = misses.copied().collect();
        misses.sort_by(|a, b| b.regret().total_cmp(&a.regret()));
        misses.truncate(count);
        misses
    }

    /// The shots' chances as a share of the best on offer, from 0 to 1.
    pub fn accuracy(&self) -> f32 {
        let offered: f32 = self.shots.iter().map(|shot| shot.best_chance).sum();
        let taken: f32 = self.shots.iter().map(|shot| shot.chance).sum();
        if offered > 0.0 { taken / offered } else { 1.0 }
    }
}

/// For each shot of a salvo, its chance and the cell to set it against: its own if that is among
/// the best, and otherwise the best one that the salvo passed over.
fn match_offers(heat: &HeatMap, salvo: &[Cell]) -> Vec<(f32, Cell)> {
    let best = heat.best(salvo.len());
    let mut passed_over = best.iter().copied().filter(|cell| !salvo.contains(cell));
    let offer = |(index, &cell): (usize, &Cell)| {
        let repeated = salvo[..index].contains(&cell);
        let chance = if repeated { 0.0 } else { heat.chance(cell) };
        let among_best = !repeated && best.contains(&cell);
        (chance, if among_best { cell } else { passed_over.next().unwrap_or(cell) })
    };
    salvo.iter().enumerate().map(offer).collect()
}
