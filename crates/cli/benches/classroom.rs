//! A made-up class from download to gradebook, in each site's layout.
//!
//! `cargo bench -p gridfront --bench classroom [-- SITE... [--games=N] [--students=N]]`

use std::fs;
use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gridfront_classroom::made_up::{self, Site};

const USUAL_STUDENTS: usize = 120;

/// For the usual class.
const TARGET: Duration = Duration::from_secs(600);

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let games = arguments.iter().find(|argument| argument.starts_with("--games="));
    let size = arguments.iter().find_map(|argument| argument.strip_prefix("--students="));
    let size = size.map_or(Ok(USUAL_STUDENTS), str::parse)?;
    let chosen: Vec<_> =
        Site::ALL.into_iter().filter(|site| arguments.contains(&site.key())).collect();
    for site in if chosen.is_empty() { Site::ALL.into() } else { chosen } {
        run_class(site, size, games.map_or("", String::as_str))?;
    }
    Ok(())
}

fn run_class(site: Site, size: usize, games: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let students = made_up::students(size);
    let download = made_up::write_download(&students, site, folder.path())?;
    let download = download.strip_prefix(folder.path())?.display();
    let (site, started) = (site.key(), Instant::now());
    for line in [
        format!("import {download} bots --roster roster.csv"),
        format!("grade bots --game classic --seed 1 {games}"),
        "feedback bots.grades.json feedback".to_owned(),
        "similar bots.grades.json".to_owned(),
    ] {
        let (wall, cpu) = (Instant::now(), children_cpu_seconds());
        let mut child = Command::new(env!("CARGO_BIN_EXE_gridfront"))
            .arg("league")
            .args(line.split_whitespace())
            .current_dir(folder.path())
            .env("GRIDFRONT_HOME", folder.path().join("data"))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let memory = peak_mebibytes(&mut child)?;
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        let (wall, cpu) = (wall.elapsed().as_secs_f64(), children_cpu_seconds() - cpu);
        writeln!(
            io::stdout(),
            "{site:12} {wall:6.1} s, {cpu:6.1} s of CPU, {memory:4} MiB  {line}"
        )?;
    }
    let took = started.elapsed();
    let gradebook = fs::read_to_string(folder.path().join("feedback/gradebook.csv"))?;
    ensure!(gradebook.lines().count() == 1 + size, "the gradebook lacks a row for each student");
    let placed =
        gradebook.lines().filter(|row| row.contains("between") || row.contains("level with"));
    let cut_short = gradebook.matches("had time for only").count();
    writeln!(
        io::stdout(),
        "{site:12} {:6.1} s in all, against {} s; {} bots placed, {cut_short} cut short",
        took.as_secs_f64(),
        TARGET.as_secs(),
        placed.count()
    )?;
    Ok(())
}

/// The most memory that a process itself holds, as last seen before it ends. Only Linux tells it.
fn peak_mebibytes(child: &mut Child) -> io::Result<u64> {
    let mut peak = 0;
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak = line.and_then(|kibibytes| kibibytes.trim().parse().ok()).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(peak >> 10)
}

/// The time of all the processes that have been waited for. Only Linux tells it.
fn children_cpu_seconds() -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    let Ok(stat) = fs::read_to_string("/proc/self/stat") else { return f64::NAN };
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let user_and_system = after_name.split_whitespace().skip(13).take(2);
    user_and_system.filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / TICKS_A_SECOND
}
