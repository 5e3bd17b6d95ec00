#!/usr/bin/env python3
"""Set up a local virtual environment, then lint, check types and layers, and test. Arguments go to pytest."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import environment

environment.prepare(["dev"])
python, linter = str(environment.PYTHON), str(environment.PYTHON.with_name("lint-imports"))
static = [
    [python, "-m", "ruff", "check", "."],
    [python, "-m", "ruff", "format", "--check", "."],
    [python, "-m", "mypy"],
    [linter],
]
if tsc := shutil.which("tsc"):
    static.append([tsc, "-p", "soccer/show/web/jsconfig.json"])
if prettier := shutil.which("prettier"):
    static.append([prettier, "--check", "soccer/show/web/*.js"])


def check(command: list[str]) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, cwd=environment.ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)


with ThreadPoolExecutor(1) as beside_the_tests:
    checks = beside_the_tests.map(check, static)
    pytest = [python, "-m", "pytest", "-n", "2", "--dist", "worksteal", "--durations=15", *sys.argv[1:]]
    codes = [subprocess.run(pytest, cwd=environment.ROOT, check=False).returncode]
    for done in checks:
        sys.stdout.buffer.write(done.stdout)
        codes.append(done.returncode)
sys.exit(any(codes))
