//! The folder of bots that an import writes.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use gridfront_arena::CLASS_MANIFEST;
use gridfront_files::FileError;

use crate::download::{Tree, clutter};

/// Where replaced hand-ins go. It is hidden, so no league takes it for a bot.
pub(super) const REPLACED: &str = ".replaced";

pub(super) struct BotsFolder<'a>(&'a Path);

impl<'a> BotsFolder<'a> {
    /// Checks that writing to `out` changes neither the source nor someone's other files.
    pub(super) fn check(out: &'a Path, source: &Path) -> Result<Self, FileError> {
        let blame = |error| FileError::io(out, &error);
        let (real_out, real_source) =
            (resolve(out).map_err(blame)?, resolve(source).map_err(blame)?);
        if real_out.starts_with(&real_source) || real_source.starts_with(&real_out) {
            let why = "the download and the folder of bots must not lie inside each other";
            return Err(FileError::new(out, why));
        }
        if out.exists() && !out.join(CLASS_MANIFEST).exists() {
            let mut entries = fs::read_dir(out).map_err(blame)?.flatten();
            if entries.any(|entry| !clutter::is_hidden(&entry.file_name().to_string_lossy())) {
                let why = "it holds files that no import wrote; choose a new folder";
                return Err(FileError::new(out, why));
            }
        }
        Ok(Self(out))
    }

    pub(super) fn create(&self) -> Result<(), FileError> {
        fs::create_dir_all(self.0).map_err(|error| FileError::io(self.0, &error))
    }

    pub(super) fn has(&self, folder: &str) -> bool {
        self.0.join(folder).symlink_metadata().is_ok()
    }

    /// Makes `folder` hold `tree`, whole or not at all.
    pub(super) fn put(&self, folder: &str, tree: &Tree) -> Result<(), FileError> {
        let target = self.0.join(folder);
        let blame = |error| FileError::io(&target, &error);
        let staging = tempfile::tempdir_in(self.0).map_err(blame)?;
        let staged = staging.path().join(folder);
        for (path, content) in &tree.0 {
            let file = path.iter().fold(staged.clone(), |above, part| above.join(part));
            fs::create_dir_all(file.parent().unwrap_or(&staged)).map_err(blame)?;
            fs::write(file, content).map_err(blame)?;
        }
        self.retire(folder)?;
        fs::rename(staged, &target).map_err(blame)
    }

    /// Moves a folder out of the way. It is kept, since the teacher may have edited it.
    pub(super) fn retire(&self, folder: &str) -> Result<(), FileError> {
        if !self.has(folder) {
            return Ok(());
        }
        let (from, replaced) = (self.0.join(folder), self.0.join(REPLACED));
        let mut places = (1..).map(|number| replaced.join(format!("{folder} {number}")));
        let to = places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default();
        fs::create_dir_all(&replaced)
            .and_then(|()| fs::rename(&from, to))
            .map_err(|error| FileError::io(&from, &error))
    }
}

/// A path without links, whether or not its last parts exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (fs::canonicalize(&path), path.parent(), path.file_name()) {
        (Err(_), Some(parent), Some(name)) => Ok(resolve(parent)?.join(name)),
        (found, ..) => found,
    }
}
