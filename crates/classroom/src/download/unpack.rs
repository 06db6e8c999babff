//! One hand-in's files, unpacked in memory and within limits. Only checked paths leave here.

use std::collections::BTreeSet;
use std::io::{self, Read};

use gridfront_text::{excerpt, list, plural};

use super::archive;
use super::clutter::{self, Clutter};
use super::items::{Item, Kind, Source};
use super::limits::{
    ARCHIVE_DEPTH, FOLDER_DEPTH, HAND_IN_BYTES, HAND_IN_FILES, NAME_BYTES, PATH_BYTES,
};
use super::opening::Download;
use super::tree::Tree;
use crate::names::file_name;

/// The most names that a note lists.
const LISTED: usize = 4;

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
pub(crate) fn unpack(download: &Download, items: &[Item]) -> Result<Unpacked, String> {
    let mut unpacker = Unpacker::default();
    let tree = unpacker.take(&mut **download.source.borrow_mut(), items, 0)?;
    unpacker.finish(tree)
}

#[derive(Default)]
struct Unpacker {
    bytes: u64,
    files: usize,
    archives: BTreeSet<String>,
    left_out: BTreeSet<String>,
    warnings: Vec<String>,
}

impl Unpacker {
    /// The files of a hand-in, or of an archive that lies `depth` deep in it.
    fn take(
        &mut self,
        source: &mut dyn Source,
        items: &[Item],
        depth: usize,
    ) -> Result<Tree, String> {
        let mut tree = self.read_all(source, items)?;
        tree.unwrap_project();
        let (has_program, code) = (tree.has_program(), tree.code());
        // An archive in a project is its data or its library. One that was uploaded beside a
        // program may be the project itself.
        let is_data = |path: &[String], name: &str| {
            has_program
                && (depth > 0
                    || path.len() > 1
                    || !clutter::is_archive(name)
                    || code.contains(name))
        };
        let is_packed = |path: &Vec<String>, content: &mut Vec<u8>| {
            let name = &path[path.len() - 1];
            (archive::is_archive(content) || clutter::is_archive(name)) && !is_data(path, name)
        };
        let packed: Vec<_> = tree.0.extract_if(.., is_packed).collect();
        let mut opened = Vec::new();
        for (path, content) in packed {
            match self.open(&path[path.len() - 1], &content, depth)? {
                Opened::Files(inner) => opened.push((path, inner)),
                Opened::Document => drop(tree.0.insert(path, content)),
                Opened::Broken => {}
            }
        }
        let is_alone = opened.len() == 1 && !has_program;
        for (mut place, inner) in opened {
            let name = place.pop().unwrap_or_default();
            if !is_alone {
                let is_taken = |stem: &str| {
                    tree.0.keys().any(|path| path.get(place.len()).is_some_and(|part| part == stem))
                };
                let folder = file_name(clutter::stem(&name));
                place.push(if is_taken(&folder) { file_name(&name) } else { folder });
            }
            tree.0.extend(
                inner.0.into_iter().map(|(path, content)| ([&place[..], &path].concat(), content)),
            );
        }
        Ok(tree)
    }

    fn open(&mut self, name: &str, content: &[u8], depth: usize) -> Result<Opened, String> {
        let opened = archive::open(name, content, |packed| self.read(packed));
        self.check_size()?;
        let holds_work =
            |item: &Item| item.path.last().is_some_and(|name| clutter::may_be_work(name));
        match opened {
            // Office documents and compiled Java are zips too.
            Ok((_, items)) if !clutter::is_archive(name) && !items.iter().any(holds_work) => {
                Ok(Opened::Document)
            }
            Ok(_) if depth == ARCHIVE_DEPTH => {
                Err(format!("its archives are nested deeper than the limit of {ARCHIVE_DEPTH}"))
            }
            Ok((mut source, items)) => {
                self.archives.insert(excerpt(name));
                self.take(&mut *source, &items, depth + 1).map(Opened::Files)
            }
            Err(error) => {
                self.warnings.push(format!("`{}` cannot be opened ({error})", excerpt(name)));
                Ok(Opened::Broken)
            }
        }
    }

    fn read_all(&mut self, source: &mut dyn Source, items: &[Item]) -> Result<Tree, String> {
        let clutter = Clutter::among(items.iter().map(|item| &item.path[..]));
        let mut wanted = Vec::new();
        for item in items {
            // Looking for clutter in a path takes time by the square of its length.
            match clutter.around(&item.path[..item.path.len().min(FOLDER_DEPTH + 1)]) {
                Some(name) => drop(self.left_out.insert(name.to_owned())),
                None => wanted.extend((item.kind != Kind::Folder).then_some(item)),
            }
        }
        if self.files + wanted.len() > HAND_IN_FILES
            && let Some(library) =
                wanted.iter().find_map(|item| clutter::library_around(&item.path))
        {
            self.warnings.push(format!("`{library}` has too many files and was left out"));
            wanted.retain(|item| clutter::library_around(&item.path).is_none());
        }
        self.files += wanted.len();
        if self.files > HAND_IN_FILES {
            return Err(format!("it is over the limit of {HAND_IN_FILES} files"));
        }
        let mut tree = Tree::default();
        for item in wanted {
            let shown = excerpt(&item.path.join("/"));
            if item.path.iter().any(|part| part == "..") {
                self.warnings
                    .push(format!("`{shown}` points outside the hand-in and was left out"));
            } else if item.kind == Kind::Special {
                self.warnings.push(format!("`{shown}` is a link and was not followed"));
            } else {
                check_path(&item.path)?;
                match source.open(item.index).and_then(|reader| self.read(reader)) {
                    Ok(content) => drop(tree.0.insert(item.path.clone(), content)),
                    Err(error) => self.warnings.push(format!("`{shown}` cannot be read ({error})")),
                }
                self.check_size()?;
            }
        }
        Ok(tree)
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

    fn finish(mut self, mut tree: Tree) -> Result<Unpacked, String> {
        self.warnings.extend(tree.fit_names(cfg!(windows)));
        tree.0.keys().try_for_each(|path| check_path(path))?;
        if let Some(path) = tree.clash() {
            return Err(format!("`{}` is both a file and a folder", excerpt(&path.join("/"))));
        }
        if self.warnings.len() > LISTED {
            let more = self.warnings.drain(LISTED..).count();
            self.warnings.push(plural(more, "more such file"));
        }
        let notes = [("unpacked", &self.archives), ("left out", &self.left_out)];
        let notes = notes.into_iter().filter(|(_, names)| !names.is_empty());
        let notes = notes.map(|(deed, names)| format!("{deed} {}", some_of(names))).collect();
        Ok(Unpacked { tree, notes, warnings: self.warnings })
    }
}

/// What a file that looks like an archive turns out to be.
enum Opened {
    Files(Tree),
    Document,
    Broken,
}

fn check_path(path: &[String]) -> Result<(), String> {
    if path.len() > FOLDER_DEPTH + 1 {
        return Err(format!("its folders are nested deeper than the limit of {FOLDER_DEPTH}"));
    }
    let whole = path.join("/");
    if whole.len() > PATH_BYTES || path.iter().any(|part| part.len() > NAME_BYTES) {
        return Err(format!("the name `{}` is too long", excerpt(&whole)));
    }
    Ok(())
}

fn some_of(names: &BTreeSet<String>) -> String {
    let more = names.len().saturating_sub(LISTED);
    let listed = names.iter().take(LISTED).map(|name| excerpt(name));
    list(listed.chain((more > 0).then(|| format!("{more} more"))), "and")
}
