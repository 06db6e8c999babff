//! Hive: an exact solver, a generator of levels, a review for their authors, and siege waves.

mod bound;
mod generate;
mod layer;
mod random_map;
mod review;
mod search;
pub mod siege;
mod state;
mod sweep;
mod terrain;
#[cfg(test)]
mod tests;

pub use generate::{Difficulty, daily, generate};
pub use review::{Review, review};
pub use search::{Budget, Search, Solution};
