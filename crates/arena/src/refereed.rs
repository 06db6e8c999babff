//! What the referee knows of any player that is someone else's program.

use std::time::Duration;

use gridfront_referee::Fault;
use gridfront_rules::battle::Player;

/// A player that is someone else's program.
pub trait Refereed: Player + Send {
    /// The evidence for its forfeit of the present game, if it forfeited.
    fn take_fault(&mut self) -> Option<Fault>;

    /// The time that it has been charged, over all its games.
    fn time_used(&mut self) -> Duration;

    /// The turns of the present game in which it logged something, if logs are kept.
    fn take_logs(&mut self) -> Vec<TurnLog> {
        Vec::new()
    }
}

/// What a bot wrote to standard error between one reply and the end of the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnLog {
    /// Which of its turns, from 1; 0 while it places.
    pub turn: u32,
    /// Whole lines, safe to print on a terminal.
    pub text: String,
}
