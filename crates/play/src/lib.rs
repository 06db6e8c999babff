//! Internal to Gridfront: a person's game in progress.
