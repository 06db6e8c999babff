//! A player who thinks one move ahead. A level that it solves is too plain.

use gridfront_rules::hive::{Game, Score};

use super::state::{Choice, State};
use super::terrain::Terrain;
use super::turn::TurnEnd;

/// How the game would end if the player only waited from here. The lesser is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    Won(Score),
    Lost((u64, u64)),
}

/// Which of two losses a greedy player prefers.
#[derive(Clone, Copy)]
enum Taste {
    LastLongest,
    HurtMost,
}

/// The best win of two greedy players. Each turn, both make the move that would end best if they
/// only waited after it. Among losses, one prefers the latest, and the other the one that leaves
/// the hornets least health. The outer `None` means that `steps` turns were too few to tell.
pub(super) fn greedy_win(game: &Game, steps: u64) -> Option<Option<Score>> {
    let terrain = Terrain::new(game);
    let mut player = Greedy { terrain: &terrain, steps_left: steps };
    let start = State::new(game, &terrain);
    let longest = player.play(start.clone(), Taste::LastLongest)?;
    Some(longest.into_iter().chain(player.play(start, Taste::HurtMost)?).min())
}

struct Greedy<'a> {
    terrain: &'a Terrain,
    steps_left: u64,
}

impl Greedy<'_> {
    fn play(&mut self, mut state: State, taste: Taste) -> Option<Option<Score>> {
        let mut choices = Vec::new();
        loop {
            state.choices(self.terrain, &mut choices);
            let judged = choices
                .iter()
                .map(|&choice| Some((self.prospect(state.clone(), choice, taste)?, choice)));
            let judged: Vec<(Prospect, Choice)> = judged.collect::<Option<_>>()?;
            let &(_, best) = judged.iter().min_by_key(|(prospect, _)| prospect)?;
            match state.step(self.terrain, best) {
                TurnEnd::Won => return Some(Some(score(&state))),
                TurnEnd::Lost => return Some(None),
                TurnEnd::Open { .. } => {}
            }
        }
    }

    fn prospect(&mut self, mut state: State, mut choice: Choice, taste: Taste) -> Option<Prospect> {
        loop {
            self.steps_left = self.steps_left.checked_sub(1)?;
            match state.step(self.terrain, std::mem::replace(&mut choice, Choice::Wait)) {
                TurnEnd::Won => return Some(Prospect::Won(score(&state))),
                TurnEnd::Lost => break,
                TurnEnd::Open { .. } => {}
            }
        }
        let coming = self.terrain.coming_after(state.turn).iter().map(|(_, hornet)| hornet);
        let health = state.hornets.iter().chain(coming).map(|h| u64::from(h.health)).sum();
        let early = u64::from(self.terrain.last_turn - state.turn);
        Some(Prospect::Lost(match taste {
            Taste::LastLongest => (early, health),
            Taste::HurtMost => (health, early),
        }))
    }
}

fn score(state: &State) -> Score {
    Score { food: state.purse.spent.into(), turn: state.turn }
}
