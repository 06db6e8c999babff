//! `gridfront league import`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use gridfront_classroom::Roster;
use gridfront_classroom::import::import;

#[derive(clap::Args)]
#[command(after_help = "The download is never changed. Import again after late hand-ins: each \
replaces that student's entry, and the rest stay.

Example:
  gridfront league import download.zip bots --roster class.csv")]
pub(crate) struct Args {
    /// The download, as a zip or a folder
    #[arg(value_name = "ZIP|DIR")]
    download: PathBuf,
    /// The folder of bots to make or to add to
    out: PathBuf,
    /// The class list, for real names, teams and missing hand-ins; it is kept for later imports
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let roster = args.roster.as_deref().map(Roster::load).transpose()?;
    say!("{}", import(&args.download, &args.out, roster)?)?;
    note!("Next: gridfront league grade {} --game classic", for_a_shell(&args.out));
    Ok(())
}

/// A path as it would be typed in a command.
pub(super) fn for_a_shell(path: &Path) -> String {
    crate::output::for_a_shell([path])
}
