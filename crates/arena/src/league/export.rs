//! The table as text, as CSV and as a page.

use std::fmt;

use askama::Template;
use gridfront_text::{Align, table};

use super::{Score, Standing, Standings};

/// The most bots in a page's cross table, which grows with their square.
const MOST_CROSSED: usize = 150;

const COLUMNS: [&str; 12] = [
    "rank", "name", "games", "wins", "losses", "draws", "forfeits", "points", "rating", "low",
    "high", "benched",
];

impl Standing {
    fn counts(&self) -> [u64; 6] {
        let tally = &self.tally;
        [self.games, tally.wins, tally.losses, tally.draws, tally.forfeits, tally.points]
    }
}

/// The table for a terminal.
impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let titles = ["#", "bot"].iter().chain(&COLUMNS[2..9]).chain(&["95% interval"]);
        let mut rows = vec![Vec::from_iter(titles.map(ToString::to_string))];
        rows.extend(self.bots.iter().map(|bot| {
            let mut row = vec![bot.rank.to_string(), bot.name.clone()];
            row.extend(bot.counts().map(|count| count.to_string()));
            row.push(format!("{:.0}", bot.rating.rating));
            row.push(format!("{:.0} to {:4.0}", bot.rating.low, bot.rating.high));
            row
        }));
        let mut aligns = [Align::Right; 10];
        aligns[1] = Align::Left;
        writeln!(f, "{}\n\n{}", self.heading(), table(&aligns, rows))?;
        let benched = self
            .bots
            .iter()
            .filter_map(|bot| Some(format!("{} is benched: {}.", bot.name, bot.benched.as_ref()?)));
        let notes: Vec<String> = benched.chain(self.remarks()).collect();
        if notes.is_empty() { Ok(()) } else { writeln!(f, "\n{}", notes.join("\n")) }
    }
}

impl Standings {
    /// The table as CSV, in which no name is a formula, a number or a date to a spreadsheet.
    pub fn to_csv(&self) -> csv::Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(COLUMNS)?;
        for bot in &self.bots {
            let (rating, benched) = (bot.rating, bot.benched.as_deref().map(spreadsheet_text));
            let ratings = [rating.rating, rating.low, rating.high];
            writer.serialize((
                bot.rank,
                spreadsheet_text(&bot.name),
                bot.counts(),
                ratings,
                benched,
            ))?;
        }
        writer.flush()?;
        Ok(String::from_utf8_lossy(writer.get_ref()).into_owned())
    }

    /// A page that needs no other file: the table, a plot of the ratings and a cross table.
    pub fn to_html(&self) -> askama::Result<String> {
        Page { standings: self, axis: Axis::new(&self.bots) }.render()
    }
}

/// `text` as a spreadsheet's cell that stays text: an apostrophe goes before anything that does
/// not start with a letter.
pub fn spreadsheet_text(text: &str) -> String {
    let plain = text.is_empty() || text.starts_with(char::is_alphabetic);
    // Where the separator is a semicolon, what follows one becomes a cell of its own.
    format!("{}{text}", if plain { "" } else { "'" }).replace(';', ";'")
}

#[derive(Template)]
#[template(path = "standings.html")]
struct Page<'a> {
    standings: &'a Standings,
    axis: Axis,
}

impl Page<'_> {
    fn crossed(&self) -> &[Standing] {
        &self.standings.bots[..self.standings.bots.len().min(MOST_CROSSED)]
    }

    fn scores(&self, row: usize) -> &[Score] {
        &self.standings.cross[row][..self.crossed().len()]
    }

    /// From 0 for all lost to 4 for all won.
    fn shade(&self, score: &Score) -> u32 {
        let games = (score.wins + score.losses + score.draws).max(1);
        ((10 * score.wins + 5 * score.draws) / (2 * games)).min(4)
    }
}

/// The scale of the plot.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    fn new(bots: &[Standing]) -> Self {
        // The benched lie far to the left, and would squeeze the rest together.
        let shown = || bots.iter().filter(|bot| bot.benched.is_none()).map(|bot| bot.rating);
        let low = shown().map(|rating| rating.low).fold(1490.0, f64::min);
        let high = shown().map(|rating| rating.high).fold(1510.0, f64::max);
        let steps = [10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];
        let step = steps.into_iter().find(|step| high - low <= 6.0 * step).unwrap_or(5000.0);
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step }
    }

    fn ticks(&self) -> Vec<f64> {
        let count = ((self.high - self.low) / self.step) as u32;
        (0..=count).map(|tick| self.low + f64::from(tick) * self.step).collect()
    }

    fn position(&self, rating: &f64) -> String {
        format!("{:.1}%", 4.0 + 92.0 * (rating - self.low) / (self.high - self.low))
    }
}
