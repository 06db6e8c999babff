//! Who meets whom, in what order, and who starts.

use std::str::FromStr;

use gridfront_rules::Seed;

/// One of several parts of a league, to be played by a process of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// Whether a series falls to this shard. That depends on the pair alone, not on the roster.
    pub(super) fn holds(self, pair_seed: Seed, series: u32) -> bool {
        let (first, count) = (pair_seed.derive("shard", 0).number(), u128::from(self.count));
        (first % count + u128::from(series)) % count == u128::from(self.index)
    }
}

/// Reads `I/N`, counting from 1.
impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split_once('/').map(|(part, of)| (part.trim().parse(), of.trim().parse()));
        match numbers {
            Some((Ok(part), Ok(count))) if (1..=count).contains(&part) => {
                Ok(Self { index: part - 1, count })
            }
            _ => Err("write it as I/N with I from 1 to N, such as 2/8"),
        }
    }
}

/// The circle method: in each round everyone has one rival (or, among an odd number, one rests),
/// and over all the rounds everyone meets everyone once.
pub(super) struct Circle {
    /// Shuffled, so that the first rounds do not pair neighbours in the alphabet.
    ring: Vec<Option<usize>>,
}

impl Circle {
    pub(super) fn new(bots: usize, seed: Seed) -> Self {
        let mut ring: Vec<_> = (0..bots).map(Some).collect();
        seed.derive("circle", u64::MAX).dice().shuffle(&mut ring);
        ring.resize(bots.next_multiple_of(2), None);
        Self { ring }
    }

    pub(super) fn rounds(&self) -> usize {
        self.ring.len().saturating_sub(1)
    }

    pub(super) fn pairs(&self, round: usize) -> impl Iterator<Item = [usize; 2]> {
        let turning = self.rounds();
        (0..self.ring.len() / 2).filter_map(move |step| {
            let across = if step == 0 { turning } else { (round + turning - step) % turning };
            Some([self.ring[(round + step) % turning]?, self.ring[across]?])
        })
    }
}

/// Which of two places in the order of entry starts their first game. Every bot starts against
/// half of the others, to within one, and a latecomer changes nothing for the rest.
pub(super) fn opener([a, b]: [usize; 2]) -> usize {
    usize::from((a < b) == (a + b).is_multiple_of(2))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn everyone_meets_once_and_starts_half_the_time() {
        for bots in 2..20 {
            let circle = Circle::new(bots, Seed::new(1));
            let (mut met, mut starts) = (HashSet::new(), vec![0; bots]);
            for round in 0..circle.rounds() {
                let busy: HashSet<usize> = circle.pairs(round).flatten().collect();
                assert_eq!(busy.len(), bots / 2 * 2);
                for [a, b] in circle.pairs(round) {
                    assert!(met.insert((a.min(b), a.max(b))));
                    assert_ne!(opener([a, b]), opener([b, a]));
                    starts[[a, b][opener([a, b])]] += 1;
                }
            }
            assert_eq!(met.len(), bots * (bots - 1) / 2);
            assert!(starts.iter().all(|&count| count == (bots - 1) / 2 || count == bots / 2));
        }
    }

    #[test]
    fn each_series_falls_to_one_shard() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap());
        for pair in 0..50 {
            assert_eq!(shards.iter().filter(|shard| shard.holds(Seed::new(pair), 4)).count(), 1);
        }
        assert!(
            ["0/3", "4/3", "1/0", "2", "a/b"].iter().all(|text| text.parse::<Shard>().is_err())
        );
    }
}
