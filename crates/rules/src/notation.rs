//! What the move languages of all games share.

use std::fmt;

use gridfront_text::{excerpt, printable};

/// Why a line is not a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MoveError(String);

impl MoveError {
    pub(crate) fn new(why: impl fmt::Display) -> Self {
        Self(printable(&why.to_string()))
    }
}

/// The words of a line of moves, without its `#` comment or a byte order mark.
///
/// ```
/// assert_eq!(gridfront_rules::words(" shoot 3\t5 # a guess\r"), ["shoot", "3", "5"]);
/// ```
pub fn words(line: &str) -> Vec<&str> {
    let before_comment = line.split('#').next().unwrap_or_default();
    before_comment
        .split(|c: char| c.is_whitespace() || c == '\u{feff}')
        .filter(|word| !word.is_empty())
        .collect()
}

/// How boards label the column `x`: `A` to `Z`, then `AA`. Rows are labelled from 1, so the
/// cell with x = 1 and y = 6 is `B7`.
pub fn column_label(x: usize) -> String {
    let letter = char::from(b'A' + (x % 26) as u8);
    match x / 26 {
        0 => letter.to_string(),
        lead => format!("{}{letter}", column_label(lead - 1)),
    }
}

/// The x and y of a label such as `B7`.
pub(crate) fn parse_label(label: &str) -> Option<(i32, i32)> {
    let (letters, digits) = label.split_at(label.find(|c: char| !c.is_ascii_alphabetic())?);
    if !(1..=2).contains(&letters.len()) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let column = letters
        .bytes()
        .fold(0, |column, letter| column * 26 + i32::from(letter.to_ascii_uppercase() - b'A') + 1);
    Some((column - 1, digits.parse::<i32>().ok()? - 1))
}

/// A whole number in a move.
pub(crate) fn parse_number(word: &str) -> Result<i32, MoveError> {
    word.parse().map_err(|error: std::num::ParseIntError| {
        use std::num::IntErrorKind::{NegOverflow, PosOverflow};
        let too_large = matches!(error.kind(), PosOverflow | NegOverflow);
        let fault = if too_large { "too large a number" } else { "not a whole number" };
        MoveError::new(format!("`{}` is {fault}", excerpt(word)))
    })
}
