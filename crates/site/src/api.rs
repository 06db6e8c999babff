//! The routes of docs/api.md that need no server. What a request means for its game is
//! `gridfront_play::api`'s to say.

use std::collections::BTreeMap;

use gridfront_ai::battle::Strength;
use gridfront_play::api::{
    self, Catalog, IMPORT_BYTES, Menu, NewGame, Query, RECORD_BYTES, Replay, Sitter, Trial,
};
use gridfront_play::battle::Contestant;
use gridfront_play::hive::{Day, editor};
use gridfront_play::{AnyGame, Refusal, Session, Summary, Thinker};
use gridfront_rules::battle::{RuleSet, Seat};
use gridfront_rules::{Record, Seed};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::game::Game;
use crate::reply::{Failure, Reply};

/// How many games stay in memory, with what a record lacks: moves to redo, and admiral's lessons.
const OPEN_GAMES: usize = 8;

#[derive(Deserialize)]
pub(crate) struct Request {
    method: String,
    /// What follows `/api/`, without the query.
    path: String,
    #[serde(default)]
    query: BTreeMap<String, String>,
    #[serde(default)]
    body: String,
    /// What the browser has stored under the token in the path.
    stored: Option<String>,
    /// A fresh random number, in decimal.
    seed: String,
    today: String,
}

impl Request {
    fn json<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        serde_json::from_str(&self.body).map_err(Failure::bad_request)
    }

    fn text(&self, most_bytes: usize) -> Result<&str, Failure> {
        let why = || format!("this is larger than {} KiB, the limit", most_bytes >> 10);
        let is_small = self.body.len() <= most_bytes;
        is_small.then_some(&*self.body).ok_or_else(|| Failure::new(413, "too_large", why()))
    }

    fn parameter(&self, name: &str) -> String {
        self.query.get(name).cloned().unwrap_or_default()
    }

    fn seed(&self) -> Result<Seed, Failure> {
        self.seed.parse().map_err(Failure::bad_request)
    }

    fn today(&self) -> Result<Day, Failure> {
        self.today.parse().map_err(Failure::bad_request)
    }
}

#[derive(Default)]
pub(crate) struct Api {
    /// Empty until they are first needed.
    rule_sets: Vec<RuleSet>,
    /// The one that was used last comes last.
    open: Vec<Game>,
}

impl Api {
    pub(crate) fn answer(&mut self, request: &Request) -> Reply {
        self.route(request).unwrap_or_else(Reply::from)
    }

    fn route(&mut self, request: &Request) -> Result<Reply, Failure> {
        let path: Vec<&str> = request.path.split('/').collect();
        match (&*request.method, &path[..]) {
            ("GET", ["catalog"]) => Ok(Reply::of(&Catalog {
                menu: Menu::new(self.rule_sets(), request.today()?),
                bots: Vec::new(),
                league: false,
                friends: false,
                workshop: true,
                address: None,
            })),
            ("GET", ["levels"]) => Ok(Reply::of(&api::levels())),
            ("POST", ["levels", asked]) => {
                Ok(Reply::of(&editor::answer(asked, request.text(IMPORT_BYTES)?, request.seed()?)?))
            }
            ("POST", ["games"]) => self.create(request),
            ("POST", ["imports"]) => self.import(request),
            ("POST", ["replays"]) => {
                let record = Record::read(request.text(RECORD_BYTES)?);
                let record = record.map_err(|why| Refusal::Illegal(why.to_string()))?;
                Ok(Reply::of(&Replay::of(record)?))
            }
            (method, ["games", token, rest @ ..]) => {
                // It is a copy, so a refusal leaves nothing half done.
                let mut game = self.find(token, request.stored.as_deref())?;
                let reply = self.route_to_game(&mut game, (method, rest), request)?;
                self.keep(game);
                Ok(reply)
            }
            _ => Err(needs_server()),
        }
    }

