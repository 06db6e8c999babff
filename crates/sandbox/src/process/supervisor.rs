//! The process between the referee and a bot, which sees to it that nothing of the bot survives.
//!
//! The supervisor takes orders from a control socket. When the bot exits, it is told to end it, or
//! the other end closes (as it does however the referee dies), it kills all its descendants.
//! On Linux it adopts orphans, so leaving the process group is no escape.
//!
//! It is a fork of a program with threads, so it must not allocate or take a lock.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_int};
use std::io::{self, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Mutex;
use std::time::Duration;
use std::{mem, ptr};

use crate::confine::Restrictions;

/// Where the supervisor keeps the control socket, its only open file.
const CONTROL: RawFd = 0;

/// Starts `command` under a supervisor; gives the supervisor and the referee's end of the control socket.
pub(super) fn spawn(
    mut command: Command,
    scratch: &Path,
    restrictions: Option<Restrictions>,
) -> io::Result<(Child, UnixStream)> {
    // macOS opens a pipe and marks it close-on-exec in two steps. A bot that another thread
    // started in between would inherit it, and hold it open.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = cfg!(target_os = "macos").then(|| ONE_AT_A_TIME.lock());
    let (ours, theirs) = UnixStream::pair()?;
    // An unconfined bot can suspend its supervisor, which then takes no orders.
    ours.set_write_timeout(Some(Duration::from_secs(30)))?;
    let scratch = CString::new(scratch.as_os_str().as_bytes())?;
    let split = move || {
        // In a group of its own it hears no Ctrl-C. A session would do too, but Linux schedules
        // sessions apart, which makes every move a quarter slower.
        rustix::process::setpgid(None, None)?;
        adopt_orphans()?;
        // SAFETY: this process has one thread, and both sides go on with system calls alone.
        match unsafe { libc::fork() } {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                rustix::process::setpgid(None, None)?;
                restrictions.as_ref().map_or(Ok(()), Restrictions::apply)?;
                die_with_parent()
            }
            bot => keep(bot, theirs.as_raw_fd(), &scratch),
        }
    };
    // SAFETY: `split` neither allocates nor locks.
    unsafe { command.pre_exec(split) };
    Ok((command.spawn()?, ours))
}

/// What the referee asks of a supervisor. Only the supervisor can signal the bot safely, since it
/// alone knows when the bot's number passes to another process.
#[derive(Clone, Copy)]
pub(super) enum Order {
    End,
    Pause,
    Resume,
}

impl Order {
    pub(super) fn give(self, mut control: &UnixStream) {
        // A supervisor that has gone has ended its bot already.
        let _ = control.write(&[self as u8]);
    }
}

fn keep(bot: libc::pid_t, control: RawFd, scratch: &CStr) -> ! {
    // SAFETY: nothing in this process uses a descriptor again, save `CONTROL`.
    unsafe {
        libc::dup2(control, CONTROL);
        close_all_from(CONTROL + 1);
    }
    let referee_died = await_end(bot);
    kill_descendants(bot);
    if referee_died {
        let arguments = [c"rm".as_ptr(), c"-rf".as_ptr(), scratch.as_ptr(), ptr::null()];
        // SAFETY: the arguments are C strings, and a null pointer ends them.
        unsafe { libc::execv(c"/bin/rm".as_ptr(), arguments.as_ptr()) };
    }
    // SAFETY: leaves without running the referee's exit handlers.
    unsafe { libc::_exit(0) }
}

/// Obeys orders until the bot exits or is to be ended; true if the referee has died.
fn await_end(bot: libc::pid_t) -> bool {
    extern "C" fn wake(_: c_int) {}
    // SAFETY: every pointer is to a local, and all zeros is a valid value of these C types.
    unsafe {
        let mut signals: libc::sigset_t = mem::zeroed();
        libc::sigfillset(&mut signals);
        libc::sigprocmask(libc::SIG_SETMASK, &signals, ptr::null_mut());
        libc::sigdelset(&mut signals, libc::SIGCHLD);
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = wake as extern "C" fn(c_int) as libc::sighandler_t;
        action.sa_flags = libc::SA_NOCLDSTOP;
        libc::sigaction(libc::SIGCHLD, &action, ptr::null_mut());
        loop {
            let mut status: c_int = 0;
            match libc::waitpid(-1, &mut status, libc::WNOHANG) {
                ended if ended == bot => {
                    return libc::write(CONTROL, (&raw const status).cast(), size_of::<c_int>())
                        < 0;
                }
                1.. => continue,
                _ => {}
            }
            let mut readable: libc::fd_set = mem::zeroed();
            libc::FD_SET(CONTROL, &mut readable);
            let none = ptr::null_mut();
            if libc::pselect(CONTROL + 1, &mut readable, none, none, ptr::null(), &signals) > 0 {
                let mut order = 0u8;
                match libc::read(CONTROL, (&raw mut order).cast(), 1) {
                    ..1 => return true,
                    _ if order == Order::Pause as u8 => libc::kill(-bot, libc::SIGSTOP),
                    _ if order == Order::Resume as u8 => libc::kill(-bot, libc::SIGCONT),
                    _ => return false,
                };
            }
        }
    }
}

fn kill_descendants(bot: libc::pid_t) {
    // SAFETY: plain system calls; the bot leads a group of its own.
    unsafe {
        libc::kill(-bot, libc::SIGKILL);
        // It may have left the group, or be too young to have one.
        if libc::waitpid(bot, ptr::null_mut(), libc::WNOHANG) == 0 {
            libc::kill(bot, libc::SIGKILL);
            libc::waitpid(bot, ptr::null_mut(), 0);
        }
        // Each death hands the supervisor the next generation.
        while kill_children() && libc::waitpid(-1, ptr::null_mut(), 0) > 0 {
            while libc::waitpid(-1, ptr::null_mut(), libc::WNOHANG) > 0 {}
        }
    }
}

/// Kills the supervisor's own children; false if there are none, or the system does not list them.
fn kill_children() -> bool {
    use rustix::fs::{Mode, OFlags};
    use rustix::process::{Pid, Signal, kill_process};

    let mut list = [0; 4096];
    let length = rustix::fs::open(c"/proc/thread-self/children", OFlags::RDONLY, Mode::empty())
        .and_then(|file| rustix::io::read(file, &mut list))
        .unwrap_or(0);
    // A number that the buffer cut short has no space after it, and waits for the next round.
    let children = list[..length].split_inclusive(|&byte| byte == b' ').filter_map(|word| {
        Pid::from_raw(str::from_utf8(word.strip_suffix(b" ")?).ok()?.parse().ok()?)
    });
    children.filter(|&child| kill_process(child, Signal::KILL).is_ok()).count() > 0
}

/// # Safety
/// No descriptor from `first` up may be used afterwards.
unsafe fn close_all_from(first: RawFd) {
    // SAFETY: the caller gives the descriptors up.
    unsafe {
        #[cfg(target_os = "linux")]
        if libc::syscall(libc::SYS_close_range, first, u32::MAX, 0) == 0 {
            return;
        }
        for descriptor in first..libc::sysconf(libc::_SC_OPEN_MAX).clamp(1024, 65_536) as RawFd {
            libc::close(descriptor);
        }
    }
}

fn adopt_orphans() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        // Under its own name it outlasts a `killall gridfront`, and cleans up after it.
        rustix::thread::set_name(c"bot-supervisor")?;
    }
    Ok(())
}

fn die_with_parent() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    Ok(())
}
