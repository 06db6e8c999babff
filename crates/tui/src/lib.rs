//! Internal to Gridfront: the full-screen terminal.
