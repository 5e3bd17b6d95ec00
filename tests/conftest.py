import os

import pytest
from hypothesis import HealthCheck, settings

import soccer
from tests.browsers import chromium, firefox, open_page  # noqa: F401

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin on the other test process's core
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """That test compiles its own kernels, while the other process compiles those that all the rest share."""
    items.sort(key=lambda item: "bounds_checks_on" not in item.name)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("SOCCER_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped, which CI does not allow: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def small_run(tmp_path_factory):
    """A finished run that tests must not change."""
    from tests.helpers import TINY

    return soccer.evolve(TINY, out=tmp_path_factory.mktemp("run"), generations=6, workers=1, report=False).path
