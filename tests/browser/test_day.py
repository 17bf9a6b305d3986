import pytest
from playwright.sync_api import expect

from tests.browser.test_home_and_table_view import TELEVISION
from tests.clock import TODAY
from tests.history import game, store
from tests.web.pages import fill

SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


@pytest.mark.brand_new
def test_a_television_follows_six_tables_without_disturbing_its_user(new_phone, owner, group):
    names = [f"Bartholomew Featherstonehaugh {n}" for n in range(23)] + ["W" * 40]
    television = new_phone("viewer", **TELEVISION)
    television.goto(f"/days/{TODAY}")
    tables = [{name: [n] * 4 for name in names[n : n + 4]} for n in range(0, 24, 4)]
    first, *_ = store(group, *(game(**each, holes=9, played_on=TODAY) for each in tables))
    progress = television.locator(".tables strong")
    expect(progress).to_have_text(["Hole 5 of 9"] * 6)
    expect(television.locator("tbody tr")).to_have_count(24)
    assert television.evaluate(SIZE) == [1280, 720]

    # This player falls from first place to last.
    player = television.locator(f"tbody a[href='/players/{first.player_id(1)}']")
    player.focus()
    fill(owner, first.uuid, (), (), (), (), (90, 0, 0, 0))
    expect(progress.first).to_have_text("Hole 6 of 9")
    expect(player).to_be_focused()

    share = television.get_by_role("button", name="Share")
    share.click()
    expect(television.get_by_role("dialog")).to_contain_text("6 games, 6 unfinished")
    with television.expect_response(lambda reply: reply.status == 200 and "/live" in reply.url):
        owner.api("DELETE", f"/games/{first.uuid}")
    television.keyboard.press("Escape")
    expect(progress).to_have_count(5)
    expect(share).to_be_focused()

    television.context.set_offline(True)
    expect(television.locator("#trouble")).to_contain_text("No connection")
    expect(television.locator("#trouble")).to_be_in_viewport(ratio=1)
