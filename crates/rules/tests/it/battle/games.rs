use super::*;

const BOATS: &str = "craft = [{ name = 'Boat', shape = '##', facing = 'east', value = 7 }, { name = 'Buoy', shape = '#' }]";
const LAID: &str = "put Boat EAST A1; put Buoy NORTH E5";

fn boats(keys: &str) -> Game {
    mirrored(pond(&format!("{keys}\n{BOATS}")), LAID)
}

fn refusal(game: &mut Game, seat: Seat, line: &str) -> Error {
    let before = Seat::BOTH.map(|seat| game.view(seat));
    let error = game.apply(seat, &line.parse().unwrap()).unwrap_err();
    assert_eq!(Seat::BOTH.map(|seat| game.view(seat)), before, "a refused move changes nothing");
    error
}

fn script(moves: &str) -> Script {
    Script::parse("moves.txt", &moves.replace(';', "\n")).unwrap()
}

#[test]
fn both_sides_place_their_whole_fleet_before_any_shot() {
    let mut game = Game::new(pond(BOATS), Seed::new(1));
    play(&mut game, Seat::First, "put Boat EAST A1");
    assert_eq!(refusal(&mut game, Seat::First, "put Boat EAST A3"), Error::NoneLeft("Boat".into()));
    assert_eq!(refusal(&mut game, Seat::First, "endput"), Error::FleetIncomplete("Buoy".into()));
    play(&mut game, Seat::First, "put random; endput");
    assert_eq!(refusal(&mut game, Seat::First, "clear"), Error::AlreadyPlaced);
    assert_eq!(refusal(&mut game, Seat::First, "shoot A1"), Error::StillPlacing);
}

#[test]
fn a_draft_can_be_changed_until_it_is_final() {
    let mut game = Game::new(rules("classic"), Seed::new(1));
    let mut after = |moves| {
        play(&mut game, Seat::Second, moves);
        game.view(Seat::Second).draft().unwrap().craft().to_vec()
    };
    assert_eq!(after("put Carrier EAST A1; put Cruiser EAST A2; lift C1").len(), 1);
    assert_ne!(after("shuffle"), after("shuffle"));
    assert_eq!(after("clear"), []);
}

#[test]
fn a_hit_gives_no_extra_turn() {
    let mut game = boats("");
    play(&mut game, Seat::First, "shoot A1");
    assert_eq!(refusal(&mut game, Seat::First, "shoot B1"), Error::OutOfTurn);
    assert_eq!(refusal(&mut game, Seat::Second, "shoot F1"), Error::InvalidCoordinate(at("F1")));
}

#[test]
fn whoever_first_destroys_the_other_fleet_wins() {
    let mut game = boats("shots = 3");
    play(&mut game, Seat::First, "shoot A1; shoot B1; shoot C1");
    play(&mut game, Seat::Second, "shoot A1; shoot B1; shoot E5");
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.ending, outcome.winner), (Ending::FleetDestroyed, Some(Seat::Second)));
    assert_eq!((outcome.scores, outcome.shots), ([7, 8], [3, 3]));
    assert_eq!(refusal(&mut game, Seat::First, "resign"), Error::GameOver);
}

#[test]
fn nothing_is_told_until_the_salvo_is_whole() {
    let mut game = boats("shots = 2");
    play(&mut game, Seat::First, "shoot A1");
    let view = game.view(Seat::First);
    assert_eq!((view.aimed().len(), view.shots_due(), view.target().salvos().len()), (1, 1, 0));
    assert_eq!(game.view(Seat::Second).aimed(), []);
    play(&mut game, Seat::First, "clear");
    assert_eq!(game.shots_due(), 2);
}

#[test]
fn the_22nd_salvo_has_one_shot() {
    let mut game = mirrored(rules("salvo"), "put A NORTH H8; put random");
    for salvo in 0..21 {
        for seat in Seat::BOTH {
            (0..3).for_each(|shot| game.shoot(seat, Cell::from_index(3 * salvo + shot)).unwrap());
        }
    }
    assert_eq!(game.shots_due(), 1);
    play(&mut game, Seat::First, "shoot H8");
    assert_eq!(game.outcome().unwrap().scores, [1750, 1625]);
}

#[test]
fn a_repeated_shot_is_wasted() {
    let mut game = boats("shots = 2");
    play(&mut game, Seat::First, "shoot A1; shoot A1");
    let view = game.view(Seat::First);
    assert_eq!(view.target().salvos()[0].results, [ShotResult::Hit, ShotResult::Repeat]);
}

#[test]
fn a_stopped_game_goes_to_the_higher_score_and_equal_scores_draw() {
    for (shot, winner) in [("E5", Some(Seat::First)), ("A1", None)] {
        let mut game = boats("");
        play(&mut game, Seat::First, &format!("shoot {shot}; exit"));
        assert_eq!(game.outcome().unwrap().winner, winner);
    }
}

