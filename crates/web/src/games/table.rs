//! A game in memory. Readers get its latest stored snapshot and never wait for a move.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use gridfront_rules::Record;
use tokio::sync::watch;

use super::presence::Presence;
use super::store::Row;
use super::{Desk, GameId};
use crate::battle::{Battle, Engine};
use crate::hive::Hive;
use crate::refusal::{Answer, Refusal};

#[derive(Clone)]
pub(crate) enum Played {
    Battle(Box<Battle>),
    Hive(Box<Hive>),
}

/// A game at one moment, with all its secrets.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) version: u32,
    pub(crate) desk: Desk,
    pub(crate) game: Played,
}

impl Snapshot {
    pub(super) fn read(version: u32, desk: &str, record: &str) -> Answer<Self> {
        // The cause could quote a line of the record, and with it a fleet.
        let damaged = || Refusal::failure("the stored game is damaged");
        let game = match Record::parse(record).map_err(|_| damaged())? {
            Record::Battle(record) => Played::Battle(Battle::new(record.game).into()),
            Record::Hive(record) => Played::Hive(Hive::resume(*record).into()),
            _ => return Err(damaged()),
        };
        Ok(Self { version, desk: serde_json::from_str(desk).map_err(|_| damaged())?, game })
    }

    pub(super) fn row(&self) -> Answer<Row> {
        Ok(Row {
            version: self.version,
            is_over: self.is_over(),
            is_played: self.desk.places.iter().any(|place| place.seq > 0),
            desk: serde_json::to_string(&self.desk).map_err(Refusal::failure)?,
            record: self.record().to_string(),
        })
    }

    pub(crate) fn is_over(&self) -> bool {
        match &self.game {
            Played::Battle(battle) => battle.game.outcome().is_some(),
            Played::Hive(hive) => hive.session.is_over(),
        }
    }

    pub(crate) fn record(&self) -> Record {
        match &self.game {
            Played::Battle(battle) => Record::Battle(battle.record(&self.desk).into()),
            Played::Hive(hive) => Record::Hive(hive.session.record().clone().into()),
        }
    }
}

pub(crate) struct Table {
    pub(crate) id: GameId,
    pub(crate) latest: watch::Sender<Arc<Snapshot>>,
    /// Whoever changes the game holds this. The engine can always be built anew from a snapshot.
    pub(super) engine: Arc<tokio::sync::Mutex<Option<Engine>>>,
    /// Whether a computer's move has been asked for.
    pub(crate) thinking: AtomicBool,
    pub(crate) presence: Presence,
    pub(super) last_used: Mutex<Instant>,
}

impl Table {
    pub(super) fn new(id: GameId, snapshot: Snapshot, engine: Option<Engine>) -> Arc<Self> {
        Arc::new(Self {
            id,
            latest: watch::Sender::new(Arc::new(snapshot)),
            engine: Arc::new(engine.into()),
            thinking: AtomicBool::new(false),
            presence: Presence::new(),
            last_used: Mutex::new(Instant::now()),
        })
    }

    pub(crate) fn now(&self) -> Arc<Snapshot> {
        self.latest.borrow().clone()
    }

    /// Changes something that is not stored.
    pub(crate) fn annotate(&self, note: impl FnOnce(&mut Played)) {
        self.latest.send_modify(|snapshot| note(&mut Arc::make_mut(snapshot).game));
    }
}
