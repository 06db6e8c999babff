//! A fleet being placed, and one that is whole.

use gridfront_text::list;

use super::layout::{BRIEF, Search, THOROUGH};
use super::placement::Blocked;
use super::{Coordinate, Error, Move, Placement, Put, RuleSet};
use crate::Dice;

/// A whole, legal fleet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fleet {
    pub(super) rules: RuleSet,
    pub(super) craft: Vec<Placement>,
}

impl Fleet {
    /// Checks a layout.
    pub fn new(rules: &RuleSet, craft: impl IntoIterator<Item = Placement>) -> Result<Self, Error> {
        let mut draft = Draft::new(rules);
        craft
            .into_iter()
            .try_for_each(|placement| draft.put(&rules.put_for(placement)).map(drop))?;
        draft.finish()
    }

    /// A random fleet. Every layout is equally likely, except on a board so crowded that blind
    /// draws hardly ever fit; there it is only roughly so.
    ///
    /// It fails only for a free fleet whose usual craft do not fit.
    pub fn random(rules: &RuleSet, dice: &mut Dice) -> Result<Self, Error> {
        let craft = random_rest(rules, &[], rules.craft_kinds(), dice)?;
        if craft.is_empty() {
            return Draft::new(rules).finish();
        }
        Ok(Self { rules: rules.clone(), craft })
    }

    /// The craft.
    pub fn craft(&self) -> &[Placement] {
        &self.craft
    }
}

/// A fleet being placed: each of its craft lies legally, but some may be missing.
///
/// ```
/// use gridfront_rules::battle::{Coordinate, Draft, Error, Orientation, Put, RuleSet};
///
/// let mut draft = Draft::new(&RuleSet::builtin("fleet").unwrap());
/// draft.put(&Put::new("Carrier", Orientation::North, Coordinate::xy(-2, 0)))?;
/// let beside = Put::by_corner("Cruiser", Orientation::East, Coordinate::xy(1, 0));
/// assert_eq!(draft.check(&beside), Err(Error::NextToAnotherCraft(Coordinate::xy(1, 0))));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    rules: RuleSet,
    craft: Vec<Placement>,
}

impl Draft {
    /// An empty board.
    pub fn new(rules: &RuleSet) -> Self {
        Self { rules: rules.clone(), craft: Vec::new() }
    }

    /// The craft placed so far.
    pub fn craft(&self) -> &[Placement] {
        &self.craft
    }

    /// How many more of a kind the rule set's fleet has.
    pub fn lacking(&self, kind: usize) -> usize {
        let placed = self.craft.iter().filter(|craft| craft.kind() == kind).count();
        self.rules.kinds()[kind].count.saturating_sub(placed)
    }

    /// Whether a craft could be placed, without placing it.
    pub fn check(&self, put: &Put) -> Result<Placement, Error> {
        let kind = self.rules.kind_named(put.craft())?;
        if !self.rules.free_fleet() && self.lacking(kind) == 0 {
            return Err(Error::NoneLeft(self.rules.kinds()[kind].name.clone()));
        }
        check_room(&self.rules, &self.craft, put)
    }

    /// Places a craft.
    pub fn put(&mut self, put: &Put) -> Result<Placement, Error> {
        let placement = self.check(put)?;
        self.craft.push(placement);
        Ok(placement)
    }

    /// Takes back the craft that covers a cell.
    pub fn lift(&mut self, at: Coordinate) -> Result<Placement, Error> {
        let cell = self.rules.grid().cell(at)?;
        let covers = |&craft: &Placement| self.rules.cells(craft).any(|own| own == cell);
        let nothing = || Error::invalid(format!("no craft lies on {}", at.described()));
        let index = self.craft.iter().position(covers).ok_or_else(nothing)?;
        Ok(self.craft.remove(index))
    }

    /// Makes one of the moves that come before `endput`, and refuses any other.
    pub fn apply(&mut self, chosen: &Move, dice: &mut Dice) -> Result<(), Error> {
        match chosen {
            Move::Put(put) => _ = self.put(put)?,
            Move::PutRandom => self.fill(dice)?,
            Move::Lift(at) => _ = self.lift(*at)?,
            Move::Clear => self.craft.clear(),
            Move::Shuffle => self.craft = Fleet::random(&self.rules, dice)?.craft,
            _ => return Err(Error::StillPlacing),
        }
        Ok(())
    }

    /// Places the rest of the fleet at random, as [`Fleet::random`] does.
    pub fn fill(&mut self, dice: &mut Dice) -> Result<(), Error> {
        let runs = self.rules.craft_kinds().chunk_by(|a, b| a == b);
        let wanted: Vec<usize> =
            runs.flat_map(|run| &run[..self.lacking(run[0])]).copied().collect();
        if self.craft.len() + wanted.len() > RuleSet::MAX_CRAFT {
            return Err(Error::NoRoom);
        }
        let rest = random_rest(&self.rules, &self.craft, &wanted, dice)?;
        self.craft.extend(rest);
        Ok(())
    }

    /// The fleet, if it is whole.
    pub fn finish(&self) -> Result<Fleet, Error> {
        let mut lacking = Vec::new();
        if !self.rules.free_fleet() {
            for (index, kind) in self.rules.kinds().iter().enumerate() {
                match self.lacking(index) {
                    0 => {}
                    1 => lacking.push(kind.name.clone()),
                    count => lacking.push(format!("{count} of {}", kind.name)),
                }
            }
        } else if self.craft.is_empty() {
            lacking.push("a craft of any kind".to_owned());
        }
        if !lacking.is_empty() {
            return Err(Error::FleetIncomplete(list(lacking, "and")));
        }
        Ok(Fleet { rules: self.rules.clone(), craft: self.craft.clone() })
    }
}

/// The placement that `put` asks for, if it is on the board and clear of the `others`.
pub(super) fn check_room(
    rules: &RuleSet,
    others: &[Placement],
    put: &Put,
) -> Result<Placement, Error> {
    let placement = rules.locate(put)?;
    if others.len() >= RuleSet::MAX_CRAFT {
        return Err(Error::invalid(format!("a board holds at most {} craft", RuleSet::MAX_CRAFT)));
    }
    if Blocked::by(rules.tables(), others).allows(placement) {
        return Ok(placement);
    }
    let own = |cell: &_| rules.cells(placement).any(|own| own == *cell);
    let shared = others.iter().flat_map(|&other| rules.cells(other)).filter(own).min();
    let near = || others.iter().flat_map(|&other| rules.halo(other)).filter(own).min();
    Err(match shared {
        Some(cell) => Error::OccupiedCoordinate(rules.grid().coordinate(cell)),
        None => Error::NextToAnotherCraft(rules.grid().coordinate(near().unwrap_or_default())),
    })
}

fn random_rest(
    rules: &RuleSet,
    fixed: &[Placement],
    wanted: &[usize],
    dice: &mut Dice,
) -> Result<Vec<Placement>, Error> {
    if wanted.iter().any(|&kind| rules.tables().count(kind) == 0) {
        return Err(Error::NoRoom);
    }
    let search = Search { tables: rules.tables(), fixed, wanted };
    if let Some(layout) = search.uniform(dice) {
        return Ok(layout);
    }
    let mut layout = if fixed.is_empty() && !rules.known_layout().is_empty() {
        search.any(BRIEF, dice).unwrap_or_else(|| rules.known_layout().to_vec())
    } else {
        search.any(THOROUGH, dice).ok_or(Error::NoRoom)?
    };
    search.mix(&mut layout, dice);
    Ok(layout)
}
