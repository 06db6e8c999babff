//! A person's game of hive, as line mode, the browser and the full screen all play it.
//!
//! A [`Session`] takes moves and gives a [`View`] to draw and [`Turn`]s to tell. Nothing here
//! touches a file except [`Progress::load`] and [`Progress::save`], and nothing is slow except
//! [`Question::answer`] and the making of a daily or fresh level.
//!
//! ```
//! use gridfront_play::hive::{Advice, Ask, Progress, Session};
//!
//! let mut progress = Progress::default();
//! let mut session = Session::campaign(progress.next_level()).unwrap();
//! while !session.is_over() {
//!     // A question owns all that it needs, so it can be answered on another thread.
//!     let answer = session.question(Ask::Hint).answer();
//!     let Some(Advice::Hint { chosen, .. }) = session.accept(answer) else { panic!() };
//!     session.play(chosen)?;
//! }
//! progress.note(&session);
//! assert_eq!(progress.campaign()[0].stars, 3);
//! # Ok::<(), gridfront_rules::hive::PlayError>(())
//! ```

mod advice;
mod campaign;
mod day;
mod progress;
mod replay;
mod session;
mod view;
mod wording;

pub use advice::{Advice, Answer, Ask, Question};
pub use campaign::{campaign, find_level, stars};
pub use day::Day;
pub use gridfront_ai::hive::{Budget, Difficulty};
pub use progress::{CampaignEntry, Progress, SiegeBest};
pub use replay::{Frame, Replay};
pub use session::{Mode, Preview, Session};
pub use view::{BeeView, Coming, Offer, TileView, View};
pub use wording::{RULES, Turn};
