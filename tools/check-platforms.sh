#!/usr/bin/env bash
# Type-checks all the crates for macOS, and for Windows the crate that starts programs.
# The status is 77 if Rust's libraries for them cannot be had.
set -euo pipefail
cd "$(dirname "$0")/.."

# Another toolchain may do this, so it keeps out of the usual folder.
folder=${CARGO_TARGET_DIR:-$PWD/target}/platforms
export CARGO_TARGET_DIR=$folder CARGO_BUILD_BUILD_DIR=$folder
# Compiling SQLite would need Apple's SDK. It is enough to say that one is there to link.
export LIBSQLITE3_SYS_USE_PKG_CONFIG=1 SQLITE3_LIB_DIR=$folder

tools/cargo-for.sh aarch64-apple-darwin check --locked --workspace
tools/cargo-for.sh x86_64-pc-windows-msvc check --locked --package gridfront-sandbox
