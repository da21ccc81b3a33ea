"""Debian's three browsers. Playwright drives only its own builds of Firefox and WebKit, so these use WebDriver."""

import os
import shutil
import socket
from contextlib import contextmanager

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver

from tests.browsers.window import Window
from tests.web import hosting


@contextmanager
def chromium(folder):
    options = webdriver.ChromeOptions()
    for argument in (*hosting.QUIET, "--headless", *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield Window(driver, go=driver.get, run=driver.execute_script)


@contextmanager
def firefox(folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    driver = Marionette(
        bin=shutil.which("firefox-esr"), port=port, headless=True, workspace=str(folder), gecko_log=str(folder / "log")
    )
    try:
        driver.start_session()
        yield Window(driver, go=driver.navigate, run=lambda script, *given: driver.execute_script(script, given))
    finally:
        driver.quit(in_app=False)
        driver.cleanup()


@contextmanager
def webkit(folder):
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        yield Window(driver, go=driver.get, run=driver.execute_script)


@pytest.fixture(scope="module", params=[chromium, firefox, webkit])
def window(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as window:
        yield window


@pytest.fixture
def table(campaign):
    with hosting.serving(campaign.path) as table:
        yield table
