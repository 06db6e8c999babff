//! Hand-ins for the tests of bots and leagues.

use serde_json::Value;

use crate::support::Home;

/// Plays the flat rule sets by sweeping the board, unless its file's name gives it a bad habit.
const MOODY: &str = include_str!("moody.py");

impl Home {
    pub(crate) fn write_moody(&self, paths: &[&str]) {
        paths.iter().for_each(|path| self.write(path, MOODY));
    }

    pub(crate) fn run_json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(arguments, "")).unwrap()
    }

    /// All that a run prints, with its exit status.
    pub(crate) fn heard(&self, arguments: &str) -> (i32, String) {
        let output = self.process(arguments).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stderr, output.stdout].concat()).unwrap(),
        )
    }
}

#[track_caller]
pub(crate) fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

/// Bots' processes, found by the folder that they run in.
#[cfg(target_os = "linux")]
pub(crate) mod processes {
    use std::fs;
    use std::process::{Child, Stdio};
    use std::time::{Duration, Instant};

    use crate::support::Home;

    /// Starts a run whose scratch folders are all in `home`.
    pub(crate) fn start(home: &Home, arguments: &str) -> Child {
        fs::create_dir_all(home.path("scratch")).unwrap();
        let mut command = home.process(arguments);
        command.env("TMPDIR", home.path("scratch")).stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().unwrap()
    }

    /// The names of the processes that were all alive at one moment.
    pub(crate) fn alive(home: &Home) -> Vec<String> {
        let scratch = fs::canonicalize(home.path("scratch")).unwrap();
        let is_ours = |process: &std::path::PathBuf| {
            fs::read_link(process.join("cwd")).is_ok_and(|folder| folder.starts_with(&scratch))
        };
        let all = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        let seen: Vec<_> = all.filter(is_ours).collect();
        let names = seen
            .into_iter()
            .filter(is_ours)
            .map(|process| fs::read_to_string(process.join("comm")));
        names.flatten().map(|name| name.trim().to_owned()).collect()
    }

    #[track_caller]
    pub(crate) fn wait_until(mut holds: impl FnMut() -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !holds() {
            assert!(Instant::now() < deadline, "it never happened");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}
