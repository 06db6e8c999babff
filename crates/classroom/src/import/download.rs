//! A zip or a folder as one list of items. Nothing is written, and no link is followed.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use gridfront_files::FileError;
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::clutter;
use super::limits::{DOWNLOAD_ITEMS, FOLDER_DEPTH, INNER_DOWNLOAD_BYTES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    File,
    Folder,
    /// A link, a pipe or a device.
    Special,
}

/// Something in a download or in an archive.
#[derive(Clone, Debug)]
pub(super) struct Item {
    /// Its path as it was given, which may lead anywhere. Never empty.
    pub(super) path: Vec<String>,
    pub(super) kind: Kind,
    /// Its number in its source.
    pub(super) index: usize,
}

/// The parts of a path in an archive. Some Windows tools write backslashes.
pub(super) fn split_path(path: &str) -> Vec<String> {
    let parts = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    parts.map(|part| part.nfc().collect()).collect()
}

/// Something that items can be read from.
pub(super) trait Source {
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

pub(super) fn zip_items<R: Read + Seek>(archive: &ZipArchive<R>) -> io::Result<Vec<Item>> {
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

pub(super) fn check_count(items: usize) -> io::Result<()> {
    if items > DOWNLOAD_ITEMS {
        return Err(io::Error::other(format!("it is over the limit of {DOWNLOAD_ITEMS} entries")));
    }
    Ok(())
}

pub(super) struct Download {
    /// Its file's or folder's name.
    pub(super) name: String,
    pub(super) items: Vec<Item>,
    pub(super) source: Box<dyn Source>,
}

impl Download {
    pub(super) fn open(path: &Path) -> Result<Self, FileError> {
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
    pub(super) fn inner(&mut self) -> Option<Self> {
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
        let mut unvisited = vec![(root.to_owned(), Vec::new())];
        while let Some((folder, above)) = unvisited.pop() {
            let listing = fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
            let entries = match listing {
                Ok(entries) => entries,
                Err(error) if above.is_empty() => return Err(error),
                // Listed as a file, it fails when it is read, and costs only its own hand-in.
                Err(_) => {
                    items.push(Item { path: above, kind: Kind::File, index: paths.len() });
                    paths.push(folder);
                    continue;
                }
            };
            for entry in entries {
                let name: String = entry.file_name().to_string_lossy().nfc().collect();
                let kind = match entry.file_type()? {
                    found if found.is_file() => Kind::File,
                    found if found.is_dir() => Kind::Folder,
                    _ => Kind::Special,
                };
                // A student's user name may well be `target`.
                let is_clutter = clutter::is_hidden(&name)
                    || clutter::is_tool_folder(&name) && !entry.path().join(".git").exists();
                let path = [&above[..], &[name]].concat();
                if kind == Kind::Folder && !is_clutter && path.len() < 2 * FOLDER_DEPTH {
                    unvisited.push((entry.path(), path.clone()));
                }
                items.push(Item { path, kind, index: paths.len() });
                paths.push(entry.path());
                check_count(items.len())?;
            }
        }
        items.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Self { name, items, source: Box::new(paths) })
    }
}
