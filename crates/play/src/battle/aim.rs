//! The cells that a person may shoot at. The rules allow any; these manners save a wasted shot.

use gridfront_rules::battle::{Cell, Chart, Mark};

use crate::Refusal;

/// Whether a person may add `cell` to a salvo in which the `aimed` cells are chosen already.
pub fn check_aim(chart: &Chart, aimed: &[Cell], cell: Cell) -> Result<(), Refusal> {
    let why = match chart.mark(cell) {
        _ if aimed.contains(&cell) => "is in this salvo already",
        Mark::Unknown => return Ok(()),
        Mark::Clear if may_waste(chart, aimed) => return Ok(()),
        Mark::Clear => "lies beside a wreck, so it is water",
        _ => "has been shot already",
    };
    Err(Refusal::Illegal(format!("{} {why}", chart.rules().grid().label(cell))))
}

/// A salvo must be filled even when too few unknown cells are left. Only the shots that it has
/// beyond those may go to known water, in whatever order they are aimed.
fn may_waste(chart: &Chart, aimed: &[Cell]) -> bool {
    let unknown = chart.rules().grid().cells().filter(|&cell| chart.mark(cell) == Mark::Unknown);
    let wasted = aimed.iter().filter(|&&cell| chart.mark(cell) == Mark::Clear).count();
    wasted + unknown.take(chart.salvo_size()).count() < chart.salvo_size()
}

/// Every cell that [`check_aim`] allows.
pub(super) fn choosable(chart: &Chart, aimed: &[Cell]) -> impl Iterator<Item = Cell> {
    let may_waste = may_waste(chart, aimed);
    let is_open = move |mark| mark == Mark::Unknown || (mark == Mark::Clear && may_waste);
    let cells = chart.rules().grid().cells();
    cells.filter(move |cell| is_open(chart.mark(*cell)) && !aimed.contains(cell))
}
