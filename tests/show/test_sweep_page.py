from pathlib import Path

import pytest
from scipy.stats import ttest_rel

from soccer.analysis.sweep_curves import ranking
from soccer.runs.sweep import Point, Variant
from tests.helpers import SHORT_ARENA, run, write
from tests.show.test_report import overflows


def ranked(half=0.001, **ends):
    points = [
        Point(Variant({"x": name}, seed, None), generation, 100, score, score - half, score + half)
        for name, scores in ends.items()
        for seed, last in enumerate(scores)
        for generation, score in ((1, 1 - last), (2, last))
    ]
    return ranking(points)


def test_a_lead_is_paired_by_seed():
    a, b = [0.30, 0.52, 0.71, 0.90], [0.34, 0.57, 0.77, 0.94]
    found = ranked(a=a, b=b)
    assert found.verdict.startswith("Best: x = b") and found.leads[0].cells[::2] == ("+0.047", "yes")
    assert found.leads[0].interval == pytest.approx(tuple(ttest_rel(b, a).confidence_interval()))
    assert "may be luck" in ranked(a=a, b=b[::-1]).verdict


def test_more_settings_or_few_games_ask_for_more_evidence():
    a, b = [0.5, 0.5, 0.5], [0.56, 0.58, 0.60]
    assert ranked(a=a, b=b).leads[0].is_real and not ranked(0.2, a=a, b=b).leads[0].is_real
    assert "real against 1 of the other 2" in ranked(a=a, b=b, c=[0.1, 0.12, 0.14]).verdict
    assert "With 1 seed" in ranked(a=[0.1], b=[0.9]).verdict and "only one setting" in ranked(a=a).verdict


def test_an_exact_tie_is_no_lead():
    for seeds in (1, 3):
        verdict = ranked(a=[0.5] * seeds, b=[0.5] * seeds, c=[0.1] * seeds).verdict
        assert verdict == "A tie: x = a and x = b end with exactly the same score."


def test_the_page_gives_the_verdict_and_fits_a_phone(open_page):
    shared = f"population = 4\nmethod = 'plain'\nagainst = ['rusher']\narena = '{SHORT_ARENA}'"
    text = f"seeds = 1\ngenerations = 1\ngames = 2\n[settings]\n{shared}\n[vary]\nmutation_rate = [0.01, 0.1]"
    verdict, arena, opponents = run("sweep", write("s.toml", text), "--workers", 1).out.splitlines()[3:6]
    page = open_page(Path("sweeps/s/sweep.html").absolute())
    assert page.inner_text(".verdict") == verdict and opponents == "Scored against rusher"
    assert f"{arena}. {opponents}. Each setting ran for 1 generation on 1 seed." in page.inner_text("body")
    assert overflows(page) == []
