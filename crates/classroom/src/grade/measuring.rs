//! Measuring one player against fleets that are the same for everyone and never hit back.

use std::time::Duration;

use gridfront_ai::battle::Strength;
use gridfront_arena::league::Candidate;
use gridfront_arena::{
    BotPlayer, Fault, FaultKind, HandIn, SERIES_LENGTH, TIME_OUTS_ALLOWED, Workshop,
};
use gridfront_rules::battle::{Board, Game, Record, Seat};

use super::GradeError;
use super::file::Settings;
use super::measured::{Measured, Reference, trace};
use super::target::{AsBot, Layouts, Shooter, play, record};
use crate::evidence::Forfeits;

/// Enough for a heat map.
const PRACTICE_GAMES: u32 = 30;

/// The first games, whose shots are kept for comparing bots.
const TRACED_GAMES: u32 = 100;

pub(super) struct Measuring<'a> {
    pub(super) settings: &'a Settings,
    pub(super) workshop: &'a Workshop,
    /// When a bot has used this, it starts no further game.
    pub(super) time_for_a_bot: Duration,
    /// The layouts that count.
    pub(super) layouts: Layouts,
}

/// One game. It has no moves if it was forfeited unplayed.
struct Played {
    game: Option<(Game, Seat)>,
    fault: Option<Fault>,
    is_sunk: bool,
    /// A shot for every cell, unless the fleet was sunk.
    shots: usize,
}

impl Played {
    fn trace(&self) -> u32 {
        self.game.as_ref().filter(|_| self.is_sunk).map_or(0, |(game, seat)| trace(game, *seat))
    }
}

impl Settings {
    /// Measures one bot, and saves nothing.
    pub(crate) fn measure(
        &self,
        hand_in: &HandIn,
        workshop: &Workshop,
        time_for_a_bot: Duration,
    ) -> Result<Measured, GradeError> {
        Measuring { settings: self, workshop, time_for_a_bot, layouts: Layouts::Counted }
            .measure(&Candidate::HandIn(hand_in.clone()))
    }
}

