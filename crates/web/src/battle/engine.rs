//! A battle, and the computer players and bots that sit in it.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use gridfront_ai::battle::Strength;
use gridfront_arena::{PlayerSpec, Timing};
use gridfront_play::battle::{Contestant, Session};
use gridfront_rules::Seed;
use gridfront_rules::battle::{Game, Record, Seat};
use gridfront_text::{excerpt, suggestion};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::app::App;
use crate::games::{Desk, Occupant, Place, Played, Snapshot, Table};
use crate::limits::{BOT_GAMES, WAITING_ADMIRALS};
use crate::refusal::{Answer, Refusal};

#[derive(Clone)]
pub(crate) struct Battle {
    pub(crate) game: Game,
    pub(super) stop_offer: Option<Seat>,
    /// Why the computer's side cannot go on.
    pub(super) fault: Option<String>,
}

impl Battle {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, stop_offer: None, fault: None }
    }

    pub(crate) fn record(&self, desk: &Desk) -> Record {
        Record::new(self.game.clone(), Seat::BOTH.map(|seat| &desk.places[seat.index()].name))
    }

    /// The program that the game waits for.
    pub(super) fn program_due<'a>(&self, desk: &'a Desk) -> Option<&'a Occupant> {
        let awaited = Seat::BOTH.into_iter().filter(|&seat| self.game.awaits(seat));
        (awaited.map(|seat| &desk.places[seat.index()].occupant))
            .find(|occupant| matches!(occupant, Occupant::Computer | Occupant::Bot))
            .filter(|_| self.fault.is_none())
    }

    /// Does something to the game through its engine, which is started if need be.
    pub(super) fn run(
        &mut self,
        desk: &Desk,
        opponents: &Opponents,
        engine: &mut Option<Engine>,
        act: impl FnOnce(&mut Session) -> Answer<()>,
    ) -> Answer<()> {
        let running = match engine {
            Some(running) => running,
            None => engine.insert(opponents.seat(&self.game, desk)?),
        };
        act(&mut running.session)?;
        // The other built-in players take microseconds, so their reply is stored with the move.
        let replies_at_once = !running.is_admiral && running.slot.is_none();
        while replies_at_once && running.session.program_due().is_some() {
            running.session.advance().map_err(Refusal::failure)?;
        }
        self.game = running.session.record().game.clone();
        self.stop_offer = running.session.stop_offer();
        if self.game.outcome().is_some() && !running.stays_for_rematch(opponents) {
            *engine = None;
        }
        Ok(())
    }
}

/// A session with its programs running.
pub(crate) struct Engine {
    session: Session,
    is_admiral: bool,
    /// Its share of a limit: on bots that run, or on admirals that wait for a rematch.
    slot: Option<OwnedSemaphorePermit>,
}

impl Engine {
    /// Admiral plays a rematch better for having played this game, so it stays if there is room.
    fn stays_for_rematch(&mut self, opponents: &Opponents) -> bool {
        self.slot = opponents.rematch_slots.clone().try_acquire_owned().ok();
        self.is_admiral && self.slot.is_some()
    }

    pub(super) fn rematch(self, seed: Seed) -> Option<Self> {
        Some(Self { session: self.session.rematch(seed).ok()?, slot: None, ..self })
    }
}

/// The programs that people can play. A request chooses among them by name, and can add none.
pub(crate) struct Opponents {
    bots: Vec<PlayerSpec>,
    bot_slots: Arc<Semaphore>,
    rematch_slots: Arc<Semaphore>,
}

impl Opponents {
    pub(crate) fn new(bots: Vec<PlayerSpec>) -> Self {
        let slots = |count| Arc::new(Semaphore::new(count));
        Self { bots, bot_slots: slots(BOT_GAMES), rematch_slots: slots(WAITING_ADMIRALS) }
    }

    pub(crate) fn bot_names(&self) -> impl Iterator<Item = &str> {
        self.bots.iter().map(PlayerSpec::name)
    }

