"""A sheet that has been saved leaves no trace on the next one."""

from playwright.sync_api import expect

from tests.browser.table import Player


def test_typing_a_new_sheet_is_no_change_to_the_saved_one(phone):
    phone.goto("/paper")
    phone.get_by_label("Player 1", exact=True).fill("Ann")
    phone.get_by_label("Hole 1, player 1").fill("5")
    Player(phone).tap("Save the game")
    phone.wait_for_url("**/games/*")
    phone.goto("/paper")
    # The page notes its own sheet once the server has said that the last one is saved.
    phone.wait_for_function("() => history.state?.sheet")
    phone.get_by_label("Player 1", exact=True).fill("Bo")
    expect(phone.locator("#carried-over")).to_be_hidden()
