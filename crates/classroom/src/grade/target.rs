//! One game against a hidden fleet that never hits back.

use std::time::Duration;

use gridfront_arena::{BotPlayer, Fault, told_seed};
use gridfront_rules::Seed;
use gridfront_rules::battle::{
    Agent, Briefing, Cell, Event, Fleet, Game, Halt, Move, Phase, Player, Record, Seat,
};

use super::GradeError;
use super::file::Settings;

/// What a record calls the two sides. It must name nobody.
const SHOOTER: &str = "bot";
const TARGET: &str = "target";

/// The series of layouts that one seed gives. None tells anything of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layouts {
    Counted,
    /// They count in place of the others, once pages have shown those.
    Spare,
    /// They never count, so pages may show them.
    Practice,
}

impl Layouts {
    fn seed(self, secret: Seed) -> Seed {
        match self {
            Self::Counted => secret,
            Self::Spare => secret.derive("spare", 0),
            Self::Practice => secret.derive("practice", 0),
        }
    }
}

/// A player that can be measured.
pub(super) trait Shooter: Player {
    fn take_fault(&mut self) -> Option<Fault> {
        None
    }

    fn time_used(&mut self) -> Duration {
        Duration::ZERO
    }
}

impl<P: Player + ?Sized> Shooter for Box<P> {}

impl Shooter for BotPlayer {
    fn take_fault(&mut self) -> Option<Fault> {
        Self::take_fault(self)
    }

    fn time_used(&mut self) -> Duration {
        Self::time_used(self)
    }
}

/// A built-in player with the dice that it has when `gridfront bot` runs it.
pub(super) struct AsBot<P>(pub(super) P);

impl<P: Player> Shooter for AsBot<P> {}

impl<P: Player> Player for AsBot<P> {
    fn start(&mut self, briefing: &Briefing) {
        let seed = Seed::new(told_seed(briefing));
        self.0.start(&Briefing::new(briefing.rules.clone(), briefing.seat, seed));
    }

    fn place(&mut self) -> Result<Fleet, Halt> {
        self.0.place()
    }

    fn shoot(&mut self, count: usize, salvo: &mut Vec<Cell>) -> Result<(), Halt> {
        self.0.shoot(count, salvo)
    }

    fn observe(&mut self, event: Event<'_>) {
        self.0.observe(event);
    }
}

/// Plays one game, which is stopped when the shooter has had a shot for every cell.
pub(super) fn play(
    settings: &Settings,
    layouts: Layouts,
    number: u32,
    seat: Seat,
    player: &mut impl Player,
) -> Result<Game, GradeError> {
    let (rules, seed) = (&settings.rules, layouts.seed(settings.seed));
    // The bot is told a seed that follows from the game's, so the layout has one of its own.
    let layout = Fleet::random(rules, &mut seed.derive("target", number.into()).dice())?;
    let mut game = Game::new(rules.clone(), seed.derive("game", number.into()));
    let mut agent = Agent::join(&game, seat, player)?;
    game.deploy(seat.other(), layout)?;
    agent.act(&mut game, player)?;
    let is_water = |&cell: &Cell| game.board(seat).is_none_or(|own| own.craft_at(cell).is_none());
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

/// A game as a record that names nobody.
pub(super) fn record(game: Game, seat: Seat) -> Record {
    Record::new(game, Seat::BOTH.map(|side| if side == seat { SHOOTER } else { TARGET }))
}

/// The seat of the bot in a [`record`].
pub(crate) fn shooter(record: &Record) -> Seat {
    if record.players[0] == SHOOTER { Seat::First } else { Seat::Second }
}
