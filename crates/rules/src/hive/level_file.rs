//! Reading a level's TOML, with every fault placed on its line.

use std::str::FromStr;

use gridfront_text::{TextError, parse_toml, plural, printable};
use serde::Deserialize;
use toml::Spanned;

use super::{Arrival, Level, Map, Score, Species, limits};

pub(super) const VERSION: u32 = 1;
const USUAL_TURNS: u32 = 40;

type Number = Spanned<i64>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelFile {
    #[serde(rename = "version")]
    _version: u32,
    name: Spanned<String>,
    tip: Option<Spanned<String>>,
    par: Option<Score>,
    food: Number,
    income: Option<Number>,
    turns: Option<Number>,
    #[serde(default)]
    siege: bool,
    map: Spanned<String>,
    hornets: Vec<HornetEntry>,
    busy: Option<BusyTable>,
    stingy: StingyTable,
    tanky: TankyTable,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a hornet such as {{ turn = 1, health = 5, attack = 3 }}")]
struct HornetEntry {
    turn: Number,
    health: Number,
    attack: Number,
    lane: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `stock`")]
struct BusyTable {
    stock: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `attack`")]
struct StingyTable {
    attack: Number,
    stock: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `attack` and `armor`")]
struct TankyTable {
    attack: Number,
    armor: Number,
    stock: Option<Number>,
}

impl FromStr for Level {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let file: LevelFile = parse_toml(text, VERSION)?;
        let source = Source(text);
        let map = source.map(&file.map)?;
        let amount = |key, number| source.number(key, number, 0, limits::NUMBER);
        let optional = |key, number: Option<_>| number.map(|found| amount(key, found)).transpose();
        Ok(Self {
            name: source.words("name", &file.name, limits::NAME)?,
            tip: file.tip.as_ref().map(|tip| source.words("tip", tip, limits::TIP)).transpose()?,
            par: file.par,
            food: amount("food", &file.food)?,
            income: optional("income", file.income.as_ref())?.unwrap_or(0),
            last_turn: source.last_turn(&file)?,
            hornets: source.hornets(&file.hornets, &map)?,
            map,
            species: [
                Species::Busy,
                Species::Stingy { attack: amount("attack", &file.stingy.attack)? },
                Species::Tanky {
                    attack: amount("attack", &file.tanky.attack)?,
                    armor: amount("armor", &file.tanky.armor)?,
                },
            ],
            stock: [
                optional("stock", file.busy.as_ref().and_then(|busy| busy.stock.as_ref()))?,
                optional("stock", file.stingy.stock.as_ref())?,
                optional("stock", file.tanky.stock.as_ref())?,
            ],
        })
    }
}

/// The file's text, in which faults are placed.
struct Source<'a>(&'a str);

impl Source<'_> {
    fn fault<T>(&self, value: &Spanned<T>, why: impl std::fmt::Display) -> TextError {
        TextError::at_offset(self.0, value.span().start, why)
    }

    fn number(&self, key: &str, number: &Number, least: u32, most: u32) -> Result<u32, TextError> {
        let written = *number.get_ref();
        u32::try_from(written).ok().filter(|value| (least..=most).contains(value)).ok_or_else(
            || {
                self.fault(
                    number,
                    format!("`{key}` should be from {least} to {most}, not {written}"),
                )
            },
        )
    }

    fn words(&self, key: &str, words: &Spanned<String>, most: usize) -> Result<String, TextError> {
        let shown = printable(words.get_ref()).trim().to_owned();
        if !(1..=most).contains(&shown.chars().count()) {
            return Err(self.fault(words, format!("`{key}` should have 1 to {most} characters")));
        }
        Ok(shown)
    }

    fn last_turn(&self, file: &LevelFile) -> Result<Option<u32>, TextError> {
        match (&file.turns, file.siege) {
            (None, false) => Ok(Some(USUAL_TURNS)),
            (None, true) => Ok(None),
            (Some(turns), false) => self.number("turns", turns, 1, limits::TURNS).map(Some),
            (Some(turns), true) => Err(self.fault(turns, "a siege has no last turn")),
        }
    }

    fn map(&self, drawing: &Spanned<String>) -> Result<Map, TextError> {
        Map::parse(drawing.get_ref()).map_err(|fault| {
            let written = self.0.get(drawing.span()).unwrap_or_default();
            // TOML drops a line break that follows the opening quotes.
            let dropped = written.trim_start_matches(['"', '\'']).starts_with(['\r', '\n']);
            let lines_above = written.split_inclusive('\n').take(fault.line + usize::from(dropped));
            let offset: usize = lines_above.map(str::len).sum();
            TextError::at_offset(self.0, drawing.span().start + offset, fault.why)
        })
    }

    fn hornets(&self, entries: &[HornetEntry], map: &Map) -> Result<Vec<Arrival>, TextError> {
        if let Some(extra) = entries.get(limits::HORNETS) {
            let why = format!("a level has at most {} hornets", limits::HORNETS);
            return Err(self.fault(&extra.turn, why));
        }
        let mut hornets =
            entries.iter().map(|entry| self.hornet(entry, map)).collect::<Result<Vec<_>, _>>()?;
        hornets.sort_by_key(|hornet| hornet.turn);
        Ok(hornets)
    }

    fn hornet(&self, entry: &HornetEntry, map: &Map) -> Result<Arrival, TextError> {
        let lane = entry.lane.as_ref().map_or(Ok(1), |lane| {
            let written = *lane.get_ref();
            let known = usize::try_from(written).ok().filter(|&lane| map.nest_of(lane).is_some());
            known.ok_or_else(|| {
                let lanes = plural(map.lanes(), "lane");
                let why =
                    format!("there is no lane {written}: the map has {lanes}, counted from 1");
                self.fault(lane, why)
            })
        })?;
        Ok(Arrival {
            turn: self.number("turn", &entry.turn, 1, limits::TURNS)?,
            health: self.number("health", &entry.health, 1, limits::NUMBER)?,
            attack: self.number("attack", &entry.attack, 0, limits::NUMBER)?,
            lane,
        })
    }
}
