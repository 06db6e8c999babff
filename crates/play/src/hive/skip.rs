//! Where waiting until something happens stops.

use gridfront_rules::hive::{BeeKind, Event, Game, Move, Outcome};

/// Whether a person who has waited since `start` should look again, after a turn with these
/// `events`: an insect has died, a hornet has arrived or reached a bee, a new kind of bee can be
/// bought, or one more wait would lose the game or a perch.
pub(super) fn should_stop(start: &Game, now: &Game, events: &[Event]) -> bool {
    let on_sale = kinds_on_sale(start);
    events.iter().any(|event| is_news(now, event))
        || kinds_on_sale(now).iter().any(|kind| !on_sale.contains(kind))
        || is_last_chance(now)
}

fn kinds_on_sale(game: &Game) -> Vec<BeeKind> {
    let kinds = game.legal_moves().into_iter().filter_map(|chosen| match chosen {
        Move::Place { kind, .. } => Some(kind),
        Move::Wait => None,
    });
    kinds.collect()
}

fn is_news(game: &Game, event: &Event) -> bool {
    match *event {
        Event::HornetStung { left, .. } | Event::BeeStung { left, .. } => left == 0,
        Event::Moved { to, .. } => game.bee_at(to).is_some(),
        Event::Collected { .. } => false,
        _ => true,
    }
}

fn is_last_chance(game: &Game) -> bool {
    let events = game.clone().play(Move::Wait).unwrap_or_default();
    events.iter().any(|event| match *event {
        Event::Ended(outcome) => matches!(outcome, Outcome::Lost { .. }),
        Event::Moved { to: at, .. } => {
            BeeKind::ALL.into_iter().any(|kind| game.check(Move::Place { kind, at }).is_ok())
        }
        _ => false,
    })
}
