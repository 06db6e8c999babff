//! The referee's end: a bot's process as a [`Player`].

use std::fmt::Write as _;
use std::time::{Duration, Instant};

use gridfront_rules::battle::{Briefing, Cell, Draft, Event, Fleet, Halt, Move, Player};
use gridfront_text::{excerpt, plural};
use tempfile::TempDir;

use super::fault::{self, Fault, FaultKind};
use super::{LINE_LIMIT, VERSION, lines};
use gridfront_sandbox::{Log, Process, Program, Stall, describe, is_shortage};

/// How long a bot has to exit after `quit`.
const QUIT_GRACE: Duration = Duration::from_millis(250);

/// How long a bot that has closed a pipe has to show its exit status.
const EXIT_GRACE: Duration = Duration::from_secs(1);

/// A bot's time limits, by the clock on the wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// For each reply.
    pub move_ms: u32,
    /// Added for the first reply of a process.
    pub start_ms: u32,
}

impl Default for Timing {
    fn default() -> Self {
        Self { move_ms: 1000, start_ms: 10_000 }
    }
}

/// A bot for the length of a series. Its process starts when it is first asked to place, starts
/// afresh after a forfeit, and ends when this is dropped, on whichever thread.
pub struct BotPlayer {
    bot: Program,
    timing: Timing,
    // Declared before `scratch`, so that it ends before its folder is removed.
    process: Option<Process>,
    scratch: Option<TempDir>,
    briefing: Option<Briefing>,
    /// Whether the process has been told of the game and not yet of its end.
    in_game: bool,
    games_told: u32,
    /// Lines wait here for the next question, so that a move costs one write.
    unsent: String,
    unread: Vec<u8>,
    /// The last line read.
    line: String,
    asked: Question,
    transcript: Transcript,
    fault: Option<Fault>,
}

#[derive(Clone, Copy)]
struct Question {
    /// The shots wanted; none while placing.
    shots: Option<usize>,
    allowed_ms: u64,
    deadline: Instant,
    overdue: bool,
    answered_in_part: bool,
}

impl Question {
    fn new(shots: Option<usize>, allowed_ms: u64) -> Self {
        let deadline = Instant::now() + Duration::from_millis(allowed_ms);
        Self { shots, allowed_ms, deadline, overdue: false, answered_in_part: false }
    }

    fn text(self) -> String {
        self.shots.map_or("`place`".into(), |shots| format!("`turn {shots}`"))
    }

    fn expected(self) -> String {
        match self.shots {
            None => "`put` lines and then `endput`".into(),
            Some(shots) => plural(shots, "`shoot` line"),
        }
    }
}

#[derive(Default)]
struct Transcript(Log);

impl Transcript {
    fn note(&mut self, mark: &[u8; 2], lines: &str) {
        for line in lines.split_terminator('\n') {
            [mark, line.as_bytes(), b"\n"].into_iter().for_each(|part| self.0.push(part));
        }
    }
}

impl BotPlayer {
    /// A player with no process yet.
    pub fn new(bot: Program, timing: Timing) -> Self {
        Self {
            bot,
            timing,
            process: None,
            scratch: None,
            briefing: None,
            in_game: false,
            games_told: 0,
            unsent: String::new(),
            unread: Vec::new(),
            line: String::new(),
            asked: Question::new(None, 0),
            transcript: Transcript::default(),
            fault: None,
        }
    }

