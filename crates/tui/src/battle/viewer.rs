//! A Battleship game from outside: a record replayed, or two programs watched.

use std::time::Instant;

use gridfront_play::battle::{Battle, words};
use gridfront_play::{Game as _, Thinker};
use gridfront_rules::battle::{Cell, Game, PublicView, Record, Seat};
use gridfront_store::Parting;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::aim::steer;
use super::board::Viewport;
use super::coach::{Heat, Reviews};
use super::face::Waters;
use super::scene::{self, Scene};
use super::{keys, panels};
use crate::canvas::{Canvas, Note, split_rows};
use crate::input::{Direction, Input, Key, Target};
use crate::palette::{ACCENT, SEATS, bold};
use crate::playback::Playback;
use crate::runner::Runner;
use crate::screen::{Binding, Flow, Screen};

pub(crate) struct Viewer {
    record: Record,
    /// The programs, if the game is theirs and is being watched.
    live: Option<Runner<Battle>>,
    names: [String; 2],
    playback: Playback,
    /// The step that is on the screen, the game then and what is public of it.
    shown: (usize, Game, PublicView),
    /// The side whose shots fall on the large board.
    front: Seat,
    /// Set while the user looks around; otherwise the board follows the shots.
    cursor: Option<Cell>,
    viewports: [Viewport; 2],
    heat: Heat,
    reviews: Reviews,
    /// The rank of the miss to go to as soon as the review is known.
    wanted_miss: Option<usize>,
    /// The rank of the miss that is shown, and the coach's words on it.
    shown_miss: Option<(usize, String)>,
}

impl Viewer {
    pub(crate) fn replay(record: Record) -> Self {
        let start = record.game.rewound(0);
        Self {
            live: None,
            names: words::seat_names(&record.players, None),
            playback: Playback::paused(record.game.salvo_count()),
            shown: (0, start.clone(), start.public_view()),
            front: Seat::First,
            cursor: None,
            viewports: Default::default(),
            heat: Heat::default(),
            reviews: Reviews::default(),
            wanted_miss: None,
            shown_miss: None,
            record,
        }
    }

    pub(super) fn watch(runner: Runner<Battle>) -> Self {
        let replay = Self::replay(runner.unveiled());
        let playback = Playback::live(replay.record.game.salvo_count());
        Self { live: Some(runner), playback, ..replay }
    }

    /// A replay that opens at a seat's worst miss.
    pub(super) fn review(record: Record, front: Seat, reviews: Reviews) -> Self {
        Self { front, reviews, wanted_miss: Some(0), ..Self::replay(record) }
    }

    fn is_over(&self) -> bool {
        self.record.game.outcome().is_some()
    }

    fn go_to_miss(&mut self, rank: usize) {
        let Some(review) = self.reviews.of(self.front).filter(|review| !review.worst.is_empty())
        else {
            self.shown_miss = Some((0, "No miss was much worse than the best shot.".to_owned()));
            return;
        };
        let rank = rank % review.worst.len();
        let shot = &review.shots[review.worst[rank]];
        self.playback.seek(2 * (shot.turn - 1) + self.front.index());
        self.cursor = Some(shot.cells[0]);
        self.heat.switch(true);
        self.shown_miss = Some((rank, shot.text.clone()));
    }

    fn message(&self) -> Vec<Note> {
        let (_, game, view) = &self.shown;
        let last = words::log(view).last();
        let news = match (&self.shown_miss, words::ending(game, &self.names), last) {
            (Some((_, said)), ..) => Note::new(said, ACCENT),
            (_, Some(ending), _) => Note::good(ending),
            (.., Some((seat, salvo))) => panels::entry(view, &self.names, seat, salvo),
            _ if self.live.is_some() => Note::muted("The fleets are being placed..."),
            _ => Note::plain("Enter plays the game, and the arrows step through it."),
        };
        let remark = match &self.live {
            Some(runner) => runner.trouble().filter(|_| self.playback.at_end()),
            None if self.is_over() => None,
            None => Some(Note::muted("The game is not over, so the fleets stay hidden.")),
        };
        [news].into_iter().chain(remark).collect()
    }
}

impl Screen for Viewer {
    fn title(&self) -> String {
        let what = if self.live.is_some() { "Watching" } else { "Replay of" };
        format!("{what} {}", self.record.game.rules().name())
    }

