//! What two people at one keyboard see between turns: nothing secret.

use gridfront_play::battle::words;
use gridfront_rules::battle::{PublicView, Seat};
use ratatui::layout::Rect;

use super::panels;
use crate::canvas::{Canvas, Note, length, middle, skip_rows};
use crate::palette::{SEATS, STRONG, bold};
use crate::screen::Binding;

/// The key that lifts the cover. It is not Enter, which the other person may press once too often.
pub(super) fn digit(seat: Seat) -> char {
    ['1', '2'][seat.index()]
}

pub(super) fn binding(seat: Seat) -> Binding {
    Binding::char(digit(seat), "show your boards, once the other person looks away").shown("ready")
}

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    view: &PublicView,
    names: &[String; 2],
    due: Seat,
) {
    let name = &names[due.index()];
    let last = words::log(view).last().map(|(seat, salvo)| panels::entry(view, names, seat, salvo));
    let last = last.map(|note| Note::new(note.text, STRONG)).unwrap_or_default();
    let pass = Note::new(format!("Pass the keyboard to {name}."), bold(SEATS[due.index()]));
    let ready = Note::plain(format!("{name}: press {} when only you are looking.", digit(due)));
    let notes = [last, Note::default(), pass, Note::default(), ready];
    let lines: Vec<_> = notes.iter().flat_map(|note| note.wrapped(area.width)).collect();
    let mut area = middle(area, area.width, length(lines.len()));
    for line in lines {
        canvas.centred(area, line);
        area = skip_rows(area, 1);
    }
}
