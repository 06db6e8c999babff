//! The course sites: how each names its downloads, and what it takes back.

mod canvas;
mod description;
mod folders;
mod moodle;
mod sorting;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::description::Site;
pub use self::sorting::Sender;
pub(crate) use self::sorting::{Listing, Sorted, Submission};

/// Every site. A download belongs to the first that can sort it, and the last takes any.
pub static SITES: &[&Site] = &[&moodle::SITE, &canvas::SITE, &folders::GIT, &folders::PLAIN];

impl Site {
    /// The site with this key.
    pub fn named(key: &str) -> Option<&'static Self> {
        SITES.iter().copied().find(|site| site.key == key)
    }
}

impl Listing<'_> {
    /// The download's site and its hand-ins, if it has any.
    pub(crate) fn sort(&self) -> Option<(&'static Site, Sorted)> {
        let found = SITES.iter().find_map(|&site| Some((site, (site.sort)(self)?)));
        found.filter(|(_, sorted)| !sorted.submissions.is_empty())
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
