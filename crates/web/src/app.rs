//! What all requests share.

use std::sync::Arc;

use gridfront_rules::battle::RuleSet;
use tokio::sync::Semaphore;

use crate::games::Games;
use crate::league::LeagueFile;
use crate::limits::Limits;
use crate::refusal::{Answer, Refusal};

pub(crate) struct App {
    pub(crate) games: Arc<Games>,
    pub(crate) rule_sets: Vec<RuleSet>,
    pub(crate) league: Option<LeagueFile>,
    /// The first page as other computers reach it.
    pub(crate) shared_address: Option<String>,
    pub(crate) limits: Limits,
    /// A permit for each built-in player that is choosing a move.
    pub(crate) computer_moves: Semaphore,
    /// A permit for each hint, review or replay being worked out. Moves never wait for these.
    pub(crate) analyses: Arc<Semaphore>,
    /// A permit for each request that is reading the league.
    pub(crate) readers: Arc<Semaphore>,
}

impl App {
    /// Does long work on a thread of its own, in its turn.
    pub(crate) async fn analyse<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        // The work keeps the permit, since it goes on even if its request is dropped.
        let permit = self.analyses.clone().acquire_owned().await.map_err(Refusal::failure)?;
        tokio::task::spawn_blocking(move || (work(), permit).0).await?
    }
}
