"""Small kernels, which every back end must run as Python does. tests/exports and tests/workers run the game itself."""

import json
import math
import shutil
import subprocess
from typing import Annotated

import pytest

from soccer.codegen import wasm
from soccer.codegen.c import CWriter
from soccer.codegen.front import Translator
from soccer.codegen.python import PythonWriter
from soccer.codegen.tree import FLOAT, TRUTH, WHOLE, Number, Pointer, TranslationError
from soccer.jit import Floats, Ints, Record, clear, put, scrambled, some, where
from tests.helpers import write

SQUARES = 0, 1, 4, 9


def pair(n: int):
    return n + 1, n * 0.5


def passed_on(n: int):
    return pair(n)


def swaps(n: int):
    a, b = 1, n
    for _ in range(n):
        a, b = b, a + b
    whole, half = passed_on(a)
    return whole + half + pair(b)[1]


def widens(n: int):
    total = 0
    for step in range(1, 9):
        if step == n:
            continue
        if step > n + 2:
            break
        total += step / 4
    return total


def returns_two_kinds(n: int):
    if 1 < n <= 3 or not n:
        return SQUARES[n]
    return -abs(2 - n) * 0.25


def fixes_its_end(n: int):
    count = 0
    for _ in range(n):
        n, count = n + 1, count + 1
    return max(count, 2) << 1 ^ min(n % 4, 1)


def is_lazy(n: int):
    return (12 // n if n else 7) + (n > 0 and 12 % n == 0)


KERNELS, INPUTS = (swaps, widens, returns_two_kinds, fixes_its_end, is_lazy), range(6)


def in_python(functions):
    writer, scope = PythonWriter("_"), {}
    names = list(map(writer.function, functions))
    exec(writer.source(), scope)
    return [scope[name](n) for name in names for n in INPUTS]


def in_c(functions):
    writer = CWriter("k_")
    calls = "".join(f'printf("%f ", (double){writer.function(one)}({n}));' for one in functions for n in INPUTS)
    main = write("main.c", f"#include <stdio.h>\n{writer.source()}\nint main(void) {{ {calls} return 0; }}\n")
    subprocess.run(["gcc", "-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic", main, "-o", "main"], check=True)
    return list(map(float, subprocess.check_output("./main").split()))


def in_wasm(functions):
    module = list(wasm.module({one.name: one for one in functions}))
    script = f"""const {{ exports }} = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from({module})));
console.log(JSON.stringify({[one.name for one in functions]}.flatMap((name) => {list(INPUTS)}.map(exports[name]))));"""
    return json.loads(subprocess.check_output(["node", write("script.js", script)]))


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


@pytest.mark.parametrize(
    "run", [in_python, pytest.param(in_c, marks=needs("gcc")), pytest.param(in_wasm, marks=needs("node"))]
)
def test_each_back_end_computes_what_python_does(run):
    assert run(list(map(Translator().function, KERNELS))) == [kernel(n) for kernel in KERNELS for n in INPUTS]


class Thing(Record):
    x: Floats
    count: Ints
    scale: float
    fancy: bool


def kinds(thing: Thing):
    late = 0.0
    for _ in range(2):
        early, late = late, thing.x
    half = thing.scale / 2
    return half, early, thing.count / 2, (half > 0) + (thing.x > 0), where(thing.x > 0, 1, 0.5), some(thing.x > 0)


def test_what_meets_a_lane_differs_by_lane():
    found = Translator().function(kinds, Pointer(Thing, wide=True)).results
    floats = Number(FLOAT, True)
    assert found == [Number(FLOAT), floats, floats, Number(WHOLE, True), floats, Number(TRUTH)]


class Things(Record):
    counts: Annotated[list[Ints], 2]
    x: Floats


def moves(first: Things, second: Things, n: int):
    put(first, second, n > 0)
    clear(first, n > 1)


@pytest.mark.parametrize(("n", "wanted"), [(0, [3, 4, 5, 0, 0, 0]), (1, [3, 4, 5] * 2), (2, [0, 0, 0, 3, 4, 5])])
def test_records_are_copied_and_cleared_whole(n, wanted):
    writer, scope = PythonWriter("_"), {}
    writer.function(Translator().function(moves))
    exec(writer.source(Things), scope)
    first, second = scope["_Things"](), scope["_Things"]()
    first.counts, first.x = [3, 4], 5
    scope["_moves"](first, second, n)
    assert [*first.counts, first.x, *second.counts, second.x] == wanted


def test_the_hash_is_of_32_bit_words():
    assert scrambled(-77777777, 12345678, 5) == scrambled(2**32 - 77777777, 12345678, 5) == 33585557


def loops(thing: Thing):
    while thing.fancy:
        pass


def branches(thing: Thing):
    if thing.x > 0.0:
        thing.x = 0.0


def narrows(thing: Thing):
    thing.scale = thing.x


def misspells(thing: Thing):
    thing.y = 0.0


def calls(thing: Thing):
    thing.x = math.exp(thing.x)


def lists(thing: Thing):
    thing.x = [1, 2][0]


def shifts(thing: Thing):
    thing.count = thing.x >> 1


def guarded(thing: Thing):
    if thing.fancy and thing.scale > 0:
        lists(thing)


@pytest.mark.parametrize(
    ("kernel", "words"),
    [
        (loops, "cannot have `while thing.fancy:`"),
        (branches, "`thing.x > 0.0` differs by lane; use `where` or `some`"),
        (narrows, "expected one number for all lanes"),
        (misspells, "no field 'y'"),
        (calls, "cannot call exp"),
        (lists, "cannot have `[1, 2]`"),
        (shifts, "'>>' does not apply"),
    ],
)
def test_other_python_is_refused_with_its_place(kernel, words):
    with pytest.raises(TranslationError) as caught:
        Translator().function(kernel, Pointer(Thing, wide=True))
    assert str(caught.value).startswith(f"{__file__}:{kernel.__code__.co_firstlineno + 1}: ") and words in str(
        caught.value
    )


def test_a_known_field_rules_a_branch_out():
    assert Translator({(Thing, "fancy"): False}).function(guarded).body.operands == ()
    with pytest.raises(TranslationError, match=rf"^[^ ]*:{lists.__code__.co_firstlineno + 1}: a kernel"):
        Translator({(Thing, "fancy"): True}).function(guarded)
