//! Importing, handing back, and the files that teachers type. Grading is tested through the program.

mod files;
mod hand_back;
mod import;
mod sites;
mod teacher;
