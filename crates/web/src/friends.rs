//! Joining a friend's game, and playing another after it.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use gridfront_play::{Game, Session};
use gridfront_store::fresh_seed;
use serde::Deserialize;

use crate::app::App;
use crate::games::{Place, Role, Snapshot, Token};
use crate::refusal::{Answer, Refusal};
use crate::request::{Body, Link};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Guest {
    #[serde(default)]
    name: String,
    key: String,
}

pub(crate) async fn join(
    State(app): State<Arc<App>>,
    link: Link,
    Body(guest): Body<Guest>,
) -> Answer<Response> {
    if link.role != Role::Invited {
        return Err(Refusal::forbidden("this link is not an invitation"));
    }
    let (key, games) = (link.game.now().seating.guest_key(&guest.key), app.games.clone());
    let seat = move |Snapshot { seating, session, .. }: &mut Snapshot| {
        if seating.role(key).is_none() {
            let taken = || Refusal::forbidden("someone else has taken this seat");
            let index = seating.empty_place().ok_or_else(taken)?;
            seating.places[index] = Place::person(&guest.name, &seating.places[index].name, key)?;
            *session = games.opponents.seat(session.record(), seating)?;
        }
        Ok(())
    };
    app.games.change(&link.game, seat).await?;
    Ok(Link::follow(&app, Token { key, ..link.token }).await?.opening(&app).await)
}

/// The first player to ask sets the next game up, and the other is led to the same one.
pub(crate) async fn rematch(State(app): State<Arc<App>>, link: Link) -> Answer<Response> {
    let (seat, games) = (link.seat()?, app.games.clone());
    let set_up = move |Snapshot { seating, session, .. }: &mut Snapshot| {
        if seating.rematch.is_none() {
            let next = Session::new(session.rematch(fresh_seed())?);
            seating.rematch = Some((seat.index(), games.add(seating.swapped(), next)?));
        }
        Ok(())
    };
    app.games.change(&link.game, set_up).await?;
    let game = link.game.now().seating.rematch.map_or(link.token.game, |(_, next)| next);
    Ok(Link::follow(&app, Token { game, ..link.token }).await?.opening(&app).await)
}
