//! The routes. What a request means for its game is `gridfront_play::api`'s to say.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use gridfront_play::api::{
    self, Catalog, IMPORT_BYTES, Menu, NewGame, Play, Query, RECORD_BYTES, Trial,
};
use gridfront_play::{Command, Game};
use gridfront_store::{fresh_seed, today};
use serde::Deserialize;
use serde_json::json;
use tokio::task::spawn_blocking;

use crate::app::App;
use crate::games::{Key, Occupant, Place, Seating, Snapshot, Token};
use crate::guard::Ends;
use crate::limits::{BODY_BYTES, WAIT_TIME};
use crate::opponents::let_computer_move;
use crate::refusal::{Answer, Refusal};
use crate::request::{Body, Link, Params};
use crate::state::Company;
use crate::{address, editor, friends, league, pages, replay, transfer};

/// Nothing signals that a player has been gone for long enough, so waiting requests look this often.
const LOOK_EVERY: Duration = Duration::from_secs(1);

pub(crate) fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/api/health", get(async || Json(json!({ "ok": true }))))
        .route("/api/catalog", get(catalog))
        .route("/api/levels", get(async || Json(api::levels())))
        .route(
            "/api/levels/{request}",
            post(editor::answer).layer(DefaultBodyLimit::max(IMPORT_BYTES)),
        )
        .route("/api/games", post(create))
        .route("/api/expired", post(expired))
        .route("/api/games/{token}", get(show))
        .route("/api/games/{token}/moves", post(moves))
        .route("/api/games/{token}/draft", post(draft))
        .route("/api/games/{token}/join", post(friends::join))
        .route("/api/games/{token}/rematch", post(friends::rematch))
        .route("/api/games/{token}/latest", get(friends::latest))
        .route("/api/games/{token}/hint", get(hint))
        .route(
            "/api/games/{token}/review",
            get(|app, ends, link| analyse(app, ends, link, Query::Review)),
        )
        .route("/api/games/{token}/preview", get(preview))
        .route(
            "/api/games/{token}/outlook",
            get(|app, ends, link| analyse(app, ends, link, Query::Outlook)),
        )
        .route(
            "/api/games/{token}/replay",
            get(|app, ends, link| analyse(app, ends, link, Query::Replay)),
        )
        .route("/api/games/{token}/record", get(replay::download))
        .route("/api/games/{token}/export", post(transfer::export))
        .route("/api/games/{token}/qr", get(qr_code))
        .route("/api/replays", post(replay::of_upload).layer(DefaultBodyLimit::max(RECORD_BYTES)))
        .route("/api/imports", post(transfer::import).layer(DefaultBodyLimit::max(IMPORT_BYTES)))
        .nest("/api/league", league::router())
        .fallback(pages::file)
        .method_not_allowed_fallback(async || {
            Refusal::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "bad_request",
                "wrong method for this route",
            )
        })
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .with_state(app)
}

async fn catalog(State(app): State<Arc<App>>) -> Json<Catalog> {
    Json(Catalog {
        menu: Menu::new(&app.rule_sets, today()),
        bots: app.games.opponents.bot_names().map(String::from).collect(),
        league: app.league.is_some(),
        friends: true,
        workshop: app.libraries.is_some(),
        address: app.shared_address.clone(),
    })
}

