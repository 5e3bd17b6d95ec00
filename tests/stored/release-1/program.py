"""A user's program, written against release 1.0.0. It uses every public name, argument, field, command and flag.

Run it in an empty folder. Later releases may add keys and columns, reword messages and evolve other teams.
"""

import contextlib
import csv
import io
import json
import re
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import soccer
from soccer import Event, Heading, MatchInfo, Obstacle, Order, Reading, Result, Run, SoccerError, Team
from soccer.pettingzoo import parallel_env, to_action, to_reading

ACTIONS = ["shoot", "pass", "carry", "change_dir", "intercept", "charge"]
SENSES = ["opponent", "friend", "wall", "net", "own_net", "ball"]
RESULT = "games wins draws losses goals_for goals_against score interval simulated_seconds"
TABLE, RATING = "teams games scores intervals ratings", "name rating interval score"
STYLE = "possession passes pass_completion shots tackles saves pressing spread"
HISTORY = "generation matches seconds best mean champion_score champion_generation"
ARENA = {
    "pitch": "length width goal_width corner",
    "teams": "size away_size",
    "sensors": "range wall_range",
    "match": "seconds stuck_seconds",
    "bots": "radius speed acceleration carry_pace reach recovery",
    "ball": "radius drag bounce",
    "kicks": "shot_speed shot_windup shot_error shot_spread pass_speed pass_error catch_speed",
    "tackles": "reach charge_chance passive_chance grace",
    "noise": "distance direction net_distance net_direction",
    "start": "jitter ball home away",
}
SETTINGS = {"kind": "config", "format": 1, "seed": 1, "brain": "rules", "method": "league", "arena": "short.toml"}
SETTINGS |= {"against": ["rusher"], "start_from": "chaser", "population": 4, "elites": 1, "parents": 2}
SETTINGS |= {"survival": "comma", "selection": "roulette", "tournament_size": 2, "crossover_rate": 0.5}
SETTINGS |= {"mutation_rate": 0.1, "games": 2, "hall_of_fame": 2, "challenger_generations": 2, "max_rules": 8}
SETTINGS |= {"brevity": 0.001, "hidden": [2], "eta": 10, "sigma": 0.2, "generations": 1, "duration": "9m", "workers": 1}
FILES = {
    "short.toml": "[match]\nseconds = 5\n",
    "tiny.toml": "population = 4\n",
    "all.toml": "".join(f"{key} = {json.dumps(value)}\n" for key, value in SETTINGS.items()),
    "study.toml": 'name = "study"\nseeds = [0]\ngenerations = 1\npoints = 1\ngames = 2\n'
    '[settings]\npopulation = 4\n[vary]\nmethod = ["league", "plain"]\n',
    "mine.py": 'import soccer\nclass Mine:\n    def decide(self, reading):\n        return soccer.Order({"charge"})\n',
    "wing.json": '{"name": "wing", "team_size": 3, "rules": [{"role": 0, "actions": ["intercept"]}, '
    '{"actions": ["shoot", "change_dir"], "heading": {"toward": "net", "turn": 45}, "power": 0.5}]}',
}
SEEN = {"opponent": (10, 45), "friend": (20, 315), "wall": (0, 0), "net": (50, 45), "own_net": (90, 160)}
SEEN |= {"ball": (0, 0)}
READING = Reading(team_ball=True, ball_free=False, role=1, **{sense: Obstacle(*SEEN[sense]) for sense in SENSES})
ORDER = Order(actions=["shoot", "change_dir"], heading=Heading(toward="net", turn=45), power=0.5, rule=1)
SHORT = "--arena short.toml --seed 1"


def has(thing, names):
    missing = [n for n in names.split() if not (n in thing if isinstance(thing, dict) else hasattr(thing, n))]
    assert not missing, (thing, missing)


def has_columns(path, names):
    has(next(csv.DictReader(Path(path).read_text(encoding="utf-8").splitlines())), names)


