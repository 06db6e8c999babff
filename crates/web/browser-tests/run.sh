#!/usr/bin/env bash
# Checks the format and the types of the pages, lints them, and plays them in a real browser.
#
#   GRIDFRONT    the binary to test; by default target/debug/gridfront, which is built first
#   CHROMIUM     the browser; by default the one on PATH
#   SCREENSHOTS  a folder that gets a picture of every page, at desktop and at phone size
#   FROM_DISK    if set, scripts and styles come from pages/, so that an edit needs no build
set -euo pipefail
cd "$(dirname "$0")"

find_chromium() {
    command -v chromium || command -v chromium-browser || command -v google-chrome
}

if [ -z "${CHROMIUM:-}" ] && ! find_chromium >/dev/null && [ "$(id -u)" = 0 ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium
fi
if ! CHROMIUM=${CHROMIUM:-$(find_chromium)}; then
    echo "The browser tests need Chromium: install it, or name it in CHROMIUM." >&2
    exit 1
fi
if [ -z "${GRIDFRONT:-}" ]; then
    cargo build --locked --package gridfront
    GRIDFRONT=${CARGO_TARGET_DIR:-$PWD/../../../target}/debug/gridfront
fi
export CHROMIUM GRIDFRONT

if ! [ node_modules/.package-lock.json -nt package-lock.json ]; then
    npm ci --no-audit --no-fund
fi
PATH=$PWD/node_modules/.bin:$PATH

tsc --project tsconfig.json
(
    cd ..
    prettier --config browser-tests/prettierrc.json --log-level warn --check pages browser-tests/*.js
    eslint --config browser-tests/eslint.config.js pages browser-tests/*.js
)
node --test --test-concurrency=2 --test-reporter=spec ./*.test.js
