use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use gridfront_rules::battle::RuleSet;

use crate::support::Home;

/// Places at random and shoots at every cell in order; known cells are refused and passed over.
fn sweep(rules: &RuleSet) -> String {
    let cells = rules.grid().cells().map(|cell| rules.grid().label(cell) + "\n");
    format!("put random\nendput\n{}", cells.collect::<String>())
}

fn utf16(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_rule_set_plays_to_its_end_and_replays() {
    for name in RuleSet::builtin_names() {
        let home = Home::new();
        let moves = sweep(&RuleSet::builtin(name).unwrap());
        let shown = home.run(&format!("play {name} --seed 1 --record game"), moves);
        let ending = shown.lines().last().unwrap();
        assert!(ending.contains(" won in "), "{name}: {ending}");
        assert_eq!(home.run("replay game", "").lines().last(), Some(ending));
    }
}

#[test]
fn a_mistyped_move_is_explained_and_asked_for_again() {
    let typed =
        "put Carier east a1\nput Carrier east h1\nendput\nshuffle\nendput\nshot 1 1\nz9\nb2\nb2\n";
    let shown = Home::new().run("play classic --seed 1", typed);
    for expected in [
        "did you mean `Carrier`?",
        "K1 (10, 0) is off the board",
        "the fleet still lacks Carrier, Battleship",
        "did you mean `shoot`?",
        "Z9 (25, 8) is off the board",
        "B2 has been shot already",
    ] {
        assert!(shown.contains(expected), "{expected}");
    }
}

#[test]
fn the_coach_gives_hints_and_a_review() {
    let home = Home::new();
    let shown =
        home.run("play classic --seed 1 --record game", "shuffle\nendput\nhint\nA1\nresign\n");
    assert!(shown.contains("The chance of a hit, in percent") && shown.contains("The coach would"));
    let review = home.run("replay game --review", "");
    assert!(review.contains("   1  A1    miss        8%"), "{review}");
}

#[test]
fn an_unfinished_record_gives_no_fleet_away() {
    let home = Home::new();
    home.run("play classic --record game", "shuffle\nendput\nA1\n");
    assert!(!home.run("replay game", "").contains("Fleet:"));
    assert!(home.fail("replay game --review").contains("not over"));
}

#[test]
fn two_people_share_a_keyboard_without_seeing_each_others_fleet() {
    let typed =
        "put Carrier east A1\nput random\nendput\nshuffle\nendput\nJ10\nJ10\nstop\nno\nstop\nyes\n";
    let shown = Home::new().run("play classic --vs human --seed 1", typed);
    let battle = &shown[shown.find("Their waters").unwrap()..shown.find("Fleet:").unwrap()];
    assert!(battle.contains("Player 2, shoot>") && !battle.contains("C C C C C"));
    assert!(shown.contains("The game goes on.") && shown.contains("The game was stopped. A draw"));
}

#[test]
fn a_killed_game_resumes_with_nothing_lost() {
    let home = Home::new();
    let mut process = home.process("play classic");
    let mut game = process.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    game.stdin.as_mut().unwrap().write_all(b"shuffle\nendput\nC7\n").unwrap();
    let mut lines = BufReader::new(game.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let told = lines.find(|line| line.starts_with("You: C7")).unwrap();
    game.kill().unwrap();
    game.wait().unwrap();
    let shown = home.run("play --resume", "C7\nresign\n");
    assert!(shown.contains(&told) && shown.contains("C7 has been shot already"));
    assert!(home.fail("play --resume").contains("no unfinished game"));
}

#[test]
fn a_record_never_starts_the_program_that_it_names() {
    let home = Home::new();
    home.run("play classic --record game", "shuffle\nendput\n");
    home.write("game", home.read("game").replace("second hunter", "second cmd:touch proof"));
    assert!(home.fail("play --resume game").contains("name it with --vs"));
    assert!(!home.path("proof").exists());
    assert!(home.run("play --resume game --vs captain", "A1\n").contains("captain: "));
}

#[test]
fn a_file_is_never_overwritten() {
    let home = Home::new();
    home.write("notes", "mine");
    assert!(home.fail("play classic --record notes").contains("exists already"));
    assert_eq!(home.read("notes"), "mine");
}

#[test]
fn a_game_goes_on_without_a_data_folder() {
    let home = Home::new();
    home.write("data", "a file in the way");
    assert!(home.run("play salvo", "resign\n").contains("You resigned"));
}

#[test]
fn files_and_input_from_powershell_read_as_clean_ones() {
    let home = Home::new();
    let (rules, moves) = (home.run("rules fleet", ""), "shuffle\nendput\nB2\nresign\n");
    home.write("mine.toml", utf16(&rules));
    assert_eq!(
        home.run("play mine.toml --seed 3", utf16(moves)),
        home.run("play fleet --seed 3", moves)
    );
}

#[test]
fn a_bad_game_is_refused_with_its_cause() {
    let home = Home::new();
    home.write("mine.toml", home.run("rules classic", "").replace("shots =", "shot ="));
    home.write("huge.toml", vec![b' '; (1 << 20) + 1]);
    for (arguments, cause) in [
        ("play mine.toml", "mine.toml: line 6: unknown key `shot`; did you mean `shots`?"),
        ("play huge.toml", "over the limit"),
        ("play clasic", "did you mean `classic`?"),
        ("play fleet3d --size 5", "no way to fit"),
        ("play classic --size 21", "5 to 20"),
        ("replay missing", "missing: no such file"),
    ] {
        assert!(home.fail(arguments).contains(cause), "{arguments}");
    }
    home.command("play").assert().code(2);
}

#[test]
fn a_game_against_a_bot_resumes_only_if_the_bot_repeats_itself() {
    let home = Home::new();
    let script = |shots: &str| home.write("hunter", format!("put random\nendput\n{shots}"));
    script("shoot 0 0\nshoot 1 1\n");
    home.run("play classic --vs script:hunter --record game", "shuffle\nendput\nA1\n");
    assert!(home.fail("play --resume game").contains("name it with --vs"));
    script("shoot 5 5\n");
    assert!(home.fail("play --resume game --vs script:hunter").contains("does not repeat"));
    script("shoot 0 0\nshoot 1 1\n");
    assert!(home.run("play --resume game --vs script:hunter", "A2\n").contains("(bot): B2"));
}

#[test]
fn resuming_without_a_move_changes_no_file() {
    for last in ["resign", "quit"] {
        let home = Home::new();
        home.run(
            "play classic --vs random --record game",
            format!("shuffle\nendput\nA1\n{last}\n"),
        );
        let saved = home.read("game") + "# my note\n";
        home.write("game", &saved);
        home.run("play --resume game --vs admiral", "");
        assert_eq!(home.read("game"), saved);
    }
}

#[test]
fn resume_finds_the_game_that_is_named_and_none_that_was_only_looked_at() {
    let home = Home::new();
    home.run("play hive", "wait\n");
    home.run("play fleet", "shuffle\n");
    home.run("play salvo", "");
    assert!(home.run("play --resume", "").starts_with("fleet: "));
    assert!(home.run("play hive --resume", "").starts_with("Level 1 "));
    assert!(home.fail("play salvo --resume").contains("no unfinished game"));
}
