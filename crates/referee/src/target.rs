//! The game in which shots are counted: against a hidden fleet that never hits back.

use gridfront_rules::Seed;
use gridfront_rules::battle::{
    Agent, Board, Cell, Error, Fleet, Game, Move, Player, PlayerError, RuleSet, Seat,
};

/// A shooter and a fleet. The game is stopped when the shooter has had a shot for every cell.
pub struct Target {
    /// The game, in which the shooter has yet to place.
    pub game: Game,
    /// The shooter's seat.
    pub seat: Seat,
    /// Where the target shoots: the shooter's water.
    harmless: Vec<Cell>,
    /// By the shooter, and by the target.
    fired: [usize; 2],
}

impl Target {
    /// The `number`th of the games that a seed gives, from 0. The shooter's seat alternates.
    pub fn numbered(rules: &RuleSet, seed: Seed, number: u32) -> Result<Self, Error> {
        // The bot is told a seed that follows from the game's, so the layout has one of its own.
        let layout = Fleet::random(rules, &mut seed.derive("target", number.into()).dice())?;
        let game = Game::new(rules.clone(), seed.derive("game", number.into()));
        Self::new(game, Seat::BOTH[number as usize % 2], layout)
    }

    /// Hides `layout` from `seat` in a new game.
    pub fn new(mut game: Game, seat: Seat, layout: Fleet) -> Result<Self, Error> {
        game.deploy(seat.other(), layout)?;
        Ok(Self { game, seat, harmless: Vec::new(), fired: [0; 2] })
    }

    /// Once the shooter has placed or fired, plays the target's part. True if the shooter is due.
    pub fn next_turn(&mut self) -> bool {
        let Self { game, seat, harmless, fired: [own, returned] } = self;
        let (seat, grid) = (*seat, game.rules().grid());
        if let Some(board) = game.board(seat).filter(|_| harmless.is_empty()) {
            harmless.extend(grid.cells().filter(|&cell| board.craft_at(cell).is_none()));
        }
        if game.outcome().is_none() && *own >= grid.cell_count() {
            game.apply(seat.other(), &Move::Exit).expect("a game that runs can be stopped");
        }
        while game.awaits(seat.other()) {
            let cell = harmless.get(*returned % harmless.len().max(1)).copied().unwrap_or_default();
            game.shoot(seat.other(), cell).expect("it is the target's turn");
            *returned += 1;
        }
        *own += game.shots_due();
        game.awaits(seat)
    }

    /// Has a player shoot until the game is over.
    pub fn play(mut self, player: &mut (impl Player + ?Sized)) -> Result<Game, PlayerError> {
        let mut agent = Agent::join(&self.game, self.seat, player)?;
        agent.act(&mut self.game, player)?;
        while self.next_turn() {
            agent.act(&mut self.game, player)?;
        }
        agent.inform(&self.game, player);
        Ok(self.game)
    }

    /// Whether `seat` has destroyed the whole fleet.
    pub fn is_sunk(game: &Game, seat: Seat) -> bool {
        game.board(seat.other()).is_some_and(Board::all_destroyed)
    }

    /// What a finished game counts: the shots fired, or one for every cell if craft are left.
    pub fn shots(game: &Game, seat: Seat) -> usize {
        let cells = game.rules().grid().cell_count();
        let won = game.outcome().filter(|_| Self::is_sunk(game, seat));
        won.map_or(cells, |outcome| outcome.shots[seat.index()].min(cells))
    }
}
