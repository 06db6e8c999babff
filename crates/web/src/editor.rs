//! The requests of hive's level editor.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, PathRejection};
use axum::extract::{Path, State};
use axum::{Extension, Json};
use gridfront_files::decode;
use gridfront_play::hive::editor;
use gridfront_store::fresh_seed;

use crate::app::App;
use crate::guard::Ends;
use crate::refusal::{Answer, Refusal};

pub(crate) async fn answer(
    State(app): State<Arc<App>>,
    Extension(ends): Extension<Ends>,
    request: Result<Path<String>, PathRejection>,
    body: Result<Bytes, BytesRejection>,
) -> Answer<Json<editor::Answer>> {
    let (request, bytes) = (request.map_err(Refusal::bad_request)?, body?);
    let (text, seed) = (decode(&bytes), fresh_seed());
    app.analyses.run(ends.peer, move |_| Ok(Json(editor::answer(&request, &text, seed)?))).await
}
