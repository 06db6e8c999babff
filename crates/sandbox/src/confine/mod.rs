//! What keeps a bot from the teacher's files, its rivals and the network.

#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(target_os = "linux")]
mod files;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod syscalls;
mod watch;

#[cfg(not(target_os = "linux"))]
pub use self::elsewhere::Confinement;
#[cfg(not(target_os = "linux"))]
pub(crate) use self::elsewhere::Restrictions;
#[cfg(target_os = "linux")]
pub use self::linux::Confinement;
#[cfg(target_os = "linux")]
pub(crate) use self::linux::Restrictions;
pub(crate) use self::watch::Watch;

/// This system cannot protect the user's files from a bot.
#[derive(Debug, thiserror::Error)]
#[error(
    "bots cannot be confined here: {0}. Run this under Linux 5.13 or later (on Windows, WSL 2; on \
     macOS, a Linux container), or pass --unconfined if you trust every bot with all your files"
)]
pub struct CannotConfine(String);

const MEBIBYTE: u64 = 1 << 20;

/// What a confined program and its children may use between them.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Memory.
    pub memory_mib: u64,
    /// Processes and threads.
    pub tasks: u64,
    /// The size of one file.
    pub file_mib: u64,
    /// The size of the scratch folder.
    pub scratch_mib: u64,
}

impl Limits {
    /// For a student's program.
    pub const BOT: Self = Self { memory_mib: 1024, tasks: 64, file_mib: 16, scratch_mib: 64 };
    /// For a compiler.
    pub const BUILD: Self = Self { memory_mib: 2048, tasks: 256, file_mib: 256, scratch_mib: 1024 };
}
