#!/usr/bin/env python3
"""Set up a local virtual environment, then lint, check types and layers, and test. Arguments go to pytest."""

import subprocess
import sys

import environment

environment.prepare(["dev"])
python, linter = str(environment.PYTHON), str(environment.PYTHON.with_name("lint-imports"))
commands = [
    [python, "-m", "ruff", "check", "."],
    [python, "-m", "ruff", "format", "--check", "."],
    [python, "-m", "mypy"],
    [linter],
    [python, "-m", "pytest", "-n", "2", "--dist", "worksteal", *sys.argv[1:]],
]
codes = [subprocess.run(command, cwd=environment.ROOT, check=False).returncode for command in commands]
sys.exit(any(codes))
