//! Narrowing down which of a hand-in's files could be the program, without running any.

use std::collections::HashSet;
use std::path::Path;

use super::recipe::{Recipe, name_rank};
use super::{HandIn, java};

/// More than this are not worth trying.
const MOST_MAINS: usize = 8;

/// A file in which a hand-in's program may start.
#[derive(Clone, Debug)]
pub struct PossibleMain {
    /// The hand-in, set to start there.
    pub hand_in: HandIn,
    /// Whether the file itself holds the word that was sought.
    pub has_word: bool,
    /// Whether it, or a file that it names, or one that that names, does.
    pub leads_to_word: bool,
}

impl PossibleMain {
    /// The file. In Java, several possible mains can share one.
    pub fn file(&self) -> Option<&Path> {
        self.hand_in.recipe().map(Recipe::main)
    }

    /// Whether `other` is only a part of this program, or a wrapper or an old build of it.
    pub fn covers(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (self.hand_in.recipe(), other.hand_in.recipe()) else {
            return false;
        };
        let (source, name) = (self.hand_in.files.text(own.main()), stem(theirs.main()));
        match (own, theirs) {
            _ if !theirs.is_source() => own.is_source(),
            (Recipe::Java { .. }, Recipe::Java { class, .. }) => {
                let name = class.rsplit(['.', '$']).next().unwrap_or_default();
                let tokens = java::tokens(&source);
                tokens.contains(&name) && !tokens.windows(2).any(|pair| pair == ["class", name])
            }
            _ => source.lines().any(|line| {
                let imports =
                    words(line).any(|word| ["import", "require", "include"].contains(&word));
                imports && words(line).any(|word| word == name)
            }),
        }
    }
}

impl HandIn {
    /// The files worth trying as the main one, the likeliest first: those that are named as main
    /// files are, and those that lead to `word`, which the program that is wanted must print.
    pub fn possible_mains(&self, word: &str) -> Vec<PossibleMain> {
        let recipes = self.recipes.as_deref().unwrap_or_default();
        let (holding, leading) =
            if recipes.len() > 1 { self.files_with(word) } else { Default::default() };
        let is_likely = |recipe: &&Recipe| {
            leading.contains(recipe.main()) || name_rank(recipe.main(), self.name()).is_some()
        };
        let any_is_likely = recipes.iter().any(|recipe| is_likely(&recipe));
        let worth_trying = recipes.iter().filter(|recipe| !any_is_likely || is_likely(recipe));
        let mains = worth_trying.take(MOST_MAINS).map(|recipe| PossibleMain {
            hand_in: self.with_only(recipe),
            has_word: holding.contains(recipe.main()),
            leads_to_word: leading.contains(recipe.main()),
        });
        mains.collect()
    }

    /// Whether it may print `word`: a source holds that, or there is no source to tell by.
    pub fn may_print(&self, word: &str) -> bool {
        let is_opaque =
            |recipe: &Recipe| !recipe.is_source() || matches!(recipe, Recipe::Custom { .. });
        self.recipe().is_some_and(is_opaque) || !self.files_with(word).0.is_empty()
    }

    /// The files that hold `word`, and those together with the files that lead to them by name.
    fn files_with(&self, word: &str) -> (HashSet<&Path>, HashSet<&Path>) {
        let mut rest: Vec<&Path> = self.files.own().map(AsRef::as_ref).collect();
        rest.retain(|name| self.files.is_code(name));
        let holding: HashSet<&Path> = rest
            .extract_if(.., |name| self.files.text(name).to_lowercase().contains(word))
            .collect();
        let (mut leading, mut newest) = (holding.clone(), holding.clone());
        while !newest.is_empty() {
            let names: HashSet<String> =
                newest.iter().flat_map(|name| self.names_of(name)).collect();
            let names_one = |name: &mut &Path| {
                let source = self.files.text(name);
                words(&source).any(|word| names.contains(word))
            };
            newest = rest.extract_if(.., names_one).collect();
            leading.extend(&newest);
        }
        (holding, leading)
    }

    /// The words by which other files may refer to one: its own name, its package's, its class's.
    fn names_of(&self, file: &Path) -> Vec<String> {
        let package = file.parent().filter(|_| ["__init__", "index"].contains(&stem(file)));
        let stems = [Some(file), package].into_iter().flatten().map(stem);
        let last_words = stems.filter_map(|stem| words(stem).last()).map(str::to_owned);
        last_words.chain(java::outline(&self.files.text(file)).public).collect()
    }
}

fn stem(name: &Path) -> &str {
    name.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
