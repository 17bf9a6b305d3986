"""The bar of buttons under a result leaves room for the result."""

from playwright.sync_api import expect

from tests.browser.table import Player
from tests.web.pages import fill


def test_four_buttons_share_one_row_in_large_type(phone, owner):
    game = owner.start(holes=1)
    fill(owner, game, ["7 2 K / 7 3 A", 4])
    ann = Player(phone, game)
    ann.tap("Large type")
    expect(ann.key("Large type")).to_have_attribute("aria-pressed", "true")
    tops = phone.locator(".what-next .button:visible").evaluate_all(
        "(buttons) => buttons.map((button) => Math.round(button.getBoundingClientRect().top))"
    )
    assert tops == [tops[0]] * 4
