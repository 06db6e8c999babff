//! The gradebook: a row for each student, under the headings that their site expects.

use gridfront_arena::league::spreadsheet_text;

use super::Feedback;
use crate::people::{People, Person};

/// Without a byte order mark, Excel garbles accents.
const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Feedback {
    pub(super) fn gradebook(&self, people: &People) -> csv::Result<Vec<u8>> {
        let name = self.class.as_ref().map_or("Name", |class| class.site.headings[0]);
        let mut headings = vec![name];
        headings.extend(people.id_headings.iter().map(String::as_str));
        headings.extend(self.columns.iter().chain(&["Bot", "Notes"]));

        let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
        writer.write_record(headings.into_iter().map(spreadsheet_text))?;
        for person in &people.rows {
            let (mut cells, notes) = self.result_of(person);
            cells.resize(self.columns.len(), String::new());
            let data = person.ids.iter().chain(&cells).map(|cell| datum(cell));
            let bot = person.folder.as_deref().unwrap_or_default();
            let texts = [bot, &notes.join(". ")].map(spreadsheet_text);
            writer.write_record(
                [spreadsheet_text(&person.name)].into_iter().chain(data).chain(texts),
            )?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    }

    /// A person's cells, and notes for the teacher.
    fn result_of(&self, person: &Person) -> (Vec<String>, Vec<String>) {
        let Some(content) =
            self.contents.iter().find(|one| Some(&one.name) == person.folder.as_ref())
        else {
            return (vec![self.mark_without_hand_in.clone()], vec!["no hand-in".to_owned()]);
        };
        let late = self.entry(&content.name).filter(|entry| entry.late).map(|_| "late");
        let notes = late.into_iter().chain(person.doubt).map(str::to_owned);
        (content.cells.clone(), notes.chain(content.remarks.iter().cloned()).collect())
    }
}

/// An ID or a result, which a site must read back as it is unless it could be a formula.
fn datum(text: &str) -> String {
    let is_plain = text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(';');
    if is_plain || text.parse::<f64>().is_ok() { text.to_owned() } else { spreadsheet_text(text) }
}
