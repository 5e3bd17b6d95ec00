"""Records that take some of their fields from a table."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from soccer.jit import Record


class Tabled(Record):
    """In `class Order(Tabled, more=fields)`, the table's fields follow those that the class declares."""

    def __init_subclass__(cls, more: Mapping[str, Any]) -> None:
        for name in cls.__annotations__.keys() & more.keys():
            raise TypeError(f"{cls.__name__} has a field '{name}' already; give the new one another name")
        cls.__annotations__ = {**cls.__annotations__, **more}

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...
