//! How each language does what the referee's advice asks for.

/// A language's way to flush a reply, and to write to the log.
#[derive(Clone, Copy, Debug)]
pub struct Idioms {
    pub(crate) flush: &'static str,
    pub(crate) log: &'static str,
}

#[allow(missing_docs)]
impl Idioms {
    pub const PYTHON: Self =
        Self { flush: r#""print(..., flush=True)""#, log: r#""print(..., file=sys.stderr)""# };
    pub const JAVA: Self = Self {
        flush: r#""System.out.flush()", or "flush()" on your own writer"#,
        log: r#""System.err.println(...)""#,
    };
    pub const JAVASCRIPT: Self = Self {
        flush: r#""console.log(...)" as each line arrives, without waiting for the end of the input"#,
        log: r#""console.error(...)""#,
    };
    pub const C: Self = Self { flush: r#""fflush(stdout);""#, log: r#""fprintf(stderr, ...)""# };
    pub const CPP: Self = Self { flush: r#""std::endl""#, log: r#""std::cerr""# };
    pub const RUST: Self =
        Self { flush: r#""println!", or "flush()" on your own writer"#, log: r#""eprintln!""# };
    pub const OTHER: Self = Self { flush: r#""fflush(stdout)" in C, "$| = 1" in Perl"#, ..Self::C };
}
