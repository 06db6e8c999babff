//! Moodle's downloads: `Full Name_123456_assignsubmission_file_/bot.py`.

use super::description::Site;
use super::sorting::{Listing, Sender, Sorted};
use crate::download::{Kind, clutter};
use crate::names::{is_number, tidy};

pub(super) const SITE: Site = Site {
    key: "moodle",
    name: "Moodle",
    sort,
    goes_by_folder: false,
    headings: ["Full name", "Identifier"],
    id_prefix: "Participant ",
};

const MARK: &str = "_assignsubmission_";

/// The part of a path that Moodle made.
struct Label<'a> {
    name: &'a str,
    id: &'a str,
    /// `file`, `onlinetext` or `comments`.
    plugin: &'a str,
    /// The file's own name, where the download is flat.
    rest: &'a str,
}

impl<'a> Label<'a> {
    fn parse(part: &'a str) -> Option<Self> {
        let (who, what) = part.split_once(MARK)?;
        let (name, id) = who.rsplit_once('_')?;
        let (plugin, rest) = what.split_at(what.find(['_', '.']).unwrap_or(what.len()));
        let rest = rest.strip_prefix('_').unwrap_or(rest);
        (is_number(id) && !clutter::is_hidden(part)).then_some(Self { name, id, plugin, rest })
    }
}

fn sort(Listing { items, .. }: &Listing<'_>) -> Option<Sorted> {
    let mut sorted = Sorted::default();
    for &item in items {
        let mut parts = item.path.iter().enumerate();
        let Some((depth, label)) = parts.find_map(|(at, part)| Some((at, Label::parse(part)?)))
        else {
            sorted.add_stray(item);
            continue;
        };
        let Label { name, id, plugin, rest } = label;
        let below = &item.path[depth + 1..];
        let is_folder = rest.is_empty() && (item.kind == Kind::Folder || !below.is_empty());
        let upload = match (plugin, is_folder) {
            ("file", true) => format!("{}/", item.path[depth]),
            _ => format!("{name}_{id}{MARK}file_"),
        };
        let sender = Sender { id: id.to_owned(), name: tidy(name), upload };
        let submission = sorted.of(sender.clone());
        if plugin == "file" {
            submission.senders = vec![sender];
            // A folder that was zipped has only an extension for a name of its own.
            let own =
                if rest.starts_with('.') && below.is_empty() && clutter::extension(rest) == "zip" {
                    "hand-in.zip"
                } else {
                    rest
                };
            let own = (!own.is_empty()).then(|| own.to_owned());
            submission.add(item, own.into_iter().chain(below.iter().cloned()).collect());
        } else {
            submission.has_text = true;
        }
    }
    (!sorted.submissions.is_empty()).then_some(sorted)
}
