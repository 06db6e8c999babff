//! The manifest of an imported class: whose each folder is, and who is on the roster.

use std::path::Path;

use gridfront_arena::CLASS_MANIFEST;
use gridfront_files::{self as files, FileError, MOVES_LIMIT};
use gridfront_text::{TextError, excerpt, parse_toml};
use serde::{Deserialize, Serialize};

use crate::names::file_name;
use crate::roster::Roster;
use crate::site::{Sender, Site};

const VERSION: u32 = 1;

/// The hand-in of one student or team.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// Its folder, and so its bot's name. It never changes, so that leagues can be resumed.
    pub folder: String,
    /// One, unless the site gave each member of a team a copy.
    pub senders: Vec<Sender>,
    /// Whether the site marked it as late.
    pub late: bool,
    /// A hash of its files as they were imported.
    pub fingerprint: String,
    /// Why nothing of it could be taken.
    pub problem: Option<String>,
}

impl Entry {
    /// What to say if no bot is found under its name.
    pub(crate) fn why_no_bot(&self) -> &str {
        self.problem.as_deref().unwrap_or("none of its files is a program")
    }
}

/// What `league import` knows of a class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    version: u32,
    /// Where the hand-ins came from.
    pub site: &'static Site,
    /// The assignment's name, which GitHub Classroom puts before each user name.
    pub(crate) prefix: Option<String>,
    /// The hand-ins, in the order of their folders.
    #[serde(default, rename = "hand_in")]
    pub entries: Vec<Entry>,
    /// Everyone who should hand in.
    pub roster: Option<Roster>,
}

impl Class {
    pub(crate) fn new(site: &'static Site) -> Self {
        Self { version: VERSION, site, prefix: None, entries: Vec::new(), roster: None }
    }

    /// The manifest of a folder of bots, if it has one.
    pub fn load(folder: &Path) -> Result<Option<Self>, FileError> {
        let path = folder.join(CLASS_MANIFEST);
        path.exists().then(|| files::load(&path, MOVES_LIMIT, Self::parse)).transpose()
    }

    /// Reads a manifest.
    pub fn parse(text: &str) -> Result<Self, TextError> {
        let class: Self = parse_toml(text, VERSION)?;
        for Entry { folder, senders, .. } in &class.entries {
            // A folder is removed when its hand-in is replaced, so it must be one of our own.
            if *folder != file_name(folder) || senders.is_empty() {
                let why = format!("`{}` needs a plain folder name and a sender", excerpt(folder));
                return Err(TextError::new(why));
            }
        }
        Ok(class)
    }

    pub(crate) fn save(&self, folder: &Path) -> Result<(), FileError> {
        let path = folder.join(CLASS_MANIFEST);
        let body = toml::to_string(self).map_err(|error| FileError::new(&path, error))?;
        let text = format!("# Written by `gridfront league import`.\n{body}");
        files::replace(&path, text.as_bytes())
    }
}
