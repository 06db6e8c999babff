//! The pages, scripts and styles, which are part of the binary.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, DirEntry, include_dir};

use crate::refusal::{Answer, Refusal};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/pages");

/// One tag for all files, so that a browser never mixes the scripts of two releases.
static EDITION: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    hash_all(&FILES, &mut hasher);
    format!("\"{:x}\"", hasher.finish())
});

fn hash_all(folder: &Dir<'_>, hasher: &mut DefaultHasher) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => hash_all(inner, hasher),
            DirEntry::File(file) => file.contents().hash(hasher),
        }
    }
}

pub(crate) async fn file(uri: Uri, headers: HeaderMap) -> Answer<Response> {
    let path = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let file = FILES.get_file(path).ok_or_else(|| Refusal::not_found("there is no such page"))?;
    let kind = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    let caching = [(header::CACHE_CONTROL, "no-cache"), (header::ETAG, EDITION.as_str())];
    if headers.get(header::IF_NONE_MATCH).is_some_and(|known| known == EDITION.as_str()) {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    Ok((caching, [(header::CONTENT_TYPE, kind)], file.contents()).into_response())
}
