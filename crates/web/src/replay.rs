//! Records: sent out as downloads, and taken in to be replayed.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use gridfront_files::decode;
use gridfront_play::Summary;
use gridfront_play::api::Replay;
use gridfront_rules::Record;

use crate::app::App;
use crate::guard::Ends;
use crate::refusal::{Answer, Refusal};
use crate::request::Link;

/// It blocks.
pub(crate) fn steps(record: Record) -> Answer<Response> {
    Ok(Json(Replay::of(record)?).into_response())
}

pub(crate) fn attachment(record: &Record) -> Response {
    let name = format!("attachment; filename=\"{}.record\"", Summary::of(record).file_name());
    let headers =
        [(header::CONTENT_TYPE, "text/plain; charset=utf-8"), (header::CONTENT_DISPOSITION, &name)];
    (headers, record.to_string()).into_response()
}

pub(crate) async fn download(link: Link) -> Answer<Response> {
    Ok(attachment(&link.game.now().session.finished_record()?))
}

pub(crate) async fn of_upload(
    State(app): State<Arc<App>>,
    Extension(ends): Extension<Ends>,
    body: Result<Bytes, BytesRejection>,
) -> Answer<Response> {
    let bytes = body?;
    app.analyses
        .run(ends.peer, move |_| steps(Record::read(&decode(&bytes)).map_err(Refusal::illegal)?))
        .await
}
