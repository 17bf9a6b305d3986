"""What a list says of each game."""

import html
import re
from datetime import date

import pytest

from scorekeeper.engine import preset
from scorekeeper.services.history import variants
from scorekeeper.services.play.game_settings import set_deleted
from scorekeeper.web.setup import templating
from tests.history import game, store, totals_only

FOUR = preset("four")


def rows(page):
    found = re.findall('<li class="game-row">(.*?)</li>', page, re.DOTALL)
    return [" ".join(html.unescape(re.sub("<[^>]+>", " ", row)).split()) for row in found]


def test_every_row_has_everyones_totals(owner, group):
    games = {
        "Bo wins with −2 Cy 4 Ann 9 1 hole": game(Ann=[9], Bo=[-2], Cy=[4]),
        "Ann and Bo share the win with 3 Ann 3 Bo 3 Cy 4 1 hole": game(Ann=[3], Bo=[3], Cy=[4]),
        "Bo wins the play-off Bo 3 Ann 3 1 hole": game(
            Ann=[3], Bo=[3], playoffs={(1, 1): 8, (1, 2): 2}
        ),
        "Ann wins with 40 Bo 50 Totals only": totals_only(Ann=40, Bo=50),
        "Ann finishes with 7 1 hole": game(Ann=[7]),
        "Ended early after 1 hole Bo 0 Ann 5": game(Ann=[5], Bo=[0], holes=9, ended_early=True),
        "Hole 2 of 9 Bo 1 Ann 5": game(Ann=[5, 2], Bo=[1], holes=9),
        "Hole 2 of 9 Dee 6": game(Dee=[6], holes=9),
        "Hole 1 of 9 Eli Flo": game(Eli=[5], Flo=[], holes=9),
    }
    store(group, *games.values())
    assert sorted(rows(owner.text("/games"))) == sorted(games)


def test_the_other_lists_of_games_have_the_same_rows(owner, group):
    done, _ = store(group, game(Ann=[9], Bo=[-2]), game(Cy=[5], Dee=[1], holes=9))
    finished, started = (
        "Bo wins with −2 Ann 9 14 Mar 2026 · 1 hole",
        "Hole 2 of 9 Dee 1 Cy 5 14 Mar 2026",
    )
    assert rows(owner.text("/print")) == [started, finished]
    assert rows(owner.text("/paper")) == [started]
    set_deleted(group, done.uuid, deleted=True)
    assert rows(owner.text("/deleted")) == [f"{finished} Bring back Bo wins with −2"]


def test_rules_are_named_only_where_they_are_not_the_usual(owner, group, monkeypatch):
    asked = []

    def counting(group_id):
        asked.append(group_id)
        return variants.usual_variant(group_id)

    monkeypatch.setattr(templating, "usual_variant", counting)
    store(group, game(FOUR, Ann=[1]), game(FOUR, Ann=[2]), game(Ann=[3]))
    assert rows(owner.text("/games")) == [
        "Ann finishes with 3 Six-card · 1 hole",
        "Ann finishes with 2 1 hole",
        "Ann finishes with 1 1 hole",
    ]
    assert asked == [group]


@pytest.mark.both_databases
def test_the_usual_variant_is_that_of_the_latest_games(group, monkeypatch):
    six, four = variants.variant_key("six"), variants.variant_key("four")
    monkeypatch.setattr(variants, "LATEST_GAMES", 2)
    assert variants.usual_variant(group) is None
    store(group, *[game(Ann=[1], played_on=None)] * 3)
    assert variants.usual_variant(group) == six
    [newest] = store(group, game(FOUR, Ann=[1], played_on=date(2026, 3, 1)))
    assert variants.usual_variant(group) == four
    set_deleted(group, newest.uuid, deleted=True)
    assert variants.usual_variant(group) == six
