import os
import shutil
import time
from collections import defaultdict
from dataclasses import replace
from itertools import count

import pytest
from itsdangerous import TimestampSigner
from playwright.sync_api import expect, sync_playwright

from tests.browser.serving import SharedServer
from tests.browser.shared_phones import KEPT_BY_A_WIPE, SharedPhone
from tests.browser.table import DELIBERATE_TAPS
from tests.browser.webkit import display, webkit  # noqa: F401

# Browsers treat localhost as secure, which would hide what a phone on plain HTTP lacks.
HOST = "laptop.test"
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
# Long enough for a busy machine. Only a test that fails waits this long.
TIMEOUT_MS = 30_000
# Chromium needs less CPU time with fewer processes, one frame for all of a tab's pages, and no
# imitation of a graphics card. A test's scripts end too soon to repay optimizing.
THRIFTY_FLAGS = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-lcd-text",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame",
    "--disable-site-isolation-trials",
    "--js-flags=--no-opt,--no-maglev,--single-threaded,--min-semi-space-size=16",
]

expect.set_options(timeout=TIMEOUT_MS)


def pytest_configure(config):
    config.addinivalue_line("markers", "brand_new: needs phones that no other test uses")


def find_chromium():
    """Prefers the headless shell, which takes half the time of the full browser."""
    names = ["chromium-headless-shell", "chromium", "google-chrome"]
    path = os.environ.get("CHROMIUM") or next(filter(shutil.which, names), None)
    assert path, "Chromium is missing: install it, or name it in CHROMIUM."
    return shutil.which(path)


def launch(browser_type, *flags, **options):
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [rules, "--no-proxy-server", *THRIFTY_FLAGS, *flags]
    return browser_type.launch(executable_path=find_chromium(), args=flags, **options)


@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright, launch(playwright.chromium) as browser:
        yield browser


@pytest.fixture(scope="module")
def caching_chromium(chromium):
    """Keeps pages alive for Back, as phones do. Playwright and the headless shell turn that off."""
    left_out = ["--disable-back-forward-cache"]
    with launch(chromium.browser_type, "--enable-bfcache", ignore_default_args=left_out) as browser:
        yield browser


@pytest.fixture(autouse=True)
def _cookies_differ(monkeypatch):
    """Dates each session cookie later than the last, as they are at a person's pace.

    Two cookies that are signed in one second can be the same. Back then shows a stored page,
    where it otherwise fetches the page again.
    """
    seconds = count(int(time.time()))
    monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda _: next(seconds))


@pytest.fixture(scope="package")
def shared_server():
    with SharedServer() as server:
        yield server


@pytest.fixture
def site(app, shared_server):
    """Serves the app, and gives its address."""
    app.config["SETTINGS"] = replace(app.config["SETTINGS"], port=shared_server.port)
    with shared_server.serving(app):
        yield f"http://{HOST}:{shared_server.port}"


@pytest.fixture(scope="package")
def spare_phones(chromium):
    """Lists, by their options, the wiped phones that no test is using."""
    return defaultdict(list)


@pytest.fixture(scope="package")
def script_errors():
    return []


@pytest.fixture
def new_phone(request, app, client_for, site, chromium, spare_phones, script_errors):
    """Opens a blank page in a phone that has a role's cookie, or with None has no cookie.

    An error in any script fails the test.
    """
    own, borrowed = [], []
    script_errors.clear()

    def note(message):
        if "Content Security Policy" in message.text:
            script_errors.append(message.text)

    def new_context(**options):
        # Only the celebration heeds this, and it would be drawn for four seconds.
        usual = {**PHONE, "base_url": site, "reduced_motion": "reduce"}
        context = chromium.new_context(**usual | options)
        context.set_default_timeout(TIMEOUT_MS)
        context.add_init_script(DELIBERATE_TAPS)
        context.on("weberror", lambda error: script_errors.append(error.error))
        context.on("console", note)
        return context

    def open_phone(role="owner", viewport=PHONE["viewport"], **options):
        if options.keys() - KEPT_BY_A_WIPE or request.node.get_closest_marker("brand_new"):
            own.append(new_context(viewport=viewport, **options))
            page = own[-1].new_page()
        else:
            spares = spare_phones[frozenset(options.items())]
            shared = spares.pop() if spares else SharedPhone(new_context(**options))
            borrowed.append((shared, spares))
            page = shared.page
            if page.viewport_size != viewport:
                page.set_viewport_size(viewport)
        if role:
            client = client_for(role)
            # The first page that is shown adds the forms' token to the cookie.
            client.csrf_token()
            cookie = client.browser.get_cookie(app.config["SESSION_COOKIE_NAME"])
            as_set = {"name": cookie.key, "value": cookie.value, "httpOnly": cookie.http_only}
            page.context.add_cookies([{"url": options.get("base_url", site), **as_set}])
        return page

    yield open_phone
    for context in own:
        context.close()
    for shared, spares in reversed(borrowed):
        shared.wipe()
        spares.append(shared)
    assert not script_errors


@pytest.fixture
def phone(new_phone):
    return new_phone()
