"""Headers beside one another, and beside a platform's."""

import shutil
import subprocess

import pytest

from tests.helpers import run, write

pytestmark = pytest.mark.skipif(not (shutil.which("gcc") and shutil.which("g++")), reason="needs gcc and g++")
SHOOTS, CARRIES = ({"name": "soccer_" + action, "rules": [{"actions": [action]}]} for action in ("shoot", "carry"))
# From Arduino.h, windows.h and its rpcndr.h, complex.h, termios.h, Xlib.h and gcc itself.
OBJECTS = "PI HALF_PI HIGH LOW INPUT OUTPUT DEFAULT CHANGE SERIAL B0 B1 near far NEAR FAR IN OUT ERROR DELETE pascal"
OBJECTS += " cdecl small hyper interface I complex None Status Bool True False linux unix DRIVER_OBJECT"
FUNCTIONS = "min max abs round sq constrain radians degrees bit word lowByte major minor _"
PLATFORM = "".join(f"#include <{name}.h>\n" for name in ("math", "stdlib", "string", "stdio", "time"))
PLATFORM += "".join(f"#undef {name}\n#define {name} @\n" for name in OBJECTS.split())
PLATFORM += "".join(f"#define {name}(...) @\n" for name in FUNCTIONS.split())


def export(team, out, *options):
    done = run("export", team if isinstance(team, str) else write("team.json", team), "--out", out, *options)
    assert done.code == 0, done.err
    return f'#include "{out}"\n'


def complaints(source, compiler=("gcc", "-std=c99")):
    command = [*compiler, "-Wall", "-Wextra", "-Werror", "-pedantic", write("main.c", source), "-o", "main", "-lm"]
    return subprocess.run(command, capture_output=True, text=True).stderr


@pytest.mark.parametrize(
    ("first", "second", "options"),
    [("soccer_team", "soccer_2nd_team", ([], [])), ("red", "Blue", (["--prefix", "red"], ["--prefix", "Blue_"]))],
)
def test_two_teams_in_one_program(first, second, options):
    source = export(SHOOTS, "team.h", "--driver", *options[0])
    source += export(CARRIES, "2nd-Team.h", "--driver", "--arena", "five", *options[1])
    source += f"""#include "team.h"
    #include <stdio.h>
    int main(void) {{
        static {first}_reading one;
        static {second}_reading other;
        printf("%d %d ", {first}_decide(&one).actions, {second}_decide(&other).actions);
        printf("%d %d %s", {first.upper()}_FRIENDS, {second.upper()}_FRIENDS, {second.upper()}_TEAM_NAME);
        return 0;
    }}\n"""
    assert complaints(source) == ""
    assert subprocess.check_output("./main", text=True) == "1 4 3 5 soccer_carry"


def test_plain_names_serve_one_team_and_never_choose_between_two():
    main = "int main(void) { static soccer_reading r; return soccer_decide(&r).actions != SOCCER_SHOOT; }\n"
    assert complaints(export(SHOOTS, "wing.h") + main) == "" and subprocess.call("./main") == 0
    assert "soccer_decide" in complaints('#include "wing.h"\n' + export(CARRIES, "other.h") + main)
    assert "redefin" in complaints('#include "wing.h"\n' + export(CARRIES, "sub/wing.h") + main)


@pytest.mark.parametrize("compiler", [("gcc", "-std=c99"), ("g++", "-x", "c++")], ids=["c", "c++"])
def test_beside_a_platforms_macros(compiler):
    headers = [export("diamond", f"{arena}.h", "--driver", "--arena", arena) for arena in ("blocks", "vss-real")]
    assert complaints(PLATFORM + "".join(headers) + "int main(void) { return 0; }\n", compiler) == ""


@pytest.mark.parametrize("options", [("--format", "c", "--prefix", p) for p in ("2nd", "a-b", "", "é", "a\n")])
def test_a_prefix_is_a_name(options):
    done = run("export", "rusher", *options)
    assert done.code == 2 and "--prefix" in done.err and not done.out
    assert "--format c" in run("export", "rusher", "--prefix", "red").err
