//! What differs from one computer to the next: `doctor`, and bots written on another system.

use crate::support::Home;

fn said(run: &assert_cmd::assert::Assert) -> String {
    let output = run.get_output();
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

fn starter(home: &Home) -> String {
    home.run("bot new python starter", "");
    home.read("starter/bot.py")
}

#[test]
fn the_doctor_plays_a_bot_in_every_language_and_leaves_nothing_behind() {
    let home = Home::new();
    let report = home.run("doctor", "");
    for name in ["Saves", "Scratch", "Python", "Java", "JavaScript", "C", "Rust"] {
        assert!(report.contains(&format!("\n  ok  {name} ")), "{name}: {report}");
    }
    assert_eq!(home.path("data").read_dir().unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn the_doctor_tells_a_missing_language_from_a_broken_one() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    home.write(
        "bin/cc",
        "#!/bin/sh\n[ $1 = --version ] && echo cc 1.0 && exit\necho no stdio.h; exit 1",
    );
    std::fs::set_permissions(home.path("bin/cc"), PermissionsExt::from_mode(0o755)).unwrap();
    let report = said(&home.command("doctor").env("PATH", home.path("bin")).assert().success());
    for expected in
        ["NO  Python       none that works", "rustup.rs", "NO  C            cc 1.0", "no stdio.h"]
    {
        assert!(report.contains(expected), "{expected}: {report}");
    }
}

#[test]
fn the_doctor_says_how_to_mend_a_folder() {
    let home = Home::new();
    home.write("data", "a file is in the way");
    let report = said(&home.command("doctor").assert().code(1));
    assert!(report.contains("NO  Saves") && report.contains("set GRIDFRONT_HOME"), "{report}");
}

#[test]
fn without_confinement_a_check_warns_of_what_it_would_refuse() {
    let home = Home::new();
    let check = |bot: &str| {
        let command = format!("bot check {bot} --game classic --unconfined --move-ms 20000");
        said(&home.command(&command).assert().success())
    };
    home.write("mine/bot.py", starter(&home));
    home.write("mine/data/weights.txt", "1 2 3");
    let lines = [
        ("import os, socket", "`socket` uses the network"),
        (r"open(r'C:\Users\ada\w.txt')", r"`C:\Users\ada\w.txt` is outside"),
        ("open('/Users/ada/w.txt')", "`/Users/ada/w.txt` is outside"),
        ("open('../w.txt')", "`../w.txt` is outside"),
        ("import msvcrt", "`msvcrt` exists only on Windows"),
        (
            r#"open("Data\\weights.txt")"#,
            r"on Linux, `Data\\weights.txt` must be written `data/weights.txt`",
        ),
        ("open('./data/weights.txt')  # as it should be", ""),
        (r"print('x:\n', 'A:\t', '...', 'https://example.org')", ""),
        ("# import requests", ""),
    ];
    home.write("mine/extras.py", lines.map(|(line, _)| line).join("\r\n"));
    let warned = check("mine");
    for ((_, warning), number) in lines.iter().zip(1..) {
        let expected = format!("extras.py, line {number}: {warning}");
        assert_eq!(warned.contains(&expected), !warning.is_empty(), "{expected}: {warned}");
    }
    assert!(!check("starter").contains("Warning"));
}

#[test]
fn a_bot_toml_from_windows_works_on_every_system() {
    let home = Home::new();
    let check = |manifest: &str| {
        home.write("mine/bot.toml", manifest);
        home.command("bot check mine --game classic --move-ms 20000").assert()
    };
    home.write("mine/src/bot.py", starter(&home));
    home.run("bot new c mine", "");
    check(r"run = 'py -3 src\bot.py'").success();
    check(r"run = 'python.exe .\src\bot.py'").success();
    check("build = 'gcc -o kraken.exe bot.c'\nrun = 'kraken'").success();
    check("build = 'gcc -o kraken bot.c'\nrun = '.\\kraken.exe'").success();
    for run in [r"python src\bot.py", r".\kraken", r"C:\Users\ada\kraken"] {
        let refusal = said(&check(&format!("run = \"{run}\"")).code(1));
        assert!(refusal.contains("write paths with /"), "{refusal}");
    }
}
