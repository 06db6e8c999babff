//! Which files a confined program may open.

use std::fs;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};

use crate::process::Launch;

/// The rest of `/proc` stays closed: the referee's command line may hold the seed.
const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
];

/// How the names in `/etc` start that programs need. The rest holds keys and passwords.
const SETTINGS: &[&str] = &[
    "alternatives",
    "crypto-policies",
    "group",
    "java",
    "ld-musl",
    "ld.so",
    "locale",
    "localtime",
    "nsswitch.conf",
    "passwd",
    "perl",
    "python",
    "timezone",
];

/// The caller's private paths as the kernel sees them, with the folder of all builds.
pub(super) fn private_paths(private: &[&Path]) -> Vec<PathBuf> {
    let given = private.iter().map(|path| path.to_path_buf());
    given.chain(gridfront_files::data_folder().ok()).filter_map(|path| resolve(&path)).collect()
}

/// The real path of a file that need not exist yet.
fn resolve(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let through_folder = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    fs::canonicalize(&path).ok().or_else(through_folder)
}

pub(super) fn ruleset(
    abi: ABI,
    launch: &Launch,
    scratch: &Path,
    private: &[PathBuf],
) -> io::Result<OwnedFd> {
    let settings = entries(Path::new("/etc")).filter(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        SETTINGS.iter().any(|start| name.starts_with(start))
    });
    let wanted = SYSTEM.iter().map(PathBuf::from).chain(settings).chain(launch.installs.clone());
    let requested = launch.requested.iter().filter_map(|path| fs::canonicalize(path).ok());
    let requested = requested.filter(|path| !private.iter().any(|secret| path.starts_with(secret)));
    // The other bots' scratch folders lie beside this one's.
    let hidden: Vec<PathBuf> =
        private.iter().cloned().chain(scratch.parent().and_then(resolve)).collect();
    let mut readable = Vec::from_iter(launch.own_files.clone());
    for path in wanted.filter_map(|path| fs::canonicalize(path).ok()).chain(requested) {
        grant_around(path, &hidden, &mut readable);
    }
    let ruleset = build(abi, &readable, scratch).map_err(io::Error::other)?;
    ruleset.ok_or_else(|| io::Error::other("the kernel made no Landlock ruleset"))
}

fn build(abi: ABI, readable: &[PathBuf], scratch: &Path) -> Result<Option<OwnedFd>, RulesetError> {
    let everything = AccessFs::from_all(abi);
    let mut ruleset = Ruleset::default().handle_access(everything)?;
    if abi >= ABI::V6 {
        ruleset = ruleset.scope(Scope::Signal | Scope::AbstractUnixSocket)?;
    }
    let ruleset = ruleset
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], everything))?;
    Ok(ruleset.into())
}

/// Landlock can only allow, so a folder that holds something private is allowed piece by piece.
fn grant_around(path: PathBuf, private: &[PathBuf], granted: &mut Vec<PathBuf>) {
    if private.iter().any(|secret| is_or_accompanies(&path, secret)) {
        return;
    }
    if !private.iter().any(|secret| secret.starts_with(&path)) {
        return granted.push(path);
    }
    for inner in entries(&path).filter(|inner| !inner.is_symlink()) {
        grant_around(inner, private, granted);
    }
}

/// SQLite keeps a database's newest pages in files beside it.
fn is_or_accompanies(path: &Path, secret: &Path) -> bool {
    let rest =
        path.as_os_str().as_encoded_bytes().strip_prefix(secret.as_os_str().as_encoded_bytes());
    matches!(rest, Some(b"" | b"-wal" | b"-shm" | b"-journal"))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_inside_a_readable_folder_is_left_out() {
        let root = tempfile::tempdir().unwrap();
        let path = |name: &str| root.path().join(name);
        for folder in ["lib", "src/class", "src/other"] {
            fs::create_dir_all(path(folder)).unwrap();
        }
        for file in ["src/league.db", "src/league.db-wal"] {
            fs::write(path(file), "").unwrap();
        }
        std::os::unix::fs::symlink(path("src/class"), path("src/link")).unwrap();
        let mut granted = Vec::new();
        grant_around(root.path().into(), &[path("src/class"), path("src/league.db")], &mut granted);
        granted.sort();
        assert_eq!(granted, [path("lib"), path("src/other")]);
    }
}
