//! Sorting a download's items into hand-ins, by the way that each site names them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::download::{Download, Item, Kind, clutter};

/// What a site's module is shown of a download.
pub(crate) struct Listing<'a> {
    /// The download's own name.
    pub(crate) name: &'a str,
    pub(crate) items: Vec<&'a Item>,
    /// The outermost folders with `.git` inside.
    pub(crate) repositories: Vec<&'a [String]>,
    /// The assignment's name, if an earlier import found it before each user name.
    pub(crate) prefix: Option<&'a str>,
}

impl<'a> Listing<'a> {
    pub(crate) fn new(download: &'a Download, prefix: Option<&'a str>) -> Self {
        let is_fork = |item: &&Item| item.path.iter().any(|part| part == "__MACOSX");
        let items: Vec<&Item> = download.items.iter().filter(|item| !is_fork(item)).collect();
        Self { name: &download.name, repositories: repositories(&items), items, prefix }
    }
}

fn repositories<'a>(items: &[&'a Item]) -> Vec<&'a [String]> {
    let around_git = items.iter().filter_map(|item| {
        let depth = item.path.iter().position(|part| part == ".git")?;
        (depth > 0).then(|| &item.path[..depth])
    });
    let mut found: Vec<&[String]> = around_git.collect::<BTreeSet<_>>().into_iter().collect();
    let depth = found.iter().map(|path| path.len()).min();
    found.retain(|path| Some(path.len()) == depth);
    found
}

/// Whom the site filed a hand-in under.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sender {
    /// The site's number for them, or their user name.
    pub id: String,
    /// Their name as the site spells it.
    pub name: String,
    /// How a file's name must start for the site to take it as theirs.
    pub upload: String,
}

/// What one student or team sent.
#[derive(Debug)]
pub(crate) struct Submission {
    /// Never empty.
    pub(crate) senders: Vec<Sender>,
    pub(crate) late: bool,
    /// Whether they typed text or a link into the site, which is no bot.
    pub(crate) has_text: bool,
    /// With paths that start at the hand-in.
    pub(crate) items: Vec<Item>,
    pub(crate) notes: Vec<String>,
}

/// A download, sorted.
#[derive(Debug, Default)]
pub(crate) struct Sorted {
    pub(crate) prefix: Option<String>,
    /// By the sender's ID.
    pub(crate) submissions: BTreeMap<String, Submission>,
    /// What belongs to nobody.
    pub(crate) strays: BTreeSet<String>,
}

impl Sorted {
    /// The sender's submission, which is begun if need be.
    pub(crate) fn of(&mut self, sender: Sender) -> &mut Submission {
        self.submissions.entry(sender.id.to_lowercase()).or_insert(Submission {
            senders: vec![sender],
            late: false,
            has_text: false,
            items: Vec::new(),
            notes: Vec::new(),
        })
    }

    pub(crate) fn add_stray(&mut self, item: &Item) {
        if item.kind != Kind::Folder && !item.path.iter().any(|part| clutter::is_hidden(part)) {
            self.strays.insert(item.path.join("/"));
        }
    }
}

impl Submission {
    /// Adds an item under its path within the hand-in; the hand-in's own folder has none.
    pub(crate) fn add(&mut self, item: &Item, path: Vec<String>) {
        if !path.is_empty() {
            self.items.push(Item { path, kind: item.kind, index: item.index });
        }
    }
}
