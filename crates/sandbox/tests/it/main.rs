//! Running tools. Hand-ins and confinement are tested with real bots, in `gridfront-arena`.

use std::fs;
use std::time::{Duration, Instant};

use gridfront_sandbox::{Confinement, Jdk, Limits, Process, scratch_folder};

#[test]
fn java_is_compiled_and_answers_over_pipes() {
    let (jdk, confinement) = (Jdk::find().unwrap(), Confinement::new(&[]).ok());
    let (classes, patience) = (scratch_folder().unwrap(), Duration::from_secs(120));
    let source = "class Echo { public static void main(String[] words) throws Exception {
        System.out.println(System.in.read() + 1); } }";
    fs::write(classes.path().join("Echo.java"), source).unwrap();
    let compile = jdk.compiler().with(["-d", ".", "Echo.java"]);
    let compiler = Process::spawn(&compile, classes.path(), confinement.as_ref(), Limits::BUILD);
    let (_, ending) = compiler.unwrap().run_to_end(patience);
    assert!(ending.status.unwrap().success(), "{ending:?}");

    let run = jdk.runtime().with(["-cp"]).with([classes.path()]).with(["Echo"]);
    let (run, scratch) = (run.reading(classes.path()), scratch_folder().unwrap());
    let mut echo = Process::spawn(&run, scratch.path(), confinement.as_ref(), Limits::BOT).unwrap();
    echo.send(b"A", Instant::now() + patience).unwrap();
    assert_eq!(echo.run_to_end(patience).0, "66\n");
}
