//! What a player has achieved: the campaign's best wins and the longest sieges.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, fs};

use gridfront_files::{self as files, FileError};
use gridfront_rules::hive::{Outcome, Score};
use gridfront_text::{TextError, parse_toml, printable};
use serde::{Deserialize, Serialize};

use super::campaign::slug;
use super::{Day, Mode, Session, campaign, stars};

const VERSION: u32 = 1;
const FILE_NAME: &str = "hive-progress.toml";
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
    /// That win's stars; 0 without one.
    pub stars: u8,
}

/// A row in the table of longest sieges.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SiegeBest {
    /// The turns held.
    pub turns: u32,
    /// The seed of its waves.
    pub seed: String,
    /// The day, in UTC, on which it was played.
    pub date: String,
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
    #[serde(default)]
    sieges: Vec<SiegeBest>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { version: VERSION, warnings: true, levels: BTreeMap::new(), sieges: Vec::new() }
    }
}

impl Progress {
    /// The campaign, with the player's results.
    pub fn campaign(&self) -> Vec<CampaignEntry> {
        let entries = (1..).zip(campaign()).map(|(number, level)| {
            let (slug, par) = (slug(level.name()), level.par().expect("the campaign has pars"));
            let best = self.levels.get(&slug).copied();
            CampaignEntry {
                number,
                name: level.name().into(),
                slug,
                tip: level.tip().unwrap_or_default().into(),
                lanes: level.map().lanes(),
                par,
                best,
                stars: best.map_or(0, |best| stars(best, par)),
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

    /// Takes note of a campaign win or a siege's end. True if that changed anything, so that it
    /// is worth saving. It is safe to call after every move.
    pub fn note(&mut self, session: &Session) -> bool {
        let record = session.record();
        match (session.mode(), record.game().outcome()) {
            (Mode::Campaign { .. }, Some(Outcome::Won(score))) => {
                self.note_win(slug(record.level().name()), score)
            }
            (Mode::Siege, Some(Outcome::Lost { turn, .. })) => self.note_siege(SiegeBest {
                turns: turn - 1,
                seed: record.seed().map_or(0, |seed| seed.number()).to_string(),
                date: Day::today().to_string(),
            }),
            _ => false,
        }
    }

    /// Reads the progress in the data folder. A damaged file is set aside under another name, and
    /// the message that comes back with the fresh start says so.
    pub fn load() -> Result<(Self, Option<String>), FileError> {
        Self::load_from(&files::data_folder()?)
    }

    /// Like [`load`](Self::load), from a folder of the caller's choice.
    pub fn load_from(folder: &Path) -> Result<(Self, Option<String>), FileError> {
        let path = folder.join(FILE_NAME);
        if !path.try_exists().map_err(|error| FileError::io(&path, &error))? {
            return Ok((Self::default(), None));
        }
        match files::read(&path, files::TYPED_LIMIT)?.parse() {
            Ok(progress) => Ok((progress, None)),
            Err(fault) => {
                let kept = printable(&set_aside(&path)?.to_string_lossy());
                let notice =
                    format!("Your progress could not be read ({fault}). It is kept as {kept}.");
                Ok((Self::default(), Some(notice)))
            }
        }
    }

    /// Writes the progress to the data folder in one step, after taking in whatever another
    /// window has saved there meanwhile.
    pub fn save(&mut self) -> Result<(), FileError> {
        self.save_to(&files::data_folder()?)
    }

    /// Like [`save`](Self::save), to a folder of the caller's choice.
    pub fn save_to(&mut self, folder: &Path) -> Result<(), FileError> {
        let (saved, _) = Self::load_from(folder)?;
        for (level, score) in saved.levels {
            self.note_win(level, score);
        }
        for siege in saved.sieges {
            self.note_siege(siege);
        }
        files::replace(&folder.join(FILE_NAME), self.to_string().as_bytes())
    }

    fn note_win(&mut self, level: String, score: Score) -> bool {
        let better = self.levels.get(&level).is_none_or(|&best| score < best);
        if better {
            self.levels.insert(level, score);
        }
        better
    }

    fn note_siege(&mut self, siege: SiegeBest) -> bool {
        if self.sieges.iter().any(|best| best.seed == siege.seed && best.turns >= siege.turns) {
            return false;
        }
        self.sieges.retain(|best| best.seed != siege.seed);
        self.sieges.push(siege.clone());
        self.sieges.sort_by_key(|best| Reverse(best.turns));
        self.sieges.truncate(SIEGES_KEPT);
        self.sieges.contains(&siege)
    }
}

/// Renames a file to the first free name of `NAME.damaged-1.toml`, `NAME.damaged-2.toml`, ...
fn set_aside(path: &Path) -> Result<PathBuf, FileError> {
    let mut names = (1u64..).map(|number| path.with_extension(format!("damaged-{number}.toml")));
    let free = names.find(|name| !name.exists()).expect("a folder holds finitely many files");
    fs::rename(path, &free).map_err(|error| FileError::io(path, &error))?;
    Ok(free)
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
        for siege in &mut progress.sieges {
            (siege.seed, siege.date) = (printable(&siege.seed), printable(&siege.date));
        }
        Ok(progress)
    }
}
