//! Values one at a time, however they are spread over lines.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};

use gridfront_text::excerpt;

use crate::input::Input;

#[derive(Default)]
pub(super) struct Values {
    input: Input,
    waiting: VecDeque<String>,
}

impl Values {
    /// Asks until a number from 0 to `most` is given; `None` at the end of the input.
    pub(super) fn number(&mut self, prompt: &str, most: usize) -> io::Result<Option<usize>> {
        let wanted = if most == 0 { "0".to_owned() } else { format!("a number from 0 to {most}") };
        self.ask(prompt, &wanted, |word| word.parse().ok().filter(|&number| number <= most))
    }

    /// Asks until the answer is yes or no. The end of the input is a no.
    pub(super) fn yes(&mut self, prompt: &str) -> io::Result<bool> {
        Ok(self.ask(prompt, "yes or no", crate::input::yes_or_no)?.unwrap_or(false))
    }

    fn ask<T>(
        &mut self,
        prompt: &str,
        wanted: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> io::Result<Option<T>> {
        let mut retype = false;
        loop {
            while retype || self.waiting.is_empty() {
                let Some(line) = self.input.ask(prompt)? else { return Ok(None) };
                // So that another console's moves can be pasted as it printed them.
                let line = line.replace([',', '(', ')'], " ");
                for word in gridfront_rules::words(&line).into_iter().rev() {
                    self.waiting.push_front(word.to_owned());
                    retype = false;
                }
            }
            let word = self.waiting.pop_front().unwrap_or_default();
            if let Some(value) = read(&word) {
                return Ok(Some(value));
            }
            say!("`{}` cannot be right: it must be {wanted}.", excerpt(&word))?;
            // The rest of a person's line was meant for the later questions.
            retype = io::stdin().is_terminal();
        }
    }
}
