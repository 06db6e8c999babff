//! What the holder of a link is told: their view of the game, and who else is at it.

use std::hash::{DefaultHasher, Hash, Hasher};

use gridfront_play::api::{Attendance, SharedBattle, State, Told, followed_by_rematch};
use gridfront_play::{Action, AnyView, Game, Notice, Thinker, battle};
use gridfront_rules::battle::Seat;
use gridfront_text::plural;

use crate::app::App;
use crate::games::{Occupant, Role, Snapshot, Token};
use crate::request::Link;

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

    /// What the viewer should know of the people in the other seats.
    fn notices(&self, view: &battle::View, viewer: Option<Seat>, now: &Snapshot) -> Vec<Notice> {
        let (seating, mut notices) = (&now.seating, Vec::new());
        if let Some((asker, _)) = seating.rematch {
            let asker = Seat::BOTH[asker];
            notices.push(match viewer {
                Some(seat) if seat != asker && !seating.rematch_is_taken => {
                    Notice::new(format!("{} wants a rematch.", view.name(asker)))
                }
                _ => followed_by_rematch(),
            });
        }
        for seat in Seat::BOTH.into_iter().filter(|&seat| viewer != Some(seat)) {
            let (name, hints) = (view.name(seat), seating.places[seat.index()].hints.0);
            notices.extend(match self.seats[seat.index()] {
                Attendance::Gone if now.session.is_over() => None,
                Attendance::Gone if self.can_claim => Some(Notice {
                    text: format!("{name} has been gone for a while."),
                    actions: vec![Action::new("claim", "Claim the game")],
                }),
                Attendance::Gone if viewer.is_none() => {
                    Some(Notice::new(format!("{name} has gone.")))
                }
                Attendance::Gone => Some(Notice::new(format!(
                    "{name} has gone. If they stay away, you can claim the game."
                ))),
                _ => None,
            });
            let hinted =
                || Notice::new(format!("{name} has used the hint on {}.", plural(hints, "turn")));
            notices.extend((hints > 0).then(hinted));
        }
        notices
    }
}

/// What the holder of a link is told.
pub(crate) fn state(app: &App, link: &Link) -> State {
    let (now, viewer) = (link.game.now(), link.viewer());
    let (seating, company) = (&now.seating, Company::of(app, link, &now));
    let token = |key| Token { game: link.game.id, key }.to_string();
    let (watch, empty, is_over) =
        (token(seating.spectator_key()), seating.empty_place(), now.session.is_over());
    let (tag, live) = (company.tag(&now), company.live);
    let told = match now.session.view(viewer) {
        AnyView::Hive(state) => Told::Hive(state),
        AnyView::Battle(view) if link.role == Role::Invited => {
            let host = seating.places[empty.map_or(0, |guest| 1 - guest)].name.clone();
            Told::Invitation {
                host,
                rules: Box::new(view.into_rules()),
                taken: empty.is_none(),
                closed: empty.is_some() && is_over,
                watch,
            }
        }
        AnyView::Battle(mut view) => {
            let rematch_offered_by = seating.rematch.map(|(by, _)| by);
            let notices = company.notices(&view, viewer, &now);
            view.notices.extend(notices);
            if !is_over
                && viewer
                    .is_some_and(|seat| company.seats[seat.other().index()] == Attendance::Empty)
            {
                view.detail = "Your friend has not joined yet.".into();
            }
            let may_go_on =
                viewer.is_none() && is_over && empty.is_none() && seating.rematch.is_none();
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
                may_go_on,
            }))
        }
    };
    let seq = viewer.map_or(0, |seat| seating.places[seat.index()].seq);
    let earlier =
        seating.earlier.iter().map(|&game| Token { game, ..link.token }.to_string()).collect();
    State { token: link.token.to_string(), earlier, version: now.version, tag, seq, live, told }
}
