//! What follows from reports that give each shot's result.

use super::prior::{FreeSpots, Prior};
use super::spots::{Spot, SpotTable};

/// The result of one shot, with the class of the craft if that is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Water,
    Hit,
    Named(usize),
    Destroyed(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Unshot,
    /// Hit, and not yet known to belong to a wreck.
    Open,
    Closed,
}

/// One place where the craft that sank at a cell may lie.
#[derive(Clone, Copy)]
pub(crate) struct Wreck {
    pub(crate) sank_at: usize,
    pub(crate) spot: Spot,
}

#[derive(Clone)]
pub(crate) struct ShotEvidence {
    /// The spots where a craft that has not been hit may lie.
    pub(crate) free: FreeSpots,
    /// The spots that cover an open hit and nothing closed.
    pub(crate) touched: Vec<u64>,
    pub(crate) marks: Vec<Mark>,
    /// How many craft of each class are not destroyed.
    pub(crate) afloat: Vec<usize>,
    pub(crate) open_hits: Vec<usize>,
    /// The places of each wreck that has more than one, side by side.
    pub(crate) wrecks: Vec<Wreck>,
}

impl ShotEvidence {
    pub(crate) fn new(prior: &Prior) -> Self {
        let table = &prior.table;
        Self {
            free: prior.free.clone(),
            touched: vec![0; table.words()],
            marks: vec![Mark::Unshot; table.cells],
            afloat: table.classes.iter().map(|class| class.count).collect(),
            open_hits: Vec::with_capacity(32),
            wrecks: Vec::with_capacity(16),
        }
    }

    /// Becomes a copy of `other` without allocating.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.free.copy_from(&other.free);
        self.touched.clone_from(&other.touched);
        self.marks.clone_from(&other.marks);
        self.afloat.clone_from(&other.afloat);
        self.open_hits.clone_from(&other.open_hits);
        self.wrecks.clone_from(&other.wrecks);
    }

    pub(crate) fn note(&mut self, prior: &Prior, cell: usize, finding: Finding) {
        if self.marks[cell] != Mark::Unshot {
            return;
        }
        match finding {
            Finding::Water => self.close(prior, cell),
            Finding::Hit => self.open(prior, cell),
            Finding::Named(class) => {
                self.open(prior, cell);
                self.name(&prior.table, cell, class);
            }
            Finding::Destroyed(class) => {
                self.open(prior, cell);
                self.sink(prior, cell, class);
            }
        }
    }

    /// Takes in that a hit is on a craft of this class.
    pub(crate) fn name(&mut self, table: &SpotTable, cell: usize, class: usize) {
        for chunk in table.through(cell).iter().filter(|c| table.class_of(c.word * 64) != class) {
            self.touched[chunk.word] &= !chunk.bits;
        }
    }

    fn close(&mut self, prior: &Prior, cell: usize) {
        self.marks[cell] = Mark::Closed;
        for &chunk in prior.table.through(cell) {
            self.free.remove(prior, chunk);
            self.touched[chunk.word] &= !chunk.bits;
        }
    }

    fn open(&mut self, prior: &Prior, cell: usize) {
        let table = &*prior.table;
        self.marks[cell] = Mark::Open;
        self.open_hits.push(cell);
        for &chunk in table.through(cell) {
            self.touched[chunk.word] |= self.free.remove(prior, chunk);
        }
        // Only the craft that was hit may come this close.
        for &near in table.keep_clear(cell) {
            for &chunk in table.through(near.into()) {
                self.free.remove(prior, chunk);
                for spot in chunk.spots_in(self.touched[chunk.word]) {
                    if !table.covers(spot, cell) {
                        self.touched[chunk.word] &= !(1 << (spot % 64));
                    }
                }
            }
        }
    }

    fn sink(&mut self, prior: &Prior, cell: usize, class: usize) {
        let table = &*prior.table;
        let earlier = self.wrecks.len();
        for chunk in table.through(cell) {
            for spot in chunk.spots_in(self.touched[chunk.word]) {
                if table.class_of(spot) == class && !self.has_unshot_cell(table, spot) {
                    self.wrecks.push(Wreck { sank_at: cell, spot });
                }
            }
            self.touched[chunk.word] &= !chunk.bits;
        }
        if self.wrecks.len() == earlier {
            // No such craft fits here, so the report is false. Its cell is best forgotten.
            self.close_hit(prior, cell);
        }
        self.afloat[class] = self.afloat[class].saturating_sub(1);
        if self.afloat[class] == 0 {
            let words = table.classes[class].words();
            self.free.live[words.clone()].fill(0);
            self.touched[words].fill(0);
        }
        self.settle_wrecks(prior);
    }

    /// Closes the cells that are now known to belong to wrecks.
    fn settle_wrecks(&mut self, prior: &Prior) {
        let table = &*prior.table;
        loop {
            let only_place = self.wreck_places().find(|places| places.len() == 1);
            let Some(&[settled]) = only_place else { break };
            for &cell in table.body(settled.spot) {
                self.close_hit(prior, cell.into());
            }
            self.wrecks.retain(|wreck| !table.clash(wreck.spot, settled.spot));
        }
        let wrecked = self.wreck_places().map(|places| table.body(places[0].spot).len());
        if wrecked.sum::<usize>() >= self.open_hits.len() {
            while let Some(cell) = self.open_hits.pop() {
                self.close(prior, cell);
            }
            self.wrecks.clear();
        }
    }

    fn close_hit(&mut self, prior: &Prior, cell: usize) {
        self.open_hits.retain(|&hit| hit != cell);
        self.close(prior, cell);
    }

    /// For each wreck whose cells are in doubt, the places where it may lie.
    pub(crate) fn wreck_places(&self) -> impl Iterator<Item = &[Wreck]> {
        self.wrecks.chunk_by(|a, b| a.sank_at == b.sank_at)
    }

    /// Whether a craft that has been hit may cover a cell.
    pub(crate) fn is_touched(&self, table: &SpotTable, cell: usize) -> bool {
        table.through(cell).iter().any(|chunk| self.touched[chunk.word] & chunk.bits != 0)
    }

    fn has_unshot_cell(&self, table: &SpotTable, spot: Spot) -> bool {
        table.body(spot).iter().any(|&cell| self.marks[usize::from(cell)] == Mark::Unshot)
    }
}
