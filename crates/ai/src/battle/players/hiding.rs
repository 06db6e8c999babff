//! Placing a fleet that is hard to find.

use gridfront_rules::Dice;
use gridfront_rules::battle::{Error, Fleet};

use super::captain::Drill;
use crate::battle::counting::Prior;

/// The hardest of this many uniform layouts is taken. No layout can then be more than so many
/// times as likely as it would be by chance, which bounds what an opponent can learn.
const CANDIDATES: usize = 8;

/// How often `captain` is set against each, where the board is small enough.
const TRIALS: usize = 4;

/// The work allowed, in cells times cells times classes, which a game's cost grows as.
const WORK: usize = 30_000_000;

pub(super) fn hidden_fleet(uniform: &Prior, dice: &mut Dice) -> Result<Fleet, Error> {
    let table = &*uniform.table;
    // A craft of one cell is as hard to find in one place as in another.
    if table.is_shapeless() || table.rules.free_fleet() {
        return Fleet::random(&table.rules, dice);
    }
    let games = WORK / (table.cells * table.cells * table.classes.len());
    let trials = (games / CANDIDATES).min(TRIALS);
    let mut drill = Drill::for_rules(&table.rules);
    let mut candidate = || -> Result<(f32, Fleet), Error> {
        let fleet = Fleet::random(&table.rules, dice)?;
        let hardness = match trials {
            0 => remoteness(uniform, &fleet),
            _ => (0..trials).map(|_| drill.sink(&fleet, dice)).sum::<usize>() as f32,
        };
        Ok((hardness, fleet))
    };
    let mut hardest = candidate()?;
    for _ in 1..CANDIDATES {
        let next = candidate()?;
        if next.0 > hardest.0 {
            hardest = next;
        }
    }
    Ok(hardest.1)
}

/// Stands in for trials on a large board: how few placements cover the cells of the small craft.
fn remoteness(uniform: &Prior, fleet: &Fleet) -> f32 {
    let table = &*uniform.table;
    let spots = fleet.craft().iter().filter_map(|&craft| table.spot_of(craft));
    let exposure = |spot| {
        let cover = uniform.free.cover(table, table.class_of(spot));
        table.body(spot).iter().map(|&cell| cover[usize::from(cell)]).sum::<f32>()
    };
    spots.map(|spot| 1.0 / exposure(spot)).sum()
}
