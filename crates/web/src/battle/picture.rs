//! A battle as JSON. It is drawn from views alone, so it can show nothing that they don't hold.

use gridfront_rules::battle::{
    self, Cell, Chart, Coordinate, Ending, Game, Move, Phase, Placement, PublicView, RuleSet, Seat,
    ShotResult,
};
use serde::{Serialize, Serializer};

/// A coordinate as a list of its components.
#[derive(Clone, Copy)]
pub(super) struct Point(pub(super) Coordinate);

impl Point {
    pub(super) fn of(rules: &RuleSet, cell: Cell) -> Self {
        Self(rules.grid().coordinate(cell))
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.components().serialize(serializer)
    }
}

#[derive(Serialize)]
pub(crate) struct Rules {
    name: String,
    about: String,
    sizes: Vec<usize>,
    touching: bool,
    shots: usize,
    report: String,
    fleet: Vec<Kind>,
}

#[derive(Serialize)]
struct Kind {
    name: String,
    title: String,
    count: usize,
    value: u32,
    shapes: Vec<Shape>,
}

#[derive(Serialize)]
struct Shape {
    orientation: String,
    cells: Vec<(u8, u8)>,
}

impl Rules {
    pub(crate) fn of(rules: &RuleSet) -> Self {
        let shape = |(orientation, shape): &(battle::Orientation, battle::Shape)| Shape {
            orientation: orientation.to_string(),
            cells: shape.offsets().to_vec(),
        };
        let kind = |kind: &battle::Kind| Kind {
            name: kind.name.clone(),
            title: kind.title.clone(),
            count: kind.count,
            value: kind.value,
            shapes: kind.shapes.iter().map(shape).collect(),
        };
        Self {
            name: rules.name().to_owned(),
            about: rules.blueprint().about.clone(),
            sizes: rules.grid().sizes(),
            touching: rules.touching(),
            shots: rules.shots(),
            report: rules.report().to_string(),
            fleet: rules.kinds().iter().map(kind).collect(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Craft {
    name: String,
    orientation: String,
    cells: Vec<Point>,
    put: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    sunk_in: Option<usize>,
}

impl Craft {
    pub(super) fn of(rules: &RuleSet, craft: Placement, sunk_in: Option<usize>) -> Self {
        Self {
            name: rules.kinds()[craft.kind()].name.clone(),
            orientation: craft.orientation().to_string(),
            cells: rules.cells(craft).map(|cell| Point::of(rules, cell)).collect(),
            put: Move::Put(rules.put_for(craft)).to_string(),
            sunk_in,
        }
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum MarkKind {
    Water,
    Clear,
    Hit,
    Sunk,
    Unknown,
}

#[derive(Serialize)]
struct Mark {
    at: Point,
    kind: MarkKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    salvo: Option<usize>,
}

#[derive(Serialize)]
struct Shot {
    at: Point,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    destroyed: Option<u8>,
}

#[derive(Serialize)]
struct Salvo {
    shots: Vec<Shot>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hits: Vec<u8>,
}

impl Salvo {
    fn of(rules: &RuleSet, salvo: &battle::Salvo) -> Self {
        let shot = |(index, &cell): (usize, &Cell)| {
            let (result, destroyed) = match salvo.results.get(index) {
                None => (None, None),
                Some(ShotResult::Water) => (Some("water"), None),
                Some(ShotResult::Hit) => (Some("hit"), None),
                Some(ShotResult::Repeat) => (Some("repeat"), None),
                Some(&ShotResult::Destroyed(kind)) => (Some("destroyed"), Some(kind)),
            };
            Shot { at: Point::of(rules, cell), result, destroyed }
        };
        Self { shots: salvo.cells.iter().enumerate().map(shot).collect(), hits: salvo.hits.clone() }
    }
}

#[derive(Serialize)]
struct Waters {
    craft: Vec<Craft>,
    marks: Vec<Mark>,
    afloat: Vec<usize>,
    salvos: Vec<Salvo>,
}

impl Waters {
    /// The board that `chart` is of. `fleet` is the craft on it, for a viewer who knows them all.
    fn of(chart: &Chart, fleet: Option<&[Placement]>) -> Self {
        let rules = chart.rules();
        let mut shot_in = vec![None; rules.grid().cell_count()];
        let mut kinds: Vec<_> = rules.grid().cells().map(|cell| told(chart, cell, fleet)).collect();
        for (number, salvo) in chart.salvos().iter().enumerate() {
            for (index, cell) in salvo.cells.iter().enumerate() {
                shot_in[cell.index()].get_or_insert(number);
                if let Some(ShotResult::Destroyed(_)) = salvo.results.get(index) {
                    kinds[cell.index()] = Some(MarkKind::Sunk);
                }
            }
        }
        let mut afloat: Vec<usize> = (0..rules.kinds().len())
            .map(|kind| if fleet.is_some() { 0 } else { chart.afloat(kind).unwrap_or(0) })
            .collect();
        let mut craft = Vec::new();
        for &one in fleet.unwrap_or(chart.wrecks()) {
            let mut hits = rules.cells(one).map(|cell| shot_in[cell.index()]);
            let sunk_in = hits.try_fold(0, |latest, hit| Some(hit?.max(latest)));
            let damage = if sunk_in.is_some() { MarkKind::Sunk } else { MarkKind::Hit };
            for cell in rules.cells(one).filter(|&cell| chart.is_shot(cell)) {
                kinds[cell.index()] = Some(damage);
            }
            afloat[one.kind()] += usize::from(sunk_in.is_none());
            craft.push(Craft::of(rules, one, sunk_in));
        }
        let marks = rules.grid().cells().filter_map(|cell| {
            let (kind, salvo) = (kinds[cell.index()]?, shot_in[cell.index()]);
            Some(Mark { at: Point::of(rules, cell), kind, salvo })
        });
        let salvos = chart.salvos().iter().map(|salvo| Salvo::of(rules, salvo)).collect();
        Self { craft, marks: marks.collect(), afloat, salvos }
    }
}

/// A cell's mark before any craft is drawn on it.
fn told(chart: &Chart, cell: Cell, fleet: Option<&[Placement]>) -> Option<MarkKind> {
    Some(match chart.mark(cell) {
        battle::Mark::Water => MarkKind::Water,
        battle::Mark::Clear => MarkKind::Clear,
        battle::Mark::Hit => MarkKind::Hit,
        battle::Mark::Wreck(_) => MarkKind::Sunk,
        battle::Mark::Fired(_) if fleet.is_some() => MarkKind::Water,
        battle::Mark::Fired(_) => MarkKind::Unknown,
        _ => return None,
    })
}

#[derive(Serialize)]
struct Side {
    name: String,
    ready: bool,
    score: u32,
    waters: Waters,
}

#[derive(Serialize)]
struct Outcome {
    winner: Option<usize>,
    ending: &'static str,
    reason: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Picture {
    rules: Rules,
    phase: &'static str,
    turn: Option<usize>,
    shots_due: usize,
    sides: [Side; 2],
    outcome: Option<Outcome>,
}

impl Picture {
    /// What a seat sees, or with no seat a spectator.
    pub(super) fn for_viewer(game: &Game, viewer: Option<Seat>, names: [&str; 2]) -> Self {
        match viewer {
            _ if game.outcome().is_some() => Self::unveiled(game, names),
            None => Self::of(&game.public_view(), [None, None], names),
            Some(seat) => {
                let (view, mut fleets) = (game.view(seat), [None, None]);
                fleets[seat.index()] = Some(view.own().craft().collect());
                Self { shots_due: view.shots_due(), ..Self::of(view.public(), fleets, names) }
            }
        }
    }

    /// With both fleets, for a game that is over or a record that the viewer holds anyway.
    pub(crate) fn unveiled(game: &Game, names: [&str; 2]) -> Self {
        let fleets = Seat::BOTH.map(|seat| Some(game.view(seat).own().craft().collect()));
        let outcome = game.outcome().map(|outcome| Outcome {
            winner: outcome.winner.map(Seat::index),
            ending: match outcome.ending {
                Ending::FleetDestroyed => "fleet_destroyed",
                Ending::Resigned => "resigned",
                Ending::Forfeit => "forfeit",
                _ => "stopped",
            },
            reason: Seat::BOTH.iter().find_map(|&seat| game.forfeit_reason(seat)).map(String::from),
        });
        Self { outcome, ..Self::of(&game.public_view(), fleets, names) }
    }

    fn of(view: &PublicView, fleets: [Option<Vec<Placement>>; 2], names: [&str; 2]) -> Self {
        let (phase, turn) = match view.phase() {
            Phase::Placing => ("placing", None),
            Phase::Turn(seat) => ("playing", Some(seat.index())),
            Phase::Over(_) => ("over", None),
        };
        let sides = Seat::BOTH.map(|seat| Side {
            name: names[seat.index()].to_owned(),
            ready: view.is_ready(seat),
            score: view.score(seat),
            waters: Waters::of(view.chart(seat.other()), fleets[seat.index()].as_deref()),
        });
        Self { rules: Rules::of(view.rules()), phase, turn, shots_due: 0, sides, outcome: None }
    }
}
