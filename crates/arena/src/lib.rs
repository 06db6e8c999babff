//! Internal to Gridfront: bots, their referee and leagues.
//!
//! A [`HandIn`] is built by a [`Workshop`], under a [`Confinement`] or none, into a [`Program`]. A
//! [`PlayerSpec`] stands for a bot or any other player, and two of them play a [`Series`].
//!
//! This crate makes no promise of a stable interface.

mod checkup;
mod duel;
mod estimate;
mod jobs;
pub mod league;
mod main_file;
mod player_spec;
mod protocol;
mod series;
mod solo;
mod starter;
mod trial;

pub use checkup::{Checkup, Skill};
pub use duel::{Duel, DuelResult, WinRate};
pub use estimate::{Estimate, games_needed};
pub use gridfront_sandbox::{
    Blame, BuildFailure, CLASS_MANIFEST, CannotConfine, Confinement, HandIn, Language, Program,
    Workshop, discover, is_confined, why_no_program,
};
pub use jobs::{default_jobs, in_parallel};
pub use main_file::{BuiltBot, build_bot, file_to_run};
pub use player_spec::{PlayerSpec, SpecError};
pub use protocol::{BotPlayer, Fault, FaultKind, Refereed, ServeError, Timing, TurnLog, serve};
pub use series::{Played, SERIES_LENGTH, Series, Tally};
pub use solo::{Solo, SoloError, SoloGame, is_pure_luck};
pub use starter::Starter;
pub use trial::{CannotPlay, trial};
