//! Trying a bot before it plays for real.

use gridfront_rules::Seed;
use gridfront_rules::battle::{Briefing, Player, RuleSet, Seat};

use crate::{BotPlayer, Fault, FaultKind, Program, Timing};

/// A crash costs little time and may be bad luck, so it gets this many tries. A time-out gets one.
const TRIES: u64 = 3;

/// Asks the bot to place a fleet, and fails only if it never answers: it hangs, or dies each
/// time. A wrong answer passes, since such a bot loses its games without wasting time.
pub fn trial(bot: &Program, rules: &RuleSet, timing: Timing) -> Result<(), Fault> {
    let mut player = BotPlayer::new(bot.clone(), timing);
    for attempt in 1.. {
        let seed = Seed::new(0).derive("trial", attempt);
        player.start(&Briefing::new(rules.clone(), Seat::BOTH[attempt as usize % 2].other(), seed));
        let Some(fault) = player.place().err().and_then(|_| player.take_fault()) else { break };
        match fault.kind {
            FaultKind::Crash | FaultKind::OverLimit if attempt < TRIES => {}
            FaultKind::Crash | FaultKind::OverLimit | FaultKind::TimeOut => return Err(fault),
            _ => break,
        }
    }
    Ok(())
}
