"""Many players hold an iPhone, so a game is played in WebKit too."""

import os
import shutil
import socket
import subprocess
import time

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.support.ui import WebDriverWait

from tests.browser.table import scores
from tests.running import free_port

pytestmark = pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")),
    reason="Needs WebKitWebDriver and Xvfb (Debian: webkit2gtk-driver, xvfb).",
)


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        yield f":{screen.stdout.readline().decode().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(display, monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    port = free_port()
    environment = os.environ | {
        "DISPLAY": display,
        "HOME": str(tmp_path),
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    }
    command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as driver:
        try:
            _wait_for(port)
            address, options = f"http://127.0.0.1:{port}", webdriver.WebKitGTKOptions()
            with webdriver.Remote(
                address, options=options, client_config=ClientConfig(address)
            ) as browser:
                browser.set_window_size(390, 800)
                yield browser
        finally:
            driver.terminate()


def visit(webkit, address):
    """WebKit's driver can come back before the page's modules have run."""
    webkit.get(address)
    state = "return document.readyState"
    WebDriverWait(webkit, 20, 0.05).until(lambda _: webkit.execute_script(state) == "complete")


def _wait_for(port):
    for _ in range(200):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)


# Selenium's own connection to a remote driver sets this off.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
def test_a_game_is_played_in_webkit(webkit, site, owner):
    wait = WebDriverWait(webkit, 20, 0.1, [WebDriverException])

    def text(selector):
        # WebDriver's own `text` is empty for a line that is clamped.
        found = webkit.find_elements(By.CSS_SELECTOR, selector)
        return " ".join(each.get_property("innerText") for each in found)

    def click(label):
        named = f"[.='{label}' or @aria-label='{label}']"
        keys = f"//*[self::button or self::strong][not(@data-at)]{named}"
        found = webkit.find_elements(By.XPATH, keys)
        shown = next((each for each in found if each.is_displayed()), None)
        if shown:
            webkit.execute_script("arguments[0].scrollIntoView({block: 'center'})", shown)
            shown.click()
        return shown

    def tap(*labels):
        for label in labels:
            # Long enough that no tap is taken for a bounce.
            time.sleep(0.45)
            wait.until(lambda _, label=label: click(label))

    base = site.replace("laptop.test", "127.0.0.1")
    visit(webkit, f"{base}/join/{owner.key}")
    visit(webkit, f"{base}/new")
    for name in ["Ann", "Bo"]:
        webkit.find_elements(By.NAME, "player")[-1].send_keys(name)
    tap("Under Score", "Start the game")
    tap("10", "Cards", "7", "2", "K", "7", "★", "A")
    wait.until(lambda _: "Pair of 7s in a column" in text("#so-far"))
    tap("Save", "Ann")
    wait.until(lambda _: "10 + 20 = 30" in text("#notes"))
    tap("Other", "−", "2", "Save", "Undo", "3", "Save")
    webkit.refresh()
    tap("Score", "4", "Nobody")
    wait.until(lambda _: text(".scorecard td.total b") == "33 5")

    game = webkit.current_url.rpartition("/")[2]
    assert [row[:2] for row in scores(owner, game)] == [[30, 3], [1, 4]]
    assert webkit.execute_script(
        """const page = document.documentElement;
        return page.scrollWidth <= innerWidth && page.scrollHeight <= innerHeight;"""
    )
