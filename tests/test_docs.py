"""The examples in the docs run. A block whose first line names a file is saved as that file."""

import re
import shlex

import pytest

from soccer.runs.settings import Settings
from tests.helpers import ROOT, run, run_script, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def save_files(page):
    named = ((re.match(r"(?://|#) (\S+\.(?:json|toml))\n", block), block) for block in blocks(page, "(?:jsonc|toml)"))
    return [write(name[1], block) for name, block in named if name]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_files_are_valid_and_links_lead_somewhere(page):
    for path in save_files(page):
        assert run("validate", path).code == 0
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_tutorial():
    """Its runs are cut short, and a still stands in for the window."""
    page = ROOT / "docs" / "tutorial.md"
    save_files(page)
    commands = [line for block in blocks(page, "sh") for line in block.splitlines() if line.startswith("soccer ")]
    assert len(commands) >= 6
    for command in commands:
        command = re.sub(r"--for \w+", "--generations 1 --workers 1", command)
        command = re.sub(r"^(soccer studio.*)", r"\1 --out studio.html", command)
        command = re.sub(r"^soccer watch (.*)", r"soccer video \1 --out still.png", command)
        command = re.sub(r"(--prune|^soccer explain \S+)", r"\1 --games 12 --workers 1", command)
        done = run(*shlex.split(command, comments=True)[1:])
        assert done.code == 0, (command, done.err)


def test_the_api_page():
    script = "\n".join(blocks(ROOT / "docs" / "api.md", "python")).replace("generations=50", "generations=1")
    script = re.sub(r"games=\d\d+", "games=4", script).replace('"population": 64', '"population": 8')
    script = script.replace("env.step(actions)", "env.step(actions)\n    goals.append(rewards['home_0'])")
    check = """
result = soccer.play("champion", "positional", arena="five", games=1, seed=0)
assert (goals.count(1), goals.count(-1)) == (result.goals_for, result.goals_against), "the example plays another match"
"""
    done = run_script(f"goals = []\n{script}{check}", timeout=300)
    assert done.returncode == 0, done.stderr


def test_every_setting_is_documented():
    text = (ROOT / "docs" / "evolving.md").read_text(encoding="utf-8")
    assert [name for name in Settings.model_fields if f"`{name}`" not in text] == ["kind", "format"]
