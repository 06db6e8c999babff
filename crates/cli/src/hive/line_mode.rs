//! A game of hive, a typed line at a time.

use std::io::{self, IsTerminal};

use anyhow::Result;
use gridfront_play::SaveFile;
use gridfront_play::hive::{Advice, Ask, Mode, Progress, RULES, Session, Turn};
use gridfront_rules::hive::{Move, Outcome};
use gridfront_rules::words;
use gridfront_text::{excerpt, plural, suggestion};

use super::draw;
use crate::input::Input;
use crate::play::say_where;

const COMMANDS: &str = "\
  stingy D1        buy a busy, stingy or tanky bee (b, s, t) for that tile
  wait             buy nothing this turn (w)
  skip             wait until something happens
  preview [MOVE]   tell what a move, or a wait, would do (p)
  undo [N], redo   take moves back, or play one again (u, r)
  restart          go back to the first turn
  hint             a move on a best line from here
  rewind           go back to where a lost game could still be won
  warnings on|off  whether to be told as soon as the game is lost
  look             show the level, the bees and the position again (l)
  next             after a win, the campaign's next level
  exit             stop; the game is saved";

const MOVE_WORDS: [&str; 5] = ["wait", "place", "busy", "stingy", "tanky"];
const COMMAND_WORDS: [&str; 13] = [
    "skip", "preview", "undo", "redo", "restart", "hint", "rewind", "warnings", "look", "next",
    "exit", "quit", "help",
];

enum Flow {
    /// The position is as it was.
    Stay,
    Changed,
    Exit,
}

pub(super) struct LineMode {
    session: Session,
    progress: Progress,
    /// Whether to warn in this run, which a flag may set apart from the kept choice.
    warnings: bool,
    /// `None` until the first move makes the game worth saving.
    save: Option<SaveFile>,
    save_failed: bool,
}

impl LineMode {
    pub(super) fn new(session: Session, progress: Progress, save: Option<SaveFile>) -> Self {
        Self { session, warnings: progress.warnings, progress, save, save_failed: false }
    }

    pub(super) fn without_warnings(self) -> Self {
        Self { warnings: false, ..self }
    }

    pub(super) fn run(mut self) -> Result<()> {
        // A person may want to undo a loss; a script's game ends with its result.
        let person = io::stdin().is_terminal();
        let mut input = Input::default();
        self.introduce()?;
        self.show_position()?;
        while person || !self.session.is_over() {
            let Some(line) = input.ask(self.prompt())? else { break };
            match self.obey(&line)? {
                Flow::Stay => {}
                Flow::Changed => {
                    self.save();
                    self.show_position()?;
                }
                Flow::Exit => break,
            }
        }
        if !self.session.is_over() {
            say_where(self.save.as_ref().filter(|_| !self.save_failed), None::<&str>, false, None);
            say!("Stopped on turn {}", self.session.view().turn)?;
        }
        Ok(())
    }

