//! Internal to Gridfront: a person's game in progress, shared by line mode, the full screen and
//! the browser. Front ends draw what it hands them and send it moves.
//!
//! This crate makes no promise of a stable interface.

pub mod battle;
mod save;

pub use save::{SaveFile, saved_games};

use gridfront_rules::Seed;

/// 128 bits from the system, which nobody can guess.
pub fn fresh_seed() -> Seed {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    Seed::new(u128::from_le_bytes(bytes))
}

pub mod hive;
