//! What all games on the server share: their links, their place in memory and their store.

mod live;
mod presence;
mod registry;
mod seating;
mod store;
mod token;

pub(crate) use live::{LiveGame, Snapshot};
pub(crate) use registry::Games;
pub(crate) use seating::{Occupant, Place, Role, Seating};
pub(crate) use store::Store;
pub(crate) use token::{GameId, Key, Token};
