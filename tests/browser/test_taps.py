"""The taps that the manual promises."""

import gzip
import time

import pytest
from playwright.sync_api import expect

from tests.browser.table import Player, bounce, scores

FOUR = ["Ann", "Bo", "Cy", "Dee"]


@pytest.mark.brand_new
def test_a_whole_hole_is_four_taps_and_loads_no_page(phone, owner):
    game = owner.start(FOUR, holes=2)
    ann = Player(phone, game)
    loads = []
    phone.on("load", loads.append)
    ann.tap(12, 7, -2, 20)
    ann.is_on("Ann", 2)
    ann.all_saved()
    assert ann.taps == 4
    assert loads == []
    assert scores(owner, game) == [[12, None], [7, None], [-2, None], [20, None]]


def test_digits_cost_their_digits_and_sign_and_one_more_and_are_kept(phone, owner):
    game = owner.start(["Ann"], holes=2)
    ann = Player(phone, game)
    ann.tap("Other", 5, "Save")
    phone.reload()
    ann.taps = 0
    ann.tap("Minus", 1, 2, "Save")
    ann.sees_totals(-7)
    assert ann.taps == 4


def test_one_tap_leaves_the_digits(phone, owner):
    ann = Player(phone, owner.start(["Ann"], holes=3))
    ann.tap("Other", 4, 5, "Save", "All the scores", 30, 20)
    ann.sees_totals(95)


def test_a_player_with_no_habit_gets_the_way_last_used_at_this_table(phone, owner):
    game = owner.start(FOUR)
    owner.put(game, 1, 1, "7 2 K / 7 * A")
    host = Player(phone, game)
    host.tap(7, 2, "king", 8, 3, 4, "Save", "Score", 12, 30)
    host.sees_totals(1, 24, 12, 30)
    host.tap(15)
    host.is_on("Bo", 2)
    expect(host.key("Cards")).to_have_attribute("aria-pressed", "true")


def test_cards_cost_one_tap_each_and_one_more(phone, owner):
    game = owner.start(["Ann"], **{"with": ["queen-of-spades"]})
    ann = Player(phone, game)
    ann.tap("Cards")
    ann.taps = 0
    ann.tap("queen of spades", "queen", 2, 5, "king", 3, "Save")
    ann.sees_totals(45)
    assert ann.taps == 7


def test_one_card_of_a_saved_grid_is_changed_by_tapping_it(phone, owner):
    game = owner.start(["Ann"])
    owner.put(game, 1, 1, "7 2 K / 8 * A")
    ann = Player(phone, game)
    ann.touch(ann.cell(1, 1))
    ann.tap("Card 4: 8", 7, "Save")
    ann.sees_totals(1)


def test_who_went_out_is_one_tap(phone, owner):
    ann = Player(phone, owner.start(**{"with": ["under-score"]}))
    ann.tap(10, 8, "Ann")
    ann.is_on("Ann", 2)
    ann.sees_totals(30, 8)
    assert ann.taps == 3


def test_a_correction_is_one_tap_and_the_hand_and_play_goes_on_where_it_was(phone, owner):
    ann = Player(phone, owner.start())
    ann.tap(1, 5, 9)
    ann.taps = 0
    ann.touch(ann.cell(1, 2))
    ann.tap(25)
    ann.sees_totals(1, 25)
    ann.is_on("Bo", 2)
    assert ann.taps == 2


def test_undo_is_one_tap_and_takes_back_this_phones_entry_only(phone, owner):
    game = owner.start(FOUR, holes=1)
    ann = Player(phone, game)
    ann.tap(3, 17)
    ann.all_saved()
    owner.put(game, 1, 3, 9)
    ann.is_on("Dee", 1)
    ann.reads("Bo 17")
    ann.tap("Undo")
    ann.is_on("Bo", 1)
    ann.all_saved()
    assert scores(owner, game) == [[3], [None], [9], [None]]


def test_play_again_is_one_tap_and_passes_the_deal(phone, owner):
    game = owner.start(holes=1, rules="nine")
    ann = Player(phone, game)
    ann.tap(1, 5)
    ann.taps = 0
    ann.tap("Play again")
    expect(phone.locator("#state")).to_contain_text("Bo deals, Ann starts")
    assert ann.taps == 1
    assert owner.game(phone.url.rpartition("/")[2])["rules"] == "Nine-card Golf"


def _tap_with_bounce(phone, box):
    """Taps, and gives its bounce. The clock stands still, so a slow machine cannot part the two."""
    phone.clock.set_fixed_time(time.time())
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    phone.touchscreen.tap(*spot)
    return lambda: bounce(phone, spot[0] + 3, spot[1] - 2)


