//! A built bot, and the folder that it runs in.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use super::Language;
use crate::confine::{Confinement, Limits};
use crate::process::{Launch, Process, scratch_folder};

/// A program that is ready to be started, any number of times.
#[derive(Clone, Debug)]
pub struct Program(Arc<Built>);

#[derive(Clone, Debug)]
struct Built {
    launch: Launch,
    confinement: Option<Confinement>,
    language: Language,
    build_output: String,
}

impl Program {
    pub(super) fn new(
        launch: Launch,
        confinement: Option<Confinement>,
        language: Language,
        build_output: String,
    ) -> Self {
        Self(Arc::new(Built { launch, confinement, language, build_output }))
    }

    /// A command of the user's own. It runs unconfined, in the user's folder.
    pub fn from_command(program: &str, arguments: &[String]) -> Result<Self, String> {
        let found = match Path::new(program) {
            path if path.components().count() > 1 => super::spelling::program_at(path),
            _ => super::tools::on_path(program).next(),
        };
        let found = found
            .ok_or_else(|| format!("there is no program `{}`", gridfront_text::excerpt(program)))?;
        let launch = Launch { stays_here: true, ..Launch::new(found).with(arguments) };
        Ok(Self::new(launch, None, Language::of(Path::new(program)), String::new()))
    }

    /// The same program, with more arguments.
    pub fn with_arguments(&self, arguments: &[&str]) -> Self {
        let built = Built::clone(&self.0);
        Self(Arc::new(Built { launch: built.launch.with(arguments), ..built }))
    }

    /// What it is written in.
    pub fn language(&self) -> Language {
        self.0.language
    }

    /// What the compiler printed, warnings included.
    pub fn build_output(&self) -> &str {
        &self.0.build_output
    }

    /// A fresh folder to run in, which starts with the bot's own files.
    pub fn scratch(&self) -> io::Result<TempDir> {
        let scratch = scratch_folder()?;
        if let Some(own_files) = &self.0.launch.own_files {
            add_own_files(own_files, scratch.path())?;
        }
        Ok(scratch)
    }

    /// Starts it in a folder from [`Program::scratch`].
    pub fn start(&self, scratch: &Path) -> io::Result<Process> {
        let start =
            || Process::spawn(&self.0.launch, scratch, self.0.confinement.as_ref(), Limits::BOT);
        // A program just written stays busy while another thread's fork still holds it open.
        for _ in 0..50 {
            match start() {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                    std::thread::sleep(Duration::from_millis(20));
                }
                started => return started,
            }
        }
        start()
    }
}

#[cfg(unix)]
fn add_own_files(own_files: &Path, scratch: &Path) -> io::Result<()> {
    use std::fs;

    use super::files::{is_binary, is_script};

    // Small files are copied, so that the bot can change them. The rest is linked.
    let mut room: u64 = 1 << 20;
    let mut entries = fs::read_dir(own_files)?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (from, to, found) = (entry.path(), scratch.join(entry.file_name()), entry.metadata()?);
        let is_program =
            is_binary(&from) || is_script(&from) && Language::of(&from) == Language::Other;
        if found.is_file() && found.len() <= room && !is_program {
            room -= fs::copy(from, to)?.min(room);
        } else {
            std::os::unix::fs::symlink(from, to)?;
        }
    }
    Ok(())
}

#[cfg(not(unix))]
fn add_own_files(own_files: &Path, scratch: &Path) -> io::Result<()> {
    super::files::Files::under(own_files, |_| true)?.copy_to(scratch)
}
