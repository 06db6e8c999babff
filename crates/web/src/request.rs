//! What requests carry: a link to a game, a JSON body, a query.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use gridfront_rules::battle::Seat;
use serde::de::DeserializeOwned;

use crate::app::App;
use crate::games::{LiveGame, Role, Token};
use crate::limits::PLACING_TIME;
use crate::opponents::let_computer_move;
use crate::refusal::{Answer, Refusal};
use crate::state::state;

/// A JSON body, refused in our own shape.
pub(crate) struct Body<T>(pub(crate) T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Answer<Self> {
        Ok(Self(Json::from_request(request, state).await?.0))
    }
}

/// A query, refused in our own shape.
pub(crate) struct Params<T>(pub(crate) T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Answer<Self> {
        Ok(Self(Query::try_from_uri(&parts.uri)?.0))
    }
}

/// The game that a request's token leads to, and what its holder is there.
#[derive(Clone)]
pub(crate) struct Link {
    pub(crate) token: Token,
    pub(crate) game: Arc<LiveGame>,
    pub(crate) role: Role,
}

impl FromRequestParts<Arc<App>> for Link {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        let Path(token) =
            Path::<String>::from_request_parts(parts, app).await.map_err(Refusal::bad_request)?;
        Self::follow(app, token.parse()?).await
    }
}

impl Link {
    pub(crate) async fn follow(app: &App, token: Token) -> Answer<Self> {
        let (game, role) = app.games.find(token).await?;
        Ok(Self { token, game, role })
    }

    pub(crate) fn viewer(&self) -> Option<Seat> {
        if let Role::Player(place) = self.role { Some(Seat::BOTH[place]) } else { None }
    }

    pub(crate) fn seat(&self) -> Answer<Seat> {
        self.viewer().ok_or_else(|| Refusal::forbidden("this link has no seat in the game"))
    }

    /// The state of a new game, with the computer's fleet placed if that is done quickly.
    pub(crate) async fn opening(&self, app: &Arc<App>) -> Response {
        let _visit = self.viewer().map(|seat| self.game.presence.visit(seat.index()));
        let mut changes = self.game.latest.subscribe();
        let replies = async {
            while let_computer_move(app, &self.game) && changes.changed().await.is_ok() {}
        };
        let _ = tokio::time::timeout(PLACING_TIME, replies).await;
        self.state(app)
    }

    /// The game as this link's holder may see it.
    pub(crate) fn state(&self, app: &App) -> Response {
        Json(state(app, self)).into_response()
    }
}
