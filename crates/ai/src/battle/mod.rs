//! Players and a coach for every Battleship rule set.
//!
//! [`Strength`] names the built-in players. [`HeatMap`] gives hints during a game, and [`Review`]
//! looks back on one. All of them think for a fixed amount of work, so a seed gives the same game
//! on every machine.
//!
//! ```
//! use gridfront_ai::battle::Strength;
//! use gridfront_rules::Seed;
//! use gridfront_rules::battle::{Game, RuleSet, Seat, play_out};
//!
//! let mut game = Game::new(RuleSet::builtin("classic").unwrap(), Seed::new(1));
//! let (mut first, mut second) = (Strength::Random.player(), Strength::Captain.player());
//! assert_eq!(play_out(&mut game, &mut first, &mut second)?.winner, Some(Seat::Second));
//! # Ok::<(), gridfront_rules::battle::PlayerError>(())
//! ```

mod admiral;
mod atlas;
mod belief;
mod captain;
mod census;
mod endgame;
mod explain;
mod gunner;
mod habits;
mod heat;
mod hiding;
mod hunter;
mod layouts;
mod random;
mod review;
mod room;
mod salvo;
mod shortlist;
mod strength;
mod survey;
mod suspects;
mod tally;
mod terrain;
mod tracker;
mod weights;
mod wide;

use gridfront_rules::battle::{Briefing, Fleet, Halt};

pub use heat::HeatMap;
pub use review::{Review, ShotReview};
pub use strength::{Strength, UnknownStrength};

/// What this crate's benchmark and its fitting of weights need. It may change in any release.
#[doc(hidden)]
pub mod workshop {
    pub use super::admiral::Admiral;
    pub use super::captain::{Drill, fire};
    pub use super::shortlist::{Choice, Judge};
    pub use super::weights::{FEATURES, PHASES, Stance, TERMS, Weights, score};
}

fn unbriefed() -> Halt {
    Halt::Error("the player was asked to move before a game started".into())
}

fn random_fleet(briefing: Option<&Briefing>) -> Result<Fleet, Halt> {
    let briefing = briefing.ok_or_else(unbriefed)?;
    Ok(Fleet::random(&briefing.rules, &mut briefing.layout_seed.dice())?)
}
