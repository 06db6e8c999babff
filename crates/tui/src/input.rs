//! Keys and the mouse, as screens see them.

use gridfront_rules::battle::Cell;
use gridfront_rules::hive::Spot;
use ratatui::crossterm::event::KeyCode;

/// A key by its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// Enter or Space.
    Act,
    /// An arrow, or one of `hjkl`.
    Arrow(Direction),
    Tab,
    BackTab,
    Home,
    End,
    PageUp,
    PageDown,
    Char(char),
}

impl Key {
    pub(crate) fn of(code: KeyCode) -> Option<Self> {
        Some(match code {
            KeyCode::Enter | KeyCode::Char(' ') => Self::Act,
            KeyCode::Left | KeyCode::Char('h') => Self::Arrow(Direction::Left),
            KeyCode::Down | KeyCode::Char('j') => Self::Arrow(Direction::Down),
            KeyCode::Up | KeyCode::Char('k') => Self::Arrow(Direction::Up),
            KeyCode::Right | KeyCode::Char('l') => Self::Arrow(Direction::Right),
            KeyCode::Tab => Self::Tab,
            KeyCode::BackTab => Self::BackTab,
            KeyCode::Home => Self::Home,
            KeyCode::End => Self::End,
            KeyCode::PageUp => Self::PageUp,
            KeyCode::PageDown => Self::PageDown,
            KeyCode::Esc => Self::Char('q'),
            KeyCode::Backspace => Self::Char('u'),
            KeyCode::Char(typed) => Self::Char(typed),
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Down,
    Up,
    Right,
}

impl Direction {
    /// The neighbour of `(x, y)` this way, or the point itself at the edge of the area.
    pub(crate) fn step(self, (x, y): (usize, usize), size: (usize, usize)) -> (usize, usize) {
        match self {
            Self::Left => (x.saturating_sub(1), y),
            Self::Up => (x, y.saturating_sub(1)),
            Self::Right => ((x + 1).min(size.0 - 1), y),
            Self::Down => (x, (y + 1).min(size.1 - 1)),
        }
    }
}

/// What lies under the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A button that stands for a key.
    Key(Key),
    Cell(Cell),
    Layer(usize),
    Tile(Spot),
    /// A row of a menu, or a step of a replay.
    Item(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(Key),
    Hover(Target),
    Click(Target),
}
