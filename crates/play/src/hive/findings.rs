//! A review of a level in words, for `hive check` and the editor.

use gridfront_ai::hive::{Effect, Measures, Review, Share};
use gridfront_rules::hive::{Bee, Feature};
use gridfront_text::list;

/// A line for each thing that a review has measured.
pub fn findings(found: &Review) -> Vec<String> {
    let mut lines: Vec<String> = found.measures.iter().flat_map(measured).collect();
    let winning = found.first_actions.iter().filter(|(_, wins)| *wins == Some(true));
    let winning: Vec<String> = winning.map(|(first, _)| format!("{first:#}")).collect();
    if !winning.is_empty() {
        let (count, of) = (winning.len(), found.first_actions.len());
        let open = match found.first_actions.iter().filter(|(_, wins)| wins.is_none()).count() {
            0 => String::new(),
            open => format!(" Undecided: {open} more."),
        };
        let winning = list(&winning, "and");
        lines.push(format!("First moves that can win, {count} of {of}: {winning}.{open}"));
    }
    lines
}

/// How many turns of some best lines are waits: in all, and up to each one's last purchase.
pub fn waits(all: Share, early: Share) -> String {
    let words = |share: Share| format!("{} of {} ({}%)", share.count, share.of, share.percent());
    format!("Turns that are waits: {}; up to the last purchase, {}.", words(all), words(early))
}

fn measured(measures: &Measures) -> impl Iterator<Item = String> {
    let bought = match &measures.purchases[..] {
        [] => "no bee".into(),
        kinds => kinds.iter().map(Bee::to_string).collect::<Vec<_>>().join(", "),
    };
    let greedy = match measures.greedy_reaches_par {
        Some(true) => "A player who thinks one move ahead reaches par.",
        Some(false) => "A player who thinks one move ahead misses par.",
        None => "The level is too large to try a player who thinks one move ahead.",
    };
    let line = [
        format!("The best line buys: {bought}."),
        waits(measures.waits, measures.early_waits),
        greedy.into(),
    ];
    let idle = measures.idle_in_tip().map(|feature| {
        format!("Note: the tip speaks of {feature}, but the par is the same without that.")
    });
    measures.effects.iter().map(effect).chain(line).chain(idle)
}

fn effect(effect: &Effect) -> String {
    match (effect.feature, effect.needed, effect.changes_par) {
        (Feature::Bee(kind), Some(true), _) => format!("  {kind:7}needed for par"),
        (Feature::Bee(kind), Some(false), _) => {
            format!("  {kind:7}not needed for par's food")
        }
        (Feature::Bee(kind), None, _) => format!("  {kind:7}undecided"),
        (other, _, Some(true)) => format!("  without {other}, the par changes"),
        (other, _, Some(false)) => format!("  without {other}, the par is the same"),
        (other, _, None) => format!("  without {other}, the par is undecided"),
    }
}
