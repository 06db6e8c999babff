//! A game in progress, with its history.

use gridfront_ai::hive::{Difficulty, generate, siege};
use gridfront_rules::Seed;
use gridfront_rules::hive::{BeeKind, Entry, Event, Game, Level, Move, Outcome, PlayError, Record};
use serde::Serialize;

use super::advice::Knowledge;
use super::{Advice, Answer, Ask, Day, Question, Turn, View, campaign};

/// What sort of game a session is. It follows from the level, so it survives saving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Mode {
    /// A level of the campaign.
    Campaign {
        /// From 1.
        number: usize,
        /// How many levels the campaign has.
        of: usize,
    },
    /// The built-in siege.
    Siege,
    /// Any other level: the daily one, a fresh one or a user's own.
    Single,
}

impl Mode {
    pub(super) fn of(level: &Level) -> Self {
        match campaign().iter().position(|known| known == level) {
            Some(index) => Self::Campaign { number: index + 1, of: campaign().len() },
            None if level.is_siege() && *level == siege::level() => Self::Siege,
            None => Self::Single,
        }
    }
}

/// What a move would do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Preview {
    /// The turn as it would go.
    pub turn: Turn,
    /// The position after it.
    pub view: View,
}

/// One person's game of one level. To save it, write out its [`record`](Self::record).
#[derive(Clone, Debug)]
pub struct Session {
    record: Record,
    mode: Mode,
    /// The moves taken back, the next to redo last.
    undone: Vec<Move>,
    knowledge: Knowledge,
    advice: Option<(Ask, Advice)>,
}

impl Session {
    /// The start of any level. A siege gets the waves of seed 0; see [`Session::siege_on`].
    pub fn new(level: Level) -> Self {
        Self::siege_on(level, Seed::new(0))
    }

    /// The start of the campaign's level with this number, from 1.
    pub fn campaign(number: usize) -> Option<Self> {
        Some(Self::new(campaign().get(number.checked_sub(1)?)?.clone()))
    }

    /// The start of a date's level. Generating it may take a second.
    pub fn daily(day: Day) -> Self {
        Self::new(day.level())
    }

    /// The start of a fresh level. Generating it may take a second or two.
    pub fn fresh(seed: Seed, difficulty: Difficulty) -> Self {
        Self::new(generate(seed, difficulty))
    }

    /// The start of the siege, with this seed's waves.
    pub fn siege(seed: Seed) -> Self {
        Self::siege_on(siege::level(), seed)
    }

    /// The start of any level, with this seed's waves if it is a siege.
    pub fn siege_on(level: Level, seed: Seed) -> Self {
        let seed = level.is_siege().then_some(seed);
        Self::resume(Record::new(level, seed))
    }

    /// Goes on with a saved game. Its moves can still be undone.
    pub fn resume(record: Record) -> Self {
        let mode = Mode::of(record.level());
        let knowledge = Knowledge::default();
        let mut session = Self { record, mode, undone: Vec::new(), knowledge, advice: None };
        session.announce_waves();
        session
    }

    /// The game so far; its `to_string` is the saved form.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// What sort of game this is.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether the game has been won or lost. Moves can be undone even then.
    pub fn is_over(&self) -> bool {
        self.game().outcome().is_some()
    }

    /// The position now.
    pub fn view(&self) -> View {
        let view = View::of(self.game(), self.mode);
        let worth_saying = |&(ask, advice): &(Ask, Advice)| {
            ask == Ask::Hint || matches!(advice, Advice::Lost { .. })
        };
        View {
            can_undo: view.moves > 0,
            can_redo: !self.undone.is_empty(),
            advice: self.advice.map(|(_, advice)| advice),
            advice_text: self.advice.filter(worth_saying).map(|(_, advice)| advice.text()),
            ..view
        }
    }

    /// Plays one turn. A refused move changes nothing, and its error is worded for the player.
    pub fn play(&mut self, chosen: Move) -> Result<Turn, PlayError> {
        let number = self.game().turn();
        let events = self.record.push(Entry::Move(chosen))?;
        self.announce_waves();
        if self.undone.pop() != Some(chosen) {
            self.undone.clear();
        }
        self.advice = None;
        Ok(Turn::new(number, chosen, events))
    }

    /// What a move would do, without playing it.
    pub fn preview(&self, chosen: Move) -> Result<Preview, PlayError> {
        let mut game = self.game().clone();
        let turn = Turn::new(self.game().turn(), chosen, game.play(chosen)?);
        Ok(Preview { turn, view: View::of(&game, self.mode) })
    }

