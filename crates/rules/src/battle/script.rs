use std::fmt::Display;

use gridfront_text::TextError;

use super::{Briefing, Cell, Draft, Error, Event, Fleet, Halt, Move, Player};
use crate::words;

/// A player that makes a fixed list of moves, from the top in every game. Its end counts as
/// `exit`, after an `endput` if it has placed craft. A line that the rules refuse is an error, not
/// a forfeit.
#[derive(Clone, Debug)]
pub struct Script {
    source: String,
    moves: Vec<(usize, Move)>,
    next: usize,
    briefing: Option<Briefing>,
}

impl Script {
    /// Reads a move from each line of `text`. `source` names the script in later errors.
    pub fn parse(source: &str, text: &str) -> Result<Self, TextError> {
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !words(line).is_empty());
        let moves = lines
            .map(|(number, line)| match line.parse() {
                Ok(chosen) => Ok((number, chosen)),
                Err(why) => Err(TextError::on_line(number, why)),
            })
            .collect::<Result<_, _>>()?;
        Ok(Self { source: source.to_owned(), moves, next: 0, briefing: None })
    }

    fn take(&mut self) -> Result<Move, Halt> {
        self.next += 1;
        match self.moves.get(self.next - 1) {
            None | Some((_, Move::Exit)) => Err(Halt::Exit),
            Some((_, Move::Resign)) => Err(Halt::Resign),
            Some((_, chosen)) => Ok(chosen.clone()),
        }
    }

    /// Blames the line that was taken last.
    fn blame(&self, why: impl Display) -> Halt {
        let fault = TextError::on_line(self.moves[self.next - 1].0, why);
        Halt::Error(format!("{}: {fault}", gridfront_text::printable(&self.source)))
    }

    fn briefing(&self) -> Result<&Briefing, Halt> {
        self.briefing.as_ref().ok_or_else(|| Halt::Error("no game has started".into()))
    }
}

impl Player for Script {
    fn start(&mut self, briefing: &Briefing) {
        self.briefing = Some(briefing.clone());
        self.next = 0;
    }

    fn place(&mut self) -> Result<Fleet, Halt> {
        let mut draft = Draft::new(&self.briefing()?.rules);
        let mut dice = self.briefing()?.layout_seed.dice();
        loop {
            let upcoming = self.moves.get(self.next).map(|(_, chosen)| chosen);
            match (upcoming, draft.finish()) {
                (None | Some(Move::Exit), Ok(fleet)) => return Ok(fleet),
                (None, Err(why)) if !draft.craft().is_empty() => {
                    return Err(self.blame(format!(
                        "the script ends here and its craft are dropped, since {why}"
                    )));
                }
                _ => {}
            }
            match self.take()? {
                Move::EndPut => return draft.finish().map_err(|why| self.blame(why)),
                chosen => draft.apply(&chosen, &mut dice).map_err(|why| self.blame(why))?,
            }
        }
    }

    fn shoot(&mut self, count: usize, salvo: &mut Vec<Cell>) -> Result<(), Halt> {
        let grid = self.briefing()?.rules.grid();
        for _ in 0..count {
            let Move::Shoot(at) = self.take()? else {
                return Err(self.blame(Error::AlreadyPlaced));
            };
            salvo.push(grid.cell(at).map_err(|why| self.blame(why))?);
        }
        Ok(())
    }

    fn observe(&mut self, _: Event<'_>) {}

    fn must_repeat(&self) -> bool {
        true
    }
}
