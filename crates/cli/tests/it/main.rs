//! End-to-end runs of the binary.

mod bots;
mod class;
mod console;
mod hive;
#[cfg(unix)]
mod full_screen;
mod league;
mod line_mode;
mod program;
#[cfg(unix)]
mod pty;
mod serve;
mod support;
