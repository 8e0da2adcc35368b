"""Writes that leave the old file or the new one, whenever the process dies or the disk fills."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from glob import escape
from pathlib import Path

from multilo_ls.core.problem import Problem

_SUFFIX = ".multilo-tmp"


def write_atomically(path: Path, data: bytes, *, keep_links: bool = False, durable: bool = True) -> None:
    """Write a file and any missing folders, keeping its permissions, or raise a `Problem` that names the cause.

    A link at `path` is replaced, as one in a cloned project could lead anywhere. `keep_links` is for the
    writer's own files: it writes through symbolic links, and to every name of a hard-linked file.
    A cache need not be `durable`, which spares it the wait for the disk.
    """
    try:
        target = Path(os.path.realpath(path)) if keep_links else path
        target.parent.mkdir(parents=True, exist_ok=True)
        old = target.lstat() if target.is_file() and not target.is_symlink() else None
        # A rename would get past a file's write protection.
        if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise Problem(f"{path.name} is read-only. Make it writable and try again.")
        if old and keep_links and old.st_nlink > 1:
            _rewrite_shared(target, data, old)
        else:
            _replace(target, data, old, durable)
    except OSError as error:
        raise Problem(f"{path.name} can't be written: {error.strerror}.") from error


def remove_leftovers(path: Path) -> None:
    """Clear away what a killed write left beside a file. The caller makes sure that no write is under way."""
    target = Path(os.path.realpath(path))
    with suppress(OSError):
        for leftover in target.parent.glob(f"{escape(_prefix(target))}*{_SUFFIX}"):
            leftover.unlink()


def _replace(target: Path, data: bytes, old: os.stat_result | None, durable: bool = True) -> None:
    with _spare_name(target) as spare:
        mode = stat.S_IMODE(old.st_mode) if old else 0o666
        with open(spare, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if old:
                _copy_permissions(target, spare, old)
            file.write(data)
            file.flush()
            os.utime(spare)
            if durable:
                os.fsync(file.fileno())
        spare.replace(target)


def _copy_permissions(target: Path, spare: Path, old: os.stat_result) -> None:
    # Not every file system has owners and modes, and only some users may give a file away.
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(spare, -1, old.st_gid)
            os.chown(spare, old.st_uid, -1)
    with suppress(OSError):
        shutil.copystat(target, spare)


def _rewrite_shared(target: Path, data: bytes, old: os.stat_result) -> None:
    """Only a write in place reaches a file's other names. Meanwhile a whole copy stands in under this one."""
    with _spare_name(target) as shared:
        shared.hardlink_to(target)
        _replace(target, data, old)
        try:
            _overwrite(shared, data, old.st_size)
        finally:
            shared.replace(target)


def _overwrite(path: Path, data: bytes, size: int) -> None:
    try:
        # Growing comes first, so that a full disk shows before any old byte is gone.
        with path.open("ab") as file:
            file.write(data[size:])
    except OSError:
        os.truncate(path, size)
        raise
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())


@contextmanager
def _spare_name(target: Path) -> Iterator[Path]:
    spare = target.with_name(f"{_prefix(target)}{secrets.token_hex(4)}{_SUFFIX}")
    try:
        yield spare
    finally:
        spare.unlink(missing_ok=True)


def _prefix(target: Path) -> str:
    return f".{target.name[:50]}."
