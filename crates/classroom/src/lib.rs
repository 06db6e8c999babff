//! Internal to Gridfront: from a course site's download to grades and feedback.
//!
//! [`import::import`] makes a folder of bots and its [`Class`] manifest, [`grade::Grading`]
//! measures each bot into a grade file, and [`feedback::Feedback`] writes a gradebook and a page
//! for each student from that or from a league.
//!
//! This crate makes no promise of a stable interface.

mod class;
mod download;
mod evidence;
pub mod feedback;
pub mod grade;
pub mod import;
pub mod made_up;
mod matching;
mod names;
mod people;
mod roster;
mod site;

pub use class::{Class, Entry};
pub use roster::{Roster, Student};
pub use site::{SITES, Sender, Site};
