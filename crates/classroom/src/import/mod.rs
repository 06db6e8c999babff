//! From a course site's download to a folder of bots.

mod canvas;
mod clutter;
mod download;
mod folders;
mod limits;
mod moodle;
mod report;
mod shelf;
mod sorting;
mod unpack;

use std::collections::BTreeMap;
use std::path::Path;

use gridfront_files::FileError;

use self::download::{Download, Source};
pub use self::report::{Change, Line, Report};
use self::shelf::Shelf;
use self::sorting::{Sorted, Submission};
use self::unpack::Unpacked;
use crate::class::{Class, Entry, Sender, Site};
use crate::names::{fold, short_file_name};
use crate::roster::{Matching, Roster};

/// The built-in players, which a league may enter, and what tools call their own folders.
const RESERVED: &[&str] = &["random", "hunter", "captain", "admiral", "target", "venv"];

/// Adds the hand-ins of `source`, a zip or a folder, to the class in `out`. A roster is kept for
/// later imports.
pub fn import(source: &Path, out: &Path, roster: Option<Roster>) -> Result<Report, FileError> {
    let mut download = Download::open(source)?;
    let shelf = Shelf::check(out, source)?;
    let earlier = Class::load(out)?;
    let prefix = earlier.as_ref().and_then(|class| class.prefix.as_deref());
    let mut sorted = Sorted::new(&download, prefix);
    if sorted.site == Site::Folders
        && let Some(inner) = download.inner()
    {
        let sorted_inner = Sorted::new(&inner, prefix);
        if sorted_inner.site != Site::Folders {
            (download, sorted) = (inner, sorted_inner);
        }
    }
    if sorted.submissions.is_empty() {
        let why = "no hand-ins were found; it should be a download from Moodle, Canvas or GitHub \
            Classroom, or hold a folder for each student";
        return Err(FileError::new(source, why));
    }
    let mut class = earlier.unwrap_or_else(|| Class::new(sorted.site));
    if class.site != sorted.site && !(class.site.goes_by_folder() && sorted.site.goes_by_folder()) {
        let (old, new) = (class.site, sorted.site);
        let why = format!("it holds a class from {old}, and this download is from {new}");
        return Err(FileError::new(out, why));
    }
    class.prefix = class.prefix.or(sorted.prefix);
    class.roster = roster.or(class.roster);
    let named = name_submissions(&class, sorted.submissions.into_values().collect());

    shelf.create()?;
    class.save(out)?;
    let mut importer = Importer { class, shelf, source: &mut *download.source };
    let lines: Result<Vec<Line>, FileError> = named.iter().map(|one| importer.take(one)).collect();
    let mut class = importer.class;
    class.entries.sort_by_cached_key(|entry| (fold(&entry.folder), entry.folder.clone()));
    class.save(out)?;
    Ok(Report::new(&class, out, lines?, sorted.strays))
}

/// A submission, with the best name that is known for it.
struct Named {
    name: String,
    has_namesake: bool,
    submission: Submission,
}

/// Names submissions from the roster, and makes one of the copies that a team's members got.
fn name_submissions(class: &Class, submissions: Vec<Submission>) -> Vec<Named> {
    let senders: Vec<&Sender> = submissions.iter().map(|one| &one.senders[0]).collect();
    let mut names: Vec<String> = senders.iter().map(|sender| sender.name.clone()).collect();
    let mut teams = vec![None; senders.len()];
    if let Some(roster) = &class.roster {
        let matching = Matching::new(roster, class.site, &senders);
        for (index, name) in names.iter_mut().enumerate() {
            let student = matching.students_of(index).next().map(|one| &roster.students[one].name);
            let listed = matching.teams[index].as_ref().or(student);
            if let Some(listed) = listed.filter(|listed| is_legible(listed)) {
                name.clone_from(listed);
            }
        }
        teams = matching.teams;
    }
    let mut named: Vec<Named> = Vec::new();
    let mut team_places: BTreeMap<String, usize> = BTreeMap::new();
    for ((submission, name), team) in submissions.into_iter().zip(names).zip(teams) {
        let place =
            team.map_or(named.len(), |team| *team_places.entry(team).or_insert(named.len()));
        match named.get_mut(place) {
            Some(first) => first.submission.senders.extend(submission.senders),
            None => named.push(Named { name, has_namesake: false, submission }),
        }
    }
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    named.iter().for_each(|one| *counts.entry(fold(&one.name)).or_default() += 1);
    named.iter_mut().for_each(|one| one.has_namesake = counts[&fold(&one.name)] > 1);
    named
}

