//! A course as data, read from its file under `courses/`.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::LazyLock;

use gridfront_text::{excerpt, list, suggestion};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

static COURSES: [LazyLock<Course>; 3] = [
    LazyLock::new(|| built_in(include_str!("../courses/hive.toml"))),
    LazyLock::new(|| built_in(include_str!("../courses/fleet.toml"))),
    LazyLock::new(|| built_in(include_str!("../courses/salvo.toml"))),
];

fn built_in(text: &str) -> Course {
    toml::from_str(text).expect("a built-in course is well formed")
}

/// One of the assignments.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    pub(crate) game: Game,
    /// What a snippet needs around it.
    #[serde(default)]
    pub(crate) snippet_head: String,
    /// Which of `abstract`, `final` and `package` the assignment fixes.
    #[serde(default)]
    pub(crate) fixed: Vec<String>,
    /// The points that each of its mechanical rules costs.
    pub(crate) penalties: BTreeMap<String, u32>,
    /// Steps that scenarios take in by a line `@name`.
    #[serde(default)]
    setups: BTreeMap<String, String>,
    #[serde(rename = "class")]
    pub(crate) classes: Vec<Class>,
    #[serde(rename = "topic")]
    pub(crate) topics: Vec<Topic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Game {
    Hive,
    Fleet,
    Salvo,
}

/// A class that students write.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Class {
    #[serde(default)]
    pub(crate) package: String,
    /// As in `abstract class HoneyBee extends Insect`.
    pub(crate) head: String,
    /// Signatures. What follows a ` | ` starts the skeleton's body.
    pub(crate) members: Vec<String>,
}

impl Class {
    pub(crate) fn name(&self) -> &str {
        self.word_after("class").or(self.word_after("enum")).unwrap_or_default()
    }

    pub(crate) fn parent(&self) -> Option<&str> {
        self.word_after("extends")
    }

    fn word_after(&self, keyword: &str) -> Option<&str> {
        self.head.split(' ').skip_while(|word| *word != keyword).nth(1)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Topic {
    pub(crate) name: String,
    pub(crate) weight: u32,
    #[serde(rename = "rule")]
    pub(crate) rules: Vec<Rule>,
}

/// Something that the assignment fixes. A rule comes after those that it builds on.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rule {
    pub(crate) id: String,
    pub(crate) says: String,
    /// Its share of its topic.
    #[serde(default = "one")]
    pub(crate) weight: u32,
    /// How many of its scenarios must fail. With more than one, the rule is about code that several
    /// classes share, and a lone failure is left to that class's own rule.
    #[serde(default = "one")]
    pub(crate) quorum: u32,
    scenarios: Vec<String>,
}

fn one() -> u32 {
    1
}

impl Course {
    /// Every course's name.
    pub const NAMES: [&str; 3] = ["hive", "fleet", "salvo"];

    /// Its name in commands and files.
    pub fn name(&self) -> &'static str {
        Self::NAMES[self.game as usize]
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.topics.iter().flat_map(|topic| &topic.rules)
    }

    /// A rule's place among all, from the most basic.
    pub(crate) fn rank(&self, id: &str) -> Option<usize> {
        self.rules().position(|rule| rule.id == id)
    }

    /// Each of a rule's scenarios as its steps, which `;` or a line end divides.
    pub(crate) fn scenarios<'a>(&'a self, rule: &'a Rule) -> impl Iterator<Item = Vec<&'a str>> {
        rule.scenarios.iter().map(|scenario| self.steps(scenario))
    }

    fn steps<'a>(&'a self, text: &'a str) -> Vec<&'a str> {
        let steps = text.split([';', '\n']).map(str::trim).filter(|step| !step.is_empty());
        steps
            .flat_map(|step| match step.strip_prefix('@') {
                Some(setup) => self.steps(&self.setups[setup]),
                None => vec![step],
            })
            .collect()
    }

    /// With their packages.
    pub(crate) fn class_names(&self) -> impl Iterator<Item = String> {
        let full = |class: &Class| format!("{}.{}", class.package, class.name());
        self.classes.iter().map(move |class| full(class).trim_start_matches('.').into())
    }
}

impl FromStr for &'static Course {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Course::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        found.map(|index| &*COURSES[index]).ok_or_else(|| {
            let (names, advice) = (list(Course::NAMES, "or"), suggestion(name, Course::NAMES));
            format!("`{}` is not {names}{advice}", excerpt(name))
        })
    }
}

/// In other files a course is its name.
impl Serialize for Course {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for &'static Course {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
