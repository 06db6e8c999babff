#!/usr/bin/env bash
# Prints the path of the first PROGRAM that there is:  tools/need.sh DEBIAN-PACKAGE PROGRAM...
# If there is none, it offers to install the package.
set -euo pipefail

package=$1
shift

command -v "$@" >/dev/null || "$(dirname "$0")/install-packages.sh" "$package" >&2
if ! command -v "$@" | sed -n 1p | grep .; then
    echo "This needs $1, which Debian and Ubuntu have in the package $package." >&2
    exit 1
fi
