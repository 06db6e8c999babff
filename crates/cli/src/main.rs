//! The `gridfront` program.

fn main() {}
