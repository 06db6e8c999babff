//! `gridfront completions`.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_help = "Example:
  source <(gridfront completions bash)")]
pub(crate) struct Args {
    /// The shell to complete for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: Args) -> Result<()> {
    // The generator panics when it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "gridfront", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
