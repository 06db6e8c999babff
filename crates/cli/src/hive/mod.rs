//! `gridfront hive`: the campaign's list, the solver, the generator and the authors' check.

mod check;
mod solve;

use std::path::Path;

use anyhow::{Result, anyhow};
use gridfront_ai::hive::{Difficulty, generate};
use gridfront_files as files;
use gridfront_play::hive::{Progress, find_level};
use gridfront_rules::Seed;
use gridfront_rules::hive::Level;
use gridfront_store::{fresh_seed, load_progress};
use gridfront_text::{Align, table};

use crate::play::hive_text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridfront hive levels
  gridfront hive generate --seed 7 --difficulty hard > mine.toml
  gridfront hive check mine.toml
  gridfront hive solve mine.toml
  gridfront play hive --level mine.toml")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the campaign with your stars and your longest sieges, or print one level
    #[command(after_help = "Example:\n  gridfront hive levels 9 > mine.toml")]
    Levels {
        /// Print this level's file, to start your own from: its number or name
        level: Option<String>,
    },
    /// Find the win with the least food and then the earliest turn, or prove that there is none
    Solve(solve::SolveArgs),
    /// Print a fresh level that can be won, with its par
    #[command(after_help = "Example:\n  gridfront hive generate --seed 7 > mine.toml")]
    Generate {
        /// The same seed gives the same level [default: a random one]
        #[arg(long, value_name = "N")]
        seed: Option<Seed>,
        /// easy, normal or hard
        #[arg(long, default_value_t)]
        difficulty: Difficulty,
    },
    /// Tell a level's author its par, what matters in it, and its mistakes
    Check(check::Args),
}

pub(crate) fn run(args: Args) -> Result<()> {
    match args.command {
        Command::Levels { level: None } => list_levels(),
        Command::Levels { level: Some(name) } => print_level(&load_level(&name)?),
        Command::Solve(args) => solve::solve(&args),
        Command::Generate { seed, difficulty } => {
            print_level(&generate(seed_or_fresh(seed), difficulty))
        }
        Command::Check(args) => check::run(&args),
    }
}

fn print_level(level: &Level) -> Result<()> {
    Ok(say!("{}", level.to_toml().trim_end())?)
}

pub(crate) fn seed_or_fresh(seed: Option<Seed>) -> Seed {
    seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        note!("Seed {seed}");
        seed
    })
}

/// The level in a file, or the campaign's with this number or name.
pub(crate) fn load_level(name: &str) -> Result<Level> {
    let path = Path::new(name);
    let like_a_path = path.extension().is_some() || path.components().count() > 1;
    if like_a_path || path.is_file() {
        return Ok(files::load(path, files::TYPED_LIMIT, Level::read)?);
    }
    find_level(name).cloned().map_err(|why| anyhow!(why))
}

/// The player's progress, after a word on any trouble in reading it.
pub(crate) fn progress() -> Progress {
    let (progress, notice) = load_progress();
    if let Some(notice) = notice {
        note!("{notice}");
    }
    progress
}

fn list_levels() -> Result<()> {
    let progress = progress();
    let entries = progress.campaign();
    let rows = entries.iter().map(|entry| {
        let stars = format!("{:.<3}", "*".repeat(entry.stars.into()));
        let best = entry.best.map_or("-".into(), |best| best.to_string());
        [entry.number.to_string(), entry.name.clone(), stars, entry.par.to_string(), best]
    });
    let head = ["", "level", "stars", "par", "your best"].map(String::from);
    say!("{}", table(&[Align::Right], [head].into_iter().chain(rows)))?;
    let stars: usize = entries.iter().map(|entry| usize::from(entry.stars)).sum();
    say!(
        "\n{stars} of {} stars. Next: gridfront play hive --level {}",
        3 * entries.len(),
        progress.next_level()
    )?;
    for (name, bests) in [("sieges", progress.sieges()), ("raids", progress.raids())] {
        if !bests.is_empty() {
            say!("\n{}", hive_text::sieges(name, bests))?;
        }
    }
    Ok(())
}
