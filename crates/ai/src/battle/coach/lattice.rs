//! Patterns of cells, such as a checkerboard, that a craft cannot lie between.

use super::reason::Reason;
use crate::battle::counting::{Belief, Evidence, Spot};

const WIDEST_SPACING: usize = 5;

/// One cell in every few of each row, shifted by as much from each row to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lattice {
    spacing: usize,
    slope: usize,
    shift: usize,
}

impl Lattice {
    /// It has one cell in so many.
    pub fn spacing(self) -> usize {
        self.spacing
    }

    /// Whether it has the cell in this column and row, counted from 0.
    pub fn has(self, x: usize, y: usize) -> bool {
        (x + self.slope * y) % self.spacing == self.shift
    }

    fn all_of(spacing: usize) -> impl Iterator<Item = Self> {
        let shifted = move |slope| (0..spacing).map(move |shift| Self { spacing, slope, shift });
        (1..spacing).flat_map(shifted)
    }
}

/// [`Reason::OffLattice`], if that holds.
pub(super) fn off_lattice(belief: &Belief, cell: usize, better: usize) -> Option<Reason> {
    let table = belief.table();
    let mut classes = 0..table.classes.len();
    let (class, live) = match &belief.evidence {
        Evidence::Each(evidence) if !evidence.open_hits.is_empty() => return None,
        Evidence::Each(evidence) => {
            (classes.find(|&c| evidence.afloat[c] > 0)?, &evidence.free.live)
        }
        Evidence::Counts(evidence) => (classes.find(|&c| evidence.hits[c] == 0)?, &evidence.live),
    };
    let in_layer = |other: usize| table.points[other][2] == table.points[cell][2];
    let spots = table.classes[class].spots_in(live);
    let spots: Vec<Spot> = spots.filter(|&spot| in_layer(table.body(spot)[0].into())).collect();
    let mut cells: Vec<u16> = spots.iter().flat_map(|&spot| table.body(spot)).copied().collect();
    cells.sort_unstable();
    cells.dedup();

    let is_on = |lattice: Lattice, cell: usize| {
        let [x, y, _] = table.points[cell];
        lattice.has(x.into(), y.into())
    };
    let count =
        |lattice, cells: &[u16]| cells.iter().filter(|&&c| is_on(lattice, c.into())).count();
    let size = table.classes[class].size;
    let sure: Vec<(usize, Lattice)> = (2..=size.min(WIDEST_SPACING))
        .flat_map(Lattice::all_of)
        .filter(|&lattice| spots.iter().all(|&spot| count(lattice, table.body(spot)) > 0))
        .map(|lattice| (count(lattice, &cells), lattice))
        .collect();
    let &(left_off, _) = sure.iter().filter(|(_, lattice)| is_on(*lattice, cell)).min()?;
    let &(left, _) = sure.iter().min()?;
    let has_better = |lattice| !in_layer(better) || is_on(lattice, better);
    let &(_, lattice) = sure.iter().find(|&&(own, lattice)| own == left && has_better(lattice))?;
    // Early on, one lattice is ahead of the others by a shot or two, which is no lesson.
    let is_clearly_cheaper = left_off - left >= (left / 10).max(2);
    is_clearly_cheaper.then_some(Reason::OffLattice { lattice, size, left, left_off })
}
