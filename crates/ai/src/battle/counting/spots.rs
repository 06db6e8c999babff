//! A rule set's placements, numbered for counting. One table serves every player of the rule set.

use std::ops::Range;
use std::sync::OnceLock;

use gridfront_rules::battle::{Cell, Placement, Report, RuleSet};

/// The number of a placement. Each class starts at a multiple of 64, so that a word of a bit set
/// of spots never holds two classes.
pub(crate) type Spot = usize;

/// Kinds of craft that a shooter has no reason to tell apart.
pub(crate) struct Class {
    pub(crate) count: usize,
    /// The cells in one craft.
    pub(crate) size: usize,
    pub(crate) spots: Range<Spot>,
    /// The most spots that cover one cell.
    pub(crate) full_cover: f32,
}

impl Class {
    pub(crate) fn words(&self) -> Range<usize> {
        self.spots.start / 64..self.spots.end.div_ceil(64)
    }

    /// The class's members of a bit set of spots.
    pub(crate) fn spots_in(&self, set: &[u64]) -> impl Iterator<Item = Spot> + Clone {
        self.words().flat_map(|word| SpotTable::spots_of(word, set[word]))
    }
}

/// Some of the spots in one word of a bit set.
#[derive(Clone, Copy)]
pub(crate) struct Chunk {
    pub(crate) word: usize,
    pub(crate) bits: u64,
}

impl Chunk {
    /// The chunk's spots that are also among `bits`.
    #[inline]
    pub(crate) fn spots_in(self, bits: u64) -> Spots {
        SpotTable::spots_of(self.word, self.bits & bits)
    }
}

#[derive(Clone)]
pub(crate) struct Spots(Chunk);

impl Iterator for Spots {
    type Item = Spot;

    #[inline]
    fn next(&mut self) -> Option<Spot> {
        let Chunk { word, bits } = self.0;
        self.0.bits &= bits.wrapping_sub(1);
        (bits != 0).then(|| word * 64 + bits.trailing_zeros() as usize)
    }
}

/// The cells that some craft keep others out of, folded into 128 bits. That is exact on a small
/// board, and on a large one it still shows most spots to be clear at once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Taken(u128);

impl Taken {
    #[inline]
    pub(crate) fn with(self, table: &SpotTable, spot: Spot) -> Self {
        Self(self.0 | table.outlines[spot].reach)
    }
}

#[derive(Clone, Copy, Default)]
struct Outline {
    body: u128,
    reach: u128,
}

