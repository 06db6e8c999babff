//! The limits on a bot's family as a whole, where the kernel's bind one process or one file.

use std::io;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use walkdir::WalkDir;

use super::{Limits, MEBIBYTE};
use crate::family::Family;

const INTERVAL: Duration = Duration::from_millis(100);

/// What a file counts for at least, so that a limit on size also limits their number.
const LEAST_FILE_BYTES: u64 = 4096;

/// A thread that stops a program when it is over a limit.
pub(crate) struct Watch {
    running: Sender<()>,
    thread: JoinHandle<Option<String>>,
}

impl Watch {
    /// Watches the descendants of `supervisor`, and calls `stop` if they use too much.
    pub(crate) fn start(
        supervisor: u32,
        scratch: &Path,
        limits: Limits,
        stop: impl FnOnce() + Send + 'static,
    ) -> io::Result<Self> {
        let (running, finished) = mpsc::channel();
        let scratch = scratch.to_owned();
        let thread = thread::Builder::new().name("bot-watch".into()).spawn(move || {
            while finished.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if let Some(breach) = breach(supervisor, &scratch, limits) {
                    stop();
                    return Some(breach);
                }
            }
            None
        })?;
        Ok(Self { running, thread })
    }

    /// The limit that was broken, if one was.
    pub(crate) fn finish(self) -> Option<String> {
        drop(self.running);
        self.thread.join().ok().flatten()
    }
}

fn breach(supervisor: u32, scratch: &Path, limits: Limits) -> Option<String> {
    let family = Family::of(supervisor);
    if family.threads().count() as u64 > limits.tasks {
        return Some(format!("ran more than {} processes and threads", limits.tasks));
    }
    // A fork during the count can have pages counted twice, so it is taken again.
    let most_kib = limits.memory_mib * 1024;
    if family.resident_kib() > most_kib && (0..2).all(|_| family.distinct_kib() > most_kib) {
        return Some(format!("used more than {} MiB of memory", limits.memory_mib));
    }
    holds_more_than(scratch, limits.scratch_mib * MEBIBYTE)
        .then(|| format!("wrote more than {} MiB of files", limits.scratch_mib))
}

fn holds_more_than(folder: &Path, limit: u64) -> bool {
    // A folder that is made unlistable, or nested too deep to name, could hide any amount.
    let hiding = [io::ErrorKind::PermissionDenied, io::ErrorKind::InvalidFilename];
    let mut total = 0u64;
    WalkDir::new(folder).min_depth(1).into_iter().any(|entry| {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(found) => total = total.saturating_add(found.len().max(LEAST_FILE_BYTES)),
            Err(error) => return hiding.contains(&io::Error::from(error).kind()),
        }
        total > limit
    })
}
