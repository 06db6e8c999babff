//! The referee's end: a bot's process as a [`Player`].

use std::fmt::Write as _;
use std::time::{Duration, Instant};

use gridfront_rules::battle::{Briefing, Cell, Draft, Event, Fleet, Halt, Move, Player};
use tempfile::TempDir;

use super::fault::{self, Fault, FaultKind};
use super::question::Question;
use super::{LINE_LIMIT, VERSION, lines};
use gridfront_sandbox::{Log, MachineFault, Process, Program, Stall, is_shortage};

/// How long a bot has to exit after `quit`.
const QUIT_GRACE: Duration = Duration::from_millis(250);

/// How long a bot that has closed a pipe has to show its exit status.
const EXIT_GRACE: Duration = Duration::from_secs(3);

/// A bot's limits on its own time, as [`Process::begin_turn`] counts it.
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

/// A player that is someone else's program.
pub trait Refereed: Player + Send {
    /// The evidence for its forfeit of the present game, if it forfeited.
    fn take_fault(&mut self) -> Option<Fault>;

    /// The time that it has been charged, over all its games.
    fn time_used(&mut self) -> Duration;

    /// The turns of the present game in which it logged something, if logs are kept.
    fn take_logs(&mut self) -> Vec<TurnLog> {
        Vec::new()
    }
}

/// A bot for the length of a series. Its process starts when it is first asked to place, starts
/// afresh after a forfeit, and ends when this is dropped, on whichever thread.
pub struct BotPlayer {
    bot: Program,
    timing: Timing,
    /// The most time for the whole series, apart from its very first reply.
    time_for_series: Option<Duration>,
    /// What the processes that have ended used.
    time_before: Duration,
    /// What that first reply took.
    time_to_start: Option<Duration>,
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
    /// Whether the series leaves it less time than the question would.
    is_last_of_its_time: bool,
    transcript: Transcript,
    fault: Option<Fault>,
    /// The present game's, if they are kept.
    logs: Option<Vec<TurnLog>>,
}