    fn bot(&self, name: &str) -> Answer<&PlayerSpec> {
        self.bots.iter().find(|bot| bot.name() == name).ok_or_else(|| {
            let close = suggestion(name, self.bot_names());
            Refusal::bad_request(format!("this server has no bot `{}`{close}", excerpt(name)))
        })
    }

    /// The place for `friend`, `bot:NAME` or a built-in player.
    pub(super) fn place_for(&self, wanted: &str) -> Answer<Place> {
        Ok(match wanted.strip_prefix("bot:") {
            Some(name) => Place::new(self.bot(name)?.name(), Occupant::Bot),
            None if wanted == "friend" => Place::new("Player 2", Occupant::Nobody),
            None => {
                let strength: Strength = wanted.parse().map_err(Refusal::bad_request)?;
                Place::new(strength.name(), Occupant::Computer)
            }
        })
    }

    pub(super) fn seat(&self, game: &Game, desk: &Desk) -> Answer<Engine> {
        let (mut is_admiral, mut bot_slot) = (false, None);
        let mut contestant = |Place { name, occupant, .. }: &Place| -> Answer<Contestant> {
            Ok(match occupant {
                Occupant::Person(_) | Occupant::Nobody => Contestant::person(),
                Occupant::Computer => {
                    let strength: Strength = name.parse().map_err(Refusal::failure)?;
                    is_admiral = strength == Strength::Admiral;
                    Contestant::program(name, strength.player())
                }
                Occupant::Bot => {
                    let busy = |_| Refusal::full("all the places for bots are taken; try later");
                    bot_slot = Some(self.bot_slots.clone().try_acquire_owned().map_err(busy)?);
                    Contestant::program(name, self.bot(name)?.player(Timing::default()))
                }
            })
        };
        let seated = [contestant(&desk.places[0])?, contestant(&desk.places[1])?];
        let session = Session::resume(game.clone(), seated)
            .map_err(|why| Refusal::illegal(format!("the bot was started anew, and {why}")))?;
        Ok(Engine { session, is_admiral, slot: bot_slot })
    }
}

fn program_due(snapshot: &Snapshot) -> Option<Occupant> {
    match &snapshot.game {
        Played::Battle(battle) => battle.program_due(&snapshot.desk).cloned(),
        Played::Hive(_) => None,
    }
}

/// Sets the computer thinking in the background, if it is its move. True if it is.
pub(crate) fn let_computer_move(app: &Arc<App>, table: &Arc<Table>) -> bool {
    let Some(program) = program_due(&table.now()) else { return false };
    if table.thinking.swap(true, Ordering::SeqCst) {
        return true;
    }
    let (app, table) = (app.clone(), table.clone());
    tokio::spawn(async move {
        // A bot thinks in a process of its own, and one that hangs must not hold up the others.
        let permit = match program {
            Occupant::Bot => None,
            _ => Some(app.thinkers.acquire().await),
        };
        let moved = advance(&app, &table).await;
        drop(permit);
        if let Err(why) = &moved {
            table.annotate(|game| {
                if let Played::Battle(battle) = game {
                    battle.fault = Some(why.to_string());
                }
            });
        }
        table.thinking.store(false, Ordering::SeqCst);
        // It may be the computer's move again: it has placed, and it shoots first.
        let_computer_move(&app, &table);
    });
    true
}

async fn advance(app: &Arc<App>, table: &Arc<Table>) -> Answer<()> {
    let shared = app.clone();
    let edit = move |Snapshot { desk, game, .. }: &mut Snapshot, engine: &mut Option<Engine>| {
        let Played::Battle(battle) = game else { return Ok(false) };
        if battle.program_due(desk).is_none() {
            return Ok(false);
        }
        let act = |session: &mut Session| session.advance().map_err(Refusal::failure);
        battle.run(desk, &shared.opponents, engine, act).map(|()| true)
    };
    app.hall.change(table, edit).await
}
