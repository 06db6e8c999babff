//! `gridfront play`: starts or resumes a game, and hands it to a front end.

mod battle;
mod battle_text;
mod saving;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use gridfront_ai::battle::Strength;
use gridfront_files::FileError;
use gridfront_play::battle::{Contestant, Session};
use gridfront_play::{SaveFile, hive};
use gridfront_rules::{Record, Seed};
use gridfront_text::excerpt;
use gridfront_tui::{Start, has_terminal};

use crate::game_args::{Tweaks, rule_set};
pub(crate) use saving::{Saving, say_where};

#[derive(clap::Args)]
#[command(after_help = "Every game is saved after each move.

Examples:
  gridfront play classic
  gridfront play fleet3d --vs admiral
  gridfront play salvo --vs human
  gridfront play hive
  gridfront play --resume")]
pub(crate) struct Args {
    /// hive, a rule set's name (see `gridfront rules`), or a rule set's file
    #[arg(required_unless_present = "resume")]
    game: Option<String>,
    /// human, random, hunter, captain, admiral, script:FILE, cmd:COMMAND or a bot's path
    /// [default: hunter]
    #[arg(long, value_name = "PLAYER")]
    vs: Option<String>,
    /// Let the opponent shoot first
    #[arg(long, conflicts_with = "resume")]
    second: bool,
    /// Read moves as lines, as happens when there is no terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    look: crate::full_screen::Look,
    /// Decides every random choice
    #[arg(long, value_name = "N", conflicts_with = "resume")]
    seed: Option<Seed>,
    /// Save the game in this new file, not in the data folder
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Go on with a record or, without FILE, with the last unfinished game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "free_fleet"])]
    resume: Option<Option<PathBuf>>,
    #[command(flatten)]
    tweaks: Tweaks,
    #[command(flatten)]
    hive: crate::hive::play::Flags,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let Some(path) = &args.resume else { return start(&args) };
    let (file, record) = open(args.game.as_deref(), path.as_deref())?;
    let saving = Saving::resumed(file, args.record.as_deref());
    match record {
        Record::Battle(record) if record.game.outcome().is_some() => crate::replay::retell(&record),
        Record::Battle(record) => resume_battle(&args, *record, saving),
        Record::Hive(record) => play_hive(&args, hive::Session::resume(*record), saving),
        _ => bail!("this record cannot be resumed"),
    }
}

/// The record to go on with, which must be of `game` if that is given.
fn open(game: Option<&str>, path: Option<&Path>) -> Result<(SaveFile, Record)> {
    let name = match game {
        Some(game) if !game.eq_ignore_ascii_case("hive") => Some(rule_set(game)?.name().to_owned()),
        _ => None,
    };
    let wanted = |record: &Record| match record {
        _ if game.is_none() => true,
        Record::Battle(record) => name.as_deref() == Some(record.game.rules().name()),
        _ => name.is_none(),
    };
    let Some(path) = path else {
        return SaveFile::last_unfinished_of(wanted)?.context("there is no unfinished game");
    };
    let (file, record) = SaveFile::open(path)?;
    if !wanted(&record) {
        bail!(FileError::new(path, "this is the record of another game; leave GAME out"));
    }
    Ok((file, record))
}

fn start(args: &Args) -> Result<()> {
    let game = args.game.as_deref().unwrap_or_default();
    if game.eq_ignore_ascii_case("hive") {
        if args.vs.is_some() || args.second || args.tweaks.size.is_some() || args.tweaks.free_fleet
        {
            return Err(misuse("--vs, --second, --size and --free-fleet are not for hive"));
        }
        let saving = Saving::new(args.record.as_deref(), "hive");
        return play_hive(args, args.hive.session(args.seed)?, saving);
    }
    if args.hive != Default::default() {
        return Err(misuse(
            "--level, --daily, --fresh, --siege and --no-warnings are only for hive",
        ));
    }
    let rules = args.tweaks.rules(game)?;
    let seed = args.seed.unwrap_or_else(gridfront_play::fresh_seed);
    let opponent = match &args.vs {
        Some(player) => Contestant::typed(player, &rules)?,
        None => Contestant::typed(Strength::Hunter.name(), &rules)
            .context("choose an opponent with --vs")?,
    };
    let mut seated = [Contestant::person(), opponent];
    if args.second {
        seated.reverse();
    }
    let saving = Saving::new(args.record.as_deref(), rules.name());
    play_battle(args, Session::new(rules, seed, seated)?, saving)
}

fn misuse(why: &str) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{why}\n")).into()
}

fn play_hive(args: &Args, session: hive::Session, saving: Saving) -> Result<()> {
    if !args.plain && has_terminal() {
        return args.look.show(args.hive.full_screen(session, saving)?);
    }
    args.hive.play_lines(session, saving)
}

fn resume_battle(
    args: &Args,
    record: gridfront_rules::battle::Record,
    saving: Saving,
) -> Result<()> {
    let rules = record.game.rules();
    // `--vs` takes the seat that a program had or, between two people, the second.
    let opposing = usize::from(record.players[0].eq_ignore_ascii_case(Contestant::HUMAN));
    let seat = |index: usize| match &args.vs {
        Some(player) if index == opposing => Ok(Contestant::typed(player, rules)?),
        _ => Contestant::recorded(&record.players[index]).with_context(|| {
            let name = excerpt(&record.players[index]);
            format!(
                "`{name}` played this game, and a record never starts a program: name it with --vs"
            )
        }),
    };
    let seated = [seat(0)?, seat(1)?];
    let session =
        Session::resume(record.game, seated).context("the opponent cannot take up the game")?;
    play_battle(args, session, saving)
}

fn play_battle(args: &Args, mut session: Session, saving: Saving) -> Result<()> {
    saving.begin(|file| session.save_to(file))?;
    if !args.plain && has_terminal() {
        return args.look.show_against(Start::Battle(session.into()), args.vs.as_deref());
    }
    let played = battle::run(&mut session);
    let game = &session.record().game;
    let over = game.outcome().is_some();
    say_where(session.save_file(), session.save_failure(), over, args.vs.as_deref());
    if over && args.seed.is_none() {
        note!("The seed was {}.", game.seed());
    }
    // A script that asked for a record must be able to tell that it is not whole.
    if args.record.is_some() && session.save_failure().is_some() {
        bail!("the record is not whole");
    }
    played
}
