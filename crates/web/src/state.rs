//! What the holder of a link is told: their view of the game, and who else is at it.

use std::hash::{DefaultHasher, Hash, Hasher};

use gridfront_play::battle::{self, Rules};
use gridfront_play::{Action, AnyView, Game, Notice, Thinker, hive};
use gridfront_rules::battle::Seat;
use serde::Serialize;
use ts_rs::TS;

use crate::app::App;
use crate::games::{Attendance, Occupant, Role, Snapshot, Token};
use crate::request::Link;

#[derive(Serialize, TS)]
pub(crate) struct State {
    token: Token,
    version: u32,
    tag: String,
    seq: u32,
    /// Whether the game can change without a move of the viewer's.
    live: bool,
    #[serde(flatten)]
    told: Told,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Told {
    Battle(Box<SharedBattle>),
    Hive(Box<hive::State>),
    Invitation { host: String, rules: Rules, taken: bool, watch: Token },
}

#[derive(Serialize, TS)]
struct SharedBattle {
    #[serde(flatten)]
    view: battle::View,
    seats: Vec<Attendance>,
    invite: Option<Token>,
    watch: Token,
    can_claim: bool,
    rematch_offered_by: Option<usize>,
}

/// What can change about a game with no move being made.
#[derive(Hash)]
pub(crate) struct Company {
    seats: Vec<Attendance>,
    pub(crate) can_claim: bool,
    live: bool,
}

impl Company {
    pub(crate) fn of(app: &App, link: &Link, now: &Snapshot) -> Self {
        let (places, presence, is_over) =
            (&now.seating.places, &link.game.presence, now.session.is_over());
        let seats: Vec<_> = places
            .iter()
            .enumerate()
            .map(|(index, place)| presence.attendance(index, place))
            .collect();
        let other = link.viewer().map(|seat| seat.other().index());
        let has_left = |other: usize| {
            seats.get(other) == Some(&Attendance::Gone)
                && presence.absence(other) >= app.limits.claim_after
        };
        let live = match other.and_then(|other| places.get(other)).map(|place| &place.occupant) {
            None => !is_over && link.role == Role::Spectator && places.len() > 1,
            Some(Occupant::Computer | Occupant::Bot) => {
                !is_over && now.session.thought(Thinker::Opponent).is_some()
            }
            Some(_) => !is_over || now.seating.rematch.is_none(),
        };
        Self { can_claim: !is_over && other.is_some_and(has_left), seats, live }
    }

    /// A word that changes whenever the state does.
    pub(crate) fn tag(&self, now: &Snapshot) -> String {
        let mut hasher = DefaultHasher::new();
        (self, now.session.battle().ok().and_then(battle::Battle::fault)).hash(&mut hasher);
        format!("{}-{:x}", now.version, hasher.finish())
    }

    /// Adds what a player should know of the other seat.
    fn tell(&self, view: &mut battle::View, other: Seat, wants_rematch: bool, is_over: bool) {
        let (name, mut actions) = (view.name(other), Vec::new());
        let text = match self.seats[other.index()] {
            _ if wants_rematch => format!("{name} wants a rematch."),
            _ if is_over => return,
            Attendance::Empty => return view.detail = "Your friend has not joined yet.".into(),
            Attendance::Gone if self.can_claim => {
                actions.push(Action::new("claim", "Claim the game"));
                format!("{name} has been gone for a while.")
            }
            Attendance::Gone => {
                format!("{name} has gone. If they stay away, you can claim the game.")
            }
            _ => return,
        };
        view.notices = vec![Notice { text, actions }];
    }
}

impl State {
    pub(crate) fn of(app: &App, link: &Link) -> Self {
        let (now, viewer) = (link.game.now(), link.viewer());
        let (seating, company) = (&now.seating, Company::of(app, link, &now));
        let token = |key| Token { game: link.game.id, key };
        let (watch, empty, is_over) =
            (token(seating.spectator_key()), seating.empty_place(), now.session.is_over());
        let (tag, live) = (company.tag(&now), company.live);
        let told = match now.session.view(viewer) {
            AnyView::Hive(state) => Told::Hive(state),
            AnyView::Battle(view) if link.role == Role::Invited => {
                let host = seating.places[empty.map_or(0, |guest| 1 - guest)].name.clone();
                Told::Invitation { host, rules: view.into_rules(), taken: empty.is_none(), watch }
            }
            AnyView::Battle(mut view) => {
                let rematch_offered_by = seating.rematch.map(|(by, _)| by);
                if let Some(other) = viewer.map(Seat::other) {
                    company.tell(
                        &mut view,
                        other,
                        rematch_offered_by == Some(other.index()),
                        is_over,
                    );
                }
                let is_open = viewer.is_some() && empty.is_some() && !is_over;
                let invite = is_open.then(|| token(seating.invitation_key()));
                let Company { seats, can_claim, .. } = company;
                Told::Battle(Box::new(SharedBattle {
                    view: *view,
                    seats,
                    invite,
                    watch,
                    can_claim,
                    rematch_offered_by,
                }))
            }
        };
        let seq = viewer.map_or(0, |seat| seating.places[seat.index()].seq);
        Self { token: link.token, version: now.version, tag, seq, live, told }
    }
}
