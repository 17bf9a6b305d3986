"""A game that was kept on paper is typed in, and its form may be sent again."""

import re

import pytest

from tests.web.game.forms import game_of, opened
from tests.web.pages import column, player_names, problem


def test_a_paper_sheets_numbers_are_final(owner):
    form = {"player": ["Ann", "", "Bo"], "hole-1": ["50", "", "−2"], "hole-2": ["", "", ""]}
    saved = owner.post("/paper", form | {"options": "under-score", "played_on": "2020-01-02"})
    game = owner.game(saved.location.rpartition("/")[2])
    assert (game["finished"], game["holes"], game["date"]) == (True, 1, "2020-01-02")
    assert [player["total"] for player in game["players"]] == [50, -2]


def test_a_game_with_totals_only_claims_no_number_of_holes(owner):
    game = game_of(owner.post("/paper", {"player": "Ann", "total": 40, "totals_only": "y"}))
    page = owner.text(f"/games/{game}/change-rules")
    assert re.search("Now: (.*?)<", page)[1] == "Six-card"


def test_someone_must_play_each_hole_of_a_paper_sheet(owner):
    form = {"player": ["Ann", "Bo"], "hole-1": ["5", "away"], "hole-2": ["away", "away"]}
    assert "Someone must play hole 2" in problem(owner.post("/paper", form))


@pytest.mark.parametrize(
    ("names", "row", "cause"),
    [
        (["Ann", "Bo"], ["5", "1O"], "Bo’s score on hole 1 must be a whole number, not “1O”"),
        (["Ann", "Bo"], ["5", ""], "Bo’s score on hole 1 is missing"),
        (["Ann", ""], ["5", "6"], "Column 2 has scores but no name"),
    ],
)
def test_a_slip_on_a_paper_sheet_names_its_cell(owner, names, row, cause):
    response = owner.post("/paper", {"player": names, "hole-1": row})
    assert cause in problem(response)
    assert 'name="hole-1" value="5"' in response.text


def test_a_paper_sheet_grows_with_no_script(owner):
    form = opened(owner, "/paper") | {"hole-9": ["", "7"]}
    for grow in ("players", "holes"):
        form = opened(owner.post("/paper", form | {"grow": grow}))
    assert (form["hole-9"], form["hole-18"]) == (["", "7", "", "", ""], [""] * 5)


def a_sheet(owner):
    rows = {f"hole-{hole}": ["5", "6"] for hole in (1, 2, 3)}
    return opened(owner, "/paper") | {"player": ["Ann", "Bo"]} | rows


def corrected(owner, form):
    asked = owner.post("/paper", form)
    assert asked.status_code == 409, asked.text
    return game_of(owner.post("/paper", opened(asked) | {"correct": "yes"}))


@pytest.mark.both_databases
def test_a_sheet_sent_again_changed_is_corrected_only_when_asked_to(owner):
    form = a_sheet(owner)
    slips = {"player": ["Anm", "Bo", "Cy"], "hole-1": ["5", "6", "1"]}
    slips |= {"hole-2": ["5", "6", "1"], "hole-3": ["5", "6", "1"]}
    game = game_of(owner.post("/paper", form | slips))
    owner.post(f"/games/{game}/details", {"note": "At the cabin"})
    assert owner.post("/paper", form | slips | {"hole-1": ["4", "6", "1"]}).status_code == 409
    assert column(owner, game, "total") == [15, 18, 3]
    assert corrected(owner, form | {"hole-2": ["15", "6"]}) == game
    assert column(owner, game, "total") == [25, 18]
    assert owner.game(game)["note"] == "At the cabin"
    assert player_names(owner) == ["Ann", "Bo"]
    [ann, _] = column(owner, game, "id")
    assert owner.api("GET", f"/players/{ann}").json["games"] == 1
    assert owner.get(f"/games/{game}/log").status_code == 200


def test_another_sheet_typed_over_a_saved_one_becomes_one_other_game(owner):
    form = a_sheet(owner)
    game = game_of(owner.post("/paper", form))
    other = {"player": ["Cy", "Di"], "played_on": "2020-01-01", "hole-1": ["1", "2"]}
    asked = owner.post("/paper", form | other)
    answer = {"another": re.search('name="another" value="(.*?)"', asked.text)[1]}
    first, second = (game_of(owner.post("/paper", opened(asked) | answer)) for _ in range(2))
    assert first == second
    assert column(owner, first, "total") == [11, 14]
    assert column(owner, game, "name") == ["Ann", "Bo"]


def test_a_sheet_sent_again_unchanged_leaves_later_changes_alone(owner):
    form = a_sheet(owner)
    game = game_of(owner.post("/paper", form))
    owner.put(game, 1, 1, 9, shown=5)
    assert game_of(owner.post("/paper", form)) == game
    assert column(owner, game, "total") == [19, 18]


def test_a_sheet_whose_game_was_deleted_is_not_said_to_be_saved(owner):
    form = a_sheet(owner)
    owner.post(f"/games/{game_of(owner.post('/paper', form))}/delete")
    asked = owner.post("/paper", form | {"correct": "yes"})
    assert asked.status_code == 409
    assert "Correct that game" not in asked.text


@pytest.mark.parametrize("change", ["rename", "merge"])
def test_correcting_a_sheet_keeps_a_rename_or_a_merge(owner, change):
    form = a_sheet(owner)
    game = game_of(owner.post("/paper", form))
    [ann, bo] = column(owner, game, "id")
    if change == "rename":
        owner.post(f"/players/{ann}/rename", {"name": "Anna"})
    else:
        [anna] = column(owner, owner.start(["Anna"]), "id")
        owner.post(f"/players/{ann}/merge?into={anna}")
        ann = anna
    for score in ("4", "3"):
        assert corrected(owner, form | {"hole-1": [score, "6"]}) == game
        assert column(owner, game, "id") == [ann, bo]
    assert player_names(owner) == ["Anna", "Bo"]


def test_a_question_about_the_date_stands_beside_a_sheets_other_errors(owner):
    rows = {"hole-1": ["x", "1"], "hole-2": ["away", "away"], "played_on": "2226-03-14"}
    shown = re.findall(
        'class="problem" role="alert">(.*?)<', owner.post("/paper", a_sheet(owner) | rows).text
    )
    for cause in ("must be a whole number", "Someone must play hole 2", "in the future"):
        assert any(cause in message for message in shown), cause
