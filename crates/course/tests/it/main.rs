//! Checks of whole solutions, which need a JDK.

mod course;
mod solutions;
