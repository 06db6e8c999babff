//! A game in memory. Readers get its latest stored snapshot and never wait for a move.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use gridfront_play::{Game, Session};
use gridfront_rules::Record;
use tokio::sync::{OwnedSemaphorePermit, watch};

use super::presence::Presence;
use super::store::Row;
use super::{GameId, Occupant, Seating};
use crate::opponents::Opponents;
use crate::refusal::{Answer, Refusal};

/// A game at one moment, with all its secrets.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) version: u32,
    pub(crate) seating: Seating,
    pub(crate) session: Session,
    /// Its share of a limit: on bots that run, or on admirals that wait for a rematch.
    pub(crate) slot: Option<Arc<OwnedSemaphorePermit>>,
}

impl Snapshot {
    pub(super) fn read(
        (version, seating, record): (u32, String, String),
        opponents: &Opponents,
    ) -> Answer<Self> {
        // The cause could quote a line of the record, and with it a fleet.
        let damaged = || Refusal::failure("the stored game is damaged");
        let seating = serde_json::from_str(&seating).map_err(|_| damaged())?;
        let session = opponents.seat(Record::read(&record).map_err(|_| damaged())?, &seating)?;
        Ok(Self { version, seating, session, slot: None })
    }

    pub(crate) fn has_bot(&self) -> bool {
        self.seating.places.iter().any(|place| place.occupant == Occupant::Bot)
    }

    pub(super) fn row(&self) -> Answer<Row> {
        Ok(Row {
            version: self.version,
            is_over: self.session.is_over(),
            is_played: self.seating.places.iter().any(|place| place.seq > 0)
                || self.session.is_over(),
            seating: serde_json::to_string(&self.seating).map_err(Refusal::failure)?,
            record: self.session.record().to_string(),
        })
    }
}

pub(crate) struct LiveGame {
    pub(crate) id: GameId,
    pub(crate) latest: watch::Sender<Arc<Snapshot>>,
    /// Whoever changes the game holds this.
    pub(super) changing: Arc<tokio::sync::Mutex<()>>,
    /// Whether a computer's move has been asked for.
    pub(crate) thinking: AtomicBool,
    /// Held while a hint or a review of it is worked out, so that a game has one at a time.
    pub(crate) analysing: Arc<tokio::sync::Mutex<()>>,
    pub(crate) presence: Presence,
    pub(super) last_used: Mutex<Instant>,
}

impl LiveGame {
    pub(super) fn new(id: GameId, snapshot: Snapshot) -> Arc<Self> {
        Arc::new(Self {
            id,
            latest: watch::Sender::new(Arc::new(snapshot)),
            changing: Arc::default(),
            thinking: AtomicBool::new(false),
            analysing: Arc::default(),
            presence: Presence::new(),
            last_used: Mutex::new(Instant::now()),
        })
    }

    pub(crate) fn now(&self) -> Arc<Snapshot> {
        self.latest.borrow().clone()
    }
}
