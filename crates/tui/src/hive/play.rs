//! A level of hive being played.

use std::time::Instant;

use gridfront_play::hive::{Advice, Answer, Ask, Offer, Preview, Replay, Session, Turn, View};
use gridfront_rules::hive::{BeeKind, Move, Spot};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::map::{Overlay, Window};
use super::reel::Reel;
use super::scene::{self, Scene};
use super::{Keeper, Viewer, keys, panels};
use crate::Parting;
use crate::canvas::{Canvas, Note};
use crate::input::{Input, Key, Target};
use crate::job::Job;
use crate::palette::{ACCENT, BAD, STRONG};
use crate::screen::{Binding, Flow, Screen};

pub(crate) struct Play {
    session: Session,
    keeper: Keeper,
    view: View,
    turns: Vec<Turn>,
    cursor: Spot,
    chosen: BeeKind,
    window: Window,
    /// The last turns, while they are being shown.
    reel: Option<Reel>,
    previewing: bool,
    /// What the solver is to be asked about this position, until it has answered.
    wanted: Option<Ask>,
    /// At most one search runs, since each may take much memory.
    solver: Option<Job<(Ask, Answer)>>,
    /// The answer to the last input.
    notice: Option<Note>,
}

impl Play {
    pub(crate) fn new(session: Session, mut keeper: Keeper) -> Self {
        let view = session.view();
        let on_sale = |kind: &BeeKind| !view.shop[*kind as usize].places.is_empty();
        let preference = [BeeKind::Stingy, BeeKind::Tanky, BeeKind::Busy];
        let chosen = preference.into_iter().find(on_sale).unwrap_or(BeeKind::Stingy);
        let tip = view.tip.as_ref().filter(|_| view.moves == 0).map(|tip| Note::new(tip, STRONG));
        let replay = Replay::new(session.record().clone());
        Self {
            turns: replay.frames().filter_map(|frame| frame.turn).collect(),
            cursor: *view.shop[chosen as usize].places.first().unwrap_or(&view.tiles[0].at),
            window: Window::default(),
            reel: None,
            previewing: false,
            wanted: (keeper.warnings && view.moves > 0).then_some(Ask::Outlook),
            solver: None,
            notice: keeper.notice.take().map(Note::refusal).or(tip),
            session,
            keeper,
            view,
            chosen,
        }
    }

    fn offer(&self) -> &Offer {
        &self.view.shop[self.chosen as usize]
    }

    fn placement(&self) -> Move {
        Move::Place { kind: self.chosen, at: self.cursor }
    }

    /// Catches up with the session, after it has played these turns or gone back.
    fn moved(&mut self, played: Vec<Turn>) {
        let before = std::mem::replace(&mut self.view, self.session.view());
        if before.moves == self.view.moves {
            return;
        }
        self.reel = Reel::new(before, &self.view, &played);
        self.turns.extend(played);
        self.turns.truncate(self.view.moves);
        self.wanted = self.keeper.warnings.then_some(Ask::Outlook);
        self.keeper.keep(&self.session);
    }

    fn play(&mut self, chosen: Move) {
        match self.session.play(chosen) {
            Ok(turn) => self.moved(vec![turn]),
            Err(why) => self.notice = Some(Note::refusal(why)),
        }
    }

    /// Moves the cursor to the next or the previous place that the chosen bee can go.
    fn hop(&mut self, forward: bool) {
        let places = &self.offer().places;
        let next = match places.iter().position(|&at| at == self.cursor) {
            Some(index) => (index + if forward { 1 } else { places.len() - 1 }) % places.len(),
            None => 0,
        };
        self.cursor = places.get(next).copied().unwrap_or(self.cursor);
    }

