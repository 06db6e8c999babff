//! Means with their 95% intervals.

use std::fmt;

/// The normal distribution's 97.5th percentile.
pub const Z: f64 = 1.959_964;

/// A mean, and how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// The standard deviation of one game.
    pub deviation: f64,
    /// Half the width of the mean's 95% interval.
    pub margin: f64,
    /// How many games it comes from.
    pub games: usize,
}

impl Estimate {
    /// The estimate from at least two values.
    pub fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let values: Vec<f64> = values.collect();
        let freedom = values.len().checked_sub(1).filter(|&freedom| freedom > 0)?;
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let deviation = (squares / freedom as f64).sqrt();
        let margin = students_t(freedom) * deviation / count.sqrt();
        Some(Self { mean, deviation, margin, games: values.len() })
    }

    /// The lower end of the interval.
    pub fn low(self) -> f64 {
        self.mean - self.margin
    }

    /// The upper end of the interval.
    pub fn high(self) -> f64 {
        self.mean + self.margin
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} ± {:.1}", self.mean, self.margin)
    }
}

/// The games after which a mean is within `precision`, 19 times in 20.
pub fn games_needed(deviation: f64, precision: f64) -> u64 {
    ((Z * deviation / precision).powi(2).ceil() as u64).max(2)
}

/// The 97.5th percentile of Student's t: a table, then Fisher's expansion.
fn students_t(freedom: usize) -> f64 {
    const FEW: [f64; 8] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306];
    let n = freedom as f64;
    let expansion = Z
        + (Z.powi(3) + Z) / (4.0 * n)
        + (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * n * n);
    FEW.get(freedom - 1).copied().unwrap_or(expansion)
}

#[cfg(test)]
mod tests {
    use gridfront_rules::Seed;

    use super::*;

    #[test]
    fn the_interval_holds_the_true_mean_19_times_in_20() {
        let mut dice = Seed::new(1).dice();
        for games in [3, 12, 300] {
            let mut holds = || {
                let shots = (0..games).map(|_| (0..4).map(|_| dice.fraction()).sum());
                let estimate = Estimate::of(shots).unwrap();
                (estimate.low()..estimate.high()).contains(&2.0)
            };
            let held = (0..2000).filter(|_| holds()).count();
            assert!((1865..=1935).contains(&held), "{held} of 2000 with {games} games");
        }
    }

    #[test]
    fn half_the_margin_needs_four_times_the_games() {
        assert_eq!([games_needed(9.0, 1.0), games_needed(9.0, 0.5)], [312, 1245]);
    }
}
