//! The heat map that a bot draws by logging lines that start with `heat`.

use std::collections::BTreeMap;

use gridfront_rules::battle::{Cell, Grid};

/// A turn's log, parted into its heat map and the rest.
pub(super) struct Parted {
    pub(super) heat: BTreeMap<Cell, f64>,
    pub(super) text: String,
}

/// A heat line is numbers with anything between them: a cell's, then its value, and so on. So a
/// language's own way of printing a map will do. A line that is not of that form stays in the text.
pub(super) fn part(log: &str, grid: Grid) -> Parted {
    let mut parted = Parted { heat: BTreeMap::new(), text: String::new() };
    for line in log.lines() {
        match heat_line(line, grid) {
            Some(values) => parted.heat.extend(values),
            None => parted.text.extend([line, "\n"]),
        }
    }
    parted
}

fn heat_line(line: &str, grid: Grid) -> Option<Vec<(Cell, f64)>> {
    let mut words = line.split(|c: char| !c.is_alphanumeric() && !".+-".contains(c));
    words.find(|word| !word.is_empty()).filter(|word| word.eq_ignore_ascii_case("heat"))?;
    let numbers: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
    let entry = |entry: &[f64]| {
        let (&value, at) = entry.split_last().filter(|(_, at)| at.len() == grid.dimensions())?;
        let whole = |axis: usize| match at.get(axis) {
            Some(number) => (number.fract() == 0.0).then_some(*number as i32),
            None => Some(0),
        };
        let cell = grid.cell(grid.point(whole(0)?, whole(1)?, whole(2)?)).ok()?;
        value.is_finite().then_some((cell, value))
    };
    let entries: Option<Vec<_>> = numbers.chunks(grid.dimensions() + 1).map(entry).collect();
    entries.filter(|entries| !entries.is_empty())
}

/// A value in at most four characters, to fit in a cell.
pub(super) fn label(value: f64) -> String {
    match value.abs() {
        size if size >= 999_500.0 => format!("{value:.0e}"),
        size if size >= 999.5 => format!("{:.0}k", value / 1000.0),
        size if size >= 9.95 || value.fract() == 0.0 => format!("{value:.0}"),
        size if size >= 0.995 => format!("{value:.1}"),
        _ => format!("{value:.2}").replacen("0.", ".", 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_may_print_its_map_in_its_own_way() {
        let grid = Grid::new(&[10, 10]).unwrap();
        for log in [
            "heat {(3, 5): 12, (0, 9): 0.5}",
            "heat defaultdict(<class 'int'>, {(3, 5): np.float64(12.0), (0, 9): 5e-1})",
            "heat {[3, 5]=12, [0, 9]=0.5}",
            r#"Heat: [["3,5",12],["0,9",0.5]]"#,
            "heat 3 5 12\r\n heat 0 9 .5\r\n",
        ] {
            let Parted { heat, text } = part(log, grid);
            let expected = [(grid.cell_at(3, 5, 0), 12.0), (grid.cell_at(0, 9, 0), 0.5)];
            assert_eq!((heat, &*text), (expected.into(), ""), "{log}");
        }
    }

    #[test]
    fn a_line_that_is_no_map_stays_in_the_log() {
        for line in ["heat is on", "heat 3 5", "heat 10 0 1", "heat 1.5 0 1", "heat 1 1 nan"] {
            let Parted { heat, text } = part(line, Grid::new(&[10, 10]).unwrap());
            assert_eq!((heat.len(), text.trim_end()), (0, line));
        }
    }

    #[test]
    fn labels_are_short() {
        let labels = [0.0, 0.256, 2.5, 3.0, 41.7, 999.7, 27_000.0, 8.1e7].map(label);
        assert_eq!(labels, ["0", ".26", "2.5", "3", "42", "1k", "27k", "8e7"]);
    }
}
