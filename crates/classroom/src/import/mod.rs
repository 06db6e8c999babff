//! From a course site's download to a folder of bots.

mod bots_folder;
mod report;

use std::collections::BTreeMap;
use std::path::Path;

use gridfront_files::FileError;

use self::bots_folder::BotsFolder;
pub use self::report::{Change, Line, Report};
use crate::class::{Class, Entry};
use crate::download::{self, Download, Source, Unpacked};
use crate::matching::Matching;
use crate::names::{fold, is_legible, short_file_name};
use crate::roster::Roster;
use crate::site::{Listing, Sender, Submission};

/// The built-in players, which a league may enter, and what tools call their own folders.
const RESERVED: &[&str] = &["random", "hunter", "captain", "admiral", "target", "venv"];

/// Adds the hand-ins of `source`, a zip or a folder, to the class in `out`. A roster is kept for
/// later imports.
pub fn import(source: &Path, out: &Path, roster: Option<Roster>) -> Result<Report, FileError> {
    let mut download = Download::open(source)?;
    let bots = BotsFolder::check(out, source)?;
    let earlier = Class::load(out)?;
    let prefix = earlier.as_ref().and_then(|class| class.prefix.as_deref());
    let mut found = Listing::new(&download, prefix).sort();
    if let Some(inner) = download.inner()
        && let Some((site, sorted)) = Listing::new(&inner, prefix).sort()
        && site.key != "folders"
    {
        (download, found) = (inner, Some((site, sorted)));
    }
    let Some((site, sorted)) = found else {
        let why = "no hand-ins were found; it should be a download from Moodle, Canvas or GitHub \
            Classroom, or hold a folder for each student";
        return Err(FileError::new(source, why));
    };
    let mut class = earlier.unwrap_or_else(|| Class::new(site));
    if class.site != site && !(class.site.goes_by_folder && site.goes_by_folder) {
        let (old, new) = (class.site.name, site.name);
        let why = format!("it holds a class from {old}, and this download is from {new}");
        return Err(FileError::new(out, why));
    }
    class.prefix = class.prefix.or(sorted.prefix);
    class.roster = roster.or(class.roster);
    let named = name_submissions(&class, sorted.submissions.into_values().collect());

    bots.create()?;
    class.save(out)?;
    let mut importer = Importer { class, bots, source: &mut *download.source };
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

struct Importer<'a> {
    class: Class,
    bots: BotsFolder<'a>,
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
        let has_files = self.bots.has(&entry.folder);
        match self.unpack(submission) {
            Ok(Unpacked { tree, notes, warnings }) => {
                let fingerprint = tree.fingerprint();
                // An unchanged hand-in keeps whatever the teacher has mended in it.
                if has_files && fingerprint == entry.fingerprint {
                    line.change = Change::Unchanged;
                } else {
                    self.bots.put(&entry.folder, &tree)?;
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
        let unpacked = download::unpack(self.source, &submission.items)?;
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
        theirs.try_for_each(|copy| self.bots.retire(&copy.folder))?;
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
                && !self.bots.has(folder)
                && self.class.entries.iter().all(|entry| entry.folder.to_lowercase() != lower)
        };
        candidates.find(is_free).unwrap_or(name)
    }
}
