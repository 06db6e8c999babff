//! The layout that the records of all games share: a version line, `key value` headers, a TOML
//! text behind `|` marks, and the moves.

use std::fmt::{self, Display};

use gridfront_text::{TextError, check_version, excerpt, printable, suggestion};

use crate::words;

const VERSION: u32 = 1;

/// A record's parts, each with its line number.
pub(crate) struct RecordText<'a> {
    headers: Vec<(usize, String, &'a str)>,
    /// The rule set or level. Other lines are left blank, so that its faults have true numbers.
    pub(crate) embedded: String,
    pub(crate) moves: Vec<(usize, &'a str)>,
}

impl<'a> RecordText<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self, TextError> {
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !words(line).is_empty());
        let (first, start) = lines.next().ok_or_else(|| TextError::new("the file is empty"))?;
        let start = start.to_lowercase();
        let ["gridfront", "record", version] = words(&start)[..] else {
            let why = format!("not a record: it should start with `gridfront record {VERSION}`");
            return Err(TextError::on_line(first, why));
        };
        check_version(version, VERSION).map_err(|why| TextError::on_line(first, why))?;

        let mut parts = Self { headers: Vec::new(), embedded: String::new(), moves: Vec::new() };
        let mut embedded_lines = 0;
        for (number, line) in lines {
            let line = line.trim();
            if let Some(quoted) = line.strip_prefix('|') {
                parts.embedded.extend((embedded_lines + 1..number).map(|_| '\n'));
                parts.embedded.extend([quoted.strip_prefix(' ').unwrap_or(quoted), "\n"]);
                embedded_lines = number;
            } else if embedded_lines > 0 {
                parts.moves.push((number, line));
            } else {
                let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
                parts.headers.push((number, key.to_lowercase(), value.trim()));
            }
        }
        if embedded_lines == 0 {
            return Err(TextError::new(
                "the record lacks its rules: the lines that start with `|`",
            ));
        }
        Ok(parts)
    }

    /// Refuses a header that is not among `known`, or that stands twice.
    pub(crate) fn allow_headers(&self, known: &[&str]) -> Result<(), TextError> {
        for (index, (line, key, _)) in self.headers.iter().enumerate() {
            if !known.contains(&key.as_str()) {
                let why = format!("unknown key `{}`{}", excerpt(key), suggestion(key, known));
                return Err(TextError::on_line(*line, why));
            }
            if self.headers[..index].iter().any(|(_, earlier, _)| earlier == key) {
                return Err(TextError::on_line(*line, format!("`{key}` is given twice")));
            }
        }
        Ok(())
    }

    /// The value of a header, if it is there.
    pub(crate) fn optional<T: std::str::FromStr>(&self, key: &str) -> Result<Option<T>, TextError> {
        let Some((line, _, value)) = self.headers.iter().find(|(_, found, _)| found == key) else {
            return Ok(None);
        };
        let why = || format!("`{}` cannot be the {key}", excerpt(value));
        value.parse().map(Some).map_err(|_| TextError::on_line(*line, why()))
    }

    /// The value of a header that must be there.
    pub(crate) fn required<T: std::str::FromStr>(&self, key: &str) -> Result<T, TextError> {
        self.optional(key)?
            .ok_or_else(|| TextError::new(format!("the record lacks its `{key}` line")))
    }
}

/// Writes everything that comes before a record's moves.
pub(crate) fn write_head(
    f: &mut fmt::Formatter<'_>,
    headers: &[(&str, &dyn Display)],
    embedded: &str,
) -> fmt::Result {
    writeln!(f, "gridfront record {VERSION}")?;
    for (key, value) in headers {
        writeln!(f, "{key} {}", printable(&value.to_string()))?;
    }
    writeln!(f)?;
    for line in embedded.lines() {
        writeln!(f, "|{}{line}", if line.is_empty() { "" } else { " " })?;
    }
    writeln!(f)
}
