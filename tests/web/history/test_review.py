"""The review of a year or a season."""

from datetime import date

import pytest

from scorekeeper.engine import preset
from scorekeeper.services.play.games import NewGame, store_games
from scorekeeper.store.database import writing
from tests.clock import TODAY
from tests.history import game, store, totals_only
from tests.web.history.pages import follow, shared, words


def test_a_review_shows_the_best_hands_cards_and_crowns_nobody_before_the_end(owner, group):
    for day in (TODAY, date(2020, 12, 31)):
        store(group, game(Ann=["7 2 K / 7 2 *", 3], Bo=[-2, 9], played_on=day))
    assert (
        shared(owner.text("/review?period=this-year"))["line"] == f"Leader of {TODAY.year} so far"
    )
    picture = shared(follow(owner, owner.text("/leaderboard?to=2021-06-01"), "The review of 2020"))
    assert (picture["title"], picture["line"]) == ("Ann", "Champion of 2020")
    [best] = picture["remarks"]
    assert best["text"] == "Ann scored −2 on 31 Dec 2020. Bo matched it."
    assert best["cards"]["faces"] == ["7", "2", "K", "7", "2", "★"]


def test_a_review_claims_no_improvement_or_rivalry_where_there_was_none(owner, group):
    store(group, *(game(Ann=[n], Bo=[n + 1]) for n in range(6)))
    review = owner.api("GET", "/review?period=2026").json
    assert review["most_improved"] is None
    assert review["closest_rivalry"] is None


def test_the_rivals_page_bears_out_a_reviews_rivalry(owner, group):
    store(group, *(game(Ann=[n], Bo=[2]) for n in (1, 2, 3)), game(preset("four"), Ann=[1], Bo=[2]))
    review = owner.text("/review?period=2026")
    assert (
        "In all 4 games together, Ann finished ahead in 2 and Bo in 1. They were level in 1."
        in (words(review))
    )
    assert "Ann 2 Bo 1 How often" in words(follow(owner, review, "Closest rivalry"))


def test_an_improvement_too_small_to_show_is_not_claimed(owner, group):
    store(group, *(game(Ann=[5] * 17 + [n], Bo=[9] * 18) for n in (5, 5, 5, 4)))
    assert owner.api("GET", "/review?period=2026").json["most_improved"] is None


@pytest.mark.parametrize("names", [("Ann", "Bo"), ("Bo", "Ann")])
def test_a_shared_best_hand_does_not_depend_on_who_was_stored_first(owner, group, names):
    store(group, game(**{name: [-2] for name in names}))
    assert owner.api("GET", "/review?period=2026").json["best_hand"]["players"] == ["Ann", "Bo"]


def test_a_shared_record_goes_by_the_order_of_play_and_not_of_storing(owner, group):
    games = [NewGame(game(Ann=[-2], Cy=[5]), started=2), NewGame(game(Bo=[-2], Cy=[5]), started=1)]
    with writing(group):
        store_games(group, games)
    assert owner.api("GET", "/review?period=2026").json["best_hand"]["players"] == ["Bo", "Ann"]


def test_a_review_with_one_date_asks_for_the_other(owner, group):
    store(group, game(Ann=[1], Bo=[2]))
    reply = owner.get("/review?from=2026-01-01")
    assert reply.status_code == 422
    assert "A review needs both dates" in reply.text
    assert 'value="2026-01-01"' in reply.text


def test_games_with_totals_only_have_a_review_too(owner, group):
    store(group, totals_only(date(2020, 5, 1), Ann=4, Bo=9), totals_only(None, Ann=9, Bo=4))
    review = follow(owner, owner.text("/leaderboard"), "The review of 2020")
    assert "Ann Champion of 2020" in words(review)
