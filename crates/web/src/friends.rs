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
    let game = link.game.clone();
    let seat = move |Snapshot { seating, session, .. }: &mut Snapshot| {
        if seating.role(key).is_none() {
            let taken = || Refusal::forbidden("someone else has taken this seat");
            let index = seating.empty_place().ok_or_else(taken)?;
            if session.is_over() {
                return Err(Refusal::forbidden("this invitation has been closed"));
            }
            game.presence.restart_clock();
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
        if seating.empty_place().is_some() {
            return Err(Refusal::illegal(
                "nobody came to this game; invite your friend to a new one",
            ));
        }
        let (asker, _) = match seating.rematch {
            Some(rematch) => rematch,
            None => {
                let next = Session::new(session.rematch(fresh_seed())?);
                *seating.rematch.insert((seat.index(), games.add(seating.swapped(), next)?))
            }
        };
        seating.rematch_is_taken |= asker != seat.index() || !seating.is_between_friends();
        Ok(())
    };
    app.games.change(&link.game, set_up).await?;
    latest(State(app), link).await
}

/// The last of the rematches that have followed a game, or that game itself.
pub(crate) async fn latest(State(app): State<Arc<App>>, mut link: Link) -> Answer<Response> {
    while let Some((_, game)) = link.game.now().seating.rematch {
        link = Link::follow(&app, Token { game, ..link.token }).await?;
    }
    Ok(link.opening(&app).await)
}
