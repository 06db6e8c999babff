//! Importing, and the files that teachers type. Grading is tested through the program.

mod files;
mod import;
