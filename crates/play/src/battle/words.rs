//! How every front end says what happens in a game.

use gridfront_ai::battle::{HeatMap, Review};
use gridfront_rules::battle::{
    Chart, Ending, Game, Grid, PublicView, Report, RuleSet, Salvo, Seat, ShotResult,
};
use gridfront_text::{list, plural};

/// A rule set in a few sentences.
pub fn rules_summary(rules: &RuleSet) -> Vec<String> {
    let touch = if rules.touching() { "may touch" } else { "may not touch, even diagonally" };
    let fleet = match rules.free_fleet() {
        true => "whatever craft it likes".to_owned(),
        false => fleet(rules, |kind| rules.kinds()[kind].count),
    };
    let told = match rules.report() {
        Report::Counts => "how many hits each kind of craft took, but not which shots hit",
        _ => "what each shot did, and the name of a craft that you destroy",
    };
    vec![
        format!("The board is {}, and each side hides {fleet} on its own.", rules.grid()),
        format!("Craft {touch}. A turn is {}; you are told {told}.", plural(rules.shots(), "shot")),
        "Destroy the other fleet first to win. If both sides agree to stop, the higher score wins."
            .to_owned(),
    ]
}

/// The kinds with `count` of each, as in `Carrier, 2 x Cruiser`.
pub fn fleet(rules: &RuleSet, count: impl Fn(usize) -> usize) -> String {
    let named = rules.kinds().iter().enumerate().filter_map(|(index, kind)| match count(index) {
        0 => None,
        1 => Some(kind.title.clone()),
        several => Some(format!("{several} x {}", kind.title)),
    });
    Some(list(named, "and")).filter(|text| !text.is_empty()).unwrap_or_else(|| "none".to_owned())
}

/// What a salvo did: `B7 miss`, `C2 destroyed the Cruiser`, `A1, A2, A3: 2 hits on Carrier`.
pub fn salvo(rules: &RuleSet, salvo: &Salvo) -> String {
    let labels = salvo.cells.iter().map(|&cell| rules.grid().label(cell));
    if rules.report() == Report::Counts {
        return format!("{}: {}", labels.collect::<Vec<_>>().join(", "), hits(rules, &salvo.hits));
    }
    let shots = labels.zip(&salvo.results).map(|(label, result)| match *result {
        ShotResult::Water => format!("{label} miss"),
        ShotResult::Hit => format!("{label} hit"),
        ShotResult::Repeat => format!("{label} again, wasted"),
        ShotResult::Destroyed(kind) => {
            format!("{label} destroyed the {}", rules.kinds()[usize::from(kind)].title)
        }
    });
    shots.collect::<Vec<_>>().join(", ")
}

/// The counts of a salvo: `no hits`, `2 hits on Carrier and 1 hit on Cruiser`.
pub fn hits(rules: &RuleSet, hits: &[u8]) -> String {
    let struck = rules.kinds().iter().zip(hits).filter(|(_, hits)| **hits > 0);
    let text =
        list(struck.map(|(kind, n)| format!("{} on {}", plural(n, "hit"), kind.title)), "and");
    if text.is_empty() { "no hits".to_owned() } else { text }
}

/// Every salvo so far in the order of firing, with its shooter.
pub fn log(view: &PublicView) -> impl Iterator<Item = (Seat, &Salvo)> {
    let turns = 0..view.chart(Seat::First).salvos().len();
    turns.flat_map(move |turn| {
        Seat::BOTH
            .into_iter()
            .filter_map(move |seat| Some((seat, view.chart(seat).salvos().get(turn)?)))
    })
}

/// What to call the seats on one screen: `You` for a lone person, `Player 1` and `Player 2` for
/// two, and a program by its name. `players` is as in a record.
pub fn seat_names(players: &[String; 2]) -> [String; 2] {
    Seat::BOTH.map(|seat| {
        let (own, number) = (&players[seat.index()], seat.index() + 1);
        match (own.eq_ignore_ascii_case(super::Contestant::HUMAN), players[0] == players[1]) {
            (true, true) => format!("Player {number}"),
            (true, false) => "You".to_owned(),
            (false, true) => format!("{own} {number}"),
            (false, false) => own.clone(),
        }
    })
}

