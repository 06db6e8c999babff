//! The coach during a game.

use gridfront_ai::battle::HeatMap;
use gridfront_rules::battle::{Cell, Chart};
use gridfront_text::list;
use serde::Serialize;
use ts_rs::TS;

use super::waters::Point;
use super::words::percent;

/// Each cell's chance of a hit, and the best cells.
#[derive(Clone, Serialize, TS)]
pub struct Hint {
    #[serde(skip)]
    chart: Chart,
    /// The chances by cell.
    #[serde(skip)]
    pub heat: HeatMap,
    chances: Vec<Chance>,
    best: Vec<Point>,
    /// The best cells in a sentence, or that none is better than another.
    pub text: String,
}

#[derive(Clone, Serialize, TS)]
struct Chance {
    at: Point,
    chance: f64,
    percent: u8,
}

impl Hint {
    /// Works it out, which takes a moment on a large board.
    pub fn of(chart: &Chart) -> Self {
        let (rules, heat) = (chart.rules(), HeatMap::of(chart));
        let chance = |cell| {
            let (at, chance) = (Point::of(rules, cell), heat.chance(cell));
            (chance > 0.0).then(|| Chance { at, chance: share(chance), percent: percent(chance) })
        };
        let best = heat.best(chart.salvo_size()).into_iter().map(|cell| Point::of(rules, cell));
        let (chances, best) = (rules.grid().cells().filter_map(chance).collect(), best.collect());
        Self { chart: chart.clone(), text: sentence(chart, &heat), heat, chances, best }
    }

    /// Whether it is the hint for this very chart.
    pub fn is_of(&self, chart: &Chart) -> bool {
        self.chart == *chart
    }
}

fn sentence(chart: &Chart, heat: &HeatMap) -> String {
    let (grid, best) = (chart.rules().grid(), heat.best(chart.salvo_size().max(3)));
    let chance = |cell: Cell| percent(heat.chance(cell));
    let top = best.first().map_or(0, |&cell| chance(cell));
    if grid.cells().filter(|&cell| !chart.is_shot(cell)).all(|cell| chance(cell) == top) {
        return format!("Every cell that is left has the same chance, {top}%.");
    }
    let cells = best.iter().map(|&cell| format!("{} {}%", grid.label(cell), chance(cell)));
    format!("Best: {}.", list(cells, "and"))
}

/// Three places are all that sampling can vouch for.
pub(super) fn share(chance: f32) -> f64 {
    (f64::from(chance) * 1000.0).round() / 1000.0
}
