#!/usr/bin/env bash
# Lints the release workflow. The status is 77 if actionlint cannot be had.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=${CARGO_TARGET_DIR:-$PWD/target}/lint
PATH=$PATH:$tools/actionlint/bin
if ! command -v actionlint >/dev/null; then
    command -v micromamba >/dev/null || exit 77
    micromamba create --quiet --yes --prefix "$tools/actionlint" --override-channels \
        --channel conda-forge actionlint=1.7.12
fi
actionlint .github/workflows/*.yml
