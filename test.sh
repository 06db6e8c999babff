#!/usr/bin/env bash
# Formats, lints and tests everything. Only Rust is required: the other tools are installed where
# that takes no password, and otherwise their tests are skipped by name. With CI set, none may be.
set -euo pipefail
cd "$(dirname "$0")"

has() { "$@" >/dev/null 2>&1; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi
}

skip() {
    echo "Skipped: $1" >&2
    [ -z "${CI:-}" ]
}

install_missing_tools() {
    local packages=()
    has python3 -m pip --version || packages+=(python3 python3-pip)
    has javac -version || packages+=(default-jdk-headless)
    has npm --version || packages+=(nodejs npm)
    has shellcheck --version || packages+=(shellcheck)
    has command -v chromium || packages+=(chromium)
    if [ ${#packages[@]} -gt 0 ] && has as_root apt-get --version; then
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${packages[@]}"
    fi
    has cargo fmt --version || rustup component add rustfmt
    has cargo clippy --version || rustup component add clippy
}

install_missing_tools

cargo fmt --all --check
cargo clippy --locked --workspace --all-targets -- -D warnings
if has shellcheck --version; then
    find .ci/run test.sh crates -name node_modules -prune -o \( -name '*.sh' -o -name run \) \
        -type f -exec shellcheck {} +
else
    skip "linting the shell scripts, which needs shellcheck"
fi

if has python3 -m pip --version && has javac -version && has npm --version; then
    crates/arena/lint.sh
    cargo test --locked --workspace
else
    skip "the tests that run bots, which need Python, a JDK and Node"
    cargo test --locked --workspace -- --skip bots:: --skip class:: --skip classroom:: \
        --skip confinement:: --skip hand_ins:: --skip league::
fi

if has npm --version && { has command -v chromium || [ -n "${CHROMIUM:-}" ]; }; then
    crates/web/browser-tests/run.sh
else
    skip "the browser tests, which need Node and Chromium"
fi