    fn standing(&self) -> Line<'static> {
        panels::scores(&self.shown.2, &self.names, Seat::First)
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        let (area, bar) = split_rows(area, area.height - 1);
        self.playback.draw(canvas, bar);
        let (_, game, view) = &self.shown;
        // The record of a game that a person may still resume must not help them.
        let open = self.live.is_some() || self.is_over();
        let titles = self.names.each_ref().map(|name| words::fleet_title(name));
        let mut boards = [self.front.other(), self.front].map(|owner| {
            let (title, style) = (&titles[owner.index()], bold(SEATS[owner.index()]));
            let waters = Waters::new(title, style, view.chart(owner.other()));
            (owner, Waters { own: game.board(owner).filter(|_| open), ..waters })
        });
        let large = &mut boards[0].1;
        large.cursor = self.cursor;
        if self.heat.on {
            *large = Waters { own: None, ..large.with_heat(self.heat.latest.as_ref()) };
        }
        let review = game.outcome().map(|_| self.reviews.notes(&self.names, self.front));
        Scene { view, names: &self.names, boards, message: self.message(), review }.draw(
            canvas,
            area,
            &mut self.viewports,
        );
    }

    fn keys(&self) -> Vec<Binding> {
        let ended = self.is_over() && self.playback.at_end();
        let mut keys = self.playback.keys();
        if self.live.is_some() {
            let rematch = Binding::char('m', "rematch, once the game is over");
            keys.push(rematch.shown_if(ended, "rematch"));
        }
        let review = Binding::char('v', "review: go to the worst miss, then to the next");
        keys.push(review.shown_if(self.is_over() && (ended || self.live.is_none()), "review"));
        keys.extend(keys::layer(self.record.game.rules()));
        keys.extend([
            Binding::char('i', "hint: the chances that the shooter had").shown("hint"),
            Binding::tab("swap the boards, and the side that is reviewed").shown("swap"),
            Binding::named("↑↓", "scroll a large board; also j and k"),
        ]);
        keys.extend(scene::list_keys());
        keys
    }

    fn guide(&self) -> Vec<String> {
        scene::guide(self.record.game.rules())
    }

    fn input(&mut self, input: Input) -> Flow {
        let view = &self.shown.2;
        if let Input::Key(key) = input
            && let Some(flow) = scene::list(key, view, &self.names)
        {
            return flow;
        }
        match input {
            Input::Hover(_) => {}
            Input::Key(Key::Arrow(Direction::Up | Direction::Down) | Key::Char('[' | ']'))
            | Input::Click(Target::Layer(_)) => {
                let last_shot = Waters::new("", ACCENT, view.chart(self.front)).focus()[0];
                self.cursor = steer(view.rules().grid(), self.cursor.unwrap_or(last_shot), input);
            }
            Input::Key(Key::Char('i')) => self.heat.switch(!self.heat.on),
            Input::Key(Key::Char('v')) if self.is_over() => {
                self.wanted_miss = Some(self.shown_miss.as_ref().map_or(0, |(rank, _)| rank + 1));
            }
            Input::Key(Key::Char('m')) if self.playback.at_end() => {
                return self.live.as_ref().map_or(Flow::Stay, Runner::open_rematch);
            }
            Input::Key(Key::Tab) => {
                (self.front, self.cursor, self.shown_miss) = (self.front.other(), None, None);
                self.heat.switch(self.heat.on);
            }
            _ => {
                (self.cursor, self.shown_miss, self.wanted_miss) = (None, None, None);
                self.playback.input(input);
            }
        }
        Flow::Stay
    }

    fn tick(&mut self, now: Instant) -> Flow {
        let mut grown = false;
        if let Some(runner) = &mut self.live {
            grown = runner.think(Thinker::Opponent);
            if grown {
                self.record = runner.unveiled();
                let goes_on = !runner.is_over() && runner.fault().is_none();
                self.playback.grow(self.record.game.salvo_count(), goes_on);
            }
        }
        self.playback.tick(now);
        if self.wanted_miss.is_some() || self.playback.at_end() {
            self.reviews.ask(&self.record.game, self.front);
        }
        if let Some(rank) = self.wanted_miss.take_if(|_| self.reviews.of(self.front).is_some()) {
            self.go_to_miss(rank);
        }
        if grown || self.shown.0 != self.playback.position() {
            let game = self.record.game.rewound(self.playback.position());
            let view = game.public_view();
            self.shown = (self.playback.position(), game, view);
        }
        self.heat.follow(self.shown.2.chart(self.front));
        Flow::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        self.playback.deadline()
    }

    fn parting(&self) -> Option<Parting> {
        self.live.as_ref().map(Runner::parting)
    }
}
