//! Heat maps and reviews, worked out on other threads.

use gridfront_ai::battle::{HeatMap, Review};
use gridfront_play::battle::words;
use gridfront_rules::battle::{Chart, Game, Seat};

use crate::canvas::Note;
use crate::job::Job;
use crate::palette::SEATS;

/// The heat map of one chart after another. At most one is being worked on.
#[derive(Default)]
pub(super) struct Heat {
    pub(super) on: bool,
    job: Option<Job<(Chart, HeatMap)>>,
    latest: Option<(Chart, HeatMap)>,
}

impl Heat {
    /// Keeps up with a chart, while it is on.
    pub(super) fn follow(&mut self, chart: &Chart) {
        self.collect();
        if self.on && self.job.is_none() && self.of(chart).is_none() {
            let chart = chart.clone();
            self.job = Some(Job::spawn(move || {
                let map = HeatMap::of(&chart);
                (chart, map)
            }));
        }
    }

    fn collect(&mut self) {
        self.latest = Job::finish(&mut self.job).or(self.latest.take());
    }

    /// The map of this very chart.
    pub(super) fn of(&self, chart: &Chart) -> Option<&HeatMap> {
        self.latest.as_ref().filter(|(known, _)| self.on && known == chart).map(|(_, map)| map)
    }

    /// The map of this chart or, so that the board does not flicker, of an earlier one.
    pub(super) fn shown(&self) -> Option<&HeatMap> {
        self.latest.as_ref().filter(|_| self.on).map(|(_, map)| map)
    }

    /// Turns it on or off. What was worked out earlier may be far out of date, and is dropped.
    pub(super) fn switch(&mut self, on: bool) {
        *self = Self { on, ..Self::default() };
    }
}

/// The reviews of a finished game, each made when it is first asked for.
#[derive(Default)]
pub(super) struct Reviews {
    jobs: [Option<Job<Option<Review>>>; 2],
    /// The inner option is empty for a seat that has nothing to review.
    done: [Option<Option<Review>>; 2],
}

impl Reviews {
    pub(super) fn ask(&mut self, game: &Game, seat: Seat) {
        let (job, done) = (&mut self.jobs[seat.index()], &mut self.done[seat.index()]);
        if done.is_none() && job.is_none() && game.outcome().is_some() {
            let game = game.clone();
            let review = move || Review::of(&game, seat).filter(|review| !review.shots.is_empty());
            *job = Some(Job::spawn(review));
        } else if let Some(review) = Job::finish(job) {
            *done = Some(review);
        }
    }

    pub(super) fn is_done(&self, seat: Seat) -> bool {
        self.done[seat.index()].is_some()
    }

    pub(super) fn of(&self, seat: Seat) -> Option<&Review> {
        self.done[seat.index()].as_ref()?.as_ref()
    }

    /// The ones that are done, for another screen.
    pub(super) fn copy(&self) -> Self {
        Self { done: self.done.clone(), ..Self::default() }
    }

    pub(super) fn notes(&self, game: &Game, names: &[String; 2], seat: Seat) -> Vec<Note> {
        let name = &names[seat.index()];
        let mut lines = match self.of(seat) {
            Some(review) => words::review(game.rules().grid(), review),
            None if self.is_done(seat) => vec!["no shots to review.".to_owned()],
            None => vec!["looking back over the shots...".to_owned()],
        };
        let first = format!("{name}: {}", lines.remove(0));
        let first = Note::new(first, SEATS[seat.index()]);
        [first].into_iter().chain(lines.iter().map(Note::plain)).collect()
    }
}
