use serde_json::json;

use crate::support::{Site, salvos};

#[test]
fn every_acknowledged_move_is_in_the_store() {
    let site = Site::new();
    let battle =
        site.start(json!({ "game": "skirmish3d", "opponent": "captain", "shuffled": true }));
    let siege = site.start(json!({ "game": "hive", "level": "siege" }));
    let shot = json!({ "seq": 0, "moves": ["shoot 2 2 2"] });
    let fired = site.post(&format!("{battle}/moves"), shot.clone()).ok();
    let waited = site.play(&siege, &["wait"]).ok();

    let next = site.successor(|_| {});
    assert_eq!(next.get(&siege).ok()["view"], waited["view"]);
    assert_eq!(next.post(&format!("{battle}/moves"), shot).ok(), fired);
    assert_eq!(salvos(&next.play(&battle, &["shoot 0 0 0"]).ok()), [2, 2]);
    site.post(&format!("{battle}/moves"), json!({ "seq": 1, "moves": ["shoot 4 4 4"] }))
        .refused(409, "another server");
    assert_eq!(salvos(&site.get(&battle).ok()), [2, 2]);
}

#[test]
fn a_store_of_version_1_still_opens() {
    let site = Site::with(|settings| {
        let store = rusqlite::Connection::open(&settings.store).unwrap();
        store.execute_batch(include_str!("store-1.sql")).unwrap();
    });
    let seat = "games/00000000002a000000000000000000000000000000aa";
    let state = site.get(seat).ok();
    assert_eq!((&state["sides"][0]["name"], salvos(&state)), (&json!("Ada"), [1, 1]));
    assert_eq!(site.play(seat, &["shoot 1 0"]).ok()["outcome"]["winner"], 0);
    site.get("games/00000000002b000000000000000000000000000000aa").refused(500, "damaged");
}
