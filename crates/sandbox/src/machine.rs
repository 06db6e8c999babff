//! Telling a machine's fault from a program's.

use std::io::{self, Write};
use std::path::Path;

use gridfront_text::printable;

use crate::confine::{Limits, MEBIBYTE};

/// With less room than this, any failure may be the disk's.
const LEAST_ROOM: u64 = 256 << 10;

/// The most that is written to find a quota, which the disk's free space does not show.
const LONGEST_PROBE: u64 = 16 * MEBIBYTE;

const COMPLAINTS: &[&str] = &["no space left", "enospc", "quota exceeded", "not enough space"];

/// Something is wrong with this machine, so no result may be held against a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}. That is this machine's fault, and counts against nobody: mend it, and run again")]
pub struct MachineFault(pub(crate) String);

impl MachineFault {
    /// A folder of Gridfront's own cannot be written.
    pub fn in_folder(folder: &Path, error: &io::Error) -> Self {
        Self(printable(&format!("cannot write in {}: {error}", folder.display())))
    }

    /// A program cannot be given a folder or a process.
    pub fn at_start(error: &io::Error) -> Self {
        match error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            Some(fault) => fault.clone(),
            None if is_about_room(error) => Self::in_folder(&std::env::temp_dir(), error),
            None => Self(printable(&format!("a program cannot be started: {error}"))),
        }
    }

    pub(crate) fn too_busy() -> Self {
        Self("other programs keep the machine so busy that a bot got almost no time".into())
    }
}

fn is_about_room(error: &io::Error) -> bool {
    use io::ErrorKind::{QuotaExceeded, ReadOnlyFilesystem, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | ReadOnlyFilesystem)
}

/// Whether an error comes of a lack of disk, memory, processes or open files, or is a
/// [`MachineFault`] already.
pub fn is_shortage(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE | libc::EIO)) {
        return true;
    }
    is_about_room(error)
        || matches!(error.kind(), io::ErrorKind::OutOfMemory | io::ErrorKind::WouldBlock)
        || error.get_ref().is_some_and(|inner| inner.is::<MachineFault>())
}

/// Tries the disk that holds `folder`, after a program there has failed and `said` why. A program
/// can say anything, so its word counts only if the disk lacks the room that it was promised.
pub(crate) fn check_room(folder: &Path, said: &str, limits: Limits) -> Result<(), MachineFault> {
    let said = said.to_lowercase();
    let complained = COMPLAINTS.iter().any(|complaint| said.contains(complaint));
    let needed = if complained { limits.scratch_mib * MEBIBYTE } else { LEAST_ROOM };
    let probe = || {
        if free_bytes(folder).is_some_and(|free| free < needed) {
            return Err(io::Error::new(io::ErrorKind::StorageFull, "the disk is full"));
        }
        tempfile::tempfile_in(folder)?.write_all(&vec![1; needed.min(LONGEST_PROBE) as usize])
    };
    probe().map_err(|error| MachineFault::in_folder(folder, &error))
}

#[cfg(unix)]
fn free_bytes(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
fn free_bytes(_folder: &Path) -> Option<u64> {
    None
}

/// Refuses a folder on a disk that is mounted so that nothing on it can be run.
pub(crate) fn check_can_run_in(folder: &Path) -> Result<(), MachineFault> {
    #[cfg(target_os = "linux")]
    let forbidden = rustix::fs::statvfs(folder)
        .is_ok_and(|disk| disk.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC));
    #[cfg(not(target_os = "linux"))]
    let forbidden = false;
    if forbidden {
        let why = format!("programs cannot run in {}, which is mounted noexec", folder.display());
        return Err(MachineFault(printable(&why)));
    }
    Ok(())
}
