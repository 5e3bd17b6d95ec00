#!/usr/bin/env python3
"""Set up a local virtual environment if need be, and pass all arguments on to `soccer`."""

import sys

import environment

arguments = sys.argv[1:]
extras = {"watch": ["viewer"], "video": ["video"]}.get(arguments[0], []) if arguments else []
if any(argument.startswith("--cluster") for argument in arguments):
    extras.append("dask")
environment.prepare(extras)
environment.become(["-m", "soccer", *arguments])
