//! A student's mark, with its reasons.

use std::fmt;

use gridfront_text::{Align, plural, printable, table, wrap};
use serde::{Deserialize, Serialize};

use crate::findings::{Example, Findings, Standing};
use crate::{Course, Marks, mechanical};

const WIDTH: usize = 96;

/// What a check found. All its text is safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// From 0 to 100.
    pub score: f64,
    /// Each bug once: broken mechanical rules, then the rest from the most basic.
    pub faults: Vec<Fault>,
    /// What each topic earned by its tests.
    pub topics: Vec<TopicMark>,
    /// The points given for rules that a bug kept from being tested.
    pub on_trust: f64,
    /// The points taken off for mechanical rules.
    pub penalty: f64,
    /// Remarks that cost nothing.
    pub notes: Vec<String>,
    /// Why a person should look at the work before the score counts.
    pub doubt: Option<String>,
}

/// One bug.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// The rule's name in a marks file.
    pub id: String,
    /// The rule in plain words.
    pub rule: String,
    /// The steps, what was expected and what came, as one text.
    pub example: String,
    /// Java to paste, or a dialogue with the console; empty for a mechanical rule.
    pub steps: String,
    /// What the last step should have given.
    pub expected: String,
    /// What it gave.
    pub came: String,
    /// How many other rules cannot be tested until it is mended.
    pub blocks: usize,
    /// Whether the code that it needs is missing, or has nothing in it yet.
    pub unwritten: bool,
}

/// A topic's share of a mark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TopicMark {
    /// The topic.
    pub name: String,
    /// The points earned.
    pub earned: f64,
    /// The points to be had.
    pub of: f64,
}

impl Fault {
    fn new(id: &str, rule: &str, example: &Example, blocks: usize) -> Self {
        let [steps, expected, came] = [&example.steps, &example.expected, &example.came]
            .map(|text| text.lines().map(printable).collect::<Vec<_>>().join("\n"));
        let unwritten = example.unwritten;
        let place = match example.place.as_str() {
            "" => String::new(),
            place => format!(", at {}", printable(place)),
        };
        let labelled = |label: &str, text: &str| match text.contains('\n') {
            true => format!("{}\n{}", label.trim_end(), indented(text, 2)),
            false => format!("{label}{text}"),
        };
        let text = match steps.is_empty() {
            true => came.clone(),
            false => format!(
                "{steps}\n\n{}\n{}{place}",
                labelled("Expected: ", &expected),
                labelled("Came:     ", &came)
            ),
        };
        Self {
            id: id.into(),
            rule: rule.into(),
            example: text,
            steps,
            expected,
            came,
            blocks,
            unwritten,
        }
    }
}

impl Report {
    /// `breaches` holds each broken mechanical rule, with where it is broken.
    pub(crate) fn new(
        course: &Course,
        marks: &Marks,
        findings: &Findings,
        breaches: Vec<(&str, String)>,
        notes: Vec<String>,
    ) -> Self {
        let points = marks.points(course);
        let worth = |wanted: &dyn Fn(Standing) -> bool| {
            let rules = points.iter().filter(|(id, _)| wanted(findings.standing(id)));
            rules.fold(0.0, |sum, (_, points)| sum + points)
        };
        let earned = worth(&|standing| standing == Standing::Kept);
        // Code that is missing or crashes loses what needs it. A wrong answer costs only its rule.
        let in_doubt = worth(&|standing| match standing {
            Standing::Untested(bug) => findings.bugs[bug].cause.is_none(),
            _ => false,
        });
        let rate = earned / (100.0 - in_doubt).max(f64::EPSILON);
        let on_trust = if marks.trust { (in_doubt * rate).min(earned) } else { 0.0 };

        let (mut faults, mut penalty) = (Vec::new(), 0.0);
        for (id, came) in breaches {
            penalty += f64::from(marks.penalties[id]);
            let example = Example { came, ..Example::default() };
            faults.push(Fault::new(id, mechanical::says(id), &example, 0));
        }
        let compiler_spoke = faults.iter().any(|fault| fault.id == mechanical::COMPILES);
        for (number, bug) in findings.bugs.iter().enumerate() {
            let blocked = points.iter().filter(|(id, points)| {
                **points > 0.0 && findings.standing(id) == Standing::Untested(number)
            });
            let blocks = blocked.count();
            let told = compiler_spoke && bug.example.came.contains(mechanical::UNCOMPILED);
            let rule = course.rules().find(|rule| rule.id == bug.blame);
            if let Some(rule) = rule.filter(|rule| !told && (points[&*rule.id] > 0.0 || blocks > 0))
            {
                faults.push(Fault::new(&rule.id, &rule.says, &bug.example, blocks));
            }
        }

        let topics = course.topics.iter().map(|topic| {
            let sum = |all: bool| {
                let ids = topic.rules.iter().map(|rule| &*rule.id);
                let ids = ids.filter(|id| all || findings.standing(id) == Standing::Kept);
                tenths(ids.fold(0.0, |sum, id| sum + points[id]))
            };
            TopicMark { name: topic.name.clone(), earned: sum(false), of: sum(true) }
        });
        Self {
            score: tenths((earned + on_trust - penalty).max(0.0)),
            faults,
            topics: topics.filter(|topic| topic.of > 0.0).collect(),
            on_trust: tenths(on_trust),
            penalty,
            notes: notes.iter().map(|note| printable(note)).collect(),
            doubt: None,
        }
    }

    /// The lines of the sum that gives the score: what for, the points, and out of how many.
    pub fn sum(&self) -> Vec<[String; 3]> {
        let topics = self.topics.iter();
        let mut rows: Vec<[String; 3]> = topics
            .map(|topic| {
                [topic.name.clone(), format!("{:.1}", topic.earned), format!("of {:.1}", topic.of)]
            })
            .collect();
        let extras = [("untested, on trust", self.on_trust), ("mechanical rules", -self.penalty)];
        for (what, points) in extras.into_iter().filter(|(_, points)| *points != 0.0) {
            rows.push([what.into(), format!("{points:.1}"), String::new()]);
        }
        rows
    }
}

impl Fault {
    /// A sentence on the rules that wait for this one; empty if none does.
    pub fn consequence(&self) -> String {
        match self.blocks {
            0 => String::new(),
            count => {
                format!("{} cannot be tested until this is mended.", plural(count, "more rule"))
            }
        }
    }
}

fn tenths(points: f64) -> f64 {
    (points * 10.0).round() / 10.0
}

fn indented(text: &str, columns: usize) -> String {
    let lines = text.lines().map(|line| format!("{:columns$}{line}", "").trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n")
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for note in self.doubt.iter().chain(&self.notes) {
            writeln!(f, "{}\n", wrap(&format!("Note: {note}"), WIDTH).join("\n"))?;
        }
        for (number, fault) in (1..).zip(&self.faults) {
            let heading = format!("{number}. {} {}", fault.rule, fault.consequence());
            writeln!(f, "{}\n", wrap(&heading, WIDTH).join("\n   "))?;
            writeln!(f, "{}\n", indented(&fault.example, 5))?;
        }
        writeln!(f, "{}\n", table(&[Align::Left, Align::Right], self.sum()))?;
        match self.faults.len() {
            0 => write!(f, "Score: {} of 100. No fault was found.", self.score),
            count => write!(f, "Score: {} of 100, with {}.", self.score, plural(count, "fault")),
        }
    }
}
