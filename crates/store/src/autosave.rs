//! Keeping a game, and what it has earned, on disk while it is played.

use std::path::PathBuf;

use gridfront_files::FileError;
use gridfront_play::hive::Achievement;
use gridfront_play::{Game, Session, Summary};
use gridfront_rules::Record;

use crate::{SaveFile, change_progress, today};

/// Writes a session's record whenever the session says so. The default one keeps nothing.
#[derive(Default)]
pub struct Autosave {
    is_on: bool,
    /// One in the data folder is made at the first move, so that a look leaves nothing behind.
    file: Option<SaveFile>,
    failure: Option<String>,
}

/// How a game stood when the person left it.
pub struct Parting {
    /// The game.
    pub summary: Summary,
    /// Its record, if it has one.
    pub file: Option<PathBuf>,
    /// Why the last moves are not saved.
    pub failure: Option<String>,
}

impl Autosave {
    /// To a new file in the data folder.
    pub fn automatic() -> Self {
        Self { is_on: true, ..Self::default() }
    }

    /// To this file. A new one is written at once, to show before any move that it can be.
    pub fn to(mut file: SaveFile, record: &Record) -> Result<Self, FileError> {
        if !file.exists() {
            file.write(record)?;
        }
        let failure = note(record).err().map(|cause| cause.to_string());
        Ok(Self { is_on: true, file: Some(file), failure })
    }

    /// For the game that follows this one, which gets a file of its own.
    pub fn successor(&self) -> Self {
        Self { is_on: self.is_on, ..Self::default() }
    }

    /// Call it after every change. A failure does not stop the game, and the next call tries again.
    pub fn follow(&mut self, session: &mut Session<impl Game>) {
        if self.is_on && session.needs_saving(self.file.is_some()) {
            let saved = self.write(session);
            self.failure = saved.err().map(|cause| cause.to_string());
        }
    }

    fn write(&mut self, session: &mut Session<impl Game>) -> Result<(), FileError> {
        if let Some(finished) = session.to_set_aside() {
            SaveFile::automatic(finished)?.write(finished)?;
            session.mark_set_aside();
        }
        let record = session.record();
        // A win counts even if its record cannot be written.
        let noted = note(&record);
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(SaveFile::automatic(&record)?),
        };
        file.write(&record).and(noted).map(|()| session.mark_saved())
    }

    /// Why the last move is not on disk, if it is not.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// What to tell a person who leaves now.
    pub fn parting(&self, session: &Session<impl Game>) -> Parting {
        let file = self.file.as_ref().filter(|file| file.exists());
        Parting {
            summary: Summary::of(&session.record()),
            file: file.map(|file| file.path().to_owned()),
            failure: self.failure.clone(),
        }
    }
}

fn note(record: &Record) -> Result<(), FileError> {
    let earned = Achievement::of(record, today());
    earned.map_or(Ok(()), |earned| change_progress(|progress| progress.note(earned)))
}
