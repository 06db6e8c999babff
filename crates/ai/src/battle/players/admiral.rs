//! The player that searches, hides its fleet and learns.

use std::sync::Arc;

use gridfront_rules::battle::{Briefing, Cell, Event, Fleet, Halt, Player};

use super::aiming::Weights;
use super::captain::Shooter;
use super::endgame;
use super::habits::Habits;
use super::hiding::hidden_fleet;
use super::random::not_started;
use crate::battle::counting::{Belief, Prior, Spot};

/// The player behind [`Strength::Admiral`](super::Strength::Admiral).
#[derive(Default)]
pub struct Admiral {
    briefing: Option<Briefing>,
    shooter: Option<Shooter>,
    habits: Option<Habits>,
    /// The opponent's last layout, which is learnt from when the next game starts.
    revealed: Vec<Spot>,
}

impl Admiral {
    /// Whether it expects anything but a uniform layout in this game.
    pub fn sees_habits(&self) -> bool {
        let known = self.shooter.as_ref().zip(self.habits.as_ref());
        known.is_some_and(|(shooter, habits)| !Arc::ptr_eq(&shooter.belief.prior, &habits.uniform))
    }
}

impl Player for Admiral {
    fn start(&mut self, briefing: &Briefing) {
        let rules = &briefing.rules;
        if self.habits.take_if(|habits| habits.uniform.table.rules != *rules).is_some() {
            self.revealed.clear();
        }
        let habits = self.habits.get_or_insert_with(|| Habits::new(Prior::uniform(rules)));
        if !self.revealed.is_empty() {
            habits.learn(&self.revealed);
            self.revealed.clear();
        }
        let shooter = Shooter::ready(&mut self.shooter, rules, &mut briefing.shot_seed.dice());
        shooter.belief = Belief::new(habits.prior());
        self.briefing = Some(briefing.clone());
    }

    fn place(&mut self) -> Result<Fleet, Halt> {
        let (briefing, habits) =
            self.briefing.as_ref().zip(self.habits.as_ref()).ok_or_else(not_started)?;
        Ok(hidden_fleet(&habits.uniform, &mut briefing.layout_seed.dice())?)
    }

    fn shoot(&mut self, count: usize, salvo: &mut Vec<Cell>) -> Result<(), Halt> {
        let shooter = self.shooter.as_mut().ok_or_else(not_started)?;
        shooter.aim(count, &mut Weights::fitted(&shooter.belief.table().rules));
        endgame::improve(shooter);
        salvo.extend(shooter.cells());
        Ok(())
    }

    fn observe(&mut self, event: Event<'_>) {
        let Some(shooter) = &mut self.shooter else { return };
        match event {
            Event::Reveal(craft) => self.revealed.extend(shooter.belief.table().spot_of(craft)),
            _ => shooter.belief.observe(event),
        }
    }
}
