//! Internal to Gridfront: from a course site's download to grades and feedback.
//!
//! [`import::import`] makes a folder of hand-ins and its [`Class`] manifest. For bots,
//! [`grade::Grading`] measures each into a grade file, and [`feedback::load`] turns that or a league
//! into results. [`course`] does both for the Java assignments, and [`autograder`] marks either
//! kind on Gradescope. [`hand_back`] writes any kind of results as a gradebook, a file for the site and a
//! page for each student, and [`similar`] reports hand-ins that behave alike.
//!
//! This crate makes no promise of a stable interface.

pub mod autograder;
mod class;
pub mod course;
mod download;
mod evidence;
pub mod feedback;
pub mod grade;
pub mod hand_back;
mod headings;
pub mod import;
pub mod made_up;
mod matching;
mod names;
mod people;
mod roster;
mod roster_file;
mod sheet;
pub mod similar;
mod site;

pub use class::{Class, Entry};
pub use encoding_rs::Encoding;
pub use roster::{Roster, Student};
pub use site::{SITES, Sender, Site};
