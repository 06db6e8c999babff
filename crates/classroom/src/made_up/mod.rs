//! Made-up classes for tests and the benchmark, with the mess that real downloads have.

mod archive;
mod work;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use self::archive::zipped_with_old_names;
pub use self::archive::{Files, write_files, zipped};
pub use self::work::Work;
use self::work::{WORKS, file};
use crate::names::fold;

const GIVEN: [&str; 11] =
    ["Ana María", "José", "Chloé", "Wei", "Łucja", "Inés", "Omar", "Zoë", "Priya", "Tomás", "Yuki"];
const FAMILY: [&str; 13] = [
    "López",
    "Núñez",
    "O'Brien",
    "Zhang",
    "Müller",
    "Okafor",
    "Haddad",
    "van Dijk",
    "Nair",
    "Smith-Jones",
    "Sato",
    "Kowalska",
    "Nguyễn",
];

/// The site whose download is imitated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is a site's name")]
pub enum Site {
    Moodle,
    Canvas,
    GitHub,
}

/// A made-up student.
#[derive(Clone, Debug)]
pub struct Student {
    given: &'static str,
    family: &'static str,
    number: usize,
    /// What they hand in.
    pub work: Work,
}

impl Student {
    /// Their name. The second and the third of a class share one.
    pub fn name(&self) -> String {
        format!("{} {}", self.given, self.family)
    }

    /// What `site` knows them by.
    pub fn id(&self, site: Site) -> String {
        match site {
            Site::Moodle | Site::Canvas => (410_000 + 7 * self.number).to_string(),
            _ => format!("{}-{}x", fold(self.family).replace('ł', "l"), self.number),
        }
    }

    /// A word that only their code and their log hold.
    pub fn secret(&self) -> String {
        format!("secret_of_{}_", self.number)
    }

    /// Their files under the paths that `site` gives them.
    fn filed(&self, site: Site) -> Files {
        let (id, number) = (self.id(site), self.number);
        let name: String =
            if number.is_multiple_of(4) { self.name().nfd().collect() } else { self.name() };
        let mut files = self.work.files(&self.secret(), number);
        if files.is_empty() {
            return files;
        }
        for (index, (path, _)) in files.iter_mut().enumerate() {
            *path = match site {
                Site::Moodle => format!(
                    "{name}_{id}_assignsubmission_file{}{path}",
                    ["_/", "/", "_"][number % 3]
                ),
                Site::Canvas => {
                    let name = fold(&format!("{}{}", self.family, self.given));
                    let late = if number % 5 == 1 { "LATE_" } else { "" };
                    let path = if number.is_multiple_of(2) {
                        path.replace('.', "-1.")
                    } else {
                        path.clone()
                    };
                    format!("{name}_{late}{id}_{}_{path}", 9_000_000 + 10 * number + index)
                }
                _ => format!("battleship-{id}/{path}"),
            };
        }
        match site {
            Site::Moodle if number.is_multiple_of(5) => files.push(file(
                &format!("{name}_{id}_assignsubmission_onlinetext_/onlinetext.html"),
                "<p>See my file.</p>",
            )),
            Site::GitHub => {
                files.push(file(&format!("battleship-{id}/.git/HEAD"), "ref: refs/heads/main"))
            }
            _ => {}
        }
        files
    }

    fn roster_row(&self, site: Site) -> String {
        let (id, name, number) = (self.id(site), self.name(), self.number);
        match site {
            Site::Moodle => format!("Participant {id};{name};s{number}@example.edu;Submitted"),
            Site::Canvas => format!(
                "\"{}, {}\",{id},S{number:04},s{number},Section 1,",
                self.family, self.given
            ),
            _ => format!("{name},{id},{},Sea Monster", 5_000 + number),
        }
    }
}

/// A class of up to 143, all with different names but for two.
pub fn students(size: usize) -> Vec<Student> {
    let student = |number: usize| {
        let name = if number == 2 { 1 } else { number };
        let (given, family) = (GIVEN[name % GIVEN.len()], FAMILY[name % FAMILY.len()]);
        Student { given, family, number, work: WORKS[number % WORKS.len()] }
    };
    (0..size).map(student).collect()
}

/// Writes the download of `site` into `folder`, with `roster.csv` beside it, and gives its path.
pub fn write_download(students: &[Student], site: Site, folder: &Path) -> io::Result<PathBuf> {
    let headings = match site {
        Site::Moodle => {
            "\u{feff}Programming 2, autumn;;;\r\n\r\nIdentifier;Full name;Email address;Status"
        }
        Site::Canvas => {
            "Student,ID,SIS User ID,SIS Login ID,Section,Bot (12)\r\n    Points Possible,,,,,100"
        }
        _ => "identifier,github_username,github_id,name",
    };
    let rows: Vec<String> = students.iter().map(|student| student.roster_row(site)).collect();
    fs::write(folder.join("roster.csv"), format!("{headings}\r\n{}\r\n", rows.join("\r\n")))?;

    let mut files: Files = students.iter().flat_map(|student| student.filed(site)).collect();
    if site == Site::GitHub {
        let download = folder.join("battleship-submissions");
        return write_files(&download, &files).map(|()| download);
    }
    files.iter_mut().for_each(|(path, _)| path.insert_str(0, "Assignment 3/"));
    files.push(file("__MACOSX/Assignment 3/._submissions", "fork"));
    let download = folder.join("download.zip");
    fs::write(&download, zipped_with_old_names(&files, |path| path.contains("José")))?;
    Ok(download)
}
