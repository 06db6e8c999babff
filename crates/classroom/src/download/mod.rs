//! Reading a download, and unpacking what one student sent.

pub(crate) mod clutter;
mod items;
mod limits;
mod unpack;

pub(crate) use self::items::{Download, Item, Kind, Source};
pub(crate) use self::unpack::{Tree, Unpacked, archive_stem, unpack};