def command(line, expected=0):
    """`python -m soccer`, in this process. It returns what went to stdout."""
    out, code, sys.argv = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), 0, ["soccer", *line.split()]
    with contextlib.redirect_stdout(out):
        try:
            runpy.run_module("soccer", run_name="__main__")
        except SystemExit as stop:
            code = stop.code or 0
    assert code == expected, (line, code)
    return out.buffer.getvalue().decode()


class Watcher(Team):
    def __init__(self):
        self.name, self.infos, self.events = "watcher", [], []

    def start(self, info):
        self.infos.append(info)
        return self

    def observe(self, events):
        self.events += events

    def decide(self, reading):
        return Order({"shoot", "intercept"})


def vocabulary():
    assert isinstance(soccer.__version__, str) and issubclass(SoccerError, ValueError)
    assert soccer.pettingzoo.parallel_env is parallel_env
    distance, direction = Obstacle(distance=10, direction=45)
    assert (READING.opponent.distance, READING.opponent.direction) == (distance, direction) == (10, 45)
    has(READING, " ".join(["team_ball ball_free role", *SENSES]))
    assert Order({"shoot", "change_dir"}, Heading("net", 45), 0.5, rule=1) == ORDER
    assert (ORDER.heading.toward, ORDER.heading.turn, ORDER.power, ORDER.rule) == ("net", 45, 0.5, 1)
    assert Order(ACTIONS).actions == set(ACTIONS) and Order("pass") == Order({"pass"}, None, 1.0, rule=None)
    assert all(Heading(toward).turn == 0 for toward in [*SENSES, "north"])
    assert Event(kind="goal", tick=3, side="home", role=0).salience == 4 and Event(kind="shot", tick=0).side is None


def teams_and_arenas():
    arena = soccer.load_arena(arena="blocks")
    has(arena, "kind format name unit")
    has(arena.blocks[0], "x y width length")
    for table, names in ARENA.items():
        has(getattr(arena, table), names)
    assert soccer.load_arena(Path("short.toml")).match.seconds == 5 and soccer.load_arena(arena) == arena
    team = soccer.load_team(team=Path("wing.json"))
    assert (team.name, team.kind, team.decide(reading=READING)) == ("wing", "rules", ORDER)
    has(json.loads(team.to_json()), "kind format name team_size sensor_range rules")
    playing = team.start(info=MatchInfo(seed=1, arena=arena, side="away", team_size=3))
    playing.observe(events=[Event(kind="kick_off", tick=0)])
    assert playing.decide(READING) == ORDER
    assert soccer.load_team("mine.py:Mine").decide(READING) == Order({"charge"})
    try:
        soccer.load_team("nobody")
    except SoccerError:
        return
    raise AssertionError("an unknown team was loaded")


def contests():
    watcher, options = Watcher(), {"games": 2, "seed": 1, "arena": "short.toml"}
    result = soccer.play(a=watcher, b="rusher", swap=False, **options)
    has(result, RESULT)
    assert isinstance(result, Result) and Result(**{name: getattr(result, name) for name in RESULT.split()}).games == 2
    assert result.wins + result.draws + result.losses == 2 and result.interval[0] <= result.score <= result.interval[1]
    assert [(info.side, info.team_size, info.arena.match.seconds) for info in watcher.infos] == [("home", 3, 5)] * 2
    assert isinstance(watcher.infos[0], MatchInfo) and isinstance(watcher.infos[0].seed, int)
    has(watcher.events[0], "kind tick side role salience")
    assert isinstance(watcher.events[-1], Event) and watcher.events[-1].kind == "full_time"
    teams = ["chaser", soccer.load_team("rusher"), Path("wing.json")]
    with ThreadPoolExecutor(1) as pool:
        assert soccer.play(*teams[:2], executor=pool, **options) == soccer.play(*teams[:2], workers=1, **options)
        table = soccer.tournament(teams=teams, executor=pool, **options)
    assert table.scores == soccer.tournament(teams, workers=1, **options).scores
    has(table, TABLE)
    has(table.ratings[0], RATING)
    assert (
        table.teams == ["chaser", "rusher", "wing"] and table.scores[0][0] is None and len(table.intervals[0][1]) == 2
    )


