//! What follows from reports that give each shot's result.

use super::atlas::{Atlas, Spot};
use super::room::{Prior, Room};

/// The result of one shot, with the class of a destroyed craft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Water,
    Hit,
    Destroyed(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Unshot,
    /// Hit, and not yet known to belong to a wreck.
    Lead,
    Closed,
}

/// One place where the craft that sank at a cell may lie.
#[derive(Clone, Copy)]
pub(super) struct Wreck {
    pub(super) sank_at: usize,
    pub(super) spot: Spot,
}

#[derive(Clone)]
pub(super) struct Tracker {
    /// The spots where a craft that has not been hit may lie.
    pub(super) room: Room,
    /// The spots that cover a lead and nothing closed.
    pub(super) touched: Vec<u64>,
    pub(super) marks: Vec<Mark>,
    /// How many craft of each class are not destroyed.
    pub(super) afloat: Vec<usize>,
    pub(super) leads: Vec<usize>,
    /// The places of each wreck that has more than one, side by side.
    pub(super) wrecks: Vec<Wreck>,
}

impl Tracker {
    pub(super) fn new(prior: &Prior) -> Self {
        let atlas = &prior.atlas;
        Self {
            room: prior.room.clone(),
            touched: vec![0; atlas.words()],
            marks: vec![Mark::Unshot; atlas.cells],
            afloat: atlas.classes.iter().map(|class| class.count).collect(),
            leads: Vec::with_capacity(32),
            wrecks: Vec::with_capacity(16),
        }
    }

    /// Becomes a copy of `other` without allocating.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.room.copy_from(&other.room);
        self.touched.clone_from(&other.touched);
        self.marks.clone_from(&other.marks);
        self.afloat.clone_from(&other.afloat);
        self.leads.clone_from(&other.leads);
        self.wrecks.clone_from(&other.wrecks);
    }

    pub(super) fn note(&mut self, prior: &Prior, cell: usize, finding: Finding) {
        if self.marks[cell] != Mark::Unshot {
            return;
        }
        match finding {
            Finding::Water => self.close(prior, cell),
            Finding::Hit => self.open_lead(prior, cell),
            Finding::Destroyed(class) => {
                self.open_lead(prior, cell);
                self.sink(prior, cell, class);
            }
        }
    }

    fn close(&mut self, prior: &Prior, cell: usize) {
        self.marks[cell] = Mark::Closed;
        for &chunk in prior.atlas.through(cell) {
            self.room.remove(prior, chunk);
            self.touched[chunk.word] &= !chunk.bits;
        }
    }

    fn open_lead(&mut self, prior: &Prior, cell: usize) {
        let atlas = &*prior.atlas;
        self.marks[cell] = Mark::Lead;
        self.leads.push(cell);
        for &chunk in atlas.through(cell) {
            self.touched[chunk.word] |= self.room.remove(prior, chunk);
        }
        // Only the craft that was hit may come this close.
        for &near in atlas.keep_clear(cell) {
            for &chunk in atlas.through(near.into()) {
                self.room.remove(prior, chunk);
                for spot in chunk.spots_in(self.touched[chunk.word]) {
                    if !atlas.covers(spot, cell) {
                        self.touched[chunk.word] &= !(1 << (spot % 64));
                    }
                }
            }
        }
    }

    fn sink(&mut self, prior: &Prior, cell: usize, class: usize) {
        let atlas = &*prior.atlas;
        let earlier = self.wrecks.len();
        for chunk in atlas.through(cell) {
            for spot in chunk.spots_in(self.touched[chunk.word]) {
                if atlas.class_of(spot) == class && !self.has_unshot_cell(atlas, spot) {
                    self.wrecks.push(Wreck { sank_at: cell, spot });
                }
            }
            self.touched[chunk.word] &= !chunk.bits;
        }
        if self.wrecks.len() == earlier {
            // No such craft fits here, so the report is false. Its cell is best forgotten.
            self.drop_lead(prior, cell);
        }
        self.afloat[class] = self.afloat[class].saturating_sub(1);
        if self.afloat[class] == 0 {
            let words = atlas.classes[class].words();
            self.room.live[words.clone()].fill(0);
            self.touched[words].fill(0);
        }
        self.settle_wrecks(prior);
    }

    /// Closes the cells that are now known to belong to wrecks.
    fn settle_wrecks(&mut self, prior: &Prior) {
        let atlas = &*prior.atlas;
        loop {
            let only_place = self.wreck_places().find(|places| places.len() == 1);
            let Some(&[settled]) = only_place else { break };
            for &cell in atlas.body(settled.spot) {
                self.drop_lead(prior, cell.into());
            }
            self.wrecks.retain(|wreck| !atlas.clash(wreck.spot, settled.spot));
        }
        let wrecked = self.wreck_places().map(|places| atlas.body(places[0].spot).len());
        if wrecked.sum::<usize>() >= self.leads.len() {
            while let Some(cell) = self.leads.pop() {
                self.close(prior, cell);
            }
            self.wrecks.clear();
        }
    }

    fn drop_lead(&mut self, prior: &Prior, cell: usize) {
        self.leads.retain(|&lead| lead != cell);
        self.close(prior, cell);
    }

    /// For each wreck whose cells are in doubt, the places where it may lie.
    pub(super) fn wreck_places(&self) -> impl Iterator<Item = &[Wreck]> {
        self.wrecks.chunk_by(|a, b| a.sank_at == b.sank_at)
    }

    /// Whether a craft that has been hit may cover a cell.
    pub(super) fn is_touched(&self, atlas: &Atlas, cell: usize) -> bool {
        atlas.through(cell).iter().any(|chunk| self.touched[chunk.word] & chunk.bits != 0)
    }

    fn has_unshot_cell(&self, atlas: &Atlas, spot: Spot) -> bool {
        atlas.body(spot).iter().any(|&cell| self.marks[usize::from(cell)] == Mark::Unshot)
    }
}