    /// The evidence for its forfeit of the present game, if it forfeited.
    pub fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }

    /// A machine that has run out of something is no fault of the bot's, and stops the game.
    fn launch(&mut self) -> Result<(), Halt> {
        let cannot = |error| Halt::Error(format!("this machine cannot start a bot: {error}"));
        let scratch = match &mut self.scratch {
            Some(scratch) => scratch,
            none => none.insert(self.bot.scratch().map_err(cannot)?),
        };
        self.process = Some(match self.bot.start(scratch.path()) {
            Ok(process) => process,
            Err(error) if is_shortage(&error) => return Err(cannot(error)),
            Err(error) => {
                let fault = Fault::new(FaultKind::Crash, format!("could not be started: {error}"));
                return Err(self.forfeit(fault.advising(fault::ON_BAD_PROGRAM)));
            }
        });
        self.unsent = format!("gridfront {VERSION}\n");
        self.unread.clear();
        self.games_told = 0;
        Ok(())
    }

    fn ask_fleet(&mut self, briefing: &Briefing) -> Result<Fleet, Fault> {
        let mut allowed_ms = u64::from(self.timing.move_ms);
        if self.games_told == 0 {
            allowed_ms += u64::from(self.timing.start_ms);
        }
        let _ = lines::write_briefing(&mut self.unsent, briefing);
        self.in_game = true;
        self.games_told += 1;
        self.ask(Question::new(None, allowed_ms))?;
        let (mut draft, mut dice) = (Draft::new(&briefing.rules), briefing.layout_seed.dice());
        loop {
            let placed = match self.next_move()? {
                Move::EndPut => draft.finish().map(Some),
                chosen @ (Move::Put(_) | Move::PutRandom) => {
                    draft.apply(&chosen, &mut dice).map(|()| None)
                }
                _ => return Err(self.out_of_turn()),
            };
            if let Some(fleet) =
                placed.map_err(|why| self.illegal(why).advising(fault::ON_BAD_PUT))?
            {
                return Ok(fleet);
            }
        }
    }

    fn ask_salvo(&mut self, count: usize, salvo: &mut Vec<Cell>) -> Result<(), Fault> {
        let Some(briefing) = self.briefing.as_ref().filter(|_| self.in_game) else {
            return Err(Fault::new(FaultKind::Crash, "was asked to shoot with no fleet placed"));
        };
        let grid = briefing.rules.grid();
        let _ = writeln!(self.unsent, "turn {count}");
        self.ask(Question::new(Some(count), self.timing.move_ms.into()))?;
        for _ in 0..count {
            let Move::Shoot(at) = self.next_move()? else { return Err(self.out_of_turn()) };
            let off_board = |why| self.illegal(why).advising(fault::on_bad_cell(grid, at));
            salvo.push(grid.cell(at).map_err(off_board)?);
        }
        Ok(())
    }

    fn ask(&mut self, question: Question) -> Result<(), Fault> {
        self.asked = question;
        self.transcript.note(b"> ", &self.unsent);
        let sent =
            self.process.as_mut().map(|bot| bot.send(self.unsent.as_bytes(), question.deadline));
        self.unsent.clear();
        // A bot that has gone may have left its reply, or a last word, to be read.
        match sent {
            Some(Err(Stall::Late)) => {
                Err(Fault::new(FaultKind::TimeOut, "stopped reading its input")
                    .advising("a bot must read every line, even those that it has no use for."))
            }
            _ => Ok(()),
        }
    }

    fn next_move(&mut self) -> Result<Move, Fault> {
        loop {
            self.read_line()?;
            let start =
                self.line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if start.is_empty() || start.starts_with('#') {
                continue;
            }
            return match self.line.parse() {
                Ok(Move::Exit | Move::Resign) => Err(self.unexpected(FaultKind::GaveUp).advising(
                    "`exit` and `resign` give the game away. A bot ends when it reads `quit`.",
                )),
                Ok(chosen) => {
                    self.asked.answered_in_part = true;
                    Ok(chosen)
                }
                Err(_) => Err(self
                    .unexpected(FaultKind::Unreadable)
                    .advising(fault::on_stray_line(self.bot.language(), &self.line))),
            };
        }
    }

    fn read_line(&mut self) -> Result<(), Fault> {
        let mut closed = false;
        loop {
            let end = self.unread.iter().position(|&byte| byte == b'\n');
            if end.unwrap_or(self.unread.len()) > LINE_LIMIT {
                let reason = format!("wrote a line of over {LINE_LIMIT} bytes");
                return Err(Fault::new(FaultKind::Unreadable, reason)
                    .advising("a loop that prints and never ends its line."));
            }
            if let Some(end) = end {
                self.line.clear();
                self.line.push_str(String::from_utf8_lossy(&self.unread[..end]).trim_end());
                self.unread.drain(..=end);
                self.transcript.note(b"< ", &self.line);
                return Ok(());
            }
            if self.asked.overdue {
                return Err(self.time_out());
            }
            let Some(process) = self.process.as_mut().filter(|_| !closed) else {
                return Err(Fault::new(FaultKind::Crash, ""));
            };
            // One more read is allowed past the deadline, so that endless chatter ends too.
            self.asked.overdue = Instant::now() > self.asked.deadline;
            match process.receive(&mut self.unread, self.asked.deadline) {
                Ok(()) => {}
                Err(Stall::Late) => return Err(self.time_out()),
                Err(Stall::Closed) => closed = true,
            }
        }
    }

    fn time_out(&self) -> Fault {
        let Question { allowed_ms, answered_in_part, .. } = self.asked;
        let reason = format!("did not answer {} within {allowed_ms} ms", self.asked.text());
        let advice = if !self.unread.is_empty() {
            let unfinished = excerpt(&String::from_utf8_lossy(&self.unread));
            format!("`{unfinished}` arrived with no line end. End each move with `\\n`, and flush.")
        } else if answered_in_part {
            format!(
                "the reply stopped short, or its end was not flushed. It must be {}.",
                self.asked.expected()
            )
        } else {
            fault::on_silence(
                self.bot.language(),
                self.asked.shots.is_some() || self.games_told > 1,
            )
        };
        Fault::new(FaultKind::TimeOut, reason).advising(advice)
    }

    fn unexpected(&self, kind: FaultKind) -> Fault {
        let (line, question, expected) =
            (excerpt(&self.line), self.asked.text(), self.asked.expected());
        Fault::new(kind, format!("answered {question} with `{line}`; expected {expected}"))
    }

    fn out_of_turn(&self) -> Fault {
        self.unexpected(FaultKind::Illegal).advising(
            "an earlier reply had a line too many, or the bot answered a line that needs no \
             answer. Answer only `place` and `turn N`, the latter with exactly N shots.",
        )
    }

    fn illegal(&self, why: impl std::fmt::Display) -> Fault {
        let (line, question) = (excerpt(&self.line), self.asked.text());
        Fault::new(FaultKind::Illegal, format!("answered {question} with `{line}`, but {why}"))
    }

    /// Ends the process, so that nothing it says late can reach another game.
    #[cold]
    fn forfeit(&mut self, mut fault: Fault) -> Halt {
        if let Some(process) = self.process.take() {
            let crashed = fault.kind == FaultKind::Crash;
            let ending = process.finish(if crashed { EXIT_GRACE } else { Duration::ZERO });
            if let Some(breach) = ending.breach {
                fault = Fault::new(FaultKind::OverLimit, breach);
            } else if crashed {
                let how = ending.status.map_or("closed its standard output".into(), describe);
                fault.reason = format!("{how} instead of answering {}", self.asked.text());
                fault.advice =
                    self.on_death(ending.status.is_some_and(|status| status.success())).into();
            }
            fault.log = ending.log;
        }
        fault.transcript = self.transcript.0.text();
        self.in_game = false;
        let reason = fault.reason.clone();
        self.fault = Some(fault);
        Halt::Forfeit(reason)
    }

    fn on_death(&self, calmly: bool) -> &'static str {
        match (calmly, self.asked.shots) {
            (true, None) if self.games_told > 1 => {
                "it stops at `end`. One process plays many games: read on until `quit`."
            }
            (true, _) => "the program ran to its end. It must read lines in a loop until `quit`.",
            (false, _) => "an error in the program, which its log may name.",
        }
    }
}

