//! The keys of a game of hive.

use gridfront_play::hive::{Plan, View};

use super::scene::list_keys;
use crate::screen::Binding;

pub(super) fn of(view: &View, plan: &Plan) -> Vec<Binding> {
    let (over, mut keys) = (view.outcome.is_some(), Vec::new());
    let (enter, word) = if view.tools.iter().all(|tool| tool.bee.is_some()) {
        ("place the bee and end the turn; or click", "place")
    } else {
        ("place, push or fly, as chosen; for a flight, first pick the bee; or click", "do it")
    };
    if view.next_level.is_some() {
        keys.push(Binding::char('n', "the next level").shown("next level"));
    }
    keys.push(
        Binding::char('b', "ask whether the game is lost; if so, go back to where it was not")
            .shown_if(view.rewind.is_some(), "rewind"),
    );
    let is_changing = plan.changing.is_some();
    keys.extend([
        Binding::char('o', "play out a position that wins by waiting")
            .shown_if(plan.is_settled && !is_changing, "play out"),
        Binding::char('U', "redo a turn, or keep the move that is being changed")
            .shown_if(view.can_redo, if is_changing { "keep" } else { "redo" }),
    ]);
    if !over {
        keys.extend([
            Binding::act(enter).shown(word),
            Binding::char('w', "wait: end the turn without a bee").shown("wait"),
            Binding::char('p', "preview what Enter would do here, or else waiting")
                .shown("preview"),
        ]);
    }
    keys.extend([
        Binding::char('t', "the plan: every turn as a table, in which a move can be changed")
            .shown("plan"),
        Binding::char('u', "undo a turn").shown("undo"),
        Binding::char('i', "hint: the next move of a best line")
            .shown_if(view.turns_held.is_none() && !over, "hint"),
        match view.tools.iter().all(|tool| tool.key <= '3') {
            true => {
                Binding::named("1 2 3", "choose a bee: busy, stingy, tanky").shown_if(!over, "bee")
            }
            false => {
                Binding::named("1-8", "choose a bee, a flight or a push").shown_if(!over, "choose")
            }
        },
        Binding::char('R', "restart the level").shown("restart"),
        Binding::char('v', "review the game so far, turn by turn").shown_if(over, "review"),
        Binding::char('W', "skip: wait until something happens").shown_if(!over, "skip"),
        Binding::tab("the next tile for what is chosen").shown_if(!over, "perch"),
        Binding::named("arrows hjkl", "move over the map; so does the mouse"),
        Binding::char(':', "type a tile, or a move such as stingy D1"),
    ]);
    keys.extend(list_keys());
    keys
}
