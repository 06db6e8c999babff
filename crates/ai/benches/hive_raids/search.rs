//! A beam search for the raids. Like a player, it sees only the hornets that have been announced.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use gridfront_rules::hive::{Action, Game};

const DEPTH: usize = 8;

/// The first action of the most promising line, among `width` that are followed each turn.
pub(crate) fn choose(game: &Game, width: usize) -> Action {
    let mut beam: Vec<(Option<Action>, Game)> = vec![(None, game.clone())];
    for _ in 0..DEPTH {
        let (mut next, mut seen) = (Vec::new(), HashSet::new());
        for (first, game) in &beam {
            for action in game.legal_actions() {
                let mut after = game.clone();
                after.act(action).expect("a listed action is legal");
                let (worth, fingerprint) = judge(&after);
                if after.outcome().is_none() && seen.insert(fingerprint) {
                    next.push((worth, first.or(Some(action)), after));
                }
            }
        }
        if next.is_empty() {
            break;
        }
        next.sort_by_key(|&(worth, ..)| Reverse(worth));
        beam = next.into_iter().take(width).map(|(_, first, game)| (first, game)).collect();
    }
    beam[0].0.unwrap_or(Action::Wait)
}

/// Bees, food and fires count for a position, and hornets against it, the more the nearer.
fn judge(game: &Game) -> (i64, u64) {
    let (mut worth, mut hasher) = (6 * game.food() as i64, DefaultHasher::new());
    for lane in game.level().map().plots().chunk_by(|a, b| a.lane == b.lane) {
        for (tile, plot) in lane.iter().enumerate() {
            let (guard, burns) = (game.guard_at(plot.spot), game.burns_at(plot.spot));
            (guard.map(|bee| (bee.kind, bee.health, bee.aimed)), burns).hash(&mut hasher);
            worth += 12 * i64::from(burns);
            if let Some(bee) = guard {
                let cost = game.level().offer(bee.kind).cost();
                worth += i64::from(7 * cost + 3 * cost * bee.health / bee.full_health);
            }
            for hornet in game.hornets_at(plot.spot) {
                (hornet.number, hornet.health).hash(&mut hasher);
                worth -= i64::from(hornet.health + 2) * (2 * lane.len() - tile) as i64 / 3;
            }
        }
    }
    (worth, hasher.finish())
}
