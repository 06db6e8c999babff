//! Games in progress, as a front end drives them.

mod battle;
mod coach;
mod hive;
mod workshop;
