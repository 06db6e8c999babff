//! `gridfront league feedback`.

use std::path::PathBuf;

use anyhow::Result;
use gridfront_classroom::feedback::{Feedback, GRADEBOOK, PAGES, UPLOAD};
use gridfront_text::{plural, printable};

use crate::arena_args::progress_bar;

#[derive(clap::Args)]
#[command(after_help = "A page holds nothing of another student's code, log or name.

Example:
  gridfront league feedback bots.grades.json feedback")]
pub(crate) struct Args {
    /// A file that `league grade` or `league run` wrote
    file: PathBuf,
    /// The folder to write in
    out: PathBuf,
    /// The imported folder, if it has moved or its roster has changed since FILE was written
    #[arg(long, value_name = "DIR")]
    bots: Option<PathBuf>,
    /// Write over earlier feedback in OUT, with any edits to its gradebook
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    let feedback = Feedback::load(&args.file, args.bots.as_deref())?;
    let bar = progress_bar(feedback.pages() as u64, "pages");
    let jobs = gridfront_arena::default_jobs();
    let written = feedback.write(&args.out, args.force, jobs, || bar.inc(1))?;
    drop(bar);
    let shown = |name| printable(&args.out.join(name).to_string_lossy());
    say!("{}: {}", shown(GRADEBOOK), plural(written.rows, "row"))?;
    say!("{}: {}", shown(PAGES), plural(written.pages, "page"))?;
    say!("{}: the same pages, to upload", shown(UPLOAD))?;
    if !written.has_ids {
        note!("No imported folder was found, so the site's IDs are not known; see --bots.");
    }
    Ok(())
}
