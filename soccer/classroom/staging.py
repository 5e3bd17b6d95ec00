"""The scratch folder in which zips are unpacked, and each pupil's files are gathered."""

import logging
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from soccer.classroom.hand_ins import composed, own_names
from soccer.formats import files
from soccer.formats.errors import SoccerError, printable
from soccer.formats.syntax import decode

CLASS_ROOM, PUPIL_ROOM = (2_000_000_000, 100_000), (200_000_000, 10_000)  # bytes and files, unpacked
_UTF8_FLAG = 0x800  # of a zip's member


class Staging:
    """Lays out files under the folder `scratch`, and speaks of them by where they came from."""

    def __init__(self, scratch: Path) -> None:
        self._scratch, self._origins = scratch, dict[str, str]()
        self.room = CLASS_ROOM  # what may still be unpacked

    def new_folder(self) -> Path:
        with files.writing(self._scratch):
            return Path(tempfile.mkdtemp(dir=self._scratch))

    def shown(self, text: object) -> str:
        text = str(text)
        for place, origin in reversed(self._origins.items()):
            text = text.replace(place, origin)
        return text

    @contextmanager
    def in_warnings(self) -> Iterator[None]:
        """Meanwhile, warnings too name files by where they came from."""

        def reworded(record: logging.LogRecord) -> bool:
            record.msg = printable(self.shown(record.msg))
            return True

        (logger := logging.getLogger("soccer")).addFilter(reworded)
        try:
            yield
        finally:
            logger.removeFilter(reworded)

    def unpacked(self, archive: Path) -> Path:
        """`zipfile` keeps every member inside the folder, makes no links, and reads no more than a member's size."""
        self._origins[str(folder := self.new_folder())] = str(archive)
        try:
            with zipfile.ZipFile(archive) as opened:
                members, (size, count) = opened.infolist(), self.room
                self.room = size - sum(member.file_size for member in members), count - len(members)
                if min(self.room) < 0:
                    limit = f"{size // 10**6:,} MB or {count:,} files"
                    raise SoccerError(f"{archive}: it unpacks to more than {limit}; leave out what no team needs")
                for member in members:
                    member.filename = _member_name(member, archive)
                    opened.extract(member, folder)
        except SoccerError:
            raise
        except Exception as error:  # each way of compressing has errors of its own
            raise SoccerError(f"{archive}: cannot unpack it ({error}); zip it again, without a password") from None
        return folder

    def gathered(self, paths: Sequence[Path]) -> Path:
        """One folder with all of a pupil's files, under the names that the pupil gave them."""
        if len(paths) == 1 and paths[0].is_dir():
            return paths[0]
        self._origins[str(folder := self.new_folder())] = str(paths[0])
        for path, name in zip(paths, own_names(paths), strict=True):
            copy = folder / (name if name.strip(".") and not files.exists(folder / name) else path.name)
            self._origins[str(copy)] = str(path)
            with files.reading(path):
                (shutil.copytree if path.is_dir() else shutil.copyfile)(path, copy)
        return folder


def _member_name(member: zipfile.ZipInfo, archive: Path) -> str:
    """macOS and `zip` write UTF-8 without the flag, which `zipfile` takes for the code page of DOS."""
    name, stored = (text.replace("\\", "/") for text in (member.filename, member.orig_filename))  # PowerShell's
    if name == stored and not name.isascii() and not member.flag_bits & _UTF8_FLAG:
        source, fix = f"{archive}, a name in it", "zip it with names in UTF-8, or give the folder"
        name = decode(name.encode("cp437"), source, ("utf-8", "cp850"), fix)
    return composed(name)
