//! The games in SQLite: one row each, rewritten by every move before it is acknowledged.

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use gridfront_files::FileError;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};

use super::GameId;
use crate::limits::{FINISHED_GAMES, KEEP_PLAYED, KEEP_UNTOUCHED};
use crate::lock;

/// "GFws", which tells our file from any other database.
const APPLICATION_ID: i32 = 0x4746_7773;
const VERSION: i32 = 1;

const SCHEMA: &str = "
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        version INTEGER NOT NULL,
        is_over INTEGER NOT NULL,
        expires INTEGER NOT NULL,
        desk TEXT NOT NULL,
        record TEXT NOT NULL
    ) STRICT;
    CREATE INDEX open_games ON games (is_over) WHERE is_over = 0;";

/// A game as it is stored.
pub(crate) struct Row {
    pub(super) version: u32,
    pub(super) is_over: bool,
    /// Whether a person has moved in it.
    pub(super) is_played: bool,
    pub(super) seating: String,
    pub(super) record: String,
}

impl Row {
    fn expires(&self) -> i64 {
        seconds(SystemTime::now() + if self.is_played { KEEP_PLAYED } else { KEEP_UNTOUCHED })
    }
}

pub(crate) struct Store {
    moves: Mutex<Connection>,
    /// Flushing to the disk has a connection of its own, so that no move waits for the disk.
    flusher: Mutex<Connection>,
}

impl Store {
    pub(crate) fn open(path: &Path) -> Result<Self, FileError> {
        Self::connect(path).map_err(|why| FileError::new(path, why))
    }

    fn connect(path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        create_private(path)?;
        let mut moves = Connection::open(path)?;
        moves.busy_timeout(Duration::from_secs(5))?;
        let setup = moves.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let pragma = |name| setup.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        match (pragma("application_id")?, pragma("user_version")?, pragma("schema_version")?) {
            (0, 0, 0) => {
                setup.execute_batch(SCHEMA)?;
                setup.pragma_update(None, "application_id", APPLICATION_ID)?;
                setup.pragma_update(None, "user_version", VERSION)?;
            }
            (APPLICATION_ID, VERSION, _) => {}
            (APPLICATION_ID, ..) => return Err("a newer Gridfront wrote this store".into()),
            _ => return Err("this database is not a store of browser games".into()),
        }
        setup.commit()?;
        // A commit has reached the system when it returns, so it outlives the process.
        moves.pragma_update(None, "journal_mode", "wal")?;
        moves.pragma_update(None, "synchronous", "normal")?;
        // Only a log that `flush` never finds idle, and so cannot restart, grows this long.
        moves.pragma_update(None, "wal_autocheckpoint", 16_000)?;
        Ok(Self { moves: Mutex::new(moves), flusher: Mutex::new(Connection::open(path)?) })
    }

    /// Adds a game, unless it is open and `most_open` are open already.
    pub(super) fn add(&self, id: GameId, row: &Row, most_open: u32) -> rusqlite::Result<bool> {
        let sql = "INSERT INTO games SELECT ?1, ?2, ?3, ?4, ?5, ?6
            WHERE ?3 OR (SELECT count(*) FROM games WHERE is_over = 0) < ?7";
        let Row { version, is_over, seating, record, .. } = row;
        let values = params![id.0, version, is_over, row.expires(), seating, record, most_open];
        Ok(lock(&self.moves).prepare_cached(sql)?.execute(values)? == 1)
    }

    /// Replaces the version before this one. False if that is not the stored one.
    pub(super) fn update(&self, id: GameId, row: &Row) -> rusqlite::Result<bool> {
        let sql =
            "UPDATE games SET version = ?2, is_over = ?3, expires = ?4, desk = ?5, record = ?6
            WHERE id = ?1 AND version = ?2 - 1";
        let values =
            params![id.0, row.version, row.is_over, row.expires(), row.seating, row.record];
        Ok(lock(&self.moves).prepare_cached(sql)?.execute(values)? == 1)
    }

    /// A game's version, seating and record.
    pub(super) fn read(&self, id: GameId) -> rusqlite::Result<Option<(u32, String, String)>> {
        let sql = "SELECT version, desk, record FROM games WHERE id = ?";
        lock(&self.moves).prepare_cached(sql)?.query_row([id.0], |row| row.try_into()).optional()
    }

    pub(crate) fn has(&self, id: GameId) -> rusqlite::Result<bool> {
        lock(&self.moves).prepare_cached("SELECT 1 FROM games WHERE id = ?")?.exists([id.0])
    }

    /// Removes the games whose time is up, and the oldest finished ones past their limit.
    pub(super) fn expire(&self, now: SystemTime) -> rusqlite::Result<Vec<GameId>> {
        let sql = "DELETE FROM games WHERE expires < ?1 OR id IN
            (SELECT id FROM games WHERE is_over = 1 ORDER BY expires DESC LIMIT -1 OFFSET ?2)
            RETURNING id";
        let connection = lock(&self.moves);
        let mut statement = connection.prepare(sql)?;
        statement
            .query_map(params![seconds(now), FINISHED_GAMES], |row| row.get(0).map(GameId))?
            .collect()
    }

    /// Puts the moves so far on the disk, where they outlive a power cut too.
    pub(crate) fn flush(&self) -> rusqlite::Result<()> {
        lock(&self.flusher).query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))
    }
}

/// The store holds every seat's key, so on a shared computer only its owner may read it.
fn create_private(path: &Path) -> std::io::Result<()> {
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map(drop)
}

fn seconds(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(version: u32, is_played: bool) -> Row {
        Row { version, is_over: false, is_played, seating: String::new(), record: String::new() }
    }

    #[test]
    fn an_untouched_game_expires_after_a_day_and_an_abandoned_one_after_two_weeks() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("games")).unwrap();
        assert!(store.add(GameId(1), &row(0, false), 2).unwrap());
        assert!(store.add(GameId(2), &row(0, true), 2).unwrap());
        assert!(!store.add(GameId(3), &row(0, true), 2).unwrap());
        let after = |hours: u64| {
            store.expire(SystemTime::now() + Duration::from_secs(hours * 3600)).unwrap()
        };
        assert_eq!(after(23), []);
        assert_eq!(after(25), [GameId(1)]);
        assert_eq!(after(13 * 24), []);
        assert_eq!(after(15 * 24), [GameId(2)]);
        assert!(store.add(GameId(3), &row(0, true), 2).unwrap());
    }

    #[test]
    fn two_servers_on_one_store_cannot_overwrite_each_others_moves() {
        let folder = tempfile::tempdir().unwrap();
        let [one, two] = [(); 2].map(|()| Store::open(&folder.path().join("games")).unwrap());
        one.add(GameId(1), &row(0, false), 1).unwrap();
        assert!(two.update(GameId(1), &row(1, true)).unwrap());
        assert!(!one.update(GameId(1), &row(1, true)).unwrap());
    }

    #[test]
    fn another_file_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (other, notes) = (folder.path().join("league"), folder.path().join("notes"));
        Connection::open(&other).unwrap().execute_batch("CREATE TABLE games (x)").unwrap();
        std::fs::write(&notes, "These are my notes on the lesson.").unwrap();
        for (path, cause) in [(other, "not a store of browser games"), (notes, "not a database")] {
            let before = std::fs::read(&path).unwrap();
            assert!(Store::open(&path).err().unwrap().to_string().contains(cause));
            assert_eq!(std::fs::read(&path).unwrap(), before);
        }
    }
}
