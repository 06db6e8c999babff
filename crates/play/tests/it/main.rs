//! Games in progress, as a front end drives them.

mod battle;
mod hive;