    fn prompt(&self) -> &'static str {
        match self.session.record().game().outcome() {
            None => "Your move:",
            Some(Outcome::Won(_)) if self.following_level().is_some() => {
                "next, restart, undo or exit:"
            }
            Some(Outcome::Lost { .. }) if !self.session.record().level().is_siege() => {
                "rewind, undo, restart or exit:"
            }
            Some(_) => "restart, undo or exit:",
        }
    }

    fn obey(&mut self, line: &str) -> Result<Flow> {
        let line = line.to_lowercase();
        let reply = match words(&line)[..] {
            [] => return Ok(Flow::Stay),
            ["exit" | "quit" | "q"] => return Ok(Flow::Exit),
            ["help" | "h" | "?"] => {
                format!(
                    "{}\n\n  {COMMANDS}\n\n{}",
                    RULES.map(draw::wrap).join("\n\n"),
                    draw::LEGEND
                )
            }
            ["look" | "l"] => {
                let view = self.session.view();
                format!("{}\n\n{}", draw::introduction(&view), draw::position(&view, true))
            }
            ["hint"] => self.session.advise(Ask::Hint).text(),
            ["warnings", choice @ ("on" | "off")] => self.set_warnings(choice == "on"),
            ["warnings", ..] => "Type `warnings on` or `warnings off`.".into(),
            ["preview" | "p"] => self.preview(&["wait"]),
            ["preview" | "p", ref chosen @ ..] => self.preview(chosen),
            ["skip"] if !self.session.is_over() => {
                return tell_turns(&self.session.wait_until_something_happens());
            }
            ["skip"] => "The game is over.".into(),
            ["undo" | "u"] => return self.undo(1),
            ["undo" | "u", count] => match count.parse() {
                Ok(count @ 1..) => return self.undo(count),
                _ => "Give the number of moves to undo, such as `undo 3`.".into(),
            },
            ["restart"] => return self.undo(usize::MAX),
            ["rewind"] => match self.session.advise(Ask::Outlook) {
                Advice::Lost { undo: Some(count) } => return self.undo(count),
                other => other.text(),
            },
            ["redo" | "r"] => match self.session.redo() {
                Some(turn) => return tell_turns(&[turn]),
                None => "There is nothing to redo.".into(),
            },
            ["next"] => return self.next_level(),
            ref typed => {
                let play = |chosen| self.session.play(chosen).map_err(|error| error.to_string());
                match parse_move(typed).and_then(play) {
                    Ok(turn) => return tell_turns(&[turn]),
                    Err(why) => format!("Not played: {why}"),
                }
            }
        };
        say!("{reply}")?;
        Ok(Flow::Stay)
    }

    fn preview(&self, typed: &[&str]) -> String {
        let preview = |chosen| self.session.preview(chosen).map_err(|error| error.to_string());
        match parse_move(typed).and_then(preview) {
            Ok(preview) => {
                let (chosen, lines) = (preview.turn.chosen, preview.turn.lines.join("\n  "));
                format!("If you play `{chosen:#}`:\n  {lines}")
            }
            Err(why) => format!("No preview: {why}"),
        }
    }

    fn undo(&mut self, count: usize) -> Result<Flow> {
        let undone = self.session.undo_moves(count);
        if undone == 0 {
            say!("There is no move to undo.")?;
            return Ok(Flow::Stay);
        }
        say!("Took back {}.", plural(undone, "move"))?;
        Ok(Flow::Changed)
    }

    fn set_warnings(&mut self, on: bool) -> String {
        (self.warnings, self.progress.warnings) = (on, on);
        self.save_progress();
        format!("Warnings are {}.", if on { "on" } else { "off" })
    }

    fn following_level(&self) -> Option<usize> {
        let won = matches!(self.session.record().game().outcome(), Some(Outcome::Won(_)));
        match self.session.mode() {
            Mode::Campaign { number, of } if won && number < of => Some(number + 1),
            _ => None,
        }
    }

    fn next_level(&mut self) -> Result<Flow> {
        match self.following_level().and_then(Session::campaign) {
            Some(session) => {
                (self.session, self.save, self.save_failed) = (session, None, false);
                say!()?;
                self.introduce()?;
                self.show_position()?;
            }
            None => say!("`next` is for after a win in the campaign, before its last level.")?,
        }
        Ok(Flow::Stay)
    }

    fn introduce(&self) -> io::Result<()> {
        let view = self.session.view();
        say!("{}", draw::introduction(&view))?;
        let example = view.shop.iter().find_map(|offer| {
            let chosen = Move::Place { kind: offer.kind, at: *offer.places.first()? };
            Some(format!("`{chosen:#}`, "))
        });
        say!(
            "Type a move such as {}`wait` or `skip`; also `undo`, `hint`, `help`.",
            example.unwrap_or_default()
        )
    }

    fn show_position(&mut self) -> io::Result<()> {
        let view = self.session.view();
        say!("\n{}\n", draw::position(&view, false).trim_end())?;
        let Some(ending) = view.ending else { return self.warn_if_lost() };
        if self.progress.note(&self.session) {
            self.save_progress();
        }
        if view.mode == Mode::Siege {
            say!("{}", draw::sieges(self.progress.sieges()))?;
        }
        view.verdict.iter().chain([&ending]).try_for_each(|line| say!("{line}"))
    }

    fn warn_if_lost(&mut self) -> io::Result<()> {
        match self.warnings.then(|| self.session.advise(Ask::Outlook)) {
            Some(lost @ Advice::Lost { undo: Some(_) }) => {
                say!("{}\n`rewind` does that; `warnings off` stops this message.", lost.text())
            }
            Some(lost @ Advice::Lost { undo: None }) => say!("{}", lost.text()),
            _ => Ok(()),
        }
    }

    /// A disk that fails is told of once, and the game goes on.
    fn save(&mut self) {
        let save = match self.save.take() {
            Some(save) => Ok(save),
            None => SaveFile::automatic("hive"),
        };
        let saved = save.and_then(|save| self.save.insert(save).write(self.session.record()));
        if let (Err(error), false) = (&saved, self.save_failed) {
            note!("The game is not being saved: {error}");
        }
        self.save_failed = saved.is_err();
    }

    fn save_progress(&mut self) {
        if let Err(error) = self.progress.save() {
            note!("Your progress is not saved: {error}");
        }
    }
}

fn tell_turns(turns: &[Turn]) -> Result<Flow> {
    turns.iter().try_for_each(|turn| say!("{}", draw::turn(turn)))?;
    Ok(Flow::Changed)
}

/// A move in the usual language, or with its first word cut to one letter.
fn parse_move(typed: &[&str]) -> Result<Move, String> {
    let first = match typed[0] {
        "w" => "wait",
        "b" => "busy",
        "s" => "stingy",
        "t" => "tanky",
        "buy" => "place",
        word => word,
    };
    if COMMAND_WORDS.contains(&first) {
        return Err(format!("`{first}` is not used like that; see `help`"));
    }
    if let (Ok(Move::Place { at, .. }), [_]) = (format!("stingy {first}").parse(), typed) {
        return Err(format!("name the bee too, as in `stingy {at}`"));
    }
    if !MOVE_WORDS.contains(&first) {
        let advice = suggestion(first, MOVE_WORDS.iter().chain(&COMMAND_WORDS));
        let advice = if advice.is_empty() { "; `help` lists them" } else { &advice };
        return Err(format!("`{}` is not a move or a command{advice}", excerpt(first)));
    }
    let line = [&[first], &typed[1..]].concat().join(" ");
    line.parse::<Move>().map_err(|error| error.to_string())
}
