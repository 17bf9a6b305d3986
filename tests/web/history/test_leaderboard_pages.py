"""The leaderboard: its places, who leads, going out and the chart."""

import re
from datetime import date

import pytest

from scorekeeper.engine import preset
from scorekeeper.engine.stats.periods import Season
from scorekeeper.services.history.seasons import save_season
from tests.history import game, id_of, store, totals_only
from tests.sheets.reading import Printed
from tests.web.history.pages import places, shared, words

SPRING = Season("Spring", date(2026, 3, 1), date(2026, 5, 31))
UNDER_SCORE = preset("six", "under-score")


@pytest.mark.both_databases
def test_one_night_of_five_wins_no_season_unless_the_season_says_so(owner, group):
    store(
        group,
        *[game(Ann=[5], Bo=[6])] * 12,
        *[game(Ann=[5], Bo=[6], Cy=[2])] * 3,
        game(Dee=[1], Eli=[0]),
    )
    usual = save_season(group, SPRING)
    assert places(owner, f"season={usual}") == [
        ("Ann", 1),
        ("Bo", 2),
        ("Eli", None),
        ("Dee", None),
        ("Cy", None),
    ]
    picture = shared(owner.text(f"/leaderboard?season={usual}"))
    assert [row["name"] for row in picture["rows"] if row["gold"]] == ["Ann"]
    assert "Players need 8 games for a place." in owner.text(f"/leaderboard?season={usual}")

    easy = save_season(group, SPRING._replace(name="Easy", fewest_games=3))
    assert places(owner, f"season={easy}")[:3] == [("Cy", 1), ("Ann", 2), ("Bo", 3)]
    assert "1st of 3" in owner.text(f"/players/{id_of(group, 'Cy')}?season={easy}")
    assert shared(owner.text(f"/review?season={easy}"))["title"] == "Cy"


def test_where_nobody_has_a_place_there_is_no_trophy(owner, group):
    store(group, game(Ann=[5], Bo=[6]))
    season = save_season(group, SPRING._replace(fewest_games=2))
    for path in ("leaderboard", "review"):
        page = owner.text(f"/{path}?season={season}")
        assert "Nobody has played enough for a place" in page
        assert not shared(page)["trophy"]


def test_hiding_a_player_changes_no_season(owner, group):
    store(group, *[game(Ann=[n], Bo=[2], Cy=[3]) for n in (0, 1, 4)], *[game(Ann=[0], Bo=[1])] * 5)
    season, bo = save_season(group, SPRING), id_of(group, "Bo")
    paths = [f"/{page}?season={season}" for page in ("leaderboard", "review", f"players/{bo}")]
    before = [words(owner.text(path)) for path in paths]
    owner.post(f"/players/{id_of(group, 'Ann')}/hide", follow_redirects=True)
    assert [words(owner.text(path)) for path in paths] == before
    assert places(owner) == [("Bo", 1), ("Cy", None)]


def test_wins_are_ranked_against_those_expected_at_each_table(owner, group):
    crowd = {name: [5] for name in ("Dee", "Eli", "Flo", "Gus")}
    store(
        group,
        *[game(Ann=[n], Bo=[2]) for n in (1, 1, 1, 3)],
        *[game(Cy=[n], Hal=[2], **crowd) for n in (1, 1, 3, 3)],
    )
    assert places(owner, "by=wins")[:4] == [("Cy", 1), ("Hal", 1), ("Ann", 3), ("Bo", 4)]
    [first, *_] = shared(owner.text("/leaderboard?by=wins"))["rows"]
    assert (first["figure"], first["note"]) == ("3.00×", "2 of 4 won, 0.7 expected")


@pytest.mark.parametrize(
    ("games", "query", "sentence"),
    [
        ([game(Ann=[1, 2], Bo=[8, 9])] * 5, "", "Ann leads by average, and the lead is more than"),
        (
            [game(Ann=[1, 9], Bo=[2, 9])] * 5,
            "",
            "Ann leads by average, but it is too close to call",
        ),
        ([game(Ann=[1, 9], Bo=[2, 9])] * 6, "by=wins", "Ann leads by wins, and the lead is more"),
        ([game(Ann=[1, 9], Bo=[6, 6])] * 5, "by=steadiness", "Ann leads by average, but it is"),
        ([game(Ann=[1, 2], Bo=[8, 9])], "", "but after so few games it is too close to call"),
        ([game(Ann=[3], Bo=[3])] * 5, "", "Ann and Bo are level by average, so it is too close"),
        ([game(Ann=[3], **{f"P{n}": [0]}) for n in range(3)], "", "Ann leads, as the only one"),
        ([totals_only(Ann=9, Bo=4)] * 6, "", "Bo leads by wins, and the lead is more than luck"),
        (
            [game(Ann=[20], Bo=[30]), game(preset("four"), Cy=[1], Dee=[2])],
            "rules=all",
            "Ann and Cy are level by wins",
        ),
    ],
)
def test_one_sentence_says_who_leads(owner, group, games, query, sentence):
    store(group, *games)
    page = owner.text(f"/leaderboard?{query}")
    assert sentence in words(page)
    if query in ("", "by=wins"):
        assert sentence in shared(page)["text"]


