//! The program has no way to panic on request, so this test runs itself in a pseudo-terminal.

use std::env;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::app::App;
use crate::waiting::Waiting;

#[test]
fn the_terminal_is_given_back_after_a_panic() {
    if env::var_os("GRIDFRONT_TEST_PANIC").is_some() {
        let screen = Waiting::on("Working", || {
            std::thread::sleep(std::time::Duration::from_millis(300));
            panic!("a job went wrong")
        });
        _ = crate::terminal::run(App::new(Box::new(screen), super::FULL));
        return;
    }
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let before = pty.master.get_termios();
    let mut command = CommandBuilder::new(env::current_exe().unwrap());
    command.args(["given_back_after_a_panic", "--nocapture"]);
    command.env("GRIDFRONT_TEST_PANIC", "1");
    command.env("RUST_BACKTRACE", "0");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut output = Vec::new();
    pty.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
    assert!(!child.wait().unwrap().success());

    let mut terminal = vt100::Parser::default();
    terminal.process(&output);
    let screen = terminal.screen();
    assert!(String::from_utf8_lossy(&output).contains("\x1b[?1049h"), "it never took over");
    assert!(screen.contents().contains("a job went wrong"), "{}", screen.contents());
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert_eq!(pty.master.get_termios(), before);
}