impl Player for BotPlayer {
    fn start(&mut self, briefing: &Briefing) {
        if std::mem::take(&mut self.in_game) {
            // The protocol has no word for a game that is dropped half way.
            self.process = None;
        }
        self.briefing = Some(briefing.clone());
        self.transcript.0.clear();
        self.fault = None;
    }

    fn place(&mut self) -> Result<Fleet, Halt> {
        let briefing = self.briefing.clone().ok_or(Halt::Error("no game has started".into()))?;
        if self.process.is_none() {
            self.launch()?;
        }
        self.ask_fleet(&briefing).map_err(|fault| self.forfeit(fault))
    }

    fn shoot(&mut self, count: usize, salvo: &mut Vec<Cell>) -> Result<(), Halt> {
        self.ask_salvo(count, salvo).map_err(|fault| self.forfeit(fault))
    }

    fn observe(&mut self, event: Event<'_>) {
        if let (Some(briefing), true) = (&self.briefing, self.in_game) {
            let _ = lines::write_event(&mut self.unsent, &briefing.rules, event);
            self.in_game = !matches!(event, Event::End(_));
        }
    }

    fn must_repeat(&self) -> bool {
        true
    }
}

impl Drop for BotPlayer {
    fn drop(&mut self) {
        if let Some(mut process) = self.process.take() {
            self.unsent.push_str("quit\n");
            let _ = process.send(self.unsent.as_bytes(), Instant::now() + QUIT_GRACE);
            process.close_input();
            process.finish(QUIT_GRACE);
        }
    }
}
