//! One turn of a game, step by step.

use super::acts::Deed;
use super::{Action, Breed, Game, Happening, InsectId, Loss, Outcome, PlayError, Score, TileId};

impl Game {
    /// Plays the rest of this turn, and begins the next.
    pub fn act(&mut self, action: Action) -> Result<Vec<Happening>, PlayError> {
        if self.outcome.is_some() {
            return Err(PlayError::GameOver);
        }
        let mut story = Vec::from_iter(self.obey(action)?);
        for tile in self.tiles() {
            if let Some(bee) = self.field.tile(tile).bee() {
                self.let_act(bee, tile, &mut story);
            }
        }
        self.collect_food(&mut story);
        // A hornet only ever moves to a tile that has had its go, so none has a second.
        for tile in self.tiles() {
            for hornet in self.field.tile(tile).swarm().hornets().to_vec() {
                self.let_act(hornet, tile, &mut story);
            }
        }
        let lost = || self.loss().map(|cause| Outcome::Lost { turn: self.turn, cause });
        self.outcome = self.win().or_else(lost);
        match self.outcome {
            Some(outcome) => story.push(Happening::Ended(outcome)),
            None => {
                self.turn = self.turn.saturating_add(1);
                self.admit_hornets(&mut story);
            }
        }
        Ok(story)
    }

    /// Does what the player asks, or changes nothing.
    fn obey(&mut self, action: Action) -> Result<Option<Happening>, PlayError> {
        Ok(Some(match action {
            Action::Wait => return Ok(None),
            Action::Place { kind, at } => {
                let (tile, offer) = (self.tile_for(kind, at)?, self.level.offer(kind));
                let bee = self.field.create(tile, offer.breed, offer.health);
                bee.expect("an empty perch takes a bee");
                self.food -= u64::from(offer.cost());
                self.bought[kind as usize] += 1;
                Happening::Placed { kind, at }
            }
            Action::Fly { from, to } => {
                let (bee, tiles) = self.flight(from, to)?;
                self.carry(bee, tiles);
                self.flights += 1;
                Happening::Flew { kind: self.kind(bee), from, to }
            }
            Action::Push { at } => {
                let (hornet, tiles) = self.hornet_to_push(at)?;
                self.carry(hornet, tiles);
                self.pushes += 1;
                Happening::Pushed { hornet: self.number(hornet), from: at, to: self.spot(tiles[1]) }
            }
        }))
    }

    fn carry(&mut self, insect: InsectId, [from, to]: [TileId; 2]) {
        self.field.remove(from, insect);
        self.field.add(to, insect);
    }

    fn let_act(&mut self, insect: InsectId, tile: TileId, story: &mut Vec<Happening>) {
        let deeds = self.field.perform(insect);
        story.extend(deeds.into_iter().filter_map(|deed| self.tell(insect, tile, deed)));
    }

    /// A deed in the player's terms. The `actor` began its go on `tile`.
    fn tell(&self, actor: InsectId, tile: TileId, deed: Deed) -> Option<Happening> {
        let (from, hornet) = (self.spot(tile), self.number(actor));
        Some(match deed {
            Deed::Gathered => return None,
            Deed::Aimed => Happening::Aimed { at: from },
            Deed::Lit { at } => Happening::Lit { from, at: self.spot(at) },
            Deed::Stung { target, at, damage, left } => {
                let at = self.spot(at);
                match self.field.insect(actor).breed().bee() {
                    Some(kind) => {
                        let hornet = self.number(target);
                        Happening::HornetStung { kind, from, hornet, at, damage, left }
                    }
                    None => {
                        Happening::BeeStung { hornet, kind: self.kind(target), at, damage, left }
                    }
                }
            }
            Deed::Burned { at, damage, left } => {
                Happening::Burned { hornet, at: self.spot(at), damage, left }
            }
            Deed::Moved { from, to } => {
                Happening::Moved { hornet, from: self.spot(from), to: self.spot(to) }
            }
            Deed::Healed { target, at, gain, health } => {
                Happening::Healed { hornet: self.number(target), at: self.spot(at), gain, health }
            }
        })
    }

    pub(super) fn admit_hornets(&mut self, story: &mut Vec<Happening>) {
        while let Some(&due) = self.schedule.get(self.arrived.len())
            && due.turn <= self.turn
        {
            let (number, attack) = (self.arrived.len() + 1, due.attack);
            let queen = self.level.queen().filter(|queen| queen.number == number);
            let breed = queen.map_or(Breed::Hornet { attack }, |queen| Breed::Queen {
                attack,
                heal: queen.heal,
            });
            let nest = TileId(self.level.map().nest_of(due.lane).expect("lanes are checked"));
            let hornet = self.field.create(nest, breed, due.health);
            self.arrived.push(hornet.expect("a nest takes a living hornet"));
            story.push(Happening::Arrived { hornet: number, at: self.spot(nest) });
        }
    }

    fn collect_food(&mut self, story: &mut Vec<Happening>) {
        let harvest: u64 = self.tiles().map(|tile| self.field.collect_food(tile)).sum();
        let income = self.level.income();
        self.food = self.food.saturating_add(harvest + u64::from(income));
        if harvest > 0 || income > 0 {
            story.push(Happening::Collected { harvest, income });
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
}
