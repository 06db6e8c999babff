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
    events.iter().any(|event| {
        match *event {
        Happening::Ended(outcome) => matches!(outcome, Outcome::Lost { .. }),
        Happening::Moved { to: at, .. } => {
            legal.iter().any(|action| {
 matches!(*action, Action::Place { at: perch, .. } | Action::Fly { to: perch, .. } if perch == at)
})
        }
        Happening::BeeStung { at, left: 0, .. } => legal.iter().any(|action| {
 matches!(*action, Action::Fly { from: tile, .. } | Action::Push { at: tile } if tile == at)
}),
        _ => false,
    }
    })
}
