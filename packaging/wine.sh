#!/usr/bin/env bash
# Runs Windows's Python under Wine, setting both up first:  packaging/wine.sh ARGUMENT...
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/gridfront
python=$cache/windows-python

"$project/tools/need.sh" wine wine >/dev/null
gcc=$("$project/tools/need.sh" gcc-mingw-w64-x86-64-win32 x86_64-w64-mingw32-gcc)
export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8

# From 3.12 on, Python asks Windows about itself in a way that Wine 8 lacks.
[ -f "$python/python.exe" ] || CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes \
    --prefix "$python" --platform win-64 --override-channels --channel conda-forge python=3.11
if ! [ -f "$WINEPREFIX/drive_c/kraken.exe" ]; then
    wine winecfg -v win10
    random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -f "$random" ] || "$gcc" -shared -Wall -Wextra -Werror -o "$random" \
        "$project/packaging/bcryptprimitives.c" -ladvapi32
    "$gcc" -o "$WINEPREFIX/drive_c/kraken.exe" "$project/crates/arena/starters/bot.c"
fi

# Python under Wine cannot take a file or /dev/null as a standard stream, but a pipe it can.
true | COMPILED_BOT='C:\kraken.exe' PYTHONUTF8=1 wine "$python/python.exe" "$@" 2>&1 | cat
