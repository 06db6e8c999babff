//! Proofs that a position cannot be won on the food that is left to spend.
//!
//! Both tests give the player the benefit of every doubt, so neither ever rules out a win. They
//! rest on one fact: a bee needs an empty tile, so a hornet meets at most one bee on each perch,
//! and is held there no longer than it would take to kill that bee alone. Flights and pushes
//! undo that, and the later insects are not reckoned with, so only plain levels are tested.

use std::cell::Cell;
use std::ops::Range;

use gridfront_rules::hive::Bee::{self, Busy, Stingy, Tanky};

use super::state::State;
use super::terrain::{Hornet, Perch, Terrain};

/// The health that a sting takes from the first three bees: off or on a hive, then by kind.
type Sting = [[u8; 3]; 2];

/// Longer than any game: how long a bee holds a hornet whose sting rounds to 0.
const FOR_EVER: u64 = 1 << 12;
/// With more to spend than this, the race is hardly ever lost, so it is not worth working out.
const RACE_ALLOWANCE: u32 = 6;
/// The leaders' test tries every kind on every empty perch, so it is skipped beyond this many.
const LEADER_PERCHES: usize = 6;
/// It looks this far into the front swarm.
const LEADERS: usize = 6;
/// The race looks this many hornets ahead.
const RACE_HORNETS: usize = 16;

/// The turns for which a bee holds a lone hornet with this sting.
fn hold(sting: &Sting, perch: &Perch, kind: Bee, health: u8) -> u64 {
    match sting[usize::from(perch.hive)][kind as usize] {
        0 => FOR_EVER,
        damage => health.div_ceil(damage).into(),
    }
}

fn fresh_hold(sting: &Sting, perch: &Perch, kind: Bee) -> u64 {
    hold(sting, perch, kind, kind.usual_health() as u8)
}

fn sting_of(terrain: &Terrain, hornet: &Hornet) -> Sting {
    terrain.stings[usize::from(hornet.sting)].map(|by_kind| [0, 1, 2].map(|kind| by_kind[kind]))
}

fn gentler(a: Sting, b: Sting) -> Sting {
    [0, 1].map(|place| [0, 1, 2].map(|kind| a[place][kind].min(b[place][kind])))
}

fn together(a: Sting, b: Sting) -> Sting {
    [0, 1].map(|place| [0, 1, 2].map(|kind| a[place][kind].saturating_add(b[place][kind])))
}

/// A hornet that must be killed, and the turns in which the bees that stand now could sting it.
#[derive(Clone, Copy)]
struct Target {
    health: u64,
    sting: Sting,
    held: u64,
    /// Turns until it would reach tile 0 if nothing held it.
    walk: u64,
}

/// Holds the buffers of the tests.
#[derive(Default)]
pub(super) struct Bound {
    targets: Vec<Target>,
    by_deadline: Vec<(u64, usize)>,
    work: u64,
}

impl Bound {
    /// The work done since the last call.
    pub(super) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Whether there is certainly no win that spends at most `allowance` more food.
    pub(super) fn is_hopeless(&mut self, terrain: &Terrain, state: &State, allowance: u32) -> bool {
        let allowance = spendable(terrain, state, allowance);
        let mut least_food = 0;
        for lane in &terrain.lanes {
            let front = state.hornets.partition_point(|hornet| hornet.tile < lane.hive);
            let back = state.hornets.partition_point(|hornet| hornet.tile <= lane.nest);
            let view = Lane {
                terrain,
                state,
                perches: lane.perches.clone(),
                nest: lane.nest,
                hornets: &state.hornets[front..back],
                marches: Cell::new(0),
            };
            let stoppable = view.can_stop_leaders(allowance);
            self.work += 4 * (view.marches.get() + 1);
            if !stoppable {
                return true;
            }
            if allowance <= RACE_ALLOWANCE {
                self.list_targets(&view);
                // With one lane, only the whole allowance needs trying.
                let least = if terrain.lanes.len() == 1 { allowance } else { 0 };
                match (least..=allowance - least_food).find(|&food| self.can_win_race(&view, food))
                {
                    Some(food) => least_food += food,
                    None => return true,
                }
            }
        }
        false
    }

