//! Work that may be slow. A game says what it is, and a front end chooses the thread.

use crate::{battle, hive};

/// Whose work it is. A front end runs at most one thought of each at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thinker {
    /// A computer player or a bot, which the game waits for.
    Opponent,
    /// A hint or a warning, which the game does not wait for.
    Coach,
}

/// A piece of work that owns all that it needs. It is safe to drop, before or after it has run.
pub struct Thought {
    /// Whether it takes microseconds, and so is not worth another thread.
    pub is_quick: bool,
    work: Box<dyn FnOnce() -> Finding + Send>,
}

impl Thought {
    pub(crate) fn new(work: impl FnOnce() -> Finding + Send + 'static) -> Self {
        Self { is_quick: false, work: Box::new(work) }
    }

    /// Does the work.
    pub fn run(self) -> Conclusion {
        Conclusion((self.work)())
    }
}

/// What a thought came to. Hand it to [`Session::accept`](crate::Session::accept).
#[derive(Clone)]
pub struct Conclusion(pub(crate) Finding);

#[derive(Clone)]
pub(crate) enum Finding {
    Turn(Box<battle::ProgramTurn>),
    Chances(Box<battle::Hint>),
    Advice(Box<hive::Answer>),
}
