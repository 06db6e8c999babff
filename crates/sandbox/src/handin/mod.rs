//! From what a student hands in to a program that can be started.

mod build;
mod commands;
mod discover;
mod files;
mod foresight;
pub mod java;
mod jdk;
mod program;
mod recipe;
mod spelling;
mod tools;

pub use self::build::{BuildFailure, Workshop};
pub use self::discover::{CLASS_MANIFEST, Class, HandIn, Skipped, discover};
pub use self::jdk::Jdk;
pub use self::program::Program;
pub use self::recipe::Language;
pub use self::spelling::command_words;
