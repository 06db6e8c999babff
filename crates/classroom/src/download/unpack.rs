//! One hand-in's files, unpacked in memory and within limits. Only checked paths leave here.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::{self, Cursor, Read};

use flate2::read::GzDecoder;
use gridfront_text::{excerpt, list, plural};
use sha2::{Digest, Sha256};
use zip::ZipArchive;

use super::clutter::{self, Clutter};
use super::items::{self, Item, Kind, Source};
use super::limits::{
    ARCHIVE_DEPTH, FOLDER_DEPTH, HAND_IN_BYTES, HAND_IN_FILES, NAME_BYTES, PATH_BYTES,
};
use crate::names::file_name;

/// The most names that a note lists.
const LISTED: usize = 4;

/// Files by their paths, each part of which is a plain name.
#[derive(Debug, Default)]
pub(crate) struct Tree(pub(crate) BTreeMap<Vec<String>, Vec<u8>>);

impl Tree {
    pub(crate) fn fingerprint(&self) -> String {
        let mut hash = Sha256::new();
        for (path, content) in &self.0 {
            hash.update(format!("{}\0{}\0", path.join("/"), content.len()));
            hash.update(content);
        }
        hash.finalize().iter().take(16).map(|byte| format!("{byte:02x}")).collect()
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().filter_map(|path| path.last()).map(String::as_str)
    }

    /// Lifts the content of a folder that has nothing but documents beside it.
    fn lift_wrapper(&mut self) -> bool {
        let mut work =
            self.0.keys().filter(|path| path.len() > 1 || !clutter::is_document(&path[0]));
        let Some([wrapper, _, ..]) = work.clone().next().map(Vec::as_slice) else { return false };
        let is_package = self.0.contains_key(&vec![wrapper.clone(), "__init__.py".to_owned()]);
        if is_package || !work.all(|path| path[0] == *wrapper) {
            return false;
        }
        let lift = |(mut path, content): (Vec<String>, Vec<u8>)| {
            path.drain(..usize::from(path.len() > 1));
            (path, content)
        };
        self.0 = std::mem::take(&mut self.0).into_iter().map(lift).collect();
        true
    }

    /// A file whose name is also a folder's, which no file system can hold.
    fn clash(&self) -> Option<&Vec<String>> {
        let key = |path: &[String]| path.join("/").to_lowercase();
        let folders = self.0.keys().flat_map(|path| (1..path.len()).map(|end| key(&path[..end])));
        let folders: HashSet<String> = folders.collect();
        self.0.keys().find(|path| folders.contains(&key(path)))
    }
}

/// A hand-in's files, with what was done to get them.
#[derive(Debug, Default)]
pub(crate) struct Unpacked {
    pub(crate) tree: Tree,
    /// What was decided.
    pub(crate) notes: Vec<String>,
    /// What the teacher should look at.
    pub(crate) warnings: Vec<String>,
}

/// Unpacks `items`, whose paths start at the hand-in. The error is why it is refused as a whole.
pub(crate) fn unpack(source: &mut dyn Source, items: &[Item]) -> Result<Unpacked, String> {
    let mut unpacker = Unpacker::default();
    unpacker.take_all(source, items, &[], 0)?;
    unpacker.finish()
}

#[derive(Default)]
struct Unpacker {
    tree: Tree,
    bytes: u64,
    files: usize,
    archives: BTreeSet<String>,
    left_out: BTreeSet<String>,
    warnings: Vec<String>,
}

impl Unpacker {
    fn take_all(
        &mut self,
        source: &mut dyn Source,
        items: &[Item],
        under: &[String],
        depth: usize,
    ) -> Result<(), String> {
        let clutter = Clutter::among(items.iter().map(|item| &item.path[..]));
        for item in items {
            // Looking for clutter in a path takes time by the square of its length.
            let start = &item.path[..item.path.len().min(FOLDER_DEPTH + 1)];
            if let Some(name) = clutter.around(start) {
                self.left_out.insert(name.to_owned());
                continue;
            }
            if item.kind == Kind::Folder {
                continue;
            }
            self.files += 1;
            if self.files > HAND_IN_FILES {
                return Err(format!("it is over the limit of {HAND_IN_FILES} files"));
            }
            let shown = excerpt(&item.path.join("/"));
            if item.path.iter().any(|part| part == "..") {
                self.warnings
                    .push(format!("`{shown}` points outside the hand-in and was left out"));
            } else if item.kind == Kind::Special {
                self.warnings.push(format!("`{shown}` is a link and was not followed"));
            } else {
                let path = checked_path(under, &item.path)?;
                match source.open(item.index).and_then(|reader| self.read(reader)) {
                    Ok(content) => self.take(path, content, depth)?,
                    Err(error) => self.warnings.push(format!("`{shown}` cannot be read ({error})")),
                }
                self.check_size()?;
            }
        }
        Ok(())
    }

    /// Reads at most a byte past the limit, whatever size an archive claims.
    fn read(&mut self, reader: impl Read) -> io::Result<Vec<u8>> {
        let mut content = Vec::new();
        let room = (HAND_IN_BYTES + 1).saturating_sub(self.bytes);
        let read = reader.take(room).read_to_end(&mut content);
        self.bytes += content.len() as u64;
        read.map(|_| content)
    }

