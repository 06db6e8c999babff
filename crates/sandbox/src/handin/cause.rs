//! Causes of a failure that its own output would not make plain to a student.

use std::fs;

use gridfront_text::excerpt;

use super::files::{Files, is_utf16};

/// What confinement refuses, with the words in which the usual languages complain of it.
const REFUSALS: &[(&str, &[&str])] = &[
    ("the use of Gridfront itself", &["a confined bot may not run Gridfront"]),
    (
        "the network",
        &["SocketException", "UnknownHostException", "gaierror", "getaddrinfo", "_socket.socket"],
    ),
    (
        "access to a file, a socket or a process",
        &[
            "PermissionError",
            "Permission denied",
            "Operation not permitted",
            "EACCES",
            "EPERM",
            "AccessDenied",
        ],
    ),
    (
        "more memory",
        &[
            "MemoryError",
            "bad_alloc",
            "Cannot allocate memory",
            "out of memory",
            "memory allocation of",
        ],
    ),
    ("a larger file", &["File too large", "EFBIG", "SIGXFSZ"]),
    (
        "another process or thread",
        &[
            "start new thread",
            "create native thread",
            "Resource temporarily unavailable",
            "Cannot fork",
        ],
    ),
];

const ON_REFUSAL: &str = "in a league a bot reads only its own files, writes only in the folder \
    that it starts in, has no network, and has limits on memory, files and processes.";

/// Why a program failed.
#[derive(Clone, Debug)]
pub struct Cause {
    /// To follow what happened, as in `exited with status 1, because …`.
    pub clause: String,
    /// What to do about it.
    pub advice: &'static str,
}

/// The cause of a failure, from all that the program or its build `said`.
pub(super) fn cause_of(said: &str, files: &Files, confined: bool) -> Option<Cause> {
    let refusal = || {
        let complained = |words: &[&str]| words.iter().any(|word| said.contains(word));
        let (refused, _) = REFUSALS.iter().find(|(_, words)| confined && complained(words))?;
        Some(Cause {
            clause: format!("after its confinement refused it {refused}"),
            advice: ON_REFUSAL,
        })
    };
    bad_encoding(said, files).or_else(|| missing_module(said)).or_else(refusal)
}

fn missing_module(said: &str) -> Option<Cause> {
    let complaints = ["ModuleNotFoundError: No module named '", "Error: Cannot find module '"];
    let (_, rest) = complaints.iter().find_map(|complaint| said.rsplit_once(complaint))?;
    Some(Cause {
        clause: format!("because there is no module \"{}\"", excerpt(rest.split('\'').next()?)),
        advice: "a file of yours that was not handed in, or a library that is not installed where \
                 the bot runs.",
    })
}

fn bad_encoding(said: &str, files: &Files) -> Option<Cause> {
    let names_utf8 = said.to_lowercase().contains("utf-8");
    files.own().filter(|name| files.is_code(name)).find_map(|name| {
        let (path, file) = (files.root.join(name), name.file_name()?.to_string_lossy());
        let bytes = fs::read(&path).ok().filter(|_| said.contains(&*file) && !is_utf16(&path))?;
        let lines = bytes.split(|&byte| byte == b'\n').zip(1..);
        let mut bad = lines.filter(|(line, _)| str::from_utf8(line).is_err());
        let (_, line) = bad.find(|(_, line)| {
            names_utf8
                || said.contains(&format!("{file}:{line}:"))
                || said.contains(&format!("{file}:{line}\n"))
        })?;
        Some(Cause {
            clause: format!(
                "because {} is not saved in the UTF-8 encoding (see line {line})",
                excerpt(&file)
            ),
            advice: "a letter with an accent, in a file that was saved in an older encoding. Save \
                     the file again, and choose UTF-8.",
        })
    })
}
