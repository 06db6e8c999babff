//! A match between two players, and what its result shows.

use gridfront_rules::Seed;
use gridfront_rules::battle::{PlayerError, RuleSet};

use crate::series::nth_series;
use crate::{Played, PlayerSpec, Series, Tally, Timing, in_parallel};

/// The normal quantile of a 95% interval.
pub(crate) const Z_95: f64 = 1.959_964;

/// Games between two players. The first starts the first game; then they alternate.
#[derive(Clone, Debug)]
pub struct Duel<'a> {
    /// The game.
    pub rules: &'a RuleSet,
    /// The two sides.
    pub players: [&'a PlayerSpec; 2],
    /// The limits for bots.
    pub timing: Timing,
    /// Decides every game, whatever the number of jobs.
    pub seed: Seed,
    /// How many games.
    pub games: u32,
    /// The most games in a series.
    pub series: u32,
}

/// The result of a [`Duel`]. Pairs are in the order of its players.
#[derive(Clone, Debug, Default)]
pub struct DuelResult {
    /// The totals.
    pub tallies: [Tally; 2],
    /// The first game.
    pub opening: Option<Played>,
    /// The first game that each side forfeited.
    pub first_forfeits: [Option<Played>; 2],
}

impl Duel<'_> {
    /// Plays on `jobs` threads, and tells `progress` of the games in each series that ends.
    pub fn play(
        &self,
        jobs: usize,
        mut progress: impl FnMut(u64),
    ) -> Result<DuelResult, PlayerError> {
        let Self { rules, players, timing, seed, .. } = *self;
        let play_series = |index| {
            let numbers = nth_series(index, self.series, self.games);
            let mut result = DuelResult::default();
            for played in (Series { rules, players, timing, seed, opener: 0, numbers }).games() {
                result.count(played?);
            }
            Ok(result)
        };
        let mut total = DuelResult::default();
        in_parallel(
            jobs,
            0..self.games.div_ceil(self.series),
            play_series,
            |result: Result<DuelResult, _>| {
                let result = result?;
                progress(result.tallies[0].games());
                total.join(result);
                Ok(())
            },
        )?;
        Ok(total)
    }
}

impl DuelResult {
    fn count(&mut self, played: Played) {
        for side in 0..2 {
            self.tallies[side] += played.tally(side);
            if played.faults[side].is_some() && self.first_forfeits[side].is_none() {
                self.first_forfeits[side] = Some(played.clone());
            }
        }
        if played.number == 0 {
            self.opening = Some(played);
        }
    }

    fn join(&mut self, other: Self) {
        for (side, forfeit) in other.first_forfeits.into_iter().enumerate() {
            self.tallies[side] += other.tallies[side];
            let both = [self.first_forfeits[side].take(), forfeit];
            self.first_forfeits[side] = both.into_iter().flatten().min_by_key(|game| game.number);
        }
        self.opening = self.opening.take().or(other.opening);
    }

    /// The first player's share of the games that someone won, unless there were none.
    pub fn win_rate(&self) -> Option<WinRate> {
        WinRate::new(self.tallies[0].wins, self.tallies[1].wins)
    }
}

/// A share of games with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, ts_rs::TS)]
pub struct WinRate {
    /// From 0 to 1.
    pub rate: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// Whether equal players would differ this much less than once in twenty matches.
    pub significant: bool,
}

impl WinRate {
    /// The rate of `wins` against `losses`, unless both are 0.
    pub fn new(wins: u64, losses: u64) -> Option<Self> {
        let games = Some((wins + losses) as f64).filter(|&games| games > 0.0)?;
        let rate = wins as f64 / games;
        let weight = Z_95 * Z_95 / games;
        let centre = (rate + weight / 2.0) / (1.0 + weight);
        let reach = (weight * (rate * (1.0 - rate) + weight / 4.0)).sqrt() / (1.0 + weight);
        // The correction for continuity keeps four wins out of four from counting as proof.
        let significant = wins.abs_diff(losses) as f64 - 1.0 > Z_95 * games.sqrt();
        Some(Self {
            rate,
            low: (centre - reach).max(0.0),
            high: (centre + reach).min(1.0),
            significant,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let WinRate { low, high, significant, .. } = WinRate::new(61, 39).unwrap();
        assert!((low - 0.5120).abs() < 1e-4 && (high - 0.6998).abs() < 1e-4, "{low} {high}");
        assert!(significant);
    }

    #[test]
    fn a_short_winning_run_proves_nothing() {
        let significant = |wins, losses| WinRate::new(wins, losses).unwrap().significant;
        assert!(!significant(5, 0) && significant(6, 0) && !significant(55, 45));
        assert_eq!(WinRate::new(0, 0), None);
    }
}
