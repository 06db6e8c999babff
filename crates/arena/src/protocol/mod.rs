//! The bot protocol, from both ends.

mod fault;
mod lines;
mod question;
mod referee;
mod serve;

pub(crate) use self::fault::plain;
pub use self::fault::{Fault, FaultKind};
pub(crate) use self::lines::told_seed;
pub use self::referee::{BotPlayer, Timing, TurnLog};
pub use self::serve::{ServeError, serve};

const VERSION: u32 = 1;

/// The most bytes in a line of the protocol.
const LINE_LIMIT: usize = 4096;
