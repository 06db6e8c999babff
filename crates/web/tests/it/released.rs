//! Every route and every field of an answer that has been released is still there.

use std::collections::BTreeSet;

use gridfront_web::LeagueFile;
use serde_json::{Value, json};

use crate::support::{Reply, Site, path};

/// `ROUTE FIELD TYPE`, as the first release answered this test. Lines are only ever added.
const RELEASED: &str = include_str!("released.txt");

#[derive(Default)]
struct Seen(BTreeSet<String>);

impl Seen {
    fn note(&mut self, route: &str, reply: Reply) -> Value {
        let answer = reply.ok();
        self.fields(format!("{route} "), &answer);
        answer
    }

    fn fields(&mut self, path: String, value: &Value) {
        match value {
            Value::Object(fields) => {
                fields
                    .iter()
                    .for_each(|(name, field)| self.fields(format!("{path}.{name}"), field));
            }
            Value::Array(items) => {
                items.iter().for_each(|item| self.fields(format!("{path}[]"), item))
            }
            Value::String(_) => _ = self.0.insert(path + " text"),
            Value::Number(_) => _ = self.0.insert(path + " number"),
            Value::Bool(_) => _ = self.0.insert(path + " flag"),
            Value::Null => _ = self.0.insert(path + " null"),
        }
    }
}

fn battle(site: &Site, seen: &mut Seen, rules: &str) {
    let wish = json!({ "game": rules, "opponent": "friend", "name": "Ada" });
    let opened = seen.note("state", site.post("games", wish));
    let (host, invitation) = (path(&opened["token"]), path(&opened["invite"]));
    seen.note("state", site.get(&invitation));
    let joined = site.post(&format!("{invitation}/join"), json!({ "name": "Bo", "key": "k" }));
    let guest = path(&seen.note("state", joined)["token"]);
    let mut fleet = ["Carrier", "Battleship", "Cruiser", "Submarine", "Destroyer"]
        .into_iter()
        .enumerate()
        .map(|(row, name)| format!("put {name} EAST A{}", row + 1))
        .collect::<Vec<_>>();
    seen.note(
        "draft",
        site.post(&format!("{host}/draft"), json!({ "moves": [fleet[0], "put Cruiser EAST A1"] })),
    );
    fleet.push("endput".into());
    for seat in [&host, &guest] {
        seen.note("state", site.act(seat, json!({ "moves": fleet })));
    }
    let cells = ["shoot A5", "shoot B5", "shoot J9"];
    for salvo in cells.chunks(opened["rules"]["shots"].as_u64().unwrap() as usize) {
        for seat in [&host, &guest] {
            seen.note("state", site.play(seat, salvo));
        }
    }
    seen.note("hint", site.get(&format!("{host}/hint")));
    assert!(site.get(&format!("{host}/qr")).body.contains("<svg"));
    for (seat, action) in [(&host, "stop"), (&guest, "decline"), (&host, "stop"), (&guest, "stop")]
    {
        seen.note("state", site.act(seat, json!({ "action": action })));
    }
    seen.note("review", site.get(&format!("{host}/review")));
    seen.note("state", site.post(&format!("{host}/rematch"), json!({})));
    seen.note("state", site.get(&path(&opened["watch"])));
    replays(site, seen, &host);
}

fn hive(site: &Site, seen: &mut Seen) {
    let seat = site.start(json!({ "game": "hive", "level": "1" }));
    seen.note("preview", site.get(&format!("{seat}/preview?move=wait")));
    let hint = seen.note("hint", site.get(&format!("{seat}/hint")));
    seen.note("outlook", site.get(&format!("{seat}/outlook")));
    let chosen = &hint["advice"]["chosen"];
    site.play(&seat, &[&format!("place stingy {} {}", chosen["at"]["x"], chosen["at"]["y"])]).ok();
    for action in ["undo", "redo"].into_iter().chain(["wait"; 9]) {
        seen.note("state", site.act(&seat, json!({ "action": action })));
    }
    replays(site, seen, &seat);
    for action in ["restart"].into_iter().chain(["wait"; 9]) {
        seen.note("state", site.act(&seat, json!({ "action": action })));
    }
    seen.note("outlook", site.get(&format!("{seat}/outlook")));
    seen.note("state", site.post("games", json!({ "game": "hive", "level": "siege" })));
}

fn replays(site: &Site, seen: &mut Seen, seat: &str) {
    let replay = seen.note("replay", site.get(&format!("{seat}/replay")));
    let record = site.get(&format!("{seat}/record")).body;
    assert_eq!(site.ask("POST /api/replays", "", record.as_bytes()).ok(), replay);
}

fn league(site: &Site, seen: &mut Seen) {
    let table = seen.note("league", site.get("league"));
    for bot in table["standings"]["bots"].as_array().unwrap() {
        seen.note(
            "league/bot",
            site.get(&format!("league/bot?name={}", bot["name"].as_str().unwrap())),
        );
    }
    let [bot, rival] =
        [0, 1].map(|rank| table["standings"]["bots"][rank]["name"].as_str().unwrap());
    let game = format!("?bot={bot}&rival={rival}&number=1");
    assert_eq!(site.get(&format!("league/replay{game}")).ok()["kind"], "battle");
    assert!(site.get(&format!("league/record{game}")).body.contains("endput"));
}

#[test]
fn no_released_route_or_field_has_gone() {
    let site = Site::with(|settings| {
        let file = settings.store.with_file_name("league.db");
        let sample = include_str!("../../../arena/tests/it/league-1.sql");
        rusqlite::Connection::open(&file).unwrap().execute_batch(sample).unwrap();
        settings.league = Some(LeagueFile::new(file, false).unwrap());
        settings.public_url = Some("http://127.0.0.1/class/".parse().unwrap());
    });
    let mut seen = Seen::default();
    for route in ["health", "catalog", "levels"] {
        seen.note(route, site.get(route));
    }
    battle(&site, &mut seen, "classic");
    battle(&site, &mut seen, "classic-salvo");
    hive(&site, &mut seen);
    league(&site, &mut seen);
    let gone: Vec<_> = RELEASED.lines().filter(|line| !seen.0.contains(*line)).collect();
    assert_eq!(gone, [""; 0]);
}
