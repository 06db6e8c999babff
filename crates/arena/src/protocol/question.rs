//! What a bot has been asked, and the faults that it can make of that.

use std::fmt::Display;
use std::process::ExitStatus;

use gridfront_sandbox::{Language, describe};
use gridfront_text::{excerpt, plural};

use super::fault::{self, Fault, FaultKind};

#[derive(Clone, Copy, Default)]
pub(super) struct Question {
    /// Which of the bot's turns this is in the game, from 1; 0 while it places.
    pub(super) turn: u32,
    pub(super) shots: usize,
    pub(super) allowed_ms: u64,
    /// Whether this process has played a game before.
    pub(super) is_later_game: bool,
    pub(super) answered_in_part: bool,
}

impl Question {
    fn when(self) -> String {
        match self.turn {
            0 => "when asked to place its fleet".into(),
            turn => format!("on turn {turn}"),
        }
    }

    fn expected(self) -> String {
        match self.turn {
            0 => r#""put" lines and then "endput""#.into(),
            _ => plural(self.shots, r#""shoot" line"#),
        }
    }

    /// `unfinished` is what has arrived since the last line end.
    pub(super) fn time_out(self, language: Language, unfinished: &[u8]) -> Fault {
        let reason = format!("did not answer within {} ms {}", self.allowed_ms, self.when());
        let advice = if !unfinished.is_empty() {
            let unfinished = excerpt(&String::from_utf8_lossy(unfinished));
            format!(
                r#""{unfinished}" arrived with no line end. End each move with "\n", and flush."#
            )
        } else if self.answered_in_part {
            let expected = self.expected();
            format!("the reply stopped short, or its end was not flushed. It must be {expected}.")
        } else {
            fault::on_silence(language, self.turn > 0 || self.is_later_game)
        };
        Fault::new(FaultKind::TimeOut, reason).advising(advice)
    }

    pub(super) fn unexpected(self, kind: FaultKind, line: &str) -> Fault {
        let (line, when, expected) = (excerpt(line), self.when(), self.expected());
        Fault::new(kind, format!(r#"said "{line}" {when}, instead of {expected}"#))
    }

    pub(super) fn out_of_turn(self, line: &str) -> Fault {
        self.unexpected(FaultKind::Illegal, line).advising(
            "an earlier reply had a line too many, or the bot answered a line that needs no \
             answer. Answer only \"place\" and \"turn N\", the latter with exactly N shots.",
        )
    }

    pub(super) fn illegal(self, line: &str, why: impl Display) -> Fault {
        Fault::new(
            FaultKind::Illegal,
            format!(r#"said "{}" {}, but {why}"#, excerpt(line), self.when()),
        )
    }

    /// With no `status`, the program is still running.
    pub(super) fn crash(self, status: Option<ExitStatus>) -> Fault {
        let how = status.map_or("closed its standard output".into(), describe);
        let advice = match status.is_some_and(|status| status.success()) {
            true if self.turn == 0 && self.is_later_game => {
                r#"it stops at "end". One process plays many games: read on until "quit"."#
            }
            true => r#"the program ran to its end. It must read lines in a loop until "quit"."#,
            false => "an error in the program, which its log may name.",
        };
        Fault::new(FaultKind::Crash, format!("{how} {}", self.when())).advising(advice)
    }
}
