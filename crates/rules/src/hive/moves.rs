//! The player's moves and their language.

use std::fmt;
use std::str::FromStr;

use gridfront_text::{excerpt, suggestion};
use serde::{Deserialize, Serialize};

use super::{BeeKind, Spot};
use crate::notation::{parse_label, parse_number};
use crate::{MoveError, words};

/// What the player does in one turn.
///
/// It prints as scripts and records have it. The word `place` may be left out when typing, and
/// the tile may be given by its label; `{:#}` prints that shorter form.
///
/// ```
/// use gridfront_rules::hive::Move;
///
/// let typed: Move = "Stingy d1".parse()?;
/// assert_eq!(typed.to_string(), "place stingy 3 0");
/// assert_eq!(format!("{typed:#}"), "stingy D1");
/// # Ok::<(), gridfront_rules::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    /// No bee this turn.
    Wait,
    /// Buys a bee.
    Place {
        /// Which one.
        kind: BeeKind,
        /// Its perch or meadow.
        at: Spot,
    },
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wait => f.write_str("wait"),
            Self::Place { kind, at } if f.alternate() => write!(f, "{kind} {at}"),
            Self::Place { kind, at } => write!(f, "place {kind} {} {}", at.x, at.y),
        }
    }
}

impl FromStr for Move {
    type Err = MoveError;

    fn from_str(line: &str) -> Result<Self, MoveError> {
        let line = line.to_lowercase();
        match words(&line)[..] {
            ["wait"] => Ok(Self::Wait),
            ["wait", ..] => Err(MoveError::new("nothing follows `wait`")),
            [] | ["place"] => Err(MoveError::new("name a bee and a tile, such as `stingy D1`")),
            ["place", bee, ref tile @ ..] => match kind_named(bee) {
                Some(kind) => Ok(Self::Place { kind, at: parse_spot(tile)? }),
                None => Err(unknown(bee, "bee", &BeeKind::ALL.map(BeeKind::name))),
            },
            [first, ref tile @ ..] => match kind_named(first) {
                Some(kind) => Ok(Self::Place { kind, at: parse_spot(tile)? }),
                None => Err(unknown(first, "move", &["wait", "place", "busy", "stingy", "tanky"])),
            },
        }
    }
}

fn kind_named(word: &str) -> Option<BeeKind> {
    BeeKind::ALL.into_iter().find(|kind| kind.name() == word)
}

fn unknown(word: &str, what: &str, known: &[&str]) -> MoveError {
    let mut advice = suggestion(word, known);
    if advice.is_empty() {
        advice = format!("; use {}", gridfront_text::list(known, "or"));
    }
    MoveError::new(format!("`{}` is not a {what}{advice}", excerpt(word)))
}

fn parse_spot(tile: &[&str]) -> Result<Spot, MoveError> {
    let coordinates = match *tile {
        [label] => parse_label(label),
        [x, y] => Some((parse_number(x)?, parse_number(y)?)),
        _ => None,
    };
    let (x, y) = coordinates
        .ok_or_else(|| MoveError::new("give the tile as a label such as `D1`, or as `x y`"))?;
    match (usize::try_from(x), usize::try_from(y)) {
        (Ok(x), Ok(y)) => Ok(Spot { x, y }),
        _ => Err(MoveError::new("that is off the map: labels start at A1, and x and y at 0")),
    }
}
