//! Sorting a download's items into hand-ins, by the way that each site names them.

use std::collections::{BTreeMap, BTreeSet};

use super::download::{Download, Item, Kind};
use super::{canvas, clutter, folders, moodle};
use crate::class::{Sender, Site};

/// What one student or team sent.
#[derive(Debug)]
pub(super) struct Submission {
    /// Never empty.
    pub(super) senders: Vec<Sender>,
    pub(super) late: bool,
    /// Whether they typed text or a link into the site, which is no bot.
    pub(super) has_text: bool,
    /// With paths that start at the hand-in.
    pub(super) items: Vec<Item>,
    pub(super) notes: Vec<String>,
}

/// A download, sorted.
#[derive(Debug)]
pub(super) struct Sorted {
    pub(super) site: Site,
    pub(super) prefix: Option<String>,
    /// By the sender's ID.
    pub(super) submissions: BTreeMap<String, Submission>,
    /// What belongs to nobody.
    pub(super) strays: BTreeSet<String>,
}

impl Sorted {
    /// `prefix` is the assignment's name, if an earlier import found one.
    pub(super) fn new(download: &Download, prefix: Option<&str>) -> Self {
        let items: Vec<&Item> = download
            .items
            .iter()
            .filter(|item| !item.path.iter().any(|part| part == "__MACOSX"))
            .collect();
        let repositories = folders::repositories(&items);
        moodle::sort(&items)
            .or_else(|| canvas::sort(&items, &repositories))
            .unwrap_or_else(|| folders::sort(&items, &repositories, &download.name, prefix))
    }

    pub(super) fn empty(site: Site) -> Self {
        Self { site, prefix: None, submissions: BTreeMap::new(), strays: BTreeSet::new() }
    }

    /// The sender's submission, which is begun if need be.
    pub(super) fn of(&mut self, sender: Sender) -> &mut Submission {
        self.submissions.entry(sender.id.to_lowercase()).or_insert(Submission {
            senders: vec![sender],
            late: false,
            has_text: false,
            items: Vec::new(),
            notes: Vec::new(),
        })
    }

    pub(super) fn add_stray(&mut self, item: &Item) {
        if item.kind != Kind::Folder && !item.path.iter().any(|part| clutter::is_hidden(part)) {
            self.strays.insert(item.path.join("/"));
        }
    }
}

impl Submission {
    /// Adds an item under its path within the hand-in; the hand-in's own folder has none.
    pub(super) fn add(&mut self, item: &Item, path: Vec<String>) {
        if !path.is_empty() {
            self.items.push(Item { path, kind: item.kind, index: item.index });
        }
    }
}
