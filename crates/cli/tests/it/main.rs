//! End-to-end runs of the binary.

mod bots;
mod class;
mod console;
mod hive;
mod league;
mod line_mode;
mod program;
mod serve;
mod support;
