#!/usr/bin/env bash
# The slow tests, which ./test.sh leaves out:  ./test-platforms.sh [PART...]
# They run on Linux x86-64, and docs/releasing.md says what each part shows.
set -euo pipefail
cd "$(dirname "$0")"

parts=(dist linux windows seeds firefox webkit workshop unconfinable crates)
builds=${CARGO_TARGET_DIR:-$PWD/target}
download_tests=(-B -m unittest discover --verbose --start-directory packaging/tests)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

part_dist() { ./dist.sh; }
part_linux() { python3 "${download_tests[@]}"; }
part_windows() { packaging/wine.sh "${download_tests[@]}"; }
part_seeds() { cmp target/seeded/*linux-x86_64* target/seeded/*windows-x86_64*; }

in_browser() {
    tar -xzf dist/gridfront-*-linux-x86_64.tar.gz -C "$scratch" --strip-components 1
    GRIDFRONT=$scratch/gridfront SITE=$PWD/dist/site crates/web/browser-tests/run.sh "$@"
}
part_firefox() { in_browser firefox; }
part_webkit() { in_browser webkit; }
part_workshop() {
    in_browser chromium workshop.slow.js
    in_browser firefox workshop.slow.js
}

# 32-bit x86 is the one processor without a system call filter whose programs run here.
part_unconfinable() {
    local target=i686-unknown-linux-gnu gcc
    gcc=$(tools/need.sh gcc-i686-linux-gnu i686-linux-gnu-gcc)
    CARGO_TARGET_DIR=$builds/i686 CARGO_BUILD_BUILD_DIR=$builds/i686 CC_i686_unknown_linux_gnu=$gcc \
        CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_LINKER=$gcc RUSTFLAGS="-C target-feature=+crt-static" \
        tools/cargo-for.sh $target build --locked --package gridfront
    GRIDFRONT_HOME=$scratch "$builds/i686/$target/debug/gridfront" doctor >"$scratch/report"
    grep "no system call filter for x86" "$scratch/report"
    grep "ok  Python" "$scratch/report"
}

part_crates() {
    local -x CARGO_TARGET_DIR=$builds/crates CARGO_BUILD_BUILD_DIR=$builds/crates
    local -x CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
    local crate patches=()
    rm -rf "$CARGO_TARGET_DIR/package"
    cargo package --locked --workspace --allow-dirty
    for crate in "$CARGO_TARGET_DIR"/package/*.crate; do tar -xzf "$crate" -C "$scratch"; done
    cd "$scratch"
    for crate in gridfront-[a-z]*; do
        patches+=(--config "patch.crates-io.${crate%-*}.path='$scratch/$crate'")
    done
    cargo install --debug --root . "${patches[@]}" --path gridfront-[0-9]*
    export GRIDFRONT_HOME=$scratch
    bin/gridfront bot new python mybot
    bin/gridfront match classic mybot hunter --games 2 --move-ms 20000
    bin/gridfront serve --port 0 >address &
    trap 'kill $!' EXIT
    until [ -s address ]; do kill -0 $! && sleep 0.2 || exit; done
    curl --silent --fail --noproxy '*' "$(grep -om1 'http://[^ ]*' address)" | grep '<title>'
}

for part in "${@:-${parts[@]}}"; do
    if [[ " ${parts[*]} " != *" $part "* ]]; then
        echo "There is no part $part. The parts are: ${parts[*]}" >&2
        exit 2
    fi
    echo "== $part"
    ("part_$part")
done