def evolution():
    sources = {"arena": soccer.load_arena("short.toml"), "against": ["rusher", "mine.py:Mine"], "start_from": "chaser"}
    budget = {"generations": 1, "duration": "9m", "workers": 1, "report": False}
    run = soccer.evolve(config={"population": 4}, out="first", seed=1, brain="rules", **sources, **budget)
    assert isinstance(run, Run) and (run.path, run.generation, run.champion.kind) == (Path("first"), 1, "rules")
    has(run.history[0], HISTORY)
    assert run.history[-1].matches == run.matches > 0 and isinstance(run.champion.decide(READING), Order)
    assert soccer.load_team(run.path).to_json() == run.champion.to_json()
    with ThreadPoolExecutor(1) as pool:
        assert soccer.evolve(out=run.path, resume=True, generations=2, duration=540, executor=pool).generation == 2
    assert Path("first/report.html").is_file()
    assert soccer.evolve("all.toml", report=False).path == Path("runs/1")


def environment():
    env = parallel_env(arena="short.toml", opponent="rusher", render_mode="rgb_array")
    has(env, "observation_spaces action_spaces num_agents max_num_agents unwrapped")
    assert {"rgb_array", "human"} <= set(env.metadata["render_modes"]) and env.render_mode == "rgb_array"
    observations, infos = env.reset(seed=0, options=None)
    assert env.agents == env.possible_agents == list(infos) == ["home_0", "home_1", "home_2"]
    assert observations["home_1"][:15].shape == (15,) and observations["home_1"] in env.observation_space(
        agent="home_1"
    )
    seen = [1, 0, 1, *(number for sense in SENSES for number in SEEN[sense]), *observations["home_1"][15:]]
    assert all(
        getattr(to_reading(observation=seen), key) == getattr(READING, key)
        for key in ["role", "team_ball", "ball_free", *SENSES]
    )
    action = to_action(order=ORDER)
    assert (list(action["actions"]), action["toward"], action["turn"]) == ([1, 0, 0, 1, 0, 0], 4, 1)
    assert list(action["power"]) == [0.5] and action in env.action_space(agent="home_0")
    assert env.render().shape[2] == 3
    while env.agents:
        observations, rewards, terminations, truncations, infos = env.step(actions={"home_0": action, "home_1": ORDER})
    assert all(truncations.values()) and not any(terminations.values()) and rewards["home_0"] in (-1, 0, 1)
    env.close()
    assert parallel_env().possible_agents[3:] == ["away_0", "away_1", "away_2"]


def contest_commands():
    outputs = "--record a.replay --trace a.jsonl --salience 2 --pairs a.csv"
    played = json.loads(command(f"play chaser mine.py:Mine --games 2 --no-swap --json --stats {outputs} {SHORT}"))
    has(played, f"teams stats {RESULT}")
    has(played["stats"][1], STYLE)
    line = json.loads(Path("a.jsonl").read_text().splitlines()[0])
    has(line, "kind format game tick time event salience team side role snapshot")
    has(line["snapshot"], "score ball holder home away")
    senses = [f"{sense}_{part}" for sense in SENSES for part in ("distance", "direction")]
    has_columns(
        "a.csv", " ".join(["game tick side role team_ball ball_free toward turn power rule", *senses, *ACTIONS])
    )
    assert "chaser" in command("play chaser first --games 2 --workers 1")
    table = json.loads(command(f"tournament chaser rusher --games 2 --workers 1 --json {SHORT}"))
    has(table, TABLE)
    has(table["ratings"][0], RATING)
    explained = json.loads(command(f"explain wing.json --games 2 --workers 1 --json {SHORT}"))
    has(explained, "name games score waiting style rules")
    has(explained["style"], STYLE)
    has(explained["rules"][0], "index sentence share by_role loss margin never")


