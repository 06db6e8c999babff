//! The built-in players.

mod admiral;
pub(super) mod aiming;
mod captain;
mod endgame;
mod endgame_layouts;
mod habits;
mod hiding;
mod hunter;
mod random;
mod strength;

pub use admiral::Admiral;
pub use captain::{Drill, fire};
pub use strength::{Strength, UnknownStrength};
