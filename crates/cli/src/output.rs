//! Writing that survives a closed pipe.

/// Prints a line of results. The error of a closed pipe is passed up, and `main` exits quietly.
macro_rules! say {
    ($($argument:tt)*) => {{
        use std::io::Write as _;
        writeln!(std::io::stdout(), $($argument)*)
    }};
}

/// Prints a line of progress or a warning on standard error, if anyone is listening.
macro_rules! note {
    ($($argument:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stderr(), $($argument)*);
    }};
}

/// Words as they would be typed in a command on this system.
pub(crate) fn for_a_shell(words: impl IntoIterator<Item = impl AsRef<std::ffi::OsStr>>) -> String {
    let quoted = words.into_iter().map(|word| {
        let word = gridfront_text::printable(&word.as_ref().to_string_lossy());
        match word {
            _ if !cfg!(windows) => shell_words::quote(&word).into_owned(),
            _ if word.chars().all(|c| c.is_alphanumeric() || r"\/:._-".contains(c)) => word,
            // Double quotes are all that `cmd` and PowerShell have in common.
            _ => format!("\"{}\"", word.replace('"', "\"\"")),
        }
    });
    quoted.collect::<Vec<_>>().join(" ")
}
