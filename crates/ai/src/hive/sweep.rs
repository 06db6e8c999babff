//! The search itself: sweeps through the game a turn at a time, each wider than the last.
//!
//! A sweep keeps only so many states for each turn and amount of food spent. Narrow sweeps find
//! good wins cheaply, and those wins bound the wider ones. A sweep that dropped no state which
//! could have done better is a proof.

use gridfront_rules::hive::{BeeKind, Move, Score};

use super::bound::Bound;
use super::layer::{Layer, Node};
use super::search::{Search, Solution};
use super::state::{Choice, Fate, State, perch_bit};
use super::terrain::Terrain;

const FIRST_WIDTH: usize = 16;
const WIDENING: usize = 8;
const STATES_BETWEEN_REPORTS: u64 = 1 << 18;
/// Positions that lead nowhere are not stored, so time needs a limit of its own.
const STEPS_PER_STATE: u64 = 16;
const DEAREST_BEE: u32 = BeeKind::Tanky.cost();
const NO_PURCHASE: u32 = u32::MAX;

/// A bee bought on the way to some state. Waits are not kept: they fill the other turns.
struct Purchase {
    earlier: u32,
    turn: u16,
    choice: Choice,
}

/// The search ends before its sweep does: the budget is spent, or any win will do.
struct Stop;

pub(super) struct Sweeper<'a> {
    search: Search<'a>,
    report: &'a mut dyn FnMut(&Solution),
    terrain: Terrain,
    bound: Bound,
    start: State,
    trail: Vec<Purchase>,
    found: Solution,
}

impl<'a> Sweeper<'a> {
    pub(super) fn new(search: Search<'a>, report: &'a mut dyn FnMut(&Solution)) -> Self {
        let terrain = Terrain::new(search.game);
        let mut start = State::new(search.game, &terrain);
        for (stock, banned) in start.purse.stock.iter_mut().zip(search.banned) {
            *stock = if banned { 0 } else { *stock };
        }
        let found = Solution { least_food: search.game.spent(), ..Solution::default() };
        let bound = Bound::new(&terrain);
        Self { search, report, terrain, bound, start, trail: Vec::new(), found }
    }

    pub(super) fn solve(mut self) -> Solution {
        let mut layers = [Layer::default(), Layer::default()];
        let mut width = FIRST_WIDTH;
        loop {
            let best_before = self.found.best;
            match self.sweep(width, &mut layers) {
                Err(Stop) => return self.found,
                Ok(Some(cut)) if self.found.best.is_none_or(|best| cut <= best.food) => {
                    self.found.least_food = self.found.least_food.max(cut);
                }
                Ok(_) => break,
            }
            // A win that a wider sweep did not better is probably the best: go for its proof.
            let settled = best_before.is_some() && best_before == self.found.best;
            width = width.saturating_mul(if settled { WIDENING * WIDENING } else { WIDENING });
        }
        let least_food = self.found.best.map_or(self.found.least_food, |best| best.food);
        Solution { proven: true, least_food, ..self.found }
    }

    /// Returns the least food spent among the states that did not fit the width.
    fn sweep(&mut self, width: usize, layers: &mut [Layer; 2]) -> Result<Option<u32>, Stop> {
        let [now, next] = layers;
        let (mut state, mut scratch) = (self.start.clone(), Scratch::new(&self.start));
        let mut least_cut = None;
        self.trail.clear();
        now.clear();
        state.pack(&mut scratch.board);
        let purse = state.purse;
        let root = Node { purse, idle: 0, trail: NO_PURCHASE, choice: Choice::Wait, promise: 0 };
        now.offer(root, &scratch.board);
        while !now.is_empty() {
            next.clear();
            for (node, board) in now.nodes() {
                state.purse = node.purse;
                state.unpack(board);
                self.expand(node, &state, &mut scratch, next)?;
                self.check_budget(now, next)?;
            }
            least_cut = next.narrow(width).map(u32::from).into_iter().chain(least_cut).min();
            std::mem::swap(now, next);
            state.turn += 1;
        }
        Ok(least_cut)
    }

    fn check_budget(&self, now: &Layer, next: &Layer) -> Result<(), Stop> {
        let budget = self.search.budget;
        let bytes = now.bytes() + next.bytes() + self.trail.len() * size_of::<Purchase>();
        let within = self.found.states < budget.states
            && self.found.steps / STEPS_PER_STATE < budget.states
            && bytes < budget.bytes.min(Layer::MOST_BYTES);
        if within { Ok(()) } else { Err(Stop) }
    }

    fn expand(
        &mut self,
        node: &Node,
        state: &State,
        scratch: &mut Scratch,
        next: &mut Layer,
    ) -> Result<(), Stop> {
        let Scratch { child, choices, board } = scratch;
        let trail = self.extend_trail(node.trail, state.turn - 1, node.choice);
        state.choices(&self.terrain, choices);
        for &choice in choices.iter() {
            if !self.worth_trying(node, state, choice) {
                continue;
            }
            child.copy_from(state);
            self.found.steps += 1;
            match child.step(&self.terrain, choice) {
                Fate::Lost => {}
                Fate::Won => self.keep_win(child, trail, choice)?,
                Fate::Open { engaged } => {
                    let Some(room) = self.room(child) else { continue };
                    self.drop_useless_wealth(child, room);
                    if self.bound.is_hopeless(&self.terrain, child, room, self.deadline(room)) {
                        continue;
                    }
                    let idle = match choice {
                        Choice::Perch(kind, perch) if kind != BeeKind::Busy => {
                            node.idle | perch_bit(perch.into())
                        }
                        _ => node.idle,
                    } & !engaged;
                    child.pack(board);
                    let (purse, promise) = (child.purse, self.promise(child));
                    if next.offer(Node { purse, idle, trail, choice, promise }, board) {
                        self.count_state();
                    }
                }
            }
        }
        Ok(())
    }

