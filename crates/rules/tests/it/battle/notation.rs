use proptest::prelude::*;

use super::*;

fn fault(line: &str) -> String {
    line.parse::<Move>().unwrap_err().to_string()
}

#[test]
fn case_spaces_and_comments_do_not_matter() {
    let plain: Move = "put Carrier NORTH -2 0".parse().unwrap();
    assert_eq!("\u{feff}  PUT\tship.Carrier north  -2 0 # mine\r".parse(), Ok(plain));
    assert_eq!(
        rules("fleet").locate(&put("cArRiEr n A1")),
        rules("fleet").locate(&put("Carrier NORTH -2 0"))
    );
}

#[test]
fn every_move_reads_back() {
    for line in [
        "put Bomber WEST -1 0 3",
        "put Bomber WEST B2:4",
        "put random",
        "lift 1 2",
        "clear",
        "shuffle",
        "endput",
        "shoot 3 5",
        "shoot 3 5 1",
        "exit",
        "resign",
    ] {
        assert_eq!(line.parse::<Move>().unwrap().to_string(), line);
    }
}

#[test]
fn a_mistyped_move_is_explained() {
    assert_eq!(fault("shot 3 5"), "`shot` is not a move; did you mean `shoot`?");
    assert_eq!(fault("shoot 3 five"), "`five` is not a whole number");
    assert_eq!(fault("shoot 3 99999999999"), "`99999999999` is too large a number");
    assert_eq!(fault("endput now"), "`endput` stands alone on its line");
    assert!(fault("put Cruiser NROTH 1 1").ends_with("did you mean `NORTH`?"));
    assert!(!fault("\x1b[2J").contains('\x1b'));
    let facing = rules("classic").locate(&put("Cruiser NORTH 0 0")).unwrap_err();
    assert_eq!(facing.to_string(), "Cruiser faces EAST or SOUTH, not NORTH");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whatever_parses_is_applied_or_refused_cleanly(
        line in "(put|shoot|lift)( (Carrier|é|ship\\.)( [NESW])?)?( (-?[0-9]{1,10}|[A-Zé]{1,3}[0-9]{1,10}(:[0-9]{1,5})?)){0,4}",
    ) {
        static RULES: std::sync::LazyLock<RuleSet> = std::sync::LazyLock::new(|| rules("fleet3d"));
        if let Ok(chosen) = line.parse::<Move>() {
            let mut game = Game::new(RULES.clone(), Seed::new(1));
            let accepted = game.apply(Seat::First, &chosen).is_ok();
            prop_assert_eq!(game.view(Seat::First).own().craft().len(), usize::from(accepted));
        }
    }
}
