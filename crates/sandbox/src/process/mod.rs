//! A bot or a build as a running program: its pipes, its log and its end.

#[cfg(windows)]
mod job;
mod log;
#[cfg(not(unix))]
mod portable;
#[cfg(unix)]
mod supervisor;
#[cfg(unix)]
mod unix;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub use self::log::Log;
use self::log::LogReader;
#[cfg(not(unix))]
use self::portable::Child;
#[cfg(unix)]
use self::unix::Child;
use crate::confine::{Confinement, Limits, Watch};

/// How to start a program.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<OsString>,
    pub(crate) environment: Vec<(&'static str, OsString)>,
    /// Folders that come first on its `PATH`.
    pub(crate) search: Vec<PathBuf>,
    /// The installations that it may read when confined, besides the system.
    pub(crate) installs: Vec<PathBuf>,
    /// Likewise, but chosen by the bot, so that none may lie in a private folder.
    pub(crate) requested: Vec<PathBuf>,
    /// Its own files, which it may read when confined.
    pub(crate) own_files: Option<PathBuf>,
    /// Whether it starts in the user's folder, not in its scratch folder.
    pub(crate) stays_here: bool,
    /// On Windows, whether its arguments are passed as they are. `cmd` has its own rules for quotes.
    pub(crate) unquoted: bool,
}

impl Launch {
    /// A program by its full path, with no arguments yet.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), ..Self::default() }
    }

    /// Adds arguments.
    pub fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// Lets it read `folder` when confined, even if that is private.
    pub fn reading(self, folder: &Path) -> Self {
        Self { own_files: Some(folder.into()), ..self }
    }

    fn command(&self, scratch: &Path, confined: bool) -> io::Result<Command> {
        let mut command = Command::new(&self.program);
        for argument in &self.arguments {
            match self.unquoted {
                #[cfg(windows)]
                true => std::os::windows::process::CommandExt::raw_arg(&mut command, argument),
                _ => command.arg(argument),
            };
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut path = std::env::var_os("PATH").unwrap_or_default();
        if confined {
            path = "/usr/local/bin:/usr/bin:/bin".into();
            command.env_clear().env("HOME", scratch).env("LANG", "C.UTF-8");
        }
        if confined || cfg!(windows) {
            // Numerical libraries otherwise start a thread for every core.
            command.env("OMP_NUM_THREADS", "1").env("OPENBLAS_NUM_THREADS", "1");
        }
        let search = self.search.iter().cloned().chain(std::env::split_paths(&path));
        command.env("PATH", std::env::join_paths(search).map_err(io::Error::other)?);
        command.env("TMPDIR", scratch).env("PYTHONUNBUFFERED", "1");
        command.env("PYTHONUTF8", "1").env("PYTHONDONTWRITEBYTECODE", "1");
        command.envs(self.environment.iter().cloned());
        if !self.stays_here {
            command.current_dir(scratch);
        }
        Ok(command)
    }
}

/// Why no more bytes moved through a pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stall {
    /// The time ran out.
    Late,
    /// The program closed its end.
    Closed,
}

/// How a program ended.
#[derive(Debug)]
pub struct Ending {
    /// `None` if it had to be stopped.
    pub status: Option<ExitStatus>,
    /// The limit of its confinement for which it was stopped.
    pub breach: Option<String>,
    /// Its standard error.
    pub log: String,
}

/// A running program. Dropping it ends the program and all that it started.
pub struct Process {
    watch: Option<Watch>,
    child: Child,
    log: LogReader,
    scratch: PathBuf,
}

impl Process {
    /// Starts a program. If the referee is killed, `scratch` is removed with the program.
    pub fn spawn(
        launch: &Launch,
        scratch: &Path,
        confinement: Option<&Confinement>,
        limits: Limits,
    ) -> io::Result<Self> {
        let command = launch.command(scratch, confinement.is_some())?;
        let restrictions =
            confinement.map(|guard| guard.restrictions(launch, scratch, limits)).transpose()?;
        #[cfg(unix)]
        let (child, errors) = Child::spawn(command, scratch, restrictions)?;
        #[cfg(windows)]
        let (child, errors) = Child::spawn(command, restrictions, limits)?;
        let log = LogReader::start(errors)?;
        let watch = match confinement {
            Some(_) => Some(Watch::start(child.id(), scratch, limits, child.stopper()?)?),
            None => None,
        };
        Ok(Self { watch, child, log, scratch: scratch.into() })
    }

    /// Writes all of `bytes` to its standard input.
    pub fn send(&mut self, bytes: &[u8], deadline: Instant) -> Result<(), Stall> {
        self.child.send(bytes, deadline)
    }

    /// Appends some of its standard output to `buffer`. What is waiting is read even after the
    /// deadline, so that a delay of the referee's is never blamed on a bot.
    pub fn receive(&mut self, buffer: &mut Vec<u8>, deadline: Instant) -> Result<(), Stall> {
        self.child.receive(buffer, deadline)
    }

    /// Ends its input, as a sign to exit.
    pub fn close_input(&mut self) {
        self.child.close_input();
    }

    /// Gives it `grace` to exit by itself, then ends it.
    pub fn finish(mut self, grace: Duration) -> Ending {
        let status = self.child.wait(grace);
        let breach = self.watch.and_then(Watch::finish);
        #[cfg(windows)]
        let breach = breach.or(self.child.breach.take());
        drop(self.child);
        // An error should name the student's file, not its copy in a folder that is gone.
        let folder = self.scratch.join("").to_string_lossy().into_owned();
        let here = format!("{folder}.{}", std::path::MAIN_SEPARATOR);
        let log = self.log.finish().replace(&here, "").replace(&folder, "");
        Ending { status, breach, log }
    }

    /// Runs it with no input for at most `limit`; gives its standard output too.
    pub fn run_to_end(mut self, limit: Duration) -> (String, Ending) {
        let deadline = Instant::now() + limit;
        self.close_input();
        let (mut output, mut piece) = (Log::default(), Vec::new());
        while Instant::now() < deadline && self.receive(&mut piece, deadline).is_ok() {
            output.push(&piece);
            piece.clear();
        }
        (output.text(), self.finish(deadline.saturating_duration_since(Instant::now())))
    }
}

/// A fresh folder that only this user can enter.
pub fn scratch_folder() -> io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    // On macOS the temporary folder lies behind a link, and programs report the real path.
    let all = std::env::temp_dir();
    builder.prefix("gridfront-").tempdir_in(if cfg!(unix) { all.canonicalize()? } else { all })
}

/// `exited with status 3`, or the signal that ended a program.
pub fn describe(status: ExitStatus) -> String {
    match status.code() {
        Some(code @ ..0) if cfg!(windows) => match code.cast_unsigned() {
            0xC000_0005 => "crashed: it used memory that is not its own".into(),
            0xC000_00FD => "crashed: its stack overflowed".into(),
            0xC000_0135 => "could not start: a DLL that it needs is missing".into(),
            code => format!("exited with status {code:#X}"),
        },
        Some(code) => format!("exited with status {code}"),
        None => format!("was ended by {}", status.to_string().replace("signal: ", "signal ")),
    }
}

/// Whether a program failed to start for want of memory, processes or open files.
pub fn is_shortage(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE)) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::OutOfMemory | io::ErrorKind::WouldBlock)
}
