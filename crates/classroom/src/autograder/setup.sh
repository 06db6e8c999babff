#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. Nothing later needs the network.
set -euo pipefail
source=$(dirname "$(readlink -f "$0")")

# Each line of needs.txt is a command, and then the packages that bring it.
missing=()
while read -r -a need; do
    command -v "${need[0]}" >/dev/null || missing+=("${need[@]:1}")
done <"$source/needs.txt"
if [ ${#missing[@]} -gt 0 ]; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
fi

# A program that does not run on this image should stop the build, and not each student.
chmod +x "$source/gridfront"
"$source/gridfront" --version
