"""Games pass between two phones and a server, and a phone says truly what has no copy."""

import json

from playwright.sync_api import expect

from tests.browser.accessibility import findings
from tests.browser.serving import SharedServer
from tests.browser.table import Player, scores
from tests.phone.handset import LASTING_TAP, PATIENCE_MS

SLOW = {"timeout": PATIENCE_MS}
SHARE_SHEET = """
    navigator.canShare = () => true;
    navigator.share = async ({text, files}) => { top.shared = text ?? await files[0].text(); };
"""
IPHONE_SAFARI = "navigator.standalone = false"
# Android posts a form to the address that the manifest names.
SHARE_TO_THE_APP = """async (text) => {
    const {action, method, enctype, params} =
        (await (await fetch("manifest.webmanifest")).json()).share_target;
    const holder = new DataTransfer();
    holder.items.add(new File([text], "golf.txt", {type: "text/plain"}));
    const input = Object.assign(document.createElement("input"), {type: "file"});
    Object.assign(input, {name: params.files[0].name, files: holder.files});
    const form = Object.assign(document.createElement("form"), {action, method, enctype});
    form.append(input);
    document.body.appendChild(form).submit();
}"""


def tap(page, *names):
    for name in names:
        page.locator("a, button").filter(has_text=name).filter(visible=True).first.tap()


def shared(handset):
    text = handset.page.wait_for_function("window.shared").json_value()
    handset.page.evaluate("window.shared = null")
    return text


def choose_file(page, data):
    file = {"name": "golf.txt", "mimeType": "text/plain", "buffer": data}
    page.get_by_label("Choose the file").set_input_files(file)


def heading(page, text):
    expect(page.locator("h1")).to_have_text(text, **SLOW)


def status(handset, text):
    expect(handset.go("/send").locator("#copy-status")).to_contain_text(text, **SLOW)


def test_the_whole_journey_between_two_phones_and_a_server(
    new_handset, installed_profile, host, app, owner
):
    first = new_handset(installed_profile)
    first.context.add_init_script(SHARE_SHEET + LASTING_TAP)
    first.open()
    game = first.start_game(holes=2)
    Player(first.app).tap(4, 9)
    Player(first.app).all_saved()
    tap(first.app, "Game", "Send this game")
    expect(first.app.get_by_role("img", name="QR code")).to_be_visible(**SLOW)
    assert findings(first.app) == []
    tap(first.app, "Send the link")
    link = shared(first).split()[-1]

    # An iPhone that has never had the app opens the link, and plays the game to its end.
    second = new_handset(permissions=["clipboard-read", "clipboard-write"])
    second.context.add_init_script(IPHONE_SAFARI)
    second.page.goto(link)
    heading(second.shown(), "1 new game")
    expect(second.app.locator(".totals td")).to_have_text(["4", "9"])
    tap(second.app, "Copy the game")
    expect(second.app.get_by_text("Copied")).to_be_visible()
    assert findings(second.app) == []
    tap(second.go("/"), "Add games", "Paste")
    heading(second.app, "1 new game")
    tap(second.app, "Add to my games")
    Player(second.app).is_on("Ann", 2)
    assert not [path for path in host.asked if "golf1" in path]
    status(second, "Every game has a copy")
    Player(second.go(f"/games/{game}")).tap(1, 2)
    expect(second.app.locator(".result")).to_contain_text("Ann wins", **SLOW)

    # Its browser has not promised to keep the games, so leaving the result downloads a copy, once.
    downloads = []
    second.page.on("download", lambda download: downloads.append(download))
    with second.page.expect_download():
        tap(second.app, "Home")
    finished = downloads[0].path().read_bytes()
    tap(second.go(f"/games/{game}"), "Home")
    tap(second.app, "Send to the family")
    expect(second.app.locator("#copy-status")).to_have_text("1 game has no up-to-date copy")
    assert len(downloads) == 1

    # A link that was cut gets a sentence, and a file can be shared to the app.
    first.page.goto(link[:-40])
    expect(first.app.get_by_text("This link was cut short")).to_be_visible(**SLOW)
    with first.page.expect_navigation():
        first.page.evaluate(SHARE_TO_THE_APP, finished.decode())
    heading(first.shown(), "1 game finished")
    tap(first.app, "Add to my games")
    expect(first.app.locator(".result")).to_contain_text("Ann wins", **SLOW)

    first.api("PUT", f"/games/{game}/holes/1/seats/1", {"hand": 5, "shown": 4})
    tap(first.go("/"), "Send to the family")
    expect(first.app.locator("#copy-status")).to_contain_text("1 game has no")
    tap(first.app, "Send to the family")
    corrected = shared(first).encode()
    expect(first.app.locator("#copy-status")).to_have_text("Every game has a copy")

    with SharedServer() as server, server.serving(app):
        # The server knows Ann as Annie, and takes the second phone's copy.
        own = owner.start(["Annie", "Bo"], holes=1)
        laptop = second.context.new_page()
        laptop.goto(f"http://127.0.0.1:{server.port}/join/{owner.key}")
        tap(laptop, "Add games")
        choose_file(laptop, finished)
        laptop.get_by_label("Ann").first.select_option(label="Our Annie")
        tap(laptop, "Add to my games")
        expect(laptop.locator(".result")).to_contain_text("Annie wins")

        # It and the first phone have now both corrected the game.
        assert owner.put(game, 1, 1, 6, shown=4).status_code == 200
        laptop.goto(f"http://127.0.0.1:{server.port}/add")
        choose_file(laptop, corrected)
        heading(laptop, "1 game changed on both sides")
        expect(laptop.locator(".differences tbody tr > *")).to_have_text(
            ["Hole 1, Annie", "6", "5"]
        )
        assert findings(laptop) == []
        laptop.get_by_label("Keep ours").check()
        tap(laptop, "Add to my games", "Home", "Send to the family")
        heading(laptop, "Send to the family")
        with laptop.expect_download() as download:
            tap(laptop, "Send to the family")
        everything = download.value.path().read_bytes()
        laptop.close()

    # The answer and the match travel, so neither phone is asked anything.
    for handset in (first, second):
        tap(handset.go("/"), "Add games")
        choose_file(handset.app, everything)
        heading(handset.app, "1 new game, 1 corrected")
        expect(handset.app.locator("select, fieldset")).to_have_count(0)
        tap(handset.app, "Add to my games")
        expect(handset.app.get_by_text("Done: 1 new game")).to_be_visible(**SLOW)
        assert handset.scores(game) == scores(owner, game) == [[6, 1], [9, 2]]
        status(handset, "Every game has a copy")
    assert {each["id"] for each in json.loads(everything)["games"]} == {game, own}

    # A download counts only once the player has seen it, and a deletion needs a new copy.
    second.api("DELETE", f"/games/{own}")
    with second.page.expect_download():
        tap(second.go("/send"), "Send to the family")
    expect(second.app.locator("#copy-status")).to_contain_text("1 game has no")
    tap(second.app, "I have the file")
    expect(second.app.locator("#copy-status")).to_have_text("Every game has a copy")

    # Play again downloads a copy too, but not where the browser has promised to keep the games.
    downloads.clear()
    for name, promised in [("Cy", True), ("Di", False)]:
        second.page.evaluate("(it) => { navigator.storage.persisted = async () => it; }", promised)
        second.start_game(players=[name, f"{name} 2"], holes=1)
        Player(second.app).tap(1, 2, "Play again")
        Player(second.app).is_on(name, 1)
        status(second, "no up-to-date copy")
        if not promised and not downloads:
            second.page.wait_for_event("download")
        assert len(downloads) == (not promised)
