//! The bot protocol, from both ends; and the relay for programs that speak salvo's console.

mod fault;
mod lines;
mod question;
mod referee;
mod relay;
mod serve;

pub(crate) use self::fault::plain;
pub use self::fault::{Fault, FaultKind};
pub(crate) use self::lines::told_seed;
pub use self::referee::{BotPlayer, Refereed, Timing, TurnLog};
pub(crate) use self::relay::Relay;
pub use self::serve::{ServeError, serve};

const VERSION: u32 = 1;

/// The most bytes in a line of the protocol.
const LINE_LIMIT: usize = 4096;
