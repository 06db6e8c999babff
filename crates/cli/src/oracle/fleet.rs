//! The oracle's `coordinate` and `fleet` ops.

use gridfront_rules::battle::{Board, Cell, Coordinate, Error, Grid, Put, ShotResult};
use serde_json::{Value, json};

use super::{Refusal, argument};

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
                let dimensions: u8 = argument(request, "dimensions")?;
                let grid = Grid::new(&vec![argument(request, "size")?; dimensions.into()])?;
                self.board = Some(Board::standard(grid));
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
            _ => return Err(Refusal::unknown_op(op)),
        })
    }

    fn board(&mut self) -> Result<&mut Board, Refusal> {
        self.board.as_mut().ok_or_else(|| Refusal::invalid("there is no board; send `fleet.new`"))
    }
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
