"""Photo on the pad, on a server that is reached over plain HTTP."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import findings
from tests.browser.double_taps import middle
from tests.browser.legibility import small_print
from tests.browser.photographer import Photographer, jpeg
from tests.browser.table import bounce, scores

HAND, FACES = "7 2 K / 7 3 A", ("7", "2", "K", "7", "3", "A")
LOADED = "performance.getEntriesByType('resource').map((each) => each.name)"


@pytest.fixture
def held_photos(phone):
    """Lists the photos that the phone has sent. None is read until the test lets it go on."""
    held = []

    def hold(route):
        is_warm_up = b'"width":1,' in route.request.post_data_buffer[:9000]
        route.continue_() if is_warm_up else held.append(route)

    phone.route("**/api/v1/photo", hold)
    return held


def next_held(phone, held):
    while not held:
        phone.wait_for_timeout(20)
    return held.pop()


def test_a_hand_takes_two_taps_and_photo_becomes_that_players_way(phone, owner):
    game = owner.start()
    ann = Photographer(phone, game)
    assert not [each for each in phone.evaluate(LOADED) if "photo" in each]
    expect(phone.locator("#camera")).to_have_attribute("capture", "environment")
    ann.photograph(HAND, size=(2048, 1536))
    ann.sees_cards(*FACES)
    ann.sees_score(6)
    expect(phone.locator("#so-far")).to_contain_text("Pair of 7s in a column")
    expect(phone.get_by_role("img", name="The photo")).to_be_visible()
    assert findings(phone) == []
    assert small_print(phone) == []
    ann.tap("Save")
    assert ann.taps == 2

    ann.tap("Score", 9)
    ann.all_saved()
    phone.reload()
    ann.is_on("Ann", 2)
    ann.photograph("5 5 5 / 5 4 9", key="Take a photo")
    ann.sees_score(23)
    # A card that was read surely can still be changed.
    ann.tap("Card 5: 4", 5)
    ann.sees_score(14)
    ann.tap("Save")
    ann.reads("Five 5s")
    assert [row[:2] for row in scores(owner, game)] == [[6, 14], [9, None]]


def test_a_doubtful_card_a_joker_and_a_queen_each_take_a_tap_before_save(phone, owner):
    game = owner.start(**{"with": ["queen-of-spades"]})
    ann = Photographer(phone, game)
    ann.photograph("7 ? Q / 7 * A")
    ann.sees_cards("7", "", "", "7", "", "A")
    expect(phone.get_by_role("img", name="The card, close up")).to_be_visible()
    assert findings(phone) == []
    ann.tap("king")
    expect(phone.locator("#ranks .likely")).to_have_text(["Q", "Q♠"])
    ann.tap("queen of spades")
    ann.is_told("Is this a joker?")

    # A phone may discard the page at any time. The photo goes, but the last card is still owed.
    phone.reload()
    ann.sees_cards("7", "K", "Q♠", "7", "", "A")
    expect(ann.key("Save")).to_be_disabled()
    ann.tap("joker", "Save")
    ann.all_saved()
    assert scores(owner, game)[0][0] == 24


def test_a_photo_with_no_hand_gets_a_sentence_and_what_was_typed_stays(phone, owner, tmp_path):
    (tmp_path / "face-down.jpg").write_bytes(jpeg("7 2 K / 7 # A"))
    (tmp_path / "text.jpg").write_text("Not a picture")
    with (tmp_path / "huge.jpg").open("wb") as huge:
        huge.truncate(41 * 2**20)
    ann = Photographer(phone, owner.start())
    ann.tap("Cards", 4, 9)
    for name, sentence in [
        ("face-down.jpg", "A card is face down."),
        ("text.jpg", "That file is not a picture"),
        ("huge.jpg", "at most 40 MB"),
    ]:
        ann.open_camera().set_files(tmp_path / name)
        ann.is_told(sentence)
        ann.sees_cards("4", "9", "", "", "", "")
    ann.tap(2)
    ann.sees_cards("4", "9", "2", "", "", "")
    # The sentence has stood in place of the reasons, and now gives way to them.
    expect(phone.locator("#so-far")).to_be_visible()


@pytest.mark.brand_new
def test_a_late_answer_waits_in_its_own_box_and_a_lost_one_is_sent_again(phone, owner, held_photos):
    game = owner.start()
    ann = Photographer(phone, game)
    ann.photograph(HAND)
    ann.is_told("Reading the cards")
    expect(ann.key("Save")).to_be_hidden()
    next_held(phone, held_photos).abort()
    ann.is_told("No connection")
    ann.tap("Try again")

    ann.touch(ann.cell(1, 2))
    ann.is_on("Bo", 1)
    next_held(phone, held_photos).continue_()
    ann.reads("Tap Ann’s box to see the photo.")
    ann.sees_cards(*[""] * 6)
    ann.tap("Score", 9)
    ann.is_on("Ann", 1)
    ann.sees_cards(*FACES)


def test_a_photo_never_goes_to_the_next_player_if_its_box_is_filled_meanwhile(phone, owner):
    game = owner.start()
    ann = Photographer(phone, game)
    camera = ann.open_camera()
    owner.put(game, 1, 1, "7 2 K / 7 3 2")
    ann.is_on("Bo", 1)
    ann.choose(camera, jpeg(HAND))
    ann.reads("Ann’s hand is already in, so the photo was not used.")
    ann.sees_cards(*[""] * 6)

    # It can still correct that box.
    expect(phone.locator("#game")).not_to_have_class("settling")
    ann.touch(ann.cell(1, 1))
    ann.photograph(HAND)
    ann.sees_cards(*FACES)
    ann.sees_score(6)
    ann.tap("Save")
    ann.reads("7 → 6")


def test_photo_is_not_offered_for_another_deck_even_to_a_player_whose_way_it_is(phone, owner):
    ann = Photographer(phone, owner.start())
    ann.open_camera()
    ann = Photographer(phone, owner.start(rules="skyjo"))
    expect(ann.key("Cards")).to_have_attribute("aria-pressed", "true")
    expect(ann.key("Photo")).to_be_hidden()


@pytest.mark.brand_new
def test_a_double_tap_answers_for_one_card_only(phone, owner):
    ann = Photographer(phone, owner.start())
    ann.photograph("7 * K / 7 * A")
    ann.is_told("Is this a joker?")
    # The clock stands still, so that a slow machine cannot part the two taps.
    phone.clock.set_fixed_time(time.time())
    spot = middle(ann.key("king"))
    phone.touchscreen.tap(*spot)
    bounce(phone, *spot)
    ann.reads("A double tap counts once.")
    ann.sees_cards("7", "K", "K", "7", "", "A")


@pytest.mark.brand_new
def test_enter_does_not_save_the_cards_that_a_photo_is_hiding(phone, owner, held_photos):
    ann = Photographer(phone, owner.start())
    ann.tap("Cards", 2, 3, 4, 5, 6, 7)
    ann.photograph(HAND)
    ann.is_told("Reading the cards")
    phone.keyboard.press("Enter")
    ann.is_on("Ann", 1)
    next_held(phone, held_photos).continue_()
    ann.sees_cards(*FACES)


def test_closing_a_box_forgets_its_photo_with_its_cards(phone, owner):
    ann = Photographer(phone, owner.start())
    ann.touch(ann.cell(1, 2))
    ann.photograph(HAND)
    ann.sees_cards(*FACES)
    ann.tap("Close")
    ann.touch(ann.cell(1, 2))
    expect(ann.key("Take a photo")).to_be_visible()
