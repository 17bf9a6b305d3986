"""A period, once chosen, goes along from page to page."""

import html
import re
from datetime import date

import pytest

from scorekeeper.engine.stats.periods import Season
from scorekeeper.services.history.seasons import save_season
from tests.history import game, id_of, store
from tests.sheets.reading import Printed
from tests.web.history.pages import follow, shared, words

SPRING = Season("Spring", date(2026, 3, 1), date(2026, 5, 31))


def test_a_period_goes_along_to_a_player_a_rival_their_games_and_back(owner, group):
    store(group, game(Ann=[1], Bo=[2]), *[game(Ann=[9], Bo=[2], played_on=date(2025, 6, 1))] * 2)
    board = owner.text(f"/leaderboard?season={save_season(group, SPRING)}")
    player = follow(owner, board, "Ann")
    assert "Ann 1st of 2 at Six-card Golf Spring" in words(player)
    assert "Spring" in shared(player)["about"]
    assert follow(owner, player, "All their games").count('class="game-row"') == 1
    printing = html.unescape(re.search(r'href="([^"]*sheet\.pdf[^"]*)"', player)[1])
    assert "Golf record, Spring · 1st of 2" in Printed(owner.get(printing).data).text
    rival = follow(owner, player, "behind")
    assert "Ann 1 Bo 0 How often" in words(rival)
    assert "Ann 1 Bo 2 How often" in words(follow(owner, rival, "All time"))
    assert words(follow(owner, rival, "Back")) == words(player)
    assert words(follow(owner, follow(owner, board, "Records"), "Ann")) == words(player)
    assert "No finished game in this" in owner.text(f"/players/{id_of(group, 'Ann')}?period=2019")


@pytest.mark.parametrize("period", ["0", "26", "-2026", "10000", "spring"])
def test_a_period_that_is_no_year_is_refused(owner, period):
    reply = owner.get(f"/leaderboard?period={period}")
    assert reply.status_code == 422
    assert "The period can be a year" in reply.text


def test_a_period_goes_along_to_solo_and_back(owner, group):
    store(group, game(Ann=[1], Bo=[2]), game(Ann=[7]), game(Ann=[3], played_on=date(2025, 6, 1)))
    board = owner.text(f"/leaderboard?season={save_season(group, SPRING)}")
    solo = follow(owner, board, "Solo")
    assert "7 best" in words(solo)
    assert solo.count('class="game-row"') == 1
    assert words(follow(owner, solo, "Leaderboard")) == words(board)
    assert "Nobody played alone in this period" in owner.text("/solo?period=2019")
