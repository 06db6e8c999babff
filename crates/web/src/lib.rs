//! Internal to Gridfront: the server and its pages.
