//! Checks every variant that has one bug. Name courses as arguments to check only those.
#![allow(clippy::print_stdout)]

#[path = "../tests/it/solutions.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod solutions;

use std::process::ExitCode;
use std::time::Instant;

use gridfront_course::Course;

fn main() -> ExitCode {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let mut all_named = true;
    for course in Course::NAMES {
        let mut bugs = solutions::bugs(course);
        bugs.retain(|bug| {
            chosen.is_empty() || chosen.iter().any(|it| it == course || *it == bug.rule)
        });
        let (mut named, mut alone, mut slowest) = (0, 0, 0.0_f64);
        for bug in &bugs {
            let start = Instant::now();
            let report = solutions::check(course, &solutions::solution(course, &bug.edits));
            slowest = slowest.max(start.elapsed().as_secs_f64());
            let ids: Vec<&str> = report.faults.iter().map(|fault| &*fault.id).collect();
            named += usize::from(ids.first() == Some(&&*bug.rule));
            alone += usize::from(ids.len() == 1);
            let verdict = if ids == [&bug.rule] { "" } else { "  <- not just that bug" };
            println!("{:5.1}  {}: {}{verdict}", report.score, bug.what, ids.join(", "));
        }
        let count = bugs.len();
        println!(
            "{course}: of {count} bugs, {named} are named first and {alone} give one fault; the \
             slowest check took {slowest:.1} s\n"
        );
        all_named &= named == count;
    }
    if all_named { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
