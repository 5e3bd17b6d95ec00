"""The studio in Chromium: its size, its first frame, and how soon an edit has its score."""

import itertools
import shutil
import statistics
import tempfile
from pathlib import Path

from soccer.game.arena import load_arena
from soccer.show.studio import studio_page

_GAMES, _METRES = 200, (2.6, 2.9, 3.2, 3.8, 4.1)
# Types a distance, and gives the time of each frame until the score shows that many games.
_EDIT = """([metres, games]) => new Promise((done) => {
  const [times, box] = [[performance.now()], document.querySelector('[aria-label="To, in m"]')];
  box.value = metres;
  box.dispatchEvent(new Event("change"));
  requestAnimationFrame(function frame() {
    times.push(performance.now());
    if (document.querySelector(".big").dataset.games >= games) done(times);
    else requestAnimationFrame(frame);
  });
})"""


def edit_to_score() -> None:
    from playwright.sync_api import sync_playwright  # only this section installs it

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        path = Path(scratch, "studio.html")
        path.write_text(studio_page("diamond", "futsal-champion", load_arena("futsal")), encoding="utf-8")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(path.as_uri())
        first = page.wait_for_function('performance.getEntriesByName("first frame")[0]?.startTime').json_value()
        print(f"the page: {path.stat().st_size / 1e3:.0f} kB; opened to first frame: {first / 1e3:.2f} s")
        page.get_by_role("button", name="their net is within").click()
        edits = [page.evaluate(_EDIT, [metres, _GAMES]) for metres in _METRES]
    waits = [(times[-1] - times[0]) / 1e3 for times in edits]
    gaps = [later - earlier for times in edits for earlier, later in itertools.pairwise(times)]
    print(f"an edit to a score over {_GAMES} games: median {statistics.median(waits):.2f} s, most {max(waits):.2f} s")
    print(f"meanwhile: {len(gaps) / sum(waits):.0f} frames a second; the longest took {max(gaps):.0f} ms")
