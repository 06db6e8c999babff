//! A position in a few dozen bytes. [`turn`](super::turn) plays it.

use gridfront_rules::hive::{Action, Bee, Game, limits};

use super::terrain::{Hornet, KINDS, Terrain};

// The widths below hold whatever the rules allow, so the solver refuses no level. If a limit is
// raised past one of them, the build stops here.
const _: () = {
    assert!(limits::BEE_HEALTH <= u8::MAX as u32, "a bee's health is a byte");
    assert!(KINDS <= 1 << 7, "a bee's kind shares a byte with a sniper's aim");
    assert!(limits::BEE_COST * (limits::TURNS + 1) < u16::MAX as u32, "a purse counts in 16 bits");
    assert!(limits::MAP_SIDE.pow(2) < u16::MAX as usize, "tiles are numbered in 16 bits");
    assert!(limits::HORNETS < u16::MAX as usize, "stings are numbered in 16 bits");
};

/// What stands on a perch. With no health, it is no bee.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Occupant {
    /// The kind, doubled, and 1 more for a sniper that has aimed.
    kind_and_aim: u8,
    health: u8,
}

impl Occupant {
    pub(super) fn new(kind: Bee, health: u8, aimed: bool) -> Self {
        Self { kind_and_aim: (kind as u8) << 1 | u8::from(aimed), health }
    }

    pub(super) fn kind(self) -> Option<Bee> {
        (self.health != 0).then(|| Bee::ALL[usize::from(self.kind_and_aim >> 1)])
    }

    pub(super) fn health(self) -> u8 {
        self.health
    }

    pub(super) fn hurt(&mut self, damage: u8) {
        self.health = self.health.saturating_sub(damage);
        if self.health == 0 {
            *self = Self::default();
        }
    }

    /// Turns a sniper from aiming to shooting, or back. True if it shoots now.
    pub(super) fn aim_or_shoot(&mut self) -> bool {
        self.kind_and_aim ^= 1;
        self.kind_and_aim & 1 == 0
    }
}

/// An action. Meadows are all alike, so none is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Wait,
    Meadow,
    Perch(Bee, u16),
    Fly { from: u16, to: u16 },
    Push { tile: u16 },
}

impl Choice {
    pub(super) fn kind(self) -> Option<Bee> {
        match self {
            Self::Meadow => Some(Bee::Busy),
            Self::Perch(kind, _) => Some(kind),
            Self::Wait | Self::Fly { .. } | Self::Push { .. } => None,
        }
    }

    /// These choices as the rules name them. Meadows are taken in the terrain's order.
    pub(super) fn actions(line: &[Self], terrain: &Terrain) -> Vec<Action> {
        let mut meadows = terrain.meadows.iter().copied();
        let spot = |perch: u16| terrain.perches[usize::from(perch)].spot;
        let action = |&choice: &Self| match choice {
            Self::Wait => Action::Wait,
            Self::Meadow => {
                let at = meadows.next().expect("only an empty meadow is chosen");
                Action::Place { kind: Bee::Busy, at }
            }
            Self::Perch(kind, perch) => Action::Place { kind, at: spot(perch) },
            Self::Fly { from, to } => Action::Fly { from: spot(from), to: spot(to) },
            Self::Push { tile } => Action::Push { at: terrain.tiles[usize::from(tile)].spot },
        };
        line.iter().map(action).collect()
    }
}

/// Where [`Purse::stock`] keeps the flights and the pushes, after the kinds of bee.
pub(super) const FLIGHTS: usize = KINDS;
pub(super) const PUSHES: usize = KINDS + 1;

/// What the player has, apart from the bees on the lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Purse {
    pub(super) spent: u16,
    /// It stops at `u16::MAX`, which the longest level cannot spend. So does `stock`.
    pub(super) food: u16,
    /// How many of the terrain's meadows have been taken.
    pub(super) meadows: u16,
    /// The flights and pushes made in this search. Of two equal wins, the plainer one is shown.
    pub(super) effort: u16,
    pub(super) stock: [u16; KINDS + 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub(super) turn: u32,
    pub(super) purse: Purse,
    /// One for each perch.
    pub(super) bees: Vec<Occupant>,
    /// By tile, then by place in the swarm: the order in which they act.
    pub(super) hornets: Vec<Hornet>,
    /// A bit for each tile, or none at all in a level without fire.
    pub(super) fires: Vec<u8>,
}

pub(super) fn clamp(amount: impl TryInto<u16>) -> u16 {
    amount.try_into().unwrap_or(u16::MAX)
}

