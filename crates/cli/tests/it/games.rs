use crate::support::Home;

#[test]
fn stars_sieges_and_games_move_to_another_computer_once() {
    let (here, there) = (Home::new(), Home::new());
    here.run("play hive --level 1", here.run("hive solve 1", ""));
    here.run("play hive --siege --seed 5", "skip\n".repeat(40));
    here.run("play classic --seed 1", "shuffle\nendput\nA1\n");
    assert!(here.run("games export mine.json", "").contains("3 games"));
    assert!(here.fail("games export mine.json").contains("exists already"));

    there.write("mine.json", std::fs::read_to_string(here.path("mine.json")).unwrap());
    assert!(there.run("games import mine.json", "").contains("3 games; 0 more"));
    assert!(there.run("games import mine.json", "").contains("0 games; 3 more"));
    assert_eq!(there.run("hive levels", ""), here.run("hive levels", ""));
    assert_eq!(there.run("games", "").lines().count(), 3);
    assert!(there.run("play classic --resume", "log\n").contains("You: A1 miss"));
}

#[test]
fn what_cannot_be_imported_is_named() {
    let home = Home::new();
    home.write("notes.json", "[1, 2]");
    assert!(home.fail("games import notes.json").contains("notes.json: this is not an export"));
    home.write("torn.json", r#"{"version": 1, "games": ["milk"], "hive": {"siege": 9}}"#);
    assert!(home.fail("games import torn.json").contains("game 1: line 1"));
    assert!(home.run("hive levels", "").contains("from a browser"));
}

#[test]
fn a_record_that_cannot_be_written_fails_both_games_alike() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    for (game, prompt, moves) in
        [("hive", "Your move:", "wait\n"), ("classic", "place>", "shuffle\n")]
    {
        let home = Home::new();
        let mut command = home.process(&format!("play {game} --record game"));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.find(|line| line.as_ref().unwrap() == prompt).unwrap().unwrap();
        home.write("game", "another program's");
        child.stdin.take().unwrap().write_all(moves.as_bytes()).unwrap();
        lines.for_each(drop);
        assert_eq!(child.wait().unwrap().code(), Some(1), "{game}");
    }
}
