//! A process's standard error, read as it comes.

use std::io::{self, Read};
use std::process::ChildStderr;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use gridfront_text::Log;

/// For the thread that reads a pipe to catch up. A program that never stops writing outruns it.
const WAIT: Duration = Duration::from_micros(200);
#[cfg(unix)]
const MOST_WAITS: u32 = 500;

/// Empties a pipe into a [`Log`], so that its writer never blocks.
pub(super) struct LogReader {
    logs: Arc<Mutex<Logs>>,
    ended: Receiver<()>,
    /// A second handle, which tells whether bytes are still waiting.
    #[cfg(unix)]
    pipe: std::os::fd::OwnedFd,
}

#[derive(Default)]
struct Logs {
    whole: Log,
    /// What has come since it was last taken.
    recent: Log,
}

fn lock(logs: &Mutex<Logs>) -> MutexGuard<'_, Logs> {
    logs.lock().unwrap_or_else(PoisonError::into_inner)
}

impl LogReader {
    pub(super) fn start(mut pipe: ChildStderr) -> io::Result<Self> {
        let (logs, (running, ended)) = (Arc::default(), mpsc::channel());
        let reader = Self {
            logs: Arc::clone(&logs),
            ended,
            #[cfg(unix)]
            pipe: std::os::fd::AsFd::as_fd(&pipe).try_clone_to_owned()?,
        };
        thread::Builder::new().name("bot-log".into()).spawn(move || {
            let mut piece = [0; 16 << 10];
            while let (Ok(length @ 1..), mut logs) = read_locked(&mut pipe, &mut piece, &logs) {
                logs.whole.push(&piece[..length]);
                logs.recent.push(&piece[..length]);
            }
            drop(running);
        })?;
        Ok(reader)
    }

    /// What the program has written since the last call.
    pub(super) fn take_recent(&self) -> String {
        #[cfg(unix)]
        for _ in 0..MOST_WAITS {
            if rustix::io::ioctl_fionread(&self.pipe).unwrap_or(0) == 0 {
                break;
            }
            thread::sleep(WAIT);
        }
        #[cfg(not(unix))]
        thread::sleep(WAIT);
        std::mem::take(&mut lock(&self.logs).recent).text()
    }

    pub(super) fn finish(self) -> String {
        // Off Linux a child that escaped may hold the pipe open for ever.
        let _ = self.ended.recv_timeout(Duration::from_secs(2));
        lock(&self.logs).whole.text()
    }
}

/// On Unix bytes leave the pipe only under the lock, so an empty pipe means that all are in the logs.
fn read_locked<'a>(
    pipe: &mut ChildStderr,
    piece: &mut [u8],
    logs: &'a Mutex<Logs>,
) -> (io::Result<usize>, MutexGuard<'a, Logs>) {
    #[cfg(unix)]
    {
        use rustix::event::{PollFd, PollFlags, poll};
        let _ = rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(pipe, PollFlags::IN)], None));
        let logs = lock(logs);
        (pipe.read(piece), logs)
    }
    #[cfg(not(unix))]
    (pipe.read(piece), lock(logs))
}
