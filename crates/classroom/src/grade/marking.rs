//! From a bot's shots to its mark and its place among the built-in players.

use gridfront_text::{list, plural};

use super::bands::Band;
use super::{Estimate, Grades, Measured};

/// What a bot's games come to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assessment {
    /// Its mean shots, if it played.
    pub estimate: Option<Estimate>,
    /// Its mark.
    pub mark: String,
    /// Where it stands, such as `between hunter and captain`; empty if it never sank a fleet.
    pub standing: String,
    /// What went wrong.
    pub troubles: Vec<String>,
    /// Another mark that lies within its interval.
    pub borderline: Option<String>,
}

impl Assessment {
    /// Its troubles and its doubt, for the teacher.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let doubt = self.borderline.iter().map(|other| format!("borderline with {other}"));
        self.troubles.iter().cloned().chain(doubt).collect()
    }
}

impl Grades {
    /// Marks one of the bots.
    pub fn assess(&self, bot: &Measured) -> Assessment {
        let mark_at = |shots: f64| {
            let forfeits = 100.0 * bot.forfeited() as f64 / bot.shots.len() as f64;
            let is_met = |band: &&Band| shots <= self.limit(band) && forfeits <= band.forfeits;
            self.bands
                .bands
                .iter()
                .find(is_met)
                .map_or(&self.bands.scale.without_program, |band| &band.mark)
        };
        // A bot that never sinks a fleet has earned no band, however wide.
        let counted = bot.estimate().filter(|_| bot.finished() > 0);
        let mark =
            counted.map_or(&self.bands.scale.without_program, |estimate| mark_at(estimate.mean));
        let ends = counted.into_iter().flat_map(|estimate| [estimate.low(), estimate.high()]);
        Assessment {
            estimate: bot.estimate(),
            mark: mark.clone(),
            standing: counted.map(|_| self.standing(bot)).unwrap_or_default(),
            troubles: self.troubles(bot),
            borderline: ends.map(mark_at).find(|other| *other != mark).cloned(),
        }
    }

    /// The most shots that a band allows, on these layouts.
    pub(crate) fn limit(&self, band: &Band) -> f64 {
        let Some(player) = band.player else { return band.shots };
        let built_in = self.built_ins.iter().find(|built_in| built_in.name == player.name());
        band.shots + built_in.and_then(Measured::estimate).map_or(0.0, |estimate| estimate.mean)
    }

    /// Whether skill shows in this game at all. In salvo, every way of shooting is as good.
    pub(crate) fn tells_players_apart(&self) -> bool {
        let ends = self.built_ins.first().zip(self.built_ins.last());
        let gap = ends.and_then(|(weakest, strongest)| weakest.beside(strongest));
        gap.is_some_and(|gap| gap.mean > gap.deviation / 2.0)
    }

    /// A bot is level with a built-in player unless the games show a difference between them.
    fn standing(&self, bot: &Measured) -> String {
        let names = |wanted: fn(Estimate) -> bool| -> Vec<&str> {
            let fitting = self.built_ins.iter().filter(|one| bot.beside(one).is_some_and(wanted));
            fitting.map(|built_in| built_in.name.as_str()).collect()
        };
        let level = names(|extra| extra.low() <= 0.0 && extra.high() >= 0.0);
        if !level.is_empty() {
            return format!("level with {}", list(level, "and"));
        }
        match (names(|extra| extra.mean < 0.0).last(), names(|extra| extra.mean > 0.0).first()) {
            (Some(beaten), Some(better)) => format!("between {beaten} and {better}"),
            (Some(beaten), None) => format!("better than {beaten}"),
            (None, Some(better)) => format!("worse than {better}"),
            (None, None) => String::new(),
        }
    }

    fn troubles(&self, bot: &Measured) -> Vec<String> {
        if let Some(why) = &bot.benched {
            return vec![why.clone()];
        }
        let mut troubles = Vec::new();
        if bot.forfeited() > 0 {
            let kinds = list(bot.forfeits.iter().map(|forfeits| &forfeits.kind), "and");
            troubles.push(format!("forfeited {} ({kinds})", plural(bot.forfeited(), "game")));
        }
        if bot.unfinished > 0 {
            troubles.push(format!("ran out of shots in {}", plural(bot.unfinished, "game")));
        }
        if bot.shots.len() < self.settings.games as usize {
            troubles.push(format!("had time for only {}", plural(bot.shots.len(), "game")));
        }
        troubles
    }
}
