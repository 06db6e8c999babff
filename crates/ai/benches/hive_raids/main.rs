//! How long the best fixed rule holds the second siege, beside a search that reads the waves.
//!
//! `cargo bench -p gridfront-ai --bench hive_raids [-- SEEDS]`
#![allow(clippy::print_stdout)]

mod rule;
mod search;

use gridfront_ai::hive::siege;
use gridfront_rules::Seed;
use gridfront_rules::hive::{Action, Bee, Game};
use rule::{Rule, rules};

const TRAINING_SEEDS: u128 = 8;
const BEAM_WIDTH: usize = 20;

#[derive(Default)]
struct Run {
    held: u32,
    waits: u32,
    /// The food in hand, summed over the turns.
    food: u64,
    bought: Vec<Bee>,
}

/// `choose` is given the game and the number of bees bought.
fn run(seed: u128, choose: impl Fn(&Game, usize) -> Action) -> Run {
    let (mut game, mut run) = (Game::new(siege::raids()), Run::default());
    while game.outcome().is_none() {
        for hornet in siege::announcements(Seed::new(seed), &game) {
            game.announce(hornet).expect("waves are announced in good time");
        }
        let action = choose(&game, run.bought.len());
        run.bought.extend(action.purchase());
        run.waits += u32::from(action == Action::Wait);
        run.food += game.food();
        game.act(action).expect("a defence makes legal moves");
    }
    Run { held: game.turn() - 1, ..run }
}

fn tell(name: &str, seeds: u128, choose: impl Fn(&Game, usize) -> Action) {
    let mut runs: Vec<Run> = (0..seeds).map(|n| run(TRAINING_SEEDS + n, &choose)).collect();
    runs.sort_by_key(|run| run.held);
    let turns: u32 = runs.iter().map(|run| run.held + 1).sum();
    let waits = 100 * runs.iter().map(|run| run.waits).sum::<u32>() / turns;
    let food = runs.iter().map(|run| run.food).sum::<u64>() / u64::from(turns);
    let [least, median, most] = [0, runs.len() / 2, runs.len() - 1].map(|index| runs[index].held);
    let count = |kind| runs.iter().flat_map(|run| &run.bought).filter(|&&bee| bee == kind).count();
    let bought = [Bee::Angry, Bee::Sniper, Bee::Fire].map(count);
    println!("{name:28}{median:6} {least:6} {most:5} {waits:5}% {food:13}  {bought:?}");
}

fn main() {
    let seeds = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(21);
    let trained = |rule: Rule| {
        let held = |seed| run(seed, |game, bought| rule.choose(game, bought)).held;
        ((0..TRAINING_SEEDS).map(held).sum::<u32>(), rule)
    };
    let mut ranked: Vec<(u32, Rule)> = rules().into_iter().map(trained).collect();
    ranked.sort_by_key(|&(held, _)| std::cmp::Reverse(held));
    println!("{} rules; the best is {:?}\n", ranked.len(), ranked[0].1);
    println!("{:28}median  least  most  waits  food in hand  angry, sniper, fire", "defence");
    for (name, reads) in
        [("best rule, blind to waves", false), ("best rule that reads waves", true)]
    {
        let best = ranked.iter().find(|(_, rule)| (rule.foresight > 0) == reads);
        let (_, rule) = best.expect("there are rules of both sorts");
        tell(name, seeds, |game, bought| rule.choose(game, bought));
    }
    tell("search", seeds, |game, _| search::choose(game, BEAM_WIDTH));
}
