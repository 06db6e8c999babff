//! GitHub Classroom's repositories, and any other folder with something for each student.

use std::collections::BTreeSet;

use super::description::Site;
use super::sorting::{Listing, Sender, Sorted};
use crate::download::{Item, Kind, archive_stem, clutter};
use crate::names::tidy;

pub(super) const PLAIN: Site = Site {
    key: "folders",
    name: "plain folders",
    sort: |listing| Some(sort(listing)),
    goes_by_folder: true,
    headings: ["Name", "ID"],
    id_prefix: "",
};

pub(super) const GIT: Site = Site {
    key: "github",
    name: "GitHub Classroom",
    sort: |listing| (!listing.repositories.is_empty()).then(|| sort(listing)),
    headings: ["Name", "github_username"],
    ..PLAIN
};

/// So many names do not start alike by chance.
const NAMES_FOR_A_PREFIX: usize = 4;

fn sort(Listing { name, items, repositories, prefix }: &Listing<'_>) -> Sorted {
    let mut sorted = Sorted::default();
    let depth = repositories.first().map_or_else(|| wrappers(items), |path| path.len() - 1);
    let mut owned = Vec::new();
    for &item in items {
        let is_beside_repository = repositories.is_empty()
            || repositories.iter().any(|repository| item.path.starts_with(&repository[..depth]));
        match owner(item, depth, repositories.is_empty()).filter(|_| is_beside_repository) {
            Some((name, path)) => owned.push((name, item, path)),
            None => sorted.add_stray(item),
        }
    }
    if !repositories.is_empty() {
        let names: BTreeSet<&str> = owned.iter().map(|(name, ..)| *name).collect();
        let wrapper = repositories[0][..depth].last().map_or(*name, String::as_str);
        sorted.prefix = assignment_prefix(&names, wrapper);
    }
    let prefix = prefix.map(str::to_owned).or(sorted.prefix.clone()).unwrap_or_default();
    for (name, item, path) in owned {
        let id = tidy(name.strip_prefix(&prefix).filter(|rest| !rest.is_empty()).unwrap_or(name));
        let sender = Sender { name: id.clone(), id, upload: format!("{name}/") };
        sorted.of(sender).add(item, path.to_vec());
    }
    sorted
}

/// Whose an item is, and its path within their hand-in.
fn owner(item: &Item, depth: usize, takes_files: bool) -> Option<(&str, &[String])> {
    let path = item.path.get(depth..)?;
    let name = path.first().filter(|name| !clutter::is_hidden(name) && *name != "..")?;
    match item.kind {
        _ if path.len() > 1 => Some((name, &path[1..])),
        Kind::Folder => Some((name, &[])),
        Kind::File if is_archive(name) => Some((archive_stem(name), path)),
        Kind::File if takes_files && clutter::is_source(name) => Some((archive_stem(name), path)),
        _ => None,
    }
}

fn is_archive(name: &str) -> bool {
    ["zip", "tar", "tgz", "gz", "rar", "7z"].contains(&clutter::extension(name).as_str())
}

/// How many folders are wrapped around the class. One with a program in it is a student's own.
fn wrappers(items: &[&Item]) -> usize {
    let mut depth = 0;
    loop {
        let owners = |depth| items.iter().filter_map(move |item| owner(item, depth, true));
        let is_alone = owners(depth).map(|(name, _)| name).collect::<BTreeSet<_>>().len() == 1;
        let holds_program = owners(depth).any(|(_, path)| match path {
            [name] => clutter::is_source(name) || name == "src" || name.ends_with(".toml"),
            [name, ..] => name == "src",
            [] => false,
        });
        if !is_alone || holds_program || owners(depth + 1).next().is_none() || depth == 3 {
            return depth;
        }
        depth += 1;
    }
}

/// The `battleship-` of `battleship-ana`, as `gh classroom clone` names repositories. It puts
/// them in a folder called `battleship-submissions`.
fn assignment_prefix(names: &BTreeSet<&str>, wrapper: &str) -> Option<String> {
    let starts_all = |prefix: &&str| names.iter().all(|name| name.starts_with(prefix));
    let named = wrapper.strip_suffix("submissions").filter(|prefix| prefix.ends_with('-'));
    let first = names.first()?;
    let mut shared = first.rmatch_indices('-').map(|(at, _)| &first[..=at]);
    let shared = shared.find(starts_all).filter(|_| names.len() >= NAMES_FOR_A_PREFIX);
    named.filter(starts_all).or(shared).map(str::to_owned)
}