impl State {
    /// The position of the game from which `terrain` was made.
    pub(super) fn new(game: &Game, terrain: &Terrain) -> Self {
        let bees = terrain.perches.iter().map(|perch| {
            let guard = game.guard_at(perch.spot);
            guard
                .map(|bee| Occupant::new(bee.kind, bee.health as u8, bee.aimed))
                .unwrap_or_default()
        });
        let stock = std::array::from_fn(|item| match item {
            FLIGHTS => game.flights_left(),
            PUSHES => game.pushes_left(),
            kind => game.bees_left(Bee::ALL[kind]),
        });
        let has_fire = game.level().bees().any(|kind| kind == Bee::Fire);
        let mut state = Self {
            turn: game.turn(),
            purse: Purse {
                spent: clamp(game.spent()),
                food: clamp(game.food()),
                meadows: 0,
                effort: 0,
                stock: stock.map(|left| left.map_or(u16::MAX, clamp)),
            },
            bees: bees.collect(),
            hornets: terrain.present.clone(),
            fires: vec![0; if has_fire { terrain.tiles.len().div_ceil(8) } else { 0 }],
        };
        let burning = (0..).zip(&terrain.tiles).filter(|(_, tile)| game.burns_at(tile.spot));
        burning.for_each(|(tile, _)| state.light(tile));
        state
    }

    /// Becomes a copy of `other` without allocating.
    pub(super) fn copy_from(&mut self, other: &Self) {
        (self.turn, self.purse) = (other.turn, other.purse);
        self.bees.copy_from_slice(&other.bees);
        self.hornets.clone_from(&other.hornets);
        if !self.fires.is_empty() {
            self.fires.copy_from_slice(&other.fires);
        }
    }

    pub(super) fn burns(&self, tile: u16) -> bool {
        self.fires.get(usize::from(tile / 8)).is_some_and(|bits| bits >> (tile % 8) & 1 == 1)
    }

    pub(super) fn light(&mut self, tile: u16) {
        self.fires[usize::from(tile / 8)] |= 1 << (tile % 8);
    }

    /// The food that comes in every turn whatever the hornets do.
    pub(super) fn safe_income(&self, terrain: &Terrain) -> u32 {
        terrain.income + u32::from(self.purse.meadows) * Bee::HARVEST
    }

    /// Whether the player may still do something that costs no food.
    pub(super) fn has_free_actions(&self) -> bool {
        self.purse.stock[FLIGHTS] > 0 || self.purse.stock[PUSHES] > 0
    }

    /// Lists the legal actions.
    pub(super) fn choices(&self, terrain: &Terrain, choices: &mut Vec<Choice>) {
        let Purse { food, meadows, stock, .. } = self.purse;
        let on_sale =
            |kind: &Bee| food >= terrain.cost[*kind as usize] && stock[*kind as usize] > 0;
        choices.clear();
        choices.push(Choice::Wait);
        if usize::from(meadows) < terrain.meadows.len() && on_sale(&Bee::Busy) {
            choices.push(Choice::Meadow);
        }
        let perches = || (0..).zip(terrain.perches.iter().zip(&self.bees));
        for (to, (perch, bee)) in perches() {
            if bee.kind().is_some() || self.hornets.iter().any(|other| other.tile == perch.tile) {
                continue;
            }
            let kinds = terrain.kinds.iter().copied().filter(on_sale);
            choices.extend(kinds.map(|kind| Choice::Perch(kind, to)));
            if stock[FLIGHTS] > 0 {
                let fliers = perches().filter(|(_, (start, bee))| {
                    bee.kind().is_some() && terrain.flights.reach(start.spot, perch.spot)
                });
                choices.extend(fliers.map(|(from, _)| Choice::Fly { from, to }));
            }
        }
        if stock[PUSHES] > 0 {
            let swarms = self.hornets.chunk_by(|a, b| a.tile == b.tile).map(|swarm| swarm[0].tile);
            let clear = swarms.filter(|&tile| tile + 1 < terrain.tiles[usize::from(tile)].nest);
            choices.extend(clear.map(|tile| Choice::Push { tile }));
        }
    }

    /// Writes the bees, fires and hornets as bytes that are equal just when they are.
    pub(super) fn pack(&self, board: &mut Vec<u8>) {
        board.clear();
        board.extend(self.bees.iter().flat_map(|bee| [bee.kind_and_aim, bee.health]));
        board.extend(&self.fires);
        for hornet in &self.hornets {
            for mut number in [hornet.tile.into(), hornet.sting.into(), hornet.health] {
                while number >= 0x80 {
                    board.push(number as u8 | 0x80);
                    number >>= 7;
                }
                board.push(number as u8);
            }
        }
    }

    /// Reads what [`pack`](Self::pack) wrote.
    pub(super) fn unpack(&mut self, board: &[u8]) {
        let (bees, rest) = board.split_at(2 * self.bees.len());
        for (bee, &[kind_and_aim, health]) in self.bees.iter_mut().zip(bees.as_chunks().0) {
            *bee = Occupant { kind_and_aim, health };
        }
        let (fires, hornets) = rest.split_at(self.fires.len());
        self.fires.copy_from_slice(fires);
        let mut numbers = hornets.split_inclusive(|&byte| byte < 0x80).map(|bytes| {
            bytes.iter().rfold(0, |number, &byte| number << 7 | u32::from(byte & 0x7f))
        });
        self.hornets.clear();
        while let (Some(tile), Some(sting), Some(health)) =
            (numbers.next(), numbers.next(), numbers.next())
        {
            self.hornets.push(Hornet { tile: tile as u16, sting: sting as u16, health });
        }
    }
}
