//! Internal to Gridfront: hand-ins, grades and feedback.
