//! What all requests share.

use std::sync::Arc;

use gridfront_rules::battle::RuleSet;
use tokio::sync::Semaphore;

use crate::analyses::Analyses;
use crate::games::Games;
use crate::league::LeagueFile;
use crate::libraries::Libraries;
use crate::limits::Limits;

pub(crate) struct App {
    pub(crate) games: Arc<Games>,
    pub(crate) rule_sets: Vec<RuleSet>,
    pub(crate) league: Option<LeagueFile>,
    pub(crate) libraries: Option<Libraries>,
    /// The first page as other computers reach it.
    pub(crate) shared_address: Option<String>,
    pub(crate) limits: Limits,
    /// A permit for each built-in player that is choosing a move.
    pub(crate) computer_moves: Semaphore,
    pub(crate) analyses: Analyses,
    /// A permit for each request that is reading the league.
    pub(crate) readers: Arc<Semaphore>,
}
