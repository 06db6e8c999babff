//! Measuring each bot by itself, on the same hidden layouts.

mod bands;
mod file;
mod marking;
mod measured;
mod measuring;
mod statistics;
mod table;

use std::path::Path;
use std::time::{Duration, Instant};

use gridfront_ai::battle::Strength;
use gridfront_arena::league::Candidate;
use gridfront_arena::{HandIn, Workshop, in_parallel};
use gridfront_files::FileError;
use gridfront_rules::battle::{self, PlayerError};

pub use self::bands::Bands;
pub(crate) use self::file::as_digits;
pub use self::file::{Grades, Settings};
pub use self::marking::Assessment;
pub use self::measured::Measured;
use self::measuring::Measuring;
pub(crate) use self::measuring::shooter;
pub use self::statistics::Estimate;
pub use self::table::Table;
use crate::class::Class;

/// Saving after every bot would make the cost grow with the square of the class.
const SAVE_EVERY: Duration = Duration::from_secs(5);

/// Why a class could not be graded. No bot can cause one.
#[derive(Debug, thiserror::Error)]
pub enum GradeError {
    /// A file is at fault.
    #[error(transparent)]
    File(#[from] FileError),
    /// The rule set cannot be played.
    #[error(transparent)]
    Rules(#[from] battle::Error),
    /// The machine is at fault.
    #[error(transparent)]
    Machine(#[from] gridfront_arena::CannotPlay),
    /// A built-in player failed, or the machine did during a game.
    #[error(transparent)]
    Player(#[from] PlayerError),
}

/// One run of grading.
#[derive(Debug)]
pub struct Grading<'a> {
    /// The bots.
    pub hand_ins: &'a [HandIn],
    /// Whose they are, if they were imported.
    pub class: Option<Class>,
    /// The grade file.
    pub out: &'a Path,
    /// Builds and confines the bots.
    pub workshop: &'a Workshop,
    /// How many bots play at once.
    pub jobs: usize,
    /// When a bot has used this, it starts no further game.
    pub time_for_a_bot: Duration,
}

impl Grading<'_> {
    /// Measures the bots that are new or changed, or that did not get through their games before,
    /// and saves as it goes. `progress` hears how many players are done, and of how many.
    /// Gives the number of bots measured.
    pub fn run(
        &self,
        grades: &mut Grades,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<usize, GradeError> {
        self.drop_outdated(grades)?;
        let lacks = |among: &[Measured], name: &str| among.iter().all(|one| one.name != name);
        let built_ins = Strength::all().filter(|one| lacks(&grades.built_ins, one.name()));
        let bots = self.hand_ins.iter().filter(|hand_in| lacks(&grades.bots, hand_in.name()));
        let candidates: Vec<Candidate> =
            built_ins.map(Candidate::BuiltIn).chain(bots.cloned().map(Candidate::HandIn)).collect();
        let (total, kept) = (candidates.len(), grades.bots.len());
        grades.class.clone_from(&self.class);
        grades.waiting = total;
        grades.save(self.out)?;
        progress(0, total);

        let settings = grades.settings.clone();
        let measuring = Measuring {
            settings: &settings,
            workshop: self.workshop,
            time_for_a_bot: self.time_for_a_bot,
        };
        let measure = |candidate| (candidate, measuring.measure(candidate));
        let mut saved = Instant::now();
        in_parallel(self.jobs, candidates.iter(), measure, |(candidate, measured)| {
            match candidate {
                Candidate::BuiltIn(_) => grades.built_ins.push(measured?),
                Candidate::HandIn(_) => grades.bots.push(measured?),
            }
            grades.waiting -= 1;
            progress(total - grades.waiting, total);
            if saved.elapsed() > SAVE_EVERY {
                grades.save(self.out)?;
                saved = Instant::now();
            }
            Ok::<(), GradeError>(())
        })?;
        grades.built_ins.sort_by_key(|one| one.name.parse::<Strength>().ok());
        grades.bots.sort_by(|a, b| a.name.cmp(&b.name));
        grades.save(self.out)?;
        Ok(grades.bots.len().saturating_sub(kept))
    }

    fn drop_outdated(&self, grades: &mut Grades) -> Result<(), FileError> {
        let present = |bot: &Measured| self.hand_ins.iter().find(|now| now.name() == bot.name);
        if !grades.bots.is_empty() && grades.bots.iter().all(|bot| present(bot).is_none()) {
            return Err(FileError::new(self.out, "it holds the grades of another class"));
        }
        let games = grades.settings.games as usize;
        grades.built_ins.retain(|built_in| built_in.shots.len() == games);
        grades.bots.retain(|bot| {
            bot.shots.len() == games
                && present(bot).is_some_and(|now| now.fingerprint() == bot.fingerprint)
        });
        Ok(())
    }
}
