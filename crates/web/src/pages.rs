//! The pages, scripts and styles, which are part of the binary.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::refusal::{Answer, Refusal};

macro_rules! embed {
    ($($route:literal,)*) => { &[$(($route, include_str!(concat!("../pages", $route)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "/art/aircraft.js",
    "/art/craft.js",
    "/art/garden.js",
    "/art/insects.js",
    "/art/scenes.js",
    "/art/sea.js",
    "/art/shapes.js",
    "/art/ships.js",
    "/battle/board.js",
    "/battle/combat.js",
    "/battle/log.js",
    "/battle/names.js",
    "/battle/page.js",
    "/battle/panel.js",
    "/battle/placing.js",
    "/battle/replay.js",
    "/battle/review.js",
    "/battle/setup.js",
    "/battle/share.js",
    "/battle/stack.js",
    "/core/api.js",
    "/core/dom.js",
    "/core/grid.js",
    "/core/keys.js",
    "/core/line.js",
    "/core/memory.js",
    "/core/notice.js",
    "/core/words.js",
    "/game.js",
    "/help.js",
    "/hive/campaign.js",
    "/hive/map.js",
    "/hive/page.js",
    "/hive/replay.js",
    "/hive/reports.js",
    "/home.js",
    "/icon.svg",
    "/index.html",
    "/league/bot.js",
    "/league/common.js",
    "/league/standings.js",
    "/main.js",
    "/replay.js",
    "/style/art.css",
    "/style/base.css",
    "/style/battle.css",
    "/style/controls.css",
    "/style/hive.css",
    "/style/home.css",
    "/style/league.css",
];

/// One tag for all files, so that a browser never mixes the scripts of two releases.
static EDITION: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    FILES.hash(&mut hasher);
    format!("\"{:x}\"", hasher.finish())
});

pub(crate) async fn file(uri: Uri, headers: HeaderMap) -> Answer<Response> {
    let path = if uri.path() == "/" { "/index.html" } else { uri.path() };
    let (_, content) = (FILES.iter().find(|(route, _)| *route == path))
        .ok_or_else(|| Refusal::not_found("there is no such page"))?;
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
    Ok((caching, [(header::CONTENT_TYPE, kind)], *content).into_response())
}
