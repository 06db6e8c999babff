//! Internal to Gridfront: bots, their referee and leagues.
