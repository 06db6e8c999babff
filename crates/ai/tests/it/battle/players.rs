use std::collections::HashMap;

use gridfront_ai::battle::{HeatMap, Strength};
use gridfront_rules::battle::{Event, Mark, ShotResult};

use super::*;

fn odd_rule_sets() -> Vec<RuleSet> {
    vec![
        custom(&[5, 5], &[("#####", 5)], true, 1, Report::Each),
        custom(&[6, 6], &[("##", 16)], true, 1, Report::Each),
        custom(&[5, 5], &[("#", 9)], false, 2, Report::Each),
        custom(&[7, 5], &[("#.#", 2), ("#..#/....", 1), ("#", 1)], false, 1, Report::Each),
        custom(&[10, 10], &[("####", 1), ("###", 2), ("##", 3), ("#", 4)], false, 1, Report::Each),
        custom(&[12, 12], &[("###/#..", 4), ("##/##", 3)], true, 20, Report::Each),
        custom(&[20, 20], &[("#####", 50)], true, 20, Report::Each),
        custom(&[8, 8], &[("###", 3), ("##", 2)], true, 3, Report::Counts),
        custom(&[7, 7], &[("###/.#.", 1), ("##", 1)], false, 1, Report::Counts),
        custom(&[6, 5, 5], &[("###", 2), ("##/#.", 1)], true, 7, Report::Counts),
        custom(&[6, 6], &[("###", 2), ("###", 1), ("##", 2)], true, 1, Report::Named),
        custom(&[7, 7], &[("###/.#.", 1), ("##", 2)], false, 3, Report::Named),
        builtin("fleet").with_free_fleet().unwrap(),
    ]
}

fn every_rule_set() -> Vec<RuleSet> {
    RuleSet::builtin_names().map(builtin).chain(odd_rule_sets()).collect()
}

fn mean_shots(strength: Strength, rules: &RuleSet, games: u128) -> f64 {
    let mut player = strength.player();
    let shots = (0..games).map(|n| Practice::new(&mut player, &fleet(rules, n), n).finish().len());
    shots.sum::<usize>() as f64 / games as f64
}

#[test]
fn names_are_read_back_in_any_case_and_a_slip_gets_a_suggestion() {
    for strength in Strength::all() {
        assert_eq!(strength.to_string().to_uppercase().parse(), Ok(strength));
    }
    let error = "captian".parse::<Strength>().unwrap_err().to_string();
    assert!(error.contains("`captain`") && error.contains("hunter"), "{error}");
}

#[test]
fn every_player_places_and_sinks_every_fleet_without_a_repeat() {
    for strength in Strength::all() {
        let mut player = strength.player();
        for rules in every_rule_set() {
            for seed in 0..3 {
                Practice::new(&mut player, &fleet(&rules, seed), seed).finish();
            }
            Fleet::new(&rules, player.place().unwrap().craft().to_vec()).unwrap();
        }
    }
}

#[test]
fn a_player_takes_over_after_shots_that_it_did_not_choose() {
    let mut dice = Seed::new(1).dice();
    for rules in every_rule_set() {
        let cells = rules.grid().cell_count();
        for strength in Strength::all() {
            let mut player = strength.player();
            let mut practice = Practice::new(&mut player, &fleet(&rules, 1), 1);
            for _ in 0..cells / (2 * rules.shots()) {
                let salvo: Vec<Cell> =
                    (0..rules.shots()).map(|_| Cell::from_index(dice.below(cells))).collect();
                practice.fire(&salvo);
            }
            practice.finish();
        }
    }
}

#[test]
fn false_reports_never_stop_a_player_or_make_it_repeat() {
    let mut dice = Seed::new(2).dice();
    for rules in every_rule_set() {
        let (cells, kinds) = (rules.grid().cell_count(), rules.kinds().len());
        for (strength, rarity) in Strength::all().flat_map(|s| [(s, 2), (s, 12)]) {
            let (mut player, mut chart) = (strength.player(), Chart::new(&rules));
            player.start(&briefing(&rules, 1));
            let mut shot = HashSet::new();
            while shot.len() < cells {
                let mut salvo = Vec::new();
                player.shoot(rules.shots().min(cells - shot.len()), &mut salvo).unwrap();
                assert!(salvo.iter().all(|&cell| shot.insert(cell)), "{strength} repeats");
                let mut tell = |event: Event<'_>| {
                    player.observe(event);
                    chart.observe(event);
                };
                if rules.report() == Report::Counts {
                    let count = |_| if dice.below(rarity) == 0 { dice.below(5) as u8 } else { 0 };
                    tell(Event::Hits {
                        cells: &salvo,
                        hits: &(0..kinds).map(count).collect::<Vec<_>>(),
                    });
                    continue;
                }
                for cell in salvo {
                    let result = match dice.below(2 * rarity) {
                        0 => ShotResult::Destroyed(dice.below(kinds) as u8),
                        1 | 2 => ShotResult::Hit,
                        _ => ShotResult::Water,
                    };
                    tell(Event::Result { cell, result });
                    if rules.report() == Report::Named {
                        tell(Event::Named { cell, kind: dice.below(kinds + 1) as u8 });
                    }
                }
                if strength == Strength::Captain && shot.len() == 20 {
                    assert!(HeatMap::of(&chart).chances().iter().all(|p| (0.0..=1.0).contains(p)));
                }
            }
        }
    }
}

