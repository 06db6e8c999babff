//! What the rest of the crate needs to know of a course site.

use super::sorting::{Listing, Sorted};

/// A course site. Each has a module that fills this in.
#[derive(Debug)]
pub struct Site {
    /// Its name in a class's manifest.
    pub key: &'static str,
    /// Its name in messages.
    pub name: &'static str,
    /// Sorts a download into hand-ins, if the download is this site's.
    pub(crate) sort: fn(&Listing<'_>) -> Option<Sorted>,
    /// Whether a hand-in is known by its folder's name and not by a number.
    pub(crate) goes_by_folder: bool,
    /// The gradebook's headings for a student's name and for their ID on the site.
    pub(crate) headings: [&'static str; 2],
    /// What the site's tables write before an ID.
    pub(crate) id_prefix: &'static str,
}

impl PartialEq for Site {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Site {}
