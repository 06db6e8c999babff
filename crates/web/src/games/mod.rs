//! What all games on the server share: their links, their place in memory and their store.

mod desk;
mod hall;
mod presence;
mod store;
mod table;
mod token;

pub(crate) use desk::{Desk, Occupant, Place, Role};
pub(crate) use hall::Hall;
pub(crate) use presence::Attendance;
pub(crate) use store::Store;
pub(crate) use table::{Played, Snapshot, Table};
pub(crate) use token::{GameId, Key, Token};
