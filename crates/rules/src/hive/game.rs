//! A level being played: the turn.

use std::sync::Arc;

use serde::Serialize;

use super::field::Deed;
use super::{
    Arrival, BeeKind, Event, Field, Ground, InsectId, Level, Loss, Move, Outcome, Score, Species,
    Spot, TileId, limits,
};

/// Why the rules refuse a move or an announcement. The game is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The spot lies outside the map.
    #[error("{0} is off the map")]
    OffMap(Spot),
    /// The tile takes no bee.
    #[error("{0} is neither a perch nor a meadow")]
    NoPerch(Spot),
    /// The tile is a meadow, and the bee is not a busy one.
    #[error("{0} is a meadow, which takes only a busy bee")]
    Meadow(Spot),
    /// A bee stands on the tile.
    #[error("{0} has a bee already, and bees are never moved or sold")]
    BeeThere(Spot),
    /// A hornet stands on the tile.
    #[error("a hornet is on {0}, and a bee needs an empty tile")]
    HornetThere(Spot),
    /// The level allows no more of this kind.
    #[error("no {0} bees are in stock")]
    OutOfStock(BeeKind),
    /// The bee costs more than the player has.
    #[error("a {kind} bee costs {} food, and you have {food}", kind.cost())]
    TooLittleFood {
        /// The bee.
        kind: BeeKind,
        /// What the player has.
        food: u64,
    },
    /// The hornet cannot be announced, for this reason.
    #[error("this hornet cannot be announced: {0}")]
    BadAnnouncement(&'static str),
}

/// A living hornet in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hornet {
    /// From 1, in order of arrival.
    pub number: usize,
    /// What it has left.
    pub health: u32,
    /// What it arrived with.
    pub full_health: u32,
    /// The strength of its sting.
    pub attack: u32,
}

/// A game between two moves: this turn's hornets have joined their nests, and the player is to
/// move. Nothing in it is secret, and cloning one is cheap enough to try a move out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    level: Arc<Level>,
    /// Its tiles are numbered as the map's plots are.
    field: Field,
    /// The level's hornets, then the announced ones.
    schedule: Vec<Arrival>,
    /// The insects of those in `schedule` that have arrived.
    arrived: Vec<InsectId>,
    turn: u32,
    food: u64,
    bought: [u32; 3],
    outcome: Option<Outcome>,
}

impl Game {
    /// The start of a level.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let level = level.into();
        let mut game = Self {
            field: lay_out(&level),
            schedule: level.hornets().to_vec(),
            arrived: Vec::new(),
            turn: 1,
            food: level.food().into(),
            bought: [0; 3],
            outcome: None,
            level,
        };
        game.admit_hornets(&mut Vec::new());
        game
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The turn to be played, from 1; once the game is over, its last turn.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The food in hand.
    pub fn food(&self) -> u64 {
        self.food
    }

    /// The food spent so far.
    pub fn spent(&self) -> u32 {
        let costs = BeeKind::ALL.map(|kind| kind.cost().saturating_mul(self.bought[kind as usize]));
        costs.into_iter().fold(0, u32::saturating_add)
    }

