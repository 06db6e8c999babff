"""Gathers the licences of the libraries in the program:  licences.py TARGET FILE"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

PREFACE = """\
Gridfront holds code from the libraries below, each under its own licence. It also holds SQLite,
which is in the public domain, and Rust's standard library (MIT OR Apache-2.0, copyright The Rust
Project Contributors). The source of each library is at https://crates.io/crates/NAME/VERSION.
"""
MINGW = """\
This build holds parts of the MinGW-w64 runtime (copyright the mingw-w64 project, ZPL-2.1 and public
domain) and of libgcc (GPL-3.0 with the GCC Runtime Library Exception).
"""
LICENCE_FILE = re.compile("licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def linked_libraries(target: str) -> set[str]:
    """Each as `NAME vVERSION`. Macros and build scripts leave none of their code behind."""
    tree = ["tree", "--package=gridfront", "--edges=normal,no-proc-macro", "--prefix=none"]
    lines = cargo(*tree, f"--target={target}").splitlines()
    return {" ".join(line.split()[:2]) for line in lines}


def notices(target: str) -> str:
    linked = linked_libraries(target)
    metadata = json.loads(cargo("metadata", "--format-version=1", f"--filter-platform={target}"))
    lines = [PREFACE + (MINGW if target.endswith("windows-gnu") else "")]
    users_of: dict[str, list[str]] = defaultdict(list)
    for package in metadata["packages"]:
        name = f"{package['name']} v{package['version']}"
        if package["source"] is None or name not in linked:
            continue
        lines.append(f"{name}: {package['license']}, {package['repository']}")
        for file in sorted(Path(package["manifest_path"]).parent.iterdir()):
            if LICENCE_FILE.match(file.name) and file.is_file():
                users_of[file.read_text("utf-8", "replace").strip()].append(name)
    for text, users in users_of.items():
        lines += ["", "=" * 80, ", ".join(users), "=" * 80, text]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(notices(sys.argv[1]), "utf-8")
