use super::*;

fn board(sizes: &[usize], puts: &[&str]) -> Board {
    let mut board = Board::standard(Grid::new(sizes).unwrap());
    puts.iter().for_each(|text| _ = board.add(&put(text)).unwrap());
    board
}

#[track_caller]
fn assert_shows(board: &Board, unveil: bool, rows: &[&str]) {
    assert_eq!(board.show(unveil), rows.join("\n"));
}

#[test]
fn a_position_is_the_corner_of_the_5x5_square_and_may_be_negative() {
    let board = board(&[5, 5], &["Carrier NORTH -2 0", "Destroyer EAST 2 2"]);
    #[rustfmt::skip]
    assert_shows(&board, true, &[
        "®    ",
        "®    ",
        "®    ",
        "®    ",
        "®  ΩΩ",
    ]);
}

#[test]
fn aircraft_have_their_own_shapes() {
    #[rustfmt::skip]
    assert_shows(&board(&[5, 5], &["Bomber WEST 0 0"]), true, &[
        "  ⇶⇶ ",
        "  ⇶  ",
        " ⇶⇶⇶⇶",
        "  ⇶  ",
        "  ⇶⇶ ",
    ]);
}

#[test]
fn off_the_board_comes_before_occupied_which_comes_before_next_to() {
    let mut board = board(&[6, 6], &["Cruiser EAST A1"]);
    let before = board.clone();
    assert_eq!(board.add(&put("Carrier EAST C1")), Err(Error::InvalidCoordinate(at("G1"))));
    assert_eq!(board.add(&put("Cruiser EAST C1")), Err(Error::OccupiedCoordinate(at("C1"))));
    assert_eq!(board.add(&put("Cruiser EAST D2")), Err(Error::NextToAnotherCraft(at("D2"))));
    assert_eq!(board, before);
}

#[test]
fn craft_may_not_touch_across_layers() {
    let mut board = board(&[5, 5, 5], &["Destroyer EAST A1:1"]);
    assert_eq!(board.add(&put("Destroyer EAST C2:2")), Err(Error::NextToAnotherCraft(at("C2:2"))));
    assert_eq!(board.add(&put("Destroyer EAST A1:3")), Ok(1));
}

#[test]
fn a_coordinate_of_the_other_dimension_is_refused() {
    assert_eq!(board(&[5, 5], &[]).hit(at("0 0 0")).unwrap_err().code(), "invalid_argument");
    let refused = board(&[5, 5, 5], &[]).add(&put("Cruiser EAST 0 0"));
    assert_eq!(refused.unwrap_err().code(), "invalid_argument");
}

#[test]
fn water_may_be_shot_again_and_a_hit_cell_may_not() {
    let mut board = board(&[5, 5], &["Destroyer EAST A1"]);
    assert_eq!(
        [board.hit(at("E5")), board.hit(at("E5"))],
        [Ok(ShotResult::Water), Ok(ShotResult::Water)]
    );
    assert_eq!(board.hit(at("A1")), Ok(ShotResult::Hit));
    assert_eq!(board.hit(at("A1")), Err(Error::CoordinateAlreadyHit(at("A1"))));
    assert_eq!(board.hit(at("F1")), Err(Error::InvalidCoordinate(at("F1"))));
}

#[test]
fn a_destroyed_craft_shows_itself_and_its_neighbourhood() {
    let mut board = board(&[5, 5], &["Destroyer EAST A1", "Cruiser EAST C5"]);
    ["A1", "B1", "D5", "E2"].iter().for_each(|cell| _ = board.hit(at(cell)).unwrap());
    #[rustfmt::skip]
    assert_shows(&board, false, &[
        "ΩΩ ??",
        "   ? ",
        "?????",
        "?????",
        "???•?",
    ]);
    #[rustfmt::skip]
    assert_shows(&board, true, &[
        "••   ",
        "     ",
        "     ",
        "     ",
        "  Ø•Ø",
    ]);
}

#[test]
fn layers_stand_side_by_side() {
    let shown = board(&[5, 5, 5], &["Destroyer EAST B1:2"]).show(true);
    assert_eq!(shown.lines().next(), Some("     | ΩΩ  |     |     |     "));
}

#[test]
fn an_empty_board_has_all_its_craft_destroyed() {
    assert!(board(&[5, 5], &[]).all_destroyed());
    assert!(!board(&[5, 5], &["Cruiser EAST A1"]).all_destroyed());
}

#[test]
fn a_neighbourhood_stops_at_the_edge() {
    let around = board(&[5, 5], &[]).neighbourhood(&put("Destroyer EAST A1"));
    assert_eq!(around, Ok(["A2", "B2", "C1", "C2"].map(at).to_vec()));
}
