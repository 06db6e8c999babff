//! Canvas's downloads: flat files named `name_[LATE_]userid_fileid_original-1.ext`.

use gridfront_text::excerpt;

use super::description::Site;
use super::sorting::{Listing, Sender, Sorted};
use crate::download::{Kind, clutter};
use crate::names::{is_number, tidy};

pub(super) const SITE: Site = Site {
    key: "canvas",
    name: "Canvas",
    sort,
    goes_by_folder: false,
    headings: ["Student", "ID"],
    id_prefix: "",
};

struct Label {
    sender: Sender,
    late: bool,
    /// The file's number, which grows with each upload, and its own name. Typed text has neither.
    file: Option<(u128, String)>,
}

impl Label {
    fn parse(name: &str) -> Option<Self> {
        let words: Vec<&str> = name.split('_').collect();
        let is_text = |rest: &[&str]| matches!(rest, ["text.html" | "link.html"]);
        let at = (1..words.len()).find(|&at| {
            let rest = &words[at + 1..];
            is_number(words[at]) && (is_text(rest) || rest.len() > 1 && is_number(rest[0]))
        })?;
        let late = at > 1 && words[at - 1].eq_ignore_ascii_case("late");
        let file = match &words[at + 1..] {
            [number, own @ ..] if !own.is_empty() => Some((number.parse().ok()?, own.join("_"))),
            _ => None,
        };
        let sender = Sender {
            id: words[at].to_owned(),
            name: tidy(&words[..at - usize::from(late)].join(" ")),
            upload: words[..=at + usize::from(file.is_some())].join("_") + "_",
        };
        Some(Self { sender, late, file })
    }
}

/// A file's name without the `-1`, or the UUID, that Canvas adds when it is uploaded again.
fn original(name: &str) -> String {
    let dot = name.to_ascii_lowercase().rfind(".tar.").or_else(|| name.rfind('.'));
    let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
    let pieces: Vec<&str> = stem.split('-').collect();
    let is_uuid = |pieces: &[&str]| {
        pieces.iter().map(|piece| piece.len()).eq([8, 4, 4, 4, 12])
            && pieces.concat().bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let added = match pieces[..] {
        [_, .., last] if is_number(last) && last.len() <= 2 => 1,
        _ if pieces.len() > 5 && is_uuid(&pieces[pieces.len() - 5..]) => 5,
        _ => 0,
    };
    pieces[..pieces.len() - added].join("-") + extension
}

fn sort(Listing { items, repositories, .. }: &Listing<'_>) -> Option<Sorted> {
    let mut sorted = Sorted::default();
    let mut labelled = Vec::new();
    for &item in items {
        let label = item.path.last().filter(|name| !clutter::is_hidden(name));
        match label.and_then(|name| Label::parse(name)).filter(|_| item.kind != Kind::Folder) {
            Some(label) => labelled.push((label, item)),
            None => sorted.add_stray(item),
        }
    }
    // A student's own `run_1_2_log.txt` does not make a folder of hand-ins Canvas's.
    let depth = labelled.iter().map(|(_, item)| item.path.len()).min()?;
    let home = &labelled.iter().find(|(_, item)| item.path.len() == depth)?.1.path[..depth - 1];
    let is_outvoted = !home.is_empty() && sorted.strays.len() >= labelled.len();
    if is_outvoted || repositories.iter().any(|repository| home.starts_with(repository)) {
        return None;
    }
    labelled.sort_by_key(|(label, _)| std::cmp::Reverse(label.file.as_ref().map(|file| file.0)));
    for (Label { sender, late, file }, item) in labelled {
        let submission = sorted.of(sender);
        submission.late |= late;
        let Some((_, given)) = file else {
            submission.has_text = true;
            continue;
        };
        let (path, shown) = (vec![original(&given)], excerpt(&given));
        if submission.items.iter().any(|newer| newer.path == path) {
            submission.notes.push(format!("left out {shown} for a newer upload"));
            continue;
        }
        if path[0] != given {
            submission.notes.push(format!("{shown} is {} again", excerpt(&path[0])));
        }
        submission.add(item, path);
    }
    Some(sorted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_canvas_added_is_taken_off() {
        for (given, own) in [
            ("Bot-1.java", "Bot.java"),
            ("my-bot-12.tar.gz", "my-bot.tar.gz"),
            ("Makefile-2", "Makefile"),
            ("bot-0f8fad5b-d9cb-469f-a165-70867728950e.py", "bot.py"),
            ("bot-2026.py", "bot-2026.py"),
            ("7.py", "7.py"),
        ] {
            assert_eq!(original(given), own);
        }
    }

    #[test]
    fn underscores_and_numbers_stay_in_a_files_own_name() {
        let label = Label::parse("lopezana_LATE_12_345_my_1_2_bot.py").unwrap();
        assert_eq!((label.sender.name.as_str(), label.sender.id.as_str()), ("lopezana", "12"));
        assert_eq!(label.sender.upload, "lopezana_LATE_12_345_");
        assert_eq!((label.late, label.file), (true, Some((345, "my_1_2_bot.py".into()))));
    }
}
