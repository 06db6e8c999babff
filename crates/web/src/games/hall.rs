//! All the games of a server: found by their links, changed one move at a time, and let go.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Instant, SystemTime};

use tokio::task::spawn_blocking;

use super::{Desk, GameId, Played, Role, Snapshot, Store, Table, Token};
use crate::battle::Engine;
use crate::limits::{UNLOAD_AFTER, UNLOAD_FINISHED_AFTER};
use crate::lock;
use crate::refusal::{Answer, Refusal};

pub(crate) struct Hall {
    pub(crate) store: Store,
    most_open: u32,
    tables: Mutex<HashMap<GameId, Arc<Table>>>,
}

impl Hall {
    pub(crate) fn new(store: Store, most_open: u32) -> Arc<Self> {
        Arc::new(Self { store, most_open, tables: Mutex::default() })
    }

    /// Stores a new game. It blocks.
    pub(crate) fn add(
        &self,
        desk: Desk,
        game: Played,
        engine: Option<Engine>,
    ) -> Answer<Arc<Table>> {
        let (id, snapshot) = (GameId::fresh(), Snapshot { version: 0, desk, game });
        if !self.store.add(id, &snapshot.row()?, self.most_open)? {
            let most = self.most_open;
            return Err(Refusal::full(format!(
                "this server is at its limit of {most} open games; finish one, or try again later"
            )));
        }
        let table = Table::new(id, snapshot, engine);
        lock(&self.tables).insert(id, table.clone());
        Ok(table)
    }

    /// The game that a link leads to, and what the link allows.
    pub(crate) async fn find(self: &Arc<Self>, token: Token) -> Answer<(Arc<Table>, Role)> {
        let loaded = lock(&self.tables).get(&token.game).cloned();
        let table = match loaded {
            Some(table) => table,
            None => {
                let hall = self.clone();
                spawn_blocking(move || hall.load(token.game)).await??
            }
        };
        let role = table.now().desk.role(token.key).ok_or_else(Token::unknown)?;
        *lock(&table.last_used) = Instant::now();
        Ok((table, role))
    }

    fn load(&self, id: GameId) -> Answer<Arc<Table>> {
        let (version, desk, record) = self.store.read(id)?.ok_or_else(Token::unknown)?;
        let table = Table::new(id, Snapshot::read(version, &desk, &record)?, None);
        Ok(lock(&self.tables).entry(id).or_insert(table).clone())
    }

    /// Lets `edit` work on a copy of the game, on a thread where it may take its time. If it says
    /// that it changed something, the copy is stored, and only then shown to anyone. Once begun,
    /// this is finished even if the request is dropped.
    pub(crate) async fn change(
        self: &Arc<Self>,
        table: &Arc<Table>,
        edit: impl FnOnce(&mut Snapshot, &mut Option<Engine>) -> Answer<bool> + Send + 'static,
    ) -> Answer<()> {
        let mut kept_engine = table.engine.clone().lock_owned().await;
        let (hall, table) = (self.clone(), table.clone());
        spawn_blocking(move || {
            let (mut next, mut engine) = (Snapshot::clone(&table.now()), kept_engine.take());
            let edited = edit(&mut next, &mut engine);
            if let Ok(true) = edited {
                // If this fails the engine is ahead of the store, and is dropped.
                hall.commit(&table, next)?;
            }
            *kept_engine = engine;
            edited.map(drop)
        })
        .await?
    }

    fn commit(&self, table: &Table, mut next: Snapshot) -> Answer<()> {
        next.version += 1;
        if self.store.update(table.id, &next.row()?)? {
            table.latest.send_replace(Arc::new(next));
            return Ok(());
        }
        let (version, desk, record) = self.store.read(table.id)?.ok_or_else(Token::unknown)?;
        table.latest.send_replace(Arc::new(Snapshot::read(version, &desk, &record)?));
        Err(Refusal::stale("another server with the same store has moved this game on"))
    }

    /// Frees the memory, and ends the bots, of games that nobody is at. It blocks.
    pub(crate) fn unload_idle(&self) {
        let is_idle = |table: &Arc<Table>| {
            let is_vacant = table.engine.try_lock().is_ok_and(|engine| engine.is_none());
            let is_done = is_vacant && table.now().is_over();
            let patience = if is_done { UNLOAD_FINISHED_AFTER } else { UNLOAD_AFTER };
            Arc::strong_count(table) == 1 && lock(&table.last_used).elapsed() > patience
        };
        // Ending a bot takes a moment, so the games are dropped after the lock.
        let idle: Vec<_> = lock(&self.tables).extract_if(|_, table| is_idle(table)).collect();
        drop(idle);
    }

    /// Forgets the games whose time is up. It blocks.
    pub(crate) fn expire(&self) -> rusqlite::Result<()> {
        for id in self.store.expire(SystemTime::now())? {
            let expired = lock(&self.tables).remove(&id);
            drop(expired);
        }
        Ok(())
    }
}
