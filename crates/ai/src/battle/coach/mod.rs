//! Advice for people: hints during a game, and a review after it.

mod heat;
mod review;

pub use heat::HeatMap;
pub use review::{Review, ShotReview};
