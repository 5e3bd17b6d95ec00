"""What the studio says, reads and writes is what Python does. Its modules run in Node."""

import functools
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import soccer
from soccer.analysis.diagnosis import diagnose
from soccer.analysis.explain import explain
from soccer.formats.errors import SoccerError
from soccer.show.studio import studio_data, studio_page
from soccer.teams.built_in import BUILT_IN, built_in_file, built_in_team
from soccer.teams.playbook import rule_sets
from soccer.teams.references import entrant
from soccer.teams.rules.conditions import as_read
from soccer.teams.rules.text.outline import grouped_sentences
from soccer.teams.rules.text.wording import verdicts
from soccer.workers.pool import Workers
from tests.helpers import ROOT, random_rules, rule_set, run, write
from tests.rule_cases import every_case, rule_case

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")

MODULES = "world", "sentence", "verdicts", "team-file", "series", "engine", "editor-controls", "json-text", "recordings"
RULE_SETS = [name for name in BUILT_IN if built_in_team(name).kind == "rules"]
CHASE = {"actions": ["intercept", "charge"]}


@functools.cache
def world_of(arena):
    return re.search('id="world">(.*?)</script>', studio_page(None, None, arena))[1]


def in_node(arena, function, inputs, data=None):
    """Of each input. `engine` and all that MODULES export are in scope."""
    shutil.copytree(ROOT / "soccer" / "show" / "web", "web", dirs_exist_ok=True)
    write("package.json", '{"type": "module"}')
    world = json.dumps(data) if data else world_of(arena)
    script = f"""for (const name of {list(MODULES)}) Object.assign(globalThis, await import(`./web/${{name}}.js`));
Object.assign(world, {world});
const engine = await loadEngine(world.engine);
console.log(JSON.stringify(await Promise.all({json.dumps(inputs)}.map({function}))));"""
    return json.loads(subprocess.check_output(["node", write("script.js", script)]))


def dumped(team):
    return team.model_dump(mode="json", exclude_none=True)


def wild_teams(rng, count):
    return [rule_set(*random_rules(rng, 8), roles=["back", "middle", "front"]) for _ in range(count)]


@pytest.mark.parametrize("name", ["futsal", "vss-real"])
def test_sentences_are_those_of_explain(name):
    arena, teams = soccer.load_arena(name), [*map(built_in_team, RULE_SETS), *wild_teams(Random(1), 30)]
    found = in_node(arena, "(team) => sentences(team).map(spoken)", list(map(dumped, teams)))
    for team, said in zip(teams, found, strict=True):
        groups = grouped_sentences(team, arena).values()
        assert dict(enumerate(said)) == {index: words for group in groups for index, words in group.items()}


@every_case
def test_reasons_are_those_of_the_viewer(name):
    arena, (team, readings, orders) = soccer.load_arena("futsal"), rule_case(name)
    cases, genome = [(seen, order.rule) for seen, order in zip(readings[:60], orders, strict=False)], team.genome()
    inputs = [[list(map(int, as_read(seen, 0, 1000))), seen.role, fired] for seen, fired in cases]
    function = f"(given) => verdicts(engine.kernels, {json.dumps(dumped(team))}, ...given)"
    assert in_node(arena, function, inputs) == [
        verdicts(genome, seen, seen.role, fired, arena) for seen, fired in cases
    ]


def test_a_team_opened_and_downloaded_is_its_export():
    stored = [path for path in (ROOT / "tests" / "stored").rglob("*.json") if "runs" not in path.parts]
    stored = [path for path in stored if "run" not in path.parts and path.name != "names-a-file.json"]
    odd = """// comments, "loose" spelling, and a seed that a double cannot hold
    {"Origin": {"seed": 9223372036854775807}, "Roles": ["Back // line"], "rules": [
      {"Team Ball": 1, "role": "back // LINE", "net": {"dir": ["NW", -315]}, "ball": {"direction": [0, 360]},
       "actions": ["Change-Dir", "shoot"], "heading": {"towards": "Own Net", "turn": -45}, "aim": "anywhere",
       "note": "</script>, ]", "frozen": true, "power": null},
    ]}"""
    wild = write("wild.json", json.dumps({"rules": random_rules(Random(3), 200)}))
    paths = [*map(built_in_file, RULE_SETS), *stored, write("odd.json", odd), wild]
    paths = [path for path in paths if rule_sets(entrant(path))]
    inputs = [[path.read_text(encoding="utf-8"), path.stem] for path in paths]
    found = in_node(soccer.load_arena("futsal"), "(given) => teamText(readTeam(...given))", inputs)
    assert len(paths) > 30
    for path, text in zip(paths, found, strict=True):
        ordered = (json.loads(one, object_pairs_hook=list) for one in (text, run("export", path).out))
        assert next(ordered) == next(ordered), path


