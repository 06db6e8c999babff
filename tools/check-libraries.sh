#!/usr/bin/env bash
# Checks that the pure crates stay pure, and that the released ones keep their public items.
# The status is 77 if Rust's WebAssembly target cannot be had.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
pure=(-p gridfront-rules -p gridfront-ai -p gridfront-referee -p gridfront-play)

# Every platform's dependencies count, since a crate can hide its use of files from WebAssembly.
impure='gridfront-(files|store|sandbox|arena)|directories|dirs|dirs-sys|home|tempfile|walkdir|ignore'
impure+='|fs-err|fs_extra|glob|rusqlite|rustix|libc|windows-sys|getrandom|tokio'
used=$(cargo tree --locked "${pure[@]}" --target all --edges normal,no-proc-macro --prefix none)
if grep -E "^($impure) " <<<"$used"; then
    echo "The crates above use files or the system, so ${pure[*]} may not depend on them." >&2
    exit 1
fi

# Rustdoc's JSON needs RUSTC_BOOTSTRAP, which would make cargo rebuild in the usual folder.
folder=${CARGO_TARGET_DIR:-$PWD/target}/libraries
for_wasm() {
    RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$folder CARGO_BUILD_BUILD_DIR=$folder \
        tools/cargo-for.sh $target "$@" --locked
}
for_wasm check "${pure[@]}"
RUSTDOCFLAGS="-Z unstable-options --output-format json" \
    for_wasm doc --no-deps -p gridfront-rules -p gridfront-ai -p gridfront-text

RUSTDOC_JSON=$folder/$target/doc cargo test --locked --workspace --test it released_items -- --ignored
