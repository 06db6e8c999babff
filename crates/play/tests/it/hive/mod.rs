mod campaign;
mod progress;
mod session;

use gridfront_play::hive::{Advice, Ask, Session};
use gridfront_rules::hive::Move;

fn follow_hints(session: &mut Session) {
    while !session.is_over() {
        let advice = session.advise(Ask::Hint);
        let Advice::Hint { chosen, proven: true, .. } = advice else { panic!("{advice:?}") };
        session.play(chosen).unwrap();
    }
}

fn wait_to_the_end(session: &mut Session) {
    while session.play(Move::Wait).is_ok() {}
}
