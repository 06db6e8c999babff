//! Hive for people: the campaign, undo, hints, progress, and the words that front ends share.

mod advice;
mod campaign;
mod day;
pub mod editor;
mod findings;
mod game;
mod mode;
mod plan;
mod progress;
mod replay;
mod skip;
mod tool;
mod typed;
mod view;
mod wording;

pub use advice::Advice;
pub(crate) use advice::Answer;
pub use campaign::{SECOND_CAMPAIGN, campaign, find_level, stars};
pub use day::Day;
pub use findings::{findings, waits};
pub use game::{Hive, Preview, State};
pub use mode::Mode;
pub use plan::{Plan, PlanTurn, Sighting};
pub use progress::{Achievement, CampaignEntry, Progress, SiegeBest};
pub use replay::{Frame, Replay};
pub use tool::Tool;
pub use typed::typed_move;
pub use view::{Coming, Offer, TileView, View};
pub use wording::{INSECTS, LATER_MARKS, RULES, Turn, letter, stance};

/// What commands and requests call this game.
pub const NAME: &str = "hive";
