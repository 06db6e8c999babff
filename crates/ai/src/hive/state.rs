//! A position in a few dozen bytes, and its turn. Tests hold this turn to the rules crate's.

use gridfront_rules::hive::{BeeKind, Game};

use super::terrain::{Hornet, Terrain};

/// What stands on a perch: the kind in the top bits and the health in the low five; 0 is no bee.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bee(u8);

impl Bee {
    fn new(kind: BeeKind, health: u8) -> Self {
        if health == 0 { Self(0) } else { Self((kind as u8) << 5 | health) }
    }

    pub(super) fn kind(self) -> Option<BeeKind> {
        (self.0 != 0).then(|| BeeKind::ALL[usize::from(self.0 >> 5)])
    }

    pub(super) fn health(self) -> u8 {
        self.0 & 31
    }
}

/// A move. Meadows are all alike, so none is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Wait,
    Meadow,
    Perch(BeeKind, u16),
}

impl Choice {
    pub(super) fn kind(self) -> Option<BeeKind> {
        match self {
            Self::Wait => None,
            Self::Meadow => Some(BeeKind::Busy),
            Self::Perch(kind, _) => Some(kind),
        }
    }
}

/// What the player has, apart from the bees on the lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Purse {
    pub(super) spent: u16,
    /// It stops at `u16::MAX`, which the longest level cannot spend. So does `stock`.
    pub(super) food: u16,
    /// How many of the terrain's meadows have been taken.
    pub(super) meadows: u16,
    pub(super) stock: [u16; 3],
}

/// How a turn came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TurnEnd {
    Won,
    Lost,
    /// Bit `n` is set if the bee on perch `n` stung, or a hornet entered its tile.
    Open {
        engaged: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub(super) turn: u32,
    pub(super) purse: Purse,
    /// One for each perch.
    pub(super) bees: Vec<Bee>,
    /// By tile, then by place in the swarm: the order in which they act.
    pub(super) hornets: Vec<Hornet>,
}

/// A perch's bit in a mask. Perches past the mask's width have none.
pub(super) fn perch_bit(perch: usize) -> u32 {
    1u32.checked_shl(perch as u32).unwrap_or(0)
}

fn clamp(amount: impl TryInto<u16>) -> u16 {
    amount.try_into().unwrap_or(u16::MAX)
}

impl State {
    /// The position of the game from which `terrain` was made.
    pub(super) fn new(game: &Game, terrain: &Terrain) -> Self {
        let bees = terrain.perches.iter().map(|perch| {
            let bee = game.bee_at(perch.spot);
            bee.map_or(Bee::default(), |(kind, health)| Bee::new(kind, health as u8))
        });
        Self {
            turn: game.turn(),
            purse: Purse {
                spent: clamp(game.spent()),
                food: clamp(game.food()),
                meadows: 0,
                stock: BeeKind::ALL.map(|kind| game.stock(kind).map_or(u16::MAX, clamp)),
            },
            bees: bees.collect(),
            hornets: terrain.present.clone(),
        }
    }

    /// Becomes a copy of `other` without allocating.
    pub(super) fn copy_from(&mut self, other: &Self) {
        (self.turn, self.purse) = (other.turn, other.purse);
        self.bees.copy_from_slice(&other.bees);
        self.hornets.clone_from(&other.hornets);
    }

    /// The food that comes in every turn whatever the hornets do.
    pub(super) fn safe_income(&self, terrain: &Terrain) -> u32 {
        terrain.income + u32::from(self.purse.meadows) * BeeKind::HARVEST
    }

    /// Lists the legal moves.
    pub(super) fn choices(&self, terrain: &Terrain, choices: &mut Vec<Choice>) {
        let on_sale = |kind: &BeeKind| {
            u32::from(self.purse.food) >= kind.cost() && self.purse.stock[*kind as usize] > 0
        };
        choices.clear();
        choices.push(Choice::Wait);
        if usize::from(self.purse.meadows) < terrain.meadows.len() && on_sale(&BeeKind::Busy) {
            choices.push(Choice::Meadow);
        }
        for (number, (perch, bee)) in (0..).zip(terrain.perches.iter().zip(&self.bees)) {
            if bee.kind().is_none() && self.hornets.iter().all(|other| other.tile != perch.tile) {
                let kinds = BeeKind::ALL.into_iter().filter(on_sale);
                choices.extend(kinds.map(|kind| Choice::Perch(kind, number)));
            }
        }
    }