BAD_RULES = {
    "rules[0].actions[0]: ": {"actions": ["chase"]},
    "rules[0].actions: this is required": {},
    "rules[0].colour: unknown key": {"colour": 1, **CHASE},
    "rules[0].__proto__: unknown key": {"__proto__": {}, **CHASE},
    "rules[0].power: give at most 1": {"power": 2, **CHASE},
    "rules[0].net.distance[1]: expected a whole number": {"net": {"distance": [1, 2.5]}, **CHASE},
    "rules[0].net: the range [9, 2] runs backwards": {"net": {"distance": [9, 2]}, **CHASE},
    "rules[0].friend: 51 is beyond the sensor range": {"friend": {"distance": 51}, **CHASE},
    "rules[0].role: no role has that name": {"role": "keeper", **CHASE},
    "rules[0].spot: a spot takes the place": {"spot": {}, "heading": {"toward": "net"}, **CHASE},
    "rules[0].note: give at most 500": {"note": "x" * 501, **CHASE},
}
BAD_TEAMS = {
    **{message: {"rules": [rule]} for message, rule in BAD_RULES.items()},
    "rules[0].role: a team of 2": {"team_size": 2, "rules": [{"role": 2, **CHASE}]},
    "roles[1]: two roles would be called": {"roles": ["a", "A"], "rules": []},
    "rules: give at most 1000": {"rules": [CHASE] * 1001},
    "format: give at most": {"format": 99, "rules": []},
    "weights: give a weight": {"kind": "switcher", "weights": [0], "teams": [{"rules": []}]},
    "kind: the studio plays": {"kind": "arena"},
    "expected a team": [],
    "it is nested": {"rules": json.loads("[" * 30 + "]" * 30)},
    "it is larger": {"rules": [], "name": " " * 2_000_000},
}


def test_what_soccer_refuses_is_refused_with_its_place():
    texts = [*map(json.dumps, BAD_TEAMS.values()), '{"rules": [']
    attempt = "(text) => { try { return readTeam(text, 'x').name; } catch (fault) { return fault.message; } }"
    found = in_node(soccer.load_arena("futsal"), attempt, texts)
    for start, text, message in zip([*BAD_TEAMS, "line 1, column 12: expected a value"], texts, found, strict=True):
        assert message.removeprefix("line 1: ").startswith(start)
        with pytest.raises(SoccerError):
            soccer.load_team(write("bad.json", text))


@pytest.mark.parametrize("name", ["futsal", "vss-real"])
def test_the_score_and_what_was_counted_are_those_of_the_command_line(name):
    arena, games = soccer.load_arena(name), 12
    backwards = rule_set({"actions": ["pass"]}, CHASE)
    teams = [backwards, built_in_team("scholar")]
    judged = f"""(team) => {{
      const [series, program, opponent] = [new Series(), engine.compile(team), engine.compile(world.teams.passer)];
      const numbers = [...Array({games}).keys()], played = engine.play(program, opponent, numbers);
      for (const one of played) series.add(one);
      const leads = played.map(({{ counts: [own, theirs] }}) => [own.goals - theirs.goals, own.luck - theirs.luck]);
      const searched = engine.outcomes(program, opponent, numbers).map(({{ margin, luck }}) => [margin, luck]);
      return [series.diagnosis(), Object.values(series.result()), leads, searched];
    }}"""
    found = in_node(arena, judged, list(map(dumped, teams)))
    for team, (diagnosis, interval, leads, searched) in zip(teams, found, strict=True):
        result = soccer.play(team, "passer", arena=arena, games=games, physics="fast", workers=1)
        assert diagnosis == diagnose(team, built_in_team("passer"), arena, games, 0)
        assert interval == pytest.approx([result.score, *result.interval]) and searched == leads
    assert name != "futsal" or "own goals by you" in found[0][0]


