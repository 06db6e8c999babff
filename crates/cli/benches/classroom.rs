//! A made-up class of 120 from download to gradebook, in each site's layout.
//!
//! `cargo bench -p gridfront --bench classroom [-- moodle|canvas|github... [--games=N]]`

use std::fs;
use std::io::{self, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gridfront_classroom::made_up::{self, Site};

const STUDENTS: usize = 120;
const TARGET: Duration = Duration::from_secs(600);
const SITES: [(&str, Site); 3] =
    [("moodle", Site::Moodle), ("canvas", Site::Canvas), ("github", Site::GitHub)];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let games = arguments.iter().find(|argument| argument.starts_with("--games="));
    let chosen: Vec<_> =
        SITES.into_iter().filter(|(name, _)| arguments.iter().any(|one| one == name)).collect();
    for (_, site) in if chosen.is_empty() { SITES.into() } else { chosen } {
        run_class(site, games.map_or("", String::as_str))?;
    }
    Ok(())
}

fn run_class(site: Site, games: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let students = made_up::students(STUDENTS);
    let download = made_up::write_download(&students, site, folder.path())?;
    let download = download.strip_prefix(folder.path())?.display();
    let started = Instant::now();
    for line in [
        format!("import {download} bots --roster roster.csv"),
        format!("grade bots --game classic --seed 1 {games}"),
        "feedback bots.grades.json feedback".to_owned(),
    ] {
        let (wall, cpu) = (Instant::now(), children_cpu_seconds());
        let output = Command::new(env!("CARGO_BIN_EXE_gridfront"))
            .arg("league")
            .args(line.split_whitespace())
            .current_dir(folder.path())
            .env("GRIDFRONT_HOME", folder.path().join("data"))
            .output()?;
        ensure!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        let (wall, cpu) = (wall.elapsed().as_secs_f64(), children_cpu_seconds() - cpu);
        writeln!(io::stdout(), "{site:16?} {wall:6.1} s, {cpu:6.1} s of CPU  {line}")?;
    }
    let took = started.elapsed();
    let gradebook = fs::read_to_string(folder.path().join("feedback/gradebook.csv"))?;
    ensure!(
        gradebook.lines().count() == 1 + STUDENTS,
        "the gradebook lacks a row for each student"
    );
    let placed =
        gradebook.lines().filter(|row| row.contains("between") || row.contains("level with"));
    let cut_short = gradebook.matches("had time for only").count();
    writeln!(
        io::stdout(),
        "{site:16?} {:6.1} s in all, against {} s; {} bots placed, {cut_short} cut short",
        took.as_secs_f64(),
        TARGET.as_secs(),
        placed.count()
    )?;
    Ok(())
}

/// The time of all the processes that have been waited for. Only Linux tells it.
fn children_cpu_seconds() -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    let Ok(stat) = fs::read_to_string("/proc/self/stat") else { return f64::NAN };
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let user_and_system = after_name.split_whitespace().skip(13).take(2);
    user_and_system.filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / TICKS_A_SECOND
}
