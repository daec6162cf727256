"""The system's Chromium, and servers that stop with the test."""

import os
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from companion.games.registry import all_games
from companion.web.server import serving
from scripts.prepare_tests import find_browser

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 375, "height": 740}
PATIENCE_MS = 60_000  # only a failure waits this long, so it can suit the busiest machine
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def pages():
    return [entry.page() for entry in all_games().values()]


@pytest.fixture(scope="session")
def playwright():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright


def start_chromium(playwright, *flags):
    program = find_browser()
    assert program, "The browser tests need Chromium. scripts/test installs it."
    return playwright.chromium.launch(executable_path=program, args=[*QUIET, *flags])


@pytest.fixture(scope="session")
def browser(playwright):
    return start_chromium(playwright)


@pytest.fixture
def launch(playwright):
    """launch(*flags) starts another Chromium, which stops with the test."""
    with ExitStack() as stack:
        yield lambda *flags: stack.enter_context(closing(start_chromium(playwright, *flags)))


@pytest.fixture
def page(browser):
    """A laptop's page. An uncaught error in its scripts fails the test."""
    errors = []
    with browser.new_context(viewport=LAPTOP, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        yield page
    assert errors == []


@pytest.fixture
def serve(tmp_path):
    """serve(source) starts the server, and gives its `.url` and `.table`.

    A second call is a restart: the same records, on the same port.
    """
    with ExitStack() as stack:
        port = 0

        def start(source=None, **options):
            nonlocal port
            stack.close()
            running = stack.enter_context(serving(pages(), tmp_path / "data", source, port, **options))
            port = int(running.url.rstrip("/").rpartition(":")[2])
            return running

        yield start


def look(page, name):
    """Nothing may stick out sideways. With SCREENSHOTS set to a folder, the page is saved there."""
    width = page.viewport_size["width"]
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}-{width}.png")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.evaluate(
        "[...document.querySelectorAll('dialog')].every(box => box.scrollWidth <= box.clientWidth)"
    )