    /// Plays a legal move and the rest of its turn.
    pub(super) fn step(&mut self, terrain: &Terrain, choice: Choice) -> TurnEnd {
        self.buy(choice);
        let mut engaged = self.let_bees_act(terrain);
        let coming = terrain.coming_after(self.turn);
        if self.hornets.is_empty() && coming.is_empty() {
            return TurnEnd::Won;
        }
        match self.let_hornets_act(terrain) {
            Some(entered) if self.turn < terrain.last_turn => engaged |= entered,
            _ => return TurnEnd::Lost,
        }
        self.turn += 1;
        for &(_, hornet) in coming.iter().take_while(|&&(due, _)| due == self.turn) {
            let back = self.hornets.partition_point(|other| other.tile <= hornet.tile);
            self.hornets.insert(back, hornet);
        }
        TurnEnd::Open { engaged }
    }

    fn buy(&mut self, choice: Choice) {
        match choice {
            Choice::Wait => {}
            Choice::Meadow => self.purse.meadows += 1,
            Choice::Perch(kind, perch) => {
                self.bees[usize::from(perch)] = Bee::new(kind, kind.health() as u8);
            }
        }
        if let Some(kind) = choice.kind() {
            self.purse.spent += kind.cost() as u16;
            self.purse.food -= kind.cost() as u16;
            self.purse.stock[kind as usize] -= 1;
        }
    }

    /// Also collects the food. Returns the perches whose bees stung.
    fn let_bees_act(&mut self, terrain: &Terrain) -> u32 {
        let mut income = self.safe_income(terrain);
        let mut stung = 0;
        let mut nearest = 0;
        for (number, (perch, bee)) in terrain.perches.iter().zip(&self.bees).enumerate() {
            let (kind, out_of_range) = match bee.kind() {
                None => continue,
                Some(BeeKind::Busy) => {
                    income += BeeKind::HARVEST;
                    continue;
                }
                Some(kind @ BeeKind::Stingy) => (kind, perch.nest),
                Some(kind @ BeeKind::Tanky) => (kind, perch.tile + 1),
            };
            while self.hornets.get(nearest).is_some_and(|hornet| hornet.tile < perch.tile) {
                nearest += 1;
            }
            if let Some(target) = self.hornets.get_mut(nearest)
                && target.tile < out_of_range
            {
                stung |= perch_bit(number);
                target.health = target.health.saturating_sub(terrain.attack[kind as usize]);
                if target.health == 0 {
                    self.hornets.remove(nearest);
                }
            }
        }
        self.purse.food = self.purse.food.saturating_add(clamp(income));
        stung
    }

    /// Returns the perches that hornets entered, or `None` if a hive has fallen.
    fn let_hornets_act(&mut self, terrain: &Terrain) -> Option<u32> {
        let mut entered = 0;
        let mut no_bee = Bee::default();
        for swarm in self.hornets.chunk_by_mut(|a, b| a.tile == b.tile) {
            let here = usize::from(swarm[0].tile);
            let tile = terrain.tiles[here];
            let bee = tile.perch.map_or(&mut no_bee, |perch| &mut self.bees[usize::from(perch)]);
            let mut stingers = 0;
            while let (Some(kind), Some(hornet)) = (bee.kind(), swarm.get(stingers)) {
                let sting = &terrain.stings[usize::from(hornet.sting)][usize::from(tile.hive)];
                *bee = Bee::new(kind, bee.health().saturating_sub(sting[kind as usize]));
                stingers += 1;
            }
            if tile.hive && bee.kind().is_none() {
                return None;
            }
            if stingers == swarm.len() {
                continue;
            }
            // Those behind the one that killed the bee walk past it.
            swarm[stingers..].iter_mut().for_each(|hornet| hornet.tile -= 1);
            if stingers > 0 {
                swarm.rotate_left(stingers);
            }
            let next = terrain.tiles[here - 1];
            let guard = next.perch.and_then(|perch| self.bees[usize::from(perch)].kind());
            if next.hive && guard.is_none() {
                return None;
            }
            entered |= next.perch.map_or(0, |perch| perch_bit(perch.into()));
        }
        Some(entered)
    }

    /// Writes the bees and hornets as bytes that are equal just when they are.
    pub(super) fn pack(&self, board: &mut Vec<u8>) {
        board.clear();
        board.extend(self.bees.iter().map(|bee| bee.0));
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

    /// Reads the bees and hornets that [`pack`](Self::pack) wrote.
    pub(super) fn unpack(&mut self, board: &[u8]) {
        let (bees, hornets) = board.split_at(self.bees.len());
        self.bees.iter_mut().zip(bees).for_each(|(bee, &byte)| bee.0 = byte);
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
