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
