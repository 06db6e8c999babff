//! The tables at the end of a level's file: one for each bee, and for flights and pushes.

use gridfront_text::TextError;
use serde::Deserialize;

use super::level_file::{LevelFile, Number, Source};
use super::{Bee, Breed, Flights, Offer, limits};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `stock`")]
pub(super) struct StockTable {
    stock: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `attack`")]
pub(super) struct StingyTable {
    attack: Number,
    stock: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `attack` and `armor`")]
pub(super) struct TankyTable {
    attack: Number,
    armor: Number,
    stock: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `attack`")]
pub(super) struct AngryTable {
    cost: Option<Number>,
    health: Option<Number>,
    attack: Number,
    stock: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `attack` and `pierce`")]
pub(super) struct SniperTable {
    cost: Option<Number>,
    health: Option<Number>,
    attack: Number,
    pierce: Number,
    stock: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `attack` and `range`")]
pub(super) struct FireTable {
    cost: Option<Number>,
    health: Option<Number>,
    attack: Number,
    range: Number,
    stock: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `range` or `stock`")]
pub(super) struct FlyTable {
    range: Option<Number>,
    stock: Option<Number>,
}

impl Source<'_> {
    pub(super) fn shop(&self, file: &LevelFile) -> Result<[Offer; Bee::ALL.len()], TextError> {
        let mut shop = std::array::from_fn(|kind| Offer::unnamed(Bee::ALL[kind]));
        let mut sell = |breed: Breed, health, stock| -> Result<(), TextError> {
            let kind = breed.bee().expect("the tables are of bees");
            let health =
                self.or_usual("health", health, kind.usual_health(), limits::BEE_HEALTH)?;
            shop[kind as usize] = Offer { breed, health, stock: self.optional("stock", stock)? };
            Ok(())
        };
        let price =
            |kind: Bee, cost| self.or_usual("cost", cost, kind.usual_cost(), limits::BEE_COST);
        let strength = |attack| self.amount("attack", attack);
        if let Some(StockTable { stock }) = &file.busy {
            sell(Breed::Busy, &None, stock)?;
        }
        if let Some(StingyTable { attack, stock }) = &file.stingy {
            sell(Breed::Stingy { attack: strength(attack)? }, &None, stock)?;
        }
        if let Some(TankyTable { attack, armor, stock }) = &file.tanky {
            let (attack, armor) = (strength(attack)?, self.amount("armor", armor)?);
            sell(Breed::Tanky { attack, armor }, &None, stock)?;
        }
        if let Some(AngryTable { cost, health, attack, stock }) = &file.angry {
            let (cost, attack) = (price(Bee::Angry, cost)?, strength(attack)?);
            sell(Breed::Angry { cost, attack }, health, stock)?;
        }
        if let Some(SniperTable { cost, health, attack, pierce, stock }) = &file.sniper {
            let (cost, attack) = (price(Bee::Sniper, cost)?, strength(attack)?);
            let pierce = self.number("pierce", pierce, 1, limits::NUMBER)?;
            sell(Breed::Sniper { cost, attack, pierce }, health, stock)?;
        }
        if let Some(FireTable { cost, health, attack, range, stock }) = &file.fire {
            let (cost, attack) = (price(Bee::Fire, cost)?, strength(attack)?);
            let range = self.number("range", range, 1, limits::NUMBER)?;
            sell(Breed::Fire { cost, attack, range }, health, stock)?;
        }
        Ok(shop)
    }

    pub(super) fn flights(&self, file: &LevelFile) -> Result<Flights, TextError> {
        let Some(FlyTable { range, stock }) = &file.fly else { return Ok(Flights::NONE) };
        let range = range.as_ref().map(|range| self.number("range", range, 1, limits::NUMBER));
        Ok(Flights { range: range.transpose()?, stock: self.optional("stock", stock)? })
    }

    pub(super) fn pushes(&self, file: &LevelFile) -> Result<Option<u32>, TextError> {
        file.push.as_ref().map_or(Ok(Some(0)), |push| self.optional("stock", &push.stock))
    }

    fn or_usual(
        &self,
        key: &str,
        number: &Option<Number>,
        usual: u32,
        most: u32,
    ) -> Result<u32, TextError> {
        number.as_ref().map_or(Ok(usual), |number| self.number(key, number, 1, most))
    }
}
