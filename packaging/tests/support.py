"""A student's computer: the download for this platform, unpacked, and no Rust."""

from __future__ import annotations

import functools
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
DOWNLOADS = PROJECT / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
EXE = ".exe" if SYSTEM == "windows" else ""
PATIENT = ("--move-ms", "60000", "--start-ms", "60000")

# Every path in the tests has a space, an accent and a letter that no Western code page has.
SCRATCH = tempfile.TemporaryDirectory(prefix="Zoë Łuk ")


@functools.cache
def program() -> Path:
    (archive,) = DOWNLOADS.glob(f"gridfront-*-{SYSTEM}-*")
    unpacked = Path(SCRATCH.name, "unpacked")
    shutil.unpack_archive(archive, unpacked)
    (found,) = unpacked.rglob(f"gridfront{EXE}")
    return found


@functools.cache
def compiled_bot() -> Path:
    """A starter as a program: the one that COMPILED_BOT names, or else Rust's, compiled now."""
    if "COMPILED_BOT" in os.environ:
        return Path(os.environ["COMPILED_BOT"])
    source, built = PROJECT / "crates/arena/starters/bot.rs", Path(SCRATCH.name, f"kraken{EXE}")
    subprocess.run(["rustc", "--edition=2021", source, "-o", built], check=True)
    return built


def path_without_rust() -> str:
    folders = [str(Path(sys.executable).parent), *os.get_exec_path()]
    return os.pathsep.join(one for one in folders if not shutil.which("cargo", path=one))


class Computer(unittest.TestCase):
    """Each test has an empty working folder, and a data folder of its own."""

    def setUp(self) -> None:
        self.home = Path(tempfile.mkdtemp(dir=SCRATCH.name))
        self.scratch = self.home / "temporary files"
        self.scratch.mkdir()
        self.environment = {
            **os.environ,
            **dict.fromkeys(["TMPDIR", "TMP", "TEMP"], str(self.scratch)),
            "GRIDFRONT_HOME": str(self.home / "data"),
            "PATH": path_without_rust(),
        }

    def write(self, name: str, text: str) -> None:
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_text(text, "utf-8")

    def start(self, *words: str | Path) -> subprocess.Popen[str]:
        process = subprocess.Popen(
            [program(), *words],
            cwd=self.home,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def gridfront(self, *words: str | Path, typed: str = "", status: int = 0) -> str:
        """All that a run prints."""
        process = self.start(*words)
        printed, _ = process.communicate(typed, timeout=900)
        self.assertEqual(process.returncode, status, printed)
        return printed

    def check(self, bot: str, status: int = 0) -> str:
        return self.gridfront("bot", "check", bot, "--game", "classic", *PATIENT, status=status)

    def python_starter(self) -> str:
        return (PROJECT / "crates/arena/starters/bot.py").read_text("utf-8")
