//! Battleship: playing, watching and replaying every rule set.

mod aim;
mod board;
mod coach;
mod cover;
mod face;
mod keys;
mod panels;
mod placing;
mod plan;
mod play;
mod runner;
mod scene;
mod viewer;

use gridfront_play::battle::Session;
use gridfront_rules::battle::Seat;

use crate::screen::Screen;
pub(crate) use viewer::Viewer;

/// The screen for a game: it is played if a person has a seat, and watched if not.
pub(crate) fn open(session: Session) -> Box<dyn Screen> {
    start(runner::Runner::new(session))
}

/// As [`open`], and the game is saved in the data folder.
pub(crate) fn open_saved(session: Session) -> Box<dyn Screen> {
    start(runner::Runner::saved(session))
}

fn start(runner: runner::Runner) -> Box<dyn Screen> {
    match Seat::BOTH.into_iter().find(|&seat| runner.is_person(seat)) {
        Some(seat) => Box::new(play::Play::new(runner, seat)),
        None => Box::new(Viewer::watch(runner)),
    }
}
