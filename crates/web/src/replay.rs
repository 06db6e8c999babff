//! Whole games to step through, and their records to download.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use gridfront_files::decode;
use gridfront_play::hive::Replay;
use gridfront_rules::{Record, hive};
use serde::Serialize;

use crate::app::App;
use crate::battle::Picture;
use crate::limits::REPLAY_BYTES;
use crate::refusal::{Answer, Refusal};
use crate::request::Link;

#[derive(Serialize)]
#[serde(tag = "kind", rename = "battle")]
struct BattleReplay {
    #[serde(flatten)]
    picture: Picture,
}

/// It blocks.
pub(crate) fn film(record: Record) -> Answer<Response> {
    match record {
        Record::Battle(record) => {
            let picture = Picture::unveiled(&record.game, [&record.players[0], &record.players[1]]);
            Ok(Json(BattleReplay { picture }).into_response())
        }
        Record::Hive(record) => hive_film(*record),
        _ => Err(Refusal::illegal("the browser cannot replay this game")),
    }
}

/// A short record can hold many turns of a large map, so the frames are measured as they are made.
fn hive_film(record: hive::Record) -> Answer<Response> {
    let mut json = br#"{"kind":"hive","frames":["#.to_vec();
    for (number, frame) in Replay::new(record).frames().enumerate() {
        json.extend((number > 0).then_some(b','));
        serde_json::to_writer(&mut json, &frame).map_err(Refusal::failure)?;
        if json.len() > REPLAY_BYTES {
            let why = "this game is too long for the browser; `gridfront replay` can show it";
            return Err(Refusal::illegal(why));
        }
    }
    json.extend(b"]}");
    Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response())
}

pub(crate) fn attachment(record: &Record) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "text/plain; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"gridfront-record.txt\""),
    ];
    (headers, record.to_string()).into_response()
}

/// A record holds both fleets and the seed.
fn finished(link: &Link) -> Answer<Record> {
    let now = link.table.now();
    let running = || Refusal::forbidden("a game's record is a secret until the game is over");
    now.is_over().then(|| now.record()).ok_or_else(running)
}

pub(crate) async fn of_game(State(app): State<Arc<App>>, link: Link) -> Answer<Response> {
    let record = finished(&link)?;
    app.ponder(|| film(record)).await
}

pub(crate) async fn download(link: Link) -> Answer<Response> {
    Ok(attachment(&finished(&link)?))
}

pub(crate) async fn of_upload(
    State(app): State<Arc<App>>,
    body: Result<Bytes, BytesRejection>,
) -> Answer<Response> {
    let bytes = body?;
    app.ponder(move || film(Record::parse(&decode(&bytes)).map_err(Refusal::illegal)?)).await
}
