//! The course sites: how each names its downloads, what its roster is, and what it takes back.

mod blackboard;
mod brightspace;
mod canvas;
mod description;
mod folders;
mod git;
mod gradescope;
mod moodle;
mod owners;
mod sorting;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::description::Site;
pub(crate) use self::description::{Export, Form, Ids};
pub use self::sorting::Sender;
pub(crate) use self::sorting::{Listing, Sorted, Submission};
use crate::download::clutter;
use crate::sheet::Sheet;

/// Every site. A download belongs to the first that can sort it, and the last takes any.
pub static SITES: &[&Site] = &[
    &gradescope::SITE,
    &moodle::SITE,
    &brightspace::SITE,
    &blackboard::SITE,
    &canvas::SITE,
    &git::SITE,
    &folders::SITE,
];

impl Site {
    /// The site with this key.
    pub fn named(key: &str) -> Option<&'static Self> {
        SITES.iter().copied().find(|site| site.key.eq_ignore_ascii_case(key))
    }
}

impl Listing<'_> {
    /// The download's site, which may be `given`, and its hand-ins, if it has any.
    pub(crate) fn sort(&self, given: Option<&'static Site>) -> Option<(&'static Site, Sorted)> {
        let sorted_by = |site: &'static Site| {
            let sorted = (site.sort)(self)?;
            // One student's file with a name like a site's does not make the download that site's.
            let unplaced = sorted.strays.iter().filter(|path| clutter::may_be_work(path)).count();
            let is_outvoted =
                given.is_none() && site.ids != Ids::Folder && unplaced > sorted.senders();
            (sorted.fault.is_some() || sorted.senders() > 0 && !is_outvoted)
                .then_some((site, sorted))
        };
        given.map_or_else(|| SITES.iter().copied().find_map(sorted_by), sorted_by)
    }
}

impl Export {
    /// What is where in a table, if any site exported it. That need not be the site of the
    /// download: work from Gradescope or git is often marked in another site's gradebook.
    pub(crate) fn of(sheet: &Sheet) -> Option<Self> {
        Self::with_site(sheet).map(|(_, export)| export)
    }

    pub(crate) fn with_site(sheet: &Sheet) -> Option<(&'static Site, Self)> {
        SITES.iter().find_map(|&site| Some((site, (site.export)(sheet)?)))
    }
}

impl Serialize for Site {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.key)
    }
}

impl<'a> Deserialize<'a> for &'static Site {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        Site::named(&String::deserialize(from)?).ok_or_else(|| Error::custom("the site is unknown"))
    }
}
