//! The hive assignment's classes, answered by [`Field`].

mod insects;
mod random;
mod tiles;

use gridfront_rules::hive::{Field, InsectId, Swarm, TileId};

use super::{Answer, Argument, Call, Reference, Script};

#[derive(Clone, Copy, PartialEq)]
enum Object {
    Tile(TileId),
    Insect(InsectId),
    Swarm(usize),
}

#[derive(Clone, Default)]
pub(crate) struct World {
    field: Field,
    swarms: Vec<Swarm>,
    variables: Vec<(String, Object)>,
    state: State,
}

/// Two calls leave it open what became of the tiles, so little can be asked after them.
#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Settled,
    /// After `setPosition`. A solution may refuse to crowd a bee onto another's tile.
    Repositioned { crowded: bool },
    /// After the long constructor made this tile.
    Furnished(TileId),
}

impl Reference for World {
    fn answer(&mut self, call: &Call, answer: &mut Answer) -> Option<()> {
        let (method, arguments) = (call.method.as_str(), call.arguments.as_slice());
        let receiver = self.object(&call.receiver);
        let allowed = match self.state {
            State::Settled => true,
            State::Repositioned { .. } => matches!(method, "getPosition" | "equals"),
            State::Furnished(tile) => {
                answer.need(&["long-tile", "long-tile-insects"]);
                let place = arguments.first().and_then(|first| self.tile(first));
                receiver == Some(Object::Tile(tile)) || method == "new" && place == Some(tile)
            }
        };
        let made = match (receiver, call.receiver.as_str()) {
            _ if !allowed => return None,
            (Some(Object::Tile(tile)), _) => return self.on_tile(tile, method, arguments, answer),
            (Some(Object::Insect(one)), _) => {
                return self.on_insect(one, method, arguments, answer);
            }
            (Some(Object::Swarm(one)), _) => return self.on_swarm(one, method, arguments, answer),
            _ if method != "new" => return None,
            (None, "Tile") => Some(Object::Tile(self.new_tile(arguments, answer)?)),
            (None, "SwarmOfHornets") => {
                answer.show("swarm-empty");
                self.swarms.push(Swarm::default());
                Some(Object::Swarm(self.swarms.len() - 1))
            }
            (None, class) => self.new_insect(class, arguments, answer)?.map(Object::Insect),
        };
        self.variables.extend(call.name.clone().zip(made));
        Some(())
    }

    fn improvise(script: &mut Script<'_, Self>) {
        if script.dice.below(5) == 0 { script.swarm_life() } else { script.battle() }
    }
}

impl World {
    fn object(&self, name: &str) -> Option<Object> {
        self.variables.iter().find(|(known, _)| known == name).map(|(_, object)| *object)
    }

    fn tile(&self, argument: &Argument) -> Option<TileId> {
        if let Object::Tile(tile) = self.object(argument.word()?)? { Some(tile) } else { None }
    }

    fn insect(&self, argument: &Argument) -> Option<InsectId> {
        if let Object::Insect(one) = self.object(argument.word()?)? { Some(one) } else { None }
    }

    /// The variable that holds it, as the driver would answer.
    fn name(&self, object: Option<Object>) -> &str {
        let Some(object) = object else { return "null" };
        let variable = self.variables.iter().find(|(_, known)| *known == object);
        variable.map_or("another Hornet", |(name, _)| name)
    }
}

/// `None` for a bad argument, `Some(None)` for `null`.
fn nullable<T>(argument: &Argument, read: impl Fn(&Argument) -> Option<T>) -> Option<Option<T>> {
    if argument.word() == Some("null") { Some(None) } else { read(argument).map(Some) }
}

/// Zero and negative numbers are left open.
fn positive(argument: &Argument) -> Option<u32> {
    argument.parse().filter(|&number| number > 0)
}
