//! Hive: hornets march from their nest to the hive, and the player places bees to stop them.
//!
//! A [`Level`] is read from TOML, a [`Game`] plays it one [`Move`] at a time and tells what
//! happened as [`Event`]s, and a [`Record`] is a game as text. Underneath lies the [`Field`] of
//! tiles, insects and swarms, which can be used on its own.
//!
//! ```
//! use gridfront_rules::hive::{Game, Level, Move, Outcome, Score};
//!
//! let level: Level = r#"
//!     version = 1
//!     name = "One hornet"
//!     food = 1
//!     map = "ho##N"
//!     hornets = [{ turn = 1, health = 4, attack = 3 }]
//!     stingy = { attack = 2 }
//!     tanky = { attack = 4, armor = 50 }
//! "#
//! .parse()?;
//!
//! let mut game = Game::new(level);
//! game.play("place stingy 1 0".parse()?)?;
//! while game.outcome().is_none() {
//!     game.play(Move::Wait)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Won(Score { food: 1, turn: 3 })));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod event;
mod field;
mod game;
mod insect;
mod level;
mod level_file;
mod map;
mod moves;
mod record;
mod tile;

pub use event::{Event, Loss, Outcome, Score};
pub use field::{Field, FieldError};
pub use game::{Game, Hornet, PlayError};
pub use insect::{BeeKind, Insect, InsectId, Species};
pub use level::{Arrival, Level, limits};
pub use map::{Ground, Map, Plot, Spot};
pub use moves::Move;
pub use record::{Entry, Record};
pub use tile::{Swarm, Tile, TileId, TileSetup};
