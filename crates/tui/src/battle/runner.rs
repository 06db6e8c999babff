//! A session that goes to another thread while its programs think.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use gridfront_play::battle::{Session, words};
use gridfront_play::{SaveFile, fresh_seed};
use gridfront_rules::battle::{Move, PlayerError, Record, Seat};

use crate::Parting;
use crate::job::Job;
use crate::screen::Flow;
use crate::waiting::Waiting;

/// Two programs play on for this long before the screen hears of it.
const BATCH: Duration = Duration::from_millis(50);

pub(super) struct Runner {
    /// Either this is here, or `job` has it.
    session: Option<Session>,
    job: Option<Job<(Session, Result<(), PlayerError>)>>,
    /// The game as it stood when the session was last here.
    record: Record,
    people: [bool; 2],
    file: Option<PathBuf>,
    save_failure: Option<String>,
    /// Why a program cannot go on.
    fault: Option<String>,
}

impl Runner {
    pub(super) fn new(session: Session) -> Self {
        Self {
            job: None,
            record: session.record().clone(),
            people: Seat::BOTH.map(|seat| session.is_person(seat)),
            file: session.save_file().map(|file| file.path().to_owned()),
            save_failure: None,
            fault: None,
            session: Some(session),
        }
    }

    /// With a new file in the data folder, or else a warning that there is none.
    pub(super) fn saved(mut session: Session) -> Self {
        let saved = SaveFile::automatic(session.rules().name()).and_then(|to| session.save_to(to));
        Self { save_failure: saved.err().map(|cause| cause.to_string()), ..Self::new(session) }
    }

    /// The whole game, secrets and all. Draw its views.
    pub(super) fn record(&self) -> &Record {
        &self.record
    }

    pub(super) fn is_person(&self, seat: Seat) -> bool {
        self.people[seat.index()]
    }

    pub(super) fn person_due(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.is_person(seat) && self.record.game.awaits(seat))
    }

    /// Whether nothing but a program's move is needed, and none is being worked on.
    pub(super) fn can_advance(&self) -> bool {
        self.fault.is_none() && self.session.as_ref().is_some_and(waits_for_program)
    }

    pub(super) fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    /// What the user must be told for as long as it lasts.
    pub(super) fn trouble(&self) -> Option<String> {
        let unsaved = self.save_failure.as_ref().map(|why| format!("Not saved: {why}"));
        self.fault.as_ref().map(|why| format!("The game cannot go on: {why}")).or(unsaved)
    }

    /// Lets the programs move, if they are due.
    pub(super) fn advance(&mut self) {
        let due = self.can_advance();
        let Some(mut session) = self.session.take_if(|_| due) else { return };
        self.job = Some(Job::spawn(move || {
            let (started, mut result) = (Instant::now(), session.advance());
            while result.is_ok() && waits_for_program(&session) && started.elapsed() < BATCH {
                result = session.advance();
            }
            (session, result)
        }));
    }

    /// Takes the session back if the programs have moved, and says whether they had.
    pub(super) fn collect(&mut self) -> bool {
        Job::finish(&mut self.job).map(|done| self.take_back(done)).is_some()
    }

    /// As [`Runner::collect`], after waiting a little.
    pub(super) fn collect_within(&mut self, patience: Duration) -> bool {
        Job::finish_within(&mut self.job, patience).map(|done| self.take_back(done)).is_some()
    }

    fn take_back(&mut self, (session, result): (Session, Result<(), PlayerError>)) {
        self.fault = result.err().map(|fault| fault.to_string());
        self.session = Some(session);
        self.copy_state();
    }

    /// Makes all of a person's moves, or none.
    pub(super) fn submit(&mut self, seat: Seat, moves: &[Move]) -> Result<(), String> {
        let session = self.session.as_mut().ok_or("the other side is still thinking")?;
        session.submit_all(seat, moves).map_err(|refusal| refusal.to_string())?;
        self.copy_state();
        Ok(())
    }

    fn copy_state(&mut self) {
        let Some(session) = &self.session else { return };
        self.record = session.record().clone();
        if self.file.is_some() {
            self.save_failure = session.save_failure().map(ToString::to_string);
        }
    }

    /// Once the game is over, opens a new one with the seats swapped.
    pub(super) fn rematch(&mut self) -> Flow {
        let over = self.record.game.outcome().is_some();
        let Some(session) = self.session.take_if(|_| over) else { return Flow::Stay };
        let open = if self.file.is_some() { super::open_saved } else { super::open };
        let work = move || Ok(open(session.rematch(fresh_seed())?));
        Flow::Replace(Box::new(Waiting::on("Setting up", work)))
    }

    pub(super) fn parting(&self) -> Parting {
        let game = &self.record.game;
        Parting {
            ending: words::ending(game, &words::seat_names(&self.record.players)),
            seed: game.outcome().map(|_| game.seed()),
            file: self.file.clone(),
            save_failure: self.save_failure.clone(),
        }
    }
}

fn waits_for_program(session: &Session) -> bool {
    session.program_due().is_some() && session.person_due().is_none()
}