pub(crate) fn is_legible(name: &str) -> bool {
    !name.is_empty() && !name.contains(char::REPLACEMENT_CHARACTER)
}

struct Importer<'a> {
    class: Class,
    shelf: Shelf<'a>,
    source: &'a mut dyn Source,
}

impl Importer<'_> {
    fn take(&mut self, named: &Named) -> Result<Line, FileError> {
        let submission = &named.submission;
        let earlier = self.withdraw(submission)?;
        let mut entry = earlier.clone().unwrap_or_else(|| Entry {
            folder: self.free_folder(named),
            senders: Vec::new(),
            late: false,
            fingerprint: String::new(),
            problem: None,
        });
        entry.senders.clone_from(&submission.senders);
        let mut line = Line::new(&entry.folder, submission.notes.clone());
        let has_files = self.shelf.has(&entry.folder);
        match self.unpack(submission) {
            Ok(Unpacked { tree, notes, warnings }) => {
                let fingerprint = tree.fingerprint();
                // An unchanged hand-in keeps whatever the teacher has mended in it.
                if has_files && fingerprint == entry.fingerprint {
                    line.change = Change::Unchanged;
                } else {
                    self.shelf.put(&entry.folder, &tree)?;
                    line.change = if earlier.is_some() { Change::Replaced } else { Change::New };
                }
                (entry.fingerprint, entry.problem, entry.late) =
                    (fingerprint, None, submission.late);
                line.notes.extend(notes);
                line.warnings = warnings;
            }
            Err(why) if has_files => line.warnings.push(format!("{why}; the earlier files stay")),
            Err(why) => {
                line.warnings.push(why.clone());
                (entry.problem, entry.late) = (Some(why), submission.late);
            }
        }
        self.class.entries.push(entry);
        Ok(line)
    }

    fn unpack(&mut self, submission: &Submission) -> Result<Unpacked, String> {
        let unpacked = unpack::unpack(self.source, &submission.items)?;
        if !unpacked.tree.0.is_empty() {
            Ok(unpacked)
        } else if !unpacked.warnings.is_empty() {
            Err(unpacked.warnings.join("; "))
        } else if submission.has_text {
            Err("it has only text typed into the site, and no file".to_owned())
        } else {
            Err("it has no files".to_owned())
        }
    }

    /// Takes the senders' earlier entry out of the class. There are several where a new roster
    /// shows that they are a team.
    fn withdraw(&mut self, submission: &Submission) -> Result<Option<Entry>, FileError> {
        let is_theirs = |old: &Sender| {
            let is_same =
                |new: &Sender| new.id.eq_ignore_ascii_case(&old.id) || new.upload == old.upload;
            submission.senders.iter().any(is_same)
        };
        let mut theirs =
            self.class.entries.extract_if(.., |entry| entry.senders.iter().any(is_theirs));
        let first = theirs.next();
        theirs.try_for_each(|copy| self.shelf.retire(&copy.folder))?;
        Ok(first)
    }

    /// A name that differs from every other even where case and accents do not count.
    fn free_folder(&self, named: &Named) -> String {
        let name = short_file_name(&named.name);
        let id = short_file_name(&named.submission.senders[0].id);
        let id = &id[..id.floor_char_boundary(20)];
        let plain = (!named.has_namesake).then(|| name.clone());
        let numbered = (2..).map(|number| format!("{name} ({id}, {number})"));
        let mut candidates = plain.into_iter().chain([format!("{name} ({id})")]).chain(numbered);
        let is_free = |folder: &String| {
            let lower = folder.to_lowercase();
            !RESERVED.contains(&lower.as_str())
                && !self.shelf.has(folder)
                && self.class.entries.iter().all(|entry| entry.folder.to_lowercase() != lower)
        };
        candidates.find(is_free).unwrap_or(name)
    }
}
