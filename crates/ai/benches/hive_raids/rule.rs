//! Fixed rules for the raids: lists of habits, tried in order, that never play a turn out.

use std::cmp::Reverse;

use gridfront_rules::hive::Bee::{self, Angry, Fire, Sniper};
use gridfront_rules::hive::{Action, Game, Plot};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Habit {
    /// Fly a bee out of the way of a hornet that is about to sting it.
    Rescue,
    /// Buy the next bee of the cycle for the lane in most danger.
    Buy,
    /// Fly a bee from a quieter lane to that one.
    Reinforce,
    /// Push a hornet that is about to sting a bee.
    Shield,
    /// Push a hornet that is at most this many tiles from a hive, the nearest first.
    Push(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    habits: Vec<Habit>,
    cycle: &'static [Bee],
    /// How many turns ahead it reads the announced hornets.
    pub(crate) foresight: u32,
    /// Whether bees go right in front of the hornets, or next to the hive.
    forward: bool,
}

pub(crate) fn rules() -> Vec<Rule> {
    use Habit::{Buy, Push, Reinforce, Rescue, Shield};
    let mut orders = vec![Vec::new()];
    for habit in [Buy, Reinforce, Rescue, Shield] {
        let inserted = |order: Vec<Habit>| {
            (0..=order.len()).map(move |at| [&order[..at], &[habit], &order[at..]].concat())
        };
        orders = orders.into_iter().flat_map(inserted).collect();
    }
    orders.retain(|order| order[..2].contains(&Buy));
    let with_pushes = |order: &Vec<Habit>| {
        [(1, 1), (2, 1), (2, 2), (4, 1), (4, 4)]
            .map(|(at, within)| [&order[..at], &[Push(within)], &order[at..]].concat())
    };
    let cycles: [&[Bee]; 6] = [
        &[Angry],
        &[Sniper],
        &[Sniper, Angry],
        &[Angry, Angry, Sniper],
        &[Sniper, Sniper, Angry],
        &[Sniper, Angry, Fire],
    ];
    let mut rules = Vec::new();
    for (habits, cycle) in orders
        .iter()
        .flat_map(with_pushes)
        .flat_map(|order| cycles.map(|cycle| (order.clone(), cycle)))
    {
        for (foresight, forward) in [0, 1, 3, 6].into_iter().flat_map(|n| [(n, true), (n, false)]) {
            rules.push(Rule { habits: habits.clone(), cycle, foresight, forward });
        }
    }
    rules
}

impl Rule {
    pub(crate) fn choose(&self, game: &Game, bought: usize) -> Action {
        let mut lanes: Vec<&[Plot]> =
            game.level().map().plots().chunk_by(|a, b| a.lane == b.lane).collect();
        lanes.sort_by_cached_key(|lane| Reverse(self.danger(game, lane, 1)));
        let mut wishes = self.habits.iter().flat_map(|&habit| match habit {
            Habit::Rescue => self.rescues(game, &lanes),
            Habit::Buy => {
                let kind = self.cycle[bought % self.cycle.len()];
                let perches = lanes.iter().flat_map(|lane| self.perches(game, lane));
                perches.map(|plot| Action::Place { kind, at: plot.spot }).collect()
            }
            Habit::Reinforce => self.reinforcements(game, &lanes),
            Habit::Shield => {
                let guarded =
                    lanes.iter().copied().flatten().filter(|plot| {
                        game.guard_at(plot.spot).is_some() && is_overrun(game, plot)
                    });
                guarded.map(|plot| Action::Push { at: plot.spot }).collect()
            }
            Habit::Push(within) => {
                let fronts = lanes.iter().filter_map(|lane| Some((front(game, lane)?, lane)));
                let mut fronts: Vec<_> = fronts.filter(|&(n, _)| n <= within).collect();
                fronts.sort_by_key(|&(tile, _)| tile);
                fronts.iter().map(|&(tile, lane)| Action::Push { at: lane[tile].spot }).collect()
            }
        });
        wishes.find(|&action| game.allows(action).is_ok()).unwrap_or(Action::Wait)
    }

    fn rescues(&self, game: &Game, lanes: &[&[Plot]]) -> Vec<Action> {
        let mut flights = Vec::new();
        for lane in lanes {
            for from in lane.iter().filter(|plot| is_overrun(game, plot)) {
                let refuges = [lane].into_iter().chain(lanes).flat_map(|l| self.perches(game, l));
                flights.extend(refuges.map(|to| Action::Fly { from: from.spot, to: to.spot }));
            }
        }
        flights
    }

    fn reinforcements(&self, game: &Game, lanes: &[&[Plot]]) -> Vec<Action> {
        let need = self.danger(game, lanes[0], 1);
        let quiet = lanes[1..].iter().rev().filter(|lane| self.danger(game, lane, 0) < need);
        let spare = quiet.copied().flatten().filter(|plot| game.guard_at(plot.spot).is_some());
        let flights = spare.flat_map(|from| {
            let perches = self.perches(game, lanes[0]).into_iter();
            perches.map(|to| Action::Fly { from: from.spot, to: to.spot })
        });
        flights.collect()
    }

    /// The perches that the hornets have yet to reach, in the order of its liking.
    fn perches<'a>(&self, game: &Game, lane: &'a [Plot]) -> Vec<&'a Plot> {
        let clear = &lane[..front(game, lane).unwrap_or(lane.len())];
        let mut perches: Vec<&Plot> = clear.iter().filter(|plot| plot.ground.is_perch()).collect();
        if self.forward {
            perches.reverse();
        }
        perches
    }

    /// The health of a lane's hornets for each bee that it has, with `more` bees.
    fn danger(&self, game: &Game, lane: &[Plot], more: u32) -> u32 {
        let present = lane.iter().flat_map(|plot| game.hornets_at(plot.spot)).map(|h| h.health);
        let coming = game.coming().map(|(_, due)| due).filter(|due| {
            Some(due.lane) == lane[0].lane && due.turn <= game.turn() + self.foresight
        });
        let health: u32 = present.chain(coming.map(|due| due.health / 2)).sum();
        let bees = lane.iter().filter(|plot| game.guard_at(plot.spot).is_some()).count() as u32;
        100 * health / (bees + more).max(1)
    }
}

/// Whether hornets stand on a tile, and more than the bee there can kill with one sting.
fn is_overrun(game: &Game, plot: &Plot) -> bool {
    let bee = game.guard_at(plot.spot).filter(|bee| bee.kind == Angry || bee.aimed);
    let breed = bee.map(|bee| game.level().offer(bee.kind).breed);
    let attack = breed.and_then(|breed| breed.attack()).unwrap_or(0);
    let hit = breed.and_then(|breed| breed.pierce()).unwrap_or(1);
    (0..).zip(game.hornets_at(plot.spot)).any(|(n, hornet)| n >= hit || hornet.health > attack)
}

/// How far from the hive the lane's first hornet is.
fn front(game: &Game, lane: &[Plot]) -> Option<usize> {
    lane.iter().position(|plot| game.hornets_at(plot.spot).next().is_some())
}
