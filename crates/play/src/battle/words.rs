//! How every front end says what happens in a game.

use gridfront_rules::battle::{Ending, Game, PublicView, Report, RuleSet, Salvo, Seat, ShotResult};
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
        Some(winner) => format!("{} won, {}.", name(winner), points(winner)),
        None if outcome.ending == Ending::Forfeit => "Both lose.".to_owned(),
        None => format!("A draw, {}.", points(Seat::First)),
    };
    Some(cause + &result)
}
