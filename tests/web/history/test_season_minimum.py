"""A season's own minimum of games, from its form to another phone."""

import re
from datetime import date

import pytest

from scorekeeper.engine.stats.periods import Season
from scorekeeper.services.access.groups import add_group
from scorekeeper.services.copies.outgoing import archive_of_group
from scorekeeper.services.files.undoing_imports import bring_back_import, undo_import
from scorekeeper.services.history.seasons import all_seasons, save_season
from scorekeeper.store.saved import as_text
from tests.copies import send, take
from tests.web.history.pages import hidden_fields

SPRING = Season("Spring", date(2026, 3, 1), date(2026, 5, 31))
FORM = {"name": "Spring", "first": "2026-03-01", "last": "2026-05-31"}


def minimums(group):
    return [each.fewest_games for each in all_seasons(group).values()]


def set_minimum(group, games):
    [season_id] = all_seasons(group)
    save_season(group, SPRING._replace(fewest_games=games), season_id)


@pytest.mark.both_databases
def test_a_minimum_is_set_shown_and_taken_away(owner, group):
    owner.post("/seasons", FORM | {"fewest_games": "6"})
    assert "Players need 6 games for a place" in owner.text("/seasons")
    address = f"/seasons/{min(all_seasons(group))}"
    assert re.search(r'name="fewest_games"[^>]* value="6"', owner.text(address))
    owner.post(address, FORM | {"fewest_games": " "})
    assert minimums(group) == [None]
    assert "Players need" not in owner.text("/seasons")


@pytest.mark.parametrize(
    ("typed", "cause"), [("0", "1 to 999"), ("1000", "1 to 999"), ("2.5", "whole number")]
)
def test_a_bad_minimum_marks_its_box_and_stays_in_it(owner, group, typed, cause):
    refused = owner.post("/seasons", FORM | {"fewest_games": typed})
    assert refused.status_code == 422
    assert re.search(f'id="fewest_games-error">[^<]*{cause}', refused.text)
    assert f'value="{typed}"' in refused.text
    assert minimums(group) == []


def test_an_old_page_does_not_take_away_a_minimum_unseen(owner, group):
    address = f"/seasons/{save_season(group, SPRING)}"
    form = hidden_fields(owner.text(address)) | FORM | {"name": "Easter", "fewest_games": ""}
    set_minimum(group, 4)
    refused = owner.post(address, form)
    assert refused.status_code == 409
    assert "“Games needed for a place” is now “4”" in refused.text
    assert minimums(group) == [4]


def test_a_minimum_that_is_added_after_back_corrects_the_season(owner, group):
    form = hidden_fields(owner.text("/seasons")) | FORM
    owner.post("/seasons", form)
    assert owner.post("/seasons", form | {"fewest_games": "3"}).status_code == 409
    owner.post("/seasons", form | {"fewest_games": "3", "correct": "yes"})
    assert minimums(group) == [3]


def test_a_season_with_no_minimum_keeps_the_text_that_its_identity_is_made_from():
    assert as_text(SPRING) == "Spring 2026-03-01 2026-05-31"
    assert as_text(SPRING._replace(fewest_games=5)) != as_text(SPRING)


def test_a_minimum_travels_and_follows_an_undo(group):
    other = add_group("Other phone")
    save_season(group, SPRING._replace(fewest_games=5))
    for was, now in (([], 5), ([5], 8), ([8], None)):
        set_minimum(group, now)
        _, import_id = take(other, archive_of_group(group))
        assert minimums(other) == [now]
        undo_import(other, import_id)
        assert minimums(other) == was
        bring_back_import(other, import_id)
        assert minimums(other) == [now]


def test_minimums_that_were_set_on_both_phones_are_both_kept(group):
    other = add_group("Other phone")
    for phone, games in ((group, 5), (other, 8)):
        save_season(phone, SPRING)
        set_minimum(phone, games)
    send(group, other)
    send(other, group)
    assert sorted(minimums(group)) == [5, 8]
    assert set(all_seasons(group).values()) == set(all_seasons(other).values())
