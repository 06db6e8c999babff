//! The console's board as text.

use gridfront_play::battle::marks;
use gridfront_rules::battle::{Board, Coordinate, Draft, Fleet, Orientation, Put, RuleSet};
use gridfront_rules::{TextError, words};

/// The board with its labels, and `X` for a destroyed ship.
pub(super) fn show(board: &Board) -> String {
    let grid = board.rules().grid();
    let mark = |x, y| match (grid.cell_at(x, y, 0), board.kind_at(grid.cell_at(x, y, 0))) {
        (cell, Some(_)) if board.is_shot(cell) => marks::HIT,
        (_, Some(kind)) => board.rules().letter(kind),
        (_, None) => marks::OPEN,
    };
    let row = |y| format!("\n{y} {}", (0..grid.width()).map(|x| mark(x, y)).collect::<String>());
    format!("  {}{}", column_labels(board.rules()), (0..grid.height()).map(row).collect::<String>())
}

fn column_labels(rules: &RuleSet) -> String {
    (0..rules.grid().width()).map(|x| x.to_string()).collect()
}

/// Reads rows of `.ADSW`, with or without the labels that [`show`] prints.
pub(super) fn parse(rules: &RuleSet, text: &str) -> Result<Fleet, TextError> {
    let (header, height) = (column_labels(rules), rules.grid().height());
    let lines = (1..).zip(text.lines().map(|line| words(line).concat()));
    let mut draft = Draft::new(rules);
    let mut rows = 0;
    for (number, line) in lines.filter(|(_, line)| !line.is_empty() && *line != header) {
        if rows == height {
            return Err(TextError::on_line(number, format!("the board has only {height} rows")));
        }
        read_row(rules, &mut draft, rows, &line).map_err(|why| TextError::on_line(number, why))?;
        rows += 1;
    }
    if rows < height {
        return Err(TextError::new(format!("the board needs {height} rows, and has {rows}")));
    }
    draft.finish().map_err(TextError::new)
}

fn read_row(rules: &RuleSet, draft: &mut Draft, y: usize, line: &str) -> Result<(), String> {
    let cells = line.strip_prefix(&y.to_string()).unwrap_or(line);
    if cells.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(format!("this is row {y}, but it has another label"));
    }
    let (width, length) = (rules.grid().width(), cells.chars().count());
    if length != width {
        return Err(format!("a row has {width} cells, and this one has {length}"));
    }
    for (x, mark) in (0..).zip(cells.chars()).filter(|(_, mark)| *mark != marks::OPEN) {
        let name = mark.to_string();
        let kind =
            rules.kind_named(&name).map_err(|_| format!("{mark:?} is not one of . A D S W"))?;
        let put = Put::new(&name, Orientation::North, Coordinate::xy(x, y as i32));
        let count = rules.kinds()[kind].count;
        draft.put(&put).map_err(|_| format!("the board has more than {count} of {mark}"))?;
    }
    Ok(())
}
