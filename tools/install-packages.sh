#!/usr/bin/env bash
# Installs Debian packages:  tools/install-packages.sh [PACKAGE...]
#
# It first says what it will install with root's rights, and asks if a person is at the terminal.
# Where it may not or cannot install them it goes on without, so look for the tools afterwards.
set -euo pipefail

[ $# -gt 0 ] || exit 0

as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)

if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-env}" >/dev/null; then
    echo "Not installed, since that needs apt-get and root's rights: $*" >&2
    exit 0
fi

echo "About to install with root's rights, by apt-get: $*" >&2
if [ -t 0 ] && [ -z "${CI:-}" ]; then
    read -r -p "Go ahead? [y/N] " answer || answer=no
    if [[ $answer != [yY]* ]]; then
        echo "Nothing was installed." >&2
        exit 0
    fi
elif [ ${#as_root[@]} -gt 0 ] && ! sudo -n true 2>/dev/null; then
    echo "Nothing was installed: sudo needs a password, and nobody is here to give it." >&2
    exit 0
fi

"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
