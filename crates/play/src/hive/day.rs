//! The date that picks the daily level.

use std::fmt;
use std::str::FromStr;

use gridfront_rules::hive::Level;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

/// A date in UTC, written `2026-12-25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Day(Date);

impl Day {
    /// The date in UTC now.
    pub fn today() -> Self {
        Self(TimeZone::UTC.to_datetime(Timestamp::now()).date())
    }

    /// Everyone's level for this date. Generating it may take a second.
    pub fn level(self) -> Level {
        gridfront_ai::hive::daily(self.0.year(), self.0.month(), self.0.day())
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self).map_err(|_| "write a real date as year-month-day: 2026-12-25")
    }
}
