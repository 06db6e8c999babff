#!/usr/bin/env bash
# Lints the packaging scripts and the release workflow. The status is 77 if actionlint cannot be had.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=${CARGO_TARGET_DIR:-$PWD/target}/lint
python=$tools/packaging
[ -x "$python/bin/mypy" ] || PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet \
    --disable-pip-version-check --no-compile --target "$python" ruff==0.14.0 mypy==1.18.2
"$python/bin/ruff" check --no-cache --quiet --line-length 100 --extend-select E,W,B,I packaging
"$python/bin/ruff" format --no-cache --quiet --line-length 100 --check packaging
PYTHONPATH=$python python3 -m mypy --strict --cache-dir "$tools/mypy" packaging/*.py

PATH=$PATH:$tools/actionlint/bin
if ! command -v actionlint >/dev/null; then
    command -v micromamba >/dev/null || exit 77
    micromamba create --quiet --yes --prefix "$tools/actionlint" --override-channels \
        --channel conda-forge actionlint=1.7.12
fi
actionlint .github/workflows/*.yml
