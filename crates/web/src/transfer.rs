//! Games on their way between a browser and somewhere else.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use gridfront_files::decode;
use gridfront_play::api::{self, Sitter};
use serde_json::{Value, json};

use crate::app::App;
use crate::games::{Key, Occupant, Place, Seating, Token};
use crate::guard::Ends;
use crate::refusal::Answer;
use crate::request::Link;

pub(crate) async fn export(link: Link) -> Answer<Json<Value>> {
    Ok(Json(json!({ "record": link.game.now().session.export(link.seat()?)?.to_string() })))
}

pub(crate) async fn import(
    State(app): State<Arc<App>>,
    Extension(ends): Extension<Ends>,
    body: Result<Bytes, BytesRejection>,
) -> Answer<Response> {
    let (bytes, key, shared) = (body?, Key::fresh(), app.clone());
    let add = move |_: &dyn Fn() -> bool| {
        let (record, sitters) = api::import(&decode(&bytes), &shared.rule_sets)?;
        let place = |(name, sitter): (String, Sitter)| {
            let occupant = match sitter {
                Sitter::Importer => Occupant::Person(key),
                Sitter::Computer => Occupant::Computer,
                Sitter::Absent => Occupant::Person(Key::fresh()),
            };
            let mut place = Place::new(&name, occupant);
            // Its moves were made elsewhere, and it is to be kept as long as any played game.
            place.seq = 1;
            place
        };
        let seating = Seating::new(sitters.into_iter().map(place).collect());
        let session = shared.games.opponents.seat(record, &seating)?;
        shared.games.add(seating, session)
    };
    let game = app.analyses.run(ends.peer, add).await?;
    let link = Link::follow(&app, Token { game, key }).await?;
    Ok((StatusCode::CREATED, link.state(&app)).into_response())
}