/// Lists of items, stored end to end.
struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Lists<T> {
    fn new<I: IntoIterator<Item = T>>(lists: impl IntoIterator<Item = I>) -> Self {
        let (mut starts, mut items) = (vec![0], Vec::new());
        for list in lists {
            items.extend(list);
            starts.push(items.len() as u32);
        }
        Self { starts, items }
    }

    #[inline]
    fn get(&self, index: usize) -> &[T] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

pub(crate) struct SpotTable {
    pub(crate) rules: RuleSet,
    pub(crate) cells: usize,
    /// Smallest craft first.
    pub(crate) classes: Vec<Class>,
    /// Each cell's x, y and z.
    pub(crate) points: Vec<[u8; 3]>,
    /// How often uniform layouts use each spot, sampled when a player first needs it.
    pub(crate) usage: OnceLock<Vec<f64>>,
    class_of_kind: Vec<Option<usize>>,
    class_of_word: Vec<u8>,
    bodies: Lists<u16>,
    outlines: Vec<Outline>,
    through: Lists<Chunk>,
    keep_clear: Lists<u16>,
}

impl SpotTable {
    pub(crate) fn new(rules: &RuleSet) -> Self {
        let grid = rules.grid();
        let (mut classes, class_of_kind, bodies) = classify(rules);
        let keep_clear = Lists::new(grid.cells().map(|cell| {
            let adjacent = (!rules.touching()).then(|| grid.coordinate(cell).adjacent());
            let adjacent = adjacent.into_iter().flatten().flatten();
            adjacent.filter_map(move |at| Some(grid.cell(at).ok()?.index() as u16))
        }));
        let fold = |cells: &[u16]| cells.iter().fold(0u128, |bits, cell| bits | 1 << (cell % 128));
        let around: Vec<u128> = grid.cells().map(|c| fold(keep_clear.get(c.index()))).collect();
        let outline = |cells: &Vec<u16>| {
            let body = fold(cells);
            Outline { body, reach: cells.iter().fold(body, |all, &c| all | around[usize::from(c)]) }
        };
        let mut through = vec![Vec::<Chunk>::new(); grid.cell_count()];
        let mut class_of_word = Vec::new();
        for (index, class) in classes.iter_mut().enumerate() {
            class_of_word.resize(class.words().end, index as u8);
            let mut cover = vec![0u16; grid.cell_count()];
            for spot in class.spots.clone() {
                let (word, bits) = (spot / 64, 1 << (spot % 64));
                for cell in bodies[spot].iter().map(|&cell| usize::from(cell)) {
                    cover[cell] += 1;
                    match through[cell].last_mut() {
                        Some(chunk) if chunk.word == word => chunk.bits |= bits,
                        _ => through[cell].push(Chunk { word, bits }),
                    }
                }
            }
            class.full_cover = cover.into_iter().fold(1, u16::max).into();
        }
        let points = grid.cells().map(|cell| grid.coordinate(cell));
        Self {
            rules: rules.clone(),
            cells: grid.cell_count(),
            classes,
            points: points
                .map(|at| [at.x(), at.y(), at.z().unwrap_or(0)].map(|n| n as u8))
                .collect(),
            usage: OnceLock::new(),
            class_of_kind,
            class_of_word,
            outlines: bodies.iter().map(outline).collect(),
            bodies: Lists::new(bodies),
            through: Lists::new(through),
            keep_clear,
        }
    }

    /// Whether every craft is one cell and may lie anywhere, so that nothing can be inferred.
    pub(crate) fn is_shapeless(&self) -> bool {
        self.rules.touching() && self.classes.iter().all(|class| class.size == 1)
    }

    /// The words in a bit set of spots.
    pub(crate) fn words(&self) -> usize {
        self.class_of_word.len()
    }

    /// The spots that one word of a bit set holds.
    #[inline]
    pub(crate) fn spots_of(word: usize, bits: u64) -> Spots {
        Spots(Chunk { word, bits })
    }

    #[inline]
    pub(crate) fn class_of(&self, spot: Spot) -> usize {
        self.class_of_word[spot / 64].into()
    }

    /// The class of a kind, unless the fleet has none of it.
    pub(crate) fn class_of_kind(&self, kind: usize) -> Option<usize> {
        *self.class_of_kind.get(kind)?
    }

    pub(crate) fn spot_of(&self, placement: Placement) -> Option<Spot> {
        let class = &self.classes[self.class_of_kind(placement.kind())?];
        let cells = self.rules.cells(placement).map(Cell::index);
        let spots = self.through(cells.clone().next()?).iter().flat_map(|chunk| chunk.spots_in(!0));
        spots
            .filter(|spot| class.spots.contains(spot))
            .find(|&spot| self.body(spot).iter().map(|&cell| usize::from(cell)).eq(cells.clone()))
    }

    /// A spot's cells, in order.
    #[inline]
    pub(crate) fn body(&self, spot: Spot) -> &[u16] {
        self.bodies.get(spot)
    }

    /// The spots that cover a cell.
    #[inline]
    pub(crate) fn through(&self, cell: usize) -> &[Chunk] {
        self.through.get(cell)
    }

    /// The cells that a craft on `cell` keeps other craft out of, besides its own.
    #[inline]
    pub(crate) fn keep_clear(&self, cell: usize) -> &[u16] {
        self.keep_clear.get(cell)
    }

    #[inline]
    pub(crate) fn covers(&self, spot: Spot, cell: usize) -> bool {
        self.outlines[spot].body >> (cell % 128) & 1 == 1
            && (self.cells <= 128 || self.body(spot).contains(&(cell as u16)))
    }

    /// Whether a craft at `spot` may join the `others`, whose footprint is `taken`.
    #[inline]
    pub(crate) fn fits(
        &self,
        spot: Spot,
        taken: Taken,
        mut others: impl Iterator<Item = Spot>,
    ) -> bool {
        self.outlines[spot].body & taken.0 == 0
            || self.cells > 128 && others.all(|other| !self.clash(spot, other))
    }

    /// Whether craft cannot lie at both spots.
    pub(crate) fn clash(&self, one: Spot, other: Spot) -> bool {
        self.outlines[one].body & self.outlines[other].reach != 0
            && (self.cells <= 128 || self.clash_by_cells(one, other))
    }

    fn clash_by_cells(&self, one: Spot, other: Spot) -> bool {
        let gap = u8::from(!self.rules.touching());
        let at = |cell: &u16| self.points[usize::from(*cell)];
        let (ones, others) = (self.body(one), self.body(other));
        let near = |a: [u8; 3], b: [u8; 3]| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])) <= gap;
        at(&ones[0])[2].abs_diff(at(&others[0])[2]) <= gap
            && ones.iter().any(|a| others.iter().any(|b| near(at(a), at(b))))
    }
}

