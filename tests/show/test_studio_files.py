"""One set of files gives one result through both readers: the studio's, in Node, and Python's."""

import json
import re
import shutil

import pytest

import soccer
from soccer.formats.errors import SoccerError
from tests.helpers import write
from tests.show.test_studio_words import in_node

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")

PLAIN = """{
  "name": "Zoë",
  "team_size": 5,
  "rules": [
    {"team_ball": true, "role": 1, "net": {"distance": [1, 40]}, "actions": ["carry"]},
    {"lead": [-2, -1], "actions": ["shoot"], "power": 0.125, "note": "it's # True // so"}
  ]
}
"""
ALIKE = [
    PLAIN.replace("true", "True"),
    PLAIN.replace("true", '"TRUE"'),
    PLAIN.replace("true", '"1"'),
    PLAIN.replace('"carry"', "\u201ccarry\u201d").replace('"rules"', "\u201erules\u201c"),
    f"```json\n{PLAIN}```\n",
    PLAIN.replace("40", '" 40 "').replace("0.125", '"0.125"').replace(": 1,", ': "1",'),
    PLAIN.replace("40", "40.0").replace("-2", "\u22122").replace("-1", '"\u22121"'),
    PLAIN.replace("5,\n", "5,  # five a side\n").replace("  ", "\u00a0\u200b"),
    PLAIN.replace('"team_size"', '"\uff34eam Size"').replace('["carry"]', '["carry",], /* on */'),
    PLAIN.replace(": 5,", ": 5, // all").replace("\n", "\r\n"),
    PLAIN.replace(": 5,", ": 5, // all").replace("\n", "\r"),
    *(PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
    PLAIN.encode("cp1252"),
]
REFUSED = {
    ('"carry"', "'carry'"): (5, 'put text in "double quotes"'),
    ('"role": 1', '"role": 1, "role": 2'): (5, "rules[0].role: the key is repeated"),
    ('"role": 1', '"role": 1, "Role": 2'): (5, "is repeated"),
    ("0.125", "0,125"): (6, "a number cannot hold a comma"),
    ("0.125", '"0,125"'): (6, "a number cannot hold a comma"),
    ("0.125", ".125"): (6, "a number needs a digit before its point"),
    ("0.125", "12%"): (6, "cannot have a percent sign"),
    ("0.125", "None"): (6, "leave the key out"),
    ("40", "1.000"): (5, "1.000 is ambiguous"),
    ("0.125", '"1.000"'): (6, "1.000 is ambiguous"),
    ('"shoot"', '"shot"'): (6, "is not known here"),
    ('"]},', '"]}'): (6, "check the commas, brackets and double quotes"),
}
READ = """(bytes) => {
  try {
    const { text, guess } = decoded(Uint8Array.from(bytes));
    return [teamText(readTeam(text, "team")), guess];
  } catch (fault) {
    return fault.message;
  }
}"""


def test_both_readers_take_and_refuse_the_same_files():
    texts = [*ALIKE, PLAIN.replace('"Zoë"', "7"), *(PLAIN.replace(*change) for change in REFUSED)]
    files = [text if isinstance(text, bytes) else text.encode() for text in texts]
    found = in_node(soccer.load_arena("futsal"), READ, list(map(list, files)))
    plain = soccer.load_team(write("team.json", PLAIN)).to_dict()
    for number, right in enumerate([*[plain] * len(ALIKE), plain | {"name": "7"}]):
        assert soccer.load_team(write("team.json", files[number])).to_dict() == right, texts[number]
        assert isinstance(found[number], list), found[number]
        assert json.loads(found[number][0]) == right, texts[number]
        assert ("Windows-1252, which gives “Zoë”" in found[number][1]) == (number == len(ALIKE) - 1)
    refusals = zip(files[-len(REFUSED) :], found[-len(REFUSED) :], REFUSED.values(), strict=True)
    for raw, message, (line, advice) in refusals:
        wanted = rf"line {line}\b.*{re.escape(advice)}"
        assert re.search(wanted, message), message
        with pytest.raises(SoccerError, match=wanted):
            soccer.load_team(write("team.json", raw))
