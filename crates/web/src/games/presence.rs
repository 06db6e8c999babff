//! Who is at a game. A player counts as there while a request of theirs is open.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use gridfront_play::api::Attendance;

use super::{Occupant, Place};
use crate::limits::GONE_AFTER;
use crate::lock;

#[derive(Clone, Copy, Default)]
struct Visits {
    open: usize,
    last_ended: Option<Instant>,
}

pub(crate) struct Presence {
    /// Time while the server was down, or before the friend came, counts against nobody.
    since: Mutex<Instant>,
    places: Mutex<[Visits; 2]>,
}

/// A request under way. It ends when this is dropped, as it is when the connection closes.
pub(crate) struct Visit<'a>(&'a Presence, usize);

impl Presence {
    pub(super) fn new() -> Self {
        Self { since: Instant::now().into(), places: Mutex::default() }
    }

    pub(crate) fn restart_clock(&self) {
        *lock(&self.since) = Instant::now();
    }

    pub(crate) fn visit(&self, place: usize) -> Visit<'_> {
        lock(&self.places)[place].open += 1;
        Visit(self, place)
    }

    pub(crate) fn absence(&self, place: usize) -> Duration {
        match lock(&self.places)[place] {
            Visits { open: 0, last_ended } => {
                last_ended.into_iter().fold(*lock(&self.since), Instant::max).elapsed()
            }
            _ => Duration::ZERO,
        }
    }

    pub(crate) fn attendance(&self, index: usize, place: &Place) -> Attendance {
        let visits = lock(&self.places)[index];
        let has_come =
            place.has_come || place.seq > 0 || visits.open > 0 || visits.last_ended.is_some();
        match place.occupant {
            Occupant::Computer | Occupant::Bot => Attendance::Computer,
            Occupant::Person(_) if has_come && self.absence(index) < GONE_AFTER => Attendance::Here,
            Occupant::Person(_) if has_come => Attendance::Gone,
            _ => Attendance::Empty,
        }
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        let visits = &mut lock(&self.0.places)[self.1];
        *visits = Visits { open: visits.open - 1, last_ended: Some(Instant::now()) };
    }
}
