use gridfront_play::hive::{Advice, Ask, Budget, Day, Mode, Question, Replay, Session, Turn};
use gridfront_rules::Seed;
use gridfront_rules::hive::{Move, Score};

use super::{follow_hints, wait_to_the_end};

/// A stingy bee on B1 wins if it is bought by the third turn.
fn session() -> Session {
    let level = "version = 1\nname = 'Test'\nfood = 1\nmap = 'ho##o#N'\n\
        hornets = [{ turn = 1, health = 8, attack = 10 }]\n\
        stingy.attack = 2\ntanky = { attack = 4, armor = 50 }";
    Session::new(level.parse().unwrap())
}

fn play(session: &mut Session, moves: &str) -> Turn {
    let turns: Vec<_> =
        moves.split(',').map(|m| session.play(m.parse().unwrap()).unwrap()).collect();
    turns.last().unwrap().clone()
}

#[test]
fn sessions_and_questions_can_go_to_another_thread() {
    let mut session = std::thread::spawn(session).join().unwrap();
    let question: Question = session.question(Ask::Outlook);
    let answer = std::thread::spawn(|| question.answer()).join().unwrap();
    assert_eq!(session.accept(answer), Some(Advice::Winnable));
}

#[test]
fn a_turn_is_told_in_sentences() {
    let mut session = session();
    assert_eq!(
        play(&mut session, "stingy E1").lines,
        ["You place a stingy bee on E1.", "Hornet 1 moves to F1."]
    );
    assert_eq!(
        play(&mut session, "wait, wait").lines,
        [
            "The stingy bee on E1 stings hornet 1 for 2 (4 left).",
            "Hornet 1 stings the stingy bee on E1 for 10 and kills it."
        ]
    );
}

#[test]
fn undo_redo_and_restart_retrace_the_same_positions() {
    let mut session = session();
    let start = session.record().clone();
    assert!(!session.undo() && session.redo().is_none());
    play(&mut session, "stingy B1, wait, wait");
    let later = session.view();
    session.restart();
    assert_eq!(*session.record(), start);
    while session.redo().is_some() {}
    assert_eq!(session.view(), later);
    session.restart();
    play(&mut session, "wait");
    assert!(!session.view().can_redo);
}

#[test]
fn a_preview_is_what_the_move_then_does() {
    let mut session = session();
    let preview = session.preview("stingy B1".parse().unwrap()).unwrap();
    assert_eq!(session.view().moves, 0);
    assert_eq!(play(&mut session, "stingy B1"), preview.turn);
    assert_eq!(session.view().tiles, preview.view.tiles);
}

#[test]
fn waiting_stops_before_a_perch_or_the_game_is_lost() {
    let mut session = session();
    let stops: Vec<usize> = (0..5).map(|_| session.wait_until_something_happens().len()).collect();
    assert_eq!(stops, [1, 3, 1, 1, 0]);
}

#[test]
fn a_hint_buys_at_once_where_that_is_as_good() {
    let (chosen, leads_to) = ("stingy B1".parse().unwrap(), Score { food: 1, turn: 5 });
    assert_eq!(session().advise(Ask::Hint), Advice::Hint { chosen, leads_to, proven: true });
}

#[test]
fn a_lost_game_is_known_at_once_and_rewinds_to_the_last_chance() {
    let mut session = session();
    play(&mut session, "wait, wait");
    assert_eq!((session.advise(Ask::Outlook), session.rewind()), (Advice::Winnable, 0));
    play(&mut session, "wait");
    assert_eq!(session.advise(Ask::Outlook), Advice::Lost { undo: Some(1) });
    assert!(session.view().advice_text.unwrap().contains("Undo 1 move"));
    wait_to_the_end(&mut session);
    assert_eq!((session.advise(Ask::Hint), session.rewind()), (Advice::Lost { undo: Some(4) }, 4));
    follow_hints(&mut session);
    assert_eq!(session.view().ending.unwrap(), "Won on turn 6 with 1 food spent");
}

#[test]
fn an_answer_about_another_position_is_ignored() {
    let mut session = session();
    let answer = session.question(Ask::Hint).answer();
    play(&mut session, "wait");
    assert_eq!((session.accept(answer), session.view().advice), (None, None));
}

#[test]
fn a_spent_budget_never_calls_a_game_lost() {
    let mut session = Session::campaign(24).unwrap();
    let answer = session.question(Ask::Hint).budget(Budget::new(5, 1 << 20)).answer();
    assert_eq!(session.accept(answer), Some(Advice::Undecided));
}

#[test]
fn a_siege_has_the_same_waves_after_saving_and_after_undo() {
    let mut unbroken = Session::siege(Seed::new(3));
    let mut broken = unbroken.clone();
    while unbroken.play(Move::Wait).is_ok() {
        broken = Session::resume(broken.record().to_string().parse().unwrap());
        broken.play(Move::Wait).unwrap();
        broken.undo_moves(3);
        while broken.redo().is_some() {}
        assert!(!broken.view().coming.is_empty());
    }
    assert_eq!((broken.record(), broken.mode()), (unbroken.record(), Mode::Siege));
    assert_eq!(broken.advise(Ask::Hint), Advice::Endless);
}

#[test]
fn a_replay_shows_each_position_as_it_was_played() {
    let mut session = Session::siege(Seed::new(3));
    let mut seen = vec![(None, session.view())];
    while let Ok(turn) = session.play(Move::Wait) {
        seen.push((Some(turn), session.view()));
    }
    let replay = Replay::new(session.record().clone());
    assert_eq!((replay.last() + 1, replay.frames().count()), (seen.len(), seen.len()));
    for (number, (frame, (turn, view))) in replay.frames().zip(seen).enumerate() {
        assert_eq!(frame, replay.frame(number));
        assert_eq!(
            (frame.turn, frame.view.tiles, frame.view.coming),
            (turn, view.tiles, view.coming)
        );
    }
}

#[test]
fn the_daily_level_follows_the_date() {
    let day: Day = "2026-12-25".parse().unwrap();
    assert_eq!(Session::daily(day).view().name, "Daily 2026-12-25");
    assert!("2026-02-30".parse::<Day>().is_err());
}
