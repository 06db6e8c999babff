//! The whole data folder, out to a file and in from one.

use std::collections::HashSet;

use gridfront_files::FileError;
use gridfront_play::Bundle;
use gridfront_play::hive::Achievement;
use gridfront_rules::Record;

use crate::{SaveFile, change_progress, load_progress, saved_games, today};

/// What an import did.
#[derive(Default)]
pub struct Imported {
    /// The games that were added.
    pub added: usize,
    /// Those that were here already.
    pub known: usize,
    /// Why each of the others cannot be read.
    pub faults: Vec<String>,
}

/// All that is kept here, and what had to be left out because it cannot be read.
pub fn export() -> Result<(Bundle, Vec<String>), FileError> {
    let (progress, trouble) = load_progress();
    let mut faults = Vec::from_iter(trouble);
    let opened = saved_games()?.into_iter().rev().map(|path| SaveFile::open(&path));
    let games = opened.filter_map(|game| game.map_err(|why| faults.push(why.to_string())).ok());
    Ok((Bundle::new(&progress, games.map(|(_, record)| record)), faults))
}

/// Adds what is not here yet. Nothing that is here is changed for the worse.
pub fn import(bundle: &Bundle) -> Result<Imported, FileError> {
    let mut here: HashSet<String> = export()?.0.games.into_iter().collect();
    let (mut imported, mut earned) = (Imported::default(), Vec::new());
    for (number, text) in (1..).zip(&bundle.games) {
        match Record::read(text) {
            Err(why) => imported.faults.push(format!("game {number}: {why}")),
            Ok(record) if !here.insert(record.to_string()) => imported.known += 1,
            Ok(record) => {
                SaveFile::automatic(&record)?.write(&record)?;
                earned.extend(Achievement::of(&record, today()));
                imported.added += 1;
            }
        }
    }
    change_progress(|progress| {
        earned.into_iter().for_each(|achievement| progress.note(achievement));
        bundle.improve(progress, today());
    })?;
    Ok(imported)
}
