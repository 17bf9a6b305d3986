"""A player's history and the standings are printed."""

import re

import pytest

from scorekeeper.engine import PRESETS, preset, rules_from_data
from scorekeeper.services.history.printing import player_sheet
from scorekeeper.sheets.charts import ink
from scorekeeper.sheets.layout.paper import Paper
from scripts.sample_game import sample_game
from tests.history import game, history_of, id_of, store
from tests.sheets.reading import Printed


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_fullest_history_prints_on_one_page(owner, group, paper):
    names = ["W" * 40, *(f"{'M' * 30} {n}" for n in range(15))]
    widest = {"base": "six", "name": "W" * 40, "rows": 4, "columns": 5, "values": {"QS": 25}}
    rules = rules_from_data(widest | {"going_out": {"per_lower": 20}})
    store(
        group,
        *(sample_game(rules, names[:3], 3, seed=seed) for seed in range(4)),
        *(sample_game(each, names, holes) for each in PRESETS.values() for holes in (1, 2)),
    )
    printed = Printed(owner.get(f"/players/{id_of(group, names[0])}/sheet.pdf?paper={paper}").data)
    assert len(printed.pages) == 1
    for expected in ("Games 24", "Best hole", "Paid for going out", "of 15)", "Latest games"):
        assert expected in printed.text


def test_a_player_with_no_games_prints_too(owner):
    player = owner.game(owner.start())["players"][0]["id"]
    printed = Printed(owner.get(f"/players/{player}/sheet.pdf").data)
    assert (printed.title, len(printed.pages)) == ("Ann’s golf record", 1)


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_long_standings_print_on_as_many_pages_as_they_need(owner, group, paper):
    store(group, *(game(**{f"{'W' * 36} {n}": [n], f"Bo {n}": [n]}) for n in range(20)))
    printed = Printed(owner.get(f"/leaderboard/sheet.pdf?from=2026-01-01&paper={paper}").data)
    assert "39th Bo 19 1 of 1 19.0 1.00× – – 19.0" in printed.text
    assert printed.text.count("Ranked by") == len(printed.pages) > 1


def test_a_players_sheet_gives_each_games_variant_and_length(owner, group):
    store(group, game(Ann=[1, 1], Bo=[2, 2]), game(preset("four"), Ann=[9], Bo=[2]))
    text = Printed(owner.get(f"/players/{id_of(group, 'Ann')}/sheet.pdf").data).text
    assert re.search("Four-card Golf.*1 hole 2nd of 2 9.*Six-card Golf.*2 holes Won 2", text)


def test_a_players_charts_print_in_their_colour(group):
    store(group, game(Ann=[1, 5], Bo=[2, 9]), game(Ann=[3, 3], Bo=[4, 4]))
    history = history_of(group, "Bo")
    trend, scores = player_sheet(history, Paper.A4, "Spring").context["charts"]
    assert trend.lines[0].ink == scores.bars_ink == ink(history.player.id)
