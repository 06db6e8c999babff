//! Records: sent out as downloads, and taken in to be replayed.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use gridfront_files::decode;
use gridfront_play::api::Replay;
use gridfront_rules::Record;

use crate::app::App;
use crate::refusal::{Answer, Refusal};
use crate::request::Link;

/// It blocks.
pub(crate) fn steps(record: Record) -> Answer<Response> {
    Ok(Json(Replay::of(record)?).into_response())
}

pub(crate) fn attachment(record: &Record) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "text/plain; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"gridfront-record.txt\""),
    ];
    (headers, record.to_string()).into_response()
}

pub(crate) async fn download(link: Link) -> Answer<Response> {
    Ok(attachment(&link.game.now().session.finished_record()?))
}

pub(crate) async fn of_upload(
    State(app): State<Arc<App>>,
    body: Result<Bytes, BytesRejection>,
) -> Answer<Response> {
    let bytes = body?;
    app.analyse(move || steps(Record::parse(&decode(&bytes)).map_err(Refusal::illegal)?)).await
}
