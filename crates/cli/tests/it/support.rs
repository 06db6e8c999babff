use std::path::PathBuf;

use assert_cmd::Command;
use tempfile::TempDir;

/// An empty working folder with a data folder of its own.
pub(crate) struct Home(TempDir);

impl Home {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary with `arguments`, split at spaces.
    pub(crate) fn process(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_gridfront"));
        command.args(arguments.split_whitespace());
        command.current_dir(self.0.path()).env("GRIDFRONT_HOME", self.path("data"));
        command
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        Command::from_std(self.process(arguments))
    }

    /// The standard output of a run that must succeed.
    pub(crate) fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> String {
        let run = self.command(arguments).write_stdin(input).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    /// The standard error of a run that must fail with status 1.
    pub(crate) fn fail(&self, arguments: &str) -> String {
        let run = self.command(arguments).assert().code(1);
        String::from_utf8(run.get_output().stderr.clone()).unwrap()
    }
}
