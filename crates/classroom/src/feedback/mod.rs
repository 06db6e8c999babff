//! Feedback on bots: what a grade file or a league says of each, as results and pages.

mod coaching;
mod content;
mod of_grades;
mod of_league;
mod page;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use askama::Template;
use gridfront_arena::league::{League, LeagueError};
use gridfront_files::FileError;
use gridfront_rules::battle::RuleSet;

use self::coaching::Coaching;
use self::content::Content;
use self::page::Page;
use crate::class::Class;
use crate::evidence::Openings;
use crate::grade::Grades;
use crate::hand_back::{Cover, Results};

/// Why there is no feedback.
#[derive(Debug, thiserror::Error)]
pub enum FeedbackError {
    /// A file is at fault.
    #[error(transparent)]
    File(#[from] FileError),
    /// A league cannot be read.
    #[error(transparent)]
    League(#[from] LeagueError),
}

/// What the pages tell of every bot of a class.
#[derive(Debug)]
pub struct BotPages {
    rules: RuleSet,
    /// In the order of [`Results::marked`].
    contents: Vec<Content>,
    captain_openings: Option<Openings>,
}

/// Reads a grade file or a league's file.
pub fn load(path: &Path) -> Result<(Results, BotPages), FeedbackError> {
    if !is_database(path)? {
        return Ok(of_grades::feedback(&Grades::load_finished(path)?));
    }
    let league = League::open(path)?;
    let found = league.entrants()?.into_iter().find_map(|bot| bot.path);
    let class = found.as_deref().and_then(Path::parent).map(Class::load_finished).transpose()?;
    Ok(of_league::feedback(&league, class.flatten())?)
}

impl BotPages {
    /// The page of the bot with this index.
    pub fn render(&self, index: usize, cover: &Cover) -> askama::Result<String> {
        let content = &self.contents[index];
        let page = Page {
            cover,
            rules: &self.rules,
            content,
            captain_openings: self.captain_openings.as_ref(),
            coaching: content.sample.as_ref().and_then(Coaching::of),
        };
        page.render()
    }
}

fn is_database(path: &Path) -> Result<bool, FileError> {
    const MARK: &[u8] = b"SQLite format 3";
    let mut start = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MARK.len() as u64).read_to_end(&mut start));
    read.map(|_| start == MARK).map_err(|error| FileError::io(path, &error))
}
