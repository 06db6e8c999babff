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
mod scene;
mod viewer;

use gridfront_play::battle::Battle;
use gridfront_rules::battle::Seat;
use gridfront_store::fresh_seed;

use crate::canvas::Note;
use crate::runner::Runner;
use crate::screen::{Flow, Screen};
pub(crate) use viewer::Viewer;

/// The screen for a game: it is played if a person has a seat, and watched if not.
pub(crate) fn open(runner: Runner<Battle>) -> Box<dyn Screen> {
    match Seat::BOTH.into_iter().find(|&seat| runner.is_person(seat)) {
        Some(seat) => Box::new(play::Play::new(runner, seat)),
        None => Box::new(Viewer::watch(runner)),
    }
}

impl Runner<Battle> {
    /// Once the game is over, opens a new one with the seats swapped.
    fn open_rematch(&self) -> Flow {
        self.rematch(fresh_seed())
            .map_or(Flow::Stay, |next| Flow::Replace(open(self.successor(next))))
    }

    fn trouble(&self) -> Option<Note> {
        self.fault_notice().map(Note::refusal).or(self.unsaved())
    }
}
