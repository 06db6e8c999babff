//! Battleship on the server.

mod coach;
mod engine;
mod picture;
mod routes;
mod state;

pub(crate) use coach::{hint, review};
pub(crate) use engine::{Battle, Engine, Opponents, let_computer_move};
pub(crate) use picture::{Picture, Rules};
pub(crate) use routes::{draft, join, play, rematch, start};
pub(crate) use state::{Invitation, Scene, State};
