//! What follows from reports that only count a salvo's hits on each kind.

use super::prior::Prior;
use super::spots::{Spot, SpotTable};

/// Marks a cell that belongs to no salvo.
const UNSHOT: u16 = u16::MAX;

/// Under such reports every kind is a class of its own, and a destroyed craft stays in the picture.
#[derive(Clone)]
pub(crate) struct CountEvidence {
    /// The spots that agree with every count.
    pub(crate) live: Vec<u64>,
    /// The hits so far on each class.
    pub(crate) hits: Vec<usize>,
    /// For each cell, the salvo that first shot it.
    salvo_of: Vec<u16>,
    /// The counts of each salvo, class by class.
    counts: Vec<u16>,
    /// For each cell, how many of a class's live spots cover it. Zero between uses.
    covering: Vec<u32>,
}

impl CountEvidence {
    pub(crate) fn new(prior: &Prior) -> Self {
        let table = &prior.table;
        Self {
            live: prior.free.live.clone(),
            hits: vec![0; table.classes.len()],
            salvo_of: vec![UNSHOT; table.cells],
            counts: Vec::with_capacity(table.classes.len() * table.cells / table.rules.shots()),
            covering: vec![0; table.cells],
        }
    }

    /// Becomes a copy of `other` without allocating.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.live.clone_from(&other.live);
        self.hits.clone_from(&other.hits);
        self.salvo_of.clone_from(&other.salvo_of);
        self.counts.clone_from(&other.counts);
    }

    pub(crate) fn salvo_of(&self, cell: usize) -> Option<usize> {
        (self.salvo_of[cell] != UNSHOT).then(|| self.salvo_of[cell].into())
    }

    /// Each salvo's hits on a class, in order.
    pub(crate) fn counts(&self, class: usize) -> impl Iterator<Item = usize> {
        self.counts.iter().skip(class).step_by(self.hits.len()).map(|&count| count.into())
    }

    /// Takes in a salvo's cells and its hits on each class.
    pub(crate) fn note(
        &mut self,
        table: &SpotTable,
        cells: impl Iterator<Item = usize> + Clone,
        hits: &[usize],
    ) {
        let salvo = self.counts.len() / self.hits.len();
        let mut fresh = 0;
        for cell in cells.clone() {
            if self.salvo_of[cell] == UNSHOT {
                self.salvo_of[cell] = salvo as u16;
                fresh += 1;
            }
        }
        if fresh == 0 {
            return;
        }
        for (index, class) in table.classes.iter().enumerate() {
            let count = hits[index].min(fresh);
            self.counts.push(count as u16);
            self.hits[index] += count;
            if count == 0 {
                let missed = cells.clone().filter(|&cell| self.salvo_of[cell] == salvo as u16);
                for chunk in missed.flat_map(|cell| table.through(cell)) {
                    if class.words().contains(&chunk.word) {
                        self.live[chunk.word] &= !chunk.bits;
                    }
                }
                continue;
            }
            let least = if class.count == 1 { count } else { 0 };
            for word in class.words() {
                for spot in SpotTable::spots_of(word, self.live[word]) {
                    if !(least..=count).contains(&self.shots_on(table, spot, salvo)) {
                        self.live[word] &= !(1 << (spot % 64));
                    }
                }
            }
        }
        while self.clear_certain_cells(table) {}
    }

    /// How many of a salvo's shots would have hit a craft at `spot`.
    pub(crate) fn shots_on(&self, table: &SpotTable, spot: Spot, salvo: usize) -> usize {
        let body = table.body(spot).iter();
        body.filter(|&&cell| usize::from(self.salvo_of[usize::from(cell)]) == salvo).count()
    }

    /// Keeps other classes away from the cells that all of a class's spots share. Returns whether
    /// that ruled anything out.
    fn clear_certain_cells(&mut self, table: &SpotTable) -> bool {
        let mut changed = false;
        for (index, class) in table.classes.iter().enumerate() {
            let Some(first) = class.spots_in(&self.live).next().filter(|_| self.hits[index] > 0)
            else {
                continue;
            };
            let mut spots = 0;
            for spot in class.spots_in(&self.live) {
                spots += 1;
                table.body(spot).iter().for_each(|&cell| self.covering[usize::from(cell)] += 1);
            }
            for cell in table.body(first) {
                if self.covering[usize::from(*cell)] < spots {
                    continue;
                }
                let barred = table.keep_clear((*cell).into()).iter().chain([cell]);
                for chunk in barred.flat_map(|&near| table.through(near.into())) {
                    if !class.words().contains(&chunk.word) {
                        changed |= self.live[chunk.word] & chunk.bits != 0;
                        self.live[chunk.word] &= !chunk.bits;
                    }
                }
            }
            self.covering.fill(0);
        }
        changed
    }

    /// Whether a layout of live spots gives the reported counts. That is a matter of course for
    /// a class of one; for the others, no salvo may be credited with too many hits or too few.
    pub(crate) fn agrees(&self, table: &SpotTable, layout: &[Spot]) -> bool {
        let mut shared = table.classes.iter().enumerate().filter(|(_, class)| class.count > 1);
        shared.all(|(index, class)| {
            let spots = layout.iter().filter(|spot| class.spots.contains(spot));
            self.counts(index).enumerate().filter(|&(_, count)| count > 0).all(|(salvo, count)| {
                spots.clone().map(|&spot| self.shots_on(table, spot, salvo)).sum::<usize>() == count
            })
        })
    }
}
