use gridfront_ai::battle::Strength;
use gridfront_play::SaveFile;
use gridfront_play::battle::{Contestant, Refusal, Session, typed_moves, words};
use gridfront_rules::battle::{Ending, Mark, Move, RuleSet, Script, Seat};
use gridfront_rules::{Record, Seed};

const LAID: &str = "put Boat EAST A1; put Boat EAST A5; endput";

fn pond(keys: &str) -> RuleSet {
    let craft = "craft = [{ name = 'Boat', shape = '##', facing = 'east', count = 2 }]";
    RuleSet::from_toml(&format!("version = 1\nname = 'pond'\nboard = [5, 5]\n{keys}\n{craft}"))
        .unwrap()
}

/// Types lines, separated by `;`, as the first seat or whichever person is due.
fn type_in(session: &mut Session, lines: &str) -> Result<(), Refusal> {
    for line in lines.split(';') {
        let seat = session.person_due().unwrap();
        session.submit_all(seat, &typed_moves(line, &session.view(seat)).unwrap())?;
        while session.program_due().is_some() {
            session.advance().unwrap();
        }
    }
    Ok(())
}

fn against_script(keys: &str, shots: &str) -> Session {
    let script = Script::parse("script", &format!("{LAID};{shots}").replace(';', "\n")).unwrap();
    let seated = [Contestant::person(), Contestant::program("script", Box::new(script))];
    let mut session = Session::new(pond(keys), Seed::new(1), seated).unwrap();
    type_in(&mut session, LAID).unwrap();
    session
}

fn two_people(keys: &str) -> Session {
    let seated = [Contestant::person(), Contestant::person()];
    let mut session = Session::new(pond(keys), Seed::new(1), seated).unwrap();
    type_in(&mut session, &format!("{LAID};{LAID}")).unwrap();
    session
}

#[test]
fn a_person_who_picks_a_known_cell_is_asked_again() {
    let mut session = two_people("touching = false\nshots = 2");
    type_in(&mut session, "A1 B1; 2 2, 3 3").unwrap();
    for (line, why) in [
        ("A1", "A1 has been shot already"),
        ("C2", "C2 lies beside a wreck, so it is water"),
        ("E5 E5", "E5 is in this salvo already"),
    ] {
        assert_eq!(type_in(&mut session, line).unwrap_err().to_string(), why);
        assert_eq!(session.view(Seat::First).aimed(), []);
    }
}

#[test]
fn known_water_may_fill_the_last_salvo() {
    let mut session = two_people("touching = false\nshots = 4");
    for salvo in ["A1 B1 D1 E1", "D2 E2 A3 B3", "C3 D3 E3 A4", "B4 C4 D4 E4", "C5 D5 E5 A5"] {
        type_in(&mut session, &format!("{salvo};{salvo}")).unwrap();
    }
    assert!(type_in(&mut session, "C1 B5 C2 A2").is_err());
    type_in(&mut session, "B5 C1 C2 A2").unwrap();
    assert_eq!(session.record().game.outcome().unwrap().winner, Some(Seat::First));
}

#[test]
fn the_computer_agrees_to_stop_unless_it_is_behind() {
    let mut session = against_script("", "shoot C3; shoot A1; shoot B1");
    type_in(&mut session, "A1; B1").unwrap();
    assert_eq!(type_in(&mut session, "stop"), Err(Refusal::StopDeclined));
    type_in(&mut session, "E3; stop").unwrap();
    let ending =
        words::ending(&session.record().game, &words::seat_names(&session.record().players));
    assert_eq!(ending.unwrap(), "The game was stopped. A draw, 2 points to 2.");
}

#[test]
fn two_people_must_both_agree_to_stop() {
    let mut session = two_people("");
    type_in(&mut session, "stop; stop; C3").unwrap();
    assert_eq!(session.stop_offer(), Some(Seat::First));
    type_in(&mut session, "C3").unwrap();
    assert_eq!(session.stop_offer(), None);
    type_in(&mut session, "stop").unwrap();
    session.submit(Seat::Second, &Move::Exit).unwrap();
    assert_eq!(session.record().game.outcome().unwrap().ending, Ending::Stopped(Seat::Second));
}

#[test]
fn nobody_moves_for_the_computer() {
    let mut session = against_script("", "");
    assert_eq!(session.submit(Seat::Second, &Move::Resign), Err(Refusal::NotAPerson));
}

#[test]
fn a_game_resumed_from_its_file_after_every_move_reaches_its_end() {
    for rules in ["classic", "salvo", "skirmish3d"].map(|name| RuleSet::builtin(name).unwrap()) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.record");
        let seated = || [Contestant::person(), Contestant::builtin(Strength::Hunter)];
        let mut session = Session::new(rules.clone(), Seed::new(4), seated()).unwrap();
        session.save_to(SaveFile::create(&path)).unwrap();
        type_in(&mut session, "shuffle; endput").unwrap();
        while session.person_due().is_some() {
            let view = session.view(Seat::First);
            let (file, Record::Battle(record)) = SaveFile::open(&path).unwrap() else { panic!() };
            session = Session::resume(record.game, seated()).unwrap();
            session.save_to(file).unwrap();
            assert_eq!(session.view(Seat::First), view);
            let open = |cell: &_| {
                view.target().mark(*cell) == Mark::Unknown && !view.aimed().contains(cell)
            };
            type_in(&mut session, &rules.grid().label(rules.grid().cells().find(open).unwrap()))
                .unwrap();
        }
        assert_eq!(session.record().game.outcome().unwrap().ending, Ending::FleetDestroyed);
        assert!(!session.record().to_string().contains("repeat"));
    }
}

#[test]
fn a_save_that_another_program_changed_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.record");
    let mut session = two_people("");
    session.save_to(SaveFile::create(&path)).unwrap();
    std::fs::write(&path, "my notes").unwrap();
    type_in(&mut session, "C3").unwrap();
    assert!(session.save_failure().unwrap().to_string().contains("another program"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "my notes");
}

#[test]
fn a_rematch_swaps_the_seats() {
    let session = against_script("", "").rematch(Seed::new(2)).unwrap();
    assert_eq!(
        (session.person_due(), session.program_due()),
        (Some(Seat::Second), Some(Seat::First))
    );
}