@pytest.mark.brand_new
def test_a_bounced_tap_does_not_fill_the_next_box(phone, owner):
    game = owner.start(holes=1)
    ann = Player(phone, game)
    _tap_with_bounce(phone, ann.key(12).bounding_box())()
    expect(phone.locator("#notes .warning")).to_have_text("A double tap counts once.")
    ann.tap(30)
    ann.sees_totals(12, 30)


@pytest.mark.brand_new
def test_a_bounced_tap_starts_no_game_and_fills_no_box_in_the_next(phone, owner):
    ann = Player(phone, owner.start(["Ann"], holes=1))
    # What lies under the finger changes with the layout, so this shows that the tap was refused.
    warning = phone.locator("#notes .warning")
    again = _tap_with_bounce(phone, ann.key(34).bounding_box())
    expect(ann.key("Play again")).to_be_visible()
    again()
    expect(warning).to_have_text("A double tap counts once.")
    ann.tap("Undo")
    ann.tap(3)
    expect(ann.key("Play again")).to_be_visible()
    assert len(owner.api("GET", "/games").json["games"]) == 1

    expect(phone.locator("#ending")).to_have_css("pointer-events", "auto")
    again = _tap_with_bounce(phone, ann.key("Play again").bounding_box())
    expect(phone.locator("#state")).to_contain_text("Hole 1 of 1")
    ann.is_on("Ann", 1)
    again()
    expect(warning).to_have_text("A double tap counts once.")
    ann.tap(5)
    ann.sees_totals(5)


@pytest.mark.parametrize(
    ("rules", "typed", "total"),
    [
        ("six", "-12\n", -12),
        ("six", "13\b4\n", 14),
        ("six", "7 2 k 7 * a\n", 1),
        ("six", "kqj t1 10\n", 41),
        ("six", "72k7*a\n", 1),
        ("six", "23kqja\n", 26),
        ("six", "234567\n", 27),
        ("six", "1.5\n\b4\n", 14),
        ("six", "c12\n", 12),
        ("six", "7k\b2\n", 72),
        ("six", "72k\n753\n", 10),
        ("play-nine", "-5 1 1 12 -5 0 11 12\n", 3),
    ],
)
def test_a_laptops_keyboard_does_it_all(new_phone, owner, rules, typed, total):
    laptop = new_phone(viewport={"width": 1200, "height": 800}, is_mobile=False, has_touch=False)
    ann = Player(laptop, owner.start(["Ann"], rules=rules))
    ann.is_on("Ann", 1)
    for key in typed:
        laptop.keyboard.press({"\n": "Enter", "\b": "Backspace"}.get(key, key))
    ann.sees_totals(total)
    laptop.keyboard.press("u")
    ann.sees_totals(0)


def test_enter_does_not_repeat_a_click(new_phone, owner):
    laptop = new_phone(viewport={"width": 1200, "height": 800}, is_mobile=False, has_touch=False)
    ann = Player(laptop, owner.start())
    ann.key(9).click()
    laptop.keyboard.type("\n4\n")
    ann.sees_totals(9, 4)


def test_a_score_typed_at_who_went_out_answers_nothing(new_phone, owner):
    laptop = new_phone(viewport={"width": 1200, "height": 800}, is_mobile=False, has_touch=False)
    game = owner.start(holes=2, **{"with": ["under-score"]})
    ann = Player(laptop, game)
    ann.is_on("Ann", 1)
    laptop.keyboard.type("k23456\n12\n15\n")
    expect(laptop.locator("#ask")).to_contain_text("Who went out")
    laptop.keyboard.type("2\n15\n")
    ann.all_saved()
    assert scores(owner, game) == [[20, 15], [12, None]]


def test_the_games_page_is_at_most_60_kb_as_sent_and_then_cached(phone, owner):
    game = owner.start(FOUR, holes=18)
    for hole in range(1, 18):
        for seat in range(1, 5):
            owner.put(game, hole, seat, f"{hole % 9 + 1} {seat + 4} K / Q J {seat}")
    Player(phone, game).is_on("Ann", 18)
    loaded = phone.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    files = ["/" + url.split("/", 3)[3] for url in loaded if url.endswith((".js", ".css"))]
    page, *parts = (
        owner.get(path, headers={"Accept-Encoding": "gzip, deflate"}, buffered=True)
        for path in [f"/games/{game}", *files]
    )
    assert b"Hole 18" in gzip.decompress(page.data)
    assert parts
    assert all("immutable" in part.headers["Cache-Control"] for part in parts)
    assert sum(len(each.data) + len(str(each.headers)) for each in [page, *parts]) <= 60_000
