//! Battleship for people: seats, manners, saving, and the words and marks that front ends share.

pub mod marks;
mod session;
mod typed;
pub mod words;

pub use session::{Contestant, Refusal, Session, check_aim};
pub use typed::typed_moves;
