//! What the workshop needs and the binary lacks: the folder `libraries` of a built site.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use axum::body::Bytes;
use gridfront_files::{self as files, FileError, TYPED_LIMIT};
use gridfront_text::excerpt;
use walkdir::WalkDir;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Several times the largest of them.
const MOST_BYTES: u64 = 64 << 20;

/// They are read once, so no request names a file on the disk.
pub struct Libraries {
    /// Each with its tag, by its path in the site.
    files: HashMap<String, (Bytes, String)>,
}

impl Libraries {
    /// Those of the site in this folder, which must be of this release.
    pub fn of_site(site: &Path) -> Result<Self, FileError> {
        let stamp = site.join("libraries/version.txt");
        if !stamp.is_file() {
            return Err(FileError::new(site, "this is not the folder of Gridfront's site"));
        }
        let version = files::read(&stamp, TYPED_LIMIT)?;
        if version.trim() != VERSION {
            let theirs = excerpt(version.trim());
            let why = format!("this site is of Gridfront {theirs}; take the one of {VERSION}");
            return Err(FileError::new(site, why));
        }
        let mut files = HashMap::new();
        for entry in WalkDir::new(site.join("libraries")).follow_links(true) {
            let entry = entry.map_err(|why| FileError::new(site, why))?;
            if let Ok(name) = entry.path().strip_prefix(site)
                && entry.file_type().is_file()
            {
                let bytes = files::read_bytes(entry.path(), MOST_BYTES)?;
                let tag = format!(
                    "\"{:x}\"",
                    BuildHasherDefault::<DefaultHasher>::new().hash_one(&bytes)
                );
                files.insert(name.to_string_lossy().replace('\\', "/"), (bytes.into(), tag));
            }
        }
        Ok(Self { files })
    }

    /// A file and its tag.
    pub(crate) fn get(&self, path: &str) -> Option<(Bytes, &str)> {
        self.files.get(path).map(|(bytes, tag)| (bytes.clone(), tag.as_str()))
    }
}
