//! Saved games: listing them, replaying one and going on with one.

use std::path::PathBuf;

use gridfront_files::FileError;
use gridfront_play::battle::{self as battle_play, Contestant, words};
use gridfront_play::hive::{self as hive_play, Replay};
use gridfront_play::{SaveFile, saved_games};
use gridfront_rules::Record;
use gridfront_rules::battle::{Phase, Seat};
use gridfront_text::excerpt;

use super::{Page, Row, typed_path};
use crate::canvas::Note;
use crate::screen::Flow;
use crate::waiting::{Made, Waiting};
use crate::{Start, battle};

/// The newest games are listed; an older one is opened by its file.
const LISTED: usize = 50;

/// A game in a few words, and how it stands.
fn summary(record: &Record) -> (String, String) {
    match record {
        Record::Battle(record) => {
            let (game, names) = (&record.game, words::seat_names(&record.players));
            let standing = words::ending(game, &names).unwrap_or_else(|| {
                let [one, two] = Seat::BOTH.map(|seat| game.public_view().score(seat));
                match game.phase() {
                    Phase::Placing => "The fleets are being placed.".to_owned(),
                    _ => format!("Turn {}, {one} points to {two}.", game.salvo_count() / 2 + 1),
                }
            });
            (format!("{}: {} against {}", game.rules().name(), names[0], names[1]), standing)
        }
        Record::Hive(record) => {
            let view = Replay::new((**record).clone()).frame(usize::MAX).view;
            let standing = view.ending.unwrap_or_else(|| format!("Turn {}", view.turn));
            (format!("hive: {}", view.name), standing + ".")
        }
        _ => ("an unknown game".to_owned(), String::new()),
    }
}

pub(super) fn about(record: &Record) -> Vec<Note> {
    let (game, standing) = summary(record);
    vec![Note::plain(game), Note::plain(standing)]
}

/// Goes on with the game in a file.
pub(super) fn resume(path: PathBuf) -> Flow {
    let open = move || -> Made {
        match SaveFile::open(&path)? {
            (file, Record::Battle(record)) => {
                let seat = |name: &str| {
                    Contestant::recorded(name).ok_or_else(|| {
                        format!(
                            "`{}` played this game, and a record never starts a program. To go \
                             on, name it:\n\ngridfront play --resume {} --vs PLAYER",
                            excerpt(name),
                            path.display()
                        )
                    })
                };
                let seated = [seat(&record.players[0])?, seat(&record.players[1])?];
                let mut session = battle_play::Session::resume(record.game, seated)?;
                session.save_to(file)?;
                Ok(battle::open(session))
            }
            (file, Record::Hive(record)) => {
                let session = hive_play::Session::resume(*record).into();
                Ok(Start::Hive { session, file: Some(file), warnings: true }.screen())
            }
            _ => Err("this game cannot be resumed".into()),
        }
    };
    Flow::open(Waiting::on("Setting up", open))
}

fn replay(path: PathBuf) -> Flow {
    let open = move || Ok(Start::Replay(SaveFile::open(&path)?.1).screen());
    Flow::open(Waiting::on("Reading the record", open))
}

struct Saved {
    path: PathBuf,
    game: String,
    standing: String,
    over: bool,
    /// Whether Enter goes on with it, instead of replaying it.
    resume: bool,
}

impl Saved {
    fn read(path: PathBuf) -> Self {
        let (over, (game, standing)) = match SaveFile::open(&path) {
            Ok((_, record)) => (record.is_over(), summary(&record)),
            Err(cause) => (true, ("a damaged record".to_owned(), cause.to_string())),
        };
        Self { path, game, standing, over, resume: false }
    }
}

pub(super) struct Records(Vec<Saved>);

impl Records {
    pub(super) fn load() -> Result<Self, FileError> {
        Ok(Self(saved_games()?.into_iter().take(LISTED).map(Saved::read).collect()))
    }
}

impl Page for Records {
    /// A game's place in the list, or none for a file to be typed.
    type Action = Option<usize>;

    const WIDTH: u16 = 46;

    fn title(&self) -> String {
        "Replays".to_owned()
    }

    fn rows(&self) -> Vec<Row<Self::Action>> {
        let row = |(index, saved): (usize, &Saved)| match Row::new(Some(index), &saved.game) {
            row if saved.over => row.value("over"),
            row => row.setting(if saved.resume { "continue" } else { "replay" }),
        };
        let file = Row::new(None, "a record's file...").apart();
        self.0.iter().enumerate().map(row).chain([file]).collect()
    }

    fn about(&self, action: Self::Action) -> Vec<Note> {
        let Some(saved) = action.map(|index| &self.0[index]) else {
            let text = "Every game that you play is listed here. A league's can be opened too.";
            return vec![Note::plain("Any other record"), Note::plain(text)];
        };
        let file = saved.path.file_stem().unwrap_or_default().display();
        vec![Note::plain(&saved.game), Note::plain(&saved.standing), Note::muted(file)]
    }

    fn choose(&mut self, action: Self::Action) -> Flow {
        match action.map(|index| &self.0[index]) {
            Some(saved) if saved.resume => resume(saved.path.clone()),
            Some(saved) => replay(saved.path.clone()),
            None => Flow::Prompt("Record's file"),
        }
    }

    fn adjust(&mut self, action: Self::Action, _: bool) {
        if let Some(saved) = action.map(|index| &mut self.0[index]) {
            saved.resume = !saved.resume && !saved.over;
        }
    }

    fn typed(&mut self, _: Self::Action, line: &str) -> Flow {
        replay(typed_path(line))
    }

    fn reload(&mut self) -> Option<Self::Action> {
        for saved in self.0.iter_mut().filter(|saved| saved.resume) {
            *saved = Saved::read(saved.path.clone());
        }
        None
    }
}