def test_the_paired_difference_is_that_of_explain():
    arena, team = soccer.load_arena("futsal"), built_in_team("diamond")
    gain = """(team) => {
      const [whole, less] = [team, { ...team, rules: team.rules.slice(1) }].map((version) => {
        const [series, program, opponent] = [new Series(), engine.compile(version), engine.compile(world.teams.passer)];
        for (const one of engine.play(program, opponent, [...Array(20).keys()])) series.add(one);
        return series;
      });
      return whole.gain(less);
    }"""
    with Workers(1) as workers:
        rule = explain(team, arena, workers, 20, 0, built_in_team("passer")).rules[0]
    assert in_node(arena, gain, [dumped(team)]) == [
        pytest.approx({"games": 20, "gain": rule.loss, "margin": rule.margin})
    ]
    assert rule.loss > 0


def test_a_new_sense_has_controls_and_words():
    arena = soccer.load_arena("futsal")
    data = json.loads(json.dumps(studio_data(arena)))
    data["engine"]["words"]["slots"].append("rain")
    data["vocabulary"]["flags"]["rain"] = {"if_true": "it rains", "if_false": "it is dry"}
    data["vocabulary"]["flags"]["rain"] |= {"holding": None, "not_holding": None}
    team = {"sensor_range": 50, "rules": [{"rain": True, "actions": ["carry"]}]}
    shown = """(team) => [spoken(sentences(team)[0]), conditions(team).map(({ label }) => label),
      JSON.stringify(controls("rain", { rule: team.rules[0], team }))]"""
    [(sentence, offered, controls)] = in_node(arena, shown, [team], data)
    assert sentence == "When it has the ball and it rains, dribble at their net."
    assert "it rains" in offered and "it is dry" in controls


def test_a_fifth_weight_is_read_worded_edited_and_played():
    """In a copy of the package whose table has one, and whose kernel reads it."""
    shutil.copytree(ROOT / "soccer", "soccer")
    for folder in ("arenas", "rules", "teams"):
        shutil.copytree(ROOT / folder, f"soccer/data/{folder}")
    last = 'Weight("{} away from the side walls")] = 0'
    for file, old, new in (
        ("vocabulary", last, last + '\n    west: Annotated[int, Weight("{} to the west")] = 0'),
        ("skills/tactics", "_AVOID, _SIDESTEP,", "_WEST, _AVOID, _SIDESTEP,"),
        ("skills/tactics", '["dribble"].places(', '["dribble"].places("west", '),
        ("skills/tactics", "    out = holder.x", "    net_x -= weight(weights, _WEST)\n    out = holder.x"),
    ):
        path = Path(f"soccer/game/{file}.py")
        assert path.read_text().count(old) == 1
        path.write_text(path.read_text().replace(old, new))
    script = "import soccer, soccer.show.studio as s; print(s.studio_page(None, None, soccer.load_arena('standard')))"
    page = subprocess.check_output([sys.executable, "-Xutf8", "-c", script], encoding="utf-8")
    data = json.loads(re.search('id="world">(.*?)</script>', page)[1])
    texts = [json.dumps({"rules": [{"actions": ["carry"], "dribble": {"west": west}}, CHASE]}) for west in (0, 4)]
    shown = """(text) => {
      const team = readTeam(text, "mine");
      const { ball } = engine.record(engine.compile(team), engine.compile({ ...team, rules: [] }), 0);
      const shown = JSON.stringify(controls("order", { rule: team.rules[0], team }));
      return [spoken(sentences(team)[0]), shown, Math.min(...ball.map(([x]) => x))];
    }"""
    (plain, controls, straight), (bent, _, west) = in_node(None, shown, texts, data)
    assert (plain, bent) == tuple(
        f"When it has the ball, dribble at their net{end}." for end in ("", ", steering a great deal to the west")
    )
    assert "a little to the west" in controls and west < -30 < straight
