"""A damaged file either loads or raises SoccerError."""

import functools
import logging
import re
import tempfile
from pathlib import Path
from random import Random

from soccer.formats import documents
from soccer.formats.errors import SoccerError
from soccer.game.arena import built_in_arenas, load_arena
from soccer.matches.match import Match
from soccer.matches.replay import record
from soccer.matches.replay_file import save_replay
from soccer.runs.settings import Settings
from soccer.teams.references import entrant, team_document
from soccer.validation.checks import check

FILES_A_BATCH = 500
_VALUE = re.compile(rb'"[^"\n]*"|-?[0-9.]+|true|false|\[[^\[\]]*\]|\{[^{}]*\}')
_NONSENSE = (
    *(b"null", b"true", b"[]", b"{}", b"[[]]", b"[null]", b"[{}]", b'""', b'"\\u0000"', b'"\\ud800"', b"-1", b"0"),
    *(b"0.5", b"1e400", b"nan", b"NaN", b"9" * 40, b'"1e9"', b"1979-05-27", b"[1, 2, 3]", b'{"a": 1}', b"\xff", b"/*"),
)


@functools.cache
def _samples() -> list[tuple[str, bytes]]:
    teams = ("passer", "diamond", "champion", "classic-example", "switcher", "neural", "adaptive", "table", "planner")
    samples = [("json", documents.to_json(team_document(name, "fuzzing")).encode()) for name in teams]
    samples += [("toml", built_in_arenas()[name].read_bytes()) for name in ("standard", "maze", "two-on-one")]
    samples.append(("toml", documents.to_toml(Settings(against=("rusher",), duration="1h").resolved()).encode()))
    samples.append(("toml", b'seeds = 1\n[settings]\narena = "duel"\n[vary]\npopulation = [8, 16]\n'))
    with tempfile.TemporaryDirectory() as folder:
        replay = record(Match(load_arena("two-on-one")), entrant("passer"), entrant("rusher"), 0)
        save_replay(replay, path := Path(folder, "replay"))
        return [*samples, ("replay", path.read_bytes())]


def _damaged(content: bytes, rng: Random) -> bytes:
    start = rng.randrange(min(len(content), 3000) if rng.random() < 0.7 else len(content) or 1)
    end, value = start + rng.choice((0, 1, 1, 5, 50)), _VALUE.search(content, start)
    if value and rng.random() < 0.7:
        return content[: value.start()] + rng.choice(_NONSENSE) + content[value.end() :]
    return content[:start] + rng.choice((b"", rng.randbytes(1), content[start:end] * 2)) + content[end:]


def check_batch(seed: int) -> list[str]:
    logging.getLogger("soccer").setLevel(logging.ERROR)
    rng, faults = Random(seed), []
    with tempfile.TemporaryDirectory() as folder:
        for number in range(FILES_A_BATCH):
            suffix, content = rng.choice(_samples())
            for _ in range(rng.randint(1, 2)):
                content = _damaged(content, rng)
            (path := Path(folder, f"damaged.{suffix}")).write_bytes(content)
            try:
                check(str(path))
            except SoccerError:
                continue
            except Exception as error:
                faults.append(f"batch {seed}, file {number} ({suffix}): {type(error).__name__}: {error}"[:300])
    return faults
