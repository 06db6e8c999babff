//! Internal to Gridfront: reading, checking and saving the text that users type.
//!
//! This crate makes no promise of a stable interface.

mod error;
pub mod file;
mod toml_file;
mod words;

pub use error::TextError;
pub use toml_file::{check_version, parse_toml};
pub use words::{excerpt, list, pad, plural, printable, suggestion, width};
