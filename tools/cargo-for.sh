#!/usr/bin/env bash
# Runs cargo for another platform:  tools/cargo-for.sh TARGET COMMAND [ARGUMENT...]
#
# It uses your own toolchain if that has the target. Otherwise micromamba fetches one from
# conda-forge into your cache folder, once. The status is 77 if neither is possible.
# BUILDER names a program to run in cargo's place, such as maturin.
set -euo pipefail

target=$1 command=$2
shift 2

# The oldest release that builds this project and that conda-forge has for other targets.
version=1.96.0
library=rust-std-$target
# It has no standard library for these, so cargo builds that from source.
if [[ $target = *-windows-gnu || $target = i686-* ]]; then version=1.95.0 library=rust-src; fi
toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/gridfront/rust-$version-$target

has_target() { [ -d "$("$1" --print target-libdir --target "$target" 2>/dev/null)" ]; }

if ! has_target rustc; then
    if ! compgen -G "$toolchain/conda-meta/$library-*" >/dev/null; then
        if ! command -v micromamba >/dev/null; then
            echo "Rust lacks the target $target. Add it: rustup target add $target" >&2
            exit 77
        fi
        echo "Fetching Rust $version for $target into $toolchain" >&2
        micromamba create --quiet --yes --prefix "$toolchain" --override-channels \
            --channel conda-forge "rust=$version" "$library=$version" >&2
    fi
    PATH=$toolchain/bin:$PATH
    if [ "$library" = rust-src ]; then
        export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std
    else
        # conda-forge's Rust would look for conda-forge's C compiler to link build scripts.
        host=$(rustc --print host-tuple | tr a-z- A-Z_)
        export "CARGO_TARGET_${host}_LINKER=${CC:-cc}"
    fi
fi

exec "${BUILDER:-cargo}" "$command" --target "$target" "$@"
