//! The list of a class, as a spreadsheet saves it.

mod headings;

use std::collections::HashSet;
use std::path::Path;

use gridfront_files::{self as files, FileError, TYPED_LIMIT};
use gridfront_text::{TextError, excerpt};
use serde::{Deserialize, Serialize};

use self::headings::Role;
use crate::names::{fold, tidy};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// How far down the headings may stand.
const TITLE_ROWS: usize = 20;

/// Rows that Canvas and spreadsheets add, which are nobody.
const NOT_PEOPLE: &[&str] = &["pointspossible", "studenttest", "teststudent", "total", "average"];

/// One row of a roster.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Student {
    /// Their name; empty if the roster has none.
    pub name: String,
    /// Their team; empty if they have none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub team: String,
    /// A value for each of [`Roster::columns`].
    pub ids: Vec<String>,
}

impl Student {
    pub(crate) fn id(&self, column: usize) -> &str {
        self.ids.get(column).map_or("", String::as_str)
    }

    /// Their name, or else the first thing that identifies them.
    pub(crate) fn label(&self) -> &str {
        let known = std::iter::once(&self.name).chain(&self.ids).find(|text| !text.is_empty());
        known.map_or("", String::as_str)
    }
}

/// Everyone who should hand in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roster {
    /// The headings of the columns that identify a student, which the gradebook repeats.
    pub columns: Vec<String>,
    /// The rows, in their order.
    #[serde(rename = "student")]
    pub students: Vec<Student>,
}

struct Row {
    line: usize,
    cells: Vec<String>,
}

impl Row {
    fn headings(&self) -> usize {
        self.cells.iter().filter(|cell| Role::of(cell).is_some()).count()
    }
}

impl Roster {
    /// Reads a CSV file.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        files::load(path, TYPED_LIMIT, Self::parse)
    }

    /// Reads CSV, whatever its delimiter and however many title rows stand above its headings.
    pub fn parse(text: &str) -> Result<Self, TextError> {
        if text.starts_with("PK\u{3}\u{4}") || text.contains('\0') {
            return Err(TextError::new(
                "this is not CSV; in the spreadsheet, save it as CSV UTF-8",
            ));
        }
        let (delimiter, top) = find_headings(text)?;
        let mut rows = rows(text, delimiter).skip(top);
        let headings = rows.next().map(|row| row.cells).unwrap_or_default();
        let roles: Vec<Option<Role>> = headings.iter().map(|heading| Role::of(heading)).collect();
        let columns = cells_for(&roles, &headings, Role::Id).map(str::to_owned).collect();
        let mut seen = HashSet::new();
        let mut students = Vec::new();
        for row in rows.filter(|row| row.cells != headings) {
            let student = read_student(&roles, &row, delimiter)?;
            let is_nobody = fold(student.label()).is_empty()
                || NOT_PEOPLE.contains(&fold(student.label()).as_str())
                || student.label().starts_with('#');
            // Two rows with one name and nothing else may well be two people.
            let is_repeat =
                student.ids.iter().any(|id| !id.is_empty()) && !seen.insert(student.clone());
            if !is_nobody && !is_repeat {
                students.push(student);
            }
        }
        if students.is_empty() {
            return Err(TextError::new("there are no students under the headings"));
        }
        Ok(Self { columns, students })
    }

    /// Whether letters were lost because the file was saved in an old code page.
    pub(crate) fn is_garbled(&self) -> bool {
        self.students.iter().any(|student| student.name.contains(char::REPLACEMENT_CHARACTER))
    }
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    // Text in memory, with rows of any length, leaves the reader nothing to fail on.
    reader.from_reader(text.as_bytes()).into_records().flatten().map(|record| Row {
        line: record.position().map_or(1, |position| position.line() as usize),
        cells: record.iter().map(tidy).collect(),
    })
}

/// The delimiter and the row that give the most known headings.
fn find_headings(text: &str) -> Result<(u8, usize), TextError> {
    let mut best = None;
    let mut most = 0;
    for delimiter in DELIMITERS {
        for (index, row) in rows(text, delimiter).take(TITLE_ROWS).enumerate() {
            if row.headings() > most {
                (best, most) = (Some((delimiter, index)), row.headings());
            }
        }
    }
    best.ok_or_else(|| {
        let first = excerpt(text.trim_start().lines().next().unwrap_or_default());
        TextError::new(format!(
            "no row of headings was found (the file starts with `{first}`); head a column `Name`, \
             `ID`, `Email` or `Username`"
        ))
    })
}

fn cells_for<'a>(
    roles: &'a [Option<Role>],
    cells: &'a [String],
    wanted: Role,
) -> impl Iterator<Item = &'a str> {
    let columns = (0..roles.len()).filter(move |&column| roles[column] == Some(wanted));
    columns.map(|column| cells.get(column).map_or("", String::as_str))
}

fn read_student(roles: &[Option<Role>], row: &Row, delimiter: u8) -> Result<Student, TextError> {
    let surplus = row.cells.iter().skip(roles.len()).any(|cell| !cell.is_empty());
    let is_comment = row.cells.first().is_some_and(|cell| cell.starts_with('#'));
    let name = match (surplus && !is_comment, roles) {
        // A bare list of `Surname, Name` needs no quotes.
        (true, [Some(Role::Name)]) => row.cells.join(", "),
        (true, _) => {
            let why = format!(
                "the row has more cells than there are headings; put quotes around a name with `{}`",
                char::from(delimiter)
            );
            return Err(TextError::on_line(row.line, why));
        }
        (false, _) => full_name(roles, &row.cells),
    };
    let team = cells_for(roles, &row.cells, Role::Team).next().unwrap_or_default().to_owned();
    let ids = cells_for(roles, &row.cells, Role::Id).map(str::to_owned).collect();
    Ok(Student { name, team, ids })
}

fn full_name(roles: &[Option<Role>], cells: &[String]) -> String {
    let cell = |role| cells_for(roles, cells, role).next();
    // Beside a column of one half, `Name` is the other: `Nombre` and `Apellidos`, `Vorname` and `Name`.
    let whole = cell(Role::Name).unwrap_or_default();
    let (given, family) = match (cell(Role::Given), cell(Role::Family)) {
        (Some(given), Some(family)) => (given, family),
        (Some(given), None) if !whole.contains(given) => (given, whole),
        (None, Some(family)) if !whole.contains(family) => (whole, family),
        _ => (whole, ""),
    };
    tidy(&format!("{given} {family}"))
}
