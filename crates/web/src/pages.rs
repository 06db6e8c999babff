//! The pages, scripts and styles, which are part of the binary.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock};

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, DirEntry, include_dir};

use crate::app::App;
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

pub(crate) async fn file(
    State(app): State<Arc<App>>,
    uri: Uri,
    headers: HeaderMap,
) -> Answer<Response> {
    let path = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let own = FILES.get_file(path).map(|file| (Bytes::from(file.contents()), EDITION.as_str()));
    let (bytes, tag) = own
        .or_else(|| app.libraries.as_ref()?.get(path))
        .ok_or_else(|| Refusal::not_found("there is no such page"))?;
    let kind = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("html") => "text/html; charset=utf-8",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    let caching = [(header::CACHE_CONTROL, "no-cache"), (header::ETAG, tag)];
    // The workshop's sandbox has a policy of its own in its page, and the workshop frames it.
    let policy = (path == "libraries/sandbox.html")
        .then_some([(header::CONTENT_SECURITY_POLICY, "frame-ancestors 'self'")]);
    if headers.get(header::IF_NONE_MATCH).is_some_and(|known| known == tag) {
        return Ok((StatusCode::NOT_MODIFIED, policy, caching).into_response());
    }
    Ok((policy, caching, [(header::CONTENT_TYPE, kind)], bytes).into_response())
}
