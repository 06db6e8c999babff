//! `gridfront man`: one man page for the program and all its commands.

use std::io::Write;

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridfront man | man -l -
  gridfront man > ~/.local/share/man/man1/gridfront.1")]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    let mut program = crate::Cli::command().disable_help_subcommand(true);
    program.build();
    let mut page = Vec::new();
    let man = Man::new(program.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    describe(&program, "DESCRIPTION", &mut page)?;
    Ok(std::io::stdout().write_all(&page)?)
}

/// A command's help under a heading, then that of each command below it.
fn describe(command: &Command, heading: &str, page: &mut Vec<u8>) -> Result<()> {
    let help = command.clone().term_width(72).render_help().to_string();
    let mut roff = Roff::new();
    roff.control("SH", [heading])
        .control("nf", [])
        .text([roman(help.trim_end())])
        .control("fi", []);
    roff.to_writer(page)?;
    for below in command.get_subcommands().filter(|below| !below.is_hide_set()) {
        describe(below, &below.get_bin_name().unwrap_or_default().to_uppercase(), page)?;
    }
    Ok(())
}
