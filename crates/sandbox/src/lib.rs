//! Internal to Gridfront: finding, building, running and confining someone else's program.
//!
//! A [`HandIn`] is built by a [`Workshop`], under a [`Confinement`] or none, into a [`Program`],
//! which starts as a [`Process`]. To run a tool with arguments of your own, such as the [`Jdk`]'s
//! compiler, give a [`Launch`] to [`Process::spawn`].
//!
//! This crate knows no game, and makes no promise of a stable interface.

mod confine;
mod handin;
mod process;

pub use confine::{CannotConfine, Confinement, Limits};
pub use handin::{
    BuildFailure, CLASS_MANIFEST, Class, HandIn, Jdk, Language, Program, Skipped, Workshop,
    command_words, discover, java,
};
pub use process::{Ending, Launch, Log, Process, Stall, describe, is_shortage, scratch_folder};