    /// Waits at least one turn, and on until something happens: an insect dies, a hornet arrives
    /// or reaches a bee, or a new kind of bee can be bought. It stops short of a turn that would
    /// lose, and of one in which a hornet would step on a perch where a bee could go now.
    /// Empty if the game is over.
    pub fn wait_until_something_happens(&mut self) -> Vec<Turn> {
        let mut turns = Vec::new();
        let on_sale = kinds_on_sale(self.game());
        while let Ok(turn) = self.play(Move::Wait) {
            let game = self.game();
            let pause = turn.events.iter().any(|event| is_news(game, event))
                || kinds_on_sale(game).iter().any(|kind| !on_sale.contains(kind))
                || is_last_chance(game);
            turns.push(turn);
            if pause {
                break;
            }
        }
        turns
    }

    /// Takes back the last move. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.undo_moves(1) == 1
    }

    /// Takes back up to that many moves, and returns how many it did.
    pub fn undo_moves(&mut self, count: usize) -> usize {
        let mut kept: Vec<Move> = self.record.moves().collect();
        let undone = kept.split_off(kept.len().saturating_sub(count));
        if !undone.is_empty() {
            self.record = self.record.after(kept.len());
            self.announce_waves();
            self.undone.extend(undone.iter().rev());
            self.advice = None;
        }
        undone.len()
    }

    /// Plays again the move that was last taken back, if there is one.
    pub fn redo(&mut self) -> Option<Turn> {
        self.play(*self.undone.last()?).ok()
    }

    /// Goes back to the first turn. The moves can be redone.
    pub fn restart(&mut self) {
        self.undo_moves(usize::MAX);
    }

    /// After advice that the game is lost, goes back to where it could be won. Returns the number
    /// of moves undone, which is 0 without such advice.
    pub fn rewind(&mut self) -> usize {
        match self.advice {
            Some((_, Advice::Lost { undo: Some(moves) })) => self.undo_moves(moves),
            _ => 0,
        }
    }

    /// A question about the position now, to be answered on any thread.
    pub fn question(&self, ask: Ask) -> Question {
        Question::new(ask, self.record.clone(), self.knowledge.clone())
    }

    /// Takes an answer in, so that the view shows it and [`rewind`](Self::rewind) can use it.
    /// `None` if the game has moved on since the question.
    pub fn accept(&mut self, answer: Answer) -> Option<Advice> {
        if answer.record != self.record {
            return None;
        }
        // An outlook that comes late does not wipe out a hint.
        if answer.ask == Ask::Hint || self.advice.is_none() {
            self.knowledge = answer.knowledge;
            self.advice = Some((answer.ask, answer.advice));
        }
        Some(answer.advice)
    }

    /// Asks, answers and accepts on this thread.
    pub fn advise(&mut self, ask: Ask) -> Advice {
        let answer = self.question(ask).answer();
        self.accept(answer).expect("the game has not moved on")
    }

    fn game(&self) -> &Game {
        self.record.game()
    }

    fn announce_waves(&mut self) {
        let seed = self.record.seed().unwrap_or(Seed::new(0));
        for hornet in siege::announcements(seed, self.game()) {
            self.record.push(Entry::Hornet(hornet)).expect("waves are announced in good time");
        }
    }
}

fn kinds_on_sale(game: &Game) -> Vec<BeeKind> {
    let kinds = game.legal_moves().into_iter().filter_map(|chosen| match chosen {
        Move::Place { kind, .. } => Some(kind),
        Move::Wait => None,
    });
    kinds.collect()
}

fn is_news(game: &Game, event: &Event) -> bool {
    match *event {
        Event::HornetStung { left, .. } | Event::BeeStung { left, .. } => left == 0,
        Event::Moved { to, .. } => game.bee_at(to).is_some(),
        Event::Collected { .. } => false,
        _ => true,
    }
}

/// Whether one more wait would lose the game, or a perch.
fn is_last_chance(game: &Game) -> bool {
    let events = game.clone().play(Move::Wait).unwrap_or_default();
    events.iter().any(|event| match *event {
        Event::Ended(outcome) => matches!(outcome, Outcome::Lost { .. }),
        Event::Moved { to: at, .. } => {
            BeeKind::ALL.into_iter().any(|kind| game.check(Move::Place { kind, at }).is_ok())
        }
        _ => false,
    })
}