#[test]
fn no_shot_goes_where_no_craft_afloat_would_fit() {
    for (name, strength) in [
        ("classic", Strength::Captain),
        ("fleet", Strength::Captain),
        ("fleet", Strength::Admiral),
        ("skirmish3d", Strength::Captain),
    ] {
        let (rules, mut player) = (builtin(name), strength.player());
        for seed in 0..15 {
            let mut practice = Practice::new(&mut player, &fleet(&rules, seed), seed);
            while !practice.board.all_destroyed() {
                let salvo = practice.aim();
                let chart = &practice.chart;
                let open = |cell| matches!(chart.mark(cell), Mark::Unknown | Mark::Hit);
                let afloat = (0..rules.kinds().len()).filter(|&kind| chart.afloat(kind) > Some(0));
                let mut places =
                    afloat.flat_map(|kind| rules.placements(kind)).map(|p| rules.cells(p));
                assert!(
                    places.any(|cells| cells.clone().all(open) && { cells }.any(|c| c == salvo[0]))
                );
                practice.fire(&salvo);
            }
        }
    }
}

#[test]
fn each_strength_needs_about_the_shots_that_the_manual_says() {
    for (strength, name, games, range) in [
        (Strength::Random, "classic", 200, 94.0..97.0),
        (Strength::Hunter, "classic", 600, 48.5..52.0),
        (Strength::Captain, "classic", 4000, 43.3..44.2),
        (Strength::Captain, "fleet", 2000, 35.3..36.4),
        (Strength::Captain, "skirmish3d", 2000, 30.3..31.5),
        (Strength::Captain, "fleet3d", 200, 113.0..123.0),
        (Strength::Captain, "classic-salvo", 300, 47.5..50.8),
    ] {
        let mean = mean_shots(strength, &builtin(name), games);
        assert!(range.contains(&mean), "{strength} needs {mean} in {name}");
    }
}

#[test]
fn captain_uses_what_it_is_told_in_rule_sets_that_it_was_not_fitted_on() {
    for rules in &odd_rule_sets()[3..10] {
        let [hunter, captain] =
            [Strength::Hunter, Strength::Captain].map(|s| mean_shots(s, rules, 40));
        assert!(captain < 1.05 * hunter, "{captain} against {hunter} in {:?}", rules.blueprint());
    }
}

#[test]
fn the_dice_decide_among_mirror_images() {
    let rules = builtin("classic");
    let mut player = Strength::Captain.player();
    let mut openings = HashMap::new();
    for seed in 0..400 {
        let mut practice = Practice::new(&mut player, &fleet(&rules, 0), seed);
        *openings.entry(practice.aim()[0].index()).or_insert(0) += 1;
    }
    for (&cell, &count) in &openings {
        assert!(count < 150, "{openings:?}");
        assert!(count < 20 || openings.contains_key(&(99 - cell)), "{openings:?}");
    }
}

#[test]
fn in_salvo_every_cell_is_as_likely_to_be_shot_first() {
    let (rules, mut player) = (builtin("salvo"), Strength::Captain.player());
    let mut counts = [0; 64];
    for seed in 0..2000 {
        let salvo = Practice::new(&mut player, &fleet(&rules, 0), seed).aim();
        salvo.iter().for_each(|cell| counts[cell.index()] += 1);
    }
    assert!(counts.iter().all(|count| (55..135).contains(count)), "{counts:?}");
}

#[test]
fn the_lesser_players_place_every_layout_equally_often() {
    let rules = custom(&[5, 5], &[("#####", 1), ("####", 1)], false, 1, Report::Each);
    let layouts = all_layouts(&rules).len();
    for strength in [Strength::Random, Strength::Hunter, Strength::Captain] {
        let (mut player, mut counts) = (strength.player(), HashMap::new());
        for seed in 0..100 * layouts {
            player.start(&briefing(&rules, seed as u128));
            *counts.entry(player.place().unwrap().craft().to_vec()).or_insert(0.0) += 1.0;
        }
        assert_eq!(counts.len(), layouts);
        let chi_squared: f64 = counts.values().map(|n| (n - 100.0) * (n - 100.0) / 100.0).sum();
        assert!(chi_squared < layouts as f64 + 4.0 * (2.0 * layouts as f64).sqrt(), "{strength}");
    }
}

#[test]
fn a_seed_gives_the_same_shots_whatever_the_player_played_before() {
    for strength in Strength::all() {
        let mut veteran = strength.player();
        for rules in RuleSet::builtin_names().map(builtin) {
            Practice::new(&mut veteran, &fleet(&rules, 1), 1).finish();
            let play =
                |player: &mut dyn Player| Practice::new(player, &fleet(&rules, 2), 2).finish();
            assert_eq!(play(&mut veteran), play(&mut strength.player()));
        }
    }
}

#[test]
fn the_players_follow_the_name_of_a_hit() {
    let rules = custom(&[5, 5], &[("#####", 1), ("##", 1)], true, 1, Report::Named);
    let at = |x, y| rules.grid().cell_at(x, y, 0);
    for strength in [Strength::Hunter, Strength::Captain, Strength::Admiral] {
        let next_shot = |seed| {
            let (mut player, mut salvo) = (strength.player(), Vec::new());
            player.start(&briefing(&rules, seed));
            player.observe(Event::Result { cell: at(2, 2), result: ShotResult::Hit });
            player.observe(Event::Named { cell: at(2, 2), kind: 1 });
            player.observe(Event::Result { cell: at(1, 2), result: ShotResult::Hit });
            player.observe(Event::Named { cell: at(1, 2), kind: 0 });
            player.shoot(1, &mut salvo).unwrap();
            salvo[0]
        };
        // Without the names, the two hits would pass for the long craft along their row.
        assert!((0..5).map(next_shot).all(|cell| cell.index() % 5 == 1), "{strength}");
    }
}
