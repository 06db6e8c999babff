//! Which students a hand-in belongs to. A doubtful case is left open: a mark given to the wrong
//! student is worse than one that the teacher must place.

use std::collections::HashMap;

use crate::names::{Spellings, fold, is_number};
use crate::roster::{Roster, Student};
use crate::site::{Sender, Site};

/// A roster's students set against the senders of hand-ins.
#[derive(Debug)]
pub(crate) struct Matching {
    /// The roster's column that holds the site's IDs.
    pub(crate) site_column: Option<usize>,
    /// For each student, the index of the sender who handed in for them.
    pub(crate) senders: Vec<Option<usize>>,
    /// For each sender, the team that they handed in for.
    pub(crate) teams: Vec<Option<String>>,
    /// For each sender, whether a student who is left over has their name.
    pub(crate) doubtful: Vec<bool>,
}

impl Matching {
    pub(crate) fn new(roster: &Roster, site: &Site, senders: &[&Sender]) -> Self {
        let matcher = Matcher {
            students: &roster.students,
            senders,
            student_names: roster.students.iter().map(|one| Spellings::of(&one.name)).collect(),
            sender_names: senders.iter().map(|sender| Spellings::of(&sender.name)).collect(),
            site,
        };
        let mut matching = Self {
            site_column: matcher.site_column(roster.columns.len()),
            senders: vec![None; roster.students.len()],
            teams: vec![None; senders.len()],
            doubtful: vec![false; senders.len()],
        };
        for (student, sender) in matching.site_column.iter().flat_map(|&at| matcher.by_id(at)) {
            matching.senders[student] = Some(sender);
        }
        matcher.match_names(&mut matching, Spellings::same);
        matcher.match_names(&mut matching, Spellings::alike);
        matcher.match_teams(&mut matching);
        matching
    }

    /// The indexes of the students whom a sender handed in for.
    pub(crate) fn students_of(&self, sender: usize) -> impl Iterator<Item = usize> {
        (0..self.senders.len()).filter(move |&student| self.senders[student] == Some(sender))
    }
}

struct Matcher<'a> {
    students: &'a [Student],
    senders: &'a [&'a Sender],
    student_names: Vec<Spellings>,
    sender_names: Vec<Spellings>,
    site: &'a Site,
}

impl Matcher<'_> {
    /// The pairs of a student and a sender that a column joins, where its value is one student's.
    fn by_id(&self, column: usize) -> Vec<(usize, usize)> {
        let mut holders: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, student) in self.students.iter().enumerate() {
            holders.entry(plain_id(student.id(column), self.site)).or_default().push(index);
        }
        let pair = |(index, sender): (usize, &&Sender)| match holders
            .get(&plain_id(&sender.id, self.site))?[..]
        {
            [student] => Some((student, index)),
            _ => None,
        };
        self.senders.iter().enumerate().filter_map(pair).collect()
    }

    /// The column that joins the most, unless names show that its numbers only happen to fit.
    fn site_column(&self, columns: usize) -> Option<usize> {
        let agrees = |&&(student, sender): &&(usize, usize)| {
            self.site.goes_by_folder
                || self.students[student].name.is_empty()
                || self.student_names[student].alike(&self.sender_names[sender])
                || !self.student_names.iter().any(|name| name.same(&self.sender_names[sender]))
        };
        let scored = (0..columns).rev().filter_map(|column| {
            let pairs = self.by_id(column);
            let agreeing = pairs.iter().filter(agrees).count();
            (agreeing * 2 > pairs.len()).then_some((column, agreeing))
        });
        scored.max_by_key(|&(_, agreeing)| agreeing).map(|(column, _)| column)
    }

    fn match_names(&self, matching: &mut Matching, agree: fn(&Spellings, &Spellings) -> bool) {
        let students: Vec<usize> =
            (0..self.students.len()).filter(|&one| matching.senders[one].is_none()).collect();
        let senders: Vec<usize> =
            (0..self.senders.len()).filter(|&one| !matching.senders.contains(&Some(one))).collect();
        let fits = |student: usize, sender: usize| {
            agree(&self.student_names[student], &self.sender_names[sender])
        };
        for &sender in &senders {
            let namesakes: Vec<usize> =
                students.iter().copied().filter(|&student| fits(student, sender)).collect();
            matching.doubtful[sender] = !namesakes.is_empty();
            let [student] = namesakes[..] else { continue };
            let has_other_id =
                matching.site_column.is_some_and(|at| !self.students[student].id(at).is_empty());
            if !has_other_id && senders.iter().filter(|&&rival| fits(student, rival)).count() == 1 {
                matching.senders[student] = Some(sender);
                matching.doubtful[sender] = false;
            }
        }
    }

    /// A group on the roster may be a mere tutorial group, so it counts as a team only where the
    /// site named a hand-in after it.
    fn match_teams(&self, matching: &mut Matching) {
        let teams: Vec<String> = self.students.iter().map(|student| fold(&student.team)).collect();
        for (index, sender) in self.senders.iter().enumerate() {
            let names = [fold(&sender.name), fold(&sender.upload)];
            // Moodle may give each member a copy, named `Team-Member`.
            let is_copy = |student: usize| {
                let member = names[0].strip_prefix(&teams[student]);
                member
                    .is_some_and(|member| Spellings::of(member).same(&self.student_names[student]))
            };
            let mut in_teams = (0..teams.len()).filter(|&student| !teams[student].is_empty());
            let Some(member) = in_teams.find(|&one| names.contains(&teams[one]) || is_copy(one))
            else {
                continue;
            };
            matching.teams[index] = Some(self.students[member].team.clone());
            if is_copy(member) {
                matching.senders[member] = Some(index);
            }
            for student in (0..teams.len()).filter(|&student| teams[student] == teams[member]) {
                matching.senders[student].get_or_insert(index);
            }
        }
    }
}

/// An ID without what sites and spreadsheets put around it.
fn plain_id(id: &str, site: &Site) -> String {
    let id = id.trim_start_matches(['\'', '@']).to_lowercase();
    if site.goes_by_folder {
        // A user name may be given as the address of its profile.
        return id.trim_end_matches('/').rsplit('/').next().unwrap_or_default().to_owned();
    }
    // Moodle writes `Participant 123456`, in the language of the course.
    let number = id.trim_start_matches(|c: char| !site.id_prefix.is_empty() && !c.is_ascii_digit());
    let number = number.strip_suffix(".0").unwrap_or(number);
    if is_number(number) { format!("#{}", number.trim_start_matches('0')) } else { id }
}
