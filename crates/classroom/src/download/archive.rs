//! Archives, known by their content whatever they are called.

use std::io::{self, Cursor, Read, Seek};

use flate2::read::MultiGzDecoder;
use infer::archive::{is_7z, is_bz2, is_gz, is_rar, is_tar, is_xz, is_zip, is_zst};
use zip::ZipArchive;

use super::clutter;
use super::items::{Item, Kind, Source, check_count, split_path};

type Test = fn(&[u8]) -> bool;

/// What is recognised only to be refused by name.
const OTHERS: [(Test, &str); 5] = [
    (is_rar, "a RAR"),
    (is_7z, "a 7-Zip"),
    (is_xz, "an xz"),
    (is_bz2, "a bzip2"),
    (is_zst, "a Zstandard"),
];

pub(super) type Archive = (Box<dyn Source>, Vec<Item>);

/// Whether a file that starts so is an archive of any kind.
pub(crate) fn is_archive(start: &[u8]) -> bool {
    is_zip(start) || is_gz(start) || is_tar(start) || OTHERS.iter().any(|(is, _)| is(start))
}

/// Lists an archive. `read` reads what gzip has packed, within the caller's limit.
pub(super) fn open(
    name: &str,
    content: &[u8],
    read: impl FnOnce(&mut dyn Read) -> io::Result<Vec<u8>>,
) -> io::Result<Archive> {
    if !is_gz(content) {
        return open_plain(name, content);
    }
    let (name, content) = (clutter::stem(name), read(&mut MultiGzDecoder::new(content))?);
    if is_tar(&content) {
        return open_tar(&content);
    }
    let item = Item { path: vec![name.to_owned()], kind: Kind::File, index: 0 };
    Ok((Box::new(vec![content]), vec![item]))
}

fn open_plain(name: &str, content: &[u8]) -> io::Result<Archive> {
    let found = match OTHERS.iter().find(|(is, _)| is(content)) {
        Some((_, kind)) => format!("{kind} archive"),
        // The oldest kind of tar has no mark, and a zip may have something before it.
        None if is_tar(content) || name.ends_with(".tar") && !is_zip(content) => {
            return open_tar(content);
        }
        None => match open_zip(Cursor::new(content.to_vec())) {
            Err(_) if !is_zip(content) => "no archive".to_owned(),
            opened => return opened,
        },
    };
    Err(io::Error::other(format!("it is {found}; zip, tar and tar.gz are accepted")))
}

pub(super) fn open_zip(file: impl Read + Seek + 'static) -> io::Result<Archive> {
    let archive = ZipArchive::new(file)?;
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
    Ok((Box::new(archive), items))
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
        let path = split_path(&String::from_utf8_lossy(&entry.path_bytes()));
        let mut content = Vec::new();
        // A sparse file may claim any size; an ordinary one is no larger than its archive.
        if kind == Kind::File {
            entry.read_to_end(&mut content)?;
        }
        items.extend((!path.is_empty()).then_some(Item { path, kind, index: contents.len() }));
        contents.push(content);
        check_count(contents.len())?;
    }
    Ok((Box::new(contents), items))
}
