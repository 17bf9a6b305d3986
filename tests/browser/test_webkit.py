"""Many players hold an iPhone, so a game is played and shared in WebKit too."""

import io
from base64 import b64decode

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from scorekeeper.sheets.charts import INKS
from tests.browser.conftest import HOST, TIMEOUT_MS
from tests.browser.pictures import painted
from tests.browser.table import DELIBERATE_TAPS, scores
from tests.browser.webkit import visit
from tests.history import game, store


def test_a_game_is_played_in_webkit(webkit, site, owner):
    wait = WebDriverWait(webkit, TIMEOUT_MS / 1000, 0.1, [WebDriverException])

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
            webkit.execute_script(DELIBERATE_TAPS)
            shown.click()
        return shown

    def tap(*labels):
        for label in labels:
            wait.until(lambda _, label=label: click(label))

    base = site.replace(HOST, "127.0.0.1")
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
    wait.until(lambda _: text(".scorecard td.total b") == "33 5" and not text("#unsaved"))

    game_id = webkit.current_url.rpartition("/")[2]
    assert [row[:2] for row in scores(owner, game_id)] == [[30, 3], [1, 4]]
    assert webkit.execute_script(
        """const page = document.documentElement;
        return page.scrollWidth <= innerWidth && page.scrollHeight <= innerHeight;"""
    )


def test_webkit_draws_the_picture(webkit, site, owner, group):
    [stored] = store(group, game(Ann=[20, "7 2 K / 7 2 K"], Bo=[4, 20]))
    base = site.replace(HOST, "127.0.0.1")
    visit(webkit, f"{base}/join/{owner.key}")
    visit(webkit, f"{base}/games/{stored.uuid}")
    wait = WebDriverWait(webkit, TIMEOUT_MS / 1000, 0.1, [WebDriverException])
    wait.until(lambda _: webkit.find_element(By.CSS_SELECTOR, "[data-share]").click() is None)
    shown = wait.until(lambda _: webkit.find_element(By.CSS_SELECTOR, "dialog img"))
    assert painted(io.BytesIO(b64decode(shown.get_attribute("src").split(",")[1]))) >= set(INKS[:2])
