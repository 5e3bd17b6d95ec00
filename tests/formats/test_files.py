import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import soccer
from soccer import SoccerError
from soccer.formats import documents, files
from soccer.formats.errors import printable
from soccer.formats.fields import to_seconds
from soccer.formats.spreadsheets import as_text
from soccer.teams.references import entrant
from soccer.validation.checks import MODELS
from tests.helpers import write

CLEAN = """{
  "name": "Équipe 足球",
  "rules": [
    {"team_ball": true, "net": {"distance": [1, 30], "direction": 315}, "actions": ["change_dir"]},
    {"ball": {"distance": 10, "direction": 0}, "actions": ["intercept", "charge"]}
  ]
}"""
AS_TYPED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "case": CLEAN.replace("team_ball", "TeamBall").replace("rules", "RULES").replace("charge", "Charge"),
    "spaces": CLEAN.replace('"net"', '" net "').replace("change_dir", " change dir").replace("  ", "\u00a0 "),
    "numbers": CLEAN.replace("10", "10.0").replace("30", '" 30"'),
    "directions": CLEAN.replace("315", "-45").replace('"direction": 0', '"dir": 360'),
    "compass": CLEAN.replace("315", '"NW"').replace('"direction": 0', '"direction": "north"'),
    "flags": CLEAN.replace('["intercept", "charge"]', "[0, 0, 0, 0, 1, 1]"),
    "comments": "// mine\n" + CLEAN.replace('"]}\n', '",]}, /* a "b" */ // c\n'),
    "hash comments and capitals": "# mine\n" + CLEAN.replace("true", "True"),
    "chat": "```json\n" + re.sub(r'"([^"]*)"', "\u201c\\1\u201d", CLEAN) + "\n```",
    "decomposed accent": CLEAN.replace("É", "E\u0301"),
}


@pytest.mark.parametrize("way", AS_TYPED)
def test_a_team_as_typed_is_the_clean_team(way):
    assert entrant(write("équipe ж.json", AS_TYPED[way])) == entrant(write("clean.json", CLEAN))


def test_an_arena_as_typed_is_the_clean_arena():
    typed = '\ufeffKind = "Arena"\r\n[ Pitch ]\r\nGoal-Width\u00a0= "20" # m\r\n[TEAMS]\r\nsize = 2.0\r\n'
    found = soccer.load_arena(write("mine.toml", typed.encode("utf-16-le")))
    assert (found.name, found.pitch.goal_width, found.teams.size) == ("mine", 20, 2)


@pytest.mark.parametrize(("name", "encoding", "read"), [("João", "cp1252", "João"), ("Łukasz", "cp1250", "£ukasz")])
def test_a_file_in_a_code_page_says_once_how_it_was_read(name, encoding, read, caplog):
    text = json.dumps(soccer.load_team("futsal-champion").to_dict() | {"name": name}, ensure_ascii=False)
    path = write("page.json", text.encode(encoding))
    assert entrant(path).name == entrant(path).name == read
    assert caplog.messages == [
        f"page.json: read as Windows-1252, which gives '{read}'; if that is not as typed, save it as UTF-8"
    ]


@pytest.mark.parametrize(("encoding", "told"), [("cp1251", True), ("gbk", True), ("utf-8", False), ("utf-16", False)])
def test_no_name_is_misread_in_silence(encoding, told, caplog):
    name = entrant(write(f"{encoding}.json", '{"name": "Иван", "rules": []}'.encode(encoding))).name
    assert (name != "Иван") == ("save it as UTF-8" in caplog.text) == told


def test_comment_marks_in_text_stay_text():
    assert entrant(write("a.json", '{"name": "a // b /* c, ] #", "rules": []}')).name == "a // b /* c, ] #"


