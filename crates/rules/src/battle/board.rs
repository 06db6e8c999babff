use super::fleet::check_room;
use super::rule_file::standard_kinds;
use super::{
    Blueprint, Cell, Coordinate, Error, Fleet, Grid, Kind, Placement, Put, RuleSet, ShotResult,
};

/// One side's waters, with every secret: where the craft lie and what has been hit.
///
/// ```
/// use gridfront_rules::battle::{Board, Coordinate, Grid, Orientation, Put, ShotResult};
///
/// let mut board = Board::standard(Grid::new(&[5, 5])?);
/// board.add(&Put::new("Destroyer", Orientation::East, Coordinate::xy(-1, -2)))?;
/// assert_eq!(board.hit(Coordinate::xy(0, 0))?, ShotResult::Hit);
/// assert!(board.show(true).starts_with("•Ω   \n"));
/// assert!(board.show(false).starts_with("•????\n"));
/// # Ok::<(), gridfront_rules::battle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rules: RuleSet,
    craft: Vec<Craft>,
    squares: Vec<Square>,
    afloat: usize,
    unshot: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Craft {
    placement: Placement,
    unhit: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))] // Indexing is then a shift.
struct Square {
    /// The number of the craft here, plus one.
    owner: u8,
    shot: bool,
    /// Seen without a shot that still counts here.
    exposed: bool,
}

impl Board {
    /// An empty board for the craft of a rule set, in any numbers.
    pub fn new(rules: &RuleSet) -> Self {
        Self::holding(rules.clone(), &[])
    }

    /// An empty board for the four standard ships and three aircraft, which may not touch.
    pub fn standard(grid: Grid) -> Self {
        let kinds = standard_kinds().iter().map(|kind| Kind { count: 0, ..kind.clone() }).collect();
        let blueprint =
            Blueprint { touching: false, free_fleet: true, ..Blueprint::new("open", grid, kinds) };
        Self::new(&RuleSet::new(blueprint).expect("a fleet of nothing fits every board"))
    }

    pub(super) fn holding(rules: RuleSet, craft: &[Placement]) -> Self {
        let cells = rules.grid().cell_count();
        let mut board = Self {
            rules,
            craft: Vec::with_capacity(craft.len()),
            squares: vec![Square::default(); cells],
            afloat: 0,
            unshot: cells,
        };
        craft.iter().for_each(|&placement| board.lay(placement));
        board
    }

    fn lay(&mut self, placement: Placement) {
        let owner = self.craft.len() as u8 + 1;
        let mut unhit = 0;
        self.rules.cells(placement).for_each(|cell| {
            let square = &mut self.squares[cell.index()];
            // A shot that fell on water before the craft came has not hit it.
            self.unshot += usize::from(square.shot);
            *square = Square { owner, shot: false, exposed: square.exposed || square.shot };
            unhit += 1;
        });
        self.craft.push(Craft { placement, unhit });
        self.afloat += 1;
    }

    /// The rule set.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// Adds a craft and gives its number, counted from 0. Of the reasons to refuse it, off the
    /// board comes first, then occupied, then next to another craft.
    pub fn add(&mut self, put: &Put) -> Result<usize, Error> {
        let others: Vec<Placement> = self.craft().collect();
        self.lay(check_room(&self.rules, &others, put)?);
        Ok(others.len())
    }

    /// Shoots at a cell. Water may be shot again; a craft's cell may not.
    pub fn hit(&mut self, at: Coordinate) -> Result<ShotResult, Error> {
        let cell = self.rules.grid().cell(at)?;
        match self.strike(cell) {
            ShotResult::Repeat if self.craft_at(cell).is_some() => {
                Err(Error::CoordinateAlreadyHit(at))
            }
            ShotResult::Repeat => Ok(ShotResult::Water),
            result => Ok(result),
        }
    }

    /// Shoots at a cell as a game does, where any second shot is a wasted one.
    #[inline]
    pub fn strike(&mut self, cell: Cell) -> ShotResult {
        let square = &mut self.squares[cell.index()];
        if std::mem::replace(&mut square.shot, true) {
            return ShotResult::Repeat;
        }
        self.unshot -= 1;
        // Whether a shot hits is what a processor guesses worst, so a miss takes the same path: it
        // does no damage to the first craft.
        let hit = square.owner > 0;
        let Some(craft) = self.craft.get_mut(usize::from(square.owner.saturating_sub(1))) else {
            return ShotResult::Water;
        };
        craft.unhit -= u8::from(hit);
        if craft.unhit < u8::from(hit) {
            let placement = craft.placement;
            return self.destroy(placement);
        }
        if hit { ShotResult::Hit } else { ShotResult::Water }
    }

