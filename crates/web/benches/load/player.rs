//! People who play one game after another, as the pages would.

use std::collections::HashSet;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use gridfront_rules::battle::{Move, RuleSet};
use gridfront_rules::{Dice, Seed};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use crate::client::{Client, Fallible};

#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub(crate) address: SocketAddr,
    /// The mean time that a person thinks before a move.
    pub(crate) thinking: Duration,
    pub(crate) measure_from: Instant,
    pub(crate) end: Instant,
}

#[derive(Default)]
pub(crate) struct Samples {
    pub(crate) moves: Vec<Duration>,
    pub(crate) pings: Vec<Duration>,
    pub(crate) games_finished: usize,
}

impl Samples {
    pub(crate) fn add(&mut self, other: Self) {
        self.moves.extend(other.moves);
        self.pings.extend(other.pings);
        self.games_finished += other.games_finished;
    }
}

#[derive(Deserialize)]
struct State {
    token: String,
    tag: String,
    seq: u32,
    seat: usize,
    phase: String,
    shots_due: usize,
    invite: Option<String>,
    sides: [Side; 2],
}

#[derive(Deserialize)]
struct Side {
    ready: bool,
    waters: Waters,
}

#[derive(Deserialize)]
struct Waters {
    marks: Vec<Mark>,
}

#[derive(Deserialize)]
struct Mark {
    at: Vec<i32>,
}

struct Person {
    client: Client,
    dice: Dice,
    plan: Plan,
    samples: Samples,
}

impl Person {
    async fn new(plan: Plan, seed: Seed) -> Fallible<Self> {
        let client = Client::connect(plan.address).await?;
        Ok(Self { client, dice: seed.dice(), plan, samples: Samples::default() })
    }

    async fn think(&mut self) {
        if !self.plan.thinking.is_zero() {
            tokio::time::sleep(self.plan.thinking.mul_f64(self.dice.fraction())).await;
        }
    }

    fn choose(&mut self, rules: &RuleSet, state: &State) -> Vec<String> {
        if state.phase == "placing" {
            return vec!["put random".into(), "endput".into()];
        }
        let marks = &state.sides[1 - state.seat].waters.marks;
        let known: HashSet<&[i32]> = marks.iter().map(|mark| &mark.at[..]).collect();
        let cells = rules.grid().cells().map(|cell| rules.grid().coordinate(cell));
        let mut open: Vec<_> = cells.filter(|at| !known.contains(at.components())).collect();
        self.dice.shuffle(&mut open);
        open.iter().take(state.shots_due).map(|&at| Move::Shoot(at).to_string()).collect()
    }

    /// Plays until the game or the time is over. Before each move comes a request for the cheapest
    /// route, on the same connection and after as long a pause.
    async fn play(&mut self, rules: &RuleSet, mut state: State) -> Fallible<()> {
        let game = format!("games/{}", state.token);
        while state.phase != "over" {
            if state.shots_due == 0 && state.sides[state.seat].ready {
                if Instant::now() > self.plan.end {
                    // The friend may have left at the end with the first shot still to fire.
                    return Ok(());
                }
                state = self.client.ask(&format!("{game}?wait={}", state.tag), None).await?;
                continue;
            }
            self.think().await;
            self.client.ask::<IgnoredAny>("health", None).await?;
            let ping = self.client.took;
            self.think().await;
            let is_late = Instant::now() > self.plan.end;
            let moves = if is_late { vec!["resign".into()] } else { self.choose(rules, &state) };
            let play = json!({ "seq": state.seq, "moves": moves });
            let answer = self.client.ask(&format!("{game}/moves"), Some(play)).await;
            if Instant::now() > self.plan.end {
                // The friend may have resigned first, and then this move is rightly refused.
                return Ok(());
            }
            state = answer?;
            if Instant::now() > self.plan.measure_from {
                self.samples.moves.push(self.client.took);
                self.samples.pings.push(ping);
            }
        }
        self.samples.games_finished +=
            usize::from(state.seat == 0 && Instant::now() < self.plan.end);
        Ok(())
    }
}

/// Keeps one game going for the length of the plan.
pub(crate) async fn table(
    plan: Plan,
    rules: RuleSet,
    opponent: &str,
    seed: Seed,
) -> Fallible<Samples> {
    let mut host = Person::new(plan, seed).await?;
    host.think().await;
    while Instant::now() < plan.end {
        let wish = json!({ "game": rules.name(), "opponent": opponent });
        let state: State = host.client.ask("games", Some(wish)).await?;
        let Some(invitation) = &state.invite else {
            host.play(&rules, state).await?;
            continue;
        };
        let mut guest = Person::new(plan, seed.derive("guest", 0)).await?;
        let join = format!("games/{invitation}/join");
        let seat = guest.client.ask(&join, Some(json!({ "key": "guest" }))).await?;
        let both = async { tokio::try_join!(host.play(&rules, state), guest.play(&rules, seat)) };
        both.await?;
        host.samples.add(guest.samples);
    }
    Ok(host.samples)
}