def test_a_range_of_a_full_circle_is_not_due_north():
    team = entrant(write("a.json", {"rules": [{"ball": {"direction": [0, 360]}, "actions": []}]}))
    assert team.rules[0].ball.direction == (0, 359)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"distance": 10', '"distance": 10.5', r"line 5: rules\[1\].ball.distance: expected a whole number, not 10.5"),
        ('"distance": 10', '"distance": true', "expected a number, not true"),
        ('"distance": 10', '"distance": NaN', "not NaN"),
        ('"distance": 10', '"distance": 1e999', "finite"),
        ('"distance": 10', '"distance": 10, "distance": 11', r"line 5: rules\[1\].ball.distance: the key is repeated"),
        ('"direction": 0', '"direction": 0, "DIR": 0', "'direction' is repeated"),
        ('"net"', '"nett"', r"line 4: rules\[0\].nett: unknown key; did you mean 'net'"),
        ('"net"', '"friend": {"distance": 51}, "net"', "beyond the sensor range of 50"),
        ("[1, 30]", "[30, 1]", r"runs backwards; write \[1, 30\]"),
        ('"charge"', '"chrage"', "did you mean 'charge'"),
        ('"name"', '"format": 99, "novelty": 1, "name"', "newer than this version reads"),
        ('"name"', '"origin": {"settings": {"a": NaN}}, "name"', "origin.settings: it holds NaN"),
        ('"name"', '"kind": "arena", "name"', "this is an arena file, but a team is needed"),
        ('"name"', '"kind": "nerual", "name"', "did you mean 'neural'"),
        ('"rules": [', '"rules" [', "line 3, column 11: not valid JSON"),
        (CLEAN, "[pitch]\nlength = 100", "an arena file"),
        (CLEAN, " \n", "empty"),
        (CLEAN, "\0\0\0\1", "not a text file"),
        (CLEAN, "[" * 100_000, "nesting"),
        (CLEAN, '{"rules": ' + "9" * 5000 + "}", "digits"),
        (CLEAN, json.dumps({"rules": [{"actions": []}] * 1001}), "at most 1000"),
        (CLEAN, CLEAN + " " * 2_000_000, "limit of 2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_with_its_place(old, new, told):
    name = "team.toml" if new.startswith("[pitch") else "team.json"
    with pytest.raises(SoccerError, match=told) as caught:
        entrant(write(name, CLEAN.replace(old, new)))
    assert str(caught.value).startswith(name)


def test_toml_faults_have_lines():
    with pytest.raises(SoccerError, match=r"line 4: teams.size: expected a number"):
        soccer.load_arena(write("a.toml", "[pitch]\nlength = 100\n[teams]\nsize = 'a'\n"))
    with pytest.raises(SoccerError, match="repeated"):
        soccer.load_arena(write("a.toml", "[teams]\nsize = 1\nsize = 2\n"))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["rules", "actions", "ball", "distance", "pitch", "kind", "format"]), inner)
    ),
)


@given(VALUES, st.sampled_from(sorted(MODELS)))
def test_any_json_loads_or_is_refused(value, kind):
    try:
        document = documents.load_text(json.dumps(value), "any.json", {kind: MODELS[kind]}, "a file")
    except SoccerError as error:
        assert str(error).startswith("any.json")
    else:
        assert document.kind == kind


@pytest.mark.parametrize(
    ("text", "seconds"), [("90s", 90), ("45m", 2700), ("1h30m", 5400), ("8H", 28800), ("1.5 min", 90)]
)
def test_durations(text, seconds):
    assert to_seconds(text) == seconds


@pytest.mark.parametrize("text", ["8", "", "-1h", "0s", "1h30", "soon"])
def test_unclear_durations_are_refused(text):
    with pytest.raises(SoccerError, match="90s"):
        to_seconds(text)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = write("kept.txt", "old")
    with pytest.raises(SoccerError, match="No space"), files.replacing(path) as scratch:
        scratch.write_text("ne")
        raise OSError(28, "No space left on device")
    assert [(entry.name, entry.read_text()) for entry in tmp_path.iterdir()] == [("kept.txt", "old")]


def test_text_stays_text():
    assert printable("a\x1b[2J\n\u202eé") == "a\\x1b[2J\\n\\u202eé"
    assert as_text("=1+1") == "'=1+1"