/// What a bot wrote to standard error between one reply and the end of the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnLog {
    /// Which of its turns, from 1; 0 while it places.
    pub turn: u32,
    /// Whole lines, safe to print on a terminal.
    pub text: String,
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
            time_for_series: None,
            time_before: Duration::ZERO,
            time_to_start: None,
            process: None,
            scratch: None,
            briefing: None,
            in_game: false,
            games_told: 0,
            unsent: String::new(),
            unread: Vec::new(),
            line: String::new(),
            asked: Question::default(),
            is_last_of_its_time: false,
            transcript: Transcript::default(),
            fault: None,
            logs: None,
        }
    }

    /// Limits its time for the whole series. Once that is used, it forfeits every game.
    pub fn with_time_for_series(mut self, limit: Option<Duration>) -> Self {
        self.time_for_series = limit;
        self
    }

    /// Keeps the log of each turn, which costs a little time.
    pub fn with_logs(mut self, wanted: bool) -> Self {
        self.logs = wanted.then(Vec::new);
        self
    }

    /// A machine that has run out of something is no fault of the bot's, and stops the game.
    fn launch(&mut self) -> Result<(), Halt> {
        let cannot = |error| Halt::Error(MachineFault::at_start(&error).to_string());
        let scratch = match &mut self.scratch {
            Some(scratch) => scratch,
            none => none.insert(self.bot.scratch().map_err(cannot)?),
        };
        self.process = Some(match self.bot.start(scratch.path()) {
            Ok(process) => process,
            Err(error) if is_shortage(&error) => return Err(cannot(error)),
            Err(error) => {
                let cause = self
                    .bot
                    .diagnose(&error.to_string())
                    .map_err(|fault| Halt::Error(fault.to_string()))?;
                let (reason, advice) = match cause {
                    Some(cause) => {
                        (format!("could not be started, {}", cause.clause), cause.advice)
                    }
                    None => (format!("could not be started: {error}"), fault::ON_BAD_PROGRAM),
                };
                return Err(self.forfeit(Fault::new(FaultKind::Crash, reason).advising(advice)));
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
        self.ask(Question {
            allowed_ms,
            is_later_game: self.games_told > 1,
            ..Question::default()
        })?;
        let (mut draft, mut dice) = (Draft::new(&briefing.rules), briefing.layout_seed.dice());
        loop {
            let placed = match self.next_move()? {
                Move::EndPut => draft.finish().map(Some),
                chosen @ (Move::Put(_) | Move::PutRandom) => {
                    draft.apply(&chosen, &mut dice).map(|()| None)
                }
                _ => return Err(self.asked.out_of_turn(&self.line)),
            };
            if let Some(fleet) = placed
                .map_err(|why| self.asked.illegal(&self.line, why).advising(fault::ON_BAD_PUT))?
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
        let (turn, allowed_ms) = (self.asked.turn + 1, self.timing.move_ms.into());
        self.ask(Question { turn, shots: count, allowed_ms, ..Question::default() })?;
        for _ in 0..count {
            let Move::Shoot(at) = self.next_move()? else {
                return Err(self.asked.out_of_turn(&self.line));
            };
            let off_board =
                |why| self.asked.illegal(&self.line, why).advising(fault::on_bad_cell(grid, at));
            salvo.push(grid.cell(at).map_err(off_board)?);
        }
        Ok(())
    }

    fn ask(&mut self, question: Question) -> Result<(), Fault> {
        self.asked = question;
        let allowed = Duration::from_millis(question.allowed_ms);
        let allowed = self.time_left().map_or(allowed, |left| left.min(allowed));
        self.is_last_of_its_time = allowed.as_millis() < question.allowed_ms.into();
        if allowed.is_zero() {
            return Err(self.out_of_time());
        }
        self.transcript.note(b"> ", &self.unsent);
        let sent = self.process.as_mut().map(|bot| {
            bot.begin_turn(allowed);
            bot.send_in_turn(self.unsent.as_bytes())
        });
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
                Ok(Move::Exit | Move::Resign) => Err(self.asked.unexpected(FaultKind::GaveUp, &self.line).advising(
                    r#""exit" and "resign" give the game away. A bot ends when it reads "quit"."#,
                )),
                Ok(chosen) => {
                    self.asked.answered_in_part = true;
                    Ok(chosen)
                }
                Err(_) => Err(self.asked.unexpected(FaultKind::Unreadable, &self.line)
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
            let Some(process) = self.process.as_mut().filter(|_| !closed) else {
                return Err(self.asked.crash(None));
            };
            match process.receive_in_turn(&mut self.unread) {
                Ok(()) => {}
                Err(Stall::Late) if self.is_last_of_its_time => return Err(self.out_of_time()),
                Err(Stall::Late) => {
                    return Err(self.asked.time_out(self.bot.language(), &self.unread));
                }
                Err(Stall::Closed) => closed = true,
            }
        }
    }

    fn time_left(&mut self) -> Option<Duration> {
        let limit = self.time_for_series? + self.time_to_start?;
        Some(limit.saturating_sub(self.time_used()))
    }

    fn out_of_time(&self) -> Fault {
        Fault::out_of_time(self.time_for_series.unwrap_or_default())
    }

    fn end_turn<T>(&mut self, answer: Result<T, Fault>) -> Result<T, Halt> {
        if self.time_to_start.is_none() {
            self.time_to_start = Some(self.time_used());
        }
        if let (Some(logs), Some(process)) = (&mut self.logs, &mut self.process) {
            let log = TurnLog { turn: self.asked.turn, text: process.take_log() };
            logs.extend(Some(log).filter(|log| !log.text.is_empty()));
        }
        let answer = answer.map_err(|fault| self.forfeit(fault))?;
        self.process.iter_mut().for_each(Process::end_turn);
        Ok(answer)
    }

    /// Ends the process, so that nothing it says late can reach another game. If the machine turns
    /// out to be at fault, the game has no result.
    #[cold]
    fn forfeit(&mut self, mut fault: Fault) -> Halt {
        self.in_game = false;
        if fault.kind == FaultKind::OutOfTime {
            let left = self.time_left().unwrap_or_default();
            self.time_before += left;
        }
        if let Some(process) = self.process.take() {
            let crashed = fault.kind == FaultKind::Crash;
            let ending = process.finish(if crashed { EXIT_GRACE } else { Duration::ZERO });
            self.time_before += ending.time_used;
            let cause = match self.bot.diagnose_ending(&ending) {
                Ok(cause) => cause,
                Err(machine) => return Halt::Error(machine.to_string()),
            };
            if let Some(breach) = ending.breach {
                fault = Fault::new(FaultKind::OverLimit, breach);
            } else if crashed {
                fault = self.asked.crash(ending.status);
                if let Some(cause) = cause {
                    let reason = format!("{}, {}", fault.reason, cause.clause);
                    fault = Fault::new(fault.kind, reason).advising(cause.advice);
                }
            }
            fault.log = ending.log;
        }
        fault.transcript = self.transcript.0.text();
        let reason = fault.reason.clone();
        self.fault = Some(fault);
        Halt::Forfeit(reason)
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
        self.take_logs();
    }

    fn place(&mut self) -> Result<Fleet, Halt> {
        let briefing = self.briefing.clone().ok_or(Halt::Error("no game has started".into()))?;
        if self.time_left().is_some_and(|left| left.is_zero()) {
            return Err(self.forfeit(self.out_of_time()));
        }
        if self.process.is_none() {
            self.launch()?;
        }
        let placed = self.ask_fleet(&briefing);
        self.end_turn(placed)
    }

    fn shoot(&mut self, count: usize, salvo: &mut Vec<Cell>) -> Result<(), Halt> {
        let fired = self.ask_salvo(count, salvo);
        self.end_turn(fired)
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

impl Refereed for BotPlayer {
    fn take_logs(&mut self) -> Vec<TurnLog> {
        self.logs.as_mut().map(std::mem::take).unwrap_or_default()
    }

    fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }

    fn time_used(&mut self) -> Duration {
        self.time_before + self.process.as_mut().map_or(Duration::ZERO, Process::time_used)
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
