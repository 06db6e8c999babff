//! From a download to a gradebook, as a teacher does it.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use gridfront_classroom::made_up::{self, Site, Student, Work};

use crate::support::Home;

/// Generous, since other tests load the machine.
const PATIENT: &str = "--move-ms 20000";
const UNCONFINED: &str = if cfg!(target_os = "linux") { "" } else { "--unconfined" };

fn import(home: &Home, site: Site, size: usize) -> Vec<Student> {
    let students = made_up::students(size);
    let download = made_up::write_download(&students, site, &home.path("")).unwrap();
    let download = download.file_name().unwrap().display();
    home.run(&format!("league import {download} bots --roster roster.csv"), "");
    students
}

fn gradebook(home: &Home) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_path(home.path("out/gradebook.csv")).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

/// The page that the site would give a student.
fn uploaded(home: &Home, id: &str) -> String {
    let file = std::fs::File::open(home.path("out/upload.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    let index = zip.file_names().position(|name| name.unwrap().contains(id)).unwrap();
    let mut returned = Vec::new();
    zip.by_index(index).unwrap().read_to_end(&mut returned).unwrap();
    match zip::ZipArchive::new(Cursor::new(&returned)) {
        Ok(mut inner) => std::io::read_to_string(inner.by_name("feedback.html").unwrap()).unwrap(),
        Err(_) => String::from_utf8(returned.clone()).unwrap(),
    }
}

fn assert_private(page: &str, owner: &Student, class: &[Student]) {
    for other in class.iter().filter(|other| other.secret() != owner.secret()) {
        assert!(!page.contains(&other.secret()));
        let surname = other.name().rsplit(' ').next().unwrap().to_owned();
        assert!(other.name() == owner.name() || !page.contains(&surname), "{surname}");
    }
    assert!(!page.contains("://") && !page.contains("src="));
}

fn three_commands(site: Site, id_heading: &str) {
    let home = Home::new();
    let students = import(&home, site, 12);
    home.write("marks.toml", "otherwise = 'F'\n[[band]]\nmark = 'A'\nshots = 75\nforfeits = 0\n[[band]]\nmark = 'C'\nshots = 100");
    let seed = "81234567890123456789";
    let flags = format!("--games 10 --seed {seed} --bands marks.toml {PATIENT} {UNCONFINED}");
    let table = home.run(&format!("league grade bots --game classic {flags}"), "");
    assert!(table.contains("[hunter]") && table.contains("±0.5 needs --games"), "{table}");
    home.run("league feedback bots.grades.json out", "");

    let rows = gradebook(&home);
    assert_eq!(rows.len(), students.len());
    for (student, row) in students.iter().zip(&rows) {
        assert!(row[id_heading].ends_with(&student.id(site)), "{row:?}");
        let (marks, on_page): (&[&str], &[&str]) = match student.work {
            Work::Missing => (&[""], &[]),
            Work::Python("blind") | Work::C => (&["C"], &["The coach would have shot"]),
            Work::Python(_) => {
                (&["A"], &["Where your bot shoots", "What the coach would have done"])
            }
            Work::Miscompiled => (&["F"], &["could not play", &student.secret()]),
            Work::Torn => (&["F"], &["cannot be opened"]),
            Work::Report => (&["F"], &["none of its files is a program"]),
            Work::Flawed("chatter") => {
                (&["C", "F"], &["a debug print", "three hits!", &student.secret()])
            }
            Work::Flawed("from one") => (&["C", "F"], &["Illegal:", "counting from 1"]),
            _ => (&["A", "C"], &[]),
        };
        assert!(marks.contains(&row["Grade"].as_str()), "{row:?}");
        if student.work != Work::Missing {
            let page = uploaded(&home, &student.id(site));
            on_page.iter().for_each(|text| assert!(page.contains(text), "{text} in {page}"));
            assert!(!(page.contains("<html") && page.contains("<b>")), "{page}");
            assert!(!page.contains(seed), "{page}");
            assert!(!page.contains('`'), "{page}");
            assert_private(&page, student, &students);
        }
    }
    assert!(home.fail("league feedback bots.grades.json out").contains("--force"));
}

#[test]
fn moodle_to_gradebook() {
    three_commands(Site::Moodle, "Identifier");
}

#[test]
fn canvas_to_gradebook() {
    three_commands(Site::Canvas, "ID");
}

#[test]
fn github_classroom_to_gradebook() {
    three_commands(Site::GitHub, "github_username");
}

#[test]
fn a_league_s_pages_call_rivals_by_their_aliases() {
    let home = Home::new();
    let students = import(&home, Site::Moodle, 6);
    home.run(
        &format!("league run bots --game classic --games 2 --out l.db {PATIENT} {UNCONFINED}"),
        "",
    );
    home.run("league feedback l.db out", "");
    let rows = gradebook(&home);
    let projected = home.run("league standings l.db --aliases", "");
    for student in &students {
        let page = uploaded(&home, &student.id(Site::Moodle));
        assert_private(&page, student, &students);
        assert!(
            rows.iter()
                .all(|row| page.contains(&row["Alias"]) && projected.contains(&row["Alias"]))
        );
    }
}

fn sweeper(shot: &str) -> String {
    format!(
        "import sys\nfor line in sys.stdin:\n    if line.startswith('place'):\n        \
         n = -1; print('put random\\nendput')\n    if line.startswith('turn'):\n        \
         n += 1; {shot}\n"
    )
}

fn shots(home: &Home, bot: usize) -> serde_json::Value {
    let file: serde_json::Value = serde_json::from_str(&home.read("bots.grades.json")).unwrap();
    file["bots"][bot]["shots"].clone()
}

#[test]
fn a_late_bot_is_measured_alone_and_on_the_same_layouts() {
    let home = Home::new();
    let in_order = sweeper("print('shoot', n % 10, n // 10)");
    home.write("bots/=early.py", &in_order);
    home.run(&format!("league grade bots --game classic --games 6 {PATIENT} {UNCONFINED}"), "");
    home.write("bots/late.py", &in_order);
    let again =
        home.command(&format!("league grade bots/ --game classic {UNCONFINED}")).assert().success();
    assert!(String::from_utf8_lossy(&again.get_output().stderr).contains("Measured 1 of 2 bots"));
    assert_eq!(shots(&home, 0), shots(&home, 1));
    assert_eq!(shots(&home, 1).as_array().unwrap().len(), 6);

    assert!(home.fail("league grade bots --game fleet").contains("--game classic, not fleet"));
    assert!(
        home.fail("league grade bots --game classic --out bots/late.py")
            .contains("not a file that")
    );
    home.run("league feedback bots.grades.json out", "");
    assert_eq!(gradebook(&home)[0]["Name"], "'=early");
}

#[test]
fn no_bot_can_hold_up_the_grading() {
    let home = Home::new();
    home.write("bots/hangs.py", sweeper("sys.stdin.read()"));
    let flags = format!("--games 8 --move-ms 50 --start-ms 600000 {UNCONFINED}");
    let table = home.run(&format!("league grade bots --game classic {flags}"), "");
    assert!(table.contains("forfeited 8 games (time-out and unplayed)"), "{table}");

    home.write("more/stuck.py", sweeper("print('shoot 0 0')"));
    let flags = format!("--games 8 --bot-time 0.000001s {PATIENT} {UNCONFINED}");
    let table = home.run(&format!("league grade more --game classic {flags}"), "");
    assert!(table.contains("ran out of shots in 2 games; had time for only 2 games"), "{table}");
}
