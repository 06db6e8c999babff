//! How much an import takes. The teacher's guide states these.

/// Entries in a download or in one archive, clutter included.
pub(crate) const DOWNLOAD_ITEMS: usize = 500_000;

/// The size of a download that is read whole: a tar, or a zip inside another.
pub(crate) const INNER_DOWNLOAD_BYTES: u64 = 2 << 30;

/// What is read for one hand-in: its archives, and their content as it unpacks.
pub(crate) const HAND_IN_BYTES: u64 = 128 << 20;

/// Files in one hand-in, clutter apart.
pub(crate) const HAND_IN_FILES: usize = 2_000;

/// Archives within each other in one hand-in.
pub(crate) const ARCHIVE_DEPTH: usize = 4;

/// Folders within each other in one hand-in.
pub(crate) const FOLDER_DEPTH: usize = 20;

/// The length of a file's name, which is the most that file systems take.
pub(crate) const NAME_BYTES: usize = 255;

/// The length of a path in a hand-in.
pub(crate) const PATH_BYTES: usize = 700;
