//! Internal to Gridfront: reading, checking and saving the text that users type.
