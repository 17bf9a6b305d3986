"""One phone, with the host gone."""

import io
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect
from pypdf import PdfReader

from scorekeeper.sheets.charts import INKS
from tests.browser.accessibility import findings, width_at_double_text
from tests.browser.pictures import painted
from tests.browser.table import Player
from tests.phone.handset import FOLDER, HOLD_PYTHON, PATIENCE_MS

SLOW = {"timeout": PATIENCE_MS}


def link(page, name):
    return page.get_by_role("link", name=name).first


def today_in(zone):
    return str(datetime.now(ZoneInfo(zone)).date())


def test_a_whole_game_with_cards_a_restart_a_sheet_the_history_and_sharing(new_handset, host):
    first_day = today_in(zone := "Pacific/Kiritimati")
    handset = new_handset(timezone_id=zone, locale="en-GB")
    handset.page.goto(handset.url)
    expect(handset.page.get_by_text("Ready, even with no network")).to_be_visible(**SLOW)
    assert findings(handset.page) == []
    assert width_at_double_text(handset.page) == 360
    app = handset.start_playing()
    host.stop()
    assert all(path.startswith(FOLDER) for path in host.asked)

    link(app, "New game").tap()
    for at, name in enumerate(["Ann", "Bo"], 1):
        app.get_by_label(f"Player {at}", exact=True).fill(name)
    app.get_by_text("Under Score", exact=True).tap()
    ann = Player(app)
    ann.tap("Start the game", 10, "Cards", 7, 2, "king", 7, "joker", "ace")
    expect(app.locator("#so-far")).to_contain_text("Pair of 7s in a column")
    ann.tap("Save", "Ann")
    ann.sees_totals(30, 1)
    handset.wait_until_kept()

    # Requests are held back from Python, as while it starts, and the pad still takes taps.
    handset.switch_off()
    handset.switch_on().context.add_init_script(HOLD_PYTHON)
    ann = Player(app := handset.open())
    ann.sees_totals(30, 1)
    ann.tap(2, "Score", 9, "Ann")
    handset.page.evaluate("release()")
    for _ in range(7):
        ann.tap(2, 9, "Ann")
    expect(app.locator("body")).to_contain_text("Ann wins", **SLOW)
    game = handset.api("GET", "/games/" + app.url.rpartition("/")[2])
    assert [player["total"] for player in game["players"]] == [46, 73]
    assert game["date"] in (first_day, today_in(zone))

    link(app, "Print").tap()
    expect(handset.page.get_by_role("button", name="Print this sheet")).to_be_visible(**SLOW)
    [page] = PdfReader(io.BytesIO(handset.page.pdf(prefer_css_page_size=True))).pages
    assert round(page.mediabox.height) == 842
    assert all(words in page.extract_text() for words in ["Ann", "46", "73"])
    assert "Print this sheet" not in page.extract_text()
    link(handset.page, "Back").tap()
    expect(handset.shown().locator("body")).to_contain_text("Ann wins")

    link(handset.go("/players"), "Ann").tap()
    expect(app.locator("h1")).to_contain_text("Ann")
    expect(app.locator("main")).to_contain_text("46")

    handset.go(f"/games/{game['id']}").get_by_role("button", name="Share").tap()
    with handset.page.expect_download() as saved:
        link(app, "Save the picture").tap()
    assert painted(saved.value.path()) >= set(INKS[:2])
    handset.go("/leaderboard?from=2000-01-01").evaluate(
        """() => {
            navigator.canShare = () => true;
            navigator.share = async ({files: [file], text}) => {
                document.body.textContent = `${file.name} ${text}`;
            };
        }"""
    )
    app.get_by_role("button", name="Share").tap()
    expect(app.locator("body")).to_contain_text("golf-standings.png", **SLOW)
    expect(app.locator("body")).to_contain_text("1st Ann: 5.1 a hole")


def test_back_reload_and_downloads(handset, host):
    host.stop()
    page = handset.page
    games = [handset.api("POST", "/games", {"players": ["Ann"], "holes": 1})["id"] for _ in "abc"]
    for game in games:
        handset.api("PUT", f"/games/{game}/holes/1/seats/1", {"hand": 7})

    link(handset.app, "More").tap()
    link(handset.app, "Import and export").tap()
    expect(page).to_have_url(f"{handset.url}#/files")
    page.reload()
    expect(handset.shown().locator("h1")).to_have_text("Import and export")
    expect(page).to_have_title("Import and export · Golf Scorekeeper")
    with page.expect_download() as download:
        handset.app.locator("a[href$='games.csv']").tap()
    assert download.value.suggested_filename.endswith(".csv")
    assert b"Ann" in download.value.path().read_bytes()
    sheet = {"name": "old.csv", "mimeType": "text/csv", "buffer": b"Hole,Di,Zo\xeb\n1,4,5\n"}
    handset.app.locator("input[type=file]").set_input_files(sheet)
    handset.app.locator("form:has(input[type=file]) .main").tap()
    expect(handset.app.locator("main")).to_contain_text("Zoë", **SLOW)
    page.evaluate("history.go(-2)")
    expect(handset.app.locator("h1")).to_have_text("More")
    expect(page).to_have_url(f"{handset.url}#/more")

    # A form's error is brought into view, and its address is not one to reload.
    link(handset.app, "Rules").tap()
    expect(page).to_have_url(f"{handset.url}#/rules")
    handset.app.get_by_text("Add rules from a file").tap()
    handset.app.locator("input[type=file]").set_input_files(sheet)
    handset.app.get_by_role("button", name="Add these rules").tap()
    expect(handset.app.locator("[aria-invalid]")).to_be_in_viewport()
    assert page.url == f"{handset.url}#/rules"

    # An address of the app's own, as "Open in a new tab" gives, opens in the shell.
    page.goto(f"{handset.url}app/")
    expect(handset.shown().locator("main")).to_contain_text("3 games may be on this phone and")
    link(handset.app, "Send to the family").tap()
    expect(handset.app.locator("#copy")).to_contain_text("3 games have no up-to-date copy")
    assert findings(handset.app) == []

    # A link changes the address, and the shell looks at its frame before it is told of that.
    page.evaluate("location.hash = '#/rules'; app.dispatchEvent(new Event('load'))")
    expect(handset.app.locator("h1")).to_have_text("Rules")


def test_a_browser_that_cannot_run_it_says_so(new_handset, host):
    handset = new_handset()
    handset.context.add_init_script("delete window.WebAssembly")
    handset.page.goto(handset.url)
    expect(handset.page.get_by_text("This browser cannot run Golf")).to_be_visible()
    assert not [path for path in host.asked if "download" in path]
