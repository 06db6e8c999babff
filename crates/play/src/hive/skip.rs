//! Where waiting until something happens stops.

use gridfront_rules::hive::{Action, Bee, Game, Happening, Outcome};

/// Whether a person who has waited since `start` should look again, after a turn with these
/// `events`: an insect has died, a hornet has arrived or reached a bee, a new kind of bee can be
/// bought, or one more wait would lose the game, a perch, or a bee that could
/// be saved.
pub(super) fn should_stop(start: &Game, now: &Game, events: &[Happening]) -> bool {
    let on_sale = kinds_on_sale(start);
    events.iter().any(|event| is_news(now, event))
        || kinds_on_sale(now).iter().any(|kind| !on_sale.contains(kind))
        || is_last_chance(now)
}

fn kinds_on_sale(game: &Game) -> Vec<Bee> {
    game.legal_actions().into_iter().filter_map(Action::purchase).collect()
}

fn is_news(game: &Game, event: &Happening) -> bool {
    match *event {
        Happening::HornetStung { left, .. }
        | Happening::BeeStung { left, .. }
        | Happening::Burned { left, .. } => left == 0,
        Happening::Moved { to, .. } => game.guard_at(to).is_some(),
        Happening::Collected { .. } | Happening::Aimed { .. } => false,
        _ => true,
    }
}

fn is_last_chance(game: &Game) -> bool {
    let events = game.clone().act(Action::Wait).unwrap_or_default();
    let legal = game.legal_actions();
    let can_land_on = |tile| {
        legal.iter().any(|action| match *action {
            Action::Place { at, .. } | Action::Fly { to: at, .. } => at == tile,
            _ => false,
        })
    };
    let can_save = |tile| {
        legal.iter().any(|action| match *action {
            Action::Fly { from: at, .. } | Action::Push { at } => at == tile,
            _ => false,
        })
    };
    events.iter().any(|event| match *event {
        Happening::Ended(outcome) => matches!(outcome, Outcome::Lost { .. }),
        Happening::Moved { to, .. } => can_land_on(to),
        Happening::BeeStung { at, left: 0, .. } => can_save(at),
        _ => false,
    })
}
