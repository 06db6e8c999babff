//! How much 100 daily levels from 2027-02-01 differ, and how long each takes to make.
//!
//! `cargo bench -p gridfront-ai --bench hive_dailies`
#![allow(clippy::print_stdout)]

use cpu_time::ThreadTime;
use gridfront_ai::hive::{Budget, Variety, level_of_the_day, review};

fn main() {
    let months = [(2, 28), (3, 31), (4, 30), (5, 11)];
    let dates =
        months.into_iter().flat_map(|(month, days)| (1..=days).map(move |day| (month, day)));
    let (mut times, mut measures) = (Vec::new(), Vec::new());
    for (month, day) in dates {
        let started = ThreadTime::now();
        let level = level_of_the_day(2027, month, day);
        times.push(started.elapsed().as_millis());
        measures.extend(review(&level, Budget::default(), &mut |_| {}).measures);
    }
    times.sort_unstable();
    let variety: Variety = measures.iter().collect();
    let commonest = variety.purchase_sets.values().max().unwrap_or(&0);
    println!("levels with a proven par: {}", variety.levels);
    println!("sets of purchases: {}, the commonest in {commonest}", variety.purchase_sets.len());
    println!("pars for a player who thinks one move ahead: {}", variety.greedy_pars);
    println!("waits: {}%", variety.waits.percent());
    println!(
        "making one: median {} ms, worst {} ms",
        times[times.len() / 2],
        times[times.len() - 1]
    );
}
