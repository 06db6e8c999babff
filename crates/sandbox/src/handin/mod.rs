//! From what a student hands in to a program that can be started.

mod build;
mod commands;
mod discover;
mod files;
pub mod java;
mod jdk;
mod program;
mod recipe;
mod tools;

pub use self::build::{BuildFailure, Workshop};
pub use self::discover::{CLASS_MANIFEST, Class, HandIn, Skipped, discover};
pub use self::jdk::Jdk;
pub use self::program::Program;
pub use self::recipe::Language;