/// How a finished game ended, in a sentence or two; `None` while it runs.
pub fn ending(game: &Game, names: &[String; 2]) -> Option<String> {
    let outcome = game.outcome()?;
    let name = |seat: Seat| &names[seat.index()];
    let forfeit = |seat| {
        let reason = game.forfeit_reason(seat)?.trim_end_matches('.');
        Some(format!("{} forfeited: {reason}. ", name(seat)))
    };
    let cause = match (outcome.ending, outcome.winner) {
        (Ending::Stopped(_), _) => "The game was stopped. ".to_owned(),
        (Ending::ShotLimit, _) => "The limit on shots was reached. ".to_owned(),
        (Ending::Resigned, Some(winner)) => format!("{} resigned. ", name(winner.other())),
        _ => Seat::BOTH.into_iter().filter_map(forfeit).collect(),
    };
    let points = |seat: Seat| {
        let own = plural(outcome.scores[seat.index()], "point");
        format!("{own} to {}", outcome.scores[seat.other().index()])
    };
    let result = match outcome.winner {
        Some(winner) if outcome.ending == Ending::FleetDestroyed => {
            let shots = plural(outcome.shots[winner.index()], "shot");
            format!("{} won in {shots}, {}.", name(winner), points(winner))
        }
        Some(winner) if matches!(outcome.ending, Ending::Resigned | Ending::Forfeit) => {
            format!("{} won.", name(winner))
        }
        Some(winner) => format!("{} won, {}.", name(winner), points(winner)),
        None if outcome.ending == Ending::Forfeit => "Both lose.".to_owned(),
        None => format!("A draw, {}.", points(Seat::First)),
    };
    Some(cause + &result)
}

/// A chance in whole percent, where 0 and 100 are kept for what is certain.
pub fn percent(chance: f32) -> u8 {
    match chance {
        ..=0.0 => 0,
        1.0.. => 100,
        _ => ((chance * 100.0).round() as u8).clamp(1, 99),
    }
}

/// The best cells of a heat map, or that none is better than another.
pub fn hint(chart: &Chart, heat: &HeatMap) -> String {
    let grid = chart.rules().grid();
    let best = heat.best(chart.salvo_size().max(3));
    let chances = best.iter().map(|&cell| (grid.label(cell), percent(heat.chance(cell))));
    let top = best.first().map_or(0, |&cell| percent(heat.chance(cell)));
    let mut open = grid.cells().filter(|&cell| !chart.is_shot(cell));
    if open.all(|cell| percent(heat.chance(cell)) == top) {
        return format!("Every cell that is left has the same chance, {top}%.");
    }
    format!("Best: {}.", list(chances.map(|(label, chance)| format!("{label} {chance}%")), "and"))
}

/// A review in a few sentences: how good the shots were, the worst misses, and captain's count.
pub fn review(grid: Grid, review: &Review) -> Vec<String> {
    let hits = review.shots.iter().filter(|shot| shot.hit).count();
    let mut lines = vec![format!(
        "{}, {}. They had {}% of the best chances on offer.",
        plural(review.shots.len(), "shot"),
        plural(hits, "hit"),
        percent(review.accuracy()),
    )];
    lines.extend(review.worst(3).iter().map(|shot| {
        let (cell, best) = (grid.label(shot.cell), grid.label(shot.best));
        let (chance, best_chance) = (percent(shot.chance), percent(shot.best_chance));
        format!("Shot {} at {cell} had {chance}%, when {best} had {best_chance}%.", shot.number)
    }));
    lines.extend(
        review
            .captain_shots
            .map(|shots| format!("captain needs {} for the same layout.", plural(shots, "shot"))),
    );
    lines
}
