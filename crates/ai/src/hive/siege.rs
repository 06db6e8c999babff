//! The siege: one large map, and seeded waves that grow without end.
//!
//! ```
//! use gridfront_ai::hive::siege;
//! use gridfront_rules::{Seed, hive::{Game, Move}};
//!
//! let mut game = Game::new(siege::level());
//! while game.outcome().is_none() {
//!     for hornet in siege::announcements(Seed::new(1), &game) {
//!         game.announce(hornet)?;
//!     }
//!     game.play(Move::Wait)?;
//! }
//! assert!(game.turn() < 30);
//! # Ok::<(), gridfront_rules::hive::PlayError>(())
//! ```

use gridfront_rules::Seed;
use gridfront_rules::hive::{Arrival, Game, Level, limits};

const FIRST_WAVE_TURN: u32 = 3;
const TURNS_BETWEEN_WAVES: u32 = 6;
/// A wave is announced this many turns before its first hornet.
const NOTICE: u32 = 10;
const LARGEST_WAVE: usize = 12;

/// The siege's level, with no hornets yet.
pub fn level() -> Level {
    include_str!("siege.toml").parse().expect("the siege's level is well formed")
}

/// The hornets that a siege should [`announce`](Game::announce) now, which is none on most turns.
/// The waves depend on the seed and the number of lanes, never on the player's moves.
pub fn announcements(seed: Seed, game: &Game) -> Vec<Arrival> {
    if !game.level().is_siege() || game.outcome().is_some() {
        return Vec::new();
    }
    let known_until = game.coming().last().map_or(game.turn(), |(_, hornet)| hornet.turn);
    (FIRST_WAVE_TURN..=game.turn().saturating_add(NOTICE))
        .step_by(TURNS_BETWEEN_WAVES as usize)
        .enumerate()
        .filter(|&(_, start)| start > known_until)
        .flat_map(|(number, start)| wave(seed, number, start, game.level().map().lanes()))
        .collect()
}

/// Most of a wave comes down one lane, a different one each time, so that the others can rebuild.
fn wave(seed: Seed, number: usize, start: u32, lanes: usize) -> Vec<Arrival> {
    let mut dice = seed.derive("siege wave", number as u64).dice();
    let first_lane = seed.derive("siege lane", 0).dice().below(lanes);
    let in_range = |amount: usize| amount.min(limits::NUMBER as usize) as u32;
    let mut hornets: Vec<Arrival> = (0..(4 + number / 2).min(LARGEST_WAVE))
        .map(|_| {
            let usual_health = 14 + number;
            let stray = if dice.below(3) == 0 { dice.below(lanes) } else { 0 };
            Arrival {
                turn: start + dice.below(TURNS_BETWEEN_WAVES as usize / 2) as u32,
                health: in_range(usual_health / 2 + dice.below(usual_health)),
                attack: in_range(9 + number / 4 + dice.below(4)),
                lane: 1 + (first_lane + number + stray) % lanes,
            }
        })
        .collect();
    hornets.sort_by_key(|hornet| hornet.turn);
    hornets
}