    fn key(&mut self, key: Key) -> Flow {
        match key {
            Key::Arrow(direction) => {
                let size = (self.view.width, self.view.height);
                let (x, y) = direction.step((self.cursor.x, self.cursor.y), size);
                self.cursor = Spot { x, y };
            }
            Key::Tab | Key::BackTab => self.hop(key == Key::Tab),
            Key::Char(digit @ '1'..='3') => {
                self.chosen = BeeKind::ALL[digit as usize - '1' as usize]
            }
            Key::Act if self.view.outcome.is_some() => {}
            Key::Act => self.play(self.placement()),
            Key::Char('w') => self.play(Move::Wait),
            Key::Char('W') => {
                let turns = self.session.wait_until_something_happens();
                self.moved(turns);
            }
            Key::Char('u') if !self.view.can_undo => {
                self.notice = Some(Note::muted("Nothing to undo."))
            }
            Key::Char('U') if !self.view.can_redo => {
                self.notice = Some(Note::muted("Nothing to redo."))
            }
            Key::Char('u') => self.go_back(|session| _ = session.undo()),
            Key::Char('b') => self.go_back(|session| _ = session.rewind()),
            Key::Char('R') => self.go_back(Session::restart),
            Key::Char('U') => {
                let turn = self.session.redo();
                self.moved(turn.into_iter().collect());
            }
            Key::Char('p') => self.previewing = !self.previewing,
            Key::Char('i') => self.wanted = Some(Ask::Hint),
            Key::Char(':') => return Flow::Prompt("Tile or move"),
            Key::Char('v') => return Flow::open(Viewer::new(self.session.record().clone())),
            Key::Char('n') => {
                if let Some(next) = keys::next_level(&self.view).and_then(Session::campaign) {
                    return Flow::Replace(Box::new(Self::new(next, self.keeper.successor())));
                }
            }
            _ => {
                let tried = self.preview().map(|preview| preview.turn);
                let turns = if tried.is_some() { tried.as_slice() } else { &self.turns };
                return scene::list(key, &self.view, turns).unwrap_or(Flow::Stay);
            }
        }
        Flow::Stay
    }

    fn go_back(&mut self, how: impl FnOnce(&mut Session)) {
        how(&mut self.session);
        self.moved(Vec::new());
    }

    /// Takes in the solver's answer, and asks the next question.
    fn consult(&mut self) {
        if let Some((asked, answer)) = Job::finish(&mut self.solver)
            && let Some(advice) = self.session.accept(answer)
        {
            self.wanted.take_if(|wanted| *wanted == asked);
            self.view = self.session.view();
            if let Advice::Hint { chosen: Move::Place { kind, at }, .. } = advice {
                (self.chosen, self.cursor) = (kind, at);
            }
        }
        if let (None, Some(ask)) = (&self.solver, self.wanted) {
            let question = self.session.question(ask);
            self.solver = Some(Job::spawn(move || (ask, question.answer())));
        }
    }

    fn is_hopeless(&self) -> bool {
        matches!(self.view.advice, Some(Advice::Lost { .. }))
    }

    fn advice(&self) -> Option<Note> {
        if self.wanted == Some(Ask::Hint) {
            return Some(Note::muted("Looking for the best line..."));
        }
        let style = if self.is_hopeless() { BAD } else { ACCENT };
        self.view.advice_text.as_ref().map(|text| Note::new(text, style))
    }

    fn message(&self) -> Vec<Note> {
        let advice = self.advice();
        let mut notes = match (&self.notice, scene::ending(&self.view)) {
            (_, Some(mut ending)) => {
                let cause = self.turns.last().and_then(|turn| turn.lines.last());
                if let Some(cause) = cause.filter(|_| ending.len() == 1) {
                    ending[0].text = format!("{} {cause}", ending[0].text);
                }
                ending.extend(advice.filter(|_| self.is_hopeless()));
                ending
            }
            (Some(notice), _) => vec![notice.clone()],
            _ => vec![advice.unwrap_or_else(|| self.under_cursor())],
        };
        notes.extend(
            self.keeper.failure.iter().map(|why| Note::refusal(format!("Not saved: {why}"))),
        );
        notes
    }

    fn under_cursor(&self) -> Note {
        match self.view.tile(self.cursor).and_then(panels::describe_tile) {
            Some(insects) => Note::plain(format!("{}: {insects}.", self.cursor)),
            None => Note::plain(panels::describe_offer(self.offer())),
        }
    }

