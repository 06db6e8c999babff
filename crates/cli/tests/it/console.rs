use crate::support::Home;

const BOARD: &str =
    "AAAAA...\nDDDDD...\n........\nSSSSS...\nWWWWW...\n........\n........\n........\n";

fn console(first: &str, typed: &str) -> String {
    let home = Home::new();
    home.write("board", BOARD);
    home.run(&format!("salvo {first} --board board --seed 1"), typed)
}

#[test]
fn x_is_the_row_and_y_the_column() {
    let shown = console("opponent", "0\n4\n3\n1\n1\n7\nno\n");
    assert!(shown.contains("  01234567\n0 AAAAX...\n1 DDDDD...\n2 ........\n3 SXSSS...\n"));
    assert!(shown.contains("The opponent hit A: 1, D: 0, S: 1, W: 0"));
    assert!(shown.contains("My ships that remain: A: 4, D: 5, S: 4, W: 5"));
    assert!(shown.ends_with("The opponent won. My score: 0. The opponent's score: 200.\n"));
}

#[test]
fn a_bad_value_is_asked_again_alone() {
    let shown = console("opponent", "0 8 four\r\n\r\n4 (3,1), (1,7)\nmaybe\nN\n");
    assert_eq!(shown.matches("cannot be right").count(), 3);
    assert!(shown.ends_with("The opponent's score: 200.\n"));
}

#[test]
fn impossible_counts_are_asked_again_from_a() {
    let shown = console("self", "2 2 0 0\n0 0 0 1\n");
    assert!(shown.contains("4 hits cannot be true: I fired 3 shots"));
    assert!(shown.ends_with("I won. My score: 100. The opponent's score: 0.\n"));
}

#[test]
fn more_hits_than_remain_of_a_kind_are_refused() {
    let shown = console("self", "3 0 0 0 y 7 7 7 6 7 5 y 3 2 0 0 0");
    assert!(shown.contains("`3` cannot be right: it must be a number from 0 to 2"));
    assert!(shown.contains("My score: 625."));
}

#[test]
fn too_few_hits_for_the_cells_left_are_refused() {
    let shown = console("self", &"0 0 0 0 y 7 7 7 7 7 7 y ".repeat(15));
    assert_eq!(shown.matches("My moves are:").count(), 15);
    assert!(
        shown
            .contains("0 hits cannot be true: so few cells are left that at least 1 must have hit")
    );
}

#[test]
fn a_repeated_shot_is_noted_and_hits_nothing() {
    let shown = console("opponent", "0 0 0 0 7 7");
    assert!(shown.contains("(0,0) was shot before") && shown.ends_with("score: 125.\n"));
}

#[test]
fn the_game_ends_by_itself_with_the_last_ship() {
    let ships =
        [0, 1, 3, 4].iter().flat_map(|row| (0..5).map(move |column| format!("{row} {column}")));
    let shots: Vec<String> = ships.chain(["7 7".to_owned()]).collect();
    let salvos: Vec<String> = shots.chunks(3).map(|salvo| salvo.join("\n")).collect();
    let shown = console("opponent", &salvos.join("\nyes\n0 0 0 0\nyes\n"));
    assert_eq!(shown.matches("Continue playing?").count(), 12);
    assert!(shown.ends_with("The opponent won. My score: 0. The opponent's score: 1750.\n"));
}

#[test]
fn the_printed_board_reads_back_and_a_bad_one_names_its_line() {
    let home = Home::new();
    let board = |shown: String| shown.lines().skip(1).take(9).collect::<Vec<_>>().join("\n");
    let printed = board(home.run("salvo opponent", ""));
    home.write("board", printed.to_lowercase());
    assert_eq!(board(home.run("salvo opponent --board board", "")), printed);
    for (from, to, cause) in [
        ("SSSSS.", "SSSSSS", "line 4: the board has more than 5 of S"),
        ("DDDDD.", "DDDDD", "line 2: a row has 8 cells, and this one has 7"),
        ("WWWWW", "WWWW?", "line 5: '?' is not one of"),
        ("WWWWW", "WWWW.", "the fleet still lacks W"),
    ] {
        home.write("board", BOARD.replace(from, to));
        assert!(home.fail("salvo self --board board").contains(cause), "{cause}");
    }
}

#[test]
fn with_no_argument_it_prints_its_usage() {
    assert!(Home::new().run("salvo", "").contains("Usage: gridfront salvo"));
}
