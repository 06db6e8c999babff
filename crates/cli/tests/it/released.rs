//! The command line against samples of what the released binary took and printed.

use serde::Deserialize;
use serde_json::Value;

use crate::support::Home;

#[derive(Deserialize)]
struct Sample {
    run: String,
    #[serde(default)]
    input: String,
    /// One for each line. Where there are none, the run only prepares for the next.
    output: Vec<Value>,
}

/// The places where `new` lacks what `old` had, or holds a value that is not `alike`.
fn losses(place: &str, old: &Value, new: &Value, alike: fn(&Value, &Value) -> bool) -> Vec<String> {
    let within = |key: String, old, new: Option<&Value>| match new {
        Some(new) => losses(&format!("{place}.{key}"), old, new, alike),
        None => vec![format!("{place}.{key} is gone")],
    };
    match old {
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, old)| within(key.clone(), old, new.get(key))).collect()
        }
        Value::Array(items) => (0..)
            .zip(items)
            .flat_map(|(at, old)| within(at.to_string(), old, new.get(at)))
            .collect(),
        _ if alike(old, new) => Vec::new(),
        _ => vec![format!("{place} was {old}, and is {new}")],
    }
}

fn compare(samples: &str, alike: fn(&Value, &Value) -> bool) {
    let home = Home::new();
    for line in samples.lines() {
        let Sample { run, input, output } = serde_json::from_str(line).unwrap();
        let printed = home.run(&run, input);
        let lines = printed.lines().take(output.len());
        let printed: Value = lines.map(|line| line.parse::<Value>().unwrap()).collect();
        let lost = losses("output", &output.into(), &printed, alike);
        assert!(lost.is_empty(), "gridfront {run}: {lost:#?}");
    }
}

/// Arguments are read from the left, so a last `--help` stops the run once the rest is accepted.
#[test]
fn every_released_command_and_flag_is_still_accepted() {
    let home = Home::new();
    for line in include_str!("../samples/released-commands-0.1.0.txt").lines() {
        home.run(&format!("{line} --help"), "");
    }
}

#[test]
fn every_released_json_field_is_still_there_with_its_type() {
    compare(include_str!("../samples/released-json-0.1.0.jsonl"), |old, new| {
        old.is_null() || std::mem::discriminant(old) == std::mem::discriminant(new)
    });
}

#[test]
fn a_seed_gives_the_same_games_as_in_the_first_release() {
    compare(include_str!("../samples/seeded-games-0.1.0.jsonl"), Value::eq);
}
