//! A game of Battleship with one or two people at the keyboard.

use std::time::{Duration, Instant};

use gridfront_play::battle::{typed_moves, words};
use gridfront_rules::battle::{Cell, Move, Phase, Seat, Verdict, View};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::aim::{Aim, steer, typed_cell};
use super::board::Porthole;
use super::coach::{Heat, Reviews};
use super::face::Waters;
use super::placing::Placing;
use super::runner::Runner;
use super::scene::{self, Scene};
use super::{Viewer, cover, keys, panels};
use crate::Parting;
use crate::canvas::{Canvas, Note};
use crate::input::{Input, Key, Target};
use crate::job::Timer;
use crate::palette::{BAD, GOOD, SEATS, STRONG, bold};
use crate::screen::{Binding, Flow, Screen};

/// The computer holds its fire this long, so that the two shots are seen one after the other.
const REPLY_PAUSE: Duration = Duration::from_millis(250);
/// A person who fires before the reply has come waits this long for it.
const PATIENCE: Duration = Duration::from_millis(150);

pub(super) struct Play {
    runner: Runner,
    names: [String; 2],
    /// What the person at the keyboard may see.
    view: View,
    /// Whether the screen is hidden until that person sits down.
    covered: bool,
    placing: Placing,
    aims: [Aim; 2],
    /// The cursor on one's own board, while that is the large one.
    looking: Option<Cell>,
    portholes: [Porthole; 2],
    heat: Heat,
    /// Whether the cursor is to jump to the best cell as soon as it is known.
    wants_best: bool,
    reviews: Reviews,
    reply: Timer,
    /// The answer to the last input.
    notice: Option<Note>,
}

impl Play {
    pub(super) fn new(runner: Runner, seat: Seat) -> Self {
        let seat = runner.person_due().unwrap_or(seat);
        let view = runner.record().game.view(seat);
        let aim = Aim::new(view.rules().grid());
        let mut play = Self {
            names: words::seat_names(&runner.record().players),
            // Two people who resume a game must not see each other's craft.
            covered: runner.is_person(seat.other())
                && runner.person_due().is_some()
                && (seat == Seat::Second || view.own().craft().len() > 0),
            placing: Placing::new(view.rules()),
            aims: [aim.clone(), aim],
            looking: None,
            portholes: Default::default(),
            heat: Heat::default(),
            wants_best: false,
            reviews: Reviews::default(),
            reply: Timer::default(),
            notice: None,
            runner,
            view,
        };
        play.refresh();
        play
    }

    fn seat(&self) -> Seat {
        self.view.seat()
    }

    fn aim(&self) -> &Aim {
        &self.aims[self.seat().index()]
    }

    fn is_over(&self) -> bool {
        matches!(self.view.phase(), Phase::Over(_))
    }

    /// Catches up with the game, and hands the keyboard over if the other person is due.
    fn refresh(&mut self) {
        let seat = self.runner.person_due().unwrap_or(self.seat());
        if seat != self.seat() {
            (self.covered, self.looking) = (true, None);
            // Even how a board was scrolled could tell where its craft lie.
            (self.placing, self.portholes) = (Placing::new(self.view.rules()), Default::default());
            self.heat.switch(false);
        }
        self.view = self.runner.record().game.view(seat);
        if let Some(draft) = self.view.draft() {
            self.placing.follow(draft);
        }
        if self.is_over() {
            self.heat.switch(false);
            self.aims.iter_mut().for_each(Aim::clear);
        }
    }

    fn submit(&mut self, moves: &[Move]) -> Result<(), String> {
        let seat = self.seat();
        self.runner.submit(seat, moves)?;
        if moves.contains(&Move::Exit) && self.runner.is_person(seat.other()) {
            // Both are at this keyboard, and were asked together.
            self.runner.submit(seat.other(), &[Move::Exit])?;
        }
        self.refresh();
        Ok(())
    }

    /// Cuts the computer's pause short, for a person who is quicker than that.
    fn hurry(&mut self) {
        self.reply = Timer::default();
        self.runner.advance();
        if self.runner.collect_within(PATIENCE) {
            self.refresh();
        }
    }

    /// Fires the salvo that `aim` has marked.
    fn fire(&mut self, mut aim: Aim) -> Result<(), String> {
        let seat = self.seat();
        self.hurry();
        if self.is_over() {
            return Ok(());
        }
        self.submit(&aim.moves(self.view.rules().grid()))?;
        aim.clear();
        self.aims[seat.index()] = aim;
        self.reply = Timer::after(REPLY_PAUSE);
        Ok(())
    }

    /// Marks or unmarks a cell. A turn of one shot is fired at once.
    fn choose(&mut self, cell: Cell) -> Result<(), String> {
        let aim = &mut self.aims[self.view.seat().index()];
        aim.cursor = cell;
        if self.view.rules().shots() == 1 {
            let mut aim = aim.clone();
            return aim.mark(&self.view, cell).and_then(|()| self.fire(aim));
        }
        if aim.unmark(cell) { Ok(()) } else { aim.mark(&self.view, cell) }
    }