    fn list_targets(&mut self, lane: &Lane<'_>) {
        let (terrain, state) = (lane.terrain, lane.state);
        let present = lane.hornets.iter().map(|hornet| (state.turn, hornet));
        let coming = terrain.coming_after(state.turn).iter().map(|(turn, hornet)| (*turn, hornet));
        let hornets = present.chain(coming.filter(|(_, hornet)| hornet.tile == lane.nest));
        self.work += (terrain.coming.len() + RACE_HORNETS * lane.perches.len()) as u64 / 2;
        self.targets.clear();
        self.targets.extend(hornets.take(RACE_HORNETS).map(|(turn, hornet)| {
            let sting = sting_of(terrain, hornet);
            let in_its_way = lane.bees().filter(|(perch, ..)| perch.tile <= hornet.tile);
            Target {
                health: hornet.health.into(),
                sting,
                held: in_its_way
                    .map(|(perch, kind, health)| hold(&sting, perch, kind, health))
                    .sum(),
                walk: u64::from(turn - state.turn) + u64::from(hornet.tile),
            }
        }));
    }

    fn can_win_race(&mut self, lane: &Lane<'_>, food: u32) -> bool {
        let stock = lane.state.purse.stock;
        let most_tanky = (food / Tanky.usual_cost()).min(stock[Tanky as usize].into());
        self.targets.is_empty()
            || (0..=most_tanky).any(|tanky| {
                self.can_win_race_with(
                    lane,
                    (food - tanky * Tanky.usual_cost()).into(),
                    tanky.into(),
                )
            })
    }

    /// The race: every hornet passes the last bee by some deadline, and by each deadline the bees
    /// must have dealt the health of all that are due. `cheap` bees are stingy ones or, once
    /// those are sold out, mere blockers.
    fn can_win_race_with(&mut self, lane: &Lane<'_>, cheap: u64, tanky: u64) -> bool {
        let (terrain, state) = (lane.terrain, lane.state);
        let perches = &terrain.perches[lane.perches.clone()];
        let last_bee = match cheap + tanky {
            0 => lane.bees().find(|&(_, kind, _)| kind != Busy).map(|(perch, ..)| perch),
            _ => perches.first(),
        };
        let Some(last_bee) = last_bee else { return false };
        let turns_left = u64::from(terrain.last_turn - state.turn) + 1;
        self.work += (self.targets.len() * (4 + perches.len())) as u64 / 2;
        self.by_deadline.clear();
        self.by_deadline.extend(self.targets.iter().enumerate().map(|(index, target)| {
            let bought = cheap * fresh_hold(&target.sting, last_bee, Stingy)
                + tanky * fresh_hold(&target.sting, last_bee, Tanky);
            let turns = (target.walk + target.held + bought).saturating_sub(last_bee.tile.into());
            (turns.min(turns_left), index)
        }));
        self.by_deadline.sort_unstable();

        let standing = lane.bees().filter(|&(_, kind, _)| kind == Stingy).count() as u64;
        let new = cheap
            .min(state.purse.stock[Stingy as usize].into())
            .min(perches.len() as u64 - standing);
        let [_, stingy_attack, tanky_attack, ..] = terrain.attack.map(u64::from);
        let (mut due, mut gentlest) = (0, [[u8::MAX; 3]; 2]);
        (0..).zip(&self.by_deadline).all(|(others, &(turns, index))| {
            due += self.targets[index].health;
            gentlest = gentler(gentlest, self.targets[index].sting);
            // One bee is bought a turn, so each new one stings for a turn less than the last.
            let stings =
                standing * turns + (0..new).map(|late| turns.saturating_sub(late)).sum::<u64>();
            // A tanky bee is stung in every turn in which it stings, unless a hornet dies.
            let fight = |held: u64| (held + others).min(turns);
            let tanky_stings = || {
                let standing = lane.bees().filter(|&(_, kind, _)| kind == Tanky);
                let fights =
                    standing.map(|(perch, _, health)| fight(hold(&gentlest, perch, Tanky, health)));
                fights.sum::<u64>() + tanky * fight(fresh_hold(&gentlest, last_bee, Tanky))
            };
            due <= stings * stingy_attack
                || due <= stings * stingy_attack + tanky_stings() * tanky_attack
        })
    }
}

/// The allowance, or the food in hand if no more can ever come in.
fn spendable(terrain: &Terrain, state: &State, allowance: u32) -> u32 {
    let food = u32::from(state.purse.food);
    let can_earn = state.safe_income(terrain) > 0
        || state.bees.iter().any(|bee| bee.kind() == Some(Busy))
        || food >= Busy.usual_cost() && state.purse.stock[Busy as usize] > 0;
    if can_earn { allowance } else { allowance.min(food) }
}

/// One lane of a position.
struct Lane<'a> {
    terrain: &'a Terrain,
    state: &'a State,
    perches: Range<usize>,
    nest: u16,
    hornets: &'a [Hornet],
    /// The ways of meeting the leaders that have been tried.
    marches: Cell<u64>,
}