impl Measuring<'_> {
    pub(super) fn measure(&self, candidate: &Candidate) -> Result<Measured, GradeError> {
        let timing = self.settings.timing();
        let prepared = candidate.prepare(self.workshop, &self.settings.rules, timing)?;
        let mut measured = Measured {
            name: candidate.name(),
            benched: prepared.benched,
            lacks_tool: prepared.lacks_tool,
            main_file: prepared.main_file,
            doubt: prepared.spec.doubt().map(str::to_owned),
            build_output: prepared.output,
            spare_layouts: self.layouts == Layouts::Spare,
            ..Measured::default()
        };
        match candidate {
            Candidate::BuiltIn(strength) => {
                self.count(&mut measured, || strength.player())?;
                // Pages show its heat map.
                if *strength == Strength::Captain {
                    self.practise(&mut measured, || strength.player())?;
                }
            }
            Candidate::HandIn(hand_in) => {
                measured.fingerprint = hand_in.fingerprint().to_owned();
                if let Some(bot) = prepared.spec.as_bot() {
                    let fresh = || BotPlayer::new(bot.clone(), timing);
                    self.count(&mut measured, fresh)?;
                    self.practise(&mut measured, fresh)?;
                }
            }
        }
        Ok(measured)
    }

    /// The first games of a built-in player or a starter, as it would play them if handed in.
    pub(super) fn reference(&self, candidate: &Candidate) -> Result<Reference, GradeError> {
        let mut traces = Vec::new();
        let games = self.settings.games.min(Reference::GAMES);
        let note = |played: Played| {
            traces.push(played.trace());
            true
        };
        let timing = self.settings.timing();
        match candidate {
            Candidate::BuiltIn(strength) => {
                self.play_all(
                    self.layouts,
                    games,
                    Duration::MAX,
                    || AsBot(strength.player()),
                    note,
                )?;
            }
            Candidate::HandIn(_) => {
                let prepared = candidate.prepare(self.workshop, &self.settings.rules, timing)?;
                if let Some(bot) = prepared.spec.as_bot() {
                    self.play_all(
                        self.layouts,
                        games,
                        Duration::MAX,
                        || BotPlayer::new(bot.clone(), timing),
                        note,
                    )?;
                }
            }
        }
        Ok(Reference {
            name: candidate.name(),
            is_starter: matches!(candidate, Candidate::HandIn(_)),
            traces,
        })
    }

    /// Plays the games that count. Of these a student learns only totals.
    fn count<P: Shooter>(
        &self,
        measured: &mut Measured,
        fresh: impl Fn() -> P,
    ) -> Result<(), GradeError> {
        self.play_all(self.layouts, self.settings.games, self.time_for_a_bot, fresh, |played| {
            measured.shots.push(played.shots);
            measured
                .traces
                .extend((measured.traces.len() < TRACED_GAMES as usize).then(|| played.trace()));
            match played.fault {
                Some(fault) => Forfeits::note(&mut measured.forfeits, fault),
                None => measured.unfinished += u32::from(!played.is_sunk),
            }
            true
        })
    }

    /// Plays the games that a page may show, on layouts that never count and in new processes,
    /// which remember none that do. It goes on until each kind of forfeit has an example.
    fn practise<P: Shooter>(
        &self,
        measured: &mut Measured,
        fresh: impl Fn() -> P,
    ) -> Result<(), GradeError> {
        let mean = measured.estimate().map_or(0, |estimate| estimate.mean as usize);
        let (mut examples, mut games) = (Vec::new(), 0);
        let mut typical: Option<(usize, Record)> = None;
        self.play_all(
            Layouts::Practice,
            self.settings.games,
            self.time_for_a_bot / 4,
            fresh,
            |played| {
                played.fault.into_iter().for_each(|fault| Forfeits::note(&mut examples, fault));
                let Some((game, seat)) = played.game else { return false };
                let before = measured.openings.games;
                measured.openings.note(&game, seat);
                let (has_fired, distance) =
                    (measured.openings.games > before, played.shots.abs_diff(mean));
                if has_fired && typical.as_ref().is_none_or(|(nearest, _)| distance < *nearest) {
                    typical = Some((distance, record(game, seat)));
                }
                games += 1;
                let lacks_example =
                    |counted: &Forfeits| examples.iter().all(|one| one.kind != counted.kind);
                games < PRACTICE_GAMES || measured.forfeits.iter().any(lacks_example)
            },
        )?;
        measured.record = typical.map(|(_, record)| record.to_string());
        measured.practice_forfeits = Some(examples);
        Ok(())
    }

    /// Plays up to `games`, for as long as `hear` answers true and the player has time left.
    fn play_all<P: Shooter>(
        &self,
        layouts: Layouts,
        games: u32,
        allowed: Duration,
        fresh: impl Fn() -> P,
        mut hear: impl FnMut(Played) -> bool,
    ) -> Result<(), GradeError> {
        let cells = self.settings.rules.grid().cell_count();
        let (mut player, mut time_outs, mut time_before) = (fresh(), 0, Duration::ZERO);
        for number in 0..games {
            // An interval needs two games.
            if number >= 2 && time_before + player.time_used() > allowed {
                break;
            }
            if number > 0 && number.is_multiple_of(SERIES_LENGTH) {
                time_before += player.time_used();
                (player, time_outs) = (fresh(), 0);
            }
            let played = if time_outs == TIME_OUTS_ALLOWED {
                Played { game: None, fault: Some(Fault::unplayed()), is_sunk: false, shots: cells }
            } else {
                let seat = Seat::BOTH[number as usize % 2];
                let game = play(self.settings, layouts, number, seat, &mut player)?;
                let fault = player.take_fault();
                let is_late = fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::TimeOut);
                time_outs = if is_late { time_outs + 1 } else { 0 };
                let fired = game.outcome().map_or(0, |outcome| outcome.shots[seat.index()]);
                let is_sunk = game.board(seat.other()).is_some_and(Board::all_destroyed);
                let shots = if is_sunk { fired.min(cells) } else { cells };
                Played { game: Some((game, seat)), fault, is_sunk, shots }
            };
            if !hear(played) {
                break;
            }
        }
        Ok(())
    }
}
