"""What a player's page leads with: rank, form and the thing most worth saying."""

import re

import pytest

from scorekeeper.engine import preset
from scorekeeper.services.play.merging import merge_players
from tests.history import game, id_of, store, totals_only


def verdict(owner, group, name):
    return re.search('class="verdict">([^<]*)', owner.text(f"/players/{id_of(group, name)}"))[1]


def test_games_alone_never_hide_a_rank(owner, group):
    store(group, game(Ann=[1], Bo=[2]), *[game(preset("four"), Ann=[3])] * 5)
    ann = id_of(group, "Ann")
    assert "1st of 2 at Six-card Golf" in owner.text(f"/players/{ann}")
    assert owner.api("GET", f"/players/{ann}").json["variant"]["rank"] == 1


@pytest.mark.parametrize(
    ("own", "said"),
    [
        ([9, 4, 4, 4], "Has won the last 3"),
        ([9, 8, 7], "Their last game, 7, was their best of 3 at 1 hole of Six-card Golf."),
        ([20] * 5 + [6] * 5, "In form: 6.0 a hole in their last five games, against an average of"),
        ([1, 1, 9], "Has won 2 games, where luck alone would give 1.5."),
        ([7, 8], "Best game: 7 (1 hole, 14 Mar 2026)."),
    ],
)
def test_a_players_page_leads_with_the_thing_most_worth_saying(owner, group, own, said):
    store(group, *(game(Ann=[points], Bo=[5]) for points in own))
    assert verdict(owner, group, "Ann").startswith(said)


def test_winning_just_as_often_as_expected_is_not_worth_saying(owner, group):
    others = {f"P{n}": [5] for n in range(5)}
    store(group, *(game(Ann=[n], **{**others, "P0": [4]}) for n in (1, 6, 6, 6, 6, 6)))
    assert verdict(owner, group, "Ann").startswith("Best game: 1")


def test_a_players_form_is_the_one_on_the_leaderboard(owner, group):
    store(group, *[game(Ann=[20], Bo=[5])] * 6, *[game(Ann=[0])] * 5)
    store(group, *[totals_only(Ann=9, Bo=4)] * 25)
    assert owner.api("GET", f"/players/{id_of(group, 'Ann')}").json["variant"]["recent_form"] == 20


def test_games_alone_put_nobody_in_form(owner, group):
    store(group, *[game(Ann=[40])] * 5, *[game(Ann=[20], Bo=[5])] * 2, game(Ann=[20]))
    assert not verdict(owner, group, "Ann").startswith("In form")


def test_good_form_names_its_variant_where_there_are_several(owner, group):
    store(group, *(game(Ann=[n], Bo=[5]) for n in [20] * 5 + [6] * 5))
    store(group, game(preset("four"), Ann=[30], Bo=[5]))
    assert "6.0 a hole in their last five games of Six-card Golf," in verdict(owner, group, "Ann")


def test_a_merged_players_pages_lead_to_the_same_pages_of_the_kept_one(owner, group):
    store(group, game(Ann=[1], Bo=[2]), game(Annie=[1], Bo=[2]))
    ann, annie, bo = (id_of(group, name) for name in ("Ann", "Annie", "Bo"))
    merge_players(group, annie, ann)
    for path in (
        "{}?period=2026",
        f"{{}}/against/{bo}?period=2026",
        f"{bo}/against/{{}}?rules=six",
    ):
        assert (
            owner.get(f"/players/{path.format(annie)}").location == f"/players/{path.format(ann)}"
        )
