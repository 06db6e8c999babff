//! What a level's author wants to know: its par, the bees that it needs, and its mistakes.

use gridfront_rules::hive::{BeeKind, Game, Level, Move};

use super::{Budget, Search, Solution};

/// A level, looked over. Questions that the budget left open are `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// Its best play. If proven, that is its par.
    pub solution: Solution,
    /// For each kind of bee, whether every win on the par's food buys one.
    pub needs: [(BeeKind, Option<bool>); 3],
    /// For each first move, whether the level can still be won after it.
    pub openings: Vec<(Move, Option<bool>)>,
    /// What is probably not meant, a sentence each.
    pub mistakes: Vec<String>,
}

/// Solves a level and looks it over. The budget is spent once on the par, once on the needs and
/// once on the openings; `report` follows each search as in [`Search::run_reporting`].
pub fn review(level: &Level, budget: Budget, report: &mut dyn FnMut(&Solution)) -> Review {
    let game = Game::new(level.clone());
    let share = |parts: usize| Budget { states: budget.states / parts as u64, ..budget };
    let solution = Search::new(&game).budget(budget).run_reporting(report);

    let par = solution.best.filter(|_| solution.proven);
    let needs = BeeKind::ALL.map(|kind| {
        let without = par.and_then(|par| {
            let search = Search::new(&game).without(kind).most_food(par.food).any_win();
            search.budget(share(BeeKind::ALL.len())).run_reporting(report).winnable()
        });
        (kind, without.map(|winnable| !winnable))
    });

    let first_moves = game.legal_moves();
    let openings = first_moves.iter().map(|&opening| {
        let mut opened = game.clone();
        opened.play(opening).expect("a listed move is legal");
        let winnable = match solution.winnable() {
            Some(true) => {
                let search = Search::new(&opened).any_win().budget(share(first_moves.len()));
                search.run_reporting(report).winnable()
            }
            lost_or_open => lost_or_open,
        };
        (opening, winnable)
    });
    let openings = openings.collect();

    let mut mistakes = harmless_stings(level);
    mistakes.extend(idle_parts(level));
    mistakes.extend(wrong_claims(level, &solution));
    Review { solution, needs, openings, mistakes }
}

fn on_sale(level: &Level) -> impl Iterator<Item = BeeKind> {
    BeeKind::ALL.into_iter().filter(|&kind| level.stock(kind) != Some(0))
}

fn harmless_stings(level: &Level) -> Vec<String> {
    let blunt = on_sale(level).filter(|&kind| level.species(kind).attack() == Some(0));
    let mut mistakes: Vec<String> =
        blunt.map(|kind| format!("The {kind} bee's attack is 0, so it hurts no hornet.")).collect();
    for (number, hornet) in (1..).zip(level.hornets()) {
        let perches = level.map().plots().iter();
        let perches =
            perches.filter(|plot| plot.lane == Some(hornet.lane) && plot.ground.is_perch());
        // From the nest's end, so that the hive is named only if its shelter makes the difference.
        let harmless = perches.rev().find_map(|plot| {
            let on_hive = plot.ground.is_hive();
            let unhurt =
                |&kind: &BeeKind| level.species(kind).damage_from(hornet.attack, on_hive) == 0;
            Some((on_sale(level).find(unhurt)?, if on_hive { " on the hive" } else { "" }))
        });
        if let Some((kind, place)) = harmless {
            mistakes.push(format!(
                "The sting of hornet {number} (turn {}, attack {}) rounds to 0 against a {kind} \
                 bee{place}, which can hold it for ever.",
                hornet.turn, hornet.attack
            ));
        }
    }
    mistakes
}

fn idle_parts(level: &Level) -> Vec<String> {
    let mut mistakes = Vec::new();
    for lane in (1..=level.map().lanes()).filter(|_| !level.is_siege()) {
        if level.hornets().iter().all(|hornet| hornet.lane != lane) {
            mistakes.push(format!("No hornet comes down lane {lane}."));
        }
    }
    for lane in 1..=level.map().lanes() {
        let mut plots = level.map().plots().iter();
        if !plots.any(|plot| plot.lane == Some(lane) && plot.ground.is_perch()) {
            mistakes.push(format!("Lane {lane} has no perch, so no bee can defend it."));
        }
    }
    if level.food() == 0 && level.income() == 0 {
        mistakes.push("There is no food and no income, so no bee can be bought.".into());
    }
    mistakes
}

fn wrong_claims(level: &Level, solution: &Solution) -> Vec<String> {
    let mut mistakes = Vec::new();
    let Some(last_turn) = level.last_turn() else { return mistakes };
    // A hornet is safe on its nest, so it outlives the turn of its arrival.
    for (number, hornet) in (1..).zip(level.hornets()).filter(|(_, due)| due.turn >= last_turn) {
        mistakes.push(format!(
            "Hornet {number} comes on turn {}, too late to be stung by the last turn, {last_turn}.",
            hornet.turn
        ));
    }
    match (solution.best, level.par()) {
        _ if !solution.proven => {}
        (None, _) => mistakes.push("The level cannot be won.".into()),
        (Some(best), Some(stated)) if best != stated => {
            mistakes.push(format!("The file gives the par as {stated}, but it is {best}."));
        }
        _ => {}
    }
    mistakes
}
