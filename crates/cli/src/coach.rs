//! The Battleship coach as plain text.

use gridfront_play::battle::{Hint, Review, ReviewedShot, marks, words};
use gridfront_rules::battle::{Chart, Grid, Mark};
use gridfront_text::{Align, table};

use crate::boards;

/// The chance of a craft in each cell, and the best cells.
pub(crate) fn hint(chart: &Chart, hint: &Hint) -> String {
    let mark = |cell| match chart.mark(cell) {
        Mark::Unknown => words::percent(hint.heat.chance(cell)).to_string(),
        // A salvo's number would pass for a chance.
        Mark::Fired(_) => "*".to_owned(),
        _ => marks::target(chart, cell),
    };
    let map = boards::board(chart.rules().grid(), "The chance of a hit, in percent", mark);
    format!("{map}\n{}", hint.text)
}

/// A few lines on how a seat shot; nothing if it fired no shot.
pub(crate) fn summary(review: &Review, name: &str) -> Option<String> {
    let lines = review.lines().collect::<Vec<_>>().join("\n  ");
    (!review.shots.is_empty()).then(|| format!("Review ({name}):\n  {lines}"))
}

/// The summary, then every shot beside the best on offer.
pub(crate) fn full_review(grid: Grid, review: &Review, name: &str) -> Option<String> {
    let row = |(number, shot): (usize, &ReviewedShot)| {
        let [cell, best] = shot.cells.map(|cell| grid.label(cell));
        let [had, could] = shot.percents.map(|percent| format!("{percent}%"));
        [number.to_string(), cell, if shot.hit { "hit" } else { "miss" }.into(), had, best, could]
    };
    let head = ["shot", "cell", "result", "chance", "best", "chance"].map(String::from);
    let aligns = [Align::Right, Align::Left, Align::Left, Align::Right, Align::Left, Align::Right];
    let shots = table(&aligns, [head].into_iter().chain((1..).zip(&review.shots).map(row)));
    Some(format!("{}\n\n{shots}\n", summary(review, name)?))
}
