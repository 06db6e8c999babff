use super::*;

fn drawn(chart: &Chart) -> Vec<String> {
    let grid = chart.rules().grid();
    let mark = |x, y| match chart.mark(grid.cell_at(x, y, 0)) {
        Mark::Water => '~',
        Mark::Clear => '-',
        Mark::Hit => 'X',
        Mark::Wreck(_) => 'w',
        Mark::Fired(salvo) => char::from(b'0' + salvo as u8),
        _ => '.',
    };
    (0..grid.height()).map(|y| (0..grid.width()).map(|x| mark(x, y)).collect()).collect()
}

fn after_one_salvo(keys: &str, puts: &str) -> Game {
    let craft = "craft = [{ name = 'Boat', shape = '##', facing = 'east', count = 2 }]";
    let mut game = Game::new(pond(&format!("shots = 3\n{keys}\n{craft}")), Seed::new(1));
    play(&mut game, Seat::First, "put Boat EAST A4; put Boat EAST D4; endput");
    play(&mut game, Seat::Second, &format!("{puts}; endput"));
    play(&mut game, Seat::First, "shoot A1; shoot B1; shoot E1");
    game
}

const APART: &str = "put Boat EAST A1; put Boat EAST A5";

#[test]
fn where_craft_may_not_touch_a_wreck_clears_the_water_around_it() {
    let view = after_one_salvo("touching = false", APART).view(Seat::First);
    assert_eq!(drawn(view.target())[..3], ["ww-.~", "---..", "....."]);
}

#[test]
fn where_craft_may_touch_a_wreck_is_only_hits() {
    let view = after_one_salvo("", APART).view(Seat::First);
    assert_eq!(drawn(view.target())[..2], ["XX..~", "....."]);
    assert_eq!((view.target().afloat(0), view.target().score()), (Some(1), 2));
}

#[test]
fn counts_never_show_which_shot_hit_or_whether_the_hits_fell_on_one_craft() {
    let sunk = after_one_salvo("report = 'counts'", APART);
    let grazed = after_one_salvo("report = 'counts'", "put Boat SOUTH B1; put Boat SOUTH E1");
    assert_ne!(sunk.scores(), grazed.scores());
    assert_eq!(sunk.view(Seat::First), grazed.view(Seat::First));
    assert_eq!(drawn(sunk.view(Seat::First).target())[0], "00..0");
}

#[test]
fn games_that_differ_only_in_what_is_hidden_look_the_same() {
    for rules in every_rule_set() {
        for seat in Seat::BOTH {
            let mut games = [1, 2].map(|seed| {
                let mut game = Game::new(rules.clone(), Seed::new(seed));
                let own = Fleet::random(&rules, &mut Seed::new(9).dice()).unwrap();
                game.deploy(seat, own).unwrap();
                play(&mut game, seat.other(), "put random; endput");
                game
            });
            let hidden = games.each_ref().map(|game| game.board(seat.other()).unwrap().clone());
            assert_ne!(hidden[0], hidden[1]);
            let empty_in_both = |&cell: &Cell| hidden.iter().all(|b| b.craft_at(cell).is_none());
            for cell in rules.grid().cells().filter(empty_in_both).take(18) {
                for game in &mut games {
                    let Phase::Turn(shooter) = game.phase() else { panic!("ended early") };
                    game.shoot(shooter, cell).unwrap();
                }
                let [a, b] = games.each_ref().map(|game| format!("{:?}", game.view(seat)));
                assert_eq!(a, b);
                assert_eq!(games[0].public_view(), games[1].public_view());
            }
        }
    }
}

