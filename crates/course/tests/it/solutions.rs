//! The correct solutions, and the variants of them that have one bug each.

use std::fs;
use std::path::{Path, PathBuf};

use gridfront_course::{Checker, Course, Driver, Marks, PUBLIC_SEED, Report, Work};
use gridfront_sandbox::{Confinement, Workshop};
use serde::Deserialize;
use tempfile::TempDir;
use walkdir::WalkDir;

#[derive(Deserialize)]
pub(crate) struct Bug {
    pub(crate) what: String,
    pub(crate) rule: String,
    #[serde(default)]
    pub(crate) daily: bool,
    pub(crate) edits: Vec<[String; 3]>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../course/tests/solutions")
}

pub(crate) fn bugs(course: &str) -> Vec<Bug> {
    #[derive(Deserialize)]
    struct List {
        bug: Vec<Bug>,
    }
    let text = fs::read_to_string(folder().join(format!("{course}-bugs.toml"))).unwrap();
    toml::from_str::<List>(&text).unwrap().bug
}

/// The correct solution with these edits, each of which must fit in exactly one place.
pub(crate) fn solution(course: &str, edits: &[[impl AsRef<str>; 3]]) -> TempDir {
    let (from, to) = (folder().join(course), tempfile::tempdir().unwrap());
    let mut made = 0;
    for file in WalkDir::new(&from).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        let mut text = fs::read_to_string(file.path()).unwrap().replace('\r', "");
        for [class, old, new] in edits.iter().map(|edit| edit.each_ref().map(AsRef::as_ref)) {
            if file.path().file_stem().unwrap() == class {
                assert_eq!(text.matches(old).count(), 1, "{class}: {old}");
                text = text.replace(old, new);
                made += 1;
            }
        }
        let path = to.path().join(file.path().strip_prefix(&from).unwrap());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    assert_eq!(made, edits.len());
    to
}

/// Confined where that can be done, and with the driver built once for all.
pub(crate) fn checker(course: &str) -> Checker {
    static DRIVER: std::sync::LazyLock<Driver> = std::sync::LazyLock::new(|| {
        let shelf = Path::new(env!("CARGO_TARGET_TMPDIR")).join("course-builds");
        Driver::new(&Workshop::in_folder(&shelf, Confinement::new(&[]).ok()).unwrap()).unwrap()
    });
    let course: &Course = course.parse().unwrap();
    Checker { course, marks: Marks::usual(course), seed: PUBLIC_SEED, driver: DRIVER.clone() }
}

pub(crate) fn check(course: &str, folder: &TempDir) -> Report {
    checker(course).check(Work::read(folder.path()).unwrap()).unwrap()
}
