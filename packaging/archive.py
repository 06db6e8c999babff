"""Puts a wheel in a folder, with an archive of its program:  archive.py WHEEL TARGET FOLDER"""

from __future__ import annotations

import hashlib
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

MOST_BYTES = 8_000_000


def unpack(wheel: Path, folder: Path) -> None:
    """Takes the program and its licences out of a wheel."""
    with zipfile.ZipFile(wheel) as packed:
        for name in packed.namelist():
            source = Path(name)
            if source.parent.name in ("scripts", "licenses"):
                copy = folder / source.name
                copy.write_bytes(packed.read(name))
                copy.chmod(0o755 if source.parent.name == "scripts" else 0o644)


def make_archive(wheel: Path, target: str, folder: Path) -> Path:
    version = wheel.name.split("-")[1]
    processor, _, system = target.replace("darwin", "macos").split("-")[:3]
    name = f"gridfront-{version}-{system}-{processor}"
    with tempfile.TemporaryDirectory() as scratch:
        contents = Path(scratch, name)
        contents.mkdir()
        unpack(wheel, contents)
        shutil.copy(Path(__file__).with_name("README.txt"), contents)
        # Windows unpacks a zip into a folder of its own, and tar does not.
        if system == "windows":
            return Path(shutil.make_archive(str(folder / name), "zip", contents))
        return Path(shutil.make_archive(str(folder / name), "gztar", scratch, name))


def write_checksums(folder: Path) -> None:
    files = sorted(folder.glob("gridfront-*"))
    lines = (f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files)
    (folder / "SHA256SUMS").write_bytes("".join(lines).encode())


def main(wheel: Path, target: str, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    downloads = [Path(shutil.copy(wheel, folder)), make_archive(wheel, target, folder)]
    write_checksums(folder)
    for download in downloads:
        size = download.stat().st_size
        print(f"{size / 1e6:.1f} MB  {download.name}")
        if size > MOST_BYTES:
            sys.exit(f"That is over the limit of {MOST_BYTES / 1e6:.0f} MB for a download.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]).resolve())
