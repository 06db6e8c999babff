//! The one wording of what happens, for every front end.

use gridfront_rules::hive::{BeeKind, Event, Hornet, Level, Loss, Move, Outcome, Score, Species};
use gridfront_text::{list, plural};
use serde::Serialize;
use ts_rs::TS;

use super::campaign::{near_par, stars};

/// The rules in brief, a paragraph each, for a help screen.
pub const RULES: [&str; 5] = [
    "Hornets walk from their nest to your hive, a tile a turn. Kill them all to win. You lose if \
     one stands on a hive with no bee, or if the last turn passes.",
    "Each turn you buy one bee or wait. A bee goes on an empty perch; a meadow takes only a busy \
     bee. Bees are never moved or sold.",
    "Then your bees act, the new one too; food comes in; and the hornets act. A hornet that shares \
     a tile with a bee stings it, and walks on only when the bee is dead.",
    "Bees always sting the first hornet of a swarm, and never one on its nest. A bee on a hive \
     takes nine tenths of each sting, rounded down.",
    "The less food a win costs, the better, and then the earlier. Par is the best there is: match \
     it for three stars. Nothing is left to chance, and undo is free.",
];

/// Each insect by name, and what it does on any level.
pub const INSECTS: [(&str, &str); 4] = [
    ("busy", "Gathers food every turn. The only bee that can live on a meadow."),
    ("stingy", "Stings the nearest hornet on its own tile or ahead of it, at any distance."),
    ("tanky", "Stings only on its own tile, but its armor makes it a wall."),
    ("hornet", "Stings the bee on its tile, or else marches one tile."),
];

/// One turn as it was played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "HiveTurn")]
pub struct Turn {
    /// From 1.
    pub number: u32,
    /// The player's move.
    pub chosen: Move,
    /// What happened, in order, for animating. The last may be the next turn's arrivals.
    pub events: Vec<Event>,
    /// The same in sentences; never empty. If the game ended, the last one says why.
    pub lines: Vec<String>,
}

impl Turn {
    pub(super) fn new(number: u32, chosen: Move, events: Vec<Event>) -> Self {
        let mut lines: Vec<String> = steps(&events).map(|(_, line)| line).collect();
        if lines.is_empty() {
            lines.push("Nothing happens.".into());
        }
        Self { number, chosen, events, lines }
    }

    /// The events that are shown together, each time with their sentence.
    pub fn steps(&self) -> impl Iterator<Item = (&[Event], String)> {
        steps(&self.events)
    }
}

fn steps(events: &[Event]) -> impl Iterator<Item = (&[Event], String)> {
    let alike = |a: &Event, b: &Event| {
        matches!(
            (a, b),
            (Event::Moved { .. }, Event::Moved { .. })
                | (Event::Arrived { .. }, Event::Arrived { .. })
        )
    };
    events.chunk_by(alike).filter_map(|run| Some((run, sentence(run)?)))
}

/// One event in words, or a run of hornets that move or arrive.
fn sentence(run: &[Event]) -> Option<String> {
    let others = run[1..].iter().filter_map(|event| match *event {
        Event::Moved { hornet, to, .. } => Some(format!("{hornet} to {to}")),
        Event::Arrived { hornet, at } => Some(format!("{hornet} at {at}")),
        _ => None,
    });
    let with_others = |first: String| list([first].into_iter().chain(others), "and") + ".";
    let remains = |left: u32| match left {
        0 => " and kills it.".to_owned(),
        _ => format!(" ({left} left)."),
    };
    Some(match run[0] {
        Event::Placed { kind, at } => format!("You place a {kind} bee on {at}."),
        Event::HornetStung { kind, from, hornet, damage, left, .. } => {
            format!("The {kind} bee on {from} stings hornet {hornet} for {damage}{}", remains(left))
        }
        Event::Collected { harvest: 0, income } => format!("Income brings {income} food."),
        Event::Collected { harvest, income: 0 } => format!("Busy bees bring {harvest} food."),
        Event::Collected { harvest, income } => {
            format!("Busy bees bring {harvest} food, and income {income}.")
        }
        Event::BeeStung { hornet, kind, at, damage, left } => {
            format!("Hornet {hornet} stings the {kind} bee on {at} for {damage}{}", remains(left))
        }
        Event::Moved { hornet, to, .. } => with_others(format!("Hornet {hornet} moves to {to}")),
        Event::Arrived { hornet, at } => {
            with_others(format!("Next, hornet {hornet} arrives at {at}"))
        }
        Event::Ended(Outcome::Won(_)) => "No hornet is left.".into(),
        Event::Ended(Outcome::Lost { cause: Loss::HiveTaken { at }, .. }) => {
            format!("The hive on {at} has no bee, and the hornets take it.")
        }
        Event::Ended(Outcome::Lost { cause: Loss::OutOfTurns, .. }) => {
            "That was the last turn, and hornets are left.".into()
        }
        _ => return None,
    })
}

/// The insects on a tile, unless there are none.
pub(super) fn insects(bee: Option<(BeeKind, u32)>, swarm: &[Hornet]) -> Option<String> {
    let bee = bee.map(|(kind, health)| format!("{kind} bee, health {health}"));
    let hornets = swarm.iter().map(|hornet| {
        format!("hornet {}, health {}, attack {}", hornet.number, hornet.health, hornet.attack)
    });
    let insects: Vec<String> = bee.into_iter().chain(hornets).collect();
    (!insects.is_empty()).then(|| insects.join("; "))
}

/// What a kind of bee does on this level.
pub(super) fn about(level: &Level, kind: BeeKind) -> String {
    match level.species(kind) {
        Species::Stingy { attack } => format!("stings for {attack}, any distance toward the nest"),
        Species::Tanky { attack, armor: 0 } => format!("stings for {attack} on its own tile"),
        tanky @ Species::Tanky { attack, .. } => {
            let share = tanky.damage_from(100, false);
            format!("stings for {attack} on its own tile; takes {share}% of a sting")
        }
        _ => format!("gathers {} food a turn", BeeKind::HARVEST),
    }
}

/// How a win compares with the par, and what the next star takes.
pub(super) fn verdict(score: Score, par: Score) -> String {
    match stars(score, par) {
        3 => "Three stars: that is par, and nobody can do better.".into(),
        2 if score.food == par.food => {
            let sooner = plural(score.turn - par.turn, "turn");
            format!("Two stars. That is par's food; win {sooner} sooner for the third.")
        }
        2 => format!("Two stars. The third is for par: {par}."),
        _ => format!("One star. Two are for {} food or less, three for par: {par}.", near_par(par)),
    }
}
