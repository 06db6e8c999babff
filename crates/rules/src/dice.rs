//! Portable randomness: one seed gives the same games on every machine.

use std::fmt;
use std::hash::Hasher;
use std::num::ParseIntError;
use std::str::FromStr;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use siphasher::sip128::{Hasher128, SipHasher24};

/// 128 bits from which a game, a match or a league draws all its chance.
///
/// Give each game, seat and purpose a seed of its own with [`Seed::derive`]. That is a keyed
/// hash, so knowing one derived seed tells nothing of its parent or its siblings.
///
/// ```
/// use gridfront_rules::Seed;
///
/// let game = Seed::new(7).derive("game", 0);
/// assert_ne!(game.derive("layout", 0), game.derive("shots", 0));
/// assert!(game.dice().below(6) < 6);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(u128);

impl Seed {
    /// The seed with this number.
    pub const fn new(number: u128) -> Self {
        Self(number)
    }

    /// The seed's number.
    pub const fn number(self) -> u128 {
        self.0
    }

    /// The `index`th seed for a purpose.
    pub fn derive(self, purpose: &str, index: u64) -> Self {
        let mut hasher = SipHasher24::new_with_keys(self.0 as u64, (self.0 >> 64) as u64);
        hasher.write(&index.to_le_bytes());
        hasher.write(purpose.as_bytes());
        let hash = hasher.finish128();
        Self(u128::from(hash.h1) | u128::from(hash.h2) << 64)
    }

    /// Dice that start from this seed.
    pub fn dice(self) -> Dice {
        // Both halves are spread out, so that a small seed starts as well as a wide one.
        let (low, high) = (self.0 as u64, (self.0 >> 64) as u64);
        let mut spread = rand_xoshiro::SplitMix64::seed_from_u64(low);
        let first = spread.next_u64();
        let mut spread = rand_xoshiro::SplitMix64::seed_from_u64(first ^ high);
        let mut state = [0; 32];
        state[..8].copy_from_slice(&first.to_le_bytes());
        spread.fill_bytes(&mut state[8..]);
        Dice(Xoshiro256PlusPlus::from_seed(state))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// A stream of random numbers (xoshiro256++). Its outputs give its state away, so keep a secret
/// and a public choice on different dice.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`, or 0 when `bound` is 0. Its bias is below `bound / 2^64`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `items`, unless there are none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
