//! Choosing a level of hive.

use gridfront_files::{self as files, FileError};
use gridfront_play::fresh_seed;
use gridfront_play::hive::{CampaignEntry, Day, Difficulty, Progress, Session};
use gridfront_rules::hive::Level;
use gridfront_text::plural;

use super::{Page, Row, cycle, typed_path};
use crate::canvas::Note;
use crate::hive::{Keeper, Play, stars};
use crate::screen::Flow;
use crate::waiting::Waiting;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Daily,
    Siege,
    Fresh,
    File,
    /// By its number, from 1.
    Level(usize),
    Warnings,
}

pub(crate) struct Levels {
    progress: Progress,
    campaign: Vec<CampaignEntry>,
    difficulty: Difficulty,
    /// What went wrong in reading or writing the progress.
    trouble: Option<String>,
}

impl Levels {
    pub(crate) fn new(progress: Progress, trouble: Option<String>) -> Self {
        Self { campaign: progress.campaign(), progress, difficulty: Difficulty::default(), trouble }
    }

    pub(super) fn load() -> Self {
        match Progress::load() {
            Ok((progress, notice)) => Self::new(progress, notice),
            Err(cause) => Self::new(Progress::default(), Some(cause.to_string())),
        }
    }

    fn sieges(&self) -> Option<Note> {
        let rows = self.progress.sieges().iter();
        let rows: String = rows
            .map(|best| format!("\n{:>10}  {}", plural(best.turns, "turn"), best.date))
            .collect();
        (!rows.is_empty()).then(|| Note::muted(format!("Your longest:{rows}")))
    }
}

fn start(
    doing: &'static str,
    make: impl FnOnce() -> Result<Session, FileError> + Send + 'static,
) -> Flow {
    let play = || Ok(Box::new(Play::new(make()?, Keeper::on_disk(None, true))) as _);
    Flow::open(Waiting::on(doing, play))
}

impl Page for Levels {
    type Action = Action;

    fn title(&self) -> String {
        let earned: usize = self.campaign.iter().map(|entry| usize::from(entry.stars)).sum();
        format!("Hive  ★ {earned} of {}", 3 * self.campaign.len())
    }

    fn rows(&self) -> Vec<Row<Action>> {
        let longest = self.progress.sieges().first().map(|best| plural(best.turns, "turn"));
        let mut rows = vec![
            Row::new(Action::Daily, "Daily level"),
            Row::new(Action::Siege, "Siege").value(longest.unwrap_or_default()),
            Row::new(Action::Fresh, "Fresh level").setting(self.difficulty.name()),
            Row::new(Action::File, "Your own level..."),
        ];
        rows.extend(self.campaign.iter().map(|entry| {
            let label = format!("{:2}. {}", entry.number, entry.name);
            let row = Row::new(Action::Level(entry.number), label).value(stars(entry.stars));
            if entry.number == 1 { row.apart() } else { row }
        }));
        let warnings = if self.progress.warnings { "on" } else { "off" };
        rows.push(Row::new(Action::Warnings, "Warnings").setting(warnings).apart());
        rows
    }

    fn first_choice(&self) -> Option<Action> {
        Some(Action::Level(self.progress.next_level()))
    }

    fn about(&self, action: Action) -> Vec<Note> {
        let (heading, text, more) = match action {
            Action::Level(number) => {
                let entry = &self.campaign[number - 1];
                let best =
                    entry.best.map(|best| format!("\nYour best: {best}")).unwrap_or_default();
                (&*entry.name, &*entry.tip, Some(Note::muted(format!("Par: {}{best}", entry.par))))
            }
            Action::Daily => {
                ("Today's level", "The same for everyone, and new at midnight UTC.", None)
            }
            Action::Siege => {
                ("Endless waves", "Hold the hives for as long as you can.", self.sieges())
            }
            Action::Fresh => {
                ("A level that nobody has seen", "It is made for you, and can be won.", None)
            }
            Action::File => (
                "A level from a file",
                "To make one, edit a copy of what `gridfront hive generate` prints.",
                None,
            ),
            Action::Warnings => {
                ("Warnings", "Say so as soon as a game can no longer be won.", None)
            }
        };
        let trouble = self.trouble.as_ref().map(Note::refusal);
        [Some(Note::plain(heading)), Some(Note::plain(text)), more, trouble]
            .into_iter()
            .flatten()
            .collect()
    }

    fn choose(&mut self, action: Action) -> Flow {
        let difficulty = self.difficulty;
        match action {
            Action::Level(number) => match Session::campaign(number) {
                Some(session) => Flow::open(Play::new(session, Keeper::on_disk(None, true))),
                None => Flow::Stay,
            },
            Action::Daily => start("Making today's level", || Ok(Session::daily(Day::today()))),
            Action::Siege => start("Setting up", || Ok(Session::siege(fresh_seed()))),
            Action::Fresh => {
                start("Making a level", move || Ok(Session::fresh(fresh_seed(), difficulty)))
            }
            Action::File => Flow::Prompt("Level's file"),
            Action::Warnings => {
                self.adjust(action, true);
                Flow::Stay
            }
        }
    }

    fn adjust(&mut self, action: Action, forward: bool) {
        match action {
            Action::Fresh => {
                self.difficulty =
                    cycle(&Vec::from_iter(Difficulty::all()), &self.difficulty, forward)
            }
            Action::Warnings => {
                self.progress.warnings = !self.progress.warnings;
                self.trouble = self.progress.save().err().map(|cause| cause.to_string());
            }
            _ => {}
        }
    }

    fn typed(&mut self, _: Action, line: &str) -> Flow {
        let path = typed_path(line);
        start("Reading the level", move || {
            let level = files::load(&path, files::TYPED_LIMIT, str::parse::<Level>)?;
            Ok(Session::siege_on(level, fresh_seed()))
        })
    }

    fn reload(&mut self) -> Option<Action> {
        let next = self.first_choice();
        *self = Self { difficulty: self.difficulty, ..Self::load() };
        self.first_choice().filter(|&now| Some(now) != next)
    }
}
