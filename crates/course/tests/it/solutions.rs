//! The correct solutions, and the variants of them that have one bug each.
#![allow(dead_code, reason = "the program's tests and benchmark share this file")]

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use walkdir::WalkDir;

#[derive(Deserialize)]
pub(crate) struct Bug {
    pub(crate) what: String,
    pub(crate) rule: String,
    #[serde(default)]
    pub(crate) daily: bool,
    pub(crate) edits: Vec<[String; 3]>,
}

pub(crate) const NO_EDITS: &[[&str; 3]] = &[];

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

/// Writes the correct solution with these edits, each of which must fit in exactly one place.
pub(crate) fn write(course: &str, edits: &[[impl AsRef<str>; 3]], to: &Path) {
    let from = folder().join(course);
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
        let path = to.join(file.path().strip_prefix(&from).unwrap());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    assert_eq!(made, edits.len());
}
