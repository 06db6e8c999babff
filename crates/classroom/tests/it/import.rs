use std::fs;
use std::path::{Path, PathBuf};

use gridfront_classroom::import::{Change, Report, import};
use gridfront_classroom::made_up::{self, Files, Site, Work, write_files, zipped};
use gridfront_classroom::{Class, Roster};
use tempfile::TempDir;
use walkdir::WalkDir;

struct Teacher(TempDir);

impl Teacher {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn import(&self, files: &Files, roster: &str) -> Report {
        fs::write(self.path("download.zip"), zipped(files)).unwrap();
        let roster = (!roster.is_empty()).then(|| Roster::parse(roster).unwrap());
        import(&self.path("download.zip"), &self.path("bots"), roster).unwrap()
    }

    /// The files of the bots.
    fn bots(&self) -> Vec<String> {
        let mut files = listing(&self.path("bots"));
        files.retain(|path| path.contains('/') && !path.starts_with('.'));
        files
    }
}

fn listing(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).into_iter().map(Result::unwrap);
    let mut found: Vec<String> = (entries.filter(|entry| !entry.file_type().is_dir()))
        .map(|file| file.relative_path().to_str().unwrap().replace('\\', "/"))
        .collect();
    found.sort();
    found
}

/// Files that each hold their own path.
fn files(paths: &[&str]) -> Files {
    paths.iter().map(|path| (path.to_string(), path.as_bytes().to_vec())).collect()
}

#[test]
fn every_student_gets_their_own_code_and_no_clutter() {
    let students = made_up::students(15);
    for site in [Site::Moodle, Site::Canvas, Site::GitHub] {
        let teacher = Teacher::new();
        let download = made_up::write_download(&students, site, teacher.0.path()).unwrap();
        let before = listing(teacher.0.path());
        let roster = Roster::load(&teacher.path("roster.csv")).unwrap();
        let report = import(&download, &teacher.path("bots"), Some(roster)).unwrap();
        assert_eq!(
            (report.site.key, report.lines.len(), report.missing.len()),
            (&*format!("{site:?}").to_lowercase(), 14, 1),
            "{report}"
        );

        let class = Class::load(&teacher.path("bots")).unwrap().unwrap();
        for student in &students {
            let entry = class.entries.iter().find(|entry| entry.senders[0].id == student.id(site));
            match student.work {
                Work::Missing => assert!(report.missing[0].contains("Zoë")),
                Work::Torn | Work::Report => assert!(entry.is_some()),
                _ => {
                    let folder = teacher.path("bots").join(&entry.unwrap().folder);
                    let mut own = listing(&folder);
                    own.retain(|name| name != "report.pdf");
                    assert!(own.len() == 1 && own[0].to_lowercase().starts_with("bot."), "{own:?}");
                    assert!(
                        fs::read_to_string(folder.join(&own[0]))
                            .unwrap()
                            .contains(&student.secret())
                    );
                }
            }
        }
        let mut after = listing(teacher.0.path());
        after.retain(|path| !path.starts_with("bots/"));
        assert_eq!(before, after);
        let again = import(&download, &teacher.path("bots"), None).unwrap();
        assert!(
            again
                .lines
                .iter()
                .all(|line| matches!(line.change, Change::Unchanged | Change::Refused))
        );
        assert_eq!(again.missing, report.missing);
    }
}

#[test]
fn a_late_hand_in_replaces_its_student_s_and_a_teacher_s_edit_is_never_lost() {
    let teacher = Teacher::new();
    let wei = "Wei_2_assignsubmission_file_/bot.py";
    teacher.import(&files(&["Ana_1_assignsubmission_file_/old.py", wei]), "");
    fs::write(teacher.path("bots/Wei/bot.toml"), "").unwrap();
    let late =
        ["Ana Ruiz_1_assignsubmission_file_new.py", "Ana_3_assignsubmission_file/bot.c", wei];
    teacher.import(&files(&late), "");
    assert_eq!(teacher.bots(), ["Ana (3)/bot.c", "Ana/new.py", "Wei/bot.py", "Wei/bot.toml"]);
    assert!(teacher.path("bots/.replaced/Ana 1/old.py").exists());
}

