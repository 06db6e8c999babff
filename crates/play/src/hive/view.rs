//! Everything that a front end draws.

use gridfront_rules::hive::{BeeKind, Game, Ground, Hornet, Move, Outcome, Score, Spot};
use gridfront_text::plural;
use serde::Serialize;
use ts_rs::TS;

use super::{Advice, Mode, stars, wording};
use crate::Action;

/// A position, ready to draw. Hive has no secrets, so all of it may be shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "HiveView")]
pub struct View {
    /// The level's name.
    pub name: String,
    /// Its line of guidance.
    pub tip: Option<String>,
    /// What sort of game this is.
    pub mode: Mode,
    /// The map's columns.
    pub width: usize,
    /// The map's rows.
    pub height: usize,
    /// How many lanes the map has.
    pub lanes: usize,
    /// Every tile: each lane from hive to nest, then the meadows. Other spots are empty ground.
    pub tiles: Vec<TileView>,
    /// The turn to be played; once the game is over, its last turn.
    pub turn: u32,
    /// The turn by which it must be won; a siege has none.
    pub last_turn: Option<u32>,
    /// The food in hand.
    pub food: u64,
    /// The food that the level and the living busy bees bring each turn.
    pub income: u64,
    /// The food spent so far.
    pub spent: u32,
    /// The three kinds of bee: busy, stingy, tanky.
    pub shop: Vec<Offer>,
    /// The hornets still to come, in order; in a siege, those announced.
    pub coming: Vec<Coming>,
    /// The best possible win, if the level states it.
    pub par: Option<Score>,
    /// How the game ended, once it has.
    pub outcome: Option<Outcome>,
    /// The same in words: `Won on turn 12 with 6 food spent`.
    pub ending: Option<String>,
    /// From 1 to 3, once a level with a par is won.
    pub stars: Option<u8>,
    /// A sentence on the stars or, in a siege, on the turns held.
    pub verdict: Option<String>,
    /// A siege's score so far.
    pub turns_held: Option<u32>,
    /// How many moves have been played.
    pub moves: usize,
    /// Whether there is a move to take back.
    pub can_undo: bool,
    /// Whether there is a move that was taken back.
    pub can_redo: bool,
    /// What the solver has said about this very position.
    pub advice: Option<Advice>,
    /// The same in words, unless there is nothing to say.
    pub advice_text: Option<String>,
    /// The undo that leads back to where a lost game could be won.
    pub rewind: Option<Action>,
    /// The way back to the first turn, with a question where that gives a score up.
    pub restart: Action,
    /// The campaign's next level, once this one is won.
    pub next_level: Option<usize>,
}

/// One tile and what stands on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "Tile")]
pub struct TileView {
    /// Where it lies.
    pub at: Spot,
    /// The same as a label: `D1`.
    pub label: String,
    /// What it is.
    pub ground: Ground,
    /// Its lane, from 1; a meadow has none.
    pub lane: Option<usize>,
    /// Where its hornets go next.
    pub toward_hive: Option<Spot>,
    /// Where its hornets come from.
    pub toward_nest: Option<Spot>,
    /// Its bee.
    pub bee: Option<BeeView>,
    /// Its swarm, front to back.
    pub hornets: Vec<Hornet>,
    /// Its insects in words, if it has any.
    pub insects: Option<String>,
}

/// A living bee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct BeeView {
    /// Which one.
    pub kind: BeeKind,
    /// What it has left.
    pub health: u32,
    /// What it started with.
    pub full_health: u32,
}

/// A kind of bee, as this level sells it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Offer {
    /// Which one.
    pub kind: BeeKind,
    /// Its price in food.
    pub cost: u32,
    /// That, and what is left of its stock: `2 food, 1 left`.
    pub price: String,
    /// Its health.
    pub health: u32,
    /// The strength of its sting.
    pub attack: Option<u32>,
    /// Its armor.
    pub armor: Option<u32>,
    /// How many more may be bought; `None` for no limit.
    pub stock: Option<u32>,
    /// False if the level never had any in stock.
    pub offered: bool,
    /// What it does, in a few words.
    pub about: String,
    /// Where one may be placed right now; empty if it cannot be bought.
    pub places: Vec<Spot>,
}

/// A hornet still to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Coming {
    /// The number that it will have.
    pub number: usize,
    /// The turn on which it arrives.
    pub turn: u32,
    /// Its health.
    pub health: u32,
    /// The strength of its sting.
    pub attack: u32,
    /// Its lane, from 1.
    pub lane: usize,
    /// That lane's nest.
    pub nest: Spot,
}

