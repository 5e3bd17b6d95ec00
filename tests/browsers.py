"""Fixtures that open pages in real browsers. conftest.py gives them to every test."""

import shutil
from pathlib import Path

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
GECKODRIVER = shutil.which("geckodriver")


@pytest.fixture(scope="module")
def chromium():
    """Playwright runs an event loop while it is open, which a notebook's kernel in another module cannot share."""
    from playwright.sync_api import sync_playwright

    if CHROMIUM is None:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_page(chromium):
    """`open_page(path, fragment, **context_options)` gives an offline page. Any error in it fails the test."""
    contexts, complaints = [], []

    def opened(path, fragment="", **options):
        contexts.append(chromium.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        for event in ("pageerror", "requestfailed"):
            page.on(event, lambda fault: complaints.append(fault))
        page.goto(Path(path).absolute().as_uri() + fragment)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def firefox():
    """`firefox(path)` opens a page, and gives a Selenium wait: `.until(lambda driver: driver.execute_script(...))`."""
    from selenium import webdriver
    from selenium.webdriver.support.wait import WebDriverWait

    if not (FIREFOX and GECKODRIVER):
        pytest.skip("needs Firefox and geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(GECKODRIVER)) as driver:

        def opened(path):
            driver.get(Path(path).absolute().as_uri())
            return WebDriverWait(driver, 60, 0.1)

        yield opened