    fn route_to_game(
        &mut self,
        game: &mut Game,
        route: (&str, &[&str]),
        request: &Request,
    ) -> Result<Reply, Failure> {
        let (seat, seed) = (game.seat(), request.seed()?);
        let mut ask = |query| Ok(Reply::of(&game.session.answer(Some(seat), &query)?));
        match route {
            ("GET", ["hint"]) => ask(Query::Hint { aimed: request.parameter("aimed") }),
            ("GET", ["outlook"]) => ask(Query::Outlook),
            ("GET", ["review"]) => ask(Query::Review),
            ("GET", ["replay"]) => ask(Query::Replay),
            ("GET", ["preview"]) => ask(Query::Preview(request.parameter("move"))),
            ("POST", ["draft"]) => ask(Query::Draft(request.json::<Trial>()?.moves, seed)),
            ("GET", []) => {
                // A slow computer thinks when the page waits for it, and so after the page has
                // shown the person's own move.
                if request.query.contains_key("wait") {
                    game.session.think(Thinker::Opponent);
                }
                let has_moved = game.session.needs_saving(true);
                shown(game, has_moved, seed)
            }
            ("POST", ["moves"]) => {
                let is_new = game.play(&request.json()?)?;
                shown(game, is_new, seed)
            }
            ("POST", ["rematch"]) if game.rematch().is_none() => {
                // Admiral hears how this game ended, and plays the next the better for it.
                game.session.think(Thinker::Opponent);
                let mut reply = self.add(game.start_rematch(seed)?, seed)?;
                reply.store.extend(game.commit(seed)?);
                Ok(Reply { status: 200, ..reply })
            }
            ("POST", ["rematch"]) | ("GET", ["latest"]) => Ok(match game.rematch() {
                Some(next) => {
                    Reply { redirect: Some(format!("games/{next}/latest")), ..Reply::default() }
                }
                None => Reply::of(&game.state()),
            }),
            ("GET", ["record"]) => {
                let record = game.session.finished_record()?;
                let file = Some(format!("{}.record", Summary::of(&record).file_name()));
                Ok(Reply { status: 200, body: record.to_string(), file, ..Reply::default() })
            }
            ("POST", ["export"]) => {
                let record = game.session.export(seat)?.to_string();
                Ok(Reply::of(&BTreeMap::from([("record", record)])))
            }
            _ => Err(needs_server()),
        }
    }

    fn create(&mut self, request: &Request) -> Result<Reply, Failure> {
        let (wish, seed): (NewGame, _) = (request.json()?, request.seed()?);
        let seat = |opponent: &str| -> Result<_, Failure> {
            let strength: Strength = opponent.parse().map_err(Failure::bad_request)?;
            let name = api::person_name(&wish.name, "Player 1")?;
            Ok([Contestant::person(&name), Contestant::builtin(strength)])
        };
        let session = wish.start(self.rule_sets(), (seed, request.today()?), seat)?;
        self.add(Game::new(session, Seat::First, seed), seed)
    }

    fn import(&mut self, request: &Request) -> Result<Reply, Failure> {
        let (record, sitters) = api::import(request.text(IMPORT_BYTES)?, self.rule_sets())?;
        let own = sitters.iter().position(|(_, sitter)| *sitter == Sitter::Importer);
        let seed = request.seed()?;
        self.add(Game::resume(record, Seat::BOTH[own.unwrap_or(0)], seed)?, seed)
    }

    fn add(&mut self, mut game: Game, seed: Seed) -> Result<Reply, Failure> {
        let reply = shown(&mut game, true, seed)?;
        self.keep(game);
        Ok(Reply { status: 201, ..reply })
    }

    fn rule_sets(&mut self) -> &[RuleSet] {
        if self.rule_sets.is_empty() {
            self.rule_sets = RuleSet::builtin_names().filter_map(RuleSet::builtin).collect();
        }
        &self.rule_sets
    }

    /// What is stored is the truth, since another tab may have moved.
    fn find(&self, token: &str, stored: Option<&str>) -> Result<Game, Failure> {
        let unknown =
            "this link leads to no game. A game stays in the browser that it was begun in";
        let stored = stored.ok_or_else(|| Failure::not_found(unknown))?;
        match self.open.iter().find(|game| game.token == token) {
            Some(game) if game.text() == stored => Ok(game.clone()),
            Some(older) => {
                let mut game = Game::read(token, stored)?;
                game.session = Session::new(AnyGame::clone(&game.session).knowing(&older.session));
                Ok(game)
            }
            None => Game::read(token, stored),
        }
    }

    fn keep(&mut self, game: Game) {
        self.open.retain(|open| open.token != game.token);
        self.open.push(game);
        self.open.drain(..self.open.len().saturating_sub(OPEN_GAMES));
    }
}

/// The state of a game, and the game itself to store if it `has_changed`.
fn shown(game: &mut Game, has_changed: bool, seed: Seed) -> Result<Reply, Failure> {
    let store = if has_changed { game.commit(seed)? } else { BTreeMap::new() };
    Ok(Reply { store, ..Reply::of(&game.state()) })
}

fn needs_server() -> Failure {
    Failure::not_found("this needs a server, which `gridfront serve` starts")
}
