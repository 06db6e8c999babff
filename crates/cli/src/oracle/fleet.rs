//! The oracle's `coordinate` and `fleet` ops.

use gridfront_rules::battle::{Board, Cell, Coordinate, Error, Grid, Put, RuleSet, ShotResult};
use gridfront_text::plural;
use serde_json::{Value, json};

use super::{Refusal, argument, optional};

#[derive(Default)]
pub(super) struct FleetOracle {
    board: Option<Board>,
}

impl FleetOracle {
    pub(super) fn answer(&mut self, op: &str, request: &Value) -> Result<Value, Refusal> {
        let point =
            |name| Ok::<_, Refusal>(Coordinate::new(&argument::<Vec<i32>>(request, name)?)?);
        let put = || {
            let orientation = argument::<String>(request, "orientation")?.parse()?;
            let craft: String = argument(request, "craft")?;
            Ok::<_, Refusal>(Put::new(&craft, orientation, point("at")?))
        };
        Ok(match op {
            "coordinate.add" => json!(point("a")?.checked_add(point("b")?)?.components()),
            "coordinate.subtract" => json!(point("a")?.checked_sub(point("b")?)?.components()),
            "coordinate.adjacent" => points(&point("at")?.adjacent()?),
            "coordinate.text" => json!(point("at")?.to_string()),
            "fleet.new" => {
                self.board = Some(new_board(request)?);
                Value::Null
            }
            "fleet.add" => json!(self.board()?.add(&put()?)?),
            "fleet.hit" => json!(match self.board()?.hit(point("at")?)? {
                ShotResult::Water | ShotResult::Repeat => "water",
                ShotResult::Hit => "hit",
                ShotResult::Destroyed(_) => "destroyed",
            }),
            "fleet.show" => json!(self.board()?.show(argument(request, "unveil")?)),
            "fleet.craft_at" => {
                let board = self.board()?;
                json!(cell_if_any(board, point("at")?)?.and_then(|cell| board.craft_at(cell)))
            }
            "fleet.is_seen" => {
                let board = self.board()?;
                json!(cell_if_any(board, point("at")?)?.is_some_and(|cell| board.is_seen(cell)))
            }
            "fleet.neighbourhood" => points(&self.board()?.neighbourhood(&put()?)?),
            "fleet.all_destroyed" => json!(self.board()?.all_destroyed()),
            "fleet.salvo" => fire(self.board()?, &argument::<Vec<Vec<i32>>>(request, "shots")?)?,
            "fleet.salvo_size" => json!(self.board()?.salvo_size()),
            "fleet.score" => json!(self.board()?.points_lost()),
            "fleet.afloat" => {
                let board = self.board()?;
                by_kind(board.rules(), |kind| board.afloat(kind))
            }
            _ => return Err(Refusal::unknown_op(op)),
        })
    }

    fn board(&mut self) -> Result<&mut Board, Refusal> {
        self.board.as_mut().ok_or_else(|| Refusal::invalid("there is no board; send `fleet.new`"))
    }
}

fn new_board(request: &Value) -> Result<Board, Refusal> {
    let Some(game) = optional::<String>(request, "game")? else {
        let dimensions: u8 = argument(request, "dimensions")?;
        let grid = Grid::new(&vec![argument(request, "size")?; dimensions.into()])?;
        return Ok(Board::standard(grid));
    };
    let mut rules = crate::game_args::rule_set(&game).map_err(Refusal::invalid)?;
    let own = rules.grid().dimensions();
    if optional(request, "dimensions")?.is_some_and(|asked: usize| asked != own) {
        return Err(Refusal::invalid(format!("{} has {own} dimensions", rules.name())));
    }
    if let Some(size) = optional(request, "size")? {
        rules = rules.with_size(size)?;
    }
    Ok(Board::new(&rules))
}

/// One turn's shots, as a game takes them: a cell shot before hits nothing.
fn fire(board: &mut Board, shots: &[Vec<i32>]) -> Result<Value, Refusal> {
    if shots.len() != board.salvo_size() {
        let due = plural(board.salvo_size(), "shot");
        return Err(Refusal::invalid(format!("this salvo has {due}")));
    }
    let cells = shots.iter().map(|at| board.rules().grid().cell(Coordinate::new(at)?));
    let mut hit = Vec::new();
    for cell in cells.collect::<Result<Vec<_>, _>>()? {
        if board.strike(cell).is_hit() {
            hit.extend(board.kind_at(cell));
        }
    }
    Ok(by_kind(board.rules(), |kind| hit.iter().filter(|&&one| one == kind).count()))
}

fn by_kind(rules: &RuleSet, count: impl Fn(usize) -> usize) -> Value {
    rules.kinds().iter().enumerate().map(|(index, kind)| (&kind.name, count(index))).collect()
}

/// Asking about a point off the board is no error: nothing is there.
fn cell_if_any(board: &Board, at: Coordinate) -> Result<Option<Cell>, Error> {
    match board.rules().grid().cell(at) {
        Err(Error::InvalidCoordinate(_)) => Ok(None),
        found => found.map(Some),
    }
}

fn points(points: &[Coordinate]) -> Value {
    points.iter().map(Coordinate::components).collect()
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { code: error.code(), message: error.to_string() }
    }
}
