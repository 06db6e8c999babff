//! Records on disk, rewritten after every move.

use std::fs;
use std::path::{Path, PathBuf};

use gridfront_files::{self as files, FileError};
use gridfront_play::Summary;
use gridfront_rules::Record;

/// The file that a game is saved in. Each write replaces it in one step, so a killed game is
/// found as it was after some move.
#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    /// What the file holds if nobody else has touched it; `None` before it exists.
    written: Option<String>,
}

impl SaveFile {
    /// A file that the first write creates, and that must not exist by then.
    pub fn create(path: &Path) -> Self {
        Self { path: path.to_owned(), written: None }
    }

    /// A new file in the data folder, named by the time and the game.
    pub(crate) fn automatic(record: &Record) -> Result<Self, FileError> {
        let folder = games_folder()?;
        let game = Summary::of(record).file_name();
        let time = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S");
        // Two games may start within one second.
        let tag = crate::fresh_seed().number() as u16;
        let path = folder.join(format!("{time}-{game}-{tag:04x}.record"));
        Ok(Self { path, written: None })
    }

    /// A file to go on with, and the game in it.
    pub fn open(path: &Path) -> Result<(Self, Record), FileError> {
        let text = files::read(path, files::MOVES_LIMIT)?;
        let record = Record::read(&text).map_err(|error| FileError::new(path, error))?;
        Ok((Self { path: path.to_owned(), written: Some(text) }, record))
    }

    /// The unfinished game that was played last and is `wanted`.
    pub fn last_unfinished(
        wanted: impl Fn(&Record) -> bool,
    ) -> Result<Option<(Self, Record)>, FileError> {
        Ok(saved_games()?
            .into_iter()
            .filter_map(|path| Self::open(&path).ok())
            .find(|(_, record)| !record.is_over() && wanted(record)))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the game has been saved at all.
    pub(crate) fn exists(&self) -> bool {
        self.written.is_some()
    }

    /// Saves a record, unless that would wipe out what another program has put there.
    pub(crate) fn write(&mut self, record: &Record) -> Result<(), FileError> {
        let text = record.to_string();
        match &self.written {
            Some(known) if self.path.exists() => {
                if files::read(&self.path, files::MOVES_LIMIT)? != *known {
                    let why = "another program has changed this file, so it is left as it is";
                    return Err(FileError::new(&self.path, why));
                }
                if text != *known {
                    files::replace(&self.path, text.as_bytes())?;
                }
            }
            _ => files::create(&self.path, text.as_bytes())?,
        }
        self.written = Some(text);
        Ok(())
    }
}

fn games_folder() -> Result<PathBuf, FileError> {
    let folder = files::data_folder()?.join("games");
    fs::create_dir_all(&folder).map_err(|error| FileError::io(&folder, &error))?;
    Ok(folder)
}

/// The records in the data folder, the one played last first.
pub fn saved_games() -> Result<Vec<PathBuf>, FileError> {
    let folder = games_folder()?;
    let entries = fs::read_dir(&folder).map_err(|error| FileError::io(&folder, &error))?;
    let mut games: Vec<_> = entries
        .flatten()
        .filter(|entry| entry.path().extension().is_some_and(|ending| ending == "record"))
        .map(|entry| (entry.metadata().and_then(|data| data.modified()).ok(), entry.path()))
        .collect();
    games.sort_by(|a, b| b.cmp(a));
    Ok(games.into_iter().map(|(_, path)| path).collect())
}
