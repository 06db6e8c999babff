//! One person's game, and the text as which the browser stores it.

use std::collections::BTreeMap;

use gridfront_play::api::{self, Attendance, EARLIER_GAMES, Play, SharedBattle, State, Told};
use gridfront_play::battle::Contestant;
use gridfront_play::{AnyGame, AnyView, Command, Game as _, Refusal, Session, Thinker};
use gridfront_rules::battle::{self, Seat};
use gridfront_rules::{Record, Seed};
use gridfront_text::check_version;
use serde::{Deserialize, Serialize};

use crate::json;
use crate::reply::Failure;

const VERSION: u32 = 1;

/// The stored form, which docs/formats.md describes.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// How often it has been stored.
    changes: u32,
    /// Whether the person has the second seat.
    is_second: bool,
    /// How many of their requests have been accepted, and the last of them.
    seq: u32,
    last: String,
    /// The tokens of the game that followed it, and of those that were set aside from it.
    rematch: Option<String>,
    earlier: Vec<String>,
    record: String,
}

#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) token: String,
    pub(crate) session: Session,
    stored: Stored,
}

impl Game {
    /// The seed gives its token, and nothing else.
    pub(crate) fn new(session: Session, seat: Seat, seed: Seed) -> Self {
        let token = format!("{:032x}", seed.derive("token", 0).number());
        let is_second = seat == Seat::Second;
        Self { token, session, stored: Stored { version: VERSION, is_second, ..Stored::default() } }
    }

    pub(crate) fn resume(record: Record, seat: Seat, seed: Seed) -> Result<Self, Refusal> {
        Ok(Self::new(seated(record, seat)?, seat, seed))
    }

    pub(crate) fn read(token: &str, text: &str) -> Result<Self, Failure> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let unreadable =
            |why| Failure::new(500, "failure", format!("this game cannot be opened: {why}"));
        let damaged = || unreadable("what the browser has kept of it is damaged".to_owned());
        let Versioned { version } = serde_json::from_str(text).map_err(|_| damaged())?;
        check_version(&version.to_string(), VERSION).map_err(unreadable)?;
        let stored: Stored = serde_json::from_str(text).map_err(|_| damaged())?;
        let record = Record::read(&stored.record).map_err(|why| unreadable(why.to_string()))?;
        let session = seated(record, Seat::BOTH[usize::from(stored.is_second)])?;
        Ok(Self { token: token.to_owned(), session, stored })
    }

    /// What it was last stored as.
    pub(crate) fn text(&self) -> String {
        json(&self.stored)
    }

    pub(crate) fn seat(&self) -> Seat {
        Seat::BOTH[usize::from(self.stored.is_second)]
    }

    pub(crate) fn rematch(&self) -> Option<&str> {
        self.stored.rematch.as_deref()
    }

    /// False if the request has had its effect already.
    pub(crate) fn play(&mut self, play: &Play) -> Result<bool, Refusal> {
        let command = play.command()?;
        if command == Command::Claim {
            return Err(Refusal::Illegal("the computer never leaves a game".into()));
        }
        let is_new = play.admit(&mut self.stored.seq, &mut self.stored.last)?;
        if is_new {
            self.session.obey(self.seat(), &command)?;
        }
        Ok(is_new)
    }

    /// The next game, with the seats swapped.
    pub(crate) fn start_rematch(&mut self, seed: Seed) -> Result<Self, Refusal> {
        if self.session.battle()?.is_person(self.seat().other()) {
            return Err(Refusal::Illegal("a rematch with a friend needs a server".into()));
        }
        let next = Self::new(Session::new(self.session.rematch(seed)?), self.seat().other(), seed);
        self.stored.rematch = Some(next.token.clone());
        Ok(next)
    }

    /// Lets a quick computer reply, and gives all that must be stored, by token.
    pub(crate) fn commit(&mut self, seed: Seed) -> Result<BTreeMap<String, String>, Refusal> {
        self.session.think_while(Thinker::Opponent, |thought| thought.is_quick);
        let mut texts = BTreeMap::new();
        if let Some(finished) = self.session.to_set_aside() {
            let mut aside = Self::resume(finished.clone(), self.seat(), seed)?;
            texts = aside.commit(seed)?;
            let earlier = &mut self.stored.earlier;
            earlier.push(aside.token);
            earlier.drain(..earlier.len().saturating_sub(EARLIER_GAMES));
            self.session.mark_set_aside();
        }
        self.stored.changes += 1;
        self.stored.record = self.session.record().to_string();
        self.session.mark_saved();
        texts.insert(self.token.clone(), self.text());
        Ok(texts)
    }

    pub(crate) fn state(&self) -> State {
        let (Stored { changes, seq, earlier, .. }, seat) = (&self.stored, self.seat());
        let told = match self.session.view(Some(seat)) {
            AnyView::Hive(state) => Told::Hive(state),
            AnyView::Battle(mut view) => {
                view.notices.extend(self.rematch().map(|_| api::followed_by_rematch()));
                let attendance = |one| match self.session.battle() {
                    _ if one == seat => Attendance::Here,
                    Ok(battle) if battle.is_person(one) => Attendance::Gone,
                    _ => Attendance::Computer,
                };
                Told::Battle(Box::new(SharedBattle {
                    view: *view,
                    seats: Seat::BOTH.map(attendance).into(),
                    invite: None,
                    watch: self.token.clone(),
                    can_claim: false,
                    rematch_offered_by: self.rematch().map(|_| seat.index()),
                    may_go_on: false,
                }))
            }
        };
        let live = !self.session.is_over() && self.session.thought(Thinker::Opponent).is_some();
        State {
            token: self.token.clone(),
            version: *changes,
            tag: format!("{changes}-{live}"),
            seq: *seq,
            live,
            earlier: earlier.clone(),
            told,
        }
    }
}

/// The other seat is the built-in player's that the record names. Only a finished game that was
/// imported can name someone else.
fn seated(record: Record, own: Seat) -> Result<Session, Refusal> {
    let contestant = |record: &battle::Record, seat: Seat| {
        let name = &record.players[seat.index()];
        let recorded = Contestant::recorded(name).filter(|_| seat != own);
        Ok(recorded.unwrap_or_else(|| Contestant::person(name)))
    };
    AnyGame::resume(record, contestant).map(Session::new)
}
