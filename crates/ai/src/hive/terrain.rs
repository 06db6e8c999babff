//! What never changes during a search, in the form that the compact state reads fastest.

use std::ops::Range;

use gridfront_rules::hive::{Bee, Flights, Game, Ground, Spot};

/// How many kinds of bee there are.
pub(super) const KINDS: usize = Bee::ALL.len();

/// A tile of a lane. Tiles are numbered as the map's plots: each lane from hive to nest.
#[derive(Clone, Copy)]
pub(super) struct LaneTile {
    pub(super) spot: Spot,
    pub(super) perch: Option<u16>,
    /// The nest of its lane.
    pub(super) nest: u16,
    pub(super) hive: bool,
}

pub(super) struct Perch {
    pub(super) spot: Spot,
    pub(super) tile: u16,
    /// The nest of its lane, where a stingy bee's range ends.
    pub(super) nest: u16,
    pub(super) hive: bool,
}

pub(super) struct Lane {
    pub(super) hive: u16,
    pub(super) nest: u16,
    pub(super) perches: Range<usize>,
}

/// A hornet, without the number that would tell equal ones apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hornet {
    pub(super) tile: u16,
    /// Its row in [`Terrain::stings`].
    pub(super) sting: u16,
    /// In units of [`Terrain::unit`], rounded up.
    pub(super) health: u32,
}

/// The health that one hornet's sting takes: off or on a hive, then by kind of bee.
pub(super) type Sting = [[u8; KINDS]; 2];

#[derive(Clone, Copy)]
pub(super) struct Queen {
    /// Her row in [`Terrain::stings`], which no other hornet shares.
    pub(super) sting: u16,
    pub(super) heal: u32,
}

pub(super) struct Terrain {
    pub(super) tiles: Vec<LaneTile>,
    pub(super) perches: Vec<Perch>,
    pub(super) lanes: Vec<Lane>,
    /// The meadows that were empty when the search began.
    pub(super) meadows: Vec<Spot>,
    /// The level's income, with the harvest of the meadows that were taken by then.
    pub(super) income: u32,
    pub(super) stings: Vec<Sting>,
    pub(super) queen: Option<Queen>,
    /// Every sting of a bee is a multiple of this, so finer health makes no difference. It is 1
    /// if the queen heals.
    pub(super) unit: u32,
    /// Each kind of bee's sting, in units.
    pub(super) attack: [u32; KINDS],
    pub(super) cost: [u16; KINDS],
    pub(super) health: [u8; KINDS],
    /// The kinds that the level sells.
    pub(super) kinds: Vec<Bee>,
    pub(super) pierce: u16,
    pub(super) fire_range: u16,
    pub(super) flights: Flights,
    /// Whether the level has only the first four insects, and no flights or pushes.
    pub(super) plain: bool,
    /// The hornets on the map when the search began, by tile and place in the swarm.
    pub(super) present: Vec<Hornet>,
    /// The hornets still to come then, each with its turn.
    pub(super) coming: Vec<(u32, Hornet)>,
    pub(super) last_turn: u32,
}

impl Terrain {
    pub(super) fn new(game: &Game) -> Self {
        let (level, map) = (game.level(), game.level().map());
        let offers: [_; KINDS] = std::array::from_fn(|kind| level.offer(Bee::ALL[kind]));
        let attack = offers.map(|offer| offer.breed.attack().unwrap_or(0));
        let heals = level.queen().is_some_and(|queen| queen.heal > 0);
        let unit = attack.into_iter().fold(heals.into(), greatest_common_divisor).max(1);
        let small = |number: Option<u32>| number.map_or(0, |n| n.try_into().unwrap_or(u16::MAX));
        let mut terrain = Self {
            tiles: Vec::new(),
            perches: Vec::new(),
            lanes: Vec::new(),
            meadows: Vec::new(),
            income: level.income(),
            stings: Vec::new(),
            queen: None,
            unit,
            cost: offers.map(|offer| offer.cost() as u16),
            health: offers.map(|offer| offer.health as u8),
            kinds: level.bees().collect(),
            pierce: small(level.offer(Bee::Sniper).breed.pierce()),
            fire_range: small(level.offer(Bee::Fire).breed.range()),
            flights: level.flights(),
            plain: level.version() == 1,
            attack: attack.map(|attack| attack / unit),
            present: Vec::new(),
            coming: Vec::new(),
            last_turn: level.last_turn().unwrap_or(0),
        };
        let nest_of = |lane| map.nest_of(lane).expect("a level's lanes are checked") as u16;
        for (tile, plot) in (0..).zip(map.plots()) {
            match plot.lane {
                Some(lane) => terrain.add_tile(plot.spot, plot.ground, nest_of(lane)),
                None if game.guard_at(plot.spot).is_some() => terrain.income += Bee::HARVEST,
                None => terrain.meadows.push(plot.spot),
            }
            for hornet in game.hornets_at(plot.spot) {
                let hornet =
                    terrain.hornet(game, hornet.number, tile, hornet.health, hornet.attack);
                terrain.present.push(hornet);
            }
        }
        for (number, due) in game.coming() {
            let hornet = terrain.hornet(game, number, nest_of(due.lane), due.health, due.attack);
            terrain.coming.push((due.turn, hornet));
        }
        terrain
    }

    /// The hornets that join their nests after `turn`.
    pub(super) fn coming_after(&self, turn: u32) -> &[(u32, Hornet)] {
        &self.coming[self.coming.partition_point(|&(due, _)| due <= turn)..]
    }

    fn add_tile(&mut self, spot: Spot, ground: Ground, nest: u16) {
        let (tile, hive) = (self.tiles.len() as u16, ground.is_hive());
        let perch = ground.is_perch().then_some(self.perches.len() as u16);
        self.tiles.push(LaneTile { spot, perch, nest, hive });
        if perch.is_some() {
            self.perches.push(Perch { spot, tile, nest, hive });
        }
        if tile == nest {
            let (hive, first) =
                self.lanes.last().map_or((0, 0), |lane| (lane.nest + 1, lane.perches.end));
            self.lanes.push(Lane { hive, nest, perches: first..self.perches.len() });
        }
    }

    fn hornet(
        &mut self,
        game: &Game,
        number: usize,
        tile: u16,
        health: u32,
        attack: u32,
    ) -> Hornet {
        let sting: Sting = [false, true].map(|on_hive| {
            std::array::from_fn(|kind| {
                let offer = game.level().offer(Bee::ALL[kind]);
                let damage = offer.breed.damage_from(attack, on_hive).min(offer.health) as u8;
                // A kind that is not sold would only tell equal hornets apart. The bounds read
                // the first three all the same.
                if offer.stock != Some(0) || kind <= Bee::Tanky as usize { damage } else { 0 }
            })
        });
        let queen = game.level().queen().filter(|queen| queen.number == number);
        let shared = (0..).zip(&self.stings).find(|&(row, &known)| {
            known == sting && queen.is_none() && self.queen.is_none_or(|queen| queen.sting != row)
        });
        let row = shared.map(|(row, _)| row).unwrap_or_else(|| {
            self.stings.push(sting);
            self.stings.len() as u16 - 1
        });
        self.queen = self.queen.or(queen.map(|queen| Queen { sting: row, heal: queen.heal }));
        Hornet { tile, sting: row, health: health.div_ceil(self.unit) }
    }
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
