//! Hive: playing and replaying.

mod animation;
mod hand;
mod keys;
mod map;
mod panels;
mod plan_screen;
mod play;
mod scene;
mod viewer;

pub(crate) use panels::stars;
pub(crate) use play::Play;
pub(crate) use viewer::Viewer;
