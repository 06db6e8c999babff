#[path = "../../benches/hive_siege/defence.rs"]
mod defence;

use gridfront_ai::hive::{Budget, Difficulty, daily, generate, review, siege};
use gridfront_rules::Seed;
use gridfront_rules::hive::{BeeKind, Game, Level, Move};

fn mistakes(map: &str, hornet: &str, extra: &str) -> Vec<String> {
    let text = format!(
        "version = 1\nname = 'Test'\nfood = 9\nmap = '''{map}'''\nhornets = [{{ {hornet} }}]\n\
         stingy.attack = 2\ntanky = {{ attack = 4, armor = 50 }}\n{extra}"
    );
    review(&text.parse().unwrap(), Budget::default(), &mut |_| {}).mistakes
}

/// If this fails, players with different versions get different daily levels.
#[test]
fn the_generator_is_pinned() {
    let samples: [(Level, &str); 3] = [
        (daily(2026, 12, 25), include_str!("../samples/hive-daily-2026-12-25.toml")),
        (generate(Seed::new(1), Difficulty::Easy), include_str!("../samples/hive-easy-1.toml")),
        (generate(Seed::new(1), Difficulty::Hard), include_str!("../samples/hive-hard-1.toml")),
    ];
    for (level, frozen) in samples {
        assert_eq!(Ok(level), frozen.parse());
    }
    assert_ne!(daily(2026, 12, 26).hornets(), daily(2026, 12, 25).hornets());
}

#[test]
fn fresh_levels_have_a_true_par_no_mistakes_and_the_needs_of_their_difficulty() {
    for (difficulty, kinds, lanes) in
        [(Difficulty::Easy, 2, 1), (Difficulty::Normal, 3, 1), (Difficulty::Hard, 3, 2)]
    {
        for seed in 4..7 {
            let level = generate(Seed::new(seed), difficulty);
            let found = review(&level, Budget::default(), &mut |_| {});
            assert!(level.par().is_some() && found.solution.proven);
            assert_eq!((found.solution.best, level.map().lanes()), (level.par(), lanes));
            assert!(
                found.needs.iter().filter(|(_, needed)| *needed == Some(true)).count() >= kinds
            );
            assert_eq!(found.mistakes, [""; 0]);
        }
    }
}

#[test]
fn a_review_finds_each_kind_of_mistake() {
    let usual = "turn = 1, health = 4, attack = 5";
    assert_eq!(mistakes("ho#N", usual, ""), [""; 0]);
    for (map, hornet, extra, mistake) in [
        ("ho#N", "turn = 1, health = 4, attack = 1", "", "rounds to 0 against a tanky bee,"),
        (
            "Ho#N",
            "turn = 1, health = 4, attack = 2",
            "",
            "rounds to 0 against a tanky bee on the hive",
        ),
        ("ho#N", "turn = 40, health = 4, attack = 5", "", "too late"),
        ("ho#N", "turn = 1, health = 400, attack = 5", "", "cannot be won"),
        ("ho#N\n.\nho#N", usual, "", "No hornet comes down lane 2"),
        ("h##N", usual, "", "Lane 1 has no perch"),
        ("ho#N", usual, "par = { food = 1, turn = 9 }", "but it is 1 food, turn 3"),
    ] {
        let found = mistakes(map, hornet, extra);
        assert!(found.iter().any(|found| found.contains(mistake)), "{mistake}: {found:?}");
    }
}

#[test]
fn siege_waves_are_announced_ahead_and_keep_growing() {
    let strong = "version = 1\nname = 'Test'\nfood = 1\nsiege = true\nmap = 'ho##N'\nhornets = []\n\
        stingy.attack = 1000\ntanky = { attack = 1, armor = 0 }";
    let mut game = Game::new(
        strong.replace("ho##N", &format!("ho{}N", "#".repeat(40))).parse::<Level>().unwrap(),
    );
    let mut health_by_era = [0; 3];
    for turn in 1..=90 {
        for hornet in siege::announcements(Seed::new(1), &game) {
            assert!(turn == 1 || hornet.turn >= turn + 10);
            health_by_era[turn as usize / 31] += hornet.health;
            game.announce(hornet).unwrap();
        }
        game.play(if turn == 1 { "stingy B1".parse().unwrap() } else { Move::Wait }).unwrap();
    }
    assert!(health_by_era.is_sorted_by(|a, b| a < b), "{health_by_era:?}");
}

#[test]
fn in_the_siege_a_mixed_defence_outlasts_any_single_kind() {
    let turns_held = |kinds: &[BeeKind]| {
        let best = defence::best_defence(kinds, 1);
        (1..6).map(|seed| best.turns_held(Seed::new(seed))).sum::<u32>()
    };
    let mixed = turns_held(&BeeKind::ALL);
    for kind in BeeKind::ALL {
        assert!(turns_held(&[kind]) < mixed, "{kind}");
    }
}
