"""The forms that set a game up bear Back, reload and double taps on a slow connection."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.double_taps import SlowLine
from tests.browser.table import Player
from tests.web.pages import column, fill


def games(owner):
    return [game["id"] for game in owner.api("GET", "/games").json["games"]]


def type_sheet(phone, text):
    phone.get_by_label("Player 1", exact=True).tap()
    phone.keyboard.type(text)


def cell(phone, hole, player):
    return phone.get_by_label(f"Hole {hole}, player {player}", exact=True)


def test_the_line_over_the_button_says_what_will_start(phone):
    phone.goto("/new")
    line = phone.locator(".setup-line")
    expect(line).to_have_text("Six-card · 9 holes · Change")
    for label in ("Eight-card Golf", "Under Score", "Same-rank pairs"):
        phone.get_by_label(label).check()
    phone.get_by_label("18", exact=True).check()
    expect(line).to_have_text("Eight-card · 18 holes · Under Score · Same-rank pairs · Change")
    phone.get_by_text("Other games").tap()
    phone.get_by_label("Skyjo").check()
    expect(line).to_have_text("Skyjo · to 100 · Change")


def test_with_no_script_the_line_stays_only_while_it_is_true(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.goto("/new?rules=eight&with=under-score")
    line, box = phone.locator(".setup-line"), phone.get_by_label("Under Score")
    expect(line).to_have_text("Eight-card · 9 holes · Under Score · Change", use_inner_text=True)
    box.press("Space")
    expect(line).to_have_text("As you have chosen · Change", use_inner_text=True)


def test_every_known_name_is_within_reach_and_a_head_start_stays_in_view(phone, owner):
    game = owner.start(["Zed", *(f"Player {letter}" for letter in "ABCDEFGHIJK")])
    owner.post(f"/games/{game}/end")
    owner.post(f"/players/{column(owner, game, 'id')[0]}/hide")
    phone.goto("/new")
    ann = Player(phone)
    ann.tap("Player A", "4 more", "Zed")
    head_start = phone.get_by_label("Head start of Zed")
    expect(head_start).to_be_hidden()
    phone.get_by_text("Head starts").tap()
    head_start.fill("8")
    phone.get_by_text("Head starts").tap()
    expect(head_start).to_be_visible()
    phone.get_by_label("Zed deals first").check()
    ann.tap("Start the game")
    phone.wait_for_url("**/games/*")
    started = owner.game(phone.url.rpartition("/")[2])
    assert [(each["name"], each["total"]) for each in started["players"]] == [
        ("Player A", 0),
        ("Zed", -8),
    ]
    assert started["dealer"] == 2


def test_a_half_typed_sheet_outlasts_a_reload_and_a_visit_elsewhere(phone, owner):
    phone.goto("/paper")
    ann = Player(phone)
    ann.tap("Add a player", "Add 9 holes")
    type_sheet(phone, "Ann\nBo\n\n\nCy\n5\n6\n7")
    cell(phone, 12, 5).fill("9")
    phone.get_by_label("Under Score").check()
    phone.reload()
    expect(cell(phone, 12, 5)).to_have_value("9")
    phone.goto("/")
    phone.goto("/paper")
    expect(phone.locator("#carried-over")).to_contain_text("not saved yet")
    expect(phone.locator(".setup-line")).to_have_text("Six-card · 12 holes · Under Score · Change")
    cell(phone, 12, 5).fill("")
    ann.tap("Save the game")
    phone.wait_for_url("**/games/*")
    assert column(owner, *games(owner), "total") == [5, 6, 7]
    phone.goto("/paper")
    expect(cell(phone, 1, 1)).to_have_value("")


def test_a_started_game_is_found_from_the_sheet_and_filled_in(phone, owner):
    game = owner.start(holes=2)
    fill(owner, game, [1, 2])
    phone.goto("/paper")
    type_sheet(phone, "bo\nAnn")
    phone.get_by_role("link", name="Fill in that game instead").tap()
    phone.wait_for_url("**/games/*/paper")
    Player(phone).tap("Add 9 holes")
    phone.get_by_label("Hole 3, Ann").fill("10")
    phone.get_by_label("Hole 2, Ann").tap()
    phone.keyboard.type("5\n6")
    phone.get_by_label("Hole 3, Bo").fill("20")
    # What was typed, in added holes too, outlasts a visit to seat a latecomer.
    phone.goto("/")
    owner.post(f"/games/{game}/seats", {"name": "Cy", "after": 2})
    phone.goto(f"/games/{game}/paper")
    expect(phone.get_by_label("Hole 3, Bo")).to_have_value("20")
    for hole in (2, 3):
        phone.get_by_label(f"Hole {hole}, Cy").fill("4")
    Player(phone).tap("Save into this game")
    phone.wait_for_url(f"**/games/{game}")
    assert column(owner, game, "total") == [16, 28, 2 + 4 + 4]


def double_tap(app, phone, name):
    SlowLine(app).double_tap(phone, name)
    expect(phone).to_have_url(re.compile(r"/games/[^/]+$"))
    phone.wait_for_load_state()


@pytest.fixture(params=["caching_chromium", "chromium"])
def phone_and_back(request, site, owner):
    """Gives a phone and its Back, which finds a page alive in one browser and not in the other."""
    with request.getfixturevalue(request.param).new_context(**PHONE, base_url=site) as context:
        context.add_init_script(
            "onpageshow = (event) => { document.documentElement.dataset.kept = event.persisted }"
        )
        phone = context.new_page()
        phone.goto(f"/join/{owner.key}")

        def go_back():
            phone.go_back(wait_until="commit")
            kept = "false" if request.param == "chromium" else "true"
            expect(phone.locator("html")).to_have_attribute("data-kept", kept)

        yield phone, go_back


def test_back_corrects_a_sheet_and_a_fresh_one_is_another_game(app, owner, phone_and_back):
    phone, go_back = phone_and_back
    phone.goto("/paper")
    type_sheet(phone, "Ann\nBo\n\n\n5\n6\n1\n8")
    double_tap(app, phone, "Save the game")
    go_back()
    expect(phone.locator("#carried-over")).to_contain_text("has been saved")
    cell(phone, 2, 1).fill("11")
    Player(phone).tap("Save the game", "Correct that game")
    expect(phone.locator("body")).to_contain_text("The sheet is corrected")
    assert column(owner, *games(owner), "total") == [16, 14]

    phone.evaluate("history.go(-2)")
    Player(phone).tap("Start a fresh sheet")
    cell(phone, 1, 1).fill("5")
    cell(phone, 1, 2).fill("6")
    Player(phone).tap("Save the game")
    expect(phone.locator("body")).to_contain_text("The sheet is saved")
    assert [column(owner, game, "total") for game in games(owner)] == [[5, 6], [16, 14]]


def test_back_from_a_new_game_adds_the_forgotten_player(app, owner, phone_and_back):
    phone, go_back = phone_and_back
    phone.goto("/new")
    phone.get_by_label("Player 1", exact=True).fill("Ann")
    double_tap(app, phone, "Start the game")
    go_back()
    phone.get_by_label("Player 1", exact=True).fill("Ann")
    phone.get_by_label("Player 2", exact=True).fill("Bo")
    Player(phone).tap("Start the game", "Start over in its place")
    phone.wait_for_url("**/games/*")
    assert column(owner, *games(owner), "name") == ["Ann", "Bo"]


@pytest.mark.brand_new
def test_a_sheet_whose_save_failed_is_not_said_to_be_saved(phone, owner):
    phone.goto("/paper")
    type_sheet(phone, "Ann\nBo\n\n\n5\n6")
    phone.route("**/paper", lambda route: route.fulfill(status=503, body="Down"), times=1)
    Player(phone).tap("Save the game")
    expect(phone.locator("body")).to_have_text("Down")
    for visit in (phone.go_back, lambda: phone.goto("/"), lambda: phone.goto("/paper")):
        visit()
        if phone.url.endswith("/paper"):
            expect(phone.locator("#carried-over")).to_contain_text("not saved yet")
    Player(phone).tap("Save the game")
    phone.wait_for_url("**/games/*")
    assert column(owner, *games(owner), "total") == [5, 6]


def test_a_sheet_typed_over_a_saved_one_is_not_said_to_be_saved(phone):
    phone.goto("/paper")
    type_sheet(phone, "Ann\nBo\n\n\n5\n6")
    Player(phone).tap("Save the game")
    phone.wait_for_url("**/games/*")
    phone.go_back()
    expect(phone.locator("#carried-over")).to_contain_text("has been saved")
    cell(phone, 1, 1).fill("9")
    expect(phone.locator("#carried-over")).to_contain_text("not saved yet")
    phone.goto("/")
    phone.goto("/paper")
    expect(phone.locator("#carried-over")).to_contain_text("not saved yet")
    expect(cell(phone, 1, 1)).to_have_value("9")


def test_new_games_error_is_on_the_screen(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 560})
    phone.goto("/new")
    phone.get_by_label("Player 1", exact=True).fill("Ann")
    phone.get_by_label("Other", exact=True).check()
    phone.get_by_label("Other number of holes").fill("100")
    Player(phone).tap("Start the game")
    expect(phone.get_by_role("alert")).to_contain_text("1 to 99 holes")
    phone.wait_for_load_state()
    expect(phone.get_by_role("alert")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("deleted", [False, True])
def test_every_screen_follows_a_table_that_starts_over(phone, new_phone, owner, deleted):
    game = owner.start()
    fill(owner, game, [1, 2])
    guest, watcher, television = new_phone("scorer"), new_phone("viewer"), new_phone("viewer")
    for each in (phone, guest, watcher):
        each.goto(f"/games/{game}")
    television.goto(f"/games/{game}/table")
    if deleted:
        owner.post(f"/games/{game}/delete")
    phone.goto("/new")
    Player(phone).tap("Start the game", *[] if deleted else ["Start over in its place"])
    Player(phone).is_on("Ann", 1)
    for each in (guest, watcher):
        expect(each).to_have_url(phone.url)
    expect(television).to_have_url(f"{phone.url}/table")
    Player(guest).reads("Your table")
    if not deleted:
        guest.goto(f"/games/{game}")
        guest.get_by_role("link", name="Go to its game").tap()
        expect(guest).to_have_url(phone.url)


@pytest.mark.parametrize("on_home", [False, True])
def test_a_double_tap_on_play_again_starts_one_game_with_no_score(app, phone, owner, on_home):
    game = owner.start(holes=1)
    fill(owner, game, [1, 2])
    phone.goto("/" if on_home else f"/games/{game}")
    SlowLine(app).double_tap(phone, "Play again")
    Player(phone).is_on("Ann", 1)
    following, _ = games(owner)
    expect(phone).to_have_url(f"/games/{following}")
    assert column(owner, following, "scores") == [[None], [None]]


def test_a_guest_is_offered_the_game_that_play_again_began(phone, new_phone, owner):
    game = owner.start(holes=1)
    fill(owner, game, [1, 2])
    guest = new_phone("scorer")
    for each in (phone, guest):
        each.goto(f"/games/{game}")
    Player(phone).tap("Play again")
    guest.get_by_role("link", name="Join the next game").tap()
    expect(guest).to_have_url(f"/games/{games(owner)[0]}")
    assert len(games(owner)) == 2
