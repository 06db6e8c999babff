//! Pipes with deadlines where they cannot be polled: a thread serves each.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{ChildStderr, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::{Duration, Instant};

use super::Stall;
use crate::confine::Restrictions;

const PAUSE: Duration = Duration::from_millis(2);

pub(super) struct Child {
    program: std::process::Child,
    input: Option<SyncSender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
}

impl Child {
    pub(super) fn spawn(
        mut command: Command,
        _scratch: &Path,
        restrictions: Option<Restrictions>,
    ) -> io::Result<(Self, ChildStderr)> {
        restrictions.as_ref().map_or(Ok(()), Restrictions::apply)?;
        let mut program = command.spawn()?;
        let pipes = (program.stdin.take(), program.stdout.take(), program.stderr.take());
        let (Some(mut stdin), Some(mut stdout), Some(errors)) = pipes else {
            return Err(io::Error::other("the program has no pipes"));
        };
        let (input, unsent) = mpsc::sync_channel::<Vec<u8>>(16);
        let (received, output) = mpsc::sync_channel(16);
        let child = Self { program, input: Some(input), output };
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        thread::Builder::new().spawn(move || {
            let mut piece = [0; 16 << 10];
            while let Ok(length @ 1..) = stdout.read(&mut piece)
                && received.send(piece[..length].to_vec()).is_ok()
            {}
        })?;
        Ok((child, errors))
    }

    pub(super) fn id(&self) -> u32 {
        self.program.id()
    }

    /// Only confinement stops a program from another thread, and there is none here.
    pub(super) fn stopper(&self) -> io::Result<fn()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn send(&mut self, bytes: &[u8], deadline: Instant) -> Result<(), Stall> {
        let input = self.input.as_ref().ok_or(Stall::Closed)?;
        loop {
            match input.try_send(bytes.to_vec()) {
                Ok(()) => return Ok(()),
                Err(TrySendError::Disconnected(_)) => return Err(Stall::Closed),
                Err(TrySendError::Full(_)) if Instant::now() > deadline => return Err(Stall::Late),
                Err(TrySendError::Full(_)) => thread::sleep(PAUSE),
            }
        }
    }

    pub(super) fn receive(&mut self, buffer: &mut Vec<u8>, deadline: Instant) -> Result<(), Stall> {
        let left = deadline.saturating_duration_since(Instant::now());
        buffer.extend(self.output.recv_timeout(left).map_err(|error| match error {
            RecvTimeoutError::Timeout => Stall::Late,
            RecvTimeoutError::Disconnected => Stall::Closed,
        })?);
        Ok(())
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// The program's status, if it exits within `grace`.
    pub(super) fn wait(&mut self, grace: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + grace;
        loop {
            match self.program.try_wait().ok()? {
                None if Instant::now() < deadline => thread::sleep(PAUSE),
                status => return status,
            }
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}