#[test]
fn canvas_s_files_get_their_names_back() {
    let teacher = Teacher::new();
    let sent = ["li_LATE_7_12_bot-2.py", "li_7_9_bot.py", "li_7_11_my_grid-1.py", "ng_8_text.html"];
    let report = teacher.import(&files(&sent), "");
    assert_eq!(teacher.bots(), ["li/bot.py", "li/my_grid.py"]);
    assert_eq!(fs::read_to_string(teacher.path("bots/li/bot.py")).unwrap(), sent[0]);
    assert!(report.to_string().contains("ng: it has only text"), "{report}");
}

#[test]
fn a_team_has_one_bot_and_none_of_it_is_missing() {
    let roster = "Name,Group\nAna,Owls\nWei,Owls\nOmar,Larks";
    let copies =
        ["Owls-Ana_1_assignsubmission_file_/a.py", "Owls-Wei_2_assignsubmission_file_/a.py"];
    for sent in [&copies[..], &["owls_5_6_a.py"], &["owls/.git/HEAD", "owls/a.py"]] {
        let teacher = Teacher::new();
        assert_eq!(teacher.import(&files(sent), roster).missing, ["Omar"]);
        assert_eq!(teacher.bots(), ["Owls/a.py"]);
    }
}

#[test]
fn namesakes_are_not_matched_by_guesswork() {
    let report =
        Teacher::new().import(&files(&["liwei_1_5_a.py"]), "Name,Email\nWei Li,a@x\nWei Li,b@x");
    assert_eq!(report.missing.len(), 2);
    assert!(report.lines[0].warnings[0].contains("does not settle"));
}

#[test]
fn one_bad_archive_costs_only_its_hand_in() {
    let nested = (0..5).fold(Vec::new(), |inner, _| zipped(&[("in.zip".into(), inner)]));
    let many: Files = (0..2001).map(|number| (format!("{number}.py"), Vec::new())).collect();
    let mebibyte = zipped(&[("zeros".into(), vec![0; 1 << 20])]);
    let huge: Files = (0..129).map(|number| (format!("{number}.zip"), mebibyte.clone())).collect();
    let bad = [
        (nested, "archives are nested deeper"),
        (zipped(&many), "limit of 2000 files"),
        (zipped(&huge), "limit of 128 MiB"),
        (zipped(&files(&[&("a/".repeat(30) + "bot.py")])), "folders are nested"),
        (zipped(&files(&["x", "x/y.py"])), "both a file and a folder"),
        (zipped(&files(&["../../out.py", "..\\..\\out.py"])), "points outside"),
    ];
    let mut sent = files(&["zed_99_1_bot.py"]);
    sent.extend(
        bad.iter().zip(0..).map(|((zip, _), id)| (format!("s{id}_{id}_1_bot.zip"), zip.clone())),
    );
    let teacher = Teacher::new();
    let report = teacher.import(&sent, "");
    for (line, (_, why)) in report.lines.iter().zip(bad) {
        assert!(line.change == Change::Refused && line.warnings[0].contains(why), "{line:?}");
    }
    assert_eq!(
        listing(teacher.0.path()),
        ["bots/gridfront-class.toml", "bots/zed/bot.py", "download.zip"]
    );
}

#[test]
fn a_tarball_is_unpacked() {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    let mut header = tar::Header::new_gnu();
    header.set_size(0);
    tar.append_data(&mut header, "work/bot.py", &[][..]).unwrap();
    let teacher = Teacher::new();
    teacher
        .import(&vec![("li_1_2_w.tar.gz".into(), tar.into_inner().unwrap().finish().unwrap())], "");
    assert_eq!(teacher.bots(), ["li/bot.py"]);
}

#[cfg(unix)]
#[test]
fn links_are_not_followed_and_other_folders_not_touched() {
    let teacher = Teacher::new();
    write_files(teacher.0.path(), &files(&["mine/marks.py", "in/ana/.git/HEAD", "in/ana/bot.py"]))
        .unwrap();
    for link in ["in/ana/peek", "in/wei"] {
        std::os::unix::fs::symlink(teacher.path("mine"), teacher.path(link)).unwrap();
    }
    import(&teacher.path("in"), &teacher.path("bots"), None).unwrap();
    assert_eq!(teacher.bots(), ["ana/bot.py"]);
    for (out, why) in [("mine", "files that no import wrote"), ("in/new", "inside each other")] {
        assert!(
            import(&teacher.path("in"), &teacher.path(out), None)
                .unwrap_err()
                .to_string()
                .contains(why)
        );
    }
}