impl View {
    /// A position with no history and no advice.
    pub(super) fn of(game: &Game, mode: Mode) -> Self {
        let (level, map) = (game.level(), game.level().map());
        let tiles = tiles(game);
        let busy =
            tiles.iter().filter(|tile| tile.bee.is_some_and(|bee| bee.kind == BeeKind::Busy));
        let harvest = busy.count() as u64 * u64::from(BeeKind::HARVEST);
        let win_and_par = match game.outcome() {
            Some(Outcome::Won(score)) => level.par().map(|par| (score, par)),
            _ => None,
        };
        let turns_held = level.is_siege().then(|| game.turn() - 1);
        let siege_verdict = || {
            let turns = plural(game.outcome().and(turns_held)?, "turn");
            Some(format!("You held the hives for {turns}."))
        };
        Self {
            name: level.name().into(),
            tip: level.tip().map(String::from),
            mode,
            width: map.width(),
            height: map.height(),
            lanes: map.lanes(),
            tiles,
            turn: game.turn(),
            last_turn: level.last_turn(),
            food: game.food(),
            income: u64::from(level.income()) + harvest,
            spent: game.spent(),
            shop: shop(game),
            coming: coming(game),
            par: level.par(),
            outcome: game.outcome(),
            ending: game.outcome().map(|outcome| outcome.to_string()),
            stars: win_and_par.map(|(score, par)| stars(score, par)),
            verdict: win_and_par
                .map(|(score, par)| wording::verdict(score, par))
                .or_else(siege_verdict),
            turns_held,
            moves: game.turn() as usize - usize::from(game.outcome().is_none()),
            can_undo: false,
            can_redo: false,
            advice: None,
            advice_text: None,
            rewind: None,
            restart: Action {
                confirm: (turns_held > Some(0) && game.outcome().is_none()).then_some([
                    "Restart, and give this siege up?",
                    "A siege counts only once the hives have fallen.",
                    "Restart",
                ]),
                ..Action::new("restart", "Restart")
            },
            next_level: match (mode, game.outcome()) {
                (Mode::Campaign { number, of }, Some(Outcome::Won(_))) if number < of => {
                    Some(number + 1)
                }
                _ => None,
            },
        }
    }

    /// The tile at a spot, if there is one.
    pub fn tile(&self, at: Spot) -> Option<&TileView> {
        self.tiles.iter().find(|tile| tile.at == at)
    }
}

fn tiles(game: &Game) -> Vec<TileView> {
    let plots = game.level().map().plots();
    let tiles = plots.iter().enumerate().map(|(index, plot)| {
        let in_lane = |neighbour: usize| {
            let neighbour = plots.get(neighbour)?;
            (plot.lane.is_some() && neighbour.lane == plot.lane).then_some(neighbour.spot)
        };
        let (bee, hornets) = (game.bee_at(plot.spot), Vec::from_iter(game.hornets_at(plot.spot)));
        TileView {
            at: plot.spot,
            label: plot.spot.to_string(),
            ground: plot.ground,
            lane: plot.lane,
            toward_hive: index.checked_sub(1).and_then(in_lane),
            toward_nest: in_lane(index + 1),
            bee: bee.map(|(kind, health)| BeeView { kind, health, full_health: kind.health() }),
            insects: wording::insects(bee, &hornets),
            hornets,
        }
    });
    tiles.collect()
}

fn shop(game: &Game) -> Vec<Offer> {
    let (level, legal) = (game.level(), game.legal_moves());
    let offer = |kind: BeeKind| {
        let places = legal.iter().filter_map(|chosen| match *chosen {
            Move::Place { kind: placed, at } if placed == kind => Some(at),
            _ => None,
        });
        let stock = game.stock(kind).map(|left| format!(", {left} left")).unwrap_or_default();
        Offer {
            kind,
            cost: kind.cost(),
            price: format!("{} food{stock}", kind.cost()),
            health: kind.health(),
            attack: level.species(kind).attack(),
            armor: level.species(kind).armor(),
            stock: game.stock(kind),
            offered: level.stock(kind) != Some(0),
            about: wording::about(level, kind),
            places: places.collect(),
        }
    };
    BeeKind::ALL.map(offer).into()
}

fn coming(game: &Game) -> Vec<Coming> {
    let map = game.level().map();
    let hornets = game.coming().filter_map(|(number, due)| {
        let nest = map.plots()[map.nest_of(due.lane)?].spot;
        let (turn, health, attack, lane) = (due.turn, due.health, due.attack, due.lane);
        Some(Coming { number, turn, health, attack, lane, nest })
    });
    hornets.collect()
}
