//! The map and its panels, as a game and a replay both show them.

use gridfront_play::hive::{LATER_MARKS, RULES, Turn, View};
use gridfront_rules::hive::Outcome;
use gridfront_text::sentence;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::map::{LEGEND, Overlay, Scale, Window};
use super::panels;
use crate::canvas::{Canvas, Note, length, middle, skip_rows, split_columns, split_rows};
use crate::input::Key;
use crate::palette::{ACCENT, BAD, GOOD, STRONG};
use crate::screen::{Binding, Flow};
use crate::sheet::Sheet;

const GAP: u16 = 2;
const SIDEBAR: u16 = 46;
const MESSAGE_ROWS: u16 = 3;
/// The least, the wanted and the most rows for the panels when they are below the map.
const SHELF_ROWS: (u16, u16, u16) = (4, 7, 14);

pub(super) struct Scene<'a> {
    pub(super) view: &'a View,
    pub(super) overlay: Overlay<'a>,
    /// The key of the chosen tool.
    pub(super) chosen: Option<char>,
    pub(super) message: Vec<Note>,
    pub(super) turns: &'a [Turn],
    /// Whether the last of `turns` is only tried out.
    pub(super) preview: bool,
}

impl Scene<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, window: &mut Window) {
        let fits = |scale: Scale, more_columns: u16, more_rows: u16| {
            let (width, height) = scale.extent(self.view);
            width + more_columns <= area.width && height + more_rows <= area.height
        };
        let beside = |scale| fits(scale, GAP + SIDEBAR, MESSAGE_ROWS);
        let below = |scale| fits(scale, 0, MESSAGE_ROWS + SHELF_ROWS.1);
        let found = Scale::ALL.into_iter().find(|&scale| beside(scale) || below(scale));
        let scale = found.unwrap_or(Scale::SMALLEST);
        let (width, height) = scale.extent(self.view);
        let map = if beside(scale) && !below(scale) {
            let stage = middle(area, width + GAP + SIDEBAR, (height + MESSAGE_ROWS).max(22));
            let (top, message) = split_rows(stage, stage.height - MESSAGE_ROWS);
            let (map, side) = split_columns(top, width, GAP);
            self.draw_message(canvas, message, MESSAGE_ROWS);
            let (shop, rest) = split_rows(side, shop_rows(self.view) + 1);
            let (coming, log) = split_rows(rest, rest.height * 2 / 5);
            self.draw_panels(canvas, [shop, coming, log]);
            map
        } else {
            let widest = width.max(if area.width > 110 { 110 } else { 78 });
            let stage = middle(area, widest, height + MESSAGE_ROWS + SHELF_ROWS.2);
            let (map, rest) = split_rows(stage, height.min(stage.height - 1 - SHELF_ROWS.0));
            let reserved =
                rest.height.saturating_sub(shop_rows(self.view) + 1).clamp(1, MESSAGE_ROWS);
            let shelf = self.draw_message(canvas, rest, reserved);
            self.draw_panels(canvas, share_shelf(shelf, shop_rows(self.view)));
            middle(map, width, map.height)
        };
        window.draw(canvas, map, scale, self.view, self.overlay);
    }

    /// Takes the `reserved` rows, or more for a long message, and gives the area below.
    fn draw_message(&self, canvas: &mut Canvas<'_>, area: Rect, reserved: u16) -> Rect {
        let lines: Vec<_> = self.message.iter().flat_map(|note| note.wrapped(area.width)).collect();
        let needed = length(lines.len()).min(MESSAGE_ROWS + 1);
        let (message, below) = split_rows(area, needed.max(reserved));
        canvas.lines(skip_rows(message, u16::from(needed < reserved)), lines);
        below
    }

    fn draw_panels(&self, canvas: &mut Canvas<'_>, [shop, coming, log]: [Rect; 3]) {
        panels::draw_shop(canvas, shop, self.view, self.chosen);
        panels::draw_hornets(canvas, coming, self.view);
        if self.preview {
            panels::draw_log(canvas, log, Span::styled("Preview", ACCENT), self.turns);
        } else if self.turns.is_empty() && self.chosen.is_some() {
            let area = canvas.section(log, Span::styled("How to play", STRONG), Span::default());
            canvas.notes(area, &[Note::muted(RULES[0]), Note::muted(RULES[1])]);
        } else {
            panels::draw_log(canvas, log, Span::styled("Log", STRONG), self.turns);
        }
    }
}

/// The tools with their heading.
fn shop_rows(view: &View) -> u16 {
    1 + length(view.tools.len()).max(3)
}

/// The places of the bees, the hornets to come and the log.
fn share_shelf(shelf: Rect, shop_rows: u16) -> [Rect; 3] {
    if shelf.height >= shop_rows + SHELF_ROWS.0 {
        let (left, log) = split_columns(shelf, (shelf.width * 2 / 5).max(30), GAP);
        let (shop, coming) = split_rows(left, shop_rows);
        return [shop, coming, log];
    }
    let (shop, rest) = split_columns(shelf, 24, GAP);
    let (coming, log) = split_columns(rest, (rest.width * 2 / 5).max(22), GAP);
    [shop, coming, log]
}

/// How the game ended, and what that is worth; nothing while it runs.
pub(super) fn ending(view: &View) -> Option<Vec<Note>> {
    let ending = view.ending.as_ref()?;
    let stars = view.stars.map(|earned| format!("  {}", panels::stars(earned))).unwrap_or_default();
    let style = if matches!(view.outcome, Some(Outcome::Won(_))) { GOOD } else { BAD };
    let first = Note::new(format!("{ending}.{stars}"), style);
    Some([first].into_iter().chain(view.verdict.iter().map(Note::plain)).collect())
}

/// The keys of [`list`].
pub(super) fn list_keys() -> [Binding; 2] {
    [
        Binding::char('g', "the whole log"),
        Binding::char('f', "every insect, and all that will come"),
    ]
}

/// Opens the whole of a panel that may have been cut short, if that is what the key is for.
pub(super) fn list(key: Key, view: &View, turns: &[Turn]) -> Option<Flow> {
    match key {
        Key::Char('g') => Some(Flow::open(Sheet::log(panels::whole_log(turns)))),
        Key::Char('f') => Some(Flow::open(Sheet::new("Insects", panels::insects(view)))),
        _ => None,
    }
}

/// The level, the marks and the rules, for the help page.
pub(super) fn guide(view: &View) -> Vec<String> {
    let offers =
        view.tools.iter().map(|tool| format!("{} {}", tool.sentence, sentence(&tool.price)));
    let level = [
        view.tip.clone(),
        view.par.map(|par| format!("Par is {par}.")),
        Some(offers.collect::<Vec<_>>().join("\n")),
        view.queen.clone(),
        Some(LEGEND.to_owned()),
        view.has_later_insects().then(|| LATER_MARKS.join("   ").replace("   ", "; ") + "."),
    ];
    level.into_iter().flatten().chain(RULES.map(String::from)).collect()
}
