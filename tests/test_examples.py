"""The examples run in their quick mode.

PPO and VMAS need SOCCER_TORCH_PYTHON: the Python of an environment with the packages that they name.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import sync_playwright

import soccer
from tests.helpers import ROOT, run

EXAMPLES = ROOT / "examples"
VMAS = EXAMPLES / "vmas_football.py"
TORCH_PYTHON = os.environ.get("SOCCER_TORCH_PYTHON")
NEEDS_TORCH = pytest.mark.skipif(not TORCH_PYTHON, reason="needs SOCCER_TORCH_PYTHON")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.mark.parametrize(("script", "saved"), [("map_elites.py", "elite.json"), ("deap_ga.py", "best.json")])
def test_another_optimiser_finds_a_team(script, saved):
    command, env = [sys.executable, EXAMPLES / script, "--quick"], os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert soccer.play(saved, "idle", games=4).score > 0.5


@pytest.mark.parametrize(
    "path", sorted(set(EXAMPLES.glob("*.*")) - {VMAS, EXAMPLES / "rsim.py"}), ids=lambda path: path.name
)
def test_an_example_is_short_and_uses_only_the_public_api(path):
    text = path.read_text(encoding="utf-8")
    assert len(text.splitlines()) < 60 and "output_type" not in text
    assert set(re.findall(r"\bsoccer\.(\w+)", text)) <= {*soccer.__all__, "pettingzoo"}


@NEEDS_TORCH
def test_ppo_trains_and_is_scored():
    """It borrows this environment's packages, and so its compiled kernels."""
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), sysconfig.get_path("purelib")])}
    out = subprocess.check_output([TORCH_PYTHON, EXAMPLES / "ppo.py", "--quick"], env=env, text=True, timeout=300)
    assert int(re.search(r"([\d,]+) steps of a bot", out)[1].replace(",", "")) > 9216  # one round of learning
    tallies = re.findall(r"won-drawn-lost (\d+)-(\d+)-(\d+)", out)
    assert [sum(map(int, tally)) for tally in tallies] == [2] * 4


@NEEDS_TORCH
def test_a_driver_scores_in_vmas_without_this_package():
    assert run("export", "vmas-champion", "--driver", "--out", "team.py").code == 0
    command = [TORCH_PYTHON, "-I", VMAS, "team.py", "--episodes", "16", "--steps", "250"]
    won, _, lost = map(int, re.findall(r"\d+", subprocess.check_output(command, text=True, timeout=300))[:3])
    assert won > lost


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium")
def test_the_notebook_in_a_kernel_and_a_browser(tmp_path, monkeypatch):
    for name, value in {"PYTHONPATH": ROOT, "IPYTHONDIR": tmp_path, "JUPYTER_DATA_DIR": tmp_path}.items():
        monkeypatch.setenv(name, str(value))
    notebook = nbformat.read(EXAMPLES / "notebook.ipynb", as_version=4)
    notebook.cells[1].source = "QUICK = True"
    updates = []

    class Client(NotebookClient):
        def process_message(self, message, *arguments):
            if message["msg_type"] == "update_display_data":
                updates.append(message["content"]["data"]["text/html"])
            return super().process_message(message, *arguments)

    Client(notebook, timeout=300).execute()
    assert re.match(r'<progress value="0\.\d+"></progress> generation 1 ', updates[0])
    assert updates[-1].startswith("4 generations, ")
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    outputs = [output for output in outputs if not output.get("text", "").startswith("Compiling for this machine")]
    assert [output for output in outputs if "text/html" not in output.get("data", ())] == []

    complaints = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_context(offline=True).new_page()
        for event in ("console", "pageerror", "requestfailed"):
            page.on(event, complaints.append)
        page.set_content("".join(output.data["text/html"] for output in outputs))
        assert page.locator("table:not(.situations)").count() == 2 and page.locator("li").count() > 10
        assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True]
        page.click("button")
        page.wait_for_function("document.querySelector('input').value > 2")
    assert complaints == []
