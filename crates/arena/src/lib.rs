//! Internal to Gridfront: bots as processes, their matches and leagues.
//!
//! A [`HandIn`] is built by a [`Builder`], under a [`Confinement`] or none, into a [`Program`]. A
//! [`PlayerSpec`] stands for a bot or any other player, and two of them play a [`Series`].
//!
//! This crate makes no promise of a stable interface.

mod bot_player;
mod checkup;
mod duel;
mod jobs;
pub mod league;
mod main_file;
mod player_spec;
mod refereed;
mod relay;
mod series;
mod solo;
mod starter;
mod trial;

pub use bot_player::BotPlayer;
pub use checkup::{Checkup, Skill};
pub use duel::{Duel, DuelResult, WinRate};
pub use gridfront_referee::{
    Estimate, Fault, FaultKind, SERIES_LENGTH, ServeError, Timing, games_needed, serve,
};
pub use gridfront_sandbox::{
    Blame, BuildFailure, Builder, CLASS_MANIFEST, CannotConfine, Confinement, HandIn, Language,
    Program, discover, is_confined, why_no_program,
};
pub use jobs::{default_jobs, in_parallel};
pub use main_file::{BuiltBot, build_bot, file_to_run};
pub use player_spec::{PlayerSpec, SpecError};
pub use refereed::{Refereed, TurnLog};
pub use series::{Played, Series, Tally};
pub use solo::{Solo, SoloError, SoloGame, is_pure_luck};
pub use starter::Starter;
pub use trial::{CannotPlay, trial};
