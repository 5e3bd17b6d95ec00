"""Teams' names cut to fit."""

from collections.abc import Sequence
from os.path import commonprefix

from soccer.formats.errors import printable

_HEAD = 6  # letters kept from the start of a name whose middle is cut


def short_names(names: Sequence[str], letters: int) -> list[str]:
    """Each keeps the place where it parts from its likeliest double, and stays whole if that is not enough."""
    whole = list(map(printable, names))

    def cut(name: str) -> str:
        starts = (commonprefix([name, other]) for other in whole if other != name)  # noqa: RUF071 (these are no paths)
        shared = max(map(len, starts), default=0)
        if len(name) > letters and shared >= letters - 1:
            room = letters - _HEAD - 1
            name = f"{name[:_HEAD]}…{name[min(shared - room // 3, len(name) - room) :]}"
        return name if len(name) <= letters else name[: letters - 1] + "…"

    short = list(map(cut, whole))
    return [own if short.count(own) == whole.count(name) else name for own, name in zip(short, whole, strict=True)]
