"""A real browser for the tests of pages."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

PROGRAMS = (
    os.environ.get("FOILSCORE_TEST_BROWSER", "chromium"),
    "chromium-browser",
    "google-chrome",
)


@contextmanager
def launched():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not program:
        pytest.skip("no Chromium on PATH; FOILSCORE_TEST_BROWSER names one")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
