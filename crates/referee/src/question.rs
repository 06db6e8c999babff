//! What a bot has been asked, and the faults that it can make of that.

use std::fmt::Display;

use gridfront_text::{excerpt, plural};

use crate::Idioms;
use crate::fault::{self, Fault, FaultKind};

#[derive(Clone, Copy, Default)]
pub(crate) struct Question {
    /// Which of the bot's turns this is in the game, from 1; 0 while it places.
    pub(crate) turn: u32,
    pub(crate) shots: usize,
    pub(crate) allowed_ms: u64,
    /// Whether this process has played a game before.
    pub(crate) is_later_game: bool,
    pub(crate) answered_in_part: bool,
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
    pub(crate) fn time_out(self, idioms: Idioms, unfinished: &[u8]) -> Fault {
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
            fault::on_silence(idioms, self.turn > 0 || self.is_later_game)
        };
        Fault::new(FaultKind::TimeOut, reason).advising(advice)
    }

    pub(crate) fn unexpected(self, kind: FaultKind, line: &str) -> Fault {
        let (line, when, expected) = (excerpt(line), self.when(), self.expected());
        Fault::new(kind, format!(r#"said "{line}" {when}, instead of {expected}"#))
    }

    pub(crate) fn out_of_turn(self, line: &str) -> Fault {
        self.unexpected(FaultKind::Illegal, line).advising(
            "an earlier reply had a line too many, or the bot answered a line that needs no \
             answer. Answer only \"place\" and \"turn N\", the latter with exactly N shots.",
        )
    }

    pub(crate) fn illegal(self, line: &str, why: impl Display) -> Fault {
        Fault::new(
            FaultKind::Illegal,
            format!(r#"said "{}" {}, but {why}"#, excerpt(line), self.when()),
        )
    }

    pub(crate) fn gave_up(self, line: &str) -> Fault {
        self.unexpected(FaultKind::GaveUp, line)
            .advising(r#""exit" and "resign" give the game away. A bot ends when it reads "quit"."#)
    }

    pub(crate) fn crash(self, how: &str, is_calm: bool) -> Fault {
        let advice = match is_calm {
            true if self.turn == 0 && self.is_later_game => {
                r#"it stops at "end". One process plays many games: read on until "quit"."#
            }
            true => r#"the program ran to its end. It must read lines in a loop until "quit"."#,
            false => "an error in the program, which its log may name.",
        };
        Fault::new(FaultKind::Crash, format!("{how} {}", self.when())).advising(advice)
    }
}
