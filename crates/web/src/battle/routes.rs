//! Starting a battle, joining it and moving in it.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use gridfront_play::battle::Session;
use gridfront_play::fresh_seed;
use gridfront_rules::battle::{Draft, Error, Game, Move, RuleSet, Seat};
use gridfront_text::{excerpt, printable};
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;

use super::picture::{Craft, Point};
use super::{Battle, Engine, Scene};
use crate::app::App;
use crate::games::{Desk, Key, Occupant, Place, Played, Role, Snapshot, Table, Token};
use crate::limits::{MOVES, NAME_CHARS};
use crate::refusal::{Answer, Refusal};
use crate::request::{Body, Link, NewGame, Play};

fn person(name: &str, otherwise: &str, key: Key) -> Answer<Place> {
    let name = printable(name);
    if name.trim().chars().count() > NAME_CHARS {
        return Err(Refusal::bad_request(format!("a name has at most {NAME_CHARS} characters")));
    }
    let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(otherwise);
    Ok(Place::new(name, Occupant::Person(key)))
}

/// Sets up a new battle, with whoever holds `key` in the first seat. It blocks.
pub(crate) fn start(app: &App, rules: RuleSet, wish: &NewGame, key: Key) -> Answer<Arc<Table>> {
    let opponent = app.opponents.place_for(wish.opponent.as_deref().unwrap_or("hunter"))?;
    let desk = Desk::new(vec![person(&wish.name, "Player 1", key)?, opponent]);
    let mut game = Game::new(rules, fresh_seed());
    if wish.shuffled {
        for chosen in [Move::PutRandom, Move::EndPut] {
            game.apply(Seat::First, &chosen).map_err(Refusal::illegal)?;
        }
    }
    let engine = app.opponents.seat(&game, &desk)?;
    app.hall.add(desk, Played::Battle(Battle::new(game).into()), Some(engine))
}

fn parse_moves(lines: &[String]) -> Answer<Vec<Move>> {
    if lines.len() > MOVES {
        return Err(Refusal::bad_request(format!("a request has at most {MOVES} moves")));
    }
    let moves: Vec<Move> =
        lines.iter().map(|line| line.parse().map_err(Refusal::illegal)).collect::<Answer<_>>()?;
    // On a crowded board each is a search.
    if moves.iter().filter(|chosen| matches!(chosen, Move::PutRandom | Move::Shuffle)).count() > 1 {
        return Err(Refusal::bad_request("a request may place at random only once"));
    }
    Ok(moves)
}

/// Makes a player's moves, or carries out an action. It blocks.
pub(crate) fn play(
    app: &App,
    link: &Link,
    (desk, battle): (&Desk, &mut Battle),
    engine: &mut Option<Engine>,
    play: &Play,
) -> Answer<()> {
    let seat = Seat::BOTH[link.place()?];
    if battle.game.outcome().is_some() {
        return Err(Refusal::illegal("the game is over"));
    }
    let can_claim = Scene::of(app, &link.table, desk, battle, Some(seat.index())).can_claim;
    let act = |session: &mut Session| {
        let done = match play.action.as_deref() {
            None => session.submit_all(seat, &parse_moves(&play.moves)?),
            Some("stop") => session.submit(seat, &Move::Exit),
            Some("decline") => {
                session.decline_stop();
                Ok(())
            }
            Some("claim") if can_claim => session.forfeit(seat.other(), "left the game"),
            Some("claim") => {
                return Err(Refusal::illegal("your opponent has not been gone for long enough"));
            }
            Some(other) => {
                let why = format!("`{}` is not stop, decline or claim", excerpt(other));
                return Err(Refusal::bad_request(why));
            }
        };
        done.map_err(Refusal::illegal)
    };
    battle.run(desk, &app.opponents, engine, act)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Guest {
    #[serde(default)]
    name: String,
    key: String,
}

pub(crate) async fn join(
    State(app): State<Arc<App>>,
    link: Link,
    Body(guest): Body<Guest>,
) -> Answer<Response> {
    if link.role != Role::Invited {
        return Err(Refusal::forbidden("this link is not an invitation"));
    }
    let key = link.table.now().desk.guest_key(&guest.key);
    let seat = move |Snapshot { desk, .. }: &mut Snapshot, _: &mut Option<Engine>| {
        if desk.role(key).is_some() {
            return Ok(false);
        }
        let taken = || Refusal::forbidden("someone else has taken this seat");
        let index = desk.empty_place().ok_or_else(taken)?;
        desk.places[index] = person(&guest.name, &desk.places[index].name, key)?;
        Ok(true)
    };
    app.hall.change(&link.table, seat).await?;
    Ok(Link::follow(&app, Token { key, ..link.token }).await?.opening(&app).await)
}

/// The first player to ask sets the next game up, and the other is led to the same one.
pub(crate) async fn rematch(State(app): State<Arc<App>>, link: Link) -> Answer<Response> {
    let (place, shared) = (link.place()?, app.clone());
    let set_up = move |Snapshot { desk, game, .. }: &mut Snapshot, engine: &mut Option<Engine>| {
        let rules = match game {
            _ if desk.rematch.is_some() => return Ok(false),
            Played::Battle(battle) if battle.game.outcome().is_some() => battle.game.rules(),
            _ => return Err(Refusal::illegal("a rematch follows a battle that is over")),
        };
        let seed = fresh_seed();
        let next = Played::Battle(Battle::new(Game::new(rules.clone(), seed)).into());
        let engine = engine.take().and_then(|engine| engine.rematch(seed));
        desk.rematch = Some((place, shared.hall.add(desk.swapped(), next, engine)?.id));
        Ok(true)
    };
    app.hall.change(&link.table, set_up).await?;
    let game = link.table.now().desk.rematch.map_or(link.token.game, |(_, next)| next);
    Ok(Link::follow(&app, Token { game, ..link.token }).await?.opening(&app).await)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trial {
    moves: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Verdict {
    craft: Vec<Craft>,
    fault: Option<Fault>,
}

#[derive(Serialize)]
struct Fault {
    message: String,
    at: Option<Point>,
}

/// Tries moves on an empty board, as far as the first that is illegal. Nothing is kept.
pub(crate) async fn draft(link: Link, Body(trial): Body<Trial>) -> Answer<Json<Verdict>> {
    let rules = link.battle()?.rules().clone();
    let moves = parse_moves(&trial.moves)?;
    let verdict = spawn_blocking(move || {
        let (mut draft, mut dice) = (Draft::new(&rules), fresh_seed().dice());
        let error = moves.iter().find_map(|chosen| draft.apply(chosen, &mut dice).err());
        let fault = error
            .map(|error| Fault { message: in_brief(&error), at: error.coordinate().map(Point) });
        let craft = draft.craft().iter().map(|&craft| Craft::of(&rules, craft, None)).collect();
        Verdict { craft, fault }
    });
    Ok(Json(verdict.await?))
}

/// The page marks the cell, so its coordinates need no words.
fn in_brief(error: &Error) -> String {
    match error {
        Error::InvalidCoordinate(_) => "it would stick out over the edge of the board".into(),
        Error::OccupiedCoordinate(_) => "another craft lies there".into(),
        Error::NextToAnotherCraft(_) => "it would touch another craft".into(),
        other => other.to_string(),
    }
}
