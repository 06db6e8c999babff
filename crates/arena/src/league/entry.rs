//! Who is in a league, and how they get in.

use std::collections::HashMap;
use std::convert::Infallible;
use std::path::PathBuf;

use gridfront_ai::battle::Strength;
use gridfront_rules::battle::RuleSet;
use gridfront_text::{excerpt, printable, suggestion};
use rusqlite::params;

use super::alias::Aliases;
use super::{League, LeagueError};
use crate::{HandIn, PlayerSpec, Timing, Workshop, in_parallel, trial};

/// The most bots in a league.
const MOST_BOTS: usize = 2000;

/// A bot as a league's file knows it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entrant {
    /// Its name; or its alias, in a league [`with_aliases`](League::with_aliases).
    pub name: String,
    /// What it is called in a league [`with_aliases`](League::with_aliases).
    pub alias: String,
    /// Why it forfeits all its games unplayed, if it does.
    pub benched: Option<String>,
    /// What its build printed, and its trial if that failed.
    pub output: String,
    /// Such as `Python`, or `built-in`.
    pub language: String,
    /// Where its files were last found; a built-in player has none.
    pub path: Option<PathBuf>,
    /// The hash of those files.
    pub fingerprint: String,
    /// Whether it has left the folder. Its games are kept, and not counted.
    pub withdrawn: bool,
    pub(super) real_name: String,
    pub(super) bench_stands: bool,
    pub(super) intake: u32,
    pub(super) id: i64,
}

/// One who would enter a league.
#[derive(Clone, Debug)]
pub enum Candidate {
    /// A student's bot.
    HandIn(HandIn),
    /// A built-in player, as a yardstick.
    BuiltIn(Strength),
}

/// A candidate after its build and its trial.
#[derive(Clone, Debug)]
pub struct Prepared {
    /// The player. If it is benched, it forfeits every game at once.
    pub spec: PlayerSpec,
    /// Why it cannot play, if it cannot.
    pub benched: Option<String>,
    /// What its build printed, and its trial if that failed.
    pub output: String,
    /// Whether the bot itself is to blame, and not a tool that the machine lacks.
    bench_stands: bool,
}

impl Prepared {
    fn ready(spec: PlayerSpec) -> Self {
        let output = spec.as_bot().map(|bot| bot.build_output().to_owned()).unwrap_or_default();
        Self { spec, benched: None, output, bench_stands: false }
    }

    fn benched(name: &str, reason: String, output: String) -> Self {
        let spec = PlayerSpec::benched(name, &reason);
        Self { spec, benched: Some(reason), bench_stands: !output.is_empty(), output }
    }

    fn tried(self, rules: &RuleSet, timing: Timing) -> Self {
        let Some(Err(fault)) = self.spec.as_bot().map(|bot| trial(bot, rules, timing)) else {
            return self;
        };
        let reason = format!("in its trial it {}", fault.reason);
        Self::benched(self.spec.name(), reason, self.output + &fault.explained(20))
    }
}

impl Candidate {
    /// Its name.
    pub fn name(&self) -> String {
        match self {
            Self::HandIn(hand_in) => hand_in.name().to_owned(),
            Self::BuiltIn(strength) => strength.to_string(),
        }
    }

    /// Refuses too few, too many, and two of one name.
    pub fn check_all(candidates: &[Self]) -> Result<(), LeagueError> {
        if !(2..=MOST_BOTS).contains(&candidates.len()) {
            let found = candidates.len();
            return Err(LeagueError::Other(format!(
                "a league has 2 to {MOST_BOTS} bots, and there are {found}"
            )));
        }
        let place =
            |candidate: &Candidate| candidate.path().unwrap_or("the built-in player".into());
        let mut seen = HashMap::new();
        for candidate in candidates {
            if let Some(first) = seen.insert(candidate.name(), candidate) {
                let (name, first, second) = (candidate.name(), place(first), place(candidate));
                return Err(LeagueError::Other(printable(&format!(
                    "two bots are named `{name}`: {first} and {second}"
                ))));
            }
        }
        Ok(())
    }

