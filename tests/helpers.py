import contextlib
import io
import json
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from soccer import Obstacle, Order, Reading
from soccer.cli.main import app
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.game.senses import CUES, FLAGS
from soccer.game.vocabulary import WEIGHTS
from soccer.matches.match import Match
from soccer.teams.codec import decode_readings, encode_order
from soccer.teams.players import events_in
from soccer.teams.references import entrant
from soccer.teams.rules.schema import RuleSet

ROOT = Path(__file__).parents[1]
SOCCER = [sys.executable, "-m", "soccer"]
SHORT_ARENA = str(ROOT / "tests" / "short.toml")
TINY = {"population": 6, "games": 2, "challenger_generations": 3, "against": ["rusher", "passer"], "arena": SHORT_ARENA}
TINY_TOML = "".join(f"{key} = {json.dumps(value)}\n" for key, value in TINY.items())
HOSTILE_NAME = '=1+1 */ "<script>alert(1)</script>" [bold]\x1b[2J\\ ??/\n"""é'
LEVELS = {"lead": (-3, 3), "time_left": (0, 60), "ball_along": (-50, 50), "ball_across": (-50, 50), "shot_gap": (0, 9)}
LEVELS |= {"shot_clock": (0, 15), "their_line": (0, 100), "opponents_back": (0, 5)}


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    content = content if isinstance(content, str | bytes) else json.dumps(content)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def arena(**tables):
    return Arena.model_validate(tables)


def rule_set(*rules, **fields):
    return RuleSet.model_validate({"rules": rules, **fields})


def reading(**changes):
    """The classic example's situation, with changes."""
    values = {"team_ball": True, "ball_free": False, "role": 0, "opponent": (10, 45), "friend": (20, 315)}
    values |= {"wall": (0, 0), "net": (50, 45), "own_net": (90, 160), "ball": (0, 0), **changes}
    return Reading(**{key: Obstacle(*value) if isinstance(value, tuple) else value for key, value in values.items()})


def random_reading(rng, far=70):
    def thing(limit, absent):
        return (0, 0) if rng.random() < absent else (rng.randint(1, limit), rng.randrange(360))

    ball = thing(150, 0.35)
    states = {"team_ball": ball == (0, 0) or rng.random() < 0.5, "ball_free": ball != (0, 0) and rng.random() < 0.5}
    states |= {cue: rng.random() < 0.5 if cue in FLAGS else rng.randint(*LEVELS[cue]) for cue in CUES}
    holds = ball == (0, 0)
    states |= {"nearest_to_ball": True, "nearer_than_opponents": True} if holds else {"shot_open": False, "shot_gap": 0}
    seen = {"opponent": thing(far, 0.2), "friend": thing(far, 0.2), "wall": thing(far, 0.4)}
    return reading(role=rng.randrange(3), ball=ball, net=thing(150, 0), own_net=thing(150, 0), **states, **seen)


def random_rules(rng, count, full=True):
    """Tables with every sort of condition, written apart from the genome's way of drawing them."""

    def test(limit, ordered):
        ends = [rng.choice((0, rng.randint(0, limit), rng.randint(0, limit))) for _ in "ab"]
        return rng.choice((None, ends[0], sorted(ends) if ordered else ends))

    def weights(skill):
        return {name: rng.randint(0, 4) for name in WEIGHTS[skill] if rng.random() < 0.5}

    rules = []
    for _ in range(count):
        rule = {"actions": [rng.random() < 0.3 for _ in range(6)], "power": rng.choice((None, 0.25, 0.8))}
        for key, values in (("team_ball", (True, False)), ("ball_free", (True, False)), ("role", (0, 1, 2))):
            if rng.random() < 0.25:
                rule[key] = rng.choice(values)
        for sense, limit in (
            ("opponent", 50),
            ("friend", 50),
            ("wall", 50),
            ("net", 150),
            ("own_net", 150),
            ("ball", 150),
        ):
            if rng.random() < 0.35:
                rule[sense] = {"distance": test(limit, True), "direction": test(359, False)}
        if rng.random() < 0.5:
            rule["heading"] = {
                "toward": rng.choice(("north", "opponent", "wall", "ball")),
                "turn": 45 * rng.randrange(8),
            }
        elif full and rng.random() < 0.5:
            rule["spot"] = {"along": rng.randint(-50, 50) / 100, "follow_across": rng.randint(-999, 999) / 1000}
        if full:
            rule |= {cue: rng.random() < 0.5 for cue in CUES if cue in FLAGS and rng.random() < 0.12}
            for gauge, bounds in LEVELS.items():
                ends = sorted(rng.randint(*bounds) for _ in "ab")
                rule |= {gauge: rng.choice((ends, ends, ends[0]))} if rng.random() < 0.08 else {}
            rule |= {"role": rng.sample(range(3), 2)} if rng.random() < 0.1 else {}
            rule |= {"pass_to": rng.choice(("open", "best", None)), "aim": rng.choice(("open", None))}
            rule |= {skill: weights(skill) for skill in ("passing", "dribble") if rng.random() < 0.3}
            rule |= {"spot": rule["spot"] | weights("pulls")} if "spot" in rule else {}
        rules.append(rule)
    return rules


def tape(home, away, seed=0, pitch=None):
    return Match(pitch or arena()).record(entrant(home), entrant(away), seed)


EXACT = {"shot_error": 0, "pass_error": 0, "shot_spread": 0}


class Drill:
    def __init__(self, home, away, ball=(0, 0), seed=0, mirror=None, **tables):
        start = {"jitter": 0, "home": home, "away": away, "ball": ball, "mirror": mirror}
        teams = {"size": len(home), "away_size": len(away)}
        self.match = Match(arena(start=start, teams=teams, **{"kicks": EXACT, **tables}))
        self.match.start([None, None], seed)
        self.ball, self.bots, self.events = self.match.play.ball, self.match.play.bots, []

    def play(self, ticks, home=(), away=()):
        for _ in range(ticks):
            for view, orders in zip(self.match.views, (home, away), strict=True):
                view.orders[:] = encode_order(Order(()))
                for role, order in enumerate(orders):
                    view.orders[role] = encode_order(order if isinstance(order, Order) else Order(order.split()))
            self.match.advance()
            self.events += events_in(self.match.play.log, self.match.tick)
        return [event.kind for event in self.events]

    def readings(self, side):
        view = self.match.views[side]
        return decode_readings(view.readings[: view.side.bots])


def run(*arguments):
    """A command, in this process. `main` adds only signals and the mapping of errors, which test_main covers."""
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            app([str(argument) for argument in arguments], prog_name="soccer")
        except SystemExit as stop:
            code = stop.code
        except SoccerError as error:
            code = 2
            print(error, file=sys.stderr)
    return SimpleNamespace(code=code, out=out.buffer.getvalue().decode(), err=err.getvalue())


def shell(*arguments, **options):
    return subprocess.run([*SOCCER, *map(str, arguments)], capture_output=True, text=True, timeout=240, **options)


def run_script(script, timeout=240):
    return subprocess.run([sys.executable, write("script.py", script)], capture_output=True, text=True, timeout=timeout)


def hear_signals():
    """Under nohup or in the background, the tests' children would ignore these."""
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return answer


def history(folder):
    """The rows without their times."""
    path = Path(folder, "history.csv")
    lines = path.read_text().splitlines()[1:] if path.exists() else []
    return [cells[:2] + cells[3:7] for cells in (line.split(",") for line in lines)]


def champion(folder):
    return Path(folder, "champion.json").read_bytes()
