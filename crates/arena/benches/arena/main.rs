//! What the referee, a league and its ratings cost.
//!
//! `cargo bench -p gridfront-arena --bench arena -- [moves] [ratings] [league]`; with none, all.
#![allow(clippy::print_stdout)]

mod league;
mod moves;
mod ratings;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    if std::env::current_exe()?.file_stem().is_some_and(|name| name == moves::BOT_NAME) {
        return moves::be_the_bot();
    }
    let named: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    if wanted("moves") {
        moves::measure()?;
    }
    if wanted("league") {
        league::measure()?;
    }
    if wanted("ratings") {
        ratings::measure()?;
    }
    Ok(())
}

fn classic() -> gridfront_rules::battle::RuleSet {
    gridfront_rules::battle::RuleSet::builtin("classic").expect("classic is built in")
}

/// The seconds of CPU that this process and the children that it has waited for have used.
fn cpu_seconds() -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = std::fs::read_to_string("/proc/self/stat").unwrap_or_default();
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.skip(11).take(4).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>()
        / TICKS_A_SECOND
}
