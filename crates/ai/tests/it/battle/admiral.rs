use std::collections::HashSet;

use gridfront_ai::battle::Strength;
use gridfront_rules::battle::Event;

use super::*;

fn reveal(player: &mut dyn Player, rules: &RuleSet, fleet: &Fleet) {
    player.start(&briefing(rules, 0));
    fleet.craft().iter().for_each(|&craft| player.observe(Event::Reveal(craft)));
}

fn on_edge(rules: &RuleSet, cell: Cell) -> bool {
    let at = rules.grid().coordinate(cell);
    [at.x(), at.y()].iter().any(|&part| part == 0 || part == rules.grid().width() as i32 - 1)
}

#[test]
fn search_saves_shots_over_all_the_layouts_of_a_small_board() {
    let rules = custom(&[5, 5], &[("#####", 1), ("###/.#.", 1)], true, 1, Report::Each);
    let layouts = all_layouts(&rules);
    let [captain, admiral] = [Strength::Captain, Strength::Admiral].map(|strength| {
        let mut player = strength.player();
        layouts
            .iter()
            .map(|fleet| Practice::new(&mut player, fleet, 1).finish().len())
            .sum::<usize>()
    });
    assert!(admiral < captain, "{admiral} against {captain}");
}

#[test]
fn its_fleets_are_hard_to_find_yet_varied() {
    let rules = builtin("classic");
    let (mut admiral, mut captain) = (Strength::Admiral.player(), Strength::Captain.player());
    let (mut shots, mut covered, mut placements) = (0, HashSet::new(), HashSet::new());
    for seed in 0..100 {
        admiral.start(&briefing(&rules, seed));
        let fleet = admiral.place().unwrap();
        shots += Practice::new(&mut captain, &fleet, seed).finish().len();
        covered.extend(fleet.craft().iter().flat_map(|&craft| rules.cells(craft)));
        placements.extend(fleet.craft().iter().copied());
    }
    assert!(shots > 100 * 47, "{shots}");
    assert_eq!(covered.len(), 100);
    assert!(placements.len() > 300, "{}", placements.len());
}

#[test]
fn it_soon_knows_a_layout_that_never_changes() {
    let (rules, mut admiral) = (builtin("classic"), Strength::Admiral.player());
    let fleet = fleet(&rules, 1);
    (0..3).for_each(|_| reveal(&mut admiral, &rules, &fleet));
    assert!(Practice::new(&mut admiral, &fleet, 1).finish().len() < 21);
}

#[test]
fn it_looks_first_at_the_edges_when_its_opponent_favours_them() {
    for (name, least_on_edge) in [("classic", 9), ("salvo", 13)] {
        let (rules, mut admiral) = (builtin(name), Strength::Admiral.player());
        let edgy = |fleet: &Fleet| {
            let cells = fleet.craft().iter().flat_map(|&craft| rules.cells(craft));
            cells.filter(|&cell| on_edge(&rules, cell)).count() >= least_on_edge
        };
        for fleet in (0..).map(|seed| fleet(&rules, seed)).filter(edgy).take(20) {
            reveal(&mut admiral, &rules, &fleet);
        }
        let opening = Practice::new(&mut admiral, &fleet(&rules, 0), 1).aim();
        assert!(opening.iter().all(|&cell| on_edge(&rules, cell)), "{name}");
    }
}

#[test]
fn uniform_layouts_seldom_change_its_play() {
    for rules in [builtin("classic"), builtin("fleet"), builtin("fleet3d")] {
        let opening = |player: &mut dyn Player| {
            let mut practice = Practice::new(player, &fleet(&rules, 0), 1);
            let mut shots = Vec::new();
            for _ in 0..8 {
                let salvo = practice.aim();
                practice.fire(&salvo);
                shots.extend(salvo);
            }
            shots
        };
        let usual = opening(&mut Strength::Captain.player());
        let unmoved = (0..20).filter(|series| {
            let mut admiral = Strength::Admiral.player();
            (0..25)
                .for_each(|game| reveal(&mut admiral, &rules, &fleet(&rules, 100 * series + game)));
            opening(&mut admiral) == usual
        });
        assert!(unmoved.count() >= 18, "{rules:?}");
    }
}
