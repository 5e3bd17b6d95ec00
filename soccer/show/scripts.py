"""The modules in web/ as one classic script, which runs from a file, in a notebook and in a worker."""

import functools
import re
from pathlib import Path

from markupsafe import Markup

_FOLDER = Path(__file__).with_name("web")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


def _gather(name: str, found: dict[str, str]) -> dict[str, str]:
    """Each module comes after those that it imports, in a scope of its own."""
    if name not in found:
        text = (_FOLDER / f"{name}.js").read_text(encoding="utf-8")
        for _, other in _IMPORT.findall(text):
            _gather(other, found)
        body = _IMPORT.sub(lambda match: f'const {match[1].replace(" as ", ": ")} = modules["{match[2]}"];', text)
        exported = ", ".join(own for _, own in _EXPORT.findall(body))
        body = _EXPORT.sub(r"\1", body)
        found[name] = f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exported} }};\n}})();\n'
    return found


@functools.cache
def source(entry: str) -> str:
    """An expression, whose value is what the module `entry` exports."""
    modules = "".join(_gather(entry, {}).values())
    return f'(() => {{\n"use strict";\nconst modules = {{}};\n{modules}return modules["{entry}"];\n}})()'


def script(entry: str) -> Markup:
    text = source(entry).replace("</script", r"<\/script")
    return Markup(f"<script>{text};</script>")
