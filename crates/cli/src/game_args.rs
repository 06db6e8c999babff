//! The arguments that choose a Battleship game.

use std::path::Path;

use anyhow::{Context, Result, bail};
use gridfront_files as files;
use gridfront_play::hive;
use gridfront_rules::battle::RuleSet;
use gridfront_text::{excerpt, list, suggestion};

/// Changes to a rule set.
#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct Tweaks {
    /// Play on a square or cube of this size, 5 to 20
    #[arg(long, value_name = "N")]
    pub(crate) size: Option<usize>,
    /// Let each side place whatever craft it likes (for scripts and people)
    #[arg(long)]
    pub(crate) free_fleet: bool,
}

impl Tweaks {
    /// The rule set that GAME names, changed as asked.
    pub(crate) fn rules(&self, game: &str) -> Result<RuleSet> {
        let mut rules = rule_set(game)?;
        if self.free_fleet {
            rules = rules.with_free_fleet()?;
        }
        if let Some(size) = self.size {
            rules = rules.with_size(size).with_context(|| format!("--size {size}"))?;
        }
        Ok(rules)
    }
}

pub(crate) fn is_hive(game: &str) -> bool {
    game.eq_ignore_ascii_case(hive::NAME)
}

/// A built-in rule set by its name, or else a file.
pub(crate) fn rule_set(game: &str) -> Result<RuleSet> {
    if let Some(rules) = RuleSet::builtin(game) {
        return Ok(rules);
    }
    let path = Path::new(game);
    if is_hive(game) {
        bail!("hive is a game for one person; this command needs a Battleship rule set");
    }
    if !path.exists() && !game.contains(['.', '/', '\\']) {
        let mut advice = suggestion(game, RuleSet::builtin_names().chain([hive::NAME]));
        if advice.is_empty() {
            advice = format!("; the rule sets are {}", list(RuleSet::builtin_names(), "and"));
        }
        bail!("there is no game or file `{}`{advice}", excerpt(game));
    }
    Ok(files::load(path, files::TYPED_LIMIT, RuleSet::from_toml)?)
}
