use gridfront_rules::Seed;
use gridfront_rules::battle::{Fleet, Move, RuleSet};
use serde_json::{Value, json};

use crate::support::{Site, path};

fn fleet(rules: &RuleSet, seed: u128) -> Fleet {
    Fleet::random(rules, &mut Seed::new(seed).dice()).unwrap()
}

fn placing(rules: &RuleSet, fleet: &Fleet) -> Value {
    let puts = fleet.craft().iter().map(|&craft| Move::Put(rules.put_for(craft)).to_string());
    json!({ "moves": puts.chain(["endput".into()]).collect::<Vec<_>>() })
}

/// An answer without what tells any two games apart: their links, and who is there just now.
fn told(site: &Site, path: &str) -> String {
    let mut state = site.get(path).ok();
    for key in ["token", "watch", "tag", "seats"] {
        state.as_object_mut().unwrap().remove(key);
    }
    state.to_string()
}

#[test]
fn games_that_differ_only_in_a_hidden_fleet_look_the_same() {
    let site = Site::new();
    for (name, hider) in RuleSet::builtin_names().flat_map(|name| [(name, 0), (name, 1)]) {
        let rules = RuleSet::builtin(name).unwrap();
        let hidden = [fleet(&rules, 1), fleet(&rules, 2)];
        let taken: Vec<_> =
            hidden.iter().flat_map(Fleet::craft).flat_map(|&craft| rules.cells(craft)).collect();
        let water = rules.grid().cells().filter(|cell| !taken.contains(cell));
        let shots: Vec<_> =
            water.map(|cell| Move::Shoot(rules.grid().coordinate(cell)).to_string()).collect();

        let [one, two] = hidden.map(|hidden| {
            let seats = site.friends(name);
            let (seeker, spectator) = (&seats[1 - hider], path(&site.get(&seats[0]).ok()["watch"]));
            site.act(&seats[hider], placing(&rules, &hidden)).ok();
            let mut seen = vec![told(&site, seeker), told(&site, &spectator)];
            site.act(seeker, placing(&rules, &fleet(&rules, 3))).ok();
            for salvo in shots.chunks(rules.shots()).take(2) {
                seats.iter().for_each(|seat| drop(site.act(seat, json!({ "moves": salvo })).ok()));
                seen.extend([told(&site, seeker), told(&site, &spectator)]);
            }
            (seen, told(&site, &seats[hider]))
        });
        assert_eq!(one.0, two.0, "{name}, hidden by seat {hider}");
        assert_ne!(one.1, two.1);
    }
}

#[test]
fn count_only_reports_never_tell_which_shot_hit() {
    let site = Site::new();
    let rules = RuleSet::builtin("classic-salvo").unwrap();
    let [one, two] = ["put Destroyer SOUTH 0 0", "put Destroyer SOUTH 2 0"].map(|destroyer| {
        let [host, guest] = site.friends("classic-salvo");
        let others =
            ["Carrier EAST 0 5", "Battleship EAST 0 6", "Cruiser EAST 0 7", "Submarine EAST 0 8"];
        others.iter().for_each(|put| drop(site.play(&guest, &[&format!("put {put}")]).ok()));
        site.play(&guest, &[destroyer, "endput"]).ok();
        site.act(&host, placing(&rules, &fleet(&rules, 1))).ok();
        let state = site.play(&host, &["shoot 0 0", "shoot 1 0", "shoot 2 0"]).ok();
        assert_eq!(state["sides"][1]["waters"]["salvos"][0]["hits"], json!([0, 0, 0, 0, 1]));
        [
            told(&site, &host),
            told(&site, &path(&state["watch"])),
            site.get(&format!("{host}/hint")).ok().to_string(),
        ]
    });
    assert_eq!(one, two);
}

#[test]
fn the_record_the_replay_and_the_review_wait_for_the_end() {
    let site = Site::new();
    let seat = site.start(json!({ "game": "classic", "shuffled": true }));
    for part in ["record", "replay", "review"] {
        site.get(&format!("{seat}/{part}")).refused(403, "over");
    }
    site.play(&seat, &["shoot 0 0"]).ok();
    site.play(&seat, &["resign"]).ok();
    assert!(site.get(&format!("{seat}/record")).body.ends_with("first resign\n"));
    assert_eq!(
        site.get(&format!("{seat}/replay")).ok()["sides"][1]["waters"]["craft"]
            .as_array()
            .unwrap()
            .len(),
        5
    );
    assert_eq!(site.get(&format!("{seat}/review")).ok()["shots"][0]["at"], json!([0, 0]));
}

#[test]
fn an_invitation_seats_one_guest_and_never_shows_the_guests_fleet() {
    let site = Site::new();
    let host = site.post("games", json!({ "game": "classic", "opponent": "friend" })).ok();
    let invitation = path(&host["invite"]);
    let join = |key: &str| site.post(&format!("{invitation}/join"), json!({ "key": key }));
    let guest = join("mine").ok()["token"].clone();
    assert_eq!(join("mine").ok()["token"], guest);
    join("another").refused(403, "taken");
    site.play(&path(&guest), &["put random", "endput"]).ok();

    for link in [&host["token"], &host["invite"], &host["watch"]] {
        let answer = site.get(&path(link)).body;
        assert!(
            !answer.contains("\"put\"") && !answer.contains(guest.as_str().unwrap()),
            "{answer}"
        );
    }
    for link in [&host["invite"], &host["watch"]] {
        site.play(&path(link), &["resign"]).refused(403, "no seat");
    }
    site.post(&format!("{}/join", path(&host["watch"])), json!({ "key": "x" }))
        .refused(403, "not an invitation");
}

#[test]
fn a_spectator_is_not_told_the_invitation_and_a_wrong_key_opens_nothing() {
    let site = Site::new();
    let host = site.post("games", json!({ "game": "classic", "opponent": "friend" })).ok();
    assert_eq!(site.get(&path(&host["watch"])).ok()["invite"], Value::Null);
    let mut wrong = path(&host["token"]);
    let last = wrong.pop().unwrap();
    for ending in ["", if last == '0' { "1" } else { "0" }, "%C3%A9", "00"] {
        site.get(&format!("{wrong}{ending}")).refused(404, "no game");
    }
}
