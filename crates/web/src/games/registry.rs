//! All the games of a server: found by their links, changed one move at a time, and let go.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::{Instant, SystemTime};

use gridfront_play::api::EARLIER_GAMES;
use gridfront_play::{Game, Session, Thinker};
use tokio::task::spawn_blocking;

use super::{GameId, LiveGame, Role, Seating, Snapshot, Store, Token};
use crate::limits::{BOT_IDLE_AFTER, UNLOAD_AFTER, UNLOAD_FINISHED_AFTER};
use crate::lock;
use crate::opponents::Opponents;
use crate::refusal::{Answer, Refusal};

pub(crate) struct Games {
    pub(crate) store: Store,
    pub(crate) opponents: Opponents,
    most_open: u32,
    loaded: Mutex<HashMap<GameId, Arc<LiveGame>>>,
}

impl Games {
    pub(crate) fn new(store: Store, opponents: Opponents, most_open: u32) -> Arc<Self> {
        Arc::new(Self { store, opponents, most_open, loaded: Mutex::default() })
    }

    /// Stores a new game. It blocks.
    pub(crate) fn add(&self, seating: Seating, session: Session) -> Answer<GameId> {
        let (id, mut first) =
            (GameId::fresh(), Snapshot { version: 0, seating, session, slot: None });
        self.make_room(&mut first)?;
        if !self.store.add(id, &first.row()?, self.most_open)? {
            let most = self.most_open;
            return Err(Refusal::full(format!(
                "this server is at its limit of {most} open games; finish one, or try again later"
            )));
        }
        lock(&self.loaded).insert(id, LiveGame::new(id, first));
        Ok(id)
    }

    /// The game that a link leads to, and what the link allows.
    pub(crate) async fn find(self: &Arc<Self>, token: Token) -> Answer<(Arc<LiveGame>, Role)> {
        let loaded = lock(&self.loaded).get(&token.game).cloned();
        let game = match loaded {
            Some(game) => game,
            None => {
                let games = self.clone();
                let game = LiveGame::new(
                    token.game,
                    spawn_blocking(move || games.read(token.game)).await??,
                );
                lock(&self.loaded).entry(token.game).or_insert(game).clone()
            }
        };
        let role = game.now().seating.role(token.key).ok_or_else(Token::unknown)?;
        *lock(&game.last_used) = Instant::now();
        Ok((game, role))
    }

    fn read(&self, id: GameId) -> Answer<Snapshot> {
        Snapshot::read(self.store.read(id)?.ok_or_else(Token::unknown)?, &self.opponents)
    }

    /// Lets `edit` work on a copy of the game, on a thread where it may take its time. What it
    /// has changed is stored, and only then shown to anyone. Once begun, this is finished even if
    /// the request is dropped.
    pub(crate) async fn change(
        self: &Arc<Self>,
        game: &Arc<LiveGame>,
        edit: impl FnOnce(&mut Snapshot) -> Answer<()> + Send + 'static,
    ) -> Answer<()> {
        let changing = game.changing.clone().lock_owned().await;
        let (games, game) = (self.clone(), game.clone());
        spawn_blocking(move || {
            let (_changing, before) = (changing, game.now());
            let mut next = Snapshot::clone(&before);
            edit(&mut next)?;
            // A reply that takes microseconds is stored with the move.
            next.session.think_while(Thinker::Opponent, |thought| thought.is_quick);
            if next.session.needs_saving(true) || next.seating != before.seating {
                games.commit(&game, &mut next)?;
            }
            games.opponents.dismiss(&mut next)?;
            game.latest.send_replace(Arc::new(next));
            Ok(())
        })
        .await?
    }

    fn commit(&self, game: &LiveGame, next: &mut Snapshot) -> Answer<()> {
        if let Some(finished) = next.session.to_set_aside() {
            let seating = next.seating.without_earlier();
            let session = self.opponents.seat(finished.clone(), &seating)?;
            let earlier = &mut next.seating.earlier;
            earlier.push(self.add(seating, session)?);
            earlier.drain(..earlier.len().saturating_sub(EARLIER_GAMES));
            next.session.mark_set_aside();
        }
        next.version += 1;
        next.session.mark_saved();
        if self.store.update(game.id, &next.row()?)? {
            return Ok(());
        }
        game.latest.send_replace(Arc::new(self.read(game.id)?));
        Err(Refusal::stale("another server with the same store has moved this game on"))
    }

    /// Gives a game one of the places for bots, if it needs one. When all are taken, the bot that
    /// has been idle for longest is ended; it is told its game again when its person comes back.
    pub(crate) fn make_room(&self, game: &mut Snapshot) -> Answer<()> {
        if self.opponents.take_place(game).is_ok() {
            return Ok(());
        }
        let is_idle = |game: &&Arc<LiveGame>| {
            let (now, unasked) = (game.now(), lock(&game.last_used).elapsed());
            now.slot.is_some()
                && now.has_bot()
                && unasked > BOT_IDLE_AFTER
                && !game.thinking.load(Ordering::SeqCst)
        };
        let loaded: Vec<_> = lock(&self.loaded).values().cloned().collect();
        let idlest = loaded.iter().filter(is_idle).min_by_key(|game| *lock(&game.last_used));
        if let Some(idle) = idlest
            && let Ok(_changing) = idle.changing.try_lock()
        {
            let mut emptied = Snapshot { slot: None, ..Snapshot::clone(&idle.now()) };
            emptied.session = self.opponents.seat(emptied.session.record(), &emptied.seating)?;
            idle.latest.send_replace(Arc::new(emptied));
        }
        self.opponents.take_place(game)
    }

    /// Frees the memory, and ends the bots, of games that nobody is at. It blocks.
    pub(crate) fn unload_idle(&self) {
        let is_idle = |game: &Arc<LiveGame>| {
            let now = game.now();
            let is_done = now.slot.is_none() && now.session.is_over();
            let patience = if is_done { UNLOAD_FINISHED_AFTER } else { UNLOAD_AFTER };
            Arc::strong_count(game) == 1 && lock(&game.last_used).elapsed() > patience
        };
        // Ending a bot takes a moment, so the games are dropped after the lock.
        let idle: Vec<_> = lock(&self.loaded).extract_if(|_, game| is_idle(game)).collect();
        drop(idle);
    }

    /// Forgets the games whose time is up. It blocks.
    pub(crate) fn expire(&self) -> rusqlite::Result<()> {
        for id in self.store.expire(SystemTime::now())? {
            let expired = lock(&self.loaded).remove(&id);
            drop(expired);
        }
        Ok(())
    }
}
