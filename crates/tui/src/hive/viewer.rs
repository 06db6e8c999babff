//! A record of hive, turn by turn.

use std::time::Instant;

use gridfront_play::hive::{Replay, Turn, View};
use gridfront_rules::hive::{Action, Record, Spot};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::map::{Overlay, Window};
use super::panels;
use super::scene::{self, Scene};
use crate::canvas::{Canvas, Note, split_rows};
use crate::input::{Input, Key, Target};
use crate::playback::Playback;
use crate::screen::{Binding, Flow, Screen};

pub(crate) struct Viewer {
    replay: Replay,
    turns: Vec<Turn>,
    playback: Playback,
    /// The position after `view.moves` turns.
    view: View,
    /// Set while the user looks around; otherwise a large map follows the bees.
    cursor: Option<Spot>,
    window: Window,
}

impl Viewer {
    pub(crate) fn new(record: Record) -> Self {
        let replay = Replay::new(record);
        Self {
            turns: replay.frames().filter_map(|frame| frame.turn).collect(),
            playback: Playback::paused(replay.last()),
            view: replay.frame(0).view,
            cursor: None,
            window: Window::default(),
            replay,
        }
    }

    fn played(&self) -> &[Turn] {
        &self.turns[..self.view.moves]
    }

    /// Moves the cursor to the next tile with an insect on it.
    fn hop(&mut self) {
        let tiles = &self.view.tiles;
        let start =
            tiles.iter().position(|tile| Some(tile.at) == self.cursor).map_or(0, |at| at + 1);
        let mut onward = tiles[start..].iter().chain(&tiles[..start]);
        let found = onward.find(|tile| tile.bee.is_some() || !tile.hornets.is_empty());
        self.cursor = found.map(|tile| tile.at);
    }
}

impl Screen for Viewer {
    fn title(&self) -> String {
        format!("Replay of {}", self.view.name)
    }

    fn standing(&self) -> Line<'static> {
        panels::standing(&self.view)
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        let (area, bar) = split_rows(area, area.height - 1);
        self.playback.draw(canvas, bar);
        let turns = &self.turns[..self.view.moves];
        let pointed = self
            .cursor
            .and_then(|at| Some(format!("{at}: {}.", self.view.tile(at)?.insects.as_ref()?)));
        let (said, placed) = match turns.last().map(|turn| (turn.number, turn.chosen)) {
            None => ("Enter plays the game, and the arrows step through it.".to_owned(), None),
            Some((number, chosen)) => {
                let tile = match chosen {
                    Action::Place { at, .. } | Action::Fly { to: at, .. } => Some(at),
                    _ => None,
                };
                (format!("Turn {number}: {chosen:#}."), tile)
            }
        };
        let ending = scene::ending(&self.view).filter(|_| pointed.is_none());
        let scene = Scene {
            view: &self.view,
            overlay: Overlay { cursor: self.cursor, lit: placed.as_slice(), places: &[] },
            chosen: None,
            message: ending.unwrap_or(vec![Note::plain(pointed.unwrap_or(said))]),
            turns,
            preview: false,
        };
        scene.draw(canvas, area, &mut self.window);
    }

    fn keys(&self) -> Vec<Binding> {
        let mut keys = self.playback.keys();
        keys.push(Binding::tab("look at the next insect; or click on one").shown("insect"));
        keys.extend(scene::list_keys());
        keys
    }

    fn guide(&self) -> Vec<String> {
        scene::guide(&self.view)
    }

    fn input(&mut self, input: Input) -> Flow {
        if let Input::Key(key) = input
            && let Some(flow) = scene::list(key, &self.view, self.played())
        {
            return flow;
        }
        match input {
            Input::Key(Key::Tab) => self.hop(),
            Input::Click(Target::Tile(at)) => self.cursor = Some(at),
            _ => self.playback.input(input),
        }
        Flow::Stay
    }

    fn tick(&mut self, now: Instant) -> Flow {
        self.playback.tick(now);
        if self.view.moves != self.playback.position() {
            self.view = self.replay.frame(self.playback.position()).view;
        }
        Flow::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        self.playback.deadline()
    }
}
