//! The first release's interface, as a thin layer over the engine.
//!
//! Its enums cannot grow without breaking the programs that match on them, so each has a wider
//! twin that can. `parse` reads only what the first release could, so a program that keeps to
//! this layer never meets a later insect or move. Given a later level all the same, the methods
//! here leave out what they cannot name.

mod insects;
mod turn;

use std::str::FromStr;

use gridfront_text::TextError;
pub use insects::{BeeKind, Species};
pub use turn::{Event, Move};

use super::{
    Action, Entry, Field, FieldError, Game, Ground, Happening, Insect, InsectId, Level, PlayError,
    Record, Spot, TileId,
};

impl Field {
    /// [`create`](Self::create), for the first four insects. A bee's usual health is
    /// [`BeeKind::health`].
    pub fn spawn(
        &mut self,
        tile: TileId,
        species: Species,
        health: u32,
    ) -> Result<InsectId, FieldError> {
        self.create(tile, species.into(), health)
    }
}

impl Insect {
    /// [`breed`](Self::breed), for the first four insects. A later bee shows as a stingy one, and
    /// the queen as a hornet.
    pub fn species(&self) -> Species {
        Species::nearest_to(self.breed)
    }
}

impl Ground {
    /// [`admits`](Self::admits), for the first three bees.
    pub const fn takes(self, kind: BeeKind) -> bool {
        self.admits(kind.widen())
    }
}

impl Level {
    /// The attack and armor in the [`offer`](Self::offer) of one of the first three bees.
    pub fn species(&self, kind: BeeKind) -> Species {
        Species::nearest_to(self.offer(kind.into()).breed)
    }

    /// The stock in the [`offer`](Self::offer) of one of the first three bees.
    pub fn stock(&self, kind: BeeKind) -> Option<u32> {
        self.offer(kind.into()).stock
    }
}

/// Reads a level of version 1. [`Level::read`] reads every version.
impl FromStr for Level {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Self::read_up_to(1, text)
    }
}

impl Game {
    /// [`bees_left`](Self::bees_left), for the first three bees.
    pub fn stock(&self, kind: BeeKind) -> Option<u32> {
        self.bees_left(kind.into())
    }

    /// The kind and health of the [`guard_at`](Self::guard_at) a spot, for the first three bees.
    pub fn bee_at(&self, spot: Spot) -> Option<(BeeKind, u32)> {
        self.guard_at(spot).and_then(|guard| Some((guard.kind.narrow()?, guard.health)))
    }

    /// [`allows`](Self::allows), for a [`Move`].
    pub fn check(&self, chosen: Move) -> Result<(), PlayError> {
        self.allows(chosen.into()).map_err(narrow_error)
    }

    /// The [`legal_actions`](Self::legal_actions) that are [`Move`]s, `wait` first.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.legal_actions().into_iter().filter_map(Action::narrow).collect()
    }

    /// [`act`](Self::act), for a [`Move`].
    pub fn play(&mut self, chosen: Move) -> Result<Vec<Event>, PlayError> {
        narrow_turn(self.act(chosen.into()))
    }
}

impl Entry {
    /// [`enact`](Self::enact), told in [`Event`]s.
    pub fn apply(self, game: &mut Game) -> Result<Vec<Event>, PlayError> {
        narrow_turn(self.enact(game))
    }
}

impl Record {
    /// The [`actions`](Self::actions) that are [`Move`]s. On a level of version 1 they all are.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.actions().filter_map(Action::narrow)
    }

    /// [`add`](Self::add), told in [`Event`]s.
    pub fn push(&mut self, entry: Entry) -> Result<Vec<Event>, PlayError> {
        narrow_turn(self.add(entry))
    }
}

/// Reads the record of a level of version 1. [`Record::read`] reads every version.
impl FromStr for Record {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Self::read_up_to(1, text)
    }
}

fn narrow_turn(turn: Result<Vec<Happening>, PlayError>) -> Result<Vec<Event>, PlayError> {
    Ok(turn.map_err(narrow_error)?.into_iter().filter_map(Event::of).collect())
}

fn narrow_error(error: PlayError) -> PlayError {
    let narrow = match error {
        PlayError::SoldOut(kind) => kind.narrow().map(PlayError::OutOfStock),
        PlayError::TooDear { kind, food, .. } => {
            kind.narrow().map(|kind| PlayError::TooLittleFood { kind, food })
        }
        _ => None,
    };
    narrow.unwrap_or(error)
}
