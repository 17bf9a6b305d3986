"""Phones that are wiped and passed from test to test, since a new one costs as much as most tests.

Only the browser's copies of static files survive. A test that goes offline, that needs animations
at their true speed, or that changes its phone in a way that wiping would not undo, is marked
`brand_new` and gets phones of its own.
"""

import re

import pytest

from tests.browser.serving import BLANK

# The options that a shared phone may be made with. A phone with any other is never shared.
KEPT_BY_A_WIPE = {"has_touch", "is_mobile", "java_script_enabled"}
# The methods of a page and of its context whose effect would outlast a wipe.
LASTING = re.compile(r"add_(init|locator)|close|expose_|grant_|new_|on$|once|route|set_(?!viewp)")


class SharedPhone:
    def __init__(self, context):
        self.page = page = context.new_page()
        self.tools = context.new_cdp_session(page)
        # Pages use animations to refuse taps for a moment, which a test would have to wait out.
        self.tools.send("Animation.setPlaybackRate", {"playbackRate": 100})
        for part in (page, context, page.clock):
            for name in dir(part):
                if LASTING.match(name) or (part is page.clock and not name.startswith("_")):
                    setattr(part, name, _refuse)

    def wipe(self):
        # A page stores things as it is left, so it is left first.
        self.page.goto(BLANK)
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.page.mouse.move(-1, -1)
        self.page.context.clear_cookies()
        self.page.emulate_media(
            color_scheme="light",
            contrast="no-preference",
            forced_colors="none",
            media="null",
            reduced_motion="reduce",
        )
        self.tools.send("Page.resetNavigationHistory")


def _refuse(*_, **__):
    pytest.fail("This would outlast the test. Mark the test with @pytest.mark.brand_new.")
