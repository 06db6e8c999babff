//! Internal to Gridfront: the full-screen terminal.
//!
//! A stack of screens takes keys and draws on a canvas. Screens hold no rules: they draw the views
//! of `gridfront-play` and send it moves. Whatever may be slow runs as a job on another thread.
//!
//! This crate makes no promise of a stable interface.

mod app;
mod battle;
mod canvas;
mod hive;
mod input;
mod job;
mod menu;
mod palette;
mod playback;
mod screen;
mod sheet;
mod terminal;
#[cfg(test)]
mod tests;
mod waiting;

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use gridfront_play::SaveFile;
use gridfront_rules::{Record, Seed};

use app::App;
use palette::Look;
use screen::Screen;

/// The first screen. Leaving it ends the program.
pub enum Start {
    /// The main menu.
    Menu,
    /// A Battleship game, which is watched if no person has a seat.
    Battle(Box<gridfront_play::battle::Session>),
    /// A game of hive.
    Hive {
        /// The game.
        session: Box<gridfront_play::hive::Session>,
        /// Its file. Without one it is saved in the data folder.
        file: Option<SaveFile>,
        /// False to keep quiet about a game that is lost already, whatever the setting.
        warnings: bool,
    },
    /// A record in the replay viewer.
    Replay(Record),
}

impl Start {
    fn screen(self) -> Box<dyn Screen> {
        match self {
            Self::Menu => menu::home(),
            Self::Battle(session) => battle::open(*session),
            Self::Hive { session, file, warnings } => {
                Box::new(hive::Play::new(*session, hive::Keeper::on_disk(file, warnings)))
            }
            Self::Replay(Record::Battle(record)) => Box::new(battle::Viewer::replay(*record)),
            Self::Replay(Record::Hive(record)) => Box::new(hive::Viewer::new(*record)),
            Self::Replay(_) => Box::new(sheet::Sheet::failure("this game has no viewer")),
        }
    }
}

/// How a game stood when the user left.
pub struct Parting {
    /// How it ended, if it did.
    pub ending: Option<String>,
    /// Its seed, once that is no secret.
    pub seed: Option<Seed>,
    /// Its record.
    pub file: Option<PathBuf>,
    /// Why the last moves are not in it.
    pub save_failure: Option<String>,
}

/// Whether keys come from a terminal, and output goes to one that can show a full screen.
pub fn has_terminal() -> bool {
    let dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !dumb
}

/// Takes over the terminal until the user leaves, and tells of the game that was open then.
///
/// It is the last thing that a program does, since it keeps hold of the keyboard and the signals.
pub fn run(start: Start, ascii: bool) -> io::Result<Option<Parting>> {
    let colour = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    terminal::run(App::new(start.screen(), Look { colour, ascii }))
}
