//! The player that searches, hides its fleet and learns.

use std::sync::Arc;

use gridfront_rules::battle::{Briefing, Cell, Event, Fleet, Halt, Player};

use super::atlas::Spot;
use super::belief::Belief;
use super::captain::Battery;
use super::endgame;
use super::habits::Habits;
use super::hiding::hidden_fleet;
use super::room::Prior;
use super::unbriefed;
use super::weights::Weights;

/// The player behind [`Strength::Admiral`](super::Strength::Admiral).
#[derive(Default)]
pub struct Admiral {
    briefing: Option<Briefing>,
    battery: Option<Battery>,
    habits: Option<Habits>,
    /// The opponent's last layout, which is learnt from when the next game starts.
    revealed: Vec<Spot>,
}

impl Admiral {
    /// Whether it expects anything but a uniform layout in this game.
    pub fn suspects_habits(&self) -> bool {
        let known = self.battery.as_ref().zip(self.habits.as_ref());
        known.is_some_and(|(battery, habits)| !Arc::ptr_eq(&battery.belief.prior, &habits.uniform))
    }
}

impl Player for Admiral {
    fn start(&mut self, briefing: &Briefing) {
        let rules = &briefing.rules;
        if self.habits.take_if(|habits| habits.uniform.atlas.rules != *rules).is_some() {
            self.revealed.clear();
        }
        let habits = self.habits.get_or_insert_with(|| Habits::new(Prior::uniform(rules)));
        if !self.revealed.is_empty() {
            habits.learn(&self.revealed);
            self.revealed.clear();
        }
        let battery = Battery::ready(&mut self.battery, rules, &mut briefing.shot_seed.dice());
        battery.belief = Belief::new(habits.prior());
        self.briefing = Some(briefing.clone());
    }

    fn place(&mut self) -> Result<Fleet, Halt> {
        let (briefing, habits) =
            self.briefing.as_ref().zip(self.habits.as_ref()).ok_or_else(unbriefed)?;
        Ok(hidden_fleet(&habits.uniform, &mut briefing.layout_seed.dice())?)
    }

    fn shoot(&mut self, count: usize, salvo: &mut Vec<Cell>) -> Result<(), Halt> {
        let battery = self.battery.as_mut().ok_or_else(unbriefed)?;
        battery.aim(count, &mut Weights::fitted(&battery.belief.atlas().rules));
        endgame::improve(battery);
        salvo.extend(battery.cells());
        Ok(())
    }

    fn observe(&mut self, event: Event<'_>) {
        let Some(battery) = &mut self.battery else { return };
        match event {
            Event::Reveal(craft) => self.revealed.extend(battery.belief.atlas().spot_of(craft)),
            _ => battery.belief.observe(event),
        }
    }
}
