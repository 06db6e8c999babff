use std::collections::HashMap;

use super::*;

fn sized(size: &str, rest: &str) -> Result<RuleSet, String> {
    RuleSet::from_toml(&format!("version = 1\nname = 'x'\nboard = {size}\n{rest}"))
        .map_err(|error| error.to_string())
}

#[test]
fn every_layout_is_equally_likely() {
    // Placing the bar first and the block in what is left would favour some layouts 3 to 1.
    let rules = pond(
        "touching = false\ncraft = [{ name = 'Bar', shape = '####' }, { name = 'Block', shape = '##/##' }]",
    );
    let pairs = rules.placements(0).flat_map(|a| rules.placements(1).map(move |b| [a, b]));
    let layouts = pairs.filter(|&pair| Fleet::new(&rules, pair).is_ok()).count();
    let mut drawn: HashMap<Vec<Placement>, f64> = HashMap::new();
    let mut dice = Seed::new(1).dice();
    for _ in 0..200 * layouts {
        *drawn.entry(Fleet::random(&rules, &mut dice).unwrap().craft().to_vec()).or_default() +=
            1.0;
    }
    let chi_square: f64 = drawn.values().map(|count| (count - 200.0).powi(2) / 200.0).sum();
    assert_eq!(drawn.len(), layouts);
    assert!(chi_square < layouts as f64 + 4.0 * (2.0 * layouts as f64).sqrt(), "{chi_square}");
}

#[test]
fn crowded_boards_still_get_legal_fleets() {
    for (size, rest) in [
        ("[5, 5]", "craft = [{ name = 'Bar', shape = '#####', count = 5 }]"),
        ("[5, 5]", "touching = false\ncraft = [{ name = 'Dot', shape = '#', count = 9 }]"),
        ("[20, 20]", "craft = [{ name = 'Domino', shape = '##', count = 200 }]"),
        ("[20, 20]", "touching = false\ncraft = [{ name = 'Dot', shape = '#', count = 100 }]"),
        ("[6, 6]", "craft = [{ name = 'Corner', shape = '##/#.', count = 12 }]"),
        ("[20, 20, 20]", "touching = false\ncraft = [{ name = 'Bomber', count = 70 }]"),
    ] {
        let rules = sized(size, rest).unwrap_or_else(|why| panic!("{rest}: {why}"));
        let fleet = Fleet::random(&rules, &mut Seed::new(3).dice()).unwrap();
        assert_eq!(Fleet::new(&rules, fleet.craft().to_vec()), Ok(fleet), "{rest}");
    }
}

#[test]
fn a_fleet_that_cannot_fit_is_refused() {
    for (size, rest, cause) in [
        ("[5, 5]", "craft = [{ name = 'Eel', shape = '######' }]", "Eel is too long"),
        ("[5, 5]", "craft = [{ name = 'Dot', shape = '#', count = 26 }]", "has 26 cells"),
        (
            "[20, 20]",
            "touching = false\ncraft = [{ name = 'Dot', shape = '#', count = 101 }]",
            "no way to fit",
        ),
        (
            "[20, 20, 20]",
            "touching = false\ncraft = [{ name = 'Mat', shape = '#######/#/#/#/#/#/#######', count = 200 }]",
            "no way to fit",
        ),
    ] {
        let why = sized(size, rest).unwrap_err();
        assert!(why.starts_with("line 3: ") && why.contains(cause), "{why}");
    }
    assert!(rules("fleet3d").with_size(5).is_err());
}

#[test]
fn put_random_keeps_what_is_placed_or_says_that_there_is_no_room() {
    let rules = pond("touching = false\ncraft = [{ name = 'Dot', shape = '#', count = 9 }]");
    for (place, filled) in [("C3", Ok(())), ("B2", Err(Error::NoRoom))] {
        let mut draft = Draft::new(&rules);
        let placed = draft.put(&put(&format!("Dot NORTH {place}"))).unwrap();
        assert_eq!(draft.fill(&mut Seed::new(1).dice()), filled);
        assert_eq!(draft.craft()[0], placed);
    }
}

#[test]
fn the_dice_are_the_same_on_every_machine() {
    let mut dice = Seed::new(1).dice();
    let derived = Seed::new(1).derive("layout", 0);
    assert_eq!(
        (dice.bits(), dice.below(1000), derived.number()),
        (13684168095949696211, 402, 169034849083099295467912096569006599826)
    );
}
