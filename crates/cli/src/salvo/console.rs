//! The console's dialogue. Scripts rely on the order of its questions.

use anyhow::{Context, Result};
use gridfront_rules::battle::{
    Board, Cell, Chart, Event, Outcome, Player, RuleSet, Seat, ShotResult,
};
use gridfront_text::plural;

use super::board_file;
use super::values::Values;

/// One side of a game: the other's board is known only by what is relayed.
pub(super) struct Console {
    rules: RuleSet,
    own: Board,
    target: Chart,
    player: Box<dyn Player + Send>,
    values: Values,
}

impl Console {
    pub(super) fn new(own: Board, player: Box<dyn Player + Send>) -> Self {
        let rules = own.rules().clone();
        Self { target: Chart::new(&rules), rules, own, player, values: Values::default() }
    }

    pub(super) fn play(&mut self, seat: Seat) -> Result<()> {
        say!("My board (x is the row, y the column):\n{}", board_file::show(&self.own))?;
        for shooter in Seat::BOTH.into_iter().cycle() {
            let whole = if shooter == seat { self.fire()? } else { self.take_fire()? };
            let won = (0..self.rules.kinds().len()).all(|kind| self.target.afloat(kind) == Some(0));
            let over = !whole || won || self.own.all_destroyed();
            if over || !self.values.yes("Continue playing? (yes/no)")? {
                break;
            }
        }
        // Both fleets are worth the same, so whoever destroyed one leads on points too.
        let scores = [self.target.score(), self.own.points_lost()];
        let verdict = match Outcome::leader(scores) {
            Some(Seat::First) => "I won.",
            Some(Seat::Second) => "The opponent won.",
            None => "It is a draw.",
        };
        Ok(say!("\n{verdict} My score: {}. The opponent's score: {}.", scores[0], scores[1])?)
    }

    /// The opponent's turn; false if the input ends within it.
    fn take_fire(&mut self) -> Result<bool> {
        let grid = self.rules.grid();
        say!("\nThe opponent's turn: {}.", plural(self.own.salvo_size(), "shot"))?;
        let mut salvo = Vec::new();
        for shot in 1..=self.own.salvo_size() {
            let mut ask = |axis, side: usize| {
                self.values.number(&format!("Shot {shot}, {axis}, 0 to {}:", side - 1), side - 1)
            };
            let Some(row) = ask("x (the row)", grid.height())? else { return Ok(false) };
            let Some(column) = ask("y (the column)", grid.width())? else { return Ok(false) };
            salvo.push(grid.cell_at(column, row, 0));
        }
        say!("The opponent fired at {}", self.listed(&salvo))?;
        let mut hits = vec![0; self.rules.kinds().len()];
        for cell in salvo {
            self.player.observe(Event::Incoming(cell));
            match (self.own.strike(cell), self.own.kind_at(cell)) {
                (ShotResult::Repeat, _) => {
                    say!("{} was shot before, and hits nothing.", self.row_first(cell))?;
                }
                (_, Some(kind)) => hits[kind] += 1,
                (_, None) => {}
            }
        }
        say!("{}", board_file::show(&self.own))?;
        say!("The opponent hit {}", self.by_kind(|kind| hits[kind]))?;
        say!("The opponent's score: {}", self.own.points_lost())?;
        say!("My ships that remain: {}", self.by_kind(|kind| self.own.afloat(kind)))?;
        Ok(true)
    }

    /// The program's turn; false if the input ends within it.
    fn fire(&mut self) -> Result<bool> {
        let mut cells = Vec::new();
        let chosen = self.player.shoot(self.target.salvo_size(), &mut cells);
        chosen.ok().context("the program found no move")?;
        say!("\nMy turn. Each move is (x,y): the row, then the column.")?;
        say!("My moves are: {}", self.listed(&cells))?;
        let Some(hits) = self.ask_hits()? else { return Ok(false) };
        let event = Event::Hits { cells: &cells, hits: &hits };
        self.target.observe(event);
        self.player.observe(event);
        say!("My score: {}", self.target.score())?;
        let remain = self.by_kind(|kind| self.target.afloat(kind).unwrap_or(0));
        say!("The opponent's ships that remain: {remain}")?;
        Ok(true)
    }

    fn ask_hits(&mut self) -> Result<Option<Vec<u8>>> {
        loop {
            let mut hits = Vec::new();
            for (index, kind) in self.rules.kinds().iter().enumerate() {
                let most = self.target.most_hits(index);
                let prompt = format!("Hits on {} ({}):", kind.name, kind.title);
                let Some(count) = self.values.number(&prompt, most)? else { return Ok(None) };
                hits.push(count as u8);
            }
            let total = hits.iter().map(|&count| usize::from(count)).sum();
            let possible = self.target.possible_hits();
            if possible.contains(&total) {
                return Ok(Some(hits));
            }
            let why = match total > *possible.end() {
                true => format!("I fired {}", plural(self.target.salvo_size(), "shot")),
                false => format!(
                    "so few cells are left that at least {} must have hit",
                    possible.start()
                ),
            };
            say!("{} cannot be true: {why}. Give all the counts again.", plural(total, "hit"))?;
        }
    }

    fn row_first(&self, cell: Cell) -> String {
        let at = self.rules.grid().coordinate(cell);
        format!("({},{})", at.y(), at.x())
    }

    fn listed(&self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| self.row_first(cell)).collect::<Vec<_>>().join(", ")
    }

    fn by_kind(&self, count: impl Fn(usize) -> usize) -> String {
        let kinds = self.rules.kinds().iter().enumerate();
        let counts = kinds.map(|(index, kind)| format!("{}: {}", kind.name, count(index)));
        counts.collect::<Vec<_>>().join(", ")
    }
}
