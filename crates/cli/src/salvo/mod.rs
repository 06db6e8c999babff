//! `gridfront salvo`: the program plays salvo against an opponent who is somewhere else.
//!
//! Here, and only here, x is the row and y the column.

mod board_file;
mod console;
mod values;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;
use gridfront_ai::battle::Strength;
use gridfront_files as files;
use gridfront_rules::Seed;
use gridfront_rules::battle::{Briefing, RuleSet, Seat};

#[derive(clap::Args)]
#[command(
    after_help = "You relay each side's shots and hits. x is the row and y the column, 0 to 7.

Examples:
  gridfront salvo self
  gridfront salvo opponent --board board.txt"
)]
pub(crate) struct Args {
    /// Who fires first
    #[arg(ignore_case = true)]
    first: Option<First>,
    /// The program's board: eight rows of . A D S W
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// Decides the program's board and shots
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum First {
    /// This program
    #[value(name = "self")]
    Program,
    /// Its opponent
    Opponent,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let seat = match args.first {
        Some(First::Program) => Seat::First,
        Some(First::Opponent) => Seat::Second,
        None => {
            let mut program = crate::Cli::command();
            program.build();
            let command = program.find_subcommand_mut("salvo").context("no usage to show")?;
            return Ok(say!("{}", command.render_long_help())?);
        }
    };
    let rules = RuleSet::builtin("salvo").context("salvo is not built in")?;
    let seed = args.seed.unwrap_or_else(gridfront_store::fresh_seed);
    let mut player = Strength::Admiral.player();
    player.start(&Briefing::new(rules.clone(), seat, seed));
    let fleet = match &args.board {
        Some(path) => {
            files::load(path, files::TYPED_LIMIT, |text| board_file::parse(&rules, text))?
        }
        None => player.place().ok().context("the program could not place its fleet")?,
    };
    console::Console::new(fleet.into(), player).play(seat)?;
    if args.seed.is_none() {
        note!("The seed was {seed}.");
    }
    Ok(())
}
