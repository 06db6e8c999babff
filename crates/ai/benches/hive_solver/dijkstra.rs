//! The baseline: Dijkstra over (food spent, turn), dropping equal boards with less food.

use std::collections::{BTreeMap, HashMap};

use gridfront_rules::hive::{Game, Score};

use crate::state::{Purse, State};
use crate::terrain::Terrain;
use crate::turn::TurnEnd;

type Board = Box<[u8]>;

#[derive(Default)]
pub(crate) struct Baseline {
    pub(crate) best: Option<Score>,
    pub(crate) proven: bool,
    /// Boards stored, each counted once however often a better purse reached it.
    pub(crate) states: u64,
    pub(crate) steps: u64,
}

/// Searches until it has stored `cap` states. The benchmark's levels have no stock or meadows,
/// so a purse is only its food and what was spent.
pub(crate) fn solve(game: &Game, cap: u64) -> Baseline {
    let terrain = Terrain::new(game);
    let mut state = State::new(game, &terrain);
    let (mut child, mut choices, mut board) = (state.clone(), Vec::new(), Vec::new());
    let mut seen: Vec<HashMap<Board, Purse>> = vec![HashMap::new(); terrain.last_turn as usize + 1];
    let mut queue: BTreeMap<Score, Vec<(Board, Purse)>> = BTreeMap::new();
    state.pack(&mut board);
    queue.insert(Score { food: 0, turn: 1 }, vec![(board[..].into(), state.purse)]);

    let covers = |a: &Purse, b: &Purse| a.spent <= b.spent && a.food >= b.food;
    let mut found = Baseline::default();
    while let Some((cost, entries)) = queue.pop_first()
        && found.best.is_none_or(|best| cost < best)
    {
        for (packed, purse) in entries {
            let known = seen[cost.turn as usize].get(&packed);
            if known.is_some_and(|known| *known != purse && covers(known, &purse)) {
                continue;
            }
            (state.turn, state.purse) = (cost.turn, purse);
            state.unpack(&packed);
            state.choices(&terrain, &mut choices);
            for &choice in &choices {
                child.copy_from(&state);
                found.steps += 1;
                let fate = child.step(&terrain, choice);
                let cost = Score { food: child.purse.spent.into(), turn: child.turn };
                if fate == TurnEnd::Won {
                    found.best = found.best.into_iter().chain([cost]).min();
                } else if fate != TurnEnd::Lost {
                    child.pack(&mut board);
                    let boards = &mut seen[child.turn as usize];
                    if boards.get(&board[..]).is_none_or(|known| !covers(known, &child.purse)) {
                        let new = boards.insert(board[..].into(), child.purse).is_none();
                        found.states += u64::from(new);
                        queue.entry(cost).or_default().push((board[..].into(), child.purse));
                    }
                }
            }
            if found.states >= cap {
                return found;
            }
        }
    }
    Baseline { proven: true, ..found }
}
