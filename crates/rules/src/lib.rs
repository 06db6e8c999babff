#![doc = include_str!("../README.md")]

pub mod battle;
mod dice;
pub mod hive;
mod notation;
mod record;
mod record_text;

pub use dice::{Dice, Seed};
pub use gridfront_text::TextError;
pub use notation::{MoveError, column_label, words};
pub use record::Record;