/// How far the leaders have come in one way of meeting them.
#[derive(Clone, Copy)]
struct March {
    /// The gentlest of their stings.
    sting: Sting,
    /// The stings of the last of them and of the swarm behind it, together. Until a bee dies the
    /// swarm keeps its order, so none of those can be stung before the leaders are dead.
    crowd: Sting,
    /// How many leaders there are, less one.
    others: u64,
    start: u16,
    held: u64,
    health: u64,
    allowance: u32,
    stock: [u16; 3],
    new_stingy: u64,
}

impl Lane<'_> {
    /// From the hive outward.
    fn bees(&self) -> impl Iterator<Item = (&Perch, Bee, u8)> {
        let perches = self.terrain.perches[self.perches.clone()].iter();
        let bees = perches.zip(&self.state.bees[self.perches.clone()]);
        bees.filter_map(|(perch, bee)| Some((perch, bee.kind()?, bee.health())))
    }

    /// The leaders: each hornet of the front swarm, alone and with those before it, must die
    /// before it passes the last perch. No hornet ever gets two tiles ahead of one that it has drawn
    /// level with, so no bee in their way can be replaced before they reach it.
    fn can_stop_leaders(&self, allowance: u32) -> bool {
        let Some(leaders) = self.hornets.chunk_by(|a, b| a.tile == b.tile).next() else {
            return true;
        };
        let start = leaders[0].tile;
        let ahead =
            self.terrain.perches[self.perches.clone()].partition_point(|perch| perch.tile <= start);
        let ahead = self.perches.start..self.perches.start + ahead;
        if self.state.bees[ahead.clone()].iter().filter(|bee| bee.kind().is_none()).count()
            > LEADER_PERCHES
        {
            return true;
        }
        let sting = |hornet: &Hornet| sting_of(self.terrain, hornet);
        let can_stop = |first: usize, last: usize| {
            let hornets = &leaders[first..=last];
            let march = March {
                sting: hornets.iter().map(sting).fold([[u8::MAX; 3]; 2], gentler),
                crowd: leaders[last..].iter().map(sting).fold([[0; 3]; 2], together),
                others: hornets.len() as u64 - 1,
                start,
                held: 0,
                health: hornets.iter().map(|hornet| u64::from(hornet.health)).sum(),
                allowance,
                stock: [0, 1, 2].map(|kind| self.state.purse.stock[kind]),
                new_stingy: 0,
            };
            self.can_stop(march, ahead.clone())
        };
        (0..leaders.len().min(LEADERS))
            .all(|last| can_stop(0, last) && (last == 0 || can_stop(last, last)))
    }

    fn can_stop(&self, march: March, mut ahead: Range<usize>) -> bool {
        self.marches.update(|tried| tried + 1);
        if march.health == 0 {
            return true;
        }
        let Some(number) = ahead.next_back() else { return false };
        let (perch, bee) = (&self.terrain.perches[number], self.state.bees[number]);
        if let Some(kind) = bee.kind() {
            return self.can_stop(self.meet(march, perch, kind, bee.health(), 0), ahead);
        }
        let buy = |kind: Bee| {
            let mut march = march;
            march.allowance = march.allowance.checked_sub(kind.usual_cost())?;
            march.stock[kind as usize] = march.stock[kind as usize].checked_sub(1)?;
            let late = march.new_stingy;
            march.new_stingy += u64::from(kind == Stingy);
            Some(self.meet(march, perch, kind, kind.usual_health() as u8, late))
        };
        let purchases = [Stingy, Tanky, Busy].into_iter().filter(|_| perch.tile < march.start);
        purchases.filter_map(buy).chain([march]).any(|march| self.can_stop(march, ahead.clone()))
    }

    /// The march after a bee that misses the first `late` turns.
    fn meet(&self, march: March, perch: &Perch, kind: Bee, health: u8, late: u64) -> March {
        let first_bee = march.held == 0;
        let held = hold(if first_bee { &march.crowd } else { &march.sting }, perch, kind, health);
        let stings = match kind {
            Stingy => {
                let turns = u64::from(march.start - perch.tile) + march.held + held;
                turns.saturating_sub(late.max((march.start == self.nest).into()))
            }
            Tanky if first_bee => held,
            Tanky => held + march.others,
            _ => 0,
        };
        let damage = stings * u64::from(self.terrain.attack[kind as usize]);
        March { held: march.held + held, health: march.health.saturating_sub(damage), ..march }
    }
}
