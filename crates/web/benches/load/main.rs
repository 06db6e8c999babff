//! 500 games at once against a server in a process of its own: `cargo bench -p gridfront-web`.

mod client;
mod player;

use std::io::{BufRead, BufReader, Read, Write, stdin, stdout};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use gridfront_rules::Seed;
use gridfront_rules::battle::RuleSet;
use gridfront_web::{Server, Settings};

use client::Fallible;
use player::{Plan, Samples};

const GAMES: usize = 500;
const OPPONENTS: [&str; 5] = ["hunter", "captain", "friend", "captain", "admiral"];
const WARM_UP: Duration = Duration::from_secs(10);
const LENGTH: Duration = Duration::from_secs(40);
/// The mean milliseconds of thought before a move: brisk people, and then none at all.
const PACES: [u64; 2] = [1000, 0];
/// Tells this program to be the server, and where to keep the games.
const STORE: &str = "GRIDFRONT_BENCH_STORE";

fn main() -> Fallible<()> {
    match std::env::var_os(STORE) {
        Some(store) => serve(Settings::new(store.into())),
        None => PACES.into_iter().try_for_each(|pace| measure(Duration::from_millis(pace))),
    }
}

fn serve(mut settings: Settings) -> Fallible<()> {
    // All the players share one address.
    settings.limits.rate = u32::MAX;
    let server = Server::start(settings)?;
    writeln!(stdout(), "{}", server.local_address())?;
    std::thread::spawn(move || server.run());
    // The input ends when the benchmark does, however that happens.
    Ok(stdin().read_to_end(&mut Vec::new()).map(drop)?)
}

fn measure(thinking: Duration) -> Fallible<()> {
    let folder = tempfile::tempdir()?;
    let mut server = Command::new(std::env::current_exe()?)
        .env(STORE, folder.path().join("games.db"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut address = String::new();
    BufReader::new(server.stdout.take().ok_or("no output")?).read_line(&mut address)?;
    let measure_from = Instant::now() + WARM_UP;
    let plan = Plan {
        address: address.trim().parse()?,
        thinking,
        measure_from,
        end: measure_from + LENGTH,
    };

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (mut samples, errors) = runtime.block_on(play_all(plan));
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown");
    server.wait()?;

    let ([move_median, move_tail], [ping_median, ping_tail]) =
        (percentiles(&mut samples.moves)?, percentiles(&mut samples.pings)?);
    let rate = samples.moves.len() as f64 / LENGTH.as_secs_f64();
    let mut out = stdout();
    writeln!(out, "{GAMES} games, {} ms of thought before a move", thinking.as_millis())?;
    writeln!(out, "  {rate:.0} moves a second, {} games finished", samples.games_finished)?;
    writeln!(out, "  a move:  median {move_median:.2} ms, 99th percentile {move_tail:.2} ms")?;
    writeln!(out, "  health:  median {ping_median:.2} ms, 99th percentile {ping_tail:.2} ms")?;
    writeln!(out, "  ratio of the 99th percentiles: {:.1}", move_tail / ping_tail)?;
    writeln!(out, "  the server's peak memory: {}", peak.trim())?;
    writeln!(out, "  errors: {} {}", errors.len(), errors.first().map_or("", String::as_str))?;
    Ok(())
}

async fn play_all(plan: Plan) -> (Samples, Vec<String>) {
    let rule_sets: Vec<RuleSet> = RuleSet::builtin_names().filter_map(RuleSet::builtin).collect();
    let mut tables = tokio::task::JoinSet::new();
    for index in 0..GAMES {
        let (rules, opponent) =
            (&rule_sets[index % rule_sets.len()], OPPONENTS[index % OPPONENTS.len()]);
        tables.spawn(player::table(plan, rules.clone(), opponent, Seed::new(index as u128)));
    }
    let (mut all, mut errors) = (Samples::default(), Vec::new());
    for result in tables.join_all().await {
        match result {
            Ok(samples) => all.add(samples),
            Err(error) => errors.push(error.to_string()),
        }
    }
    (all, errors)
}

/// The median and the 99th percentile, in milliseconds.
fn percentiles(times: &mut [Duration]) -> Fallible<[f64; 2]> {
    if times.is_empty() {
        return Err("no move was made".into());
    }
    times.sort_unstable();
    Ok([50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1000.0))
}