/// The classes, the class of each kind, and the cells of each spot.
fn classify(rules: &RuleSet) -> (Vec<Class>, Vec<Option<usize>>, Vec<Vec<u16>>) {
    let kinds = rules.kinds();
    let mut by_size: Vec<usize> = (0..kinds.len()).collect();
    by_size.sort_by_key(|&kind| kinds[kind].size());
    let mut classes: Vec<Class> = Vec::new();
    let mut class_of_kind = vec![None; kinds.len()];
    let mut bodies: Vec<Vec<u16>> = Vec::new();
    for kind in by_size {
        // A free fleet may hold anything; one of each kind is as good a guess as any.
        let count = kinds[kind].count.max(rules.free_fleet().into());
        if count == 0 {
            continue;
        }
        let body = |placement| rules.cells(placement).map(|cell| cell.index() as u16).collect();
        let mut own: Vec<Vec<u16>> = rules.placements(kind).map(body).collect();
        own.sort_unstable();
        let twin = classes.iter().position(|class| bodies[class.spots.clone()] == own);
        if let Some(twin) = twin.filter(|_| rules.report() == Report::Each) {
            classes[twin].count += count;
            class_of_kind[kind] = Some(twin);
            continue;
        }
        class_of_kind[kind] = Some(classes.len());
        let spots = bodies.len()..bodies.len() + own.len();
        classes.push(Class { count, size: kinds[kind].size(), spots, full_cover: 1.0 });
        bodies.extend(own);
        bodies.resize(bodies.len().next_multiple_of(64), Vec::new());
    }
    (classes, class_of_kind, bodies)
}

#[cfg(test)]
mod tests {
    use gridfront_rules::Seed;

    use super::*;

    #[test]
    fn folded_footprints_and_cell_by_cell_tests_agree_with_the_rules() {
        let mut dice = Seed::new(1).dice();
        let large = RuleSet::builtin("classic").unwrap().with_size(13).unwrap();
        let builtin = RuleSet::builtin_names().map(|name| RuleSet::builtin(name).unwrap());
        for rules in builtin.chain([large]) {
            let table = SpotTable::new(&rules);
            let kinds = 0..rules.kinds().len();
            let placements: Vec<_> = kinds.flat_map(|kind| rules.placements(kind)).collect();
            for _ in 0..2000 {
                let [a, b] = [(); 2].map(|()| *dice.pick(&placements).unwrap());
                let mut barred = rules.halo(a).filter(|_| !rules.touching()).chain(rules.cells(a));
                let clash = barred.any(|cell| rules.cells(b).any(|own| own == cell));
                let [a, b] = [a, b].map(|placement| table.spot_of(placement).unwrap());
                assert_eq!(table.clash(a, b), clash);
                assert_eq!(table.clash_by_cells(a, b), clash);
                let taken = Taken::default().with(&table, a);
                assert_eq!(table.fits(b, taken, [a].into_iter()), !clash);
            }
        }
    }
}