    #[cold]
    fn destroy(&mut self, placement: Placement) -> ShotResult {
        self.afloat -= 1;
        if !self.rules.touching() {
            self.rules.halo(placement).for_each(|near| self.squares[near.index()].exposed = true);
        }
        ShotResult::Destroyed(placement.kind() as u8)
    }

    #[inline]
    pub(super) fn cell_count(&self) -> usize {
        self.squares.len()
    }

    /// The craft, in the order of their numbers.
    pub fn craft(&self) -> impl ExactSizeIterator<Item = Placement> {
        self.craft.iter().map(|craft| craft.placement)
    }

    /// The number of the craft on a cell.
    #[inline]
    pub fn craft_at(&self, cell: Cell) -> Option<usize> {
        usize::from(self.squares[cell.index()].owner).checked_sub(1)
    }

    /// The kind of the craft on a cell.
    #[inline]
    pub fn kind_at(&self, cell: Cell) -> Option<usize> {
        self.craft_at(cell).map(|number| self.craft[number].placement.kind())
    }

    /// Whether a cell has been shot at.
    pub fn is_shot(&self, cell: Cell) -> bool {
        self.squares[cell.index()].shot
    }

    /// Whether a cell has been shot at or, where craft may not touch, lies beside a wreck.
    pub fn is_seen(&self, cell: Cell) -> bool {
        self.is_shot(cell) || self.squares[cell.index()].exposed
    }

    /// Whether the craft with this number is destroyed.
    pub fn is_destroyed(&self, number: usize) -> bool {
        self.craft.get(number).is_some_and(|craft| craft.unhit == 0)
    }

    /// Whether every craft is destroyed; true on an empty board.
    #[inline]
    pub fn all_destroyed(&self) -> bool {
        self.afloat == 0
    }

    /// How many craft of a kind are not destroyed.
    pub fn afloat(&self, kind: usize) -> usize {
        self.craft.iter().filter(|craft| craft.unhit > 0 && craft.placement.kind() == kind).count()
    }

    /// The value of the destroyed craft, which is the opponent's score.
    pub fn points_lost(&self) -> u32 {
        let wrecks = self.craft.iter().filter(|craft| craft.unhit == 0);
        wrecks.map(|craft| self.rules.kinds()[craft.placement.kind()].value).sum()
    }

    /// The shots in the next salvo at this board.
    #[inline]
    pub fn salvo_size(&self) -> usize {
        self.rules.salvo_size(self.unshot)
    }

    /// The cells on the board that would be adjacent to a craft, its own left out, sorted. The
    /// craft itself need not fit.
    pub fn neighbourhood(&self, put: &Put) -> Result<Vec<Coordinate>, Error> {
        let own = self.rules.outline(put)?;
        let around = own.iter().flat_map(|at| at.adjacent().unwrap_or_default());
        let mut cells: Vec<Coordinate> =
            around.filter(|at| self.rules.grid().cell(*at).is_ok() && !own.contains(at)).collect();
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    /// The board as text: a line for each row, and layers side by side with `|` between them.
    /// `unveil` gives the owner's view. The other view shows which cells a wreck had and which
    /// shots hit, so a game's players get a [`Chart`](super::Chart) instead.
    pub fn show(&self, unveil: bool) -> String {
        let grid = self.rules.grid();
        let row = |y, z| -> String {
            (0..grid.width()).map(|x| self.glyph(grid.cell_at(x, y, z), unveil)).collect()
        };
        let line = |y| (0..grid.layers()).map(|z| row(y, z)).collect::<Vec<_>>().join("|");
        (0..grid.height()).map(line).collect::<Vec<_>>().join("\n")
    }

    fn glyph(&self, cell: Cell, unveil: bool) -> char {
        let Some(craft) = self.craft_at(cell).map(|number| self.craft[number]) else {
            return if unveil || self.is_seen(cell) { ' ' } else { '?' };
        };
        let symbol = self.rules.kinds()[craft.placement.kind()].symbol;
        match (self.is_shot(cell), unveil) {
            (false, true) => symbol,
            (false, false) => '?',
            (true, false) if craft.unhit == 0 => symbol,
            (true, _) => '•',
        }
    }
}

impl From<Fleet> for Board {
    fn from(fleet: Fleet) -> Self {
        Self::holding(fleet.rules, &fleet.craft)
    }
}
