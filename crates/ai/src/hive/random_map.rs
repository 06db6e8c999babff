//! Random maps whose lanes wind and never touch.

use gridfront_rules::Dice;
use gridfront_rules::hive::Ground;

type Cell = (usize, usize);

/// A map being drawn.
pub(super) struct Canvas {
    rows: Vec<Vec<Option<Ground>>>,
}

impl Canvas {
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self { rows: vec![vec![None; width]; height] }
    }

    /// Adds a lane of `length` tiles with at least two bends. `None` if the walk got stuck, which
    /// spoils the canvas.
    pub(super) fn add_lane(
        &mut self,
        dice: &mut Dice,
        length: usize,
        perches: usize,
    ) -> Option<()> {
        let mut lane = vec![*dice.pick(&self.empty_cells_touching(0))?];
        loop {
            let here = lane[lane.len() - 1];
            self.set(here, Ground::Path);
            if lane.len() == length {
                break;
            }
            let ahead: Vec<Cell> =
                self.beside(here).filter(|&cell| self.touches(cell, 1)).collect();
            lane.push(*dice.pick(&ahead)?);
        }
        let bends = lane.windows(3).filter(|run| run[0].0 != run[2].0 && run[0].1 != run[2].1);
        if bends.count() < 2 {
            return None;
        }

        let (hive, nest) = (lane[0], lane.pop()?);
        self.set(hive, Ground::Hive);
        self.set(nest, Ground::Nest);
        dice.shuffle(&mut lane);
        for &cell in lane.iter().take(perches) {
            self.set(cell, if cell == hive { Ground::HivePerch } else { Ground::Perch });
        }
        Some(())
    }

    /// Adds a meadow next to a lane. Draw the lanes first.
    pub(super) fn add_meadow(&mut self, dice: &mut Dice) -> Option<()> {
        let cell = *dice.pick(&self.empty_cells_touching(2))?;
        self.set(cell, Ground::Meadow);
        Some(())
    }

    /// The map as a level has it, without empty margins.
    pub(super) fn drawing(&self) -> String {
        let used = |row: &&Vec<Option<Ground>>| row.iter().any(Option::is_some);
        let rows = || self.rows.iter().filter(used);
        let left = rows().filter_map(|row| row.iter().position(Option::is_some)).min().unwrap_or(0);
        let right =
            rows().filter_map(|row| row.iter().rposition(Option::is_some)).max().unwrap_or(0);
        let symbols = |row: &Vec<Option<Ground>>| -> String {
            row[left..=right].iter().map(|tile| tile.map_or('.', Ground::symbol)).collect()
        };
        let lines: Vec<String> = self.rows.iter().map(symbols).collect();
        let top = self.rows.iter().position(|row| used(&row)).unwrap_or(0);
        let bottom = self.rows.iter().rposition(|row| used(&row)).unwrap_or(0);
        lines[top..=bottom].join("\n")
    }

    fn set(&mut self, (x, y): Cell, ground: Ground) {
        self.rows[y][x] = Some(ground);
    }

    fn beside(&self, (x, y): Cell) -> impl Iterator<Item = Cell> {
        [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]
            .into_iter()
            .filter(|&(x, y)| self.rows.get(y).is_some_and(|row| x < row.len()))
    }

    /// Whether the cell is empty, with exactly that many tiles beside it.
    fn touches(&self, cell: Cell, tiles: usize) -> bool {
        let drawn = |&(x, y): &Cell| self.rows[y][x].is_some();
        !drawn(&cell) && self.beside(cell).filter(drawn).count() == tiles
    }

    fn empty_cells_touching(&self, tiles: usize) -> Vec<Cell> {
        let cells =
            self.rows.iter().enumerate().flat_map(|(y, row)| (0..row.len()).map(move |x| (x, y)));
        cells.filter(|&cell| self.touches(cell, tiles)).collect()
    }
}
