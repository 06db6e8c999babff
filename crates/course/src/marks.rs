//! What each topic and rule is worth, as a teacher may change it.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use gridfront_text::{TextError, excerpt, parse_toml, suggestion};
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::Course;

const VERSION: u32 = 1;

/// A course's weights and penalties.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    pub(crate) trust: bool,
    pub(crate) topics: BTreeMap<String, u32>,
    pub(crate) rules: BTreeMap<String, u32>,
    pub(crate) penalties: BTreeMap<String, u32>,
}

type Changes = BTreeMap<String, Spanned<u32>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MarksFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    trust: Option<bool>,
    #[serde(default)]
    topics: Changes,
    #[serde(default)]
    rules: Changes,
    #[serde(default)]
    penalties: Changes,
}

impl Marks {
    /// The course's own.
    pub fn usual(course: &Course) -> Self {
        Self {
            trust: true,
            topics: course.topics.iter().map(|topic| (topic.name.clone(), topic.weight)).collect(),
            rules: course.rules().map(|rule| (rule.id.clone(), rule.weight)).collect(),
            penalties: course.penalties.clone(),
        }
    }

    /// The course's own, with the changes in a teacher's file.
    pub fn parse(course: &Course, text: &str) -> Result<Self, TextError> {
        let file: MarksFile = parse_toml(text, VERSION)?;
        let mut marks = Self::usual(course);
        marks.trust = file.trust.unwrap_or(marks.trust);
        let tables = [
            ("topic", &mut marks.topics, file.topics),
            ("rule", &mut marks.rules, file.rules),
            ("mechanical rule", &mut marks.penalties, file.penalties),
        ];
        for (what, usual, changes) in tables {
            for (key, value) in changes {
                let Some(number) = usual.get_mut(&key) else {
                    let (name, advice) = (course.name(), suggestion(&key, usual.keys()));
                    let why = format!("{name} has no {what} `{}`{advice}", excerpt(&key));
                    return Err(TextError::at_offset(text, value.span().start, why));
                };
                *number = value.into_inner();
            }
        }
        if marks.points(course).values().all(|&points| points == 0.0) {
            return Err(TextError::new("every weight is 0, so there is nothing to mark"));
        }
        Ok(marks)
    }

    /// The points that each rule is worth, 100 in all.
    pub(crate) fn points<'a>(&self, course: &'a Course) -> BTreeMap<&'a str, f64> {
        let mut points = BTreeMap::new();
        for topic in &course.topics {
            let weight = |id: &str| f64::from(self.rules.get(id).copied().unwrap_or(1));
            let all: f64 = topic.rules.iter().map(|rule| weight(&rule.id)).sum();
            let unit = f64::from(self.topics.get(&topic.name).copied().unwrap_or(topic.weight))
                / all.max(1.0);
            points.extend(topic.rules.iter().map(|rule| (&*rule.id, unit * weight(&rule.id))));
        }
        let total = points.values().sum::<f64>().max(f64::EPSILON);
        points.values_mut().for_each(|points| *points *= 100.0 / total);
        points
    }

    /// A file that [`Marks::parse`] reads, with a word on each number.
    pub fn to_toml(&self, course: &Course) -> String {
        let mut text = format!(
            "# Marks for {}. Keep only the lines that you change. 0 switches anything off.\n\
             version = {VERSION}\n\n\
             # Whether rules that a wrong answer elsewhere keeps from being tested earn points.\n\
             trust = {}\n\n\
             # The points taken off for breaking a mechanical rule.\n[penalties]\n",
            course.name(),
            self.trust
        );
        for (rule, points) in &self.penalties {
            let _ = writeln!(text, "{rule} = {points}  # {}", crate::mechanical::says(rule));
        }
        text += "\n# Each topic's share of the 100 points.\n[topics]\n";
        for topic in &course.topics {
            let _ = writeln!(text, "{} = {}", topic.name, self.topics[&topic.name]);
        }
        text += "\n# Each rule's share of its topic.\n[rules]\n";
        for rule in course.rules() {
            let _ = writeln!(text, "{} = {}  # {}", rule.id, self.rules[&rule.id], rule.says);
        }
        text
    }
}
