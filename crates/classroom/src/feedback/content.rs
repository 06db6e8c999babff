//! All that a page may tell of one bot. Nothing of another student goes in, so none can come out.

use gridfront_rules::battle::{Game, Seat};

use crate::evidence::{Forfeits, Openings};

#[derive(Debug, Default)]
pub(super) struct Content {
    pub(super) figures: Vec<Figure>,
    pub(super) summary: Vec<String>,
    /// Its mean shots among those of the built-in players.
    pub(super) bars: Vec<Bar>,
    pub(super) table: Option<Table>,
    /// The file that ran.
    pub(super) main_file: Option<String>,
    /// Why it could not play.
    pub(super) benched: Option<String>,
    pub(super) build_output: String,
    pub(super) forfeits: Vec<Forfeits>,
    pub(super) openings: Openings,
    pub(super) sample: Option<Sample>,
}

/// A number in large type.
#[derive(Debug)]
pub(super) struct Figure {
    pub(super) value: String,
    pub(super) label: String,
}

impl Figure {
    pub(super) fn new(value: impl ToString, label: impl ToString) -> Self {
        Self { value: value.to_string(), label: label.to_string() }
    }
}

#[derive(Debug)]
pub(super) struct Bar {
    pub(super) label: String,
    pub(super) shots: f64,
    /// Its length, as a percentage.
    pub(super) length: f64,
    pub(super) is_own: bool,
}

#[derive(Debug)]
pub(super) struct Table {
    pub(super) title: &'static str,
    pub(super) headings: &'static [&'static str],
    pub(super) rows: Vec<Vec<String>>,
    /// The row to pick out.
    pub(super) own: Option<usize>,
}

impl Table {
    pub(super) fn is_own(&self, row: &usize) -> bool {
        self.own == Some(*row)
    }
}

/// A game to replay.
#[derive(Debug)]
pub(super) struct Sample {
    pub(super) game: Game,
    pub(super) seat: Seat,
    pub(super) caption: String,
}
