//! `gridfront rules`: the built-in rule sets, and a check of one's own.

use anyhow::Result;
use gridfront_play::battle::words;
use gridfront_rules::battle::RuleSet;
use gridfront_text::table;

use crate::game_args::rule_set;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridfront rules                      list them
  gridfront rules classic > mine.toml  a file to start from
  gridfront rules mine.toml            check it, and see each craft's orientations")]
pub(crate) struct Args {
    /// A built-in rule set to print, or a file to check
    game: Option<String>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let Some(game) = args.game else { return list() };
    if let Some(text) = RuleSet::builtin_toml(&game) {
        return Ok(say!("{}", text.trim_end())?);
    }
    let rules = rule_set(&game)?;
    say!("{} is a valid rule set.\n{}", rules.name(), words::rules_summary(&rules).join("\n"))?;
    Ok(say!("\n{}", crate::boards::craft_sheet(&rules))?)
}

fn list() -> Result<()> {
    let row = |rules: RuleSet| {
        [rules.name().into(), rules.grid().to_string(), rules.blueprint().about.clone()]
    };
    say!("{}", table(&[], RuleSet::builtin_names().filter_map(RuleSet::builtin).map(row)))?;
    note!("\nPlay one with `gridfront play NAME`; print its file with `gridfront rules NAME`.");
    Ok(())
}
