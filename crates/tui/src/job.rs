//! Work on other threads, and timers. Both wake the main loop, so nothing has to poll.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// A value that another thread is working out. Dropping it throws the result away.
pub(crate) struct Job<T>(Receiver<thread::Result<T>>);

impl<T: Send + 'static> Job<T> {
    /// Starts the work. The calling thread is unparked when it is done.
    pub(crate) fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let caller = thread::current();
        thread::spawn(move || {
            _ = sender.send(panic::catch_unwind(AssertUnwindSafe(work)));
            caller.unpark();
        });
        Self(receiver)
    }

    /// Empties the slot and gives the result, if its job is done.
    pub(crate) fn finish(slot: &mut Option<Self>) -> Option<T> {
        Self::finish_within(slot, Duration::ZERO)
    }

    /// As [`Job::finish`], after waiting up to `patience`. A job's panic goes on here.
    pub(crate) fn finish_within(slot: &mut Option<Self>, patience: Duration) -> Option<T> {
        // Tests of screens should not depend on how fast a thread is.
        let patience = if cfg!(test) { Duration::MAX } else { patience };
        let result = slot.as_ref()?.0.recv_timeout(patience).ok()?;
        *slot = None;
        Some(result.unwrap_or_else(|cause| panic::resume_unwind(cause)))
    }
}

/// A moment to wait for, or none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timer(Option<Instant>);

impl Timer {
    pub(crate) fn after(delay: Duration) -> Self {
        Self(Some(Instant::now() + delay))
    }

    pub(crate) fn deadline(self) -> Option<Instant> {
        self.0
    }

    /// True once, when the moment has come.
    pub(crate) fn rings(&mut self, now: Instant) -> bool {
        self.0.take_if(|deadline| *deadline <= now).is_some()
    }
}
