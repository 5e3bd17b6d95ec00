"""The studio in Chromium: its size, its first frame, how soon an edit has its score, and its coach."""

import contextlib
import itertools
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import soccer
from measures import coach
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
# The time of each frame until something is on the page.
_UNTIL = """(selector) => new Promise((done) => {
  const times = [performance.now()];
  requestAnimationFrame(function frame() {
    times.push(performance.now());
    if (document.querySelector(selector)) done(times);
    else requestAnimationFrame(frame);
  });
})"""


@contextlib.contextmanager
def _opened(html: str, **options: Any) -> Iterator[Any]:
    from playwright.sync_api import sync_playwright  # only this section installs it

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        path = Path(scratch, "studio.html")
        path.write_text(html, encoding="utf-8")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(**options)
        page.goto(path.as_uri())
        yield page


def edit_to_score() -> None:
    with _opened(html := studio_page("diamond", "futsal-champion", load_arena("futsal"))) as page:
        first = page.wait_for_function('performance.getEntriesByName("first frame")[0]?.startTime').json_value()
        print(f"the page: {len(html.encode()) / 1e3:.0f} kB; opened to first frame: {first / 1e3:.2f} s")
        page.get_by_role("button", name="their net is within").click()
        edits = [page.evaluate(_EDIT, [metres, _GAMES]) for metres in _METRES]
    waits = [(times[-1] - times[0]) / 1e3 for times in edits]
    gaps = [later - earlier for times in edits for earlier, later in itertools.pairwise(times)]
    print(f"an edit to a score over {_GAMES} games: median {statistics.median(waits):.2f} s, most {max(waits):.2f} s")
    print(f"meanwhile: {len(gaps) / sum(waits):.0f} frames a second; the longest took {max(gaps):.0f} ms")


def games_a_second(html: str | None = None) -> None:
    """Of the score, with the pitch paused. `html` may be another release's page of the same teams."""
    with _opened(html or studio_page("diamond", "scholar", load_arena("futsal")), reduced_motion="reduce") as page:
        page.wait_for_function('document.querySelector(".big")?.dataset.games > 0')
        before = int(page.locator(".big").get_attribute("data-games"))
        times = page.evaluate(_UNTIL, '.big[data-games="1000"]')
    print(f"diamond against scholar: {1e3 * (1000 - before) / (times[-1] - times[0]):.0f} games a second")


def first_offer() -> None:
    with _opened(studio_page(None, None, load_arena("futsal"))) as page:
        page.evaluate(_UNTIL, '.big[data-games="1000"]')
        times = page.evaluate(_UNTIL, '.offer, [data-done="true"]')
        assert page.locator(".offer").count()
    rate = 1e3 * (len(times) - 1) / (times[-1] - times[0])
    print(f"the starter, opened to its first offer: {times[-1] / 1e3:.1f} s; meanwhile {rate:.0f} frames a second")


def evolved(seconds: float = 60) -> None:
    with _opened(studio_page("diamond", "scholar", load_arena("futsal"))) as page:
        page.get_by_role("button", name="Evolve from here").click()
        page.wait_for_timeout(1e3 * seconds)
        games = int(page.locator("[data-evolved]").get_attribute("data-evolved"))
        page.get_by_role("button", name="Stop and keep").click()
        with page.expect_download() as started:
            page.get_by_role("button", name="Download").click()
        team = soccer.load_team(started.value.path())
    before, after = (soccer.play(one, "scholar", games=2000, seed=1, physics="fast").score for one in ("diamond", team))
    print(f"diamond against scholar: {before:.2f}; evolved for {seconds:g} s, in {games:,} games: {after:.2f}")


def everything() -> None:
    for measure in edit_to_score, games_a_second, first_offer, evolved, coach.top_offers, coach.offers_hold:
        measure()
