//! Reading a download, and unpacking what one student sent.

mod archive;
pub(crate) mod clutter;
mod items;
mod limits;
mod opening;
mod tree;
mod unpack;

pub(crate) use self::archive::is_archive;
pub(crate) use self::items::{Item, Kind};
pub(crate) use self::opening::Download;
pub(crate) use self::tree::Tree;
pub(crate) use self::unpack::{Unpacked, unpack};
