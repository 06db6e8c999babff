//! Measuring one player against fleets that are the same for everyone and never hit back.

use std::time::Duration;

use gridfront_arena::league::Candidate;
use gridfront_arena::{BotPlayer, Fault, FaultKind, SERIES_LENGTH, TIME_OUTS_ALLOWED, Workshop};
use gridfront_rules::battle::{Agent, Board, Cell, Fleet, Game, Move, Phase, Player, Record, Seat};

use super::{GradeError, Measured, Settings};
use crate::evidence::Forfeits;

/// What a record calls the two sides. It must name nobody.
const SHOOTER: &str = "bot";
const TARGET: &str = "target";

/// A page shows one of a bot's first games, so only these layouts can reach a late student.
const SHOWN_GAMES: u32 = 5;

pub(super) struct Measuring<'a> {
    pub(super) settings: &'a Settings,
    pub(super) workshop: &'a Workshop,
    /// When a bot has used this, it starts no further game.
    pub(super) time_for_a_bot: Duration,
}

impl Settings {
    /// Measures one bot, and saves nothing.
    pub(crate) fn measure(
        &self,
        hand_in: &gridfront_arena::HandIn,
        workshop: &Workshop,
        time_for_a_bot: Duration,
    ) -> Result<Measured, GradeError> {
        Measuring { settings: self, workshop, time_for_a_bot }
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
            build_output: prepared.output,
            ..Measured::default()
        };
        match candidate {
            Candidate::BuiltIn(strength) => {
                self.shoot_all(&mut measured, |_| Duration::ZERO, || strength.player(), |_| None)?;
            }
            Candidate::HandIn(hand_in) => {
                measured.fingerprint = hand_in.fingerprint().to_owned();
                if let Some(bot) = prepared.spec.as_bot() {
                    let fresh = || BotPlayer::new(bot.clone(), timing);
                    self.shoot_all(
                        &mut measured,
                        BotPlayer::time_used,
                        fresh,
                        BotPlayer::take_fault,
                    )?;
                }
            }
        }
        Ok(measured)
    }

    fn shoot_all<P: Player>(
        &self,
        measured: &mut Measured,
        time_used: impl Fn(&mut P) -> Duration,
        fresh: impl Fn() -> P,
        take_fault: impl Fn(&mut P) -> Option<Fault>,
    ) -> Result<(), GradeError> {
        let mut time_before = Duration::ZERO;
        let cells = self.settings.rules.grid().cell_count();
        let mut samples = Vec::new();
        let (mut player, mut time_outs) = (fresh(), 0);
        for number in 0..self.settings.games {
            // An interval needs two games.
            if number >= 2 && time_before + time_used(&mut player) > self.time_for_a_bot {
                break;
            }
            if number > 0 && number.is_multiple_of(SERIES_LENGTH) {
                time_before += time_used(&mut player);
                (player, time_outs) = (fresh(), 0);
            }
            if time_outs == TIME_OUTS_ALLOWED {
                Forfeits::note(&mut measured.forfeits, Fault::unplayed());
                measured.shots.push(cells);
                continue;
            }
            let seat = Seat::BOTH[number as usize % 2];
            let game = self.play(number, seat, &mut player)?;
            let fault = take_fault(&mut player);
            let is_late = fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::TimeOut);
            time_outs = if is_late { time_outs + 1 } else { 0 };
            let fired = game.outcome().map_or(0, |outcome| outcome.shots[seat.index()]);
            let is_sunk = game.board(seat.other()).is_some_and(Board::all_destroyed);
            let shots = if is_sunk { fired.min(cells) } else { cells };
            match fault {
                Some(fault) => Forfeits::note(&mut measured.forfeits, fault),
                None => measured.unfinished += u32::from(!is_sunk),
            }
            measured.shots.push(shots);
            measured.openings.note(&game, seat);
            if fired > 0 && number < SHOWN_GAMES {
                let players = Seat::BOTH.map(|side| if side == seat { SHOOTER } else { TARGET });
                samples.push((shots, Record::new(game, players)));
            }
        }
        let mean = measured.estimate().map_or(0, |estimate| estimate.mean as usize);
        let typical = samples.into_iter().min_by_key(|(shots, _)| shots.abs_diff(mean));
        measured.record = typical.map(|(_, record)| record.to_string());
        Ok(())
    }

    /// Plays one game, which is stopped when the shooter has had a shot for every cell.
    fn play(&self, number: u32, seat: Seat, player: &mut impl Player) -> Result<Game, GradeError> {
        let Settings { rules, seed, .. } = self.settings;
        // The bot is told a seed that follows from the game's, so the layout has one of its own.
        let layout = Fleet::random(rules, &mut seed.derive("target", number.into()).dice())?;
        let mut game = Game::new(rules.clone(), seed.derive("game", number.into()));
        let mut agent = Agent::join(&game, seat, player)?;
        game.deploy(seat.other(), layout)?;
        agent.act(&mut game, player)?;
        let is_water =
            |&cell: &Cell| game.board(seat).is_none_or(|own| own.craft_at(cell).is_none());
        let water: Vec<Cell> = rules.grid().cells().filter(is_water).collect();
        let mut harmless = water.iter().copied().cycle();
        let mut fired = 0;
        while let Phase::Turn(mover) = game.phase() {
            if fired >= rules.grid().cell_count() {
                game.apply(seat.other(), &Move::Exit)?;
            } else if mover == seat {
                fired += game.shots_due();
                agent.act(&mut game, player)?;
            } else {
                game.shoot(mover, harmless.next().unwrap_or_default())?;
            }
        }
        agent.inform(&game, player);
        Ok(game)
    }
}

/// The seat of the bot in a record of its measuring.
pub(crate) fn shooter(record: &Record) -> Seat {
    if record.players[0] == SHOOTER { Seat::First } else { Seat::Second }
}