    /// Builds it and gives it its trial. A bot that fails either comes back benched.
    pub fn prepare(&self, workshop: &Workshop, rules: &RuleSet, timing: Timing) -> Prepared {
        self.build(workshop).tried(rules, timing)
    }

    pub(super) fn build(&self, workshop: &Workshop) -> Prepared {
        match self {
            Self::BuiltIn(strength) => Prepared::ready(PlayerSpec::built_in(*strength)),
            Self::HandIn(hand_in) => match workshop.build(hand_in) {
                Ok(bot) => Prepared::ready(PlayerSpec::bot(hand_in.name(), bot)),
                Err(failure) => Prepared::benched(hand_in.name(), failure.reason, failure.output),
            },
        }
    }

    pub(super) fn fingerprint(&self) -> &str {
        match self {
            Self::HandIn(hand_in) => hand_in.fingerprint(),
            // Another version's player may play otherwise.
            Self::BuiltIn(_) => concat!("built-in ", env!("CARGO_PKG_VERSION")),
        }
    }

    fn path(&self) -> Option<String> {
        let Self::HandIn(hand_in) = self else { return None };
        let path = std::path::absolute(hand_in.path()).unwrap_or_else(|_| hand_in.path().into());
        Some(path.to_string_lossy().into_owned())
    }

    fn language(&self) -> String {
        match self {
            Self::HandIn(hand_in) => hand_in.language().to_string(),
            Self::BuiltIn(_) => "built-in".into(),
        }
    }
}

/// How the bots differ from those of the last run. Each holds a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// It is new, or back, and plays only its own fixtures.
    Joined(String),
    /// Its files have changed, or it can now play, so its old games are dropped.
    Replaced(String),
    /// It has left the folder.
    Withdrawn(String),
}

impl League {
    /// The bots that count, in the order of entry.
    pub fn entrants(&self) -> Result<Vec<Entrant>, LeagueError> {
        Ok(self.all_entrants()?.into_iter().filter(|bot| !bot.withdrawn).collect())
    }

    /// The bot of this name.
    pub fn entrant(&self, name: &str) -> Result<Entrant, LeagueError> {
        let entrants = self.entrants()?;
        entrants.iter().find(|bot| bot.name == name).cloned().ok_or_else(|| {
            let advice = suggestion(name, entrants.iter().map(|bot| &bot.name));
            LeagueError::NotFound(format!("the league has no bot `{}`{advice}", excerpt(name)))
        })
    }

    /// Every bot in the file, in the order of entry.
    pub(super) fn all_entrants(&self) -> Result<Vec<Entrant>, LeagueError> {
        let mut aliases = Aliases::new(self.settings.seed);
        let mut query = self.db.prepare_cached("SELECT * FROM bots ORDER BY intake, name")?;
        let bots = query.query_map([], |row| {
            let name = printable(&row.get::<_, String>("name")?);
            let path = row.get::<_, Option<String>>("path")?.map(PathBuf::from);
            let bot = Entrant {
                alias: if path.is_some() { aliases.assign(&name) } else { name.clone() },
                benched: row.get::<_, Option<String>>("benched")?.as_deref().map(printable),
                output: row.get("output")?,
                language: row.get("language")?,
                path,
                fingerprint: row.get("fingerprint")?,
                withdrawn: row.get("withdrawn")?,
                real_name: name.clone(),
                name,
                bench_stands: row.get("bench_stands")?,
                intake: row.get("intake")?,
                id: row.get("id")?,
            };
            Ok(if self.aliased { under_alias(bot) } else { bot })
        })?;
        Ok(bots.collect::<Result<_, _>>()?)
    }

