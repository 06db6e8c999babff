//! Text laid out for a terminal.

pub use comfy_table::CellAlignment as Align;
use comfy_table::Table;
use comfy_table::presets::NOTHING;

/// `text` broken at spaces into lines of at most `columns`.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Into::into).collect()
}

/// `rows` in columns that stand two spaces apart, with no final line break. A column that `aligns`
/// does not reach is aligned left.
pub fn table<Row: IntoIterator<Item: ToString>>(
    aligns: &[Align],
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let mut table = Table::new();
    table.load_style(NOTHING).add_rows(rows);
    for (number, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(aligns.get(number).copied().unwrap_or(Align::Left));
    }
    table.trim_fmt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_names_keep_columns_straight() {
        let rows = [["1", "船長", "first"], ["10", "a", "last"]];
        assert_eq!(table(&[Align::Right], rows), " 1  船長  first\n10  a     last");
    }
}