    fn check_size(&self) -> Result<(), String> {
        if self.bytes > HAND_IN_BYTES {
            return Err(format!(
                "it unpacks to more than the limit of {} MiB",
                HAND_IN_BYTES >> 20
            ));
        }
        Ok(())
    }

    fn take(
        &mut self,
        mut path: Vec<String>,
        content: Vec<u8>,
        depth: usize,
    ) -> Result<(), String> {
        self.check_size()?;
        let name = path.pop().unwrap_or_default();
        let shown = excerpt(&name);
        let opened = match clutter::extension(&name).as_str() {
            "zip" => open_zip(content),
            "tar" => open_tar(&content),
            "tgz" => self.read(GzDecoder::new(&content[..])).and_then(|tar| open_tar(&tar)),
            "gz" if name.to_lowercase().ends_with(".tar.gz") => {
                self.read(GzDecoder::new(&content[..])).and_then(|tar| open_tar(&tar))
            }
            "rar" | "7z" | "xz" | "bz2" => {
                Err(io::Error::other("only zip and tar.gz are unpacked"))
            }
            _ => {
                path.push(name);
                self.tree.0.insert(path, content);
                return Ok(());
            }
        };
        self.check_size()?;
        match opened {
            Ok(_) if depth == ARCHIVE_DEPTH => {
                Err(format!("its archives are nested deeper than the limit of {ARCHIVE_DEPTH}"))
            }
            Ok((mut source, items)) => {
                path.push(file_name(archive_stem(&name)));
                self.archives.insert(shown);
                self.take_all(&mut *source, &items, &path, depth + 1)
            }
            Err(error) => {
                self.warnings.push(format!("`{shown}` cannot be opened ({error})"));
                Ok(())
            }
        }
    }

    fn finish(mut self) -> Result<Unpacked, String> {
        // With no source, or with commands of its own, a compiled file may be the bot itself.
        if self.tree.names().any(clutter::is_source)
            && !self.tree.names().any(|name| name == "bot.toml")
        {
            let is_compiled =
                |path: &Vec<String>| path.last().is_some_and(|name| clutter::is_compiled(name));
            let compiled = self.tree.0.extract_if(.., |path, _| is_compiled(path));
            self.left_out.extend(compiled.filter_map(|(mut path, _)| path.pop()));
        }
        while self.tree.lift_wrapper() {}
        if let Some(path) = self.tree.clash() {
            return Err(format!("`{}` is both a file and a folder", excerpt(&path.join("/"))));
        }
        if self.warnings.len() > LISTED {
            let more = self.warnings.drain(LISTED..).count();
            self.warnings.push(plural(more, "more such file"));
        }
        let notes = [("unpacked", &self.archives), ("left out", &self.left_out)];
        let notes = notes.into_iter().filter(|(_, names)| !names.is_empty());
        let notes = notes.map(|(deed, names)| format!("{deed} {}", some_of(names))).collect();
        Ok(Unpacked { tree: self.tree, notes, warnings: self.warnings })
    }
}

/// An archive's name without its extensions.
pub(crate) fn archive_stem(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.strip_suffix(".tar").unwrap_or(stem)
}

fn checked_path(under: &[String], path: &[String]) -> Result<Vec<String>, String> {
    if under.len() + path.len() > FOLDER_DEPTH + 1 {
        return Err(format!("its folders are nested deeper than the limit of {FOLDER_DEPTH}"));
    }
    let path: Vec<String> = under.iter().chain(path).map(|part| file_name(part)).collect();
    let whole = path.join("/");
    if whole.len() > PATH_BYTES || path.iter().any(|part| part.len() > NAME_BYTES) {
        return Err(format!("the name `{}` is too long", excerpt(&whole)));
    }
    Ok(path)
}

fn some_of(names: &BTreeSet<String>) -> String {
    let more = names.len().saturating_sub(LISTED);
    let listed = names.iter().take(LISTED).map(|name| excerpt(name));
    list(listed.chain((more > 0).then(|| format!("{more} more"))), "and")
}

type Archive = (Box<dyn Source>, Vec<Item>);

fn open_zip(content: Vec<u8>) -> io::Result<Archive> {
    let archive = ZipArchive::new(Cursor::new(content))?;
    let items = items::zip_items(&archive)?;
    Ok((Box::new(archive), items))
}

impl Source for Vec<Vec<u8>> {
    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(&self[index][..]))
    }
}

fn open_tar(content: &[u8]) -> io::Result<Archive> {
    let (mut contents, mut items) = (Vec::new(), Vec::new());
    for entry in tar::Archive::new(content).entries()? {
        let mut entry = entry?;
        let kind = match entry.header().entry_type() {
            tar::EntryType::Regular => Kind::File,
            tar::EntryType::Directory | tar::EntryType::XGlobalHeader => Kind::Folder,
            _ => Kind::Special,
        };
        let path = items::split_path(&String::from_utf8_lossy(&entry.path_bytes()));
        let mut content = Vec::new();
        // A sparse file may claim any size; an ordinary one is no larger than its archive.
        if kind == Kind::File {
            entry.read_to_end(&mut content)?;
        }
        items.extend((!path.is_empty()).then_some(Item { path, kind, index: contents.len() }));
        contents.push(content);
        items::check_count(contents.len())?;
    }
    Ok((Box::new(contents), items))
}
