//! Programs for salvo's console: their input is fixed, and their output is read leniently.
//!
//! Here, as on the console, x is the row and y the column.

mod dialogue;
mod exam;
mod reading;
mod trial;

pub use self::dialogue::{ConsoleProgram, Dialogue, Snag, SnagKind};
pub(crate) use self::exam::ConsoleExam;

/// The class that holds `main`.
pub(crate) const MAIN_CLASS: &str = "Battleship";