    fn aiming_input(&mut self, input: Input) -> Result<Flow, String> {
        let aim = &mut self.aims[self.view.seat().index()];
        match input {
            Input::Key(Key::Act) | Input::Click(_) if self.looking.is_some() => self.looking = None,
            Input::Key(Key::Act) if aim.lacking(&self.view) == 0 => {
                self.fire(self.aim().clone())?
            }
            Input::Key(Key::Act) => self.choose(self.aim().cursor)?,
            Input::Click(Target::Cell(cell)) => self.choose(cell)?,
            Input::Key(Key::Char('u')) if !aim.undo() => {
                return Err("a shot that is fired cannot be undone".to_owned());
            }
            Input::Key(Key::Char('i')) => {
                self.heat.switch(!self.heat.on);
                self.wants_best = self.heat.on;
            }
            _ => {}
        }
        Ok(Flow::Stay)
    }

    fn handle(&mut self, input: Input) -> Result<Flow, String> {
        let over = self.is_over();
        match input {
            Input::Key(Key::Char(':')) if !over => return Ok(Flow::Prompt("Cell or move")),
            Input::Key(Key::Char('R')) if !over => {
                return Ok(Flow::Confirm {
                    question: "Resign, and lose the game?",
                    line: "resign",
                });
            }
            Input::Key(Key::Char('S')) if !over => {
                let question = match self.runner.is_person(self.seat().other()) {
                    true => "Do you both agree to stop, and let the scores decide?",
                    false => "Offer to stop, and let the scores decide?",
                };
                return Ok(Flow::Confirm { question, line: "stop" });
            }
            _ => {}
        }
        if let Some(draft) = self.view.draft() {
            if let Some(chosen) = self.placing.input(input, draft) {
                self.submit(&[chosen])?;
            }
            return Ok(Flow::Stay);
        }
        let aimed = &mut self.aims[self.view.seat().index()].cursor;
        let cursor = self.looking.as_mut().unwrap_or(aimed);
        if let Some(cell) = steer(self.view.rules().grid(), *cursor, input) {
            (*cursor, self.wants_best) = (cell, false);
            return Ok(Flow::Stay);
        }
        if let Input::Key(key) = input
            && let Some(flow) = scene::list(key, self.view.public(), &self.names)
        {
            return Ok(flow);
        }
        match input {
            Input::Key(Key::Tab) => {
                self.looking = self.looking.is_none().then(|| self.own_waters("").focus()[0]);
                Ok(Flow::Stay)
            }
            Input::Key(Key::Char('m')) if over => Ok(self.runner.rematch()),
            Input::Key(Key::Char('v')) if over => {
                let record = self.runner.record().clone();
                Ok(Flow::open(Viewer::review(record, self.seat(), self.reviews.copy())))
            }
            _ if over => Ok(Flow::Stay),
            _ => self.aiming_input(input),
        }
    }

    fn handle_line(&mut self, line: &str) -> Result<(), String> {
        let moves = typed_moves(line, &self.view).map_err(|error| error.to_string())?;
        let grid = self.view.rules().grid();
        let cell = |cursor, at| typed_cell(grid, cursor, at).map_err(|why| why.to_string());
        match (&moves[..], self.view.draft()) {
            (&[Move::Shoot(at)], Some(draft)) => {
                let click = Input::Click(Target::Cell(cell(self.placing.cursor(), at)?));
                let chosen = self.placing.input(click, draft);
                self.submit(chosen.as_slice())
            }
            ([Move::Shoot(_), ..], None) => {
                let mut aim = self.aim().clone();
                for chosen in &moves {
                    if let Move::Shoot(at) = chosen {
                        aim.mark(&self.view, cell(aim.cursor, *at)?)?;
                    }
                }
                self.looking = None;
                if aim.lacking(&self.view) == 0 {
                    return self.fire(aim);
                }
                self.aims[self.view.seat().index()] = aim;
                Ok(())
            }
            _ => {
                self.hurry();
                self.submit(&moves)
            }
        }
    }

    fn own_waters<'a>(&'a self, title: &'a str) -> Waters<'a> {
        let (seat, own) = (self.seat(), Some(self.view.own()));
        let chart = self.view.public().chart(seat.other());
        Waters { own, cursor: self.looking, ..Waters::new(title, bold(SEATS[seat.index()]), chart) }
    }

