//! Names to show in place of students' names.

use std::collections::HashSet;

use gridfront_rules::Seed;

const COLOURS: &str = "amber azure bronze cobalt copper coral crimson golden indigo ivory jade \
    lilac olive ruby scarlet silver teal violet";

const ANIMALS: &str = "albatross barracuda beluga cormorant dolphin gannet halibut heron kestrel \
    lobster manatee marlin narwhal nautilus octopus orca osprey otter pelican penguin petrel \
    plover puffin salmon seahorse seal starfish swordfish tern turtle urchin walrus";

/// Hands out aliases. Asked in the order of entry, it gives a bot the same one whoever joins later.
pub(super) struct Aliases {
    seed: Seed,
    taken: HashSet<String>,
}

impl Aliases {
    pub(super) fn new(league_seed: Seed) -> Self {
        Self { seed: league_seed.derive("aliases", u64::MAX), taken: HashSet::new() }
    }

    pub(super) fn assign(&mut self, name: &str) -> String {
        let mut dice = self.seed.derive(name, 0).dice();
        let [colour, animal] = [COLOURS, ANIMALS].map(|words| {
            let words: Vec<&str> = words.split_whitespace().collect();
            words[dice.below(words.len())]
        });
        let (mut alias, mut number) = (format!("{colour}-{animal}"), 1);
        while !self.taken.insert(alias.clone()) {
            number += 1;
            alias = format!("{colour}-{animal}-{number}");
        }
        alias
    }
}