    fn worth_trying(&self, node: &Node, state: &State, choice: Choice) -> bool {
        let Some(room) = self.room(state) else { return false };
        match choice {
            // Buying the idle bee now, rather than earlier, leads to the same place.
            Choice::Wait => node.idle == 0,
            Choice::Meadow => {
                room > BeeKind::Busy.cost()
                    && u32::from(state.purse.food) < room
                    && state.safe_income(&self.terrain) < DEAREST_BEE
            }
            Choice::Perch(kind, _) => kind.cost() <= room,
        }
    }

    /// The food that may still be spent on the way to a better win, if one is possible.
    fn room(&self, state: &State) -> Option<u32> {
        let most = match self.found.best {
            Some(best) if state.turn < best.turn => best.food,
            Some(best) => best.food.checked_sub(1)?,
            None => self.search.most_food,
        };
        most.checked_sub(state.purse.spent.into())
    }

    /// The last turn on which a win is of use, for a state with this much room.
    fn deadline(&self, room: u32) -> u32 {
        let _ = room;
        self.terrain.last_turn
    }

    /// Cuts food and stock down to what could ever be used, so that more states compare.
    fn drop_useless_wealth(&self, state: &mut State, room: u32) {
        let later_turns = self.terrain.last_turn - state.turn;
        let shortfall = DEAREST_BEE.saturating_sub(state.safe_income(&self.terrain));
        let useful = room.min(DEAREST_BEE + later_turns * shortfall) as u16;
        let purse = &mut state.purse;
        purse.food = purse.food.min(useful);
        if u32::from(purse.food) == room {
            // It needs no more income, so no state is ahead of it for having more meadows.
            purse.meadows = self.terrain.meadows.len() as u16;
        }
        for (stock, kind) in purse.stock.iter_mut().zip(BeeKind::ALL) {
            *stock = (*stock).min((room / kind.cost()).min(later_turns + 1) as u16);
        }
    }

    fn promise(&self, state: &State) -> i32 {
        let threat: i64 = state.hornets.iter().map(|hornet| i64::from(hornet.health)).sum();
        let stings_to_go = threat / i64::from(self.terrain.attack[BeeKind::Stingy as usize].max(1));
        let hive: i64 = (state.bees.iter())
            .map(|bee| match bee.kind() {
                None => 0,
                Some(BeeKind::Busy) => 10 + i64::from(bee.health()),
                Some(BeeKind::Stingy) => 20 + i64::from(bee.health()),
                Some(BeeKind::Tanky) => 10 + i64::from(bee.health()),
            })
            .sum();
        let wealth =
            3 * i64::from(state.purse.food.min(9)) + 20 * i64::from(state.purse.meadows.min(1));
        (hive + wealth - 4 * stings_to_go).max(i32::MIN.into()) as i32
    }

    fn count_state(&mut self) {
        self.found.states += 1;
        if self.found.states.is_multiple_of(STATES_BETWEEN_REPORTS) {
            (self.report)(&self.found);
        }
    }

    fn extend_trail(&mut self, earlier: u32, turn: u32, choice: Choice) -> u32 {
        if choice == Choice::Wait {
            return earlier;
        }
        self.trail.push(Purchase { earlier, turn: turn as u16, choice });
        self.trail.len() as u32 - 1
    }

    /// Every win that is reached is better than the one before, as `room` lets no other through.
    fn keep_win(&mut self, end: &State, trail: u32, choice: Choice) -> Result<(), Stop> {
        let mut choices = vec![Choice::Wait; (end.turn - self.start.turn + 1) as usize];
        let mut link = self.extend_trail(trail, end.turn, choice);
        while let Some(purchase) = self.trail.get(link as usize) {
            choices[usize::from(purchase.turn) - self.start.turn as usize] = purchase.choice;
            link = purchase.earlier;
        }
        let mut meadows = self.terrain.meadows.iter();
        let moves = choices.into_iter().map(|choice| match choice {
            Choice::Wait => Move::Wait,
            Choice::Meadow => {
                let at = *meadows.next().expect("only an empty meadow is chosen");
                Move::Place { kind: BeeKind::Busy, at }
            }
            Choice::Perch(kind, perch) => {
                Move::Place { kind, at: self.terrain.perches[usize::from(perch)].spot }
            }
        });
        self.found.moves = moves.collect();
        self.found.best = Some(Score { food: end.purse.spent.into(), turn: end.turn });
        if self.search.any_win { Err(Stop) } else { Ok(()) }
    }
}

/// Buffers that every expansion uses again.
struct Scratch {
    child: State,
    choices: Vec<Choice>,
    board: Vec<u8>,
}

impl Scratch {
    fn new(like: &State) -> Self {
        Self { child: like.clone(), choices: Vec::new(), board: Vec::new() }
    }
}
