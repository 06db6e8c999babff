//! The coach after a game.

use gridfront_ai::battle as coach;
use gridfront_rules::battle::{Cell, Game, Seat};
use gridfront_text::plural;
use serde::Serialize;
use ts_rs::TS;

use super::Battle;
use super::hint::share;
use super::waters::Point;
use super::words::percent;
use crate::{Game as _, Refusal};

const WORST_SHOWN: usize = 3;

/// How well one seat shot.
#[derive(Clone, Default, Serialize, TS)]
pub struct Review {
    /// The whole game in a sentence or two.
    pub summary: Vec<String>,
    /// Every shot in order.
    pub shots: Vec<ReviewedShot>,
    /// The costliest shots, worst first, as indices into `shots`.
    pub worst: Vec<usize>,
}

/// A shot beside the best that was on offer.
#[derive(Clone, Serialize, TS)]
pub struct ReviewedShot {
    /// The shooter's turn, from 1.
    pub turn: usize,
    /// Where it fell, and the best cell.
    #[serde(skip)]
    pub cells: [Cell; 2],
    at: Point,
    /// Whether it hit.
    pub hit: bool,
    chance: f64,
    best: Point,
    best_chance: f64,
    /// Its chance and the best cell's, in whole percent.
    pub percents: [u8; 2],
    /// The same in a sentence.
    pub text: String,
}

impl Review {
    /// Goes through a seat's shots in a finished game, which takes a moment.
    pub fn of(game: &Game, seat: Seat) -> Self {
        let Some(review) = coach::Review::of(game, seat).filter(|found| !found.shots.is_empty())
        else {
            return Self { summary: vec!["No shots were fired.".to_owned()], ..Self::default() };
        };
        let rules = game.rules();
        let shot = |shot: &coach::ShotReview| {
            let [cell, best] = [shot.cell, shot.best].map(|cell| rules.grid().label(cell));
            let percents @ [had, could] = [shot.chance, shot.best_chance].map(percent);
            ReviewedShot {
                turn: shot.turn,
                cells: [shot.cell, shot.best],
                at: Point::of(rules, shot.cell),
                hit: shot.hit,
                chance: share(shot.chance),
                best: Point::of(rules, shot.best),
                best_chance: share(shot.best_chance),
                percents,
                text: format!(
                    "Shot {} at {cell} had {had}%, when {best} had {could}%.",
                    shot.number
                ),
            }
        };
        let own = format!(
            "{}, {}. They had {}% of the best chances on offer.",
            plural(review.shots.len(), "shot"),
            plural(review.shots.iter().filter(|shot| shot.hit).count(), "hit"),
            percent(review.accuracy()),
        );
        let captain = (review.captain_shots)
            .map(|shots| format!("captain needs {} for the same layout.", plural(shots, "shot")));
        Self {
            summary: [own].into_iter().chain(captain).collect(),
            shots: review.shots.iter().map(shot).collect(),
            worst: review.worst(WORST_SHOWN).iter().map(|shot| shot.number - 1).collect(),
        }
    }

    /// The summary, with the costliest shots after its first sentence.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let worst = self.worst.iter().map(|&index| &self.shots[index].text);
        self.summary[..1].iter().chain(worst).chain(&self.summary[1..]).map(String::as_str)
    }
}

impl Battle {
    /// The review of a seat's shots, once it can give no fleet away.
    pub fn review(&self, seat: Seat) -> Result<Review, Refusal> {
        let secret = Refusal::Forbidden("a game is reviewed once it is over");
        self.is_over().then(|| Review::of(&self.game, seat)).ok_or(secret)
    }
}
