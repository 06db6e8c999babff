//! Every place where a craft can lie, as bit masks.
//!
//! Craft are flat, so masks are computed for one layer and serve all of them. That keeps the
//! tables of a 20×20×20 board as small as those of a 20×20 one.

use std::ops::Range;

use super::{Cell, Coordinate, Grid, Kind, Orientation, Shape};

/// A craft at a place that is wholly on the board. It means something only to the
/// [`RuleSet`](super::RuleSet) that it came from, which knows its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    footprint: u32,
    kind: u8,
    orientation: Orientation,
    x: i8,
    y: i8,
    layer: u8,
    layered: bool,
}

impl Placement {
    /// The index of the craft's kind.
    #[inline]
    pub fn kind(self) -> usize {
        self.kind.into()
    }

    /// The way it faces.
    pub fn orientation(self) -> Orientation {
        self.orientation
    }

    /// The point that its shape's offsets count from, which may be off the board.
    pub fn position(self) -> Coordinate {
        let (x, y) = (self.x.into(), self.y.into());
        if self.layered { Coordinate::xyz(x, y, self.layer.into()) } else { Coordinate::xy(x, y) }
    }

    #[inline]
    fn in_layer(self, layer: usize) -> Self {
        Self { layer: layer as u8, ..self }
    }
}

/// The tables of one rule set.
#[derive(Debug)]
pub(super) struct Masks {
    grid: Grid,
    touching: bool,
    /// The words in the mask of one layer.
    words: usize,
    /// Each footprint, as a placement in the first layer.
    flat: Vec<Placement>,
    by_kind: Vec<Range<usize>>,
    /// For each kind and orientation, the first footprint of its shape.
    starts: Vec<[usize; 4]>,
    masks: Vec<u64>,
    /// A mask together with all the cells around it.
    halos: Vec<u64>,
}

impl Masks {
    pub(super) fn new(grid: Grid, kinds: &[Kind], touching: bool) -> Self {
        let mut tables = Self {
            grid,
            touching,
            words: grid.area().div_ceil(64),
            flat: Vec::new(),
            by_kind: Vec::new(),
            starts: Vec::new(),
            masks: Vec::new(),
            halos: Vec::new(),
        };
        for (index, kind) in kinds.iter().enumerate() {
            let first = tables.flat.len();
            let mut starts = [0; 4];
            for (rank, (orientation, shape)) in kind.shapes.iter().enumerate() {
                let twin = kind.shapes[..rank].iter().find(|(_, s)| s.trimmed() == shape.trimmed());
                starts[*orientation as usize] = match twin {
                    Some((twin, _)) => starts[*twin as usize],
                    None => tables.add_shape(index, *orientation, shape),
                };
            }
            tables.by_kind.push(first..tables.flat.len());
            tables.starts.push(starts);
        }
        tables
    }

    fn add_shape(&mut self, kind: usize, orientation: Orientation, shape: &Shape) -> usize {
        let start = self.flat.len();
        let (width, height) = (self.grid.width(), self.grid.height());
        let (columns, rows) = self.room_for(shape);
        let (corner, trimmed) = (shape.corner(), shape.trimmed());
        for (top, left) in (0..rows).flat_map(|top| (0..columns).map(move |left| (top, left))) {
            let base = self.masks.len();
            self.masks.resize(base + self.words, 0);
            self.halos.resize(base + self.words, 0);
            let set = |bits: &mut [u64], index: usize| bits[base + index / 64] |= 1 << (index % 64);
            for &(x, y) in trimmed.offsets() {
                let (x, y) = (left + usize::from(x), top + usize::from(y));
                set(&mut self.masks, x + width * y);
                for near_y in y.saturating_sub(1)..height.min(y + 2) {
                    for near_x in x.saturating_sub(1)..width.min(x + 2) {
                        set(&mut self.halos, near_x + width * near_y);
                    }
                }
            }
            self.flat.push(Placement {
                footprint: self.flat.len() as u32,
                kind: kind as u8,
                orientation,
                x: left as i8 - corner.0 as i8,
                y: top as i8 - corner.1 as i8,
                layer: 0,
                layered: self.grid.dimensions() == 3,
            });
        }
        start
    }

    /// How many columns and rows the top left corner of a shape's box may take.
    fn room_for(&self, shape: &Shape) -> (usize, usize) {
        let (width, height) = shape.extent();
        let room = |side: usize, length: u8| (side + 1).saturating_sub(length.into());
        (room(self.grid.width(), width), room(self.grid.height(), height))
    }

