//! Hive: playing and replaying.

mod keeper;
mod keys;
mod map;
mod panels;
mod play;
mod reel;
mod scene;
mod viewer;

pub(crate) use keeper::Keeper;
pub(crate) use panels::stars;
pub(crate) use play::Play;
pub(crate) use viewer::Viewer;
