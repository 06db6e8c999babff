//! A table as a site or a spreadsheet saved it, kept so that it can be written back with marks.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx, XlsxError};
use gridfront_text::TextError;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::names::fold;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// A workbook may claim a cell anywhere, and these keep it from filling the memory.
const MOST_COLUMNS: usize = 2_000;
const MOST_CELLS: usize = 5_000_000;

/// How a file's text is turned into bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Bytes {
    Utf8,
    /// With a byte order mark, without which Excel garbles accents.
    #[default]
    MarkedUtf8,
    Utf16,
}

/// How a table was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Style {
    pub(crate) bytes: Bytes,
    pub(crate) delimiter: char,
    crlf: bool,
    /// Whether every cell stands in quotes.
    quoted: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { bytes: Bytes::default(), delimiter: ',', crlf: false, quoted: false }
    }
}

/// A row of a file, with the line that it starts on.
pub(crate) type Line = (usize, Vec<String>);

/// Headings and the rows under them, with every cell as it was written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sheet {
    pub(crate) style: Style,
    pub(crate) headings: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
}

impl Sheet {
    /// The first column whose heading is one of `words`, whatever its case and punctuation.
    pub(crate) fn column(&self, words: &str) -> Option<usize> {
        self.columns(|heading| is_one_of(heading, words)).next()
    }

    pub(crate) fn columns(&self, fits: impl Fn(&str) -> bool) -> impl Iterator<Item = usize> {
        (0..self.headings.len()).filter(move |&column| fits(self.headings[column].trim()))
    }

    /// A column's cell in each row.
    pub(crate) fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.get(column).map_or("", |cell| cell.trim()))
    }

    /// The decimal mark that the table uses, or else the one that its delimiter implies.
    pub(crate) fn decimal_mark(&self) -> &'static str {
        let numbers = self.rows.iter().flatten().filter(|cell| number(cell).is_some());
        let has = |mark| numbers.clone().any(|cell| cell.contains(mark));
        if has(',') || !has('.') && self.style.delimiter == ';' { "," } else { "." }
    }

    pub(crate) fn to_bytes(&self) -> csv::Result<Vec<u8>> {
        let Style { bytes, delimiter, crlf, quoted } = self.style;
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter as u8)
            .terminator(if crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') })
            .quote_style(if quoted { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary })
            .flexible(true)
            .from_writer(Vec::from(if bytes == Bytes::Utf8 { "" } else { "\u{feff}" }));
        [&self.headings]
            .into_iter()
            .chain(&self.rows)
            .try_for_each(|row| writer.write_record(row))?;
        let written = writer.into_inner().map_err(|error| error.into_error())?;
        Ok(match bytes {
            Bytes::Utf16 => String::from_utf8_lossy(&written)
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
            _ => written,
        })
    }
}

/// Whether `text` is one of the `words`, whatever its case, accents and punctuation.
pub(crate) fn is_one_of(text: &str, words: &str) -> bool {
    let text = fold(text);
    words.split(' ').any(|word| word == text)
}

/// A number with a decimal point or a decimal comma.
pub(crate) fn number(cell: &str) -> Option<f64> {
    cell.nfkc()
        .collect::<String>()
        .trim()
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// `value` with at most two decimals.
pub(crate) fn rounded(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

/// The rows of `text` under each delimiter that it may have.
pub(crate) fn split(text: &str, bytes: Bytes) -> Vec<(Style, Vec<Line>)> {
    let first = text.lines().next().unwrap_or_default();
    let quoted = first.starts_with('"') && first.ends_with('"');
    let under = |delimiter: u8| {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true);
        // Text in memory, with rows of any length, leaves the reader nothing to fail on.
        let lines = reader.from_reader(text.as_bytes()).into_records().flatten().map(|record| {
            let line = record.position().map_or(1, |position| position.line() as usize);
            (line, record.iter().map(str::to_owned).collect())
        });
        let crlf = text.contains("\r\n");
        (Style { bytes, delimiter: delimiter.into(), crlf, quoted }, lines.collect())
    };
    let is_used = |&delimiter: &u8| delimiter == b',' || text.contains(char::from(delimiter));
    DELIMITERS.into_iter().filter(is_used).map(under).collect()
}

/// The rows of each sheet of an Excel workbook.
pub(crate) fn read_workbook(file: &[u8]) -> Result<Vec<(Style, Vec<Line>)>, TextError> {
    let unreadable = |error: XlsxError| {
        TextError::new(format!("this is no whole .xlsx workbook ({error}); save it as CSV UTF-8"))
    };
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;
    let (mut sheets, mut count) = (Vec::new(), 0);
    for name in workbook.sheet_names() {
        // A sheet that is only a chart has no cells.
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else { continue };
        let mut lines: Vec<Line> = Vec::new();
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let text = Data::from(cell.get_value().clone()).to_string();
            if text.is_empty() {
                continue;
            }
            let (row, column) = cell.get_position();
            let (line, column) = (row as usize + 1, column as usize);
            if lines.last().is_none_or(|last| last.0 != line) {
                lines.push((line, Vec::new()));
            }
            let last = lines.len() - 1;
            let row = &mut lines[last].1;
            count += (column + 1).saturating_sub(row.len());
            if column >= MOST_COLUMNS || count > MOST_CELLS {
                let limit = format!("{MOST_COLUMNS} columns and {MOST_CELLS} cells");
                return Err(TextError::new(format!("the workbook is over the limit of {limit}")));
            }
            row.resize(row.len().max(column + 1), String::new());
            row[column] = text;
        }
        sheets.push((Style::default(), lines));
    }
    Ok(sheets)
}