#[test]
fn a_chart_never_says_anything_false_and_the_end_reveals_the_fleet() {
    let gapped = pond("touching = false\ncraft = [{ name = 'Twin', shape = '#.#', count = 3 }]");
    for rules in every_rule_set().chain([gapped]) {
        for seed in 0..6 {
            let game = random_game(&rules, seed, |_| {});
            for seat in Seat::BOTH {
                let (view, truth) = (game.view(seat), game.board(seat.other()).unwrap());
                for cell in rules.grid().cells() {
                    assert_eq!(view.target().is_shot(cell), truth.is_shot(cell));
                    match view.target().mark(cell) {
                        Mark::Water | Mark::Clear => assert_eq!(truth.kind_at(cell), None),
                        Mark::Hit => assert!(truth.kind_at(cell).is_some()),
                        Mark::Wreck(kind) => assert_eq!(truth.kind_at(cell), Some(kind)),
                        _ => {}
                    }
                }
                assert_eq!(view.target().score(), game.scores()[seat.index()]);
                assert_eq!(view.target().revealed(), truth.craft().collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn relayed_counts_have_limits() {
    let mut chart = Chart::new(&rules("salvo"));
    assert_eq!(chart.possible_hits(), 0..=3);
    let cells: Vec<Cell> = chart.rules().grid().cells().collect();
    for (salvo, cells) in cells.chunks(3).take(16).enumerate() {
        chart.observe(Event::Hits { cells, hits: &[u8::from(salvo < 4), 0, 0, 0] });
    }
    // 16 ships are left in 16 cells.
    assert_eq!((chart.possible_hits(), chart.most_hits(0), chart.most_hits(1)), (3..=3, 1, 3));
}

#[test]
fn a_view_is_the_same_however_often_the_game_was_looked_at_and_never_changes() {
    for rules in every_rule_set() {
        let mut watched = Game::new(rules.clone(), Seed::new(1));
        Seat::BOTH.into_iter().for_each(|seat| play(&mut watched, seat, "put random; endput"));
        let mut views = vec![watched.public_view()];
        for cell in rules.grid().cells().flat_map(|cell| [cell; 2]).take(120) {
            let Phase::Turn(shooter) = watched.phase() else { break };
            watched.shoot(shooter, cell).unwrap();
            if watched.salvo_count() == views.len() {
                views.push(watched.clone().public_view());
                assert_eq!(views.last(), Some(&watched.public_view()));
            }
        }
        for (salvos, view) in views.iter().enumerate() {
            assert_eq!(*view, watched.rewound(salvos).public_view());
        }
    }
}

#[test]
fn a_named_report_names_the_craft_after_each_hit_and_only_to_the_shooter() {
    let craft = "craft = [{ name = 'Boat', shape = '##' }, { name = 'Bar', shape = '###' }]";
    let rules = pond(&format!("report = 'named'\nshots = 4\n{craft}"));
    let mut game = mirrored(rules.clone(), "put Boat NORTH A1; put Bar NORTH A2");
    play(&mut game, Seat::First, "shoot A2; shoot A1; shoot B1; shoot A2");
    let told = |seat| {
        let mut events = Vec::new();
        game.tell(seat, &mut 0, |event| events.push(format!("{event:?}")));
        events
    };
    let expected = [
        "Result { cell: Cell(5), result: Hit }",
        "Named { cell: Cell(5), kind: 1 }",
        "Result { cell: Cell(0), result: Hit }",
        "Named { cell: Cell(0), kind: 0 }",
        "Result { cell: Cell(1), result: Destroyed(0) }",
        "Result { cell: Cell(5), result: Repeat }",
    ];
    assert_eq!(told(Seat::First), expected);
    assert!(told(Seat::Second).iter().all(|event| event.starts_with("Incoming")));
    let (view, mut copy) = (game.view(Seat::First), Chart::new(&rules));
    view.target().tell(|event| copy.observe(event));
    assert_eq!((&copy, copy.hits(0), copy.hits(1)), (view.target(), 2, 1));
    assert_eq!([5, 6].map(|cell| copy.kind_named(Cell::from_index(cell))), [Some(1), None]);
}

#[test]
fn a_wreck_among_other_hits_shows_as_soon_as_it_is_certain() {
    let craft = "craft = [{ name = 'Boat', shape = '##' }, { name = 'Bar', shape = '###' }]";
    let mut game = mirrored(pond(craft), "put Boat NORTH A1; put Bar EAST A2");
    let mut wrecked_after = |shots: &str| {
        for shot in shots.split(' ') {
            Seat::BOTH.into_iter().for_each(|seat| play(&mut game, seat, &format!("shoot {shot}")));
        }
        let (view, grid) = (game.view(Seat::First), game.rules().grid());
        let wrecked = grid.cells().filter(|&cell| view.target().wreck_at(cell) == Some(0));
        wrecked.map(|cell| grid.label(cell)).collect::<Vec<_>>()
    };
    assert_eq!(wrecked_after("B1 A2 A1"), ["A1"]);
    assert_eq!(wrecked_after("C1"), ["A1"]);
    // No craft afloat can now cover B1.
    assert_eq!(wrecked_after("B2"), ["A1", "B1"]);
}
