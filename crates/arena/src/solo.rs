//! One player against hidden fleets that never hit back. Its mean shots there are what is marked.

use std::time::Duration;

use gridfront_rules::Seed;
use gridfront_rules::battle::{
    self, Agent, Board, Cell, Fleet, Game, Move, Phase, Player, PlayerError, RuleSet, Seat,
};

use crate::series::{Contestant, TimeOuts};
use crate::{Estimate, Fault, PlayerSpec, SERIES_LENGTH, Timing, TurnLog};

/// Why the games could not be played. No bot can cause one.
#[derive(Debug, thiserror::Error)]
pub enum SoloError {
    /// The rule set cannot be played.
    #[error(transparent)]
    Rules(#[from] battle::Error),
    /// A built-in player failed, or the machine did.
    #[error(transparent)]
    Player(#[from] PlayerError),
}

/// Some hidden fleets, which are the same for every player.
#[derive(Clone, Copy, Debug)]
pub struct Solo<'a> {
    /// The game.
    pub rules: &'a RuleSet,
    /// The limits for a bot.
    pub timing: Timing,
    /// Decides the fleets.
    pub seed: Seed,
    /// How many there are.
    pub games: u32,
    /// When a bot has used this, it starts no further game.
    pub time_for_a_bot: Duration,
}

/// One game against a hidden fleet.
#[derive(Clone, Debug)]
pub struct SoloGame {
    /// Its moves.
    pub game: Game,
    /// Where the player sat.
    pub seat: Seat,
    /// Why it forfeited, if it did.
    pub fault: Option<Fault>,
    /// Whether it destroyed the whole fleet.
    pub is_sunk: bool,
    /// A shot for every cell, unless the fleet was sunk.
    pub shots: usize,
    /// What it logged, if it is a bot [with logs](PlayerSpec::with_logs).
    pub logs: Vec<TurnLog>,
}

impl<'a> Solo<'a> {
    /// Plays the games one by one, from each seat in turn and with a fresh player for each series.
    pub fn games(
        self,
        spec: &'a PlayerSpec,
    ) -> impl Iterator<Item = Result<SoloGame, SoloError>> + use<'a> {
        let mut side = spec.contestant(self.timing);
        let (mut time_outs, mut time_before) = (TimeOuts::default(), Duration::ZERO);
        (0..self.games).map_while(move |number| {
            // An interval needs two games.
            if number >= 2 && time_before + side.time_used() > self.time_for_a_bot {
                return None;
            }
            if number > 0 && number.is_multiple_of(SERIES_LENGTH) {
                time_before += side.time_used();
                (side, time_outs) = (spec.contestant(self.timing), TimeOuts::default());
            }
            Some(self.play(number, &mut side).inspect(|played| {
                if time_outs.is_too_long_after(played.fault.as_ref()) {
                    time_before += side.time_used();
                    side = Contestant::absent(Fault::unplayed());
                }
            }))
        })
    }

    /// A player's mean shots over all the games that it has time for.
    pub fn mean(self, spec: &'a PlayerSpec) -> Result<Option<Estimate>, SoloError> {
        let shots = self.games(spec).map(|played| Ok(played?.shots as f64));
        Ok(Estimate::of(shots.collect::<Result<Vec<_>, SoloError>>()?.into_iter()))
    }

    fn play(&self, number: u32, side: &mut Contestant) -> Result<SoloGame, SoloError> {
        let (seat, cells) = (Seat::BOTH[number as usize % 2], self.rules.grid().cell_count());
        let game = self.shoot_out(number, seat, side.player())?;
        let fired = game.outcome().map_or(0, |outcome| outcome.shots[seat.index()]);
        let is_sunk = game.board(seat.other()).is_some_and(Board::all_destroyed);
        Ok(SoloGame {
            fault: game.forfeit_reason(seat).map(|reason| side.fault(reason)),
            shots: if is_sunk { fired.min(cells) } else { cells },
            logs: side.take_logs(),
            game,
            seat,
            is_sunk,
        })
    }

    /// The game is stopped when the player has had a shot for every cell.
    fn shoot_out(
        &self,
        number: u32,
        seat: Seat,
        player: &mut dyn Player,
    ) -> Result<Game, SoloError> {
        let Self { rules, seed, .. } = *self;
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

/// Whether craft are of one cell and may touch. Then no shot tells anything about another cell.
pub fn is_pure_luck(rules: &RuleSet) -> bool {
    let mut shapes = rules.kinds().iter().flat_map(|kind| &kind.shapes);
    rules.touching() && shapes.all(|(_, shape)| shape.offsets().len() == 1)
}
