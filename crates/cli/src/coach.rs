//! The Battleship coach as plain text.

use gridfront_ai::battle::{HeatMap, Review};
use gridfront_play::battle::{marks, words};
use gridfront_rules::battle::{Chart, Game, Grid, Mark, Seat};

use crate::boards;

/// The chance of a craft in each cell, and the best cells.
pub(crate) fn hint(chart: &Chart) -> String {
    let (grid, heat) = (chart.rules().grid(), HeatMap::of(chart));
    let map =
        boards::board(grid, "The chance of a hit, in percent", |cell| match chart.mark(cell) {
            Mark::Unknown => words::percent(heat.chance(cell)).to_string(),
            // A salvo's number would pass for a chance.
            Mark::Fired(_) => "*".to_owned(),
            _ => marks::target(chart, cell),
        });
    format!("{map}\n{}", words::hint(chart, &heat))
}

/// A few lines on how a seat shot; nothing if it fired no shot.
pub(crate) fn summary(game: &Game, seat: Seat, names: &[String; 2]) -> Option<String> {
    let review = Review::of(game, seat).filter(|review| !review.shots.is_empty())?;
    Some(verdict(game.rules().grid(), &review, &names[seat.index()]))
}

/// Every shot of a seat beside the best on offer, then the summary.
pub(crate) fn full_review(game: &Game, seat: Seat, names: &[String; 2]) -> Option<String> {
    let review = Review::of(game, seat).filter(|review| !review.shots.is_empty())?;
    let grid = game.rules().grid();
    let mut text = "shot  cell    result  chance  best    chance\n".to_owned();
    for shot in &review.shots {
        text += &format!(
            "{:4}  {:6}  {:6}  {:5}%  {:6}  {:5}%\n",
            shot.number,
            grid.label(shot.cell),
            if shot.hit { "hit" } else { "miss" },
            words::percent(shot.chance),
            grid.label(shot.best),
            words::percent(shot.best_chance),
        );
    }
    Some(format!("{}\n\n{text}", verdict(grid, &review, &names[seat.index()])))
}

fn verdict(grid: Grid, review: &Review, name: &str) -> String {
    format!("Review ({name}):\n  {}", words::review(grid, review).join("\n  "))
}