def test_the_leaderboard_prints_all_its_figures_and_who_leads(owner, group):
    store(group, *[game(Ann=[1, 3], Bo=[8, 8])] * 5)
    text = Printed(owner.get("/leaderboard/sheet.pdf").data).text
    assert "1st Ann 5 of 5 2.0 2.00× −6.0 ±1.1 2.0" in text
    assert "Ann leads by average, and the lead is more than luck." in text


def test_going_out_is_measured_against_the_table_with_its_penalty(owner, group):
    # Ann's second hole costs her 10 for each lower hand. Nobody else played Cy's last hole.
    hands = {"Ann": [2, 9, 6, "away"], "Bo": [8, 3, 4, "away"], "Cy": [6, 11, 8, 1]}
    store(group, game(UNDER_SCORE, outs={1: 1, 2: 1, 3: 2, 4: 3}, **hands))
    [penalised] = owner.api("GET", "/games").json["games"]
    second = penalised["players"][0]["scores"][1]
    assert second > 9
    figures = {p["name"]: p["going_out"] for p in owner.api("GET", "/standings").json["players"]}
    assert figures["Ann"] == {
        "went_out": {"above_others": (2 - 7 + second - 7) / 2, "holes": 2},
        "did_not": {"above_others": 0, "holes": 1},
    }
    assert figures["Cy"]["went_out"] == {"above_others": None, "holes": 0}
    assert f"Ann +{(second - 12) / 2} 2 holes 0.0 1 hole" in words(owner.text("/leaderboard"))
    in_all = (second - 12 + 4 - 7) / 3
    assert f"went out did {in_all:.1f} a hole worse than" in owner.text("/leaderboard")


def test_solo_appears_once_someone_has_played_alone(owner, group):
    store(group, game(Ann=[1], Bo=[2]))
    assert "Solo" not in words(owner.text("/players"))
    store(group, game(Ann=[1]))
    assert "Solo" in words(owner.text("/players"))


def test_a_shared_win_is_no_more_than_expected_of_two_who_always_tie(owner, group):
    store(group, *[game(Ann=[3], Bo=[3])] * 5, game(Cy=[1], Dee=[1], Eli=[2], Flo=[2]))
    players = owner.api("GET", "/standings").json["players"]
    assert {each["name"]: each["wins_against_expected"] for each in players} == (
        {"Ann": 1, "Bo": 1, "Cy": 2, "Dee": 2, "Eli": 0, "Flo": 0}
    )


@pytest.mark.parametrize("by", ["handicap", "steadiness", "form"])
def test_a_picture_says_what_its_places_go_by(owner, group, by):
    store(group, *[game(Ann=[1, 9], Bo=[6, 6])] * 5)
    assert shared(owner.text(f"/leaderboard?by={by}"))["line"] == f"The standings by {by}"


def test_only_the_variants_in_the_table_make_it_a_mixed_one(owner, group):
    four = preset("four")
    store(group, game(Ann=[1], Bo=[2]), game(four, Ann=[1]))
    store(group, game(four, Ann=[1], Bo=[2], played_on=date(2020, 1, 1)))
    assert owner.api("GET", "/standings?period=2026").json["lead"]["by"] == "average"
    assert owner.api("GET", "/standings").json["lead"]["by"] == "wins"


def test_a_chart_of_a_few_days_in_different_years_names_the_years(owner, group):
    store(group, *(game(Ann=[1], Bo=[2], played_on=date(year, 12, 25)) for year in (2024, 2025)))
    assert "Dec 2024 Dec 2025" in words(owner.text("/leaderboard"))


def test_no_two_lines_of_the_chart_share_a_colour(owner, group):
    # The first player and the eleventh have the same colour of their own.
    store(group, game(**{f"P{n:02}": [5] for n in range(11)}))
    store(group, game(P00=[1], P10=[2], played_on=date(2026, 4, 1)))
    assert len(set(re.findall(r'class="line (colour-\d+)', owner.text("/leaderboard")))) == 2


def test_the_chart_has_everyone_in_a_large_family(owner, group):
    names = [f"Kid{letter}" for letter in "ABCDEFGHIJKL"]
    for day in (1, 2):
        hands = {name: [n * day] for n, name in enumerate(names)}
        store(group, game(played_on=date(2026, 3, day), **hands))
    page = owner.text("/leaderboard")
    assert len(set(re.findall('<g class="line (colour-[0-9]+)"', page))) == 12
    assert " ".join(reversed(names)) in words(page)
    assert "These games do not say who went out." in page
