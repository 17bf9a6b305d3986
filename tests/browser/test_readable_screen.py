"""A grandparent can read the game's page, and it says what each tap has done."""

import pytest
from playwright.sync_api import expect

from tests.browser.legibility import small_print, text_sizes
from tests.browser.table import Player
from tests.web.pages import fill

FIVE = ["Ann", "Bo", "Grandma", "Michael", "Jo"]
TALL, SHORT = {"width": 390, "height": 844}, {"width": 360, "height": 560}
SCREENS = [TALL, SHORT, {"width": 320, "height": 568}, {"width": 740, "height": 360}]
HAND = (7, 2, "king", 7, "joker", "ace")
UNDER_SCORE = {"with": ["under-score"]}


def size_of(page, selector):
    return max(size for _, size in text_sizes(page, selector))


def on_every_screen(page):
    for screen in SCREENS:
        page.set_viewport_size(screen)
        yield screen


@pytest.mark.parametrize("large", [False, True])
def test_nothing_is_under_14_px_and_the_score_is_the_largest_on_the_pad(phone, owner, large):
    game = owner.start(FIVE, holes=18, head_starts=[0, 5], **UNDER_SCORE)
    for hole in (1, 2):
        for seat, hand in enumerate([30, -2, "away", 4, 5], 1):
            owner.put(game, hole, seat, hand, went_out=seat == 1)
    ann = Player(phone, game)
    ann.tap(*["Large type"] * large)

    def check(score=None):
        for screen in on_every_screen(phone):
            assert small_print(phone) == [], screen
            if score:
                sizes = sorted(size for _, size in text_sizes(phone, "#dock"))
                assert size_of(phone, score) == sizes[-1] > sizes[-2], screen

    check()
    ann.tap("Other", 4)
    check("#typed")
    ann.tap("Cards", *HAND)
    expect(phone.locator("#grid-score")).to_have_text("1")
    check("#grid-score")
    ann.tap("Save", "Score", 1, 2, 3, 4)
    check()
    ann.tap("Scorecard")
    expect(phone.locator("#race svg")).to_be_visible()
    check()
    ann.touch(ann.cell(1, 1))
    check()


def test_the_pad_has_the_room_of_the_holes_to_come(new_phone, owner):
    game = owner.start(FIVE)
    fill(owner, game, [1, 2, 3, 4, 5])
    ann = Player(new_phone(viewport=TALL), game)
    expect(ann.page.locator("#scorecard .hole:visible")).to_have_text(["1", "2"])
    assert ann.page.locator("#dock").bounding_box()["height"] > TALL["height"] * 0.6
    expect(ann.cell(2, 5)).to_be_in_viewport(ratio=1)


def test_a_question_is_never_cut(phone, owner):
    ann = Player(phone, owner.start(FIVE))
    ann.tap("Cards", *["ace"] * 6, "Save")
    question = phone.get_by_text("Six aces on hole 1? That is more than one deck holds.")
    for screen in on_every_screen(phone):
        expect(question).to_be_in_viewport(ratio=0.99)
        assert question.evaluate("(it) => it.scrollHeight <= it.clientHeight"), screen


def test_large_type_is_kept_by_the_phone_that_chose_it(new_phone, owner):
    phone, other = new_phone(viewport=TALL), new_phone(viewport=TALL)
    ann = Player(phone, owner.start(FIVE))

    def measure(page):
        player = Player(page, owner.start(FIVE))
        player.tap("Cards", *HAND)
        expect(page.locator("#so-far dt")).to_have_count(2)
        for total in page.locator("td.total b").all():
            expect(total).to_be_in_viewport(ratio=0.99)
        parts = ("#turn-name", "#so-far", "#scorecard", "#ranks")
        return [player.key("king").bounding_box()["width"], *(size_of(page, p) for p in parts)]

    ann.tap("Large type")
    for large, usual in zip(measure(phone), measure(other), strict=True):
        assert large > usual
    ann.touch(phone.get_by_role("rowheader", name="Grandma"))
    ann.is_on("Grandma", 1)


def test_large_type_shows_every_total_with_the_browsers_text_at_150_percent(new_phone, owner):
    phone = new_phone()
    phone.goto("/")
    phone.evaluate("localStorage.setItem('golf:large', 'true')")
    names = ["Grandma Josephine", *FIVE, "Sam", "Priya"]
    for players in (4, 6, 8):
        game = owner.start(names[:players])
        for seat in range(1, players + 1):
            owner.put(game, 1, seat, 30)
        Player(phone, game).sees_totals(*[30] * players)
        # Large type adds a quarter to the browser's size.
        phone.evaluate("document.documentElement.style.fontSize = `${150 * 1.25}%`")
        for _ in on_every_screen(phone):
            for total in phone.locator("td.total b").all():
                expect(total).to_be_in_viewport(ratio=0.99)
            expect(phone.locator(".total.covered")).to_have_count(0)


@pytest.mark.parametrize("screen", [TALL, SHORT], ids=["tall", "short"])
def test_larger_text_grows_the_reasons_and_keeps_the_row_in_view(new_phone, owner, screen):
    game = owner.start([*FIVE, "Sam", "Priya", "Dee"], **UNDER_SCORE)
    for seat in range(1, 9):
        owner.put(game, 1, seat, seat, went_out=seat == 8)
    phone = new_phone(viewport=screen)
    ann = Player(phone, game)
    ann.tap("Cards", *HAND)
    expect(phone.locator("#so-far dt")).to_have_count(2)
    before = size_of(phone, "#so-far")
    phone.evaluate("document.documentElement.style.fontSize = '150%'")
    assert size_of(phone, "#so-far") >= before * 1.4
    for part in (ann.cell(2, 1), ann.key("Save")):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_tapping_who_went_out_changes_it_and_undo_says_what_it_undid(phone, owner):
    ann = Player(phone, owner.start(**UNDER_SCORE))
    ann.tap(10, 8, "Bo", "Bo went out")
    expect(phone.locator("#ask .current")).to_have_text("Bo")
    ann.tap("Ann")
    ann.sees_totals(30, 8)
    ann.tap("Undo")
    ann.reads("Undone: Ann went out, hole 1. Back to Bo.")
    ann.sees_totals(10, 8)
    ann.tap("Undo", "Undo")
    ann.reads("Undone: Bo 8, hole 1.")
    ann.tap(9)
    expect(phone.locator("#line")).not_to_contain_text("Undone")
