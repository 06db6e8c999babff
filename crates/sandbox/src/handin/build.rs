//! Building hand-ins. Each is built once, in a scratch folder, and kept under a hash of its files,
//! so a bot that is edited while a league runs plays on as it was.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gridfront_files::{self as files, FileError};

use super::commands::{self, Plan};
use super::files::{Files, hash_of, is_utf16};
use super::recipe::Recipe;
use super::{HandIn, Program};
use crate::confine::{Confinement, Limits};
use crate::process::{Launch, Process, describe, scratch_folder};

const BUILD_TIME: Duration = Duration::from_secs(120);

/// A kept build that has not been used for this long is removed.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);

/// Raised when what a kept build holds changes.
const LAYOUT_VERSION: u32 = 1;
const FILES: &str = "files";
const OUTPUT: &str = "output.txt";

/// Why a hand-in cannot play.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{reason}")]
pub struct BuildFailure {
    /// One line, such as `the build exited with status 1`.
    pub reason: String,
    /// What the compiler printed.
    pub output: String,
}

impl From<String> for BuildFailure {
    fn from(reason: String) -> Self {
        Self { reason, output: String::new() }
    }
}

impl From<io::Error> for BuildFailure {
    fn from(error: io::Error) -> Self {
        format!("it could not be built: {error}").into()
    }
}

/// Turns hand-ins into bots, all under one confinement.
#[derive(Clone, Debug)]
pub struct Workshop {
    builds: PathBuf,
    confinement: Option<Confinement>,
    in_place: bool,
}

impl Workshop {
    /// Keeps its builds in the data folder. With no confinement, builds and bots can do all that
    /// the user can.
    pub fn new(confinement: Option<Confinement>) -> Result<Self, FileError> {
        Self::in_folder(&files::data_folder()?.join("builds"), confinement)
    }

    /// Keeps its builds in `builds`.
    pub fn in_folder(builds: &Path, confinement: Option<Confinement>) -> Result<Self, FileError> {
        let builds = fs::create_dir_all(builds)
            .and_then(|()| std::path::absolute(builds))
            .map_err(|error| FileError::io(builds, &error))?;
        for kept in fs::read_dir(&builds).into_iter().flatten().flatten() {
            let last_used = fs::metadata(kept.path().join(OUTPUT)).and_then(|file| file.modified());
            if last_used.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
                let _ = fs::remove_dir_all(kept.path());
            }
        }
        Ok(Self { builds, confinement, in_place: false })
    }

    /// For the user's own bots: a lone Python or JavaScript file runs where it lies, so that it
    /// finds the modules beside it and its errors name it.
    pub fn for_own_bots(self) -> Self {
        Self { in_place: self.confinement.is_none(), ..self }
    }

    /// The confinement of its builds and bots.
    pub fn confinement(&self) -> Option<&Confinement> {
        self.confinement.as_ref()
    }

    /// Builds a hand-in, unless the same files were built before with the same tools.
    pub fn build(&self, hand_in: &HandIn) -> Result<Program, BuildFailure> {
        let recipe = hand_in.recipe.as_ref().map_err(String::clone)?;
        let plan = Plan::new(recipe, &hand_in.files, self.confinement.is_some())?;
        if let (Recipe::Python(main) | Recipe::JavaScript(main), true) = (recipe, self.in_place)
            && hand_in.path().is_file()
            && !is_utf16(hand_in.path())
        {
            let launch =
                Launch { arguments: vec![hand_in.files.root.join(main).into()], ..plan.run };
            return Ok(self.finished(launch, recipe, String::new()));
        }
        let identity =
            format!("{LAYOUT_VERSION} {} {recipe:?} {}", hand_in.fingerprint(), plan.tools);
        let kept = self.builds.join(hash_of(&identity));
        if !kept.join(OUTPUT).exists() {
            self.make(hand_in, recipe, &plan, &kept)?;
        }
        let build_output = fs::read_to_string(kept.join(OUTPUT))?;
        let touched = fs::File::options().append(true).open(kept.join(OUTPUT));
        touched?.set_modified(std::time::SystemTime::now())?;

        let mut launch = plan.run;
        let own_files = kept.join(FILES);
        let named = own_files.join(&launch.program);
        launch.program = super::spelling::program_at(&named).unwrap_or(named);
        if !launch.program.is_file() {
            let name = launch.program.strip_prefix(&own_files).unwrap_or(&launch.program);
            let name = gridfront_text::excerpt(&name.to_string_lossy());
            return Err(BuildFailure {
                reason: format!("there is no `{name}` to run"),
                output: build_output,
            });
        }
        launch.own_files = Some(own_files);
        Ok(self.finished(launch, recipe, build_output))
    }

    fn finished(&self, launch: Launch, recipe: &Recipe, build_output: String) -> Program {
        Program::new(launch, self.confinement.clone(), recipe.language(), build_output)
    }

    fn make(
        &self,
        hand_in: &HandIn,
        recipe: &Recipe,
        plan: &Plan,
        kept: &Path,
    ) -> Result<(), BuildFailure> {
        let scratch = scratch_folder()?;
        hand_in.files.copy_to(scratch.path())?;
        let copied = Files { root: scratch.path().into(), ..hand_in.files.clone() };
        if copied.fingerprint()? != hand_in.fingerprint() {
            return Err("its files changed while they were read; run again".to_owned().into());
        }
        commands::prepare(recipe, &copied, self.confinement.is_some())?;
        let output = match &plan.build {
            Some(build) => self.compile(build, scratch.path())?,
            None => String::new(),
        };
        let staged = tempfile::tempdir_in(&self.builds)?;
        fs::create_dir(staged.path().join(FILES))?;
        fs::write(staged.path().join(OUTPUT), &output)?;
        commands::collect(recipe, scratch.path(), &staged.path().join(FILES))
            .map_err(|error| BuildFailure { output, ..error.into() })?;
        // Another shard may have finished the same build first, which is as good.
        match fs::rename(staged.path(), kept) {
            Err(error) if !kept.join(OUTPUT).exists() => Err(error.into()),
            _ => Ok(()),
        }
    }

    fn compile(&self, build: &Launch, folder: &Path) -> Result<String, BuildFailure> {
        let process = Process::spawn(build, folder, self.confinement(), Limits::BUILD)?;
        let (output, ending) = process.run_to_end(BUILD_TIME);
        let output = output + &ending.log;
        let fault = match (ending.breach, ending.status) {
            (Some(breach), _) => breach,
            (None, Some(status)) if status.success() => return Ok(output),
            (None, Some(status)) => describe(status),
            (None, None) => format!("took more than {} s", BUILD_TIME.as_secs()),
        };
        Err(BuildFailure { reason: format!("the build failed: it {fault}"), output })
    }
}
