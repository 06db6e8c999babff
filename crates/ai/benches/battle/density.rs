//! The baseline: plain placement density, on bit masks.
//!
//! For every move it counts the placements that fit through each cell, those through hits counting
//! far more, and shoots at the highest count. It plays boards of up to 128 cells, a shot a turn.

use gridfront_rules::Dice;
use gridfront_rules::battle::{
    Briefing, Cell, Event, Fleet, Halt, Player, Report, RuleSet, ShotResult,
};

/// Each hit that a placement covers multiplies its count by 2 to this power.
const HIT_BITS: u32 = 5;

pub(crate) struct Density {
    rules: RuleSet,
    /// For each kind, each placement's cells, and those with the cells that it keeps clear.
    placements: Vec<Vec<(u128, u128)>>,
    afloat: Vec<usize>,
    /// The cells where no craft afloat can be.
    closed: u128,
    hits: u128,
    shot: u128,
    dice: Option<Dice>,
}

impl Density {
    pub(crate) fn new(rules: &RuleSet) -> Option<Self> {
        if rules.grid().cell_count() > 128 || rules.report() != Report::Each || rules.shots() > 1 {
            return None;
        }
        let add = |mask: u128, cell: Cell| mask | 1 << cell.index();
        let masks = |placement| {
            let cells = rules.cells(placement).fold(0, add);
            (cells, rules.halo(placement).filter(|_| !rules.touching()).fold(cells, add))
        };
        let kinds = 0..rules.kinds().len();
        Some(Self {
            rules: rules.clone(),
            placements: kinds.map(|kind| rules.placements(kind).map(masks).collect()).collect(),
            afloat: Vec::new(),
            closed: 0,
            hits: 0,
            shot: 0,
            dice: None,
        })
    }

    /// Closes the cells that belong to the wreck wherever it lies.
    fn sink(&mut self, cell: u128, kind: usize) {
        self.afloat[kind] -= 1;
        let places = self.placements[kind].iter();
        let places = places.filter(|(cells, _)| cells & cell != 0 && cells & !self.hits == 0);
        self.closed |= places.map(|&(_, reach)| reach).reduce(|a, b| a & b).unwrap_or(cell);
        self.hits &= !self.closed;
    }
}

impl Player for Density {
    fn start(&mut self, briefing: &Briefing) {
        self.afloat = self.rules.kinds().iter().map(|kind| kind.count).collect();
        (self.closed, self.hits, self.shot) = (0, 0, 0);
        self.dice = Some(briefing.shot_seed.dice());
    }

    fn place(&mut self) -> Result<Fleet, Halt> {
        Err(Halt::Resign)
    }

    fn shoot(&mut self, _: usize, salvo: &mut Vec<Cell>) -> Result<(), Halt> {
        let mut counts = [0u64; 128];
        for (placements, &afloat) in self.placements.iter().zip(&self.afloat).filter(|k| *k.1 > 0) {
            for (cells, _) in placements.iter().filter(|(cells, _)| cells & self.closed == 0) {
                let hits = if self.hits == 0 { 0 } else { (cells & self.hits).count_ones() };
                let weight = (afloat as u64) << (HIT_BITS * hits).min(40);
                let mut unshot = cells & !self.shot;
                while unshot != 0 {
                    counts[unshot.trailing_zeros() as usize] += weight;
                    unshot &= unshot - 1;
                }
            }
        }
        let cells = self.rules.grid().cell_count();
        let first = self.dice.as_mut().ok_or(Halt::Resign)?.below(cells);
        let unshot = (first..cells).chain(0..first).filter(|cell| self.shot >> cell & 1 == 0);
        salvo.extend(unshot.max_by_key(|&cell| counts[cell]).map(Cell::from_index));
        Ok(())
    }

    fn observe(&mut self, event: Event<'_>) {
        let Event::Result { cell, result } = event else { return };
        let cell = 1 << cell.index();
        self.shot |= cell;
        *if result.is_hit() { &mut self.hits } else { &mut self.closed } |= cell;
        if let ShotResult::Destroyed(kind) = result {
            self.sink(cell, kind.into());
        }
    }
}