    /// How many more of a kind may be bought; `None` for no limit.
    pub fn stock(&self, kind: BeeKind) -> Option<u32> {
        Some(self.level.stock(kind)? - self.bought[kind as usize])
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The hornets still to come, in order, each with the number that it will have.
    pub fn coming(&self) -> impl Iterator<Item = (usize, Arrival)> {
        (1..).zip(self.schedule.iter().copied()).skip(self.arrived.len())
    }

    /// The kind and health of the bee at `spot`.
    pub fn bee_at(&self, spot: Spot) -> Option<(BeeKind, u32)> {
        let bee = self.field.tile(self.tile_at(spot)?).bee()?;
        Some((self.field.insect(bee).species().bee()?, self.health(bee)))
    }

    /// The swarm at `spot`, front to back.
    pub fn hornets_at(&self, spot: Spot) -> impl Iterator<Item = Hornet> {
        let swarm = self.tile_at(spot).map(|tile| self.field.tile(tile).swarm().hornets());
        swarm.unwrap_or_default().iter().map(|&insect| {
            let number = self.number(insect);
            let Arrival { health: full_health, attack, .. } = self.schedule[number - 1];
            Hornet { number, health: self.health(insect), full_health, attack }
        })
    }

    /// Whether a move is allowed now, and if not, why.
    pub fn check(&self, chosen: Move) -> Result<(), PlayError> {
        match chosen {
            _ if self.outcome.is_some() => Err(PlayError::GameOver),
            Move::Wait => Ok(()),
            Move::Place { kind, at } => self.tile_for(kind, at).map(drop),
        }
    }

    /// Every move that is allowed now, `wait` first.
    pub fn legal_moves(&self) -> Vec<Move> {
        let purchases = self.level.map().plots().iter().flat_map(|plot| {
            let kinds = BeeKind::ALL.into_iter().filter(|&kind| plot.ground.takes(kind));
            kinds.map(|kind| Move::Place { kind, at: plot.spot })
        });
        let moves = std::iter::once(Move::Wait).chain(purchases);
        moves.filter(|&chosen| self.check(chosen).is_ok()).collect()
    }

    /// Plays the rest of this turn, and begins the next.
    pub fn play(&mut self, chosen: Move) -> Result<Vec<Event>, PlayError> {
        self.check(chosen)?;
        let mut events = Vec::new();
        if let Move::Place { kind, at } = chosen {
            self.buy(kind, at)?;
            events.push(Event::Placed { kind, at });
        }
        self.let_bees_act(&mut events);
        self.collect_food(&mut events);
        self.outcome = self.win();
        if self.outcome.is_none() {
            self.let_hornets_act(&mut events);
            self.outcome = self.loss().map(|cause| Outcome::Lost { turn: self.turn, cause });
        }
        match self.outcome {
            Some(outcome) => events.push(Event::Ended(outcome)),
            None => {
                self.turn = self.turn.saturating_add(1);
                self.admit_hornets(&mut events);
            }
        }
        Ok(events)
    }

    /// Adds a hornet to those to come in a siege.
    pub fn announce(&mut self, hornet: Arrival) -> Result<(), PlayError> {
        let why = if !self.level.is_siege() {
            "the level is not a siege"
        } else if hornet.turn <= self.turn {
            "its turn has begun already"
        } else if self.schedule.last().is_some_and(|last| last.turn > hornet.turn) {
            "it is due before one that was announced earlier"
        } else if self.level.map().nest_of(hornet.lane).is_none() {
            "the map has no such lane"
        } else if hornet.health == 0 || hornet.health.max(hornet.attack) > limits::NUMBER {
            "its health or attack is out of range"
        } else {
            self.schedule.push(hornet);
            return Ok(());
        };
        Err(PlayError::BadAnnouncement(why))
    }

    fn tile_for(&self, kind: BeeKind, at: Spot) -> Result<TileId, PlayError> {
        let map = self.level.map();
        if at.x >= map.width() || at.y >= map.height() {
            return Err(PlayError::OffMap(at));
        }
        let tile = self.tile_at(at).ok_or(PlayError::NoPerch(at))?;
        Err(match map.plots()[tile.0].ground {
            Ground::Meadow if kind != BeeKind::Busy => PlayError::Meadow(at),
            ground if !ground.takes(kind) => PlayError::NoPerch(at),
            _ if self.field.tile(tile).bee().is_some() => PlayError::BeeThere(at),
            _ if self.field.tile(tile).swarm().first().is_some() => PlayError::HornetThere(at),
            _ if self.stock(kind) == Some(0) => PlayError::OutOfStock(kind),
            _ if self.food < kind.cost().into() => {
                PlayError::TooLittleFood { kind, food: self.food }
            }
            _ => return Ok(tile),
        })
    }

    fn buy(&mut self, kind: BeeKind, at: Spot) -> Result<(), PlayError> {
        let tile = self.tile_for(kind, at)?;
        let species = self.level.species(kind);
        self.field.spawn(tile, species, kind.health()).expect("an empty perch takes a bee");
        self.food -= u64::from(kind.cost());
        self.bought[kind as usize] += 1;
        Ok(())
    }

    fn admit_hornets(&mut self, events: &mut Vec<Event>) {
        while let Some(&due) = self.schedule.get(self.arrived.len())
            && due.turn <= self.turn
        {
            let nest = TileId(self.level.map().nest_of(due.lane).expect("lanes are checked"));
            let hornet = self.field.spawn(nest, Species::Hornet { attack: due.attack }, due.health);
            self.arrived.push(hornet.expect("a nest takes a living hornet"));
            events.push(Event::Arrived { hornet: self.arrived.len(), at: self.spot(nest) });
        }
    }

    fn let_bees_act(&mut self, events: &mut Vec<Event>) {
        for tile in self.tiles() {
            if let Some(bee) = self.field.tile(tile).bee()
                && let Some(Deed::Stung { target, at, damage }) = self.field.perform(bee)
            {
                events.push(Event::HornetStung {
                    kind: self.kind(bee),
                    from: self.spot(tile),
                    hornet: self.number(target),
                    at: self.spot(at),
                    damage,
                    left: self.health(target),
                });
            }
        }
    }

    fn collect_food(&mut self, events: &mut Vec<Event>) {
        let harvest: u64 = self.tiles().map(|tile| self.field.collect_food(tile)).sum();
        let income = self.level.income();
        self.food = self.food.saturating_add(harvest + u64::from(income));
        if harvest > 0 || income > 0 {
            events.push(Event::Collected { harvest, income });
        }
    }

    fn let_hornets_act(&mut self, events: &mut Vec<Event>) {
        // A hornet only ever moves to a tile that has had its go, so none acts twice.
        for tile in self.tiles() {
            for insect in self.field.tile(tile).swarm().hornets().to_vec() {
                let (hornet, here) = (self.number(insect), self.spot(tile));
                match self.field.perform(insect) {
                    Some(Deed::Moved { to }) => {
                        events.push(Event::Moved { hornet, from: here, to: self.spot(to) });
                    }
                    Some(Deed::Stung { target, damage, .. }) => {
                        let (kind, left) = (self.kind(target), self.health(target));
                        events.push(Event::BeeStung { hornet, kind, at: here, damage, left });
                    }
                    Some(Deed::Gathered) | None => {}
                }
            }
        }
    }

    fn win(&self) -> Option<Outcome> {
        let cleared = !self.level.is_siege()
            && self.arrived.len() == self.schedule.len()
            && self.tiles().all(|tile| self.field.tile(tile).swarm().first().is_none());
        cleared.then(|| Outcome::Won(Score { food: self.spent(), turn: self.turn }))
    }

    fn loss(&self) -> Option<Loss> {
        let taken = self.tiles().find(|&tile| {
            let tile = self.field.tile(tile);
            tile.is_hive() && tile.bee().is_none() && tile.swarm().first().is_some()
        });
        match taken {
            Some(hive) => Some(Loss::HiveTaken { at: self.spot(hive) }),
            None => (self.level.last_turn() == Some(self.turn)).then_some(Loss::OutOfTurns),
        }
    }

    fn tiles(&self) -> impl Iterator<Item = TileId> + use<> {
        (0..self.level.map().plots().len()).map(TileId)
    }

    fn tile_at(&self, spot: Spot) -> Option<TileId> {
        self.level.map().index_of(spot).map(TileId)
    }

    fn spot(&self, tile: TileId) -> Spot {
        self.level.map().plots()[tile.0].spot
    }

    fn kind(&self, bee: InsectId) -> BeeKind {
        self.field.insect(bee).species().bee().expect("only bees stand as a tile's bee")
    }

    fn health(&self, insect: InsectId) -> u32 {
        self.field.insect(insect).health().try_into().unwrap_or(0)
    }

    fn number(&self, hornet: InsectId) -> usize {
        self.arrived.partition_point(|other| other.0 <= hornet.0)
    }
}

fn lay_out(level: &Level) -> Field {
    let plots = level.map().plots();
    let mut field = Field::new(plots.len());
    for (index, plot) in plots.iter().enumerate().filter(|(_, plot)| plot.lane.is_some()) {
        let (tile, hive, nest) =
            (TileId(index), plot.ground.is_hive(), plot.ground == Ground::Nest);
        let toward_hive = (!hive).then(|| TileId(index - 1));
        field.create_path(tile, toward_hive, (!nest).then_some(TileId(index + 1)));
        if hive {
            field.build_hive(tile);
        }
        if nest {
            field.build_nest(tile).expect("a new field has no bees");
        }
    }
    field
}
