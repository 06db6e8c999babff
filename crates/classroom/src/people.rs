//! The rows of a gradebook: everyone on the roster, and anyone else who handed in.

use crate::class::{Class, Entry};
use crate::matching::Matching;
use crate::names::is_legible;
use crate::roster::Roster;
use crate::site::Sender;

const NOT_LISTED: &str = "not on the roster";
const DOUBTFUL: &str =
    "the roster has this name, but does not settle whose hand-in it is; give it the site's IDs";

/// Someone who gets a mark.
#[derive(Clone, Debug)]
pub(crate) struct Person {
    pub(crate) name: String,
    /// A value for each of [`People::id_headings`].
    pub(crate) ids: Vec<String>,
    /// Their bot's name, if they handed in.
    pub(crate) folder: Option<String>,
    /// Why the roster has no row for them.
    pub(crate) doubt: Option<&'static str>,
}

impl Person {
    /// Their name with an ID, which tells namesakes apart.
    pub(crate) fn described(&self) -> String {
        match self.ids.iter().find(|id| !id.is_empty() && **id != self.name) {
            Some(id) => format!("{} ({id})", self.name),
            None => self.name.clone(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct People {
    pub(crate) id_headings: Vec<String>,
    pub(crate) rows: Vec<Person>,
}

impl People {
    pub(crate) fn of(class: &Class) -> Self {
        let nobody = Roster { columns: Vec::new(), students: Vec::new() };
        let roster = class.roster.as_ref().unwrap_or(&nobody);
        let (entries, senders): (Vec<&Entry>, Vec<&Sender>) = (class.entries.iter())
            .flat_map(|entry| entry.senders.iter().map(move |sender| (entry, sender)))
            .unzip();
        let matching = Matching::new(roster, class.site, &senders);

        let mut id_headings = roster.columns.clone();
        let heading = class.site.headings[1];
        let site_column = matching.site_column.unwrap_or_else(|| {
            let is_taken = id_headings.iter().any(|taken| taken.eq_ignore_ascii_case(heading));
            id_headings.push(if is_taken {
                format!("{} {heading}", class.site.name)
            } else {
                heading.to_owned()
            });
            id_headings.len() - 1
        });
        let with_site_id = |mut ids: Vec<String>, sender: Option<&Sender>| {
            ids.resize(id_headings.len(), String::new());
            if let Some(sender) = sender.filter(|_| ids[site_column].is_empty()) {
                ids[site_column] = format!("{}{}", class.site.id_prefix, sender.id);
            }
            ids
        };

        let mut rows = Vec::new();
        for (student, &index) in roster.students.iter().zip(&matching.senders) {
            // A team's ID is not its members'.
            let own = index.filter(|&index| matching.students_of(index).count() == 1);
            let sender = own.map(|index| senders[index]);
            let name = match sender {
                Some(sender) if !is_legible(&student.name) => &sender.name,
                _ => student.label(),
            };
            rows.push(Person {
                name: name.to_owned(),
                ids: with_site_id(student.ids.clone(), sender),
                folder: index.map(|index| entries[index].folder.clone()),
                doubt: None,
            });
        }
        for index in (0..senders.len()).filter(|&index| !matching.senders.contains(&Some(index))) {
            let doubt = if matching.doubtful[index] { DOUBTFUL } else { NOT_LISTED };
            rows.push(Person {
                name: senders[index].name.clone(),
                ids: with_site_id(Vec::new(), Some(senders[index])),
                folder: Some(entries[index].folder.clone()),
                doubt: class.roster.is_some().then_some(doubt),
            });
        }
        Self { id_headings, rows }
    }

    /// The people of a class, if there is one, and a row for each other bot.
    pub(crate) fn with_bots<'a>(
        class: Option<&Class>,
        bots: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut people = class.map(Self::of).unwrap_or_default();
        for bot in bots {
            if people.owners(bot).next().is_none() {
                let ids = vec![String::new(); people.id_headings.len()];
                let doubt = class.map(|_| "not from the download");
                people.rows.push(Person { name: bot.into(), ids, folder: Some(bot.into()), doubt });
            }
        }
        people
    }

    /// Those whose bot has this name.
    pub(crate) fn owners(&self, folder: &str) -> impl Iterator<Item = &Person> {
        self.rows.iter().filter(move |person| person.folder.as_deref() == Some(folder))
    }
}