    fn message(&self) -> Vec<Note> {
        let (seat, chart) = (self.seat(), self.view.target());
        let other = &self.names[seat.other().index()];
        let first = match self.view.phase() {
            Phase::Over(outcome) => {
                let ending = words::ending(&self.runner.record().game, &self.names);
                let lost = outcome.verdict(seat) == Verdict::Loss;
                Note::new(ending.unwrap_or_default(), if lost { BAD } else { GOOD })
            }
            _ if self.runner.has_failed() => Note::default(),
            _ if self.looking.is_some() => Note::plain("This is your own board. Tab goes back."),
            Phase::Placing => Note::muted(format!("{other} is placing its fleet...")),
            Phase::Turn(due) if due != seat => Note::muted(format!("{other} is aiming...")),
            Phase::Turn(_) => {
                Note::new(format!("Your turn. {}", self.aim().advice(&self.view)), STRONG)
            }
        };
        let hint = match self.heat.of(chart) {
            Some(map) => Some(Note::plain(words::hint(chart, map))),
            None => self.heat.on.then(|| Note::muted("Working out the chances...")),
        };
        let second = self.runner.trouble().map(Note::refusal).or(hint);
        let notes = [self.notice.clone().or(Some(first)), second];
        notes.into_iter().flatten().filter(|note| !note.text.is_empty()).collect()
    }

    fn people(&self) -> impl Iterator<Item = Seat> + use<> {
        let seats = Seat::BOTH.map(|seat| self.runner.is_person(seat).then_some(seat));
        seats.into_iter().flatten()
    }
}

impl Screen for Play {
    fn title(&self) -> String {
        self.view.rules().name().to_owned()
    }

    fn standing(&self) -> Line<'static> {
        match self.view.phase() {
            Phase::Placing => format!("{} against {}", self.names[0], self.names[1]).into(),
            _ => {
                let first = self.people().next().unwrap_or(Seat::First);
                panels::scores(self.view.public(), &self.names, first)
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        let (seat, other) = (self.seat(), self.seat().other());
        if self.covered {
            return cover::draw(canvas, area, self.view.public(), &self.names, seat);
        }
        let titles = self.names.each_ref().map(|name| panels::fleet_title(name));
        let view = self.view.clone();
        if view.draft().is_some() {
            let chart = view.public().chart(other);
            let waters = Waters::new(&titles[seat.index()], bold(SEATS[seat.index()]), chart);
            let waters = Waters { own: Some(view.own()), ..waters };
            let notice = self.notice.clone().or(self.runner.trouble().map(Note::refusal));
            return self.placing.draw(canvas, area, &view, waters, notice);
        }
        let mut portholes = std::mem::take(&mut self.portholes);
        let marked = self.aim().salvo(&view);
        let target = Waters::new(&titles[other.index()], bold(SEATS[other.index()]), view.target());
        // When it is over, the cursor is only of use for getting around a large board.
        let roaming = !self.is_over() || view.rules().grid().cell_count() > 100;
        let cursor = Some(self.aim().cursor).filter(|_| self.looking.is_none() && roaming);
        let target = Waters { cursor, marked: &marked, ..target.with_heat(self.heat.shown()) };
        let mut boards = [(other, target), (seat, self.own_waters(&titles[seat.index()]))];
        boards.rotate_left(self.looking.is_some().into());
        let notes = |seat| self.reviews.notes(&self.runner.record().game, &self.names, seat);
        let review = self.is_over().then(|| self.people().flat_map(notes).collect());
        Scene { view: view.public(), names: &self.names, boards, message: self.message(), review }
            .draw(canvas, area, &mut portholes);
        self.portholes = portholes;
    }

    fn keys(&self) -> Vec<Binding> {
        match self.view.draft() {
            _ if self.covered => vec![cover::binding(self.seat())],
            _ if self.is_over() => keys::ended(self.view.rules()),
            Some(_) => self.placing.keys(),
            None => keys::aiming(self.view.rules(), self.aim().lacking(&self.view) == 0),
        }
    }

    fn guide(&self) -> Vec<String> {
        scene::guide(self.view.rules())
    }

    fn input(&mut self, input: Input) -> Flow {
        if self.covered {
            self.covered = input != Input::Key(Key::Char(cover::digit(self.seat())));
            return Flow::Stay;
        }
        if !matches!(input, Input::Hover(Target::Key(_))) {
            self.notice = None;
        }
        self.handle(input).unwrap_or_else(|why| {
            self.notice = Some(Note::refusal(why));
            Flow::Stay
        })
    }

    fn typed(&mut self, line: &str) -> Flow {
        self.notice = self.handle_line(line).err().map(Note::refusal);
        Flow::Stay
    }

    fn tick(&mut self, now: Instant) -> Flow {
        if self.runner.collect() {
            self.notice = None;
            self.refresh();
        }
        if self.reply.rings(now) || self.reply.deadline().is_none() {
            self.runner.advance();
        }
        self.heat.follow(self.view.target());
        if let Some(map) = self.heat.of(self.view.target())
            && std::mem::take(&mut self.wants_best)
            && let Some(&best) = map.best(1).first()
        {
            self.aims[self.view.seat().index()].cursor = best;
        }
        for seat in self.people() {
            self.reviews.ask(&self.runner.record().game, seat);
        }
        Flow::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        self.reply.deadline()
    }

    fn parting(&self) -> Option<Parting> {
        Some(self.runner.parting())
    }
}
