//! The `gridfront` program: arguments, line mode, the salvo console and the oracle.

#[macro_use]
mod output;

mod boards;
mod coach;
mod completions;
mod game_args;
mod hive;
mod input;
mod oracle;
mod play;
mod replay;
mod rules;
mod salvo;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Battleship and tower defence for the terminal and the browser, with bots and class leagues
#[derive(Parser)]
#[command(name = "gridfront", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play one game
    Play(play::Args),
    /// Check a record move by move, and show it
    Replay(replay::Args),
    /// Play salvo as one side, with you relaying the other's shots
    Salvo(salvo::Args),
    /// List, solve, generate and check hive levels
    Hive(hive::Args),
    /// List the Battleship rule sets, print one, or check your own
    Rules(rules::Args),
    /// Answer questions about the rules, one JSON line in and one out
    Oracle(oracle::Args),
    /// Print the tab completions for a shell
    Completions(completions::Args),
}

fn run(cli: Cli) -> anyhow::Result<()> {
    match cli.command {
        None => Ok(say!("{}", <Cli as clap::CommandFactory>::command().render_help())?),
        Some(command) => match command {
            Command::Hive(args) => hive::run(args),
            Command::Play(args) => play::run(args),
            Command::Replay(args) => replay::run(args),
            Command::Salvo(args) => salvo::run(args),
            Command::Rules(args) => rules::run(args),
            Command::Oracle(args) => oracle::run(args),
            Command::Completions(args) => completions::run(args),
        },
    }
}

fn main() -> ExitCode {
    let Err(error) = run(Cli::parse()) else { return ExitCode::SUCCESS };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    if error
        .downcast_ref()
        .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    note!("gridfront: {error:#}");
    ExitCode::FAILURE
}