#[test]
fn resigning_loses_whatever_the_score() {
    let mut game = boats("");
    play(&mut game, Seat::First, "shoot E5; resign");
    assert_eq!(game.outcome().unwrap().verdict(Seat::First), Verdict::Loss);
}

#[test]
fn a_game_stops_after_ten_shots_for_every_cell() {
    let mut game = boats("");
    while let Phase::Turn(seat) = game.phase() {
        play(&mut game, seat, "shoot C3");
    }
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.ending, outcome.shots), (Ending::ShotLimit, [250, 250]));
}

#[test]
fn a_free_fleet_is_any_craft_but_not_none() {
    let mut game = Game::new(rules("fleet").with_free_fleet().unwrap(), Seed::new(1));
    assert_eq!(refusal(&mut game, Seat::First, "endput").code(), "fleet_incomplete");
    play(
        &mut game,
        Seat::First,
        "put aircraft.Bomber NORTH A1; put Cruiser EAST A8; put Cruiser EAST A10; endput",
    );
    assert_eq!(game.view(Seat::Second).target().afloat(0), None);
}

#[test]
fn the_end_of_a_script_counts_as_exit() {
    let mut game = Game::new(pond(BOATS), Seed::new(1));
    let moves = format!("{LAID}; endput; shoot E5");
    let outcome = play_out(&mut game, &mut script(&moves), &mut script(&moves)).unwrap();
    assert_eq!((outcome.ending, outcome.scores), (Ending::Stopped(Seat::First), [1, 1]));
}

#[test]
fn a_script_without_endput_keeps_a_whole_fleet_and_owns_up_to_half_a_one() {
    let mut game = Game::new(pond(BOATS), Seed::new(1));
    play_out(&mut game, &mut script(LAID), &mut script(&format!("{LAID}; exit"))).unwrap();
    assert!(Seat::BOTH.iter().all(|&seat| game.board(seat).is_some()));

    let mut game = Game::new(pond(BOATS), Seed::new(1));
    let error = play_out(&mut game, &mut script("put Boat EAST A1"), &mut script(LAID));
    assert_eq!(
        error.unwrap_err().to_string(),
        "moves.txt: line 1: the script ends here and its craft are dropped, since the fleet still \
         lacks Buoy"
    );
}

#[test]
fn a_bad_line_in_a_script_is_an_error_and_no_forfeit() {
    let mut game = Game::new(pond(BOATS), Seed::new(1));
    let (good, bad) = ("put random; endput; shoot 0 0", "put random;; endput; shoot 9 9");
    let error = play_out(&mut game, &mut script(good), &mut script(bad)).unwrap_err();
    assert_eq!(error.to_string(), "moves.txt: line 4: J10 (9, 9) is off the board");
    assert_eq!((error.seat, game.outcome()), (Seat::Second, None));
}

#[test]
fn a_script_resumes_only_if_it_repeats_its_moves() {
    let mut game = boats("");
    play(&mut game, Seat::First, "shoot A1");
    play(&mut game, Seat::Second, "shoot C3");
    let mut same = script(&format!("{LAID}; endput; shoot A1; shoot B1"));
    Agent::join(&game, Seat::First, &mut same).unwrap().act(&mut game, &mut same).unwrap();
    assert_eq!(game.scores(), [7, 0]);
    let mut other = script(&format!("{LAID}; endput; shoot A2; shoot B1"));
    assert!(Agent::join(&game, Seat::First, &mut other).is_err());
}

struct Broken;

impl Player for Broken {
    fn start(&mut self, _: &Briefing) {}
    fn place(&mut self) -> Result<Fleet, Halt> {
        Err(Halt::Forfeit("crashed".into()))
    }
    fn shoot(&mut self, _: usize, _: &mut Vec<Cell>) -> Result<(), Halt> {
        Ok(())
    }
    fn observe(&mut self, _: Event<'_>) {}
}

#[test]
fn if_neither_side_places_its_fleet_both_lose() {
    let verdicts = |second: &mut dyn Player| {
        let mut game = Game::new(pond(BOATS), Seed::new(1));
        play_out(&mut game, &mut Broken, second).unwrap();
        let text = Record::new(game, ["a", "b"]).to_string();
        let outcome = Record::parse(&text).unwrap().game.outcome().unwrap();
        Seat::BOTH.map(|seat| outcome.verdict(seat))
    };
    assert_eq!(verdicts(&mut Broken), [Verdict::Loss, Verdict::Loss]);
    assert_eq!(verdicts(&mut script("put random; endput")), [Verdict::Loss, Verdict::Win]);
}

#[test]
fn a_short_salvo_forfeits() {
    let mut game = boats("");
    play_out(&mut game, &mut Broken, &mut Broken).unwrap();
    assert_eq!(game.forfeit_reason(Seat::First), Some("fired 0 shots, not 1"));
}
