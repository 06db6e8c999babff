//! End-to-end runs of the binary.

mod console;
mod line_mode;
mod program;
mod support;