    /// Builds and tries the candidates on `jobs` threads, and tells `progress` of each build and
    /// trial, two steps a candidate. What the file knows of an unchanged bot is not found out
    /// again, except that `retry_benched` gives the benched another chance.
    pub fn prepare(
        &self,
        candidates: &[Candidate],
        workshop: &Workshop,
        jobs: usize,
        retry_benched: bool,
        mut progress: impl FnMut(),
    ) -> Result<Vec<Prepared>, LeagueError> {
        let entrants = self.all_entrants()?;
        let known = |candidate: &Candidate| {
            let name = candidate.name();
            entrants
                .iter()
                .find(|bot| bot.name == name && bot.fingerprint == candidate.fingerprint())
        };
        let build =
            |candidate| match known(candidate) {
                Some(Entrant {
                    name, benched: Some(reason), bench_stands: true, output, ..
                }) if !retry_benched => Prepared::benched(name, reason.clone(), output.clone()),
                _ => candidate.build(workshop),
            };
        let built = map_in_order(jobs, candidates.iter(), build, &mut progress);
        let (rules, timing) = (&self.settings.rules, self.settings.timing);
        let try_out = |(candidate, built): (&Candidate, Prepared)| match known(candidate) {
            Some(Entrant { benched: None, .. }) => built,
            _ => built.tried(rules, timing),
        };
        // A trial has one bot where a game has two, and a silent bot takes all its allowance.
        Ok(map_in_order(2 * jobs, candidates.iter().zip(built), try_out, &mut progress))
    }

    /// Makes these the league's bots, and says what that changes.
    pub fn enter(
        &self,
        candidates: &[Candidate],
        prepared: &[Prepared],
    ) -> Result<Vec<Change>, LeagueError> {
        let transaction = self.begin_writing()?;
        let entrants = self.all_entrants()?;
        let next_intake = entrants.last().map_or(0, |bot| bot.intake.saturating_add(1));
        let mut absent: HashMap<&str, &Entrant> =
            entrants.iter().map(|bot| (bot.name.as_str(), bot)).collect();
        let mut changes = Vec::new();
        for (candidate, prepared) in candidates.iter().zip(prepared) {
            let name = candidate.name();
            let old = absent.remove(name.as_str());
            match (old, &prepared.benched) {
                (Some(old), _) if old.fingerprint != candidate.fingerprint() => {
                    changes.push(self.replace(old)?)
                }
                (Some(old), None) if old.benched.is_some() => changes.push(self.replace(old)?),
                (Some(old), Some(reason)) if old.benched.is_none() => {
                    let why =
                        format!("{name} has played in this league and cannot now, since {reason}");
                    return Err(LeagueError::Other(why));
                }
                (Some(old), _) if !old.withdrawn => {}
                _ if entrants.is_empty() => {}
                _ => changes.push(Change::Joined(name.clone())),
            }
            self.db.execute(
                "REPLACE INTO bots VALUES (?, ?, ?, ?, ?, ?, 0, ?, ?, ?)",
                params![
                    old.map(|bot| bot.id),
                    name,
                    old.map_or(next_intake, |bot| bot.intake),
                    candidate.fingerprint(),
                    candidate.path(),
                    candidate.language(),
                    prepared.benched,
                    prepared.bench_stands,
                    prepared.output,
                ],
            )?;
        }
        for bot in
            entrants.iter().filter(|bot| !bot.withdrawn && absent.contains_key(bot.name.as_str()))
        {
            self.db.execute("UPDATE bots SET withdrawn = 1 WHERE id = ?", [bot.id])?;
            changes.push(Change::Withdrawn(bot.name.clone()));
        }
        transaction.commit()?;
        Ok(changes)
    }

    fn replace(&self, bot: &Entrant) -> rusqlite::Result<Change> {
        for statement in [
            "DELETE FROM moves WHERE id IN (SELECT moves FROM games WHERE ? IN (a, b))",
            "DELETE FROM games WHERE ? IN (a, b)",
            "DELETE FROM forfeits WHERE ? IN (bot, rival)",
        ] {
            self.db.execute(statement, [bot.id])?;
        }
        Ok(Change::Replaced(bot.name.clone()))
    }
}

fn under_alias(bot: Entrant) -> Entrant {
    let benched = bot.benched.map(|_| "it did not build or never answered".to_owned());
    Entrant { name: bot.alias.clone(), benched, output: String::new(), path: None, ..bot }
}

fn map_in_order<T, R: Send>(
    jobs: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    progress: &mut impl FnMut(),
) -> Vec<R> {
    let mut results = Vec::new();
    let Ok(()) = in_parallel(
        jobs,
        items.enumerate(),
        |(index, item)| (index, work(item)),
        |result| {
            results.push(result);
            progress();
            Ok::<(), Infallible>(())
        },
    );
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
