//! What requests carry: a link to a game, a JSON body, a query.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use gridfront_play::hive::Session;
use gridfront_rules::battle::Game;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::battle::{self, Invitation, Scene, let_computer_move};
use crate::games::{Played, Role, Snapshot, Table, Token};
use crate::hive;
use crate::limits::PLACING_TIME;
use crate::refusal::{Answer, Refusal};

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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewGame {
    pub(crate) game: String,
    pub(crate) opponent: Option<String>,
    #[serde(default)]
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) shuffled: bool,
    pub(crate) level: Option<String>,
}

/// Moves in the move language, or an action that is no move.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Play {
    pub(crate) seq: u32,
    #[serde(default)]
    pub(crate) moves: Vec<String>,
    pub(crate) action: Option<String>,
    pub(crate) count: Option<usize>,
}

/// The game that a request's token leads to, and what its holder is there.
#[derive(Clone)]
pub(crate) struct Link {
    pub(crate) token: Token,
    pub(crate) table: Arc<Table>,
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

#[derive(Serialize)]
struct Common {
    token: Token,
    version: u32,
    tag: String,
    seq: u32,
    live: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Told {
    Battle(Box<battle::State>),
    Hive(Box<hive::State>),
    Invitation(Box<Invitation>),
}

#[derive(Serialize)]
struct Reply {
    #[serde(flatten)]
    common: Common,
    #[serde(flatten)]
    told: Told,
}

impl Link {
    pub(crate) async fn follow(app: &App, token: Token) -> Answer<Self> {
        let (table, role) = app.hall.find(token).await?;
        Ok(Self { token, table, role })
    }

    pub(crate) fn viewer(&self) -> Option<usize> {
        if let Role::Player(place) = self.role { Some(place) } else { None }
    }

    pub(crate) fn place(&self) -> Answer<usize> {
        self.viewer().ok_or_else(|| Refusal::forbidden("this link has no seat in the game"))
    }

    pub(crate) fn battle(&self) -> Answer<Game> {
        match &self.table.now().game {
            Played::Battle(battle) => Ok(battle.game.clone()),
            Played::Hive(_) => Err(Refusal::bad_request("this is for Battleship, not for hive")),
        }
    }

    pub(crate) fn hive(&self) -> Answer<Session> {
        match &self.table.now().game {
            Played::Hive(hive) => Ok(hive.session.clone()),
            Played::Battle(_) => Err(Refusal::bad_request("this is for hive, not for Battleship")),
        }
    }

    fn scene(&self, app: &App, now: &Snapshot) -> Option<Scene> {
        let Played::Battle(battle) = &now.game else { return None };
        Some(Scene::of(app, &self.table, &now.desk, battle, self.viewer()))
    }

    /// A word that changes whenever the state does.
    pub(crate) fn tag(&self, app: &App) -> String {
        let now = self.table.now();
        tag(&now, self.scene(app, &now).as_ref())
    }

    /// The state of a new game, with the computer's fleet placed if that is done quickly.
    pub(crate) async fn opening(&self, app: &Arc<App>) -> Response {
        let _visit = self.viewer().map(|place| self.table.presence.visit(place));
        let mut changes = self.table.latest.subscribe();
        let replies = async {
            while let_computer_move(app, &self.table) && changes.changed().await.is_ok() {}
        };
        let _ = tokio::time::timeout(PLACING_TIME, replies).await;
        self.state(app)
    }

    /// The game as this link's holder may see it.
    pub(crate) fn state(&self, app: &App) -> Response {
        let (now, viewer) = (self.table.now(), self.viewer());
        let (desk, scene) = (&now.desk, self.scene(app, &now));
        let tag = tag(&now, scene.as_ref());
        let (told, live) = match (&now.game, scene) {
            (Played::Battle(battle), Some(scene)) if self.role != Role::Invited => {
                let state = battle::State::of(&self.table, desk, battle, viewer, scene);
                (Told::Battle(state.into()), Scene::is_live(desk, battle, viewer))
            }
            (Played::Battle(battle), _) => {
                (Told::Invitation(Invitation::of(&self.table, desk, battle).into()), false)
            }
            (Played::Hive(hive), _) => (Told::Hive(hive.state().into()), false),
        };
        let seq = viewer.map_or(0, |place| desk.places[place].seq);
        let common = Common { token: self.token, version: now.version, tag, seq, live };
        Json(Reply { common, told }).into_response()
    }
}

fn tag(now: &Snapshot, scene: Option<&Scene>) -> String {
    let mut hasher = DefaultHasher::new();
    scene.hash(&mut hasher);
    format!("{}-{:x}", now.version, hasher.finish())
}
