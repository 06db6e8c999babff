//! A level: everything that is fixed before the first move.

use std::fmt::Write;

use serde::Serialize;

use super::{BeeKind, Map, Score, Species};

/// The most that a level may hold.
pub mod limits {
    /// Columns or rows of the map.
    pub const MAP_SIDE: usize = 64;
    /// Hornets in a level's file.
    pub const HORNETS: usize = 1_000;
    /// Turns of a level that has a last one.
    pub const TURNS: u32 = 1_000;
    /// Food, income, stock, health, attack and armor.
    pub const NUMBER: u32 = 1_000_000;
    /// Characters in the name.
    pub const NAME: usize = 80;
    /// Characters in the tip.
    pub const TIP: usize = 400;
    /// Moves and announced hornets in a record, together.
    pub const RECORD_ENTRIES: usize = 20_000;
}

/// A hornet that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Arrival {
    /// The turn on which it joins its nest.
    pub turn: u32,
    /// Its health at the start.
    pub health: u32,
    /// The strength of its sting.
    pub attack: u32,
    /// Its lane, counted from 1.
    pub lane: usize,
}

/// A checked level. Read one with [`str::parse`], and write it with [`Level::to_toml`].
///
/// ```
/// use gridfront_rules::hive::Level;
///
/// let fault = "version = 1\nfod = 3".parse::<Level>().unwrap_err();
/// assert_eq!(fault.to_string(), "line 2: unknown key `fod`; did you mean `food`?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(super) name: String,
    pub(super) tip: Option<String>,
    pub(super) par: Option<Score>,
    pub(super) food: u32,
    pub(super) income: u32,
    pub(super) last_turn: Option<u32>,
    pub(super) map: Map,
    pub(super) hornets: Vec<Arrival>,
    pub(super) species: [Species; 3],
    pub(super) stock: [Option<u32>; 3],
}

impl Level {
    /// Its name, safe to print.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A line of guidance for the player, safe to print.
    pub fn tip(&self) -> Option<&str> {
        self.tip.as_deref()
    }

    /// The best possible win, as its author states it.
    pub fn par(&self) -> Option<Score> {
        self.par
    }

    /// The same level with this par.
    #[must_use]
    pub fn with_par(self, par: Score) -> Self {
        Self { par: Some(par), ..self }
    }

    /// The food to start with.
    pub fn food(&self) -> u32 {
        self.food
    }

    /// The food added every turn.
    pub fn income(&self) -> u32 {
        self.income
    }

    /// The turn by which it must be won; a siege has none.
    pub fn last_turn(&self) -> Option<u32> {
        self.last_turn
    }

    /// Whether it is a siege, in which hornets are announced without end and there is no win.
    pub fn is_siege(&self) -> bool {
        self.last_turn.is_none()
    }

    /// Its map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Its hornets by turn, and within a turn as the file lists them.
    pub fn hornets(&self) -> &[Arrival] {
        &self.hornets
    }

    /// The attack and armor that a kind of bee has here.
    pub fn species(&self, kind: BeeKind) -> Species {
        self.species[kind as usize]
    }

    /// How many of a kind may be bought in all; `None` for no limit.
    pub fn stock(&self, kind: BeeKind) -> Option<u32> {
        self.stock[kind as usize]
    }

    /// The level as a file, which reads back as an equal level.
    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        self.write_toml(&mut text).expect("a string takes any text");
        text
    }

    fn write_toml(&self, out: &mut String) -> std::fmt::Result {
        writeln!(out, "version = {}", super::level_file::VERSION)?;
        writeln!(out, "name = {}", toml::Value::from(self.name()))?;
        if let Some(tip) = self.tip() {
            writeln!(out, "tip = {}", toml::Value::from(tip))?;
        }
        if let Some(Score { food, turn }) = self.par {
            writeln!(out, "par = {{ food = {food}, turn = {turn} }}")?;
        }
        writeln!(out, "food = {}\nincome = {}", self.food, self.income)?;
        match self.last_turn {
            Some(turns) => writeln!(out, "turns = {turns}")?,
            None => writeln!(out, "siege = true")?,
        }
        writeln!(out, "map = \"\"\"\n{}\"\"\"\nhornets = [", self.map)?;
        for Arrival { turn, health, attack, lane } in &self.hornets {
            write!(out, "  {{ turn = {turn}, health = {health}, attack = {attack}")?;
            if self.map.lanes() > 1 {
                write!(out, ", lane = {lane}")?;
            }
            writeln!(out, " }},")?;
        }
        writeln!(out, "]")?;
        for kind in BeeKind::ALL {
            let species = self.species(kind);
            let keys = [
                ("attack", species.attack()),
                ("armor", species.armor()),
                ("stock", self.stock(kind)),
            ];
            let lines: String = keys
                .into_iter()
                .filter_map(|(key, value)| Some(format!("{key} = {}\n", value?)))
                .collect();
            if !lines.is_empty() {
                write!(out, "\n[{kind}]\n{lines}")?;
            }
        }
        Ok(())
    }
}
