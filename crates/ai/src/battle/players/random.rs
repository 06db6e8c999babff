//! The player that shoots blindly.

use gridfront_rules::battle::{Briefing, Cell, Event, Fleet, Halt, Player};

pub(super) fn not_started() -> Halt {
    Halt::Error("the player was asked to move before a game started".into())
}

pub(super) fn random_fleet(briefing: Option<&Briefing>) -> Result<Fleet, Halt> {
    let briefing = briefing.ok_or_else(not_started)?;
    Ok(Fleet::random(&briefing.rules, &mut briefing.layout_seed.dice())?)
}

#[derive(Default)]
pub(super) struct Random {
    briefing: Option<Briefing>,
    /// The cells that it has not chosen, last first. A resumed game may have shot some of them.
    unchosen: Vec<Cell>,
    shot: Vec<bool>,
}

impl Random {
    #[inline]
    fn note(&mut self, cell: Cell) {
        if let Some(shot) = self.shot.get_mut(cell.index()) {
            *shot = true;
        }
    }
}

impl Player for Random {
    fn start(&mut self, briefing: &Briefing) {
        let grid = briefing.rules.grid();
        self.unchosen.clear();
        self.unchosen.extend(grid.cells());
        briefing.shot_seed.dice().shuffle(&mut self.unchosen);
        self.shot.clear();
        self.shot.resize(grid.cell_count(), false);
        self.briefing = Some(briefing.clone());
    }

    fn place(&mut self) -> Result<Fleet, Halt> {
        random_fleet(self.briefing.as_ref())
    }

    #[inline]
    fn shoot(&mut self, count: usize, salvo: &mut Vec<Cell>) -> Result<(), Halt> {
        self.briefing.as_ref().ok_or_else(not_started)?;
        while salvo.len() < count {
            match self.unchosen.pop() {
                Some(cell) if self.shot[cell.index()] => {}
                cell => salvo.push(cell.unwrap_or_default()),
            }
        }
        Ok(())
    }

    #[inline]
    fn observe(&mut self, event: Event<'_>) {
        match event {
            Event::Result { cell, .. } => self.note(cell),
            Event::Hits { cells, .. } => cells.iter().for_each(|&cell| self.note(cell)),
            _ => {}
        }
    }
}
