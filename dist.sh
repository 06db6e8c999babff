#!/usr/bin/env bash
# Builds the downloads into dist/: for each platform a wheel and an archive, then their checksums.
#
#   ./dist.sh             for this computer; on Linux x86-64, for Windows too; and the site, in dist/site
#   ./dist.sh TARGET...   for these Rust targets
#
# It needs Rust, Python 3.9 or later and, for the site, Node. docs/releasing.md has the rest.
set -euo pipefail
cd "$(dirname "$0")"

builds=${CARGO_TARGET_DIR:-$PWD/target}/dist
host=$(rustc --print host-tuple)
targets=("$@")
if [ $# = 0 ]; then
    targets=("$host")
    [ "$host" != x86_64-unknown-linux-gnu ] || targets+=(x86_64-pc-windows-gnu)
    rm -f dist/gridfront-*
fi

install_maturin() {
    local python=python3 programs=bin
    if [[ $host = *windows* ]]; then python=python programs=Scripts; fi
    [ -d "$builds/tools" ] || $python -m venv "$builds/tools"
    PATH=$(cd "$builds/tools/$programs" && pwd):$PATH
    python -m pip install --quiet --disable-pip-version-check -r packaging/requirements.txt
}

build() {
    local target=$1 options=()
    case $target in
    # Zig links against glibc 2.17, whatever this computer has.
    *-linux-gnu) options=(--zig --compatibility manylinux2014) ;;
    *-windows-gnu) tools/need.sh gcc-mingw-w64-x86-64-win32 x86_64-w64-mingw32-gcc >/dev/null ;;
    # Otherwise the program would need Microsoft's C runtime to be installed.
    *-windows-msvc) local -x RUSTFLAGS="-C target-feature=+crt-static" ;;
    esac
    # Targets may differ in toolchain, and would then rebuild each other's macros.
    local -x CARGO_TARGET_DIR=$builds/$target CARGO_BUILD_BUILD_DIR=$builds/$target
    local wheels=$builds/$target/wheels
    rm -rf "$wheels"
    python packaging/licences.py "$target" LICENSE-THIRD-PARTY
    BUILDER=maturin tools/cargo-for.sh "$target" build --out "$wheels" ${options[@]+"${options[@]}"}
    python packaging/archive.py "$wheels"/*.whl "$target" dist
}

install_maturin
trap 'rm -f LICENSE-THIRD-PARTY' EXIT
for target in "${targets[@]}"; do build "$target"; done
[ $# -gt 0 ] || crates/site/build.sh
