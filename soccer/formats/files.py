"""Reading within a limit, and writing that never leaves half a file."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from soccer.formats import limits
from soccer.formats.errors import SoccerError

PathLike = str | os.PathLike[str]


def data_folder(name: str) -> Path:
    """`rules`, `teams` or `arenas`: the checkout's where there is one, since an editable install's copy goes stale."""
    package = Path(__file__).parents[1]
    in_checkout = (package.parent / "pyproject.toml").exists() and (package.parent / name).is_dir()
    return package.parent / name if in_checkout else package / "data" / name


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read into a message."""
    if "\0" in str(path):
        raise SoccerError(f"{path}: a path cannot hold a NUL character; remove it")
    try:
        yield
    except OSError as error:
        raise SoccerError(f"{path}: cannot read it ({error.strerror}); check the path") from None


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    with reading(path), path.open("rb") as file:
        raw = file.read(min(limit, os.fstat(file.fileno()).st_size or limit) + 1)
    refuse_larger(path, len(raw), limit)
    return raw


def refuse_larger(path: Path, size: int, limit: int = limits.FILE_BYTES) -> None:
    if size > limit:
        raise SoccerError(f"{path}: the file is larger than the limit of {limit // 10**6} MB")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write into a message."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise SoccerError(f"{path}: cannot write it ({cause}); check the path and the free disk space") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once it is whole and on disk."""
    if path.exists() and not path.is_file() and not path.is_dir():
        with writing(path):
            yield path  # a device or pipe, such as /dev/stdout
        return
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{target.stem[:100]}.partial{target.suffix}")
    try:
        with writing(path):
            target.parent.mkdir(parents=True, exist_ok=True)
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            _rename(scratch, target)
    finally:
        with suppress(OSError):
            scratch.unlink()


def _rename(scratch: Path, target: Path) -> None:
    """Windows refuses while another program, such as `soccer watch`, is reading the target; that soon passes."""
    for pause in (0.05, 0.2, 1.0):
        with suppress(PermissionError):
            scratch.replace(target)
            return
        time.sleep(pause)
    scratch.replace(target)


def write(path: Path, content: str | bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)


def exists(path: Path) -> bool:
    """Like `Path.exists`, but false for a name that the system refuses, such as one that is too long."""
    return os.path.exists(path)  # noqa: PTH110
