//! The oracle's `hive.*` ops, on the field that the games run on.

use gridfront_rules::hive::{BeeKind, Field, InsectId, Species, TileId};
use gridfront_text::excerpt;
use serde_json::{Value, json};

use super::{Refusal, argument};

const MOST_TILES: usize = 100_000;

#[derive(Default)]
pub(super) struct HiveOracle {
    field: Field,
}

impl HiveOracle {
    pub(super) fn answer(&mut self, op: &str, request: &Value) -> Result<Value, Refusal> {
        let tile = self.tile(request, "tile");
        let insect = self.insect(request, "insect");
        Ok(match op {
            "hive.new" => {
                let tiles: usize = argument(request, "tiles")?;
                if tiles > MOST_TILES {
                    return Err(Refusal::invalid(format!("the limit is {MOST_TILES} tiles")));
                }
                self.field = Field::new(tiles);
                Value::Null
            }
            "hive.build_hive" => {
                self.field.build_hive(tile?);
                Value::Null
            }
            "hive.build_nest" => {
                self.field.build_nest(tile?).map_err(Refusal::invalid)?;
                Value::Null
            }
            "hive.create_path" => {
                let toward_hive = self.link(request, "toward_hive")?;
                let toward_nest = self.link(request, "toward_nest")?;
                self.field.create_path(tile?, toward_hive, toward_nest);
                Value::Null
            }
            "hive.store_food" => {
                self.field.store_food(tile?, argument(request, "amount")?);
                Value::Null
            }
            "hive.collect_food" => json!(self.field.collect_food(tile?)),
            "hive.spawn" => json!(self.spawn(tile?, request)?.number()),
            "hive.act" => json!(self.field.act(insect?)),
            "hive.damage" => {
                self.field.damage(insect?, argument(request, "amount")?);
                Value::Null
            }
            "hive.add" => json!(self.field.add(tile?, insect?)),
            "hive.remove" => json!(self.field.remove(tile?, insect?)),
            "hive.equal" => {
                let (a, b) = (self.insect(request, "a")?, self.insect(request, "b")?);
                json!(self.field.insect(a) == self.field.insect(b))
            }
            "hive.insect" => self.describe_insect(insect?),
            "hive.tile" => self.describe_tile(tile?),
            _ => return Err(Refusal::unknown_op(op)),
        })
    }

    fn tile(&self, request: &Value, name: &str) -> Result<TileId, Refusal> {
        let number = argument(request, name)?;
        let missing = || Refusal::invalid(format!("there is no tile {number}"));
        self.field.tile_id(number).ok_or_else(missing)
    }

    fn link(&self, request: &Value, name: &str) -> Result<Option<TileId>, Refusal> {
        argument::<Option<usize>>(request, name)?.map(|_| self.tile(request, name)).transpose()
    }

    fn insect(&self, request: &Value, name: &str) -> Result<InsectId, Refusal> {
        let number = argument(request, name)?;
        let missing = || Refusal::invalid(format!("there is no insect {number}"));
        self.field.insect_id(number).ok_or_else(missing)
    }

    fn spawn(&mut self, tile: TileId, request: &Value) -> Result<InsectId, Refusal> {
        let number = |name| argument::<u32>(request, name);
        let species = match argument::<String>(request, "kind")?.as_str() {
            "busy" => Species::Busy,
            "stingy" => Species::Stingy { attack: number("attack")? },
            "tanky" => Species::Tanky { attack: number("attack")?, armor: number("armor")? },
            "hornet" => Species::Hornet { attack: number("attack")? },
            other => {
                let why = format!("`{}` is not busy, stingy, tanky or hornet", excerpt(other));
                return Err(Refusal::invalid(why));
            }
        };
        let health = species.bee().map_or_else(|| number("health"), |kind| Ok(kind.health()))?;
        self.field.spawn(tile, species, health).map_err(Refusal::invalid)
    }

    fn describe_insect(&self, insect: InsectId) -> Value {
        let insect = self.field.insect(insect);
        json!({
            "health": insect.health(),
            "tile": insect.tile().map(TileId::number),
            "cost": insect.species().bee().map(BeeKind::cost),
        })
    }

    fn describe_tile(&self, tile: TileId) -> Value {
        let tile = self.field.tile(tile);
        let hornets = tile.swarm().hornets().iter().map(|hornet| hornet.number());
        json!({
            "hive": tile.is_hive(),
            "nest": tile.is_nest(),
            "path": tile.is_path(),
            "toward_hive": tile.toward_hive().map(TileId::number),
            "toward_nest": tile.toward_nest().map(TileId::number),
            "bee": tile.bee().map(InsectId::number),
            "hornets": hornets.collect::<Vec<_>>(),
        })
    }
}
