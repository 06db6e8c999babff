//! The crate through its public interface.

mod battle;
mod hive;
mod released_items;
