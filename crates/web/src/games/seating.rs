//! What the server keeps about a game beside its record: who sits where, and with which key.

use gridfront_play::api::{Play, person_name};
use serde::{Deserialize, Serialize};

use super::{GameId, Key};
use crate::refusal::Answer;

/// What a key lets its holder do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Play in the place with this index.
    Player(usize),
    Spectator,
    /// Take the empty place, for a key that the host does not know.
    Invited,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Occupant {
    Person(Key),
    /// A friend who is invited, and has not come yet.
    Nobody,
    /// The built-in player with the place's name.
    Computer,
    /// The bot with the place's name, among those that the server was started with.
    Bot,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) name: String,
    pub(crate) occupant: Occupant,
    /// How many of its requests have been accepted, and so the number of the next.
    pub(crate) seq: u32,
    /// The last of them, to know it again if it is resent.
    last: String,
    /// Whether its person has asked for this very game, as one has not in a rematch that waits.
    #[serde(default)]
    pub(crate) has_come: bool,
    /// On how many turns its person has asked for a hint, and their `seq` on the last of them.
    #[serde(default)]
    pub(crate) hints: (u32, Option<u32>),
}

impl Place {
    pub(crate) fn new(name: &str, occupant: Occupant) -> Self {
        Self {
            name: name.to_owned(),
            occupant,
            seq: 0,
            last: String::new(),
            has_come: false,
            hints: (0, None),
        }
    }

    /// For the holder of `key`, who has given a `name` or is called `otherwise`.
    pub(crate) fn person(name: &str, otherwise: &str, key: Key) -> Answer<Self> {
        let name = &person_name(name, otherwise)?;
        Ok(Self { has_come: true, ..Self::new(name, Occupant::Person(key)) })
    }

    /// Counts a hint, once a turn.
    pub(crate) fn note_hint(&mut self) {
        self.hints = (self.hints.0 + u32::from(self.hints.1 != Some(self.seq)), Some(self.seq));
    }

    /// Counts a request. False if it is the last one again, which has had its effect.
    pub(crate) fn admit(&mut self, play: &Play) -> Answer<bool> {
        Ok(play.admit(&mut self.seq, &mut self.last)?)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seating {
    secret: Key,
    /// In the order of the seats; hive has one.
    pub(crate) places: Vec<Place>,
    /// The place that asked for a rematch, and the game that was set up for it.
    pub(crate) rematch: Option<(usize, GameId)>,
    /// Whether everyone has gone on to that game.
    #[serde(default)]
    pub(crate) rematch_is_taken: bool,
    /// The finished games that an undo or a restart has set aside. The same keys open them.
    #[serde(default)]
    pub(crate) earlier: Vec<GameId>,
}

impl Seating {
    pub(crate) fn new(places: Vec<Place>) -> Self {
        Self {
            secret: Key::fresh(),
            places,
            rematch: None,
            rematch_is_taken: false,
            earlier: Vec::new(),
        }
    }

    /// The same people with the same keys, in each other's seats.
    pub(crate) fn swapped(&self) -> Self {
        let places =
            self.places.iter().rev().map(|old| Place::new(&old.name, old.occupant.clone()));
        Self { secret: self.secret, ..Self::new(places.collect()) }
    }

    /// For a game that is set aside from this one.
    pub(super) fn without_earlier(&self) -> Self {
        Self { earlier: Vec::new(), ..self.clone() }
    }

    pub(crate) fn spectator_key(&self) -> Key {
        self.secret.derive("spectator")
    }

    pub(crate) fn invitation_key(&self) -> Key {
        self.secret.derive("invitation")
    }

    /// A guest's key follows from a secret of the guest's, so that joining can be repeated.
    pub(crate) fn guest_key(&self, guest_secret: &str) -> Key {
        self.secret.derive("guest").derive(guest_secret)
    }

    /// Whether all the seats are for people.
    pub(crate) fn is_between_friends(&self) -> bool {
        let is_for_person =
            |place: &Place| matches!(place.occupant, Occupant::Person(_) | Occupant::Nobody);
        self.places.len() > 1 && self.places.iter().all(is_for_person)
    }

    pub(crate) fn empty_place(&self) -> Option<usize> {
        self.places.iter().position(|place| place.occupant == Occupant::Nobody)
    }

    pub(crate) fn role(&self, key: Key) -> Option<Role> {
        match self.places.iter().position(|place| place.occupant == Occupant::Person(key)) {
            Some(index) => Some(Role::Player(index)),
            None if key == self.spectator_key() => Some(Role::Spectator),
            None => (key == self.invitation_key()).then_some(Role::Invited),
        }
    }
}
