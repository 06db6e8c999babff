//! What the holder of a link is told of a battle.

use gridfront_rules::battle::Seat;
use serde::Serialize;

use super::{Battle, Picture, Rules};
use crate::app::App;
use crate::games::{Attendance, Desk, Occupant, Table, Token};

/// What can change about a battle with no move being made.
#[derive(Hash, Serialize)]
pub(crate) struct Scene {
    seats: [Attendance; 2],
    pub(super) can_claim: bool,
    stop_offered_by: Option<usize>,
    fault: Option<String>,
}

impl Scene {
    pub(crate) fn of(
        app: &App,
        table: &Table,
        desk: &Desk,
        battle: &Battle,
        viewer: Option<usize>,
    ) -> Self {
        let seats = [0, 1].map(|index| table.presence.attendance(index, &desk.places[index]));
        let has_left = |other: usize| {
            seats[other] == Attendance::Gone
                && table.presence.absence(other) >= app.limits.claim_after
        };
        Self {
            can_claim: battle.game.outcome().is_none()
                && viewer.is_some_and(|own| has_left(1 - own)),
            seats,
            stop_offered_by: battle.stop_offer.map(Seat::index),
            fault: battle.fault.clone(),
        }
    }

    /// Whether the game can change without a move of the viewer's.
    pub(crate) fn is_live(desk: &Desk, battle: &Battle, viewer: Option<usize>) -> bool {
        let is_over = battle.game.outcome().is_some();
        match viewer.map(|own| &desk.places[1 - own].occupant) {
            None => !is_over,
            Some(Occupant::Computer | Occupant::Bot) => battle.program_due(desk).is_some(),
            Some(_) => !is_over || desk.rematch.is_none(),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct State {
    seat: Option<usize>,
    invite: Option<Token>,
    watch: Token,
    rematch_offered_by: Option<usize>,
    #[serde(flatten)]
    scene: Scene,
    #[serde(flatten)]
    picture: Picture,
}

impl State {
    pub(crate) fn of(
        table: &Table,
        desk: &Desk,
        battle: &Battle,
        viewer: Option<usize>,
        scene: Scene,
    ) -> Self {
        let link = |key| Token { game: table.id, key };
        let names = [0, 1].map(|index| desk.places[index].name.as_str());
        let is_open = desk.empty_place().is_some() && battle.game.outcome().is_none();
        Self {
            seat: viewer,
            invite: (viewer.is_some() && is_open).then(|| link(desk.invitation_key())),
            watch: link(desk.spectator_key()),
            rematch_offered_by: desk.rematch.map(|(by, _)| by),
            scene,
            picture: Picture::for_viewer(&battle.game, viewer.map(|own| Seat::BOTH[own]), names),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Invitation {
    host: String,
    rules: Rules,
    taken: bool,
    watch: Token,
}

impl Invitation {
    pub(crate) fn of(table: &Table, desk: &Desk, battle: &Battle) -> Self {
        let empty = desk.empty_place();
        Self {
            host: desk.places[empty.map_or(0, |guest| 1 - guest)].name.clone(),
            rules: Rules::of(battle.game.rules()),
            taken: empty.is_none(),
            watch: Token { game: table.id, key: desk.spectator_key() },
        }
    }
}
