//! Handing over to the full screen, and what is said when it closes.

use anyhow::Result;
use gridfront_tui::Start;

use crate::play::say_where;

/// How the full screen is drawn.
#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Look {
    /// Draw the full screen in plain ASCII (NO_COLOR turns its colours off)
    #[arg(long)]
    ascii: bool,
}

impl Look {
    /// Runs the full screen until the user leaves it.
    pub(crate) fn show(self, start: Start) -> Result<()> {
        self.show_against(start, None)
    }

    /// The same, for a game whose opponent was typed as `vs`.
    pub(crate) fn show_against(self, start: Start, vs: Option<&str>) -> Result<()> {
        let Some(parting) = gridfront_tui::run(start, self.ascii)? else { return Ok(()) };
        if let Some(ending) = &parting.ending {
            say!("{ending}")?;
        }
        say_where(
            parting.file.as_ref(),
            parting.save_failure.as_ref(),
            parting.ending.is_some(),
            vs,
        );
        if let Some(seed) = parting.seed {
            note!("The seed was {seed}.");
        }
        Ok(())
    }
}
