"""Lets `multiprocessing` work when confined. Python loads this as it starts.

The library keeps its locks and shared memory in /dev/shm, which all programs share and a bot may
not use. Here they are kept in the bot's scratch folder instead.
"""

# It patches private parts of the library, which have no types.
# mypy: disable-error-code="assignment, attr-defined, import-not-found, method-assign"
# mypy: disable-error-code="no-any-return"

from __future__ import annotations

import _multiprocessing
import _posixshmem
import ctypes
import mmap
import multiprocessing.context
import multiprocessing.heap
import multiprocessing.popen_fork
import multiprocessing.synchronize
import os
import tempfile
import threading
import time
from typing import Any

SCRATCH = os.environ["TMPDIR"]
SLOT = 64  # bytes for one semaphore
SLOTS = 1024  # in one file
Native = _multiprocessing.SemLock
libc = ctypes.CDLL(None)

addresses: dict[str, int] = {}  # where each file of semaphores is mapped
places: dict[int, tuple[str, int]] = {}  # the file and slot of the semaphore at each address
free: list[tuple[str, int]] = []


def forever(value: Any) -> Any:
    """Python must not close a semaphore that it did not open, nor unmap one."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(value))
    return value


class SemLock:
    """Makes the library's own locks, on semaphores that lie in a mapped file."""

    SEM_VALUE_MAX = Native.SEM_VALUE_MAX

    def __new__(cls, kind: int, value: int, maxvalue: int, *_: object) -> Any:
        if not free:
            file, path = tempfile.mkstemp(prefix=".locks-", dir=SCRATCH)
            os.write(file, bytes(SLOT * SLOTS))
            os.close(file)
            free.extend((path, slot) for slot in range(SLOTS))
        lock = cls._rebuild(0, kind, maxvalue, free.pop())
        libc.sem_init(ctypes.c_void_p(lock.handle), 1, value)
        return lock

    @staticmethod
    def _rebuild(_: int, kind: int, maxvalue: int, place: tuple[str, int]) -> Any:
        path, slot = place
        if path not in addresses:
            with open(path, "r+b") as file:
                start = ctypes.c_char.from_buffer(mmap.mmap(file.fileno(), 0))
            addresses[path] = ctypes.addressof(forever(start))
        address = addresses[path] + SLOT * slot
        places[address] = place
        return forever(Native._rebuild(address, kind, maxvalue, None))


def move_locks() -> None:
    def state(lock: Any) -> tuple[int, int, int, tuple[str, int]]:
        inner = lock._semlock
        return 0, inner.kind, inner.maxvalue, places[inner.handle]

    _multiprocessing.SemLock = SemLock
    multiprocessing.synchronize.SemLock.__getstate__ = state
    os.register_at_fork(after_in_child=free.clear)


def move_shared_memory() -> None:
    def path(name: str) -> str:
        return os.path.join(SCRATCH, ".shared-" + name.lstrip("/"))

    multiprocessing.heap.Arena._dir_candidates = []
    _posixshmem.shm_open = lambda name, flags, mode=0o777: os.open(path(name), flags, mode)
    _posixshmem.shm_unlink = lambda name: os.unlink(path(name))


def fork_without_a_server() -> None:
    """The fork server, which is the default from Python 3.14, needs a named socket."""
    contexts = multiprocessing.context._concrete_contexts
    contexts["forkserver"] = contexts["fork"]
    multiprocessing.context._default_context._default_context = contexts["fork"]


def end_workers_without_signals() -> None:
    """Before Linux 6.12 a bot may send none, so a worker looks out for a file that ends it."""
    bootstrap = multiprocessing.process.BaseProcess._bootstrap

    def notice(process: int) -> str:
        return os.path.join(SCRATCH, f".end-{process}")

    def await_notice() -> None:
        while not os.path.exists(notice(os.getpid())):
            time.sleep(0.005)
        os.unlink(notice(os.getpid()))
        os._exit(1)

    def watchful_bootstrap(*arguments: Any, **named: Any) -> int:
        threading.Thread(target=await_notice, daemon=True).start()
        return bootstrap(*arguments, **named)

    def give_notice(worker: Any, _: int) -> None:
        if worker.returncode is None:
            open(notice(worker.pid), "w").close()

    multiprocessing.process.BaseProcess._bootstrap = watchful_bootstrap
    multiprocessing.popen_fork.Popen._send_signal = give_notice


move_locks()
move_shared_memory()
fork_without_a_server()
try:
    os.kill(os.getpid(), 0)
except PermissionError:
    end_workers_without_signals()
