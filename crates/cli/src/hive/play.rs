//! What `gridfront play` and `gridfront replay` do when the game is hive.

use anyhow::Result;
use gridfront_play::SaveFile;
use gridfront_play::hive::{Day, Difficulty, Replay, Session};
use gridfront_rules::Seed;
use gridfront_rules::hive::Record;
use gridfront_tui::Start;

use super::line_mode::LineMode;
use super::{draw, load_level, load_progress, seed_or_fresh};
use crate::play::Saving;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Hive")]
pub(crate) struct Flags {
    /// A level's number or name in the campaign, or its file [default: the next one to win]
    #[arg(long, value_name = "NAME|FILE", group = "hive_game", conflicts_with = "resume")]
    level: Option<String>,
    /// Everyone's level for today in UTC, or for a date such as 2026-12-25
    #[arg(long, value_name = "DATE", group = "hive_game", conflicts_with = "resume")]
    daily: Option<Option<Day>>,
    /// A newly generated level: easy, normal or hard
    #[arg(long, value_name = "DIFFICULTY", group = "hive_game", conflicts_with = "resume")]
    fresh: Option<Option<Difficulty>>,
    /// Hold out against endless waves
    #[arg(long, group = "hive_game", conflicts_with = "resume")]
    siege: bool,
    /// Do not say when the game is lost already
    #[arg(long)]
    no_warnings: bool,
}

impl Flags {
    /// The start of the game that the flags ask for.
    pub(crate) fn session(&self, seed: Option<Seed>) -> Result<Session> {
        Ok(if let Some(name) = &self.level {
            match load_level(name)? {
                level if level.is_siege() => Session::siege_on(level, seed_or_fresh(seed)),
                level => Session::new(level),
            }
        } else if let Some(day) = self.daily {
            Session::daily(day.unwrap_or_else(Day::today))
        } else if let Some(difficulty) = self.fresh {
            Session::fresh(seed_or_fresh(seed), difficulty.unwrap_or_default())
        } else if self.siege {
            Session::siege(seed_or_fresh(seed))
        } else {
            Session::campaign(load_progress().next_level()).expect("progress names a real level")
        })
    }

    /// Plays in line mode.
    pub(crate) fn play_lines(&self, session: Session, saving: Saving) -> Result<()> {
        let save = named_file(&session, saving)?;
        let game = LineMode::new(session, load_progress(), save);
        if self.no_warnings { game.without_warnings() } else { game }.run()
    }

    /// The same game for the full screen.
    pub(crate) fn full_screen(&self, session: Session, saving: Saving) -> Result<Start> {
        let file = named_file(&session, saving)?;
        Ok(Start::Hive { session: session.into(), file, warnings: !self.no_warnings })
    }
}

/// The file that the person named, written once to show that it can be.
fn named_file(session: &Session, saving: Saving) -> Result<Option<SaveFile>> {
    match saving {
        Saving::Named(mut file) => {
            file.claim(session.record())?;
            Ok(Some(file))
        }
        // A level that was only looked at is not worth a file.
        Saving::Automatic(_) => Ok(None),
    }
}

/// Shows a record turn by turn.
pub(crate) fn replay(record: Record) -> Result<()> {
    let replay = Replay::new(record);
    for frame in replay.frames() {
        match &frame.turn {
            None => say!("{}", draw::introduction(&frame.view))?,
            Some(turn) => say!("{}", draw::turn(turn))?,
        }
        say!("\n{}\n", draw::position(&frame.view, false).trim_end())?;
    }
    let end = replay.frame(replay.last()).view;
    Ok(say!("{}", end.ending.unwrap_or_else(|| format!("Stopped on turn {}", end.turn)))?)
}
