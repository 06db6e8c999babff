use std::fs;
use std::path::Path;

use gridfront_classroom::Roster;
use gridfront_classroom::feedback::{Feedback, GRADEBOOK};
use gridfront_classroom::grade::Bands;

#[test]
fn a_roster_reads_the_same_however_it_was_saved() {
    for text in [
        "Name,ID\nAna López,7\nWei Zhang,8\n",
        "Class list;;\n;;\nFULL NAME;Student No.;Grade\nAna López;7;1,5\n;;\nWei Zhang;8;2,5\nTotal;;4\n",
        "sep=\t\nSurname\tFirst name\tID number\n López \tAna\t7\nZhang\tWei\t8\n",
        "Nombre,Apellido(s),DNI\nAna,Lo\u{301}pez,7\nAna,López,7\n\"Wei\",Zhang,8",
    ] {
        let students = Roster::parse(text).unwrap().students;
        let rows: Vec<String> =
            students.iter().map(|one| format!("{} {}", one.name, one.ids[0])).collect();
        assert_eq!(rows, ["Ana López 7", "Wei Zhang 8"], "{text}");
    }
}

#[test]
fn a_roster_that_could_be_misread_is_refused() {
    let fault = |text| Roster::parse(text).unwrap_err().to_string();
    assert!(fault("Ana,7\nWei,8").contains("head a column `Name`"));
    assert!(fault("Name,ID\nWei,8\nLópez, Ana,7").starts_with("line 3: the row has more cells"));
    assert!(fault("PK\u{3}\u{4}xl/workbook").contains("save it as CSV"));
}

#[test]
fn bad_bands_name_their_line() {
    assert!(Bands::parse(Bands::USUAL).is_ok());
    for (text, expected) in [
        (
            "[[band]]\nmark = 5\nshots = 90\n[[band]]\nmark = 9\nshots = 50",
            "line 5: no bot can get 9",
        ),
        ("[[band]]\nmark = 5\nplayer = 'huntr'", "line 3: there is no player `huntr`"),
        ("[[band]]\nmark = 5\nshot = 3", "line 3: unknown key `shot`"),
        ("[[band]]\nmark = 5", "line 2: this band needs either"),
        ("[[band]]\nmark = 5\nshots = nan", "line 2: this band's `shots`"),
    ] {
        let fault = Bands::parse(text).unwrap_err().to_string();
        assert!(fault.starts_with(expected), "{fault}");
    }
}

fn samples() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples"))
}

#[test]
fn version_1_of_a_class_and_its_grades_still_give_the_same_gradebook() {
    for manifest in [None, Some(samples())] {
        let out = tempfile::tempdir().unwrap();
        let feedback = Feedback::load(&samples().join("grades.json"), manifest).unwrap();
        feedback.write(out.path(), false, 1, || ()).unwrap();
        let [written, frozen] = [out.path(), samples()]
            .map(|folder| fs::read_to_string(folder.join(GRADEBOOK)).unwrap());
        assert_eq!(written, frozen);
    }
}
