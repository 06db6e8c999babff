use serde_json::{Value, json};

use crate::support::Home;

const LEVEL: &str = r#"version = 1
name = "Test"
food = 3
map = """
ho#
m.o
N##
"""
hornets = [{ turn = 1, health = 10, attack = 10 }]
stingy = { attack = 2 }
tanky = { attack = 4, armor = 50 }
"#;

fn home() -> Home {
    let home = Home::new();
    home.write("level.toml", LEVEL);
    home
}

fn json(home: &Home, arguments: &str) -> Value {
    serde_json::from_str(&home.run(arguments, "")).unwrap()
}

#[test]
fn the_solvers_output_is_a_script_that_wins() {
    let home = home();
    let solution = json(&home, "hive solve level.toml --json");
    assert_eq!(solution["best"], json!({"food": 1, "turn": 6}));
    assert_eq!((&solution["winnable"], &solution["proven"]), (&json!(true), &json!(true)));
    assert_eq!(solution["moves"].as_array().unwrap().len(), 6);
    let shown = home.run("play hive --level level.toml", home.run("hive solve level.toml", ""));
    assert!(shown.ends_with("Won on turn 6 with 1 food spent\n"), "{shown}");
}

#[test]
fn later_insects_are_drawn_and_their_game_is_resumed() {
    let home = Home::new();
    home.write(
        "later.toml",
        "version = 2\nname = 'Later'\nfood = 9\nmap = 'hoo##oN'\n\
        hornets = [{ turn = 1, health = 20, attack = 5, queen = true }]\n\
        sniper = { attack = 4, pierce = 2 }\nfire = { attack = 1, range = 3 }\n[fly]\n[push]",
    );
    let shown = home.run("play hive --level later.toml --no-warnings", "x b1\nf c1\n");
    for said in ["H---[x]--[F]Q", "#1, the queen, on C1", "Burning  E1", "push (free): C1"] {
        assert!(shown.contains(said), "{said}: {shown}");
    }
    assert!(home.run("play --resume", "fly b1 f1\n").contains("flies from B1 to F1"));
}

#[test]
fn the_oracle_answers_for_the_later_insects() {
    let spawn = |tile: u8, kind: &str| {
        json!({"op": "hive.spawn", "tile": tile, "kind": kind, "cost": 4, "health": 9, "attack": 2,
            "range": 1, "heal": 0})
    };
    let exchanges = [
        (json!({"op": "hive.new", "tiles": 2}), Value::Null),
        (
            json!({"op": "hive.create_path", "tile": 0, "toward_hive": null, "toward_nest": 1}),
            Value::Null,
        ),
        (
            json!({"op": "hive.create_path", "tile": 1, "toward_hive": 0, "toward_nest": null}),
            Value::Null,
        ),
        (spawn(0, "fire"), json!(0)),
        (spawn(1, "queen"), json!(1)),
        (json!({"op": "hive.act", "insect": 0}), json!(true)),
        (json!({"op": "hive.fire", "tile": 1}), json!(2)),
        (json!({"op": "hive.act", "insect": 1}), json!(true)),
        (json!({"op": "hive.insect", "insect": 0}), json!({"health": 7, "tile": 0, "cost": 4})),
        (json!({"op": "hive.insect", "insect": 1}), json!({"health": 7, "tile": 0, "cost": null})),
    ];
    let requests: String = exchanges.iter().map(|(request, _)| format!("{request}\n")).collect();
    let answers = Home::new().run("oracle", requests);
    let answers = answers.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert!(answers.eq(exchanges.map(|(_, answer)| json!({"ok": answer}))));
}

#[test]
fn no_win_and_no_answer_are_not_failures() {
    let home = home();
    home.write("lost.toml", LEVEL.replace("health = 10", "health = 900"));
    let lost = json(&home, "hive solve lost.toml --json");
    assert_eq!(
        [&lost["winnable"], &lost["proven"], &lost["best"]],
        [&json!(false), &json!(true), &Value::Null]
    );
    let open = json(&home, "hive solve 24 --json --states 3");
    assert_eq!([&open["winnable"], &open["proven"]], [&Value::Null, &json!(false)]);
}

#[test]
fn the_map_and_the_hornets_are_drawn() {
    let shown = home().run("play hive --level level.toml", "s b1\n");
    let position = "\
Turn 2 of 40   Food 2   Spent 1

     A    B    C
 1   H---[S]---+
               |
 2  ( )       [ ]
               |
 3   N----*----+

Bees     stingy on B1, health 10 of 10
Hornets  #1 on B3, health 10 of 10, attack 10
";
    assert!(shown.contains(position), "{shown}");
}

#[test]
fn slips_are_explained_and_cost_no_turn() {
    let shown =
        home().run("play hive --level level.toml", "hnit\nstingy A2\nundo\ntanky\npreview\n");
    for reply in [
        "did you mean `hint`?",
        "only a busy bee",
        "Nothing to undo",
        "give the tile",
        "If you play `wait`",
    ] {
        assert!(shown.contains(reply), "{reply}: {shown}");
    }
    assert!(shown.ends_with("Stopped on turn 1\n"));
}

