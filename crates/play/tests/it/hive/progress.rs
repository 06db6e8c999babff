use std::fs;

use gridfront_play::hive::{Progress, Session};
use gridfront_rules::Seed;

use super::{follow_hints, wait_to_the_end};

const SAMPLE: &str = include_str!("../../samples/hive-progress-v1.toml");

fn won(number: usize) -> Session {
    let mut session = Session::campaign(number).unwrap();
    follow_hints(&mut session);
    session
}

#[test]
fn the_frozen_sample_reads_and_writes_back_unchanged() {
    let progress: Progress = SAMPLE.parse().unwrap();
    assert_eq!((progress.campaign()[0].stars, progress.next_level()), (2, 2));
    assert_eq!((progress.sieges()[0].turns, progress.warnings), (61, false));
    assert_eq!(
        progress.to_string().lines().collect::<Vec<_>>(),
        SAMPLE.lines().collect::<Vec<_>>()
    );
}

#[test]
fn only_a_better_win_is_noted() {
    let mut progress: Progress = SAMPLE.parse().unwrap();
    let mut lost = Session::campaign(1).unwrap();
    wait_to_the_end(&mut lost);
    assert_eq!(
        [&lost, &won(1), &won(1)].map(|session| progress.note(session)),
        [false, true, false]
    );
    assert_eq!(progress.campaign()[0].stars, 3);
}

#[test]
fn the_ten_longest_sieges_are_kept_one_for_each_seed() {
    let mut progress: Progress = SAMPLE.parse().unwrap();
    for seed in (0..14).chain(0..14) {
        let mut siege = Session::siege(Seed::new(seed));
        wait_to_the_end(&mut siege);
        progress.note(&siege);
    }
    let sieges = progress.sieges();
    assert_eq!((sieges.len(), sieges[0].turns), (10, 61));
    assert!(sieges.is_sorted_by(|a, b| a.turns >= b.turns));
    assert_eq!(sieges.iter().filter(|best| best.seed == "7").count(), 1);
}

#[test]
fn two_windows_keep_each_others_wins() {
    let folder = tempfile::tempdir().unwrap();
    for number in [1, 2] {
        let mut window = Progress::default();
        window.note(&won(number));
        window.save_to(folder.path()).unwrap();
    }
    let (progress, notice) = Progress::load_from(folder.path()).unwrap();
    assert_eq!((progress.next_level(), notice), (3, None));
}

#[test]
fn a_damaged_file_is_set_aside_and_never_wiped() {
    let folder = tempfile::tempdir().unwrap();
    for (number, damage) in [(1, "version = 1\n[levels.first"), (2, "\0\0\0")] {
        fs::write(folder.path().join("hive-progress.toml"), damage).unwrap();
        let (progress, notice) = Progress::load_from(folder.path()).unwrap();
        let kept = format!("hive-progress.damaged-{number}.toml");
        assert!(progress == Progress::default() && notice.unwrap().contains(&kept));
        assert_eq!(fs::read_to_string(folder.path().join(kept)).unwrap(), damage);
    }
}
