//! The player that plays as most people do: a checkerboard search, then the cells around a hit.

use gridfront_rules::Dice;
use gridfront_rules::battle::{Briefing, Cell, Event, Fleet, Halt, Player};

use super::captain::Shooter;
use super::random::{not_started, random_fleet};
use crate::battle::counting::Evidence;
use crate::battle::simd::greatest;

/// A cell follows up a hit if it has this share of the best chance.
const PROMISING: f32 = 0.5;

#[derive(Default)]
pub(super) struct Hunter {
    briefing: Option<Briefing>,
    shooter: Option<Shooter>,
    dice: Option<Dice>,
    /// The colour of the checkerboard that it searches.
    colour: usize,
    /// The cells that come first.
    front: Vec<Cell>,
}

impl Player for Hunter {
    fn start(&mut self, briefing: &Briefing) {
        let dice = self.dice.insert(briefing.shot_seed.dice());
        Shooter::ready(&mut self.shooter, &briefing.rules, dice);
        self.colour = dice.below(2);
        self.briefing = Some(briefing.clone());
    }

    fn place(&mut self) -> Result<Fleet, Halt> {
        random_fleet(self.briefing.as_ref())
    }

    fn shoot(&mut self, count: usize, salvo: &mut Vec<Cell>) -> Result<(), Halt> {
        let (Some(Shooter { belief, chooser, .. }), Some(dice)) =
            (&mut self.shooter, &mut self.dice)
        else {
            return Err(not_started());
        };
        let table = belief.table();
        let chasing = match &belief.evidence {
            Evidence::Each(evidence) => !evidence.open_hits.is_empty(),
            Evidence::Counts(evidence) => {
                table.classes.iter().zip(&evidence.hits).any(|(class, hits)| hits % class.size > 0)
            }
        };
        let chances = chooser.chances(belief);
        let promising = PROMISING * greatest(chances);
        let checkered = table.classes.iter().all(|class| class.size > 1);
        let rank = |cell: usize| {
            let colour = table.points[cell].iter().map(|&at| usize::from(at)).sum::<usize>() % 2;
            match chances[cell] {
                _ if belief.is_shot(cell) => 0,
                chance if chance <= 0.0 => 1,
                chance if chasing && chance >= promising => 4,
                _ if checkered && colour == self.colour => 3,
                _ => 2,
            }
        };
        while salvo.len() < count {
            let mut best = 0;
            self.front.clear();
            for cell in table.rules.grid().cells().filter(|cell| !salvo.contains(cell)) {
                let rank = rank(cell.index());
                if rank > best {
                    best = rank;
                    self.front.clear();
                }
                if rank == best {
                    self.front.push(cell);
                }
            }
            salvo.push(dice.pick(&self.front).copied().unwrap_or_default());
        }
        Ok(())
    }

    fn observe(&mut self, event: Event<'_>) {
        if let Some(shooter) = &mut self.shooter {
            shooter.belief.observe(event);
        }
    }
}