async fn create(State(app): State<Arc<App>>, Body(wish): Body<NewGame>) -> Answer<Response> {
    let (key, shared) = (Key::fresh(), app.clone());
    let set_up = move || {
        let (opponents, mut places) =
            (&shared.games.opponents, vec![Place::new("", Occupant::Person(key))]);
        let session =
            wish.start(&shared.rule_sets, (fresh_seed(), today()), |opponent| -> Answer<_> {
                places = vec![
                    Place::person(&wish.name, "Player 1", key)?,
                    opponents.place_for(opponent)?,
                ];
                Ok([0, 1].map(|seat| opponents.contestant(&places[seat])))
            })?;
        shared.games.add(Seating::new(places), session)
    };
    let link = Link::follow(&app, Token { game: spawn_blocking(set_up).await??, key }).await?;
    Ok((StatusCode::CREATED, link.opening(&app).await).into_response())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Listed {
    tokens: Vec<String>,
}

/// Which of a browser's games are gone. Asking loads no game, and is no visit to one.
async fn expired(State(app): State<Arc<App>>, Body(listed): Body<Listed>) -> Answer<Response> {
    let sift = move || {
        let mut expired = Vec::new();
        for token in listed.tokens {
            let kept = |Token { game, .. }| app.games.store.has(game);
            if !token.parse().map_or(Ok(false), kept)? {
                expired.push(token);
            }
        }
        Ok(Json(json!({ "expired": expired })).into_response())
    };
    spawn_blocking(sift).await?
}

#[derive(Deserialize)]
struct Waiting {
    /// The tag of the state that the caller has.
    wait: Option<String>,
}

async fn show(
    State(app): State<Arc<App>>,
    link: Link,
    Params(waiting): Params<Waiting>,
) -> Response {
    let _visit = link.viewer().map(|seat| link.game.presence.visit(seat.index()));
    let (mut changes, start) = (link.game.latest.subscribe(), Instant::now());
    loop {
        let_computer_move(&app, &link.game);
        let now = link.game.now();
        let is_known = |tag: &String| *tag == Company::of(&app, &link, &now).tag(&now);
        if !waiting.wait.as_ref().is_some_and(is_known) || start.elapsed() > WAIT_TIME {
            return link.state(&app);
        }
        let _ = tokio::time::timeout(LOOK_EVERY, changes.changed()).await;
    }
}

async fn moves(
    State(app): State<Arc<App>>,
    link: Link,
    Body(play): Body<Play>,
) -> Answer<Response> {
    let (seat, command, shared, own_link) =
        (link.seat()?, play.command()?, app.clone(), link.clone());
    let edit = move |next: &mut Snapshot| {
        if !next.seating.places[seat.index()].admit(&play)? {
            return Ok(());
        }
        if command == Command::Claim && !Company::of(&shared, &own_link, next).can_claim {
            return Err(Refusal::illegal("your opponent has not been gone for long enough"));
        }
        next.session.obey(seat, &command)?;
        shared.games.make_room(next)
    };
    let _visit = link.game.presence.visit(seat.index());
    app.games.change(&link.game, edit).await?;
    let_computer_move(&app, &link.game);
    Ok(link.state(&app))
}

#[derive(Deserialize)]
struct Aim {
    #[serde(default)]
    aimed: String,
}

/// A friend is told of a hint before it is given.
async fn hint(
    app: State<Arc<App>>,
    ends: Extension<Ends>,
    link: Link,
    Params(Aim { aimed }): Params<Aim>,
) -> Answer<Response> {
    let now = link.game.now();
    if let Some(seat) =
        link.viewer().filter(|_| now.seating.is_between_friends() && !now.session.is_over())
    {
        let note = move |next: &mut Snapshot| {
            next.seating.places[seat.index()].note_hint();
            Ok(())
        };
        app.games.change(&link.game, note).await?;
    }
    analyse(app, ends, link, Query::Hint { aimed }).await
}

/// Answers a query that takes time, in its turn.
async fn analyse(
    app: State<Arc<App>>,
    ends: Extension<Ends>,
    link: Link,
    query: Query,
) -> Answer<Response> {
    let analysing = link.game.analysing.clone().lock_owned().await;
    app.analyses
        .run(ends.peer, move |is_wanted| (answer(&link, &query, is_wanted), analysing).0)
        .await
}

fn answer(link: &Link, query: &Query, is_wanted: &dyn Fn() -> bool) -> Answer<Response> {
    let asked = link.game.now();
    let mut wiser = Snapshot::clone(&asked);
    let answer = wiser.session.answer_while(link.viewer(), query, is_wanted)?;
    // What the coach has found makes its next answers quick.
    link.game.latest.send_if_modified(|now| {
        *now = if Arc::ptr_eq(now, &asked) { Arc::new(wiser) } else { now.clone() };
        false
    });
    Ok(Json(answer).into_response())
}

#[derive(Deserialize)]
struct Candidate {
    r#move: String,
}

async fn preview(link: Link, Params(candidate): Params<Candidate>) -> Answer<Response> {
    answer(&link, &Query::Preview(candidate.r#move), &|| true)
}

async fn draft(link: Link, Body(trial): Body<Trial>) -> Answer<Response> {
    spawn_blocking(move || answer(&link, &Query::Draft(trial.moves, fresh_seed()), &|| true))
        .await?
}

async fn qr_code(State(app): State<Arc<App>>, link: Link) -> Answer<Response> {
    let unshared = || Refusal::not_found("only this computer can reach the server");
    let address = app.shared_address.as_ref().ok_or_else(unshared)?;
    let code = address::qr_svg(&format!("{address}#/game/{}", link.token))
        .ok_or_else(|| Refusal::failure("the address is too long for a QR code"))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code).into_response())
}
