use gridfront_arena::{CLASS_MANIFEST, Checkup, Confinement, HandIn, PlayerSpec, Timing, discover};
use gridfront_rules::Seed;
use gridfront_rules::battle::{Briefing, Seat};

use crate::support::{Desk, PYTHON_STARTER, classic};

const JAVA_STARTER: &str = include_str!("../../starters/Bot.java");
#[cfg(unix)]
const C_STARTER: &str = include_str!("../../starters/bot.c");

fn assert_plays(desk: &Desk, name: &str) {
    let bot = desk.build(name, Confinement::new(&[]).ok()).expect(name);
    let checkup = Checkup::of(&PlayerSpec::bot(name, bot), &classic(), Timing::default()).unwrap();
    assert_eq!(checkup.fault, None, "{name}");
}

#[test]
fn bots_are_told_from_other_files() {
    let desk = Desk::new();
    for name in
        ["Ana María.PY", "bob/main.js", "bob/util.js", "notes.txt", "essay/report.pdf", ".DS_Store"]
    {
        desk.write(&format!("class/{name}"), "");
    }
    desk.write("class/team7/bot.toml", "Name = 'Kraken'\nrun = 'python3 x.py'");
    let names = || -> Vec<String> {
        let class = discover(&desk.path("class")).unwrap();
        let skipped: Vec<_> = class.skipped.iter().map(|file| file.path.clone()).collect();
        assert_eq!(skipped, [desk.path("class/essay"), desk.path("class/notes.txt")]);
        class.hand_ins.iter().map(|bot| bot.name().to_owned()).collect()
    };
    assert_eq!(names(), ["Ana María", "Kraken", "bob"]);
    desk.write(&format!("class/{CLASS_MANIFEST}"), "");
    assert_eq!(names(), ["Ana María", "bob", "team7"]);
}

#[test]
fn two_bots_of_one_name_are_both_named() {
    let desk = Desk::new();
    desk.write("ana.py", "");
    desk.write("ana/bot.c", "");
    let message = discover(&desk.path("")).unwrap_err().to_string();
    assert!(
        ["ana", "ana.py"].iter().all(|name| message.contains(desk.path(name).to_str().unwrap()))
    );
}

#[test]
fn a_fingerprint_follows_the_content_and_ignores_clutter() {
    let desk = Desk::new();
    let after_writing = |name: &str, content: &str| {
        desk.write(name, content);
        HandIn::open(&desk.path("ana")).unwrap().fingerprint().to_owned()
    };
    let first = after_writing("ana/bot.py", "one");
    assert_eq!(after_writing("ana/__pycache__/bot.pyc", "x"), first);
    assert_eq!(after_writing("ana/.git/HEAD", "x"), first);
    assert_ne!(after_writing("ana/bot.py", "two"), first);
}

#[test]
fn java_is_compiled_under_the_name_that_it_declares() {
    let desk = Desk::new();
    let main = JAVA_STARTER.replace("new Random()", "Dice.make(new Cup())");
    desk.write("ana/src/ana-2 (1).java", format!("\u{feff}package uni.lab;\r\n{main}"));
    desk.write(
        "ana/src/helper.java",
        "package uni.lab; public class Dice { public static void main(String[] test) {}
         static java.util.Random make(Cup cup) { return new java.util.Random(); } }",
    );
    desk.write("ana/src/small.java", "package uni.lab; class Cup {}");
    desk.write("ana/src/module-info.java", "module lab {}");
    desk.write("ana/test/BotTest.java", "import org.junit.Test; class BotTest {}");
    assert_plays(&desk, "ana");
}

#[test]
#[cfg(unix)]
fn hand_ins_play_however_they_are_laid_out() {
    let desk = Desk::new();
    let utf16 = format!("\u{feff}{PYTHON_STARTER}");
    desk.write(
        "powershell.py",
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    );
    desk.write("-option.py", PYTHON_STARTER);
    desk.write("wrapped/lab3/src/main.py", "import brain\nbrain.main()");
    desk.write("wrapped/lab3/src/brain.py", PYTHON_STARTER);
    desk.write("split/player.c", "int play(void);\nint main(void) { return play(); }");
    desk.write("split/brain.c", C_STARTER.replace("main(", "play("));
    desk.write("custom/lab/x.c", C_STARTER);
    desk.write(
        "custom/lab/bot.toml",
        "build = 'cc -o \"my bot\" *.c'\nrun = '\"./my bot\" --fast'",
    );
    desk.write("script", format!("#!/usr/bin/env python3\n{PYTHON_STARTER}"));
    desk.write("unnamed/player.py", PYTHON_STARTER);
    desk.write("unnamed/util.py", "");
    for name in ["powershell.py", "-option.py", "wrapped", "split", "custom", "script", "unnamed"] {
        assert_plays(&desk, name);
    }
}

#[test]
fn the_frozen_bot_toml_of_version_1_still_names_builds_and_runs() {
    let desk = Desk::new();
    desk.write("class/team/main.c", C_STARTER);
    desk.write("class/team/bot.toml", include_str!("../samples/bot-1.toml"));
    assert_eq!(discover(&desk.path("class")).unwrap().hand_ins[0].name(), "Kraken");
    assert_plays(&desk, "class/team");
}

#[test]
fn a_hand_in_that_cannot_be_built_says_why() {
    let desk = Desk::new();
    desk.write("vague/one.py", "");
    desk.write("vague/two.py", "");
    desk.write("typo/bot.toml", "name = 'x'\nrnu = 'python3 x.py'");
    desk.write("future/bot.toml", "version = 2");
    desk.write("exotic/bot.toml", "run = 'no-such-interpreter x'");
    desk.write("empty/bot.toml", "run = './bot'");
    desk.write("broken.c", "int main(void) { return x; }");
    for (name, cause) in [
        ("vague", "one.py or two.py"),
        ("typo", "bot.toml: line 2: unknown key `rnu`; did you mean `run`?"),
        ("future", "needs a newer Gridfront"),
        ("exotic", "`no-such-interpreter`, which is not on the PATH"),
        ("empty", "there is no `bot` to run"),
        ("broken.c", "broken.c:1:"),
    ] {
        let failure = desk.build(name, None).unwrap_err();
        assert!((failure.reason.clone() + &failure.output).contains(cause), "{failure:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_build_runs_once_and_its_output_is_kept() {
    let desk = Desk::new();
    let count = desk.path("count");
    desk.write(
        "ana/bot.toml",
        format!("build = 'echo x >> {count:?}; echo careful >&2'\nrun = 'true'"),
    );
    for _ in 0..2 {
        assert_eq!(desk.build("ana", None).unwrap().build_output(), "careful\n");
    }
    assert_eq!(std::fs::read_to_string(count).unwrap(), "x\n");
}

#[test]
fn a_bot_outlives_the_thread_that_started_it() {
    let desk = Desk::new();
    desk.write("ana.py", PYTHON_STARTER);
    let spec = PlayerSpec::bot("ana", desk.build("ana.py", Confinement::new(&[]).ok()).unwrap());
    let starter = std::thread::spawn(move || {
        let mut player = spec.player(Timing::default());
        player.start(&Briefing::new(classic(), Seat::First, Seed::new(1)));
        player.place().unwrap();
        player
    });
    let (mut player, mut salvo) = (starter.join().unwrap(), Vec::new());
    std::thread::sleep(std::time::Duration::from_millis(100));
    player.shoot(1, &mut salvo).unwrap();
    assert_eq!(salvo.len(), 1);
}
