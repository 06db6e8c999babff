use super::*;

#[test]
fn a_coordinate_has_two_or_three_components() {
    assert_eq!(Coordinate::new(&[1, 1, 4]).unwrap().to_string(), "(1, 1, 4)");
    for wrong in [&[][..], &[1], &[1, 2, 3, 4]] {
        assert_eq!(Coordinate::new(wrong).unwrap_err().code(), "invalid_argument");
    }
}

#[test]
fn a_missing_component_cannot_be_read_or_set() {
    let mut flat = at("2 3");
    assert_eq!(flat.get(2).unwrap_err().code(), "invalid_argument");
    assert_eq!(flat.set(2, 1).unwrap_err().code(), "invalid_argument");
    flat.set(1, 9).unwrap();
    assert_eq!((flat.get(1), flat.z()), (Ok(9), None));
}

#[test]
fn sums_keep_the_dimensions_of_the_left_side() {
    assert_eq!(at("5 0 2").checked_add(at("1 1")), Ok(at("6 1 2")));
    assert_eq!(at("1 1").checked_sub(at("5 0 2")), Ok(at("-4 1")));
}

#[test]
fn arithmetic_never_overflows() {
    let edge = Coordinate::xy(i32::MAX, i32::MIN);
    assert!(edge.checked_add(at("1 0")).is_err() && edge.checked_sub(at("0 1")).is_err());
    assert!(edge.adjacent().is_err());
    let far = Put::new("Carrier", Orientation::North, edge);
    assert_eq!(rules("fleet").locate(&far).unwrap_err().code(), "invalid_coordinate");
}

#[test]
fn there_are_8_adjacent_points_in_2d_and_26_in_3d() {
    let around = at("0 0").adjacent().unwrap();
    assert_eq!((around.len(), around[0], around[7]), (8, at("-1 -1"), at("1 1")));
    assert_eq!(at("0 0 0").adjacent().unwrap().len(), 26);
}

#[test]
fn every_label_reads_back() {
    for grid in [Grid::new(&[20, 7]).unwrap(), Grid::new(&[5, 6, 20]).unwrap()] {
        for cell in grid.cells() {
            assert_eq!(grid.cell(at(&grid.label(cell).to_lowercase())), Ok(cell));
        }
    }
    assert_eq!(at("1 6 1").label().unwrap(), "B7:2");
}

#[test]
fn a_side_is_5_to_20() {
    let accepted = [4, 5, 20, 21, usize::MAX].map(|size| Grid::new(&[size, size]).is_ok());
    assert_eq!(accepted, [false, true, true, false, false]);
}
