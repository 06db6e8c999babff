//! Hive on the server. It has no secrets, so its views go out as they are.

use std::sync::{Arc, Mutex};

use axum::Json;
use axum::extract::State as Shared;
use gridfront_play::fresh_seed;
use gridfront_play::hive::{Ask, Day, Preview, Session, Turn, View, campaign, find_level};
use gridfront_rules::hive::{Level, Move, Record};
use gridfront_text::excerpt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::app::App;
use crate::games::{Desk, Key, Occupant, Place, Played, Table};
use crate::limits::MOVES;
use crate::lock;
use crate::refusal::{Answer, Refusal};
use crate::request::{Link, Params, Play};

#[derive(Clone)]
pub(crate) struct Hive {
    pub(crate) session: Session,
    /// Those that the last request played, for the page to show.
    turns: Vec<Turn>,
}

#[derive(Serialize)]
pub(crate) struct State {
    view: View,
    turns: Vec<Turn>,
}

impl Hive {
    pub(crate) fn resume(record: Record) -> Self {
        Self { session: Session::resume(record), turns: Vec::new() }
    }

    pub(crate) fn state(&self) -> State {
        State { view: self.session.view(), turns: self.turns.clone() }
    }

    pub(crate) fn play(&mut self, play: &Play) -> Answer<()> {
        let session = &mut self.session;
        let nothing_to = |what| Refusal::illegal(format!("there is nothing to {what}"));
        self.turns = match play.action.as_deref() {
            None if play.moves.len() > MOVES => {
                return Err(Refusal::bad_request(format!("a request has at most {MOVES} moves")));
            }
            None => (play.moves.iter())
                .map(|line| session.play(parse(line)?).map_err(Refusal::illegal))
                .collect::<Answer<_>>()?,
            Some("wait") => session.wait_until_something_happens(),
            Some("redo") => vec![session.redo().ok_or_else(|| nothing_to("redo"))?],
            Some("undo") if session.undo_moves(play.count.unwrap_or(1)) > 0 => Vec::new(),
            Some("undo") => return Err(nothing_to("undo")),
            Some("restart") => {
                session.restart();
                Vec::new()
            }
            Some(other) => {
                let why = format!("`{}` is not wait, undo, redo or restart", excerpt(other));
                return Err(Refusal::bad_request(why));
            }
        };
        Ok(())
    }
}

fn parse(line: &str) -> Answer<Move> {
    line.parse().map_err(Refusal::illegal)
}

/// Today's level, which takes a moment to make and is the same for everyone.
#[derive(Default)]
pub(crate) struct Daily(Mutex<Option<(Day, Level)>>);

impl Daily {
    fn level(&self) -> Level {
        let (today, mut kept) = (Day::today(), lock(&self.0));
        kept.take_if(|(day, _)| *day != today);
        kept.get_or_insert_with(|| (today, today.level())).1.clone()
    }
}

/// Sets up `daily`, `siege` or a level of the campaign for whoever holds `key`. It blocks.
pub(crate) fn start(app: &App, level: &str, key: Key) -> Answer<Arc<Table>> {
    let session = match level {
        "daily" => Session::new(app.daily.level()),
        "siege" => Session::siege(fresh_seed()),
        name => {
            Session::new(campaign()[find_level(name).map_err(Refusal::bad_request)? - 1].clone())
        }
    };
    let desk = Desk::new(vec![Place::new("", Occupant::Person(key))]);
    app.hall.add(desk, Played::Hive(Hive { session, turns: Vec::new() }.into()), None)
}

/// The start of every level of the campaign.
pub(crate) async fn levels() -> Json<Vec<View>> {
    Json(campaign().iter().map(|level| Session::new(level.clone()).view()).collect())
}

#[derive(Deserialize)]
pub(crate) struct Candidate {
    r#move: String,
}

pub(crate) async fn preview(
    link: Link,
    Params(candidate): Params<Candidate>,
) -> Answer<Json<Preview>> {
    link.hive()?.preview(parse(&candidate.r#move)?).map(Json).map_err(Refusal::illegal)
}

pub(crate) async fn outlook(Shared(app): Shared<Arc<App>>, link: Link) -> Answer<Json<Value>> {
    advise(&app, &link, Ask::Outlook).await
}

pub(crate) async fn advise(app: &App, link: &Link, ask: Ask) -> Answer<Json<Value>> {
    let mut session = link.hive()?;
    let table = link.table.clone();
    let think = move || {
        let answer = session.question(ask).answer();
        let advice = session.accept(answer.clone());
        // What the solver found makes its next answers quick.
        table.annotate(|game| {
            if let Played::Hive(hive) = game {
                hive.session.accept(answer);
            }
        });
        Ok(Json(json!({ "advice": advice, "text": advice.map(|advice| advice.text()) })))
    };
    app.ponder(think).await
}
