use std::net::TcpListener;

use crate::support::Home;

#[test]
fn a_taken_port_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let message = Home::new().fail(&format!("serve --port {port}"));
    assert!(message.contains(&format!("port {port} is taken")), "{message}");
}

#[test]
fn what_cannot_be_served_is_refused_at_the_start() {
    let home = Home::new();
    home.write("copy.toml", home.run("rules classic", ""));
    home.write("empty/notes.txt", "no bots");
    home.write("old/libraries/version.txt", "0.0.1");
    for (flags, cause) in [
        ("--site empty", "empty: this is not the folder of Gridfront's site"),
        ("--site old", "old: this site is of Gridfront 0.0.1"),
        ("--league nowhere/class.db", "class.db: no such file"),
        ("--rules copy.toml", "another game has that name"),
        ("--store copy.toml", "not a database"),
        ("--bots empty --unconfined", "no bot"),
    ] {
        let message = home.fail(&format!("serve --port 0 {flags}"));
        assert!(message.contains(cause), "{message}");
    }
    home.command("serve --public-url games.example").assert().code(2);
}

#[test]
fn a_record_becomes_a_gif_and_no_file_is_overwritten() {
    let home = Home::new();
    home.run("play classic --seed 1 --record game", "put random\nendput\nshoot 0 0\n");
    home.run("replay game --gif game.gif", "");
    assert!(std::fs::read(home.path("game.gif")).unwrap().starts_with(b"GIF89a"));
    assert!(home.fail("replay game --gif game").contains("exists already"));
}
