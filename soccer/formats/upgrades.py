"""All that is known of older formats. A document is upgraded as it loads, so other code sees only the newest.

tests/stored has files of every format that was released.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer.formats.names import squashed

Data = dict[str, Any]

_FIRST_SENSES = "team_ball", "ball_free", "role", "opponent", "friend", "wall", "net", "own_net", "ball"
_FIRST_SKILLS = "passing", "dribble", "pulls"
_RENAMED = {"hall": "archive", "challengers": "exploiters", "crowned": "champion_generation"}  # in a checkpoint
_OF_TURNS = "lines", "turn", "age", "effort", "form", "sampled", "epochs"


def upgraded(kind: str, data: Data) -> Data:
    """What a document would be in its newest format. Any may be hand-typed, and state none."""
    data = _without(data, "game_version")
    data |= {key: _without(value, "game_version") for key, value in data.items() if _is_origin(key, value)}
    if kind == "replay" and data.get("format") in (1, 2, 3):
        return {"skills": _FIRST_SKILLS, **({"senses": _FIRST_SENSES} if data["format"] == 1 else {}), **data}
    if kind == "checkpoint" and data.get("format", 1) in (1, 2):
        data = _checkpoint(data)
    return _without_turns(data) if kind == "checkpoint" and data.get("format", 1) in (1, 2, 3) else data


def _is_origin(key: object, value: object) -> bool:
    return isinstance(value, dict) and squashed(str(key)) == "origin"


def _without(table: Mapping[str, Any], name: str) -> Data:
    return {key: value for key, value in table.items() if squashed(str(key)) != squashed(name)}


def _checkpoint(old: Data) -> Data:
    """Format 1 has a hall of fame with no results, which the league's next step plays."""
    data = {_RENAMED.get(key, key): value for key, value in _without(old, "tidies").items()}
    champion, archive, exploiters = data.get("champion"), data.get("archive"), data.get("exploiters")
    if data.get("format", 1) == 1 and champion and isinstance(archive, list) and isinstance(exploiters, dict):
        others = [member for member in archive if not isinstance(member, dict) or member.get("team") != champion]
        latest = {"team": champion, "generation": data.get("champion_generation", 0), "was_champion": True}
        data |= {"archive": [*others, latest]}
    return {key: value for key, value in data.items() if key not in ("exploiters", "exploiting", "effort")}


def _without_turns(old: Data) -> Data:
    """Up to format 3 a league's lines took turns. Their teams found its lines anew, and each member is a family."""
    data = {key: value for key, value in old.items() if key not in _OF_TURNS}
    with suppress(KeyError, TypeError):  # the checkpoint's reader names the fault
        if "archive" in old:
            data["archive"] = [member | {"family": 1 + member["generation"]} for member in old["archive"]]
        if lines := old.get("lines"):
            teams = [line["member"] or (line["strategy"] or {}).get("structure") for line in lines]
            data["population"] = {"members": [*filter(None, teams), *old["population"]["members"]], "scores": []}
    return data


def upgraded_frames(header: Data, columns: NDArray[np.int16], wheels: bool) -> NDArray[np.int16]:
    """A replay's columns.

    Format 1 has 3, to which the open friend is added (nobody, or -1), then 21 for each bot, without an open pass or
    a spot. Format 2 has 4, without mirroring or the shot clock, then 31 for each bot, without skills, and its heading.
    Up to format 4 there is no pass's receiver and no shot's chance, which follow those 6.
    """
    stated = header.get("format")
    if stated == 1:
        columns = np.insert(columns, 3, -1, axis=0)
    if stated in (1, 2):
        width, added = (21, 9) if stated == 1 else (31, 4)
        bots = np.insert(columns[4:].reshape(-1, width + wheels, columns.shape[1]), [width] * added, 0, axis=1)
        columns = np.vstack([columns[:4], np.zeros_like(columns[:2]), *bots])
    return np.insert(columns, [6, 6], -1, axis=0) if stated in (1, 2, 3, 4) else columns
