//! The arguments and the progress bar of the commands that run bots.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use gridfront_arena::{Confinement, SERIES_LENGTH, Timing, Workshop, default_jobs};
use indicatif::{ProgressBar, ProgressStyle};

const HOUR_MS: i64 = 3_600_000;

/// A bot's time limits.
#[derive(clap::Args, Clone, Copy, Debug)]
pub(crate) struct TimeLimits {
    /// Milliseconds that a bot has for a move [default: 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=HOUR_MS))]
    move_ms: Option<u32>,
    /// Milliseconds more for a bot's first reply, to start up [default: 10000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=HOUR_MS))]
    start_ms: Option<u32>,
}

impl TimeLimits {
    pub(crate) fn timing(self) -> Timing {
        self.or(Timing::default())
    }

    /// The limits, with `usual` for those that were not given.
    pub(crate) fn or(self, usual: Timing) -> Timing {
        Timing {
            move_ms: self.move_ms.unwrap_or(usual.move_ms),
            start_ms: self.start_ms.unwrap_or(usual.start_ms),
        }
    }
}

/// How many things are done at once.
#[derive(clap::Args, Clone, Copy, Debug)]
pub(crate) struct Jobs {
    /// Series to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    /// The number of jobs, with a warning if bots that are `timed` would have to share cores.
    pub(crate) fn count(self, timed: bool) -> usize {
        let cores = default_jobs();
        let jobs = self.jobs.map_or(cores, usize::from);
        if timed && jobs > cores {
            note!(
                "Warning: --jobs {jobs} is more than this machine's {}, so bots may lose on time \
                 through no fault of their own.",
                gridfront_text::plural(cores, "core")
            );
        }
        jobs
    }
}

/// Whether other people's bots are confined.
#[derive(clap::Args, Clone, Copy, Debug)]
pub(crate) struct Guard {
    /// Let bots and their builds do all that you can: read your files, use the network
    #[arg(long)]
    unconfined: bool,
}

impl Guard {
    /// A workshop whose bots cannot read `private`. Says which protections are in force.
    pub(crate) fn workshop(self, private: &[&Path]) -> Result<Workshop> {
        let confinement = (!self.unconfined).then(|| Confinement::new(private)).transpose()?;
        match &confinement {
            Some(confinement) => {
                note!("Each bot is confined:\n  {}", confinement.protections().join("\n  "))
            }
            None => note!("Bots are NOT confined: they can read and change all your files."),
        }
        Ok(Workshop::new(confinement)?)
    }
}

pub(crate) fn series_length() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=i64::from(SERIES_LENGTH))
}

/// Reads a time such as `90s`, `20m` or `1.5h`.
pub(crate) fn duration(text: &str) -> Result<Duration, &'static str> {
    const WEEK: Duration = Duration::from_secs(7 * 24 * 3600);
    let text = text.trim().to_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let seconds_a_unit = match unit {
        "s" | "sec" | "second" | "seconds" => Some(1.0),
        "m" | "min" | "minute" | "minutes" => Some(60.0),
        "h" | "hour" | "hours" => Some(3600.0),
        _ => None,
    };
    let seconds =
        number.trim().parse::<f64>().ok().zip(seconds_a_unit).map(|(count, unit)| count * unit);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .filter(|time| !time.is_zero() && *time <= WEEK)
        .ok_or("write a time of up to a week with its unit, such as 90s, 20m or 2h")
}

/// A bar on standard error, if that is a terminal, with the time left. It vanishes when dropped.
pub(crate) fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::new(length).with_style(style);
    bar.enable_steady_tick(Duration::from_millis(500));
    bar
}
