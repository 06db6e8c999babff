//! A zip or a folder as one list of items. Nothing is written, and no link is followed.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use gridfront_files::FileError;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::clutter;
use super::limits::{DOWNLOAD_ITEMS, FOLDER_DEPTH, INNER_DOWNLOAD_BYTES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Folder,
    /// A link, a pipe or a device.
    Special,
}

/// Something in a download or in an archive.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    /// Its path as it was given, which may lead anywhere. Never empty.
    pub(crate) path: Vec<String>,
    pub(crate) kind: Kind,
    /// Its number in its source.
    pub(crate) index: usize,
}

/// The parts of a path in an archive. Some Windows tools write backslashes.
pub(crate) fn split_path(path: &str) -> Vec<String> {
    let parts = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    parts.map(|part| part.nfc().collect()).collect()
}

/// Something that items can be read from.
pub(crate) trait Source {
    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>>;
}

impl<R: Read + Seek> Source for ZipArchive<R> {
    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.by_index(index)?))
    }
}

impl Source for Vec<PathBuf> {
    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(&self[index])?))
    }
}

pub(crate) fn zip_items<R: Read + Seek>(archive: &ZipArchive<R>) -> io::Result<Vec<Item>> {
    check_count(archive.len())?;
    let mut items = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        let kind = match (entry.is_symlink(), entry.is_dir()) {
            (true, _) => Kind::Special,
            (_, true) => Kind::Folder,
            _ => Kind::File,
        };
        items.push(Item { path: split_path(&entry.name()?), kind, index });
    }
    items.retain(|item| !item.path.is_empty());
    Ok(items)
}

pub(crate) fn check_count(items: usize) -> io::Result<()> {
    if items > DOWNLOAD_ITEMS {
        return Err(io::Error::other(format!("it is over the limit of {DOWNLOAD_ITEMS} entries")));
    }
    Ok(())
}

pub(crate) struct Download {
    /// Its file's or folder's name.
    pub(crate) name: String,
    pub(crate) items: Vec<Item>,
    pub(crate) source: Box<dyn Source>,
}

impl Download {
    pub(crate) fn open(path: &Path) -> Result<Self, FileError> {
        let blame = |error| FileError::io(path, &error);
        let found = fs::metadata(path).map_err(blame)?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if found.is_dir() {
            Self::from_folder(name, path).map_err(blame)
        } else if found.is_file() {
            Self::from_zip(name, File::open(path).map_err(blame)?).map_err(|error| {
                FileError::new(path, format!("this is not a folder or a whole zip file ({error})"))
            })
        } else {
            Err(FileError::new(path, "this is not a folder or a zip file"))
        }
    }

    /// The download inside this one, if this is only a zip that was zipped again or put in a folder.
    pub(crate) fn inner(&mut self) -> Option<Self> {
        let mut files = self.items.iter().filter(|item| {
            item.kind == Kind::File && !item.path.iter().any(|part| clutter::is_hidden(part))
        });
        let only = files.next().filter(|_| files.next().is_none())?;
        let name = only.path.last().filter(|name| clutter::extension(name) == "zip")?;
        let mut copy = tempfile::tempfile().ok()?;
        io::copy(&mut self.source.open(only.index).ok()?.take(INNER_DOWNLOAD_BYTES), &mut copy)
            .ok()?;
        Self::from_zip(name.clone(), copy).ok()
    }

    fn from_zip(name: String, file: File) -> io::Result<Self> {
        let archive = ZipArchive::new(BufReader::new(file))?;
        Ok(Self { name, items: zip_items(&archive)?, source: Box::new(archive) })
    }

    fn from_folder(name: String, root: &Path) -> io::Result<Self> {
        let (mut items, mut paths) = (Vec::new(), Vec::new());
        // A student's user name may well be `target`.
        let is_clutter = |name: &str, folder: &Path| {
            clutter::is_hidden(name)
                || clutter::is_tool_folder(name) && !folder.join(".git").exists()
        };
        let mut walk = WalkDir::new(root).min_depth(1).max_depth(2 * FOLDER_DEPTH).into_iter();
        while let Some(entry) = walk.next() {
            let (found, kind) = match entry {
                Ok(entry) if entry.file_type().is_file() => (entry.into_path(), Kind::File),
                Ok(entry) if entry.file_type().is_dir() => (entry.into_path(), Kind::Folder),
                Ok(entry) => (entry.into_path(), Kind::Special),
                Err(error) => match error.path().filter(|&path| path != root) {
                    // Listed as a file, it fails when it is read, and costs only its own hand-in.
                    Some(path) => (path.to_owned(), Kind::File),
                    None => return Err(error.into()),
                },
            };
            let parts = found.strip_prefix(root).unwrap_or(&found).iter();
            let path: Vec<String> =
                parts.map(|part| part.to_string_lossy().nfc().collect()).collect();
            if kind == Kind::Folder && path.last().is_some_and(|name| is_clutter(name, &found)) {
                walk.skip_current_dir();
            }
            items.push(Item { path, kind, index: paths.len() });
            paths.push(found);
            check_count(items.len())?;
        }
        items.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Self { name, items, source: Box::new(paths) })
    }
}
