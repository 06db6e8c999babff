//! Finding layouts: exactly uniform ones where there is room, and any at all where there is not.
//!
//! Effort is counted in placements tried, not in time, so the outcome is the same everywhere.

use super::Placement;
use super::placement::{Blocked, Masks};
use crate::Dice;

/// Placements drawn before a board counts as too crowded for exact uniformity.
const UNIFORM_DRAWS: usize = 400_000;
const MIXING_SWEEPS: usize = 12;
const MIXING_DRAWS: usize = 40;

/// The effort of each method when the answer decides whether a fleet fits: about 0.05 s.
pub(super) const THOROUGH: usize = 6_000_000;
/// The effort when a layout is known already and only variety is wanted.
pub(super) const BRIEF: usize = 200_000;

/// The task of adding craft to those that are placed.
pub(super) struct Search<'a> {
    pub(super) tables: &'a Masks,
    pub(super) fixed: &'a [Placement],
    /// The kinds to add, largest first and with equal ones together.
    pub(super) wanted: &'a [usize],
}

impl Search<'_> {
    /// Draws every craft blindly and starts over at any clash, which makes each layout equally
    /// likely.
    pub(super) fn uniform(&self, dice: &mut Dice) -> Option<Vec<Placement>> {
        let mut blocked = Blocked::by(self.tables, self.fixed);
        let mut found = Vec::with_capacity(self.wanted.len());
        for _ in 0..UNIFORM_DRAWS {
            let Some(&kind) = self.wanted.get(found.len()) else { return Some(found) };
            let placement = self.draw(kind, dice);
            if blocked.allows(placement) {
                blocked.add(placement);
                found.push(placement);
            } else {
                blocked.reset(self.fixed);
                found.clear();
            }
        }
        None
    }

    #[inline]
    fn draw(&self, kind: usize, dice: &mut Dice) -> Placement {
        self.tables.nth(kind, dice.below(self.tables.count(kind)))
    }

    /// Some layout, by ever tighter methods.
    pub(super) fn any(&self, effort: usize, dice: &mut Dice) -> Option<Vec<Placement>> {
        self.scatter(effort, dice)
            .or_else(|| self.pack(effort, dice))
            .or_else(|| self.exhaust(effort))
    }

    /// Puts each craft on the first free place after a random one.
    fn scatter(&self, mut effort: usize, dice: &mut Dice) -> Option<Vec<Placement>> {
        while effort > 0 {
            let mut blocked = Blocked::by(self.tables, self.fixed);
            let layout = self.wanted.iter().map(|&kind| {
                let count = self.tables.count(kind);
                let start = dice.below(count);
                let placement = (start..count)
                    .chain(0..start)
                    .inspect(|_| effort = effort.saturating_sub(1))
                    .map(|index| self.tables.nth(kind, index))
                    .find(|&placement| blocked.allows(placement))?;
                blocked.add(placement);
                Some(placement)
            });
            if let Some(layout) = layout.collect() {
                return Some(layout);
            }
        }
        None
    }

    /// Goes through the cells in order and starts a craft on each one that can take one, which
    /// leaves few gaps.
    fn pack(&self, mut effort: usize, dice: &mut Dice) -> Option<Vec<Placement>> {
        let mut kinds = self.wanted.to_vec();
        kinds.dedup();
        let mut options: Vec<_> = kinds
            .iter()
            .flat_map(|&kind| (0..self.tables.count(kind)).map(move |i| self.tables.nth(kind, i)))
            .map(|placement| (self.tables.cells(placement).next(), placement))
            .collect();
        options.sort_by_key(|(first_cell, _)| *first_cell);
        while effort > 0 {
            effort = effort.saturating_sub(options.len().max(1));
            let mut blocked = Blocked::by(self.tables, self.fixed);
            let mut lacking = [0; 256];
            self.wanted.iter().for_each(|&kind| lacking[kind] += 1);
            let mut found = Vec::new();
            // Some attempts keep to the largest craft that fits, others choose freely.
            let whim = dice.fraction();
            for starts in options.chunk_by(|a, b| a.0 == b.0) {
                let skip = if dice.fraction() < whim { dice.below(starts.len()) } else { 0 };
                let fitting =
                    starts[skip..].iter().chain(&starts[..skip]).map(|(_, p)| *p).find(
                        |&placement| lacking[placement.kind()] > 0 && blocked.allows(placement),
                    );
                if let Some(placement) = fitting {
                    blocked.add(placement);
                    lacking[placement.kind()] -= 1;
                    found.push(placement);
                }
            }
            if found.len() == self.wanted.len() {
                return Some(found);
            }
        }
        None
    }

    /// Backtracks through all layouts, which settles small puzzles.
    fn exhaust(&self, mut effort: usize) -> Option<Vec<Placement>> {
        let mut found = Vec::new();
        let blocked = Blocked::by(self.tables, self.fixed);
        self.extend(&blocked, 0, &mut found, &mut effort).then_some(found)
    }

    fn extend(
        &self,
        blocked: &Blocked<'_>,
        from: usize,
        found: &mut Vec<Placement>,
        effort: &mut usize,
    ) -> bool {
        const STEP_COST: usize = 10;
        let Some(&kind) = self.wanted.get(found.len()) else { return true };
        let twin_follows = self.wanted.get(found.len() + 1) == Some(&kind);
        for index in from..self.tables.count(kind) {
            if *effort <= STEP_COST {
                return false;
            }
            *effort -= 1;
            let placement = self.tables.nth(kind, index);
            if blocked.allows(placement) {
                *effort -= STEP_COST;
                let mut next = blocked.clone();
                next.add(placement);
                found.push(placement);
                if self.extend(&next, if twin_follows { index + 1 } else { 0 }, found, effort) {
                    return true;
                }
                found.pop();
            }
        }
        false
    }

    /// Moves one craft at a time to a random free place, which drifts toward uniform.
    pub(super) fn mix(&self, layout: &mut Vec<Placement>, dice: &mut Dice) {
        let mut blocked = Blocked::by(self.tables, &[]);
        for _ in 0..MIXING_SWEEPS * layout.len() {
            let lifted = layout.remove(0);
            blocked.reset(self.fixed);
            layout.iter().for_each(|&other| blocked.add(other));
            let moved = (0..MIXING_DRAWS)
                .map(|_| self.draw(lifted.kind(), dice))
                .find(|&placement| blocked.allows(placement));
            layout.push(moved.unwrap_or(lifted));
        }
    }
}
