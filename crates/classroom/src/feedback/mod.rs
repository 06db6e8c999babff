//! A gradebook for the teacher and a page for each student.

mod coaching;
mod content;
mod gradebook;
mod of_grades;
mod of_league;
mod page;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use askama::Template;
use gridfront_arena::in_parallel;
use gridfront_arena::league::{League, LeagueError};
use gridfront_files::{self as files, FileError};
use gridfront_rules::battle::RuleSet;
use gridfront_text::{list, plural};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use self::coaching::Coaching;
use self::content::{Content, Figure};
use self::page::Page;
use crate::class::{Class, Entry};
use crate::evidence::Openings;
use crate::grade::Grades;
use crate::names::file_name;
use crate::people::People;

/// The gradebook's name in the folder of feedback.
pub const GRADEBOOK: &str = "gradebook.csv";
/// The folder of pages.
pub const PAGES: &str = "pages";
/// The pages again, under the names that the site gave.
pub const UPLOAD: &str = "upload.zip";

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

/// What is known of every bot of a class.
#[derive(Debug)]
pub struct Feedback {
    rules: RuleSet,
    class: Option<Class>,
    /// The gradebook's headings for [`Content::cells`].
    columns: &'static [&'static str],
    contents: Vec<Content>,
    captain_openings: Option<Openings>,
    /// None in a league, which gives no marks.
    mark_without_bot: Option<String>,
    mark_without_hand_in: String,
}

/// How much feedback was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    /// The rows of the gradebook.
    pub rows: usize,
    /// The pages.
    pub pages: usize,
    /// Whether the site's IDs were known, from an import.
    pub has_ids: bool,
}

impl Feedback {
    /// Reads a grade file or a league's file. `bots` is the imported folder, if it is not where
    /// the league found it or if its roster has changed since.
    pub fn load(path: &Path, bots: Option<&Path>) -> Result<Self, FeedbackError> {
        let not_imported =
            |folder| FileError::new(folder, "`league import` did not write this folder");
        let given = bots.map(|folder| Class::load(folder)?.ok_or_else(|| not_imported(folder)));
        let given = given.transpose()?;
        let mut feedback = if is_database(path)? {
            let league = League::open(path)?;
            let found = league.entrants()?.into_iter().find_map(|bot| bot.path);
            let class = match (given, found.as_deref().and_then(Path::parent)) {
                (None, Some(folder)) => Class::load(folder)?,
                (given, _) => given,
            };
            of_league::feedback(&league, class)?
        } else {
            let mut grades = Grades::load(path)?;
            if grades.waiting > 0 {
                let left = plural(grades.waiting, "player");
                let why = format!("grading stopped with {left} to go; run `league grade` again");
                return Err(FileError::new(path, why).into());
            }
            grades.class = given.or(grades.class);
            of_grades::feedback(&grades)
        };
        feedback.add_hand_ins_without_bot();
        Ok(feedback)
    }

    fn add_hand_ins_without_bot(&mut self) {
        for entry in self.class.iter().flat_map(|class| &class.entries) {
            if self.contents.iter().all(|content| content.name != entry.folder) {
                let mark = self.mark_without_bot.iter();
                self.contents.push(Content {
                    name: entry.folder.clone(),
                    cells: mark.clone().cloned().collect(),
                    figures: mark.map(|mark| Figure::new(mark, "mark")).collect(),
                    remarks: vec![entry.why_no_bot().to_owned()],
                    benched: Some(entry.why_no_bot().to_owned()),
                    ..Content::default()
                });
            }
        }
    }

    /// The pages that there will be.
    pub fn pages(&self) -> usize {
        self.contents.len()
    }

    fn entry(&self, bot: &str) -> Option<&Entry> {
        self.class.iter().flat_map(|class| &class.entries).find(|entry| entry.folder == bot)
    }

    /// Writes [`GRADEBOOK`], [`PAGES`] and [`UPLOAD`] in `out`, over earlier ones only if
    /// `overwrite`. `progress` hears of each page.
    pub fn write(
        &self,
        out: &Path,
        overwrite: bool,
        jobs: usize,
        mut progress: impl FnMut(),
    ) -> Result<Written, FileError> {
        let mut earlier = [GRADEBOOK, PAGES, UPLOAD].map(|name| out.join(name)).into_iter();
        if let Some(found) = earlier.find(|path| !overwrite && path.exists()) {
            return Err(FileError::new(
                &found,
                "it exists already; choose another folder, or pass --force",
            ));
        }
        let folder = out.join(PAGES);
        fs::create_dir_all(&folder).map_err(|error| FileError::io(&folder, &error))?;
        let people =
            People::with_bots(self.class.as_ref(), self.contents.iter().map(|one| &*one.name));

        let mut pages = vec![String::new(); self.contents.len()];
        let render = |(index, content)| (index, self.page(content, &people));
        in_parallel(jobs, self.contents.iter().enumerate(), render, |(index, page)| {
            pages[index] = page.map_err(|error| FileError::new(&folder, error))?;
            progress();
            Ok(())
        })?;
        let names = self.page_names();
        for (name, page) in names.iter().zip(&pages) {
            files::replace(&folder.join(name), page.as_bytes())?;
        }
        let path = out.join(UPLOAD);
        files::replace(
            &path,
            &self.upload(&names, &pages).map_err(|error| FileError::io(&path, &error))?,
        )?;
        let path = out.join(GRADEBOOK);
        files::replace(
            &path,
            &self.gradebook(&people).map_err(|error| FileError::new(&path, error))?,
        )?;
        Ok(Written { rows: people.rows.len(), pages: pages.len(), has_ids: self.class.is_some() })
    }

    fn page(&self, content: &Content, people: &People) -> askama::Result<String> {
        let title = list(people.owners(&content.name).map(|person| &person.name), "and");
        let page = Page {
            title: &title,
            rules: &self.rules,
            content,
            captain_openings: self.captain_openings.as_ref(),
            coaching: content.sample.as_ref().and_then(Coaching::of),
        };
        page.render()
    }

    /// A `bot.toml` may give a bot any name, so two can come to one file name.
    fn page_names(&self) -> Vec<String> {
        let mut taken = HashSet::new();
        let name = |content: &Content| {
            let mut name = file_name(&content.name[..content.name.floor_char_boundary(200)]);
            while !taken.insert(name.to_lowercase()) {
                name.push('_');
            }
            name + ".html"
        };
        self.contents.iter().map(name).collect()
    }

    fn upload(&self, names: &[String], pages: &[String]) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for ((content, name), page) in self.contents.iter().zip(names).zip(pages) {
            let paths = match self.entry(&content.name) {
                Some(entry) => {
                    entry.senders.iter().map(|one| format!("{}feedback.html", one.upload)).collect()
                }
                None => vec![name.clone()],
            };
            for path in paths {
                zip.start_file(path, SimpleFileOptions::default())?;
                zip.write_all(page.as_bytes())?;
            }
        }
        Ok(zip.finish()?.into_inner())
    }
}

fn is_database(path: &Path) -> Result<bool, FileError> {
    const MARK: &[u8] = b"SQLite format 3";
    let mut start = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MARK.len() as u64).read_to_end(&mut start));
    read.map(|_| start == MARK).map_err(|error| FileError::io(path, &error))
}