    /// The placement of a shape at a position where all its cells are on the board.
    pub(super) fn locate(
        &self,
        kind: usize,
        (orientation, shape): (Orientation, &Shape),
        at: Coordinate,
    ) -> Placement {
        let corner = shape.corner();
        let (left, top) = (at.x() + i32::from(corner.0), at.y() + i32::from(corner.1));
        let offset = left as usize + self.room_for(shape).0 * top as usize;
        let found = self.flat[self.starts[kind][orientation as usize] + offset];
        Placement { orientation, x: at.x() as i8, y: at.y() as i8, ..found }
            .in_layer(at.z().unwrap_or(0) as usize)
    }

    /// How many placements of a kind cover different cells.
    #[inline]
    pub(super) fn count(&self, kind: usize) -> usize {
        self.by_kind[kind].len() * self.grid.layers()
    }

    #[inline]
    pub(super) fn nth(&self, kind: usize, index: usize) -> Placement {
        let flat = &self.flat[self.by_kind[kind].clone()];
        match flat.get(index) {
            Some(&placement) => placement,
            None => flat[index % flat.len()].in_layer(index / flat.len()),
        }
    }

    #[inline]
    fn span(&self, index: usize) -> Range<usize> {
        index * self.words..(index + 1) * self.words
    }

    #[inline]
    fn mask(&self, placement: Placement) -> &[u64] {
        &self.masks[self.span(placement.footprint as usize)]
    }

    fn halo_mask(&self, placement: Placement) -> &[u64] {
        &self.halos[self.span(placement.footprint as usize)]
    }

    fn layers_around(&self, placement: Placement) -> Range<usize> {
        let layer = usize::from(placement.layer);
        layer.saturating_sub(1)..self.grid.layers().min(layer + 2)
    }

    #[inline]
    pub(super) fn cells(&self, placement: Placement) -> impl Iterator<Item = Cell> + Clone {
        let base = usize::from(placement.layer) * self.grid.area();
        ones(self.mask(placement)).map(move |index| Cell::from_index(base + index))
    }

    pub(super) fn halo(&self, placement: Placement) -> impl Iterator<Item = Cell> + Clone {
        let mask = self.mask(placement);
        self.layers_around(placement).flat_map(move |layer| {
            let own_layer = layer == usize::from(placement.layer);
            ones(self.halo_mask(placement))
                .filter(move |index| !own_layer || mask[index / 64] >> (index % 64) & 1 == 0)
                .map(move |index| Cell::from_index(layer * self.grid.area() + index))
        })
    }
}

#[inline]
fn ones(words: &[u64]) -> impl Iterator<Item = usize> + Clone {
    let (mut next_word, mut rest) = (0, 0u64);
    std::iter::from_fn(move || {
        while rest == 0 {
            rest = *words.get(next_word)?;
            next_word += 1;
        }
        let index = (next_word - 1) * 64 + rest.trailing_zeros() as usize;
        rest &= rest - 1;
        Some(index)
    })
}

/// The cells on which no further craft may lie.
#[derive(Clone)]
pub(super) struct Blocked<'a> {
    tables: &'a Masks,
    bits: Vec<u64>,
}

impl<'a> Blocked<'a> {
    pub(super) fn by(tables: &'a Masks, craft: &[Placement]) -> Self {
        let mut blocked = Self { tables, bits: vec![0; tables.words * tables.grid.layers()] };
        blocked.reset(craft);
        blocked
    }

    #[inline]
    pub(super) fn reset(&mut self, craft: &[Placement]) {
        self.bits.fill(0);
        craft.iter().for_each(|&placement| self.add(placement));
    }

    #[inline]
    pub(super) fn allows(&self, placement: Placement) -> bool {
        let layer = &self.bits[self.tables.span(placement.layer.into())];
        layer.iter().zip(self.tables.mask(placement)).all(|(blocked, cells)| blocked & cells == 0)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, placement: Placement) {
        let tables = self.tables;
        let mut block = |layer: usize, mask: &[u64]| {
            self.bits[tables.span(layer)].iter_mut().zip(mask).for_each(|(bits, new)| *bits |= new);
        };
        if tables.touching {
            block(placement.layer.into(), tables.mask(placement));
        } else {
            tables
                .layers_around(placement)
                .for_each(|layer| block(layer, tables.halo_mask(placement)));
        }
    }
}
