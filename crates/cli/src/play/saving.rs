//! Where a game is saved, and what the person is told of it.

use std::fmt::Display;
use std::path::Path;

use gridfront_files::FileError;
use gridfront_play::SaveFile;
use gridfront_play::battle::Contestant;
use gridfront_text::printable;

/// The place for a game's record.
pub(crate) enum Saving {
    /// A file that the person named. Failing to write it is an error.
    Named(SaveFile),
    /// The data folder. The game goes on without it.
    Automatic(Result<SaveFile, FileError>),
}

impl Saving {
    /// For a new game: `--record`, or else the data folder.
    pub(crate) fn new(record: Option<&Path>, game: &str) -> Self {
        match record {
            Some(path) => Self::Named(SaveFile::create(path)),
            None => Self::Automatic(SaveFile::automatic(game)),
        }
    }

    /// For a resumed game: its own file, unless `--record` names another.
    pub(crate) fn resumed(file: SaveFile, record: Option<&Path>) -> Self {
        Self::Named(record.filter(|path| *path != file.path()).map_or(file, SaveFile::create))
    }

    /// Hands the file to `first_write`.
    pub(crate) fn begin(
        self,
        first_write: impl FnOnce(SaveFile) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        match self {
            Self::Named(file) => first_write(file),
            Self::Automatic(file) => {
                if let Err(failure) = file.and_then(first_write) {
                    note!("This game is not being saved: {failure}");
                }
                Ok(())
            }
        }
    }
}

/// Says where the game is kept, and what can be done with it. `vs` is the opponent as typed.
pub(crate) fn say_where(
    file: Option<impl AsRef<Path>>,
    failure: Option<impl Display>,
    over: bool,
    vs: Option<&str>,
) {
    let Some(file) = file else { return };
    let path = printable(&file.as_ref().to_string_lossy());
    let path = shell_words::quote(&path);
    let program = vs.filter(|vs| Contestant::recorded(vs).is_none());
    let vs = program
        .map(|vs| format!(" --vs {}", shell_words::quote(&printable(vs))))
        .unwrap_or_default();
    match failure {
        Some(failure) => note!("The last moves are not saved: {failure}"),
        None if !file.as_ref().exists() => {}
        None if over => note!("To see the game again: gridfront replay {path}"),
        None => note!("The game is saved. To go on: gridfront play --resume {path}{vs}"),
    }
}
