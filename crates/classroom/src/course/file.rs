//! The file that `course grade` writes.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use gridfront_course::{Course, Marks, Report};
use gridfront_files::{self as files, FileError};
use gridfront_rules::Seed;
use gridfront_text::{Align, TextError, check_version, plural, printable, table};
use serde::{Deserialize, Serialize};

use crate::Class;
use crate::grade::as_digits;

const FORMAT: &str = "gridfront course grades";
const VERSION: u32 = 1;
const SIZE_LIMIT: u64 = 512 << 20;

/// How many of a hand-in's faults, and of the class's, the table names.
const FAULTS_SHOWN: usize = 3;
const COMMON_SHOWN: usize = 5;

/// A class's solutions of one assignment, checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CourseGrades {
    format: String,
    version: u32,
    /// The assignment.
    pub course: &'static Course,
    /// Decides the random scenarios, so it is the teacher's secret.
    #[serde(with = "as_digits")]
    pub seed: Seed,
    /// What each rule was worth.
    pub marks: Marks,
    pub(super) class: Option<Class>,
    /// By name.
    pub hand_ins: Vec<Checked>,
    /// The hand-ins that a run has still to check; after an unbroken one, none.
    pub(super) waiting: usize,
}

/// One hand-in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checked {
    /// Its folder's name.
    pub name: String,
    pub(super) fingerprint: String,
    /// What was found, or why it could not be checked.
    pub report: Result<Report, String>,
}

impl Checked {
    /// Why a person must look at it before its mark counts.
    pub(super) fn doubt(&self) -> Option<&str> {
        self.report.as_ref().map_or_else(|why| Some(&**why), |report| report.doubt.as_deref())
    }
}

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
}

impl CourseGrades {
    /// With nobody checked yet.
    pub fn new(course: &'static Course, seed: Seed, marks: Marks) -> Self {
        let (format, version) = (FORMAT.into(), VERSION);
        Self { format, version, course, seed, marks, class: None, hand_ins: Vec::new(), waiting: 0 }
    }

    /// Reads a file; `None` if `course grade` did not write it.
    pub fn load(path: &Path) -> Result<Option<Self>, FileError> {
        // A league's file may be too large to read whole.
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(200).read_to_end(&mut start));
        read.map_err(|error| FileError::io(path, &error))?;
        let is_json = files::decode(&start).trim_start().starts_with('{');
        if is_json { files::load(path, SIZE_LIMIT, Self::parse) } else { Ok(None) }
    }

    /// As [`CourseGrades::load`], but refuses a grading that was stopped.
    pub fn load_finished(path: &Path) -> Result<Option<Self>, FileError> {
        let grades = Self::load(path)?;
        if let Some(waiting @ 1..) = grades.as_ref().map(|grades| grades.waiting) {
            let left = plural(waiting, "hand-in");
            let why = format!("grading stopped with {left} to go; run `course grade` again");
            return Err(FileError::new(path, why));
        }
        Ok(grades)
    }

    fn parse(text: &str) -> Result<Option<Self>, TextError> {
        let label = serde_json::from_str(text).ok().filter(|label: &Label| label.format == FORMAT);
        let Some(label) = label else { return Ok(None) };
        check_version(&label.version.to_string(), VERSION).map_err(TextError::new)?;
        let damaged = |error| TextError::new(format!("the file is damaged: {error}"));
        serde_json::from_str(text).map(Some).map_err(damaged)
    }

    pub(super) fn save(&self, path: &Path) -> Result<(), FileError> {
        let bytes = serde_json::to_vec(self).map_err(|error| FileError::new(path, error))?;
        files::replace(path, &bytes)
    }

    pub(super) fn reports(&self) -> impl Iterator<Item = (&str, &Report)> {
        self.hand_ins.iter().filter_map(|it| Some((&*it.name, it.report.as_ref().ok()?)))
    }

    /// The rules that most of the class broke, each with how many did.
    fn common_faults(&self) -> Vec<(usize, &str)> {
        let mut rules: Vec<&str> =
            self.reports().flat_map(|(_, report)| &report.faults).map(|it| &*it.rule).collect();
        rules.sort_unstable();
        let counts = rules.chunk_by(|a, b| a == b).map(|same| (same.len(), same[0]));
        let mut counts: Vec<(usize, &str)> = counts.filter(|(count, _)| *count > 1).collect();
        counts.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
        counts.truncate(COMMON_SHOWN);
        counts
    }
}

/// The teacher's table.
impl fmt::Display for CourseGrades {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.hand_ins.iter().map(|checked| {
            let name = printable(&checked.name);
            let Ok(report) = &checked.report else {
                return [name, "-".into(), "".into(), "".into()];
            };
            let ids = report.faults.iter().take(FAULTS_SHOWN).map(|fault| printable(&fault.id));
            let more = report.faults.len().checked_sub(FAULTS_SHOWN).filter(|&more| more > 0);
            let faults: Vec<String> =
                ids.chain(more.map(|more| format!("and {more} more"))).collect();
            let trust = Some(report.on_trust).filter(|&points| points > 0.0);
            let trust = trust.map(|points| format!("{points:.1}")).unwrap_or_default();
            [name, format!("{:.1}", report.score), trust, faults.join(", ")]
        });
        let headings = ["hand-in", "score", "on trust", "faults"].map(String::from);
        let aligns = [Align::Left, Align::Right, Align::Right];
        write!(f, "{}", table(&aligns, [headings].into_iter().chain(rows)))?;
        let common = self.common_faults();
        if !common.is_empty() {
            let rows = common.iter().map(|(count, rule)| [format!("  {count}"), printable(rule)]);
            write!(f, "\n\nThe rules that most hand-ins break:\n{}", table(&[Align::Right], rows))?;
        }
        let mut doubts =
            self.hand_ins.iter().filter_map(|it| Some((&it.name, it.doubt()?))).peekable();
        if doubts.peek().is_some() {
            write!(f, "\n\nTo look at (run again to check them again):")?;
        }
        doubts.try_for_each(|(name, why)| write!(f, "\n  {}", printable(&format!("{name}: {why}"))))
    }
}