def training_commands():
    sources = "--against rusher --against passer --from chaser --brain rules"
    command(f"evolve tiny.toml --out second --for 9m --generations 1 --workers 1 {sources} {SHORT}")
    command("evolve --out second --resume --generations 2 --workers 1")
    has_columns("second/history.csv", HISTORY)
    for name in ("champion.json", "champions/000001.json", "config.toml", "arena.toml", "checkpoint.json.gz"):
        assert Path("second", name).is_file(), name
    Path("second/report.html").unlink()
    command(f"report second --workers 1 {SHORT}")
    assert Path("second/report.html").is_file()
    command(f"sweep study.toml --out study --workers 1 {SHORT}")
    has_columns("study/results.csv", "method seed generation matches score low high run")
    command(f"train adaptive --teacher rusher --out taught.json {SHORT}")
    command(f"train adaptive --from taught.json --against rusher --out net.json --for 9m --games 2 {SHORT}")
    command(f"train table --from table --against rusher --out values.json --for 9m --games 2 {SHORT}")
    command(f"train table --resume --out values.json --games 2 {SHORT}")
    assert [soccer.load_team(name).kind for name in ("net.json", "values.json")] == ["adaptive", "table"]


def file_commands():
    assert json.loads(command("export wing.json --format json"))["name"] == "wing"
    limits = "--prune --max-rules 1 --max-conditions 1 --games 2 --workers 1"
    command(f"export wing.json --out pruned.json {limits} {SHORT}")
    assert len(json.loads(Path("pruned.json").read_text())["rules"]) <= 1
    command("export wing.json --format c --out team.h")
    command("export wing.json --format python --out team.py")
    command("validate wing.json short.toml all.toml a.replay second net.json")
    command("validate nothing.json", expected=2)
    for kind in ("rules", "team", "neural", "adaptive", "table", "planner", "switcher", "random", "arena", "config"):
        has(json.loads(command(f"schema {kind}")), "$schema properties")
    has(json.loads(command("schema sweep"))["properties"], "name seeds generations points games settings vary")
    assert {"champion", "standard"} <= set(command("list").split())
    assert soccer.__version__ in command("--version")


def exported_python():
    team = runpy.run_path("team.py")
    constants = [team[name] for name in ("KIND", "NAME", "TEAM_SIZE", "SENSOR_RANGE")]
    assert constants == ["rules", "wing", 3, 50] and list(team["ACTIONS"])[:6] == ACTIONS
    assert [team[action.upper()] for action in ACTIONS] == [1, 2, 4, 8, 16, 32]
    reading = team["Reading"](True, False, 1, *(team["Obstacle"](*SEEN[sense]) for sense in SENSES))
    order = team["decide"](reading=reading)
    assert order == team["decide"](READING) and order[:4] == (ORDER.actions, team["Heading"]("net", 45), 0.5, 1)
    has(order, "actions heading power rule")
    has(order.heading, "toward turn")
    assert team["role_among"](role=4, robots=5) == 2


def picture_commands():
    command(f"video chaser rusher --out clip.mp4 --start 1 --seconds 0.3 --width 160 {SHORT}")
    command("video a.replay --out clip.gif --highlights --seconds 0.3 --width 160")
    command("video second --out still.png --width 160")
    for name, mark in (("clip.mp4", b"ftyp"), ("clip.gif", b"GIF8"), ("still.png", b"PNG")):
        assert mark in Path(name).read_bytes()[:12], name


def commands_that_need_a_display_or_a_cluster():
    assert "watch" in command("-h")
    assert {"--arena", "--seed"} <= set(re.findall(r"--\w+", command("watch --help")))
    for name in ("evolve", "tournament", "sweep"):
        assert "--cluster" in re.findall(r"--[\w-]+", command(f"{name} --help")), name


if __name__ == "__main__":
    assert not any(Path().iterdir()), "run this in an empty folder"
    for file, text in FILES.items():
        Path(file).write_text(text, encoding="utf-8")
    vocabulary()
    teams_and_arenas()
    contests()
    evolution()
    environment()
    contest_commands()
    training_commands()
    file_commands()
    exported_python()
    picture_commands()
    commands_that_need_a_display_or_a_cluster()
