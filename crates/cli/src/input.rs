//! Lines from a person or a pipe.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

/// The most bytes in a typed line.
const LINE_LIMIT: u64 = 1 << 16;

/// Standard input as lines of text.
#[derive(Default)]
pub(crate) struct Input {
    reader: Option<Box<dyn BufRead>>,
}

impl Input {
    /// Shows `prompt` and reads the answer; `None` at the end of the input.
    pub(crate) fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let mut out = io::stdout();
        let typed = io::stdin().is_terminal();
        // A pipe echoes no line end, and a script may be reading whole lines.
        write!(out, "{prompt}{}", if typed { " " } else { "\n" })?;
        out.flush()?;
        let line = self.line()?;
        if typed && line.is_none() {
            writeln!(out)?;
        }
        Ok(line)
    }

    /// The next line without its ending; `None` at the end of the input. A line over the limit
    /// comes back as a remark that no command accepts, so that none acts on half of it.
    pub(crate) fn line(&mut self) -> io::Result<Option<String>> {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            unopened => unopened.insert(decoded_stdin()?),
        };
        let mut bytes = Vec::new();
        let length = reader.take(LINE_LIMIT).read_until(b'\n', &mut bytes)?;
        if length as u64 == LINE_LIMIT && !bytes.ends_with(b"\n") {
            reader.skip_until(b'\n')?;
            return Ok(Some(format!("(a_line_of_over_{LINE_LIMIT}_bytes)")));
        }
        let line = String::from_utf8_lossy(&bytes);
        Ok((length > 0).then(|| line.trim_start_matches('\u{feff}').trim_end().to_owned()))
    }
}

fn decoded_stdin() -> io::Result<Box<dyn BufRead>> {
    let mut stdin = BufReader::new(io::stdin());
    // The decoder waits for three bytes, which a short first answer never brings.
    Ok(match stdin.fill_buf()?.first() {
        Some(0xFE | 0xFF) => {
            Box::new(BufReader::new(encoding_rs_io::DecodeReaderBytes::new(stdin)))
        }
        _ => Box::new(stdin),
    })
}

/// The meaning of `yes`, `y`, `no` or `n`, in any letter case.
pub(crate) fn yes_or_no(word: &str) -> Option<bool> {
    match word.trim().to_lowercase().as_str() {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    }
}
