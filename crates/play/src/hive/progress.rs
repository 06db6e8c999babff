//! What a player has achieved: the campaign's best wins and the longest sieges.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use gridfront_rules::Record;
use gridfront_rules::hive::{Outcome, Score};
use gridfront_text::{TextError, parse_toml, printable};
use serde::{Deserialize, Serialize};

use super::campaign::slug;
use super::{Day, Hive, Mode, campaign, stars};

/// Version 2 adds raids and imported stars. A file with neither stays at 1, so that the first release reads it.
const VERSION: u32 = 2;
const SIEGES_KEPT: usize = 10;

/// A level of the campaign, as a menu lists it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CampaignEntry {
    /// From 1.
    pub number: usize,
    /// Its name.
    pub name: String,
    /// Its name as one word.
    pub slug: String,
    /// Its line of guidance.
    pub tip: String,
    /// How many lanes it has.
    pub lanes: usize,
    /// The best possible win.
    pub par: Score,
    /// The player's best win.
    pub best: Option<Score>,
    /// The stars earned; 0 without a win.
    pub stars: u8,
}

/// A row in the table of longest sieges.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SiegeBest {
    /// The turns held.
    pub turns: u32,
    /// The seed of its waves; empty for one that came from a browser.
    pub seed: String,
    /// The day, in UTC, on which it was played.
    pub date: String,
}

/// A result that counts toward a player's progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Achievement {
    /// A win in the campaign, by its level's name as one word.
    Win(String, Score),
    /// Stars for a level of this name, won in a browser, which keeps no score with them.
    Stars(String, u8),
    /// A siege that has ended.
    Siege(SiegeBest),
    /// The same for the second siege.
    Raids(SiegeBest),
}

impl Achievement {
    /// What a record has earned, if anything.
    pub fn of(record: &Record, today: Day) -> Option<Self> {
        let Record::Hive(record) = record else { return None };
        match (record.game().outcome()?, Mode::of(record.level())) {
            (Outcome::Won(score), Mode::Campaign { .. }) => {
                Some(Self::Win(slug(record.level().name()), score))
            }
            (Outcome::Lost { turn, .. }, mode @ (Mode::Siege | Mode::Raids))
                if Hive::has_true_waves(record) =>
            {
                let seed = record.seed()?.number().to_string();
                let best = SiegeBest { turns: turn - 1, seed, date: today.to_string() };
                Some(if mode == Mode::Raids { Self::Raids(best) } else { Self::Siege(best) })
            }
            _ => None,
        }
    }
}

/// One player's achievements, in memory. It prints and parses as the file in which it is kept.
/// Every level is open from the start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    version: u32,
    /// Whether to say so as soon as a game is lost already.
    pub warnings: bool,
    #[serde(default)]
    levels: BTreeMap<String, Score>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    stars: BTreeMap<String, u8>,
    #[serde(default)]
    sieges: Vec<SiegeBest>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    raids: Vec<SiegeBest>,
}

impl Default for Progress {
    fn default() -> Self {
        let (levels, stars, sieges, raids) = Default::default();
        Self { version: 1, warnings: true, levels, stars, sieges, raids }
    }
}

impl Progress {
    /// The campaign, with the player's results.
    pub fn campaign(&self) -> Vec<CampaignEntry> {
        let entries = (1..).zip(campaign()).map(|(number, level)| {
            let (slug, par) = (slug(level.name()), level.par().expect("the campaign has pars"));
            let best = self.levels.get(&slug).copied();
            let imported = self.stars.get(&slug).map_or(0, |&stars| stars.min(3));
            CampaignEntry {
                number,
                name: level.name().into(),
                slug,
                tip: level.tip().unwrap_or_default().into(),
                lanes: level.map().lanes(),
                par,
                best,
                stars: best.map_or(0, |best| stars(best, par)).max(imported),
            }
        });
        entries.collect()
    }

    /// The number of the first level not yet won; when all are, of the first with fewest stars.
    pub fn next_level(&self) -> usize {
        self.campaign().iter().min_by_key(|entry| entry.stars).map_or(1, |entry| entry.number)
    }

    /// The ten longest sieges, longest first, one for each seed.
    pub fn sieges(&self) -> &[SiegeBest] {
        &self.sieges
    }

    /// The same for the second siege.
    pub fn raids(&self) -> &[SiegeBest] {
        &self.raids
    }

    pub(crate) fn into_achievements(self) -> impl Iterator<Item = Achievement> {
        (self.levels.into_iter().map(|(level, score)| Achievement::Win(level, score)))
            .chain(self.sieges.into_iter().map(Achievement::Siege))
            .chain(self.raids.into_iter().map(Achievement::Raids))
    }

    /// Whether a file that cannot be read is a later release's, and so not damaged.
    pub fn is_newer(text: &str) -> bool {
        let version = || text.parse::<toml::Table>().ok()?.get("version")?.as_integer();
        version().is_some_and(|version| version > VERSION.into())
    }

    /// Keeps an achievement if it is a new best.
    pub fn note(&mut self, achievement: Achievement) {
        match achievement {
            Achievement::Win(level, score) => {
                self.levels
                    .entry(level)
                    .and_modify(|best| *best = score.min(*best))
                    .or_insert(score);
            }
            Achievement::Stars(name, stars) => {
                let level = self.campaign().into_iter().find(|level| level.slug == slug(&name));
                if let Some(level) = level.filter(|level| level.stars < stars.min(3)) {
                    self.stars.insert(level.slug, stars.min(3));
                    self.version = VERSION;
                }
            }
            Achievement::Siege(siege) => rank(&mut self.sieges, siege),
            Achievement::Raids(siege) => {
                rank(&mut self.raids, siege);
                self.version = VERSION;
            }
        }
    }
}

fn rank(bests: &mut Vec<SiegeBest>, siege: SiegeBest) {
    bests.push(siege);
    bests.sort_by_key(|best| Reverse(best.turns));
    let mut seeds = BTreeSet::new();
    bests.retain(|best| seeds.insert(best.seed.clone()));
    bests.truncate(SIEGES_KEPT);
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&toml::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Progress {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let mut progress: Self = parse_toml(text, VERSION)?;
        for siege in progress.sieges.iter_mut().chain(&mut progress.raids) {
            (siege.seed, siege.date) = (printable(&siege.seed), printable(&siege.date));
        }
        Ok(progress)
    }
}
