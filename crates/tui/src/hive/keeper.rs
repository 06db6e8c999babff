//! What is kept of a game of hive: its record, and the player's progress.

use gridfront_files::FileError;
use gridfront_play::SaveFile;
use gridfront_play::hive::{Progress, Session};

use crate::Parting;

/// The default one keeps nothing, and gives no warnings.
#[derive(Default)]
pub(crate) struct Keeper {
    /// `None` if nothing is to be written.
    progress: Option<Progress>,
    /// Made at the first move, so that a level which is only looked at leaves nothing behind.
    file: Option<SaveFile>,
    /// Whether to say so as soon as a game is lost already.
    pub(super) warnings: bool,
    /// What went wrong in reading the progress.
    pub(super) notice: Option<String>,
    /// Why the last move is not on disk.
    pub(super) failure: Option<String>,
}

impl Keeper {
    pub(crate) fn on_disk(file: Option<SaveFile>, warnings: bool) -> Self {
        let unread = |cause: FileError| (Progress::default(), Some(cause.to_string()));
        let (progress, notice) = Progress::load().unwrap_or_else(unread);
        let warnings = warnings && progress.warnings;
        Self { progress: Some(progress), file, warnings, notice, failure: None }
    }

    /// The same settings, for another game.
    pub(super) fn successor(&self) -> Self {
        Self { progress: self.progress.clone(), warnings: self.warnings, ..Self::default() }
    }

    pub(super) fn keep(&mut self, session: &Session) {
        // A win counts even if its record cannot be written.
        let results = [self.write_progress(session), self.write_record(session)];
        self.failure = results.into_iter().find_map(Result::err).map(|cause| cause.to_string());
    }

    fn write_progress(&mut self, session: &Session) -> Result<(), FileError> {
        let Some(progress) = &mut self.progress else { return Ok(()) };
        if progress.note(session) { progress.save() } else { Ok(()) }
    }

    fn write_record(&mut self, session: &Session) -> Result<(), FileError> {
        if self.file.is_none() && self.progress.is_some() {
            self.file = Some(SaveFile::automatic("hive")?);
        }
        self.file.as_mut().map_or(Ok(()), |file| file.write(session.record()))
    }

    pub(super) fn parting(&self, session: &Session) -> Parting {
        Parting {
            ending: session.view().ending,
            seed: session.record().seed().filter(|_| session.is_over()),
            file: self.file.as_ref().map(|file| file.path().to_owned()),
            save_failure: self.failure.clone(),
        }
    }
}
