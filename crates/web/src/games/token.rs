//! The secret in a link.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use gridfront_rules::Seed;
use gridfront_store::fresh_seed;
use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;

const ID_DIGITS: usize = 12;
const KEY_DIGITS: usize = 32;

/// Names a game, and grants nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct GameId(pub(super) i64);

impl GameId {
    pub(super) fn fresh() -> Self {
        Self((fresh_seed().number() >> (128 - 4 * ID_DIGITS)) as i64)
    }
}

/// 128 bits that grant a role in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Key(u128);

impl Key {
    pub(crate) fn fresh() -> Self {
        Self(fresh_seed().number())
    }

    /// A key that tells nothing of this one.
    pub(super) fn derive(self, purpose: &str) -> Self {
        Self(Seed::new(self.0).derive(purpose, 0).number())
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        format!("{:0KEY_DIGITS$x}", key.0)
    }
}

impl TryFrom<String> for Key {
    type Error = ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u128::from_str_radix(&digits, 16).map(Self)
    }
}

/// The secret part of a link: a game, and a key to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) game: GameId,
    pub(crate) key: Key,
}

impl Token {
    /// A wrong key and a game that is gone get the same answer.
    pub(super) fn unknown() -> Refusal {
        Refusal::not_found("this link leads to no game. It may be cut short, or the game expired")
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0ID_DIGITS$x}{:0KEY_DIGITS$x}", self.game.0, self.key.0)
    }
}

impl FromStr for Token {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let parse = |(game, key): (&str, &str)| {
            let game = GameId(i64::from_str_radix(game, 16).ok()?);
            Some(Self { game, key: key.to_owned().try_into().ok()? })
        };
        text.split_at_checked(ID_DIGITS).and_then(parse).ok_or_else(Self::unknown)
    }
}
