//! The rules, through their public interface.

mod battle;
mod hive;
