//! From what a student hands in to a program that can be started.

mod bot;
mod build;
mod commands;
mod discover;
mod files;
mod java;
mod recipe;
mod tools;

pub use self::bot::Bot;
pub use self::build::{BuildFailure, Workshop};
pub use self::discover::{CLASS_MANIFEST, Class, HandIn, Skipped, discover};
pub use self::recipe::Language;