    /// While previewing, the turn after Enter or, where that would be refused, after waiting.
    fn preview(&self) -> Option<Preview> {
        let placed = self.previewing.then(|| self.session.preview(self.placement()))?;
        placed.or_else(|_| self.session.preview(Move::Wait)).ok()
    }

    fn draw_preview(&mut self, canvas: &mut Canvas<'_>, area: Rect, preview: &Preview) {
        let (what, key) = match preview.turn.chosen {
            Move::Wait => ("waiting".to_owned(), "w"),
            chosen => (format!("{chosen:#}"), "Enter"),
        };
        let ending = preview.view.ending.as_ref().map(|end| format!(" {end}.")).unwrap_or_default();
        let text = format!("Preview of {what}.{ending} {key} plays it; p ends the preview.");
        let remark = self.notice.clone().or_else(|| self.advice());
        let scene = Scene {
            view: &preview.view,
            overlay: Overlay { cursor: Some(self.cursor), ..Overlay::default() },
            chosen: Some(self.chosen),
            message: [Note::new(text, ACCENT)].into_iter().chain(remark).collect(),
            turns: std::slice::from_ref(&preview.turn),
            preview: true,
        };
        scene.draw(canvas, area, &mut self.window);
    }
}

impl Screen for Play {
    fn title(&self) -> String {
        panels::title(&self.view)
    }

    fn standing(&self) -> Line<'static> {
        panels::standing(self.reel.as_ref().map_or(&self.view, |reel| &reel.view))
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        if let (None, Some(preview)) = (&self.reel, self.preview()) {
            return self.draw_preview(canvas, area, &preview);
        }
        let cursor = Some(self.cursor);
        let (view, overlay, message) = match &self.reel {
            Some(Reel { view, lit, line, .. }) => {
                (view, Overlay { cursor, lit, places: &[] }, vec![Note::new(line, STRONG)])
            }
            None => {
                let places = &self.view.shop[self.chosen as usize].places;
                (&self.view, Overlay { cursor, places, lit: &[] }, self.message())
            }
        };
        let (chosen, turns) = (Some(self.chosen), &self.turns);
        Scene { view, overlay, chosen, message, turns, preview: false }.draw(
            canvas,
            area,
            &mut self.window,
        );
    }

    fn keys(&self) -> Vec<Binding> {
        let mut keys = keys::of(&self.view);
        if self.reel.is_some() {
            keys.iter_mut().for_each(|binding| binding.word = None);
            keys.insert(0, Binding::act("skip the turn's events, as any key does").shown("skip"));
        }
        keys
    }

    fn guide(&self) -> Vec<String> {
        scene::guide(&self.view)
    }

    fn input(&mut self, input: Input) -> Flow {
        if let Input::Hover(target) = input {
            if let Target::Tile(at) = target {
                self.cursor = at;
            }
            return Flow::Stay;
        }
        self.notice = None;
        let skipped = self.reel.take().is_some();
        match input {
            Input::Key(Key::Act) | Input::Click(_) if skipped => Flow::Stay,
            Input::Key(key) => self.key(key),
            Input::Click(Target::Tile(at)) => {
                self.cursor = at;
                self.key(Key::Act)
            }
            _ => Flow::Stay,
        }
    }

    fn typed(&mut self, line: &str) -> Flow {
        let with_chosen_bee = format!("{} {line}", self.chosen).parse::<Move>();
        match with_chosen_bee.or_else(|_| line.parse()) {
            Ok(chosen) => self.play(chosen),
            Err(why) => self.notice = Some(Note::refusal(why)),
        }
        Flow::Stay
    }

    fn tick(&mut self, now: Instant) -> Flow {
        self.reel.take_if(|reel| !reel.tick(now));
        self.consult();
        Flow::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        self.reel.as_ref()?.deadline()
    }

    fn parting(&self) -> Option<Parting> {
        Some(self.keeper.parting(&self.session))
    }
}
