//! The routes, and the handlers that all games share.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use gridfront_ai::battle::Strength;
use gridfront_play::hive::{Ask, Day, campaign};
use gridfront_text::{excerpt, suggestion};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use crate::app::App;
use crate::battle::{self, Engine, Rules, let_computer_move};
use crate::games::{Key, Played, Snapshot, Token};
use crate::limits::{BODY_BYTES, RECORD_BYTES, WAIT_TIME};
use crate::refusal::{Answer, Refusal};
use crate::request::{Body, Link, NewGame, Params, Play};
use crate::{address, hive, league, pages, replay};

/// Nothing signals that a player has been gone for long enough, so waiting requests look this often.
const LOOK_EVERY: Duration = Duration::from_secs(1);

pub(crate) fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/api/health", get(async || Json(json!({ "ok": true }))))
        .route("/api/catalog", get(catalog))
        .route("/api/levels", get(hive::levels))
        .route("/api/games", post(create))
        .route("/api/games/{token}", get(show))
        .route("/api/games/{token}/moves", post(moves))
        .route("/api/games/{token}/draft", post(battle::draft))
        .route("/api/games/{token}/join", post(battle::join))
        .route("/api/games/{token}/rematch", post(battle::rematch))
        .route("/api/games/{token}/hint", get(hint))
        .route("/api/games/{token}/review", get(battle::review))
        .route("/api/games/{token}/preview", get(hive::preview))
        .route("/api/games/{token}/outlook", get(hive::outlook))
        .route("/api/games/{token}/replay", get(replay::of_game))
        .route("/api/games/{token}/record", get(replay::download))
        .route("/api/games/{token}/qr", get(qr_code))
        .route("/api/replays", post(replay::of_upload).layer(DefaultBodyLimit::max(RECORD_BYTES)))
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

async fn catalog(State(app): State<Arc<App>>) -> Json<Value> {
    Json(json!({
        "rules": app.rule_sets.iter().map(Rules::of).collect::<Vec<_>>(),
        "computers": Vec::from_iter(Strength::all().map(Strength::name)),
        "bots": app.opponents.bot_names().collect::<Vec<_>>(),
        "levels": campaign().len(),
        "today": Day::today().to_string(),
        "league": app.league.is_some(),
        "address": app.shared_address,
    }))
}

async fn create(State(app): State<Arc<App>>, Body(wish): Body<NewGame>) -> Answer<Response> {
    let (key, shared) = (Key::fresh(), app.clone());
    let set_up = move || {
        let named = |name: &str| name.eq_ignore_ascii_case(&wish.game);
        match shared.rule_sets.iter().find(|rules| named(rules.name())) {
            Some(rules) => battle::start(&shared, rules.clone(), &wish, key),
            None if named("hive") => {
                hive::start(&shared, wish.level.as_deref().unwrap_or("1"), key)
            }
            None => {
                let known = shared.rule_sets.iter().map(|rules| rules.name()).chain(["hive"]);
                let (typed, close) = (excerpt(&wish.game), suggestion(&wish.game, known));
                Err(Refusal::bad_request(format!("this server has no game `{typed}`{close}")))
            }
        }
    };
    let table = spawn_blocking(set_up).await??;
    let link = Link::follow(&app, Token { game: table.id, key }).await?;
    Ok((StatusCode::CREATED, link.opening(&app).await).into_response())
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
    let _visit = link.viewer().map(|place| link.table.presence.visit(place));
    let (mut changes, start) = (link.table.latest.subscribe(), Instant::now());
    let_computer_move(&app, &link.table);
    while waiting.wait == Some(link.tag(&app)) && start.elapsed() < WAIT_TIME {
        let _ = tokio::time::timeout(LOOK_EVERY, changes.changed()).await;
    }
    link.state(&app)
}

async fn moves(
    State(app): State<Arc<App>>,
    link: Link,
    Body(play): Body<Play>,
) -> Answer<Response> {
    let place = link.place()?;
    if play.moves.is_empty() == play.action.is_none() {
        return Err(Refusal::bad_request("give either `moves` or an `action`"));
    }
    let (shared, own_link) = (app.clone(), link.clone());
    let edit = move |Snapshot { desk, game, .. }: &mut Snapshot, engine: &mut Option<Engine>| {
        let request = serde_json::to_string(&play).map_err(Refusal::failure)?;
        if !desk.places[place].admit(play.seq, request)? {
            return Ok(false);
        }
        match game {
            Played::Battle(game) => battle::play(&shared, &own_link, (desk, game), engine, &play)?,
            Played::Hive(hive) => hive.play(&play)?,
        }
        Ok(true)
    };
    let _visit = link.table.presence.visit(place);
    app.hall.change(&link.table, edit).await?;
    let_computer_move(&app, &link.table);
    Ok(link.state(&app))
}

async fn hint(State(app): State<Arc<App>>, link: Link) -> Answer<Json<Value>> {
    match link.table.now().game {
        Played::Battle(_) => battle::hint(&app, &link).await,
        Played::Hive(_) => hive::advise(&app, &link, Ask::Hint).await,
    }
}

async fn qr_code(State(app): State<Arc<App>>, link: Link) -> Answer<Response> {
    let unshared = || Refusal::not_found("only this computer can reach the server");
    let address = app.shared_address.as_ref().ok_or_else(unshared)?;
    let code = address::qr_svg(&format!("{address}#/game/{}", link.token))
        .ok_or_else(|| Refusal::failure("the address is too long for a QR code"))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code).into_response())
}
