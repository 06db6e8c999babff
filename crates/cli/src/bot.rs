//! `gridfront bot`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::PossibleValuesParser;
use gridfront_ai::battle::Strength;
use gridfront_arena::{Checkup, Confinement, HandIn, PlayerSpec, Starter, Workshop, serve};
use gridfront_classroom::import;
use gridfront_files::FileError;
use gridfront_rules::Seed;
use gridfront_rules::battle::RuleSet;
use gridfront_text::{plural, printable};

use crate::arena_args::TimeLimits;
use crate::game_args::rule_set;
use crate::output::for_a_shell;

#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    after_help = "Examples:
  gridfront bot new python mybot
  gridfront bot check mybot
  gridfront match classic \"cmd:gridfront bot captain\" hunter"
)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// The built-in player to speak the bot protocol: random, hunter, captain or admiral
    #[arg(required = true)]
    name: Option<String>,
    /// Draw the player's layouts from this seed, not from the referee's or the system's dice
    #[arg(long, value_name = "N")]
    layout_seed: Option<Seed>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write a small bot to start from
    #[command(after_help = "Example:\n  gridfront bot new python mybot")]
    New {
        /// What to write it in
        #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(Starter::languages()))]
        language: String,
        /// The folder to write it to
        dir: PathBuf,
    },
    /// Play a bot from both seats, and explain its first fault
    #[command(after_help = "Example:\n  gridfront bot check mybot --game classic")]
    Check(CheckArgs),
}

#[derive(clap::Args)]
struct CheckArgs {
    /// The bot's file, folder or zip, or cmd:COMMAND
    path: String,
    /// The rule set that it must play [default: classic, and the others are tried too]
    #[arg(long)]
    game: Option<String>,
    #[command(flatten)]
    limits: TimeLimits,
    /// Do not confine the bot as a league would
    #[arg(long)]
    unconfined: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    match args.command {
        Some(Command::New { language, dir }) => new(&language, &dir),
        Some(Command::Check(args)) => check(&args),
        None => {
            let strength: Strength = args.name.unwrap_or_default().parse()?;
            // Only the admiral chooses its layouts. For the others the referee's dice do as well.
            let own_dice = (strength == Strength::Admiral).then(gridfront_store::fresh_seed);
            let (input, output) = (io::stdin().lock(), io::stdout().lock());
            match serve(&mut strength.player(), args.layout_seed.or(own_dice), input, output) {
                Err(gridfront_arena::ServeError::Io(error)) => Err(error.into()),
                ended => Ok(ended?),
            }
        }
    }
}

fn new(language: &str, folder: &Path) -> Result<()> {
    let Some(starter) = Starter::named(language) else {
        bail!("there is no starter in {language}")
    };
    let main = starter.write(folder)?;
    let folder = folder.to_string_lossy();
    // A bare name could be taken for a built-in player's.
    let prefix = if folder.parse::<Strength>().is_ok() { "./" } else { "" };
    let bot = for_a_shell([format!("{prefix}{folder}")]);
    say!("Wrote {}. Next:", printable(&main.to_string_lossy()))?;
    say!("  gridfront bot check {bot}\n  gridfront match classic {bot} hunter")?;
    Ok(())
}

fn check(args: &CheckArgs) -> Result<()> {
    let rule_sets = match &args.game {
        Some(game) => vec![rule_set(game)?],
        None => Checkup::usual_rule_sets(),
    };
    let scratch = tempfile::tempdir()?;
    let spec = PlayerSpec::parse_with(&unpacked(&args.path, scratch.path())?, || {
        let confinement = if args.unconfined { None } else { Confinement::new(&[]).ok() };
        if confinement.is_some() {
            note!("The bot is confined as in a league: it sees only its own file or folder.");
        } else {
            foresee(Path::new(&args.path))?;
        }
        Workshop::new(confinement)
    })?;
    if let Some(output) =
        spec.as_bot().map(|bot| bot.build_output()).filter(|text| !text.is_empty())
    {
        note!("The build said:\n{output}");
    }
    match (spec.doubt(), spec.as_bot()) {
        (Some(doubt), _) => say!("Warning: {doubt}. Hand in only the one that you mean.")?,
        (None, Some(bot)) => say!("{} is the file that runs.", bot.main_file())?,
        (None, None) => {}
    }
    let name = spec.name();
    let Some((main, others)) = rule_sets.split_first() else { return Ok(()) };
    if !check_in(&spec, main, args)? {
        bail!("{name} has a fault in {}", main.name());
    }
    for rules in others {
        if !check_in(&spec, rules, args)? {
            let (main, other) = (main.name(), rules.name());
            return Ok(say!(
                "{name} plays {main} legally; that fault matters only if it must play {other}."
            )?);
        }
    }
    Ok(say!("{name} plays legally from both seats.")?)
}

/// Warns of what a league's confinement would refuse, for a bot that runs without it.
fn foresee(bot: &Path) -> Result<(), FileError> {
    note!(
        "The bot is not confined here. In a league it runs on Linux, with no network and no files \
         but its own."
    );
    for refusal in HandIn::open(bot)?.foreseen_refusals() {
        note!("  Warning: {refusal}");
    }
    Ok(())
}

/// The bot to check. An archive is first unpacked under `scratch`, as `league import` would do it.
fn unpacked(bot: &str, scratch: &Path) -> Result<String> {
    let archive = Path::new(bot);
    if !import::is_archive(archive) {
        return Ok(bot.to_owned());
    }
    let (folder, remarks) = import::unpack_hand_in(archive, scratch)?;
    remarks.iter().for_each(|remark| note!("As in an import: {}.", printable(remark)));
    Ok(folder.to_string_lossy().into_owned())
}

fn check_in(spec: &PlayerSpec, rules: &RuleSet, args: &CheckArgs) -> Result<bool> {
    let checkup = Checkup::of(spec, rules, args.limits.timing())?;
    if let Some((seat, fault)) = &checkup.fault {
        say!("{}: FAILED in game {}, in the {seat} seat.", rules.name(), checkup.games)?;
        say!("{}", fault.explained(12).trim_end())?;
        return Ok(false);
    }
    say!("{}: ok, {}", rules.name(), plural(checkup.games, "game"))?;
    for warning in checkup.warnings {
        say!("  Warning: {warning}")?;
    }
    Ok(true)
}