#[test]
fn a_lost_lesson_is_announced_unless_that_is_turned_off() {
    let home = home();
    let warned = |flags: &str, typed: &str| {
        let shown =
            home.run(&format!("play hive --level {flags}"), format!("{typed}{}", "w\n".repeat(20)));
        assert!(shown.lines().last().unwrap().starts_with("Lost on turn"), "{shown}");
        shown.contains("cannot be won")
    };
    assert!(warned("1", "") && !warned("1 --no-warnings", "") && !warned("level.toml", ""));
    assert!(!warned("1", "warnings off\n") && !warned("1", ""));
}

#[test]
fn a_purchase_is_changed_in_the_plan_and_played_out() {
    let typed = "s c2\nw\nfinish\nchange 1 s a2\nchange\nchange 1 s b1\nplan\nfinish\n";
    let shown = home().run("play hive --level level.toml", typed);
    for said in ["that wins by waiting", "only a busy bee", "Not changed", "1  stingy B1  B3 10"] {
        assert!(shown.contains(said), "{said}: {shown}");
    }
    assert!(shown.ends_with("Won on turn 6 with 1 food spent\n"), "{shown}");
}

#[test]
fn a_stopped_game_resumes_is_solved_from_there_and_replays() {
    let home = home();
    home.run("play hive --level level.toml --record game", "wait\nexit\n");
    assert!(home.fail("play hive --record game").contains("exists already"));
    let rest = home.run("hive solve --from game", "");
    let ending = "Won on turn 6 with 1 food spent\n";
    assert!(home.run("play --resume game", rest).ends_with(ending));
    assert!(home.run("replay game", "").ends_with(ending));
}

#[test]
fn a_win_earns_stars_and_the_campaign_goes_on() {
    let home = Home::new();
    assert!(home.run("play hive", home.run("hive solve 1", "")).contains("Three stars"));
    assert!(home.run("hive levels", "").contains("3 of 120 stars"));
    assert!(home.run("play hive", "").starts_with("Level 2 of 40"));
}

#[test]
fn a_siege_ends_in_the_table_of_bests() {
    let home = Home::new();
    let shown = home.run("play hive --siege --seed 5", "skip\n".repeat(40));
    assert!(shown.contains("You held the hives for") && shown.contains("Lost on turn"));
    assert!(home.run("hive levels", "").contains("--seed 5"));
}

#[test]
fn a_generated_level_passes_its_check() {
    let home = Home::new();
    home.write("fresh.toml", home.run("hive generate --seed 3 --difficulty easy", ""));
    assert!(home.run("hive check fresh.toml --strict", "").contains("No mistakes found."));
}

#[test]
fn check_gives_the_par_the_needs_and_the_mistakes() {
    let home = home();
    home.write("weak.toml", LEVEL.replace("attack = 10", "attack = 1"));
    let shown = home.run("hive check weak.toml", "");
    for said in ["par = { food = 1, turn = 6 }", "stingy needed", "rounds to 0 against a tanky bee"]
    {
        assert!(shown.contains(said), "{said}: {shown}");
    }
    assert!(home.fail("hive check weak.toml --strict").contains("1 mistake"));
}

#[test]
fn a_bad_level_names_its_file_and_place() {
    let home = home();
    home.write("bad.toml", LEVEL.replace("m.o", "m.x"));
    assert!(home.fail("play hive --level bad.toml").contains("bad.toml: line 6: in the map at C2"));
    assert!(home.fail("hive solve roadblok").contains("did you mean `roadblock`?"));
}

#[test]
fn flags_of_the_other_game_are_bad_usage() {
    for arguments in ["play hive --vs hunter", "play classic --siege", "play hive --siege --daily"]
    {
        Home::new().command(arguments).assert().code(2);
    }
}

#[test]
fn the_oracle_answers_for_the_model_and_survives_nonsense() {
    let exchanges = [
        (json!({"op": "hive.act", "insect": 0}), json!("invalid_argument")),
        (json!({"op": "hive.new", "tiles": 1u64 << 40}), json!("invalid_argument")),
        (json!({"op": "hive.new", "tiles": 1}), Value::Null),
        (json!({"op": "hive.build_hive", "tile": 0}), Value::Null),
        (json!({"op": "hive.spawn", "tile": 0, "kind": "busy"}), json!(0)),
        (json!({"op": "hive.spawn", "tile": 0, "kind": "busy"}), json!("invalid_argument")),
        (json!({"op": "hive.damage", "insect": 0, "amount": 10}), Value::Null),
        (json!({"op": "hive.insect", "insect": 0}), json!({"health": -4, "tile": null, "cost": 2})),
    ];
    let requests: String = exchanges.iter().map(|(request, _)| format!("{request}\n")).collect();
    let answers = Home::new().run("oracle", requests);
    assert_eq!(answers.lines().count(), exchanges.len());
    for (line, (request, expected)) in answers.lines().zip(exchanges) {
        let answer: Value = serde_json::from_str(line).unwrap();
        assert_eq!(*answer.get("ok").unwrap_or(&answer["error"]), expected, "{request}");
    }
}
