//! All that a shooter knows of the other fleet, whichever way it is reported.

use std::sync::Arc;

use gridfront_rules::battle::{Event, Report, RuleSet, ShotResult};

use super::atlas::Atlas;
use super::room::Prior;
use super::tally::Tally;
use super::tracker::{Finding, Mark, Tracker};

#[derive(Clone)]
pub(super) enum Evidence {
    Each(Tracker),
    Counts(Tally),
}

#[derive(Clone)]
pub(super) struct Belief {
    pub(super) prior: Arc<Prior>,
    pub(super) evidence: Evidence,
}

impl Belief {
    pub(super) fn new(prior: Arc<Prior>) -> Self {
        let evidence = match prior.atlas.rules.report() {
            Report::Counts => Evidence::Counts(Tally::new(&prior)),
            _ => Evidence::Each(Tracker::new(&prior)),
        };
        Self { prior, evidence }
    }

    pub(super) fn atlas(&self) -> &Atlas {
        &self.prior.atlas
    }

    /// Becomes a copy of another belief with the same prior, without allocating.
    pub(super) fn copy_from(&mut self, other: &Self) {
        match (&mut self.evidence, &other.evidence) {
            (Evidence::Each(own), Evidence::Each(other)) => own.copy_from(other),
            (Evidence::Counts(own), Evidence::Counts(other)) => own.copy_from(other),
            (own, other) => *own = other.clone(),
        }
    }

    pub(super) fn is_shot(&self, cell: usize) -> bool {
        match &self.evidence {
            Evidence::Each(tracker) => tracker.marks[cell] != Mark::Unshot,
            Evidence::Counts(tally) => tally.salvo_of(cell).is_some(),
        }
    }

    /// Takes in a report, true or not.
    pub(super) fn observe(&mut self, event: Event<'_>) {
        let atlas = &*self.prior.atlas;
        match (event, &mut self.evidence) {
            (Event::Result { cell, result }, Evidence::Each(tracker)) => {
                let finding = match result {
                    ShotResult::Water | ShotResult::Repeat => Finding::Water,
                    ShotResult::Hit => Finding::Hit,
                    ShotResult::Destroyed(kind) => {
                        atlas.class_of_kind(kind.into()).map_or(Finding::Water, Finding::Destroyed)
                    }
                };
                if cell.index() < atlas.cells {
                    tracker.note(&self.prior, cell.index(), finding);
                }
            }
            (Event::Hits { cells, hits }, Evidence::Counts(tally)) => {
                let mut by_class = [0; RuleSet::MAX_KINDS];
                for (kind, &count) in hits.iter().enumerate() {
                    if let Some(class) = atlas.class_of_kind(kind) {
                        by_class[class] = count.into();
                    }
                }
                let cells = cells.iter().map(|cell| cell.index());
                tally.note(atlas, cells.filter(|&cell| cell < atlas.cells), &by_class);
            }
            _ => {}
        }
    }
}
