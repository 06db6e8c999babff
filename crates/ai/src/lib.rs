//! Computer players, a coach and a hive solver for Gridfront's games.

pub mod battle;
pub mod hive;
