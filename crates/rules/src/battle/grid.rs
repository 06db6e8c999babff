use std::fmt;
use std::ops::RangeInclusive;

use super::{Coordinate, Error};

/// A cell of a [`Grid`], numbered along x, then y, then z. It means something only on the grid
/// that it came from; methods that take a cell may panic on one from a larger grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    /// The cell numbered `x + width * (y + height * z)`.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// The cell's number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The sizes of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u8,
    height: u8,
    layers: u8,
}

impl Grid {
    /// How long a side may be.
    pub const SIDES: RangeInclusive<usize> = 5..=20;

    /// A grid with two or three sides.
    pub fn new(sizes: &[usize]) -> Result<Self, Error> {
        if let Some(size) = sizes.iter().find(|size| !Self::SIDES.contains(size)) {
            let (least, most) = Self::SIDES.into_inner();
            return Err(Error::invalid(format!("a board's size is {least} to {most}, not {size}")));
        }
        let (width, height, layers) = match *sizes {
            [width, height] => (width, height, 1),
            [width, height, layers] => (width, height, layers),
            _ => return Err(Error::invalid("a board has two or three sizes")),
        };
        Ok(Self { width: width as u8, height: height as u8, layers: layers as u8 })
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of layers: 1 in two dimensions.
    #[inline]
    pub fn layers(self) -> usize {
        self.layers.into()
    }

    /// 2 or 3.
    pub fn dimensions(self) -> usize {
        if self.layers == 1 { 2 } else { 3 }
    }

    /// The two or three sizes.
    pub fn sizes(self) -> Vec<usize> {
        [self.width(), self.height(), self.layers()][..self.dimensions()].to_vec()
    }

    /// The number of cells.
    #[inline]
    pub fn cell_count(self) -> usize {
        self.area() * self.layers()
    }

    #[inline]
    pub(super) fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Every cell, in order.
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        (0..self.cell_count()).map(Cell::from_index)
    }

    /// The cell in a column, row and layer (0 in two dimensions), which must be on the board.
    #[inline]
    pub fn cell_at(self, x: usize, y: usize, z: usize) -> Cell {
        debug_assert!(x < self.width() && y < self.height() && z < self.layers());
        Cell::from_index(x + self.width() * y + self.area() * z)
    }

    /// The cell at a coordinate, if that has this grid's dimensions and is on the board.
    pub fn cell(self, at: Coordinate) -> Result<Cell, Error> {
        self.check_dimensions(at)?;
        let within = |part: i32, size| usize::try_from(part).ok().filter(|&part| part < size);
        let z = at.z().unwrap_or(0);
        match (
            within(at.x(), self.width()),
            within(at.y(), self.height()),
            within(z, self.layers()),
        ) {
            (Some(x), Some(y), Some(z)) => Ok(self.cell_at(x, y, z)),
            _ => Err(Error::InvalidCoordinate(at)),
        }
    }

    pub(super) fn check_dimensions(self, at: Coordinate) -> Result<(), Error> {
        match (self.dimensions(), at.z()) {
            (2, Some(_)) => Err(Error::invalid("this board is flat: a cell is x y, or like B7")),
            (3, None) => {
                Err(Error::invalid("this board has layers: a cell is x y z, or like B7:2"))
            }
            _ => Ok(()),
        }
    }

    /// Where a cell is.
    pub fn coordinate(self, cell: Cell) -> Coordinate {
        let (z, flat) = (cell.index() / self.area(), cell.index() % self.area());
        self.point((flat % self.width()) as i32, (flat / self.width()) as i32, z as i32)
    }

    /// A coordinate of this grid's dimensions, on the board or not; `z` is dropped in two.
    pub fn point(self, x: i32, y: i32, z: i32) -> Coordinate {
        if self.dimensions() == 2 { Coordinate::xy(x, y) } else { Coordinate::xyz(x, y, z) }
    }

    /// A cell's label, such as `B7`.
    pub fn label(self, cell: Cell) -> String {
        self.coordinate(cell).label().unwrap_or_default()
    }
}

/// `10x10` or `8x8x8`.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.sizes().iter().map(usize::to_string).collect::<Vec<_>>().join("x"))
    }
}
