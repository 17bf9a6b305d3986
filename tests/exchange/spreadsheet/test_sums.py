"""Rows that sum up others, and what a total tells about the cells above it."""

from itertools import accumulate, zip_longest

import pytest

from scorekeeper.engine import Adjustment, score_game
from scorekeeper.exchange.reading import LayoutError
from tests.exchange.files import as_csv, asked, games_of, read, tables_of
from tests.exchange.layouts import random_games

PERIODS = ["2019 total", "Total 2019", "May total", "Q2 subtotal", "Average for May 2019"]
TWO = [("2019-05-03", {"Ann": 52, "Bo": 38}), ("2019-05-10", {"Ann": 41, "Bo": 66})]


@pytest.mark.parametrize("label", [*PERIODS, "Total to 10 May 2019"])
@pytest.mark.parametrize(
    "text",
    [
        "Date,Ann,Bo\n2019-05-03,52,38\n{},52,38\n2019-05-10,41,66",
        "Date,Name,Score\n2019-05-03,Ann,52\n,Bo,38\n{},Ann,52\n,Bo,38\n2019-05-10,Ann,41\n,Bo,66",
        "Date,Player 1,Score 1,Player 2,Score 2\n2019-05-03,Ann,52,Bo,38\n{},Ann,52,Bo,38\n"
        "2019-05-10,Ann,41,Bo,66",
    ],
)
def test_the_sum_of_a_period_is_no_game(text, label):
    reading = read(text.format(label))
    assert (games_of(reading), reading.warnings) == (TWO, [])


@pytest.mark.parametrize("label", ["", "2019", "Razem"])
def test_a_row_that_adds_up_the_games_above_it_is_no_game_whatever_its_label(label):
    year = f"2019-05-03,52,38\n2019-05-10,41,66\n{label},93,104\n"
    assert games_of(read(f"Date,Ann,Bo\n{year}{year}{label},186,208")) == TWO * 2


def test_the_final_of_a_year_is_a_game_and_so_is_a_row_for_a_year():
    assert games_of(read("Date,Ann,Bo\n2019 final,52,38")) == [(None, TWO[0][1])]
    assert games_of(read("Year,Ann,Bo\n2018,52,38\n2019,41,66")) == [(None, t) for _, t in TWO]


def out_and_in(own):
    return [*own[:9], sum(own[:9]), *own[9:], sum(own[9:]), sum(own)]


def sums_at_the_end(own):
    return [*own, sum(own[:9]), sum(own[9:]), sum(own)]


def running(own):
    return [number for pair in zip(own, accumulate(own), strict=True) for number in pair]


def running_from_the_second(own):
    return running(own)[1:]


def total_only(own):
    return [*own, sum(own)]


STYLES = [out_and_in, sums_at_the_end, running, running_from_the_second, total_only, list]


@pytest.mark.parametrize("style", STYLES)
def test_sums_with_no_labels_are_no_holes(style):
    for seed in range(20):
        [(_, table)] = random_games(seed, 1, 18)
        down = [list(table), *zip(*map(style, table.values()), strict=True)]
        across = [[name, *style(own)] for name, own in table.items()]
        for rows in (down, across):
            reading = read(
                as_csv(rows), {"rows": "holes"} | ({"split": "no"} if style is list else {})
            )
            assert (games_of(reading), reading.warnings) == ([(None, table)], []), seed


@pytest.mark.parametrize("style", [total_only, running, running_from_the_second])
def test_a_sum_that_starts_afresh_shows_where_a_game_ends(style):
    tables = [table for _, table in random_games(3, 3, 9, True)]
    rows = [row for table in tables for row in zip(*map(style, table.values()), strict=True)]
    reading = read(as_csv([list(tables[0]), *rows]), {"rows": "holes"})
    assert [table for _, table in games_of(reading)] == tables


def test_a_slip_in_an_unlabelled_sum_is_a_warning():
    table = {"Ann": [4, 9] * 9, "Bo": [7, 2, 11] * 6, "Cy": [3, 0, 8] * 6}
    columns = [out_and_in(own) for own in table.values()]
    columns[1][9] += 10
    reading = read(as_csv([list(table), *zip(*columns, strict=True)]), {"rows": "holes"})
    assert games_of(reading) == [(None, table)]
    [warning] = reading.warnings
    assert "cell B11 is 70, but the holes add up to 60" in warning


def test_a_row_that_may_equal_a_sum_by_chance_is_asked():
    text = "Ann,Bo\n4,7\n5,1\n9,8\n2,12\n6,3"
    assert "Row 4 has no label" in read(text).questions["sums"].text
    assert games_of(read(text, {"sums": "holes"}))[0][1]["Ann"] == [4, 5, 9, 2, 6]
    assert games_of(read(text, {"sums": "subtotals", "split": "no"}))[0][1]["Ann"] == [4, 5, 2, 6]


@pytest.mark.parametrize(("played", "form"), [(5, 9), (9, 12), (12, 18), (9, 18), (6, 6)])
def test_a_game_shorter_than_its_sheet_is_asked_about_but_for_nine_of_18(played, form):
    rows = [
        ["Hole", "Ann", "Bo"],
        *([n, *[n % 4, 8 - n % 3] * (n <= played)] for n in range(1, form + 1)),
    ]
    across = [list(filter(None, map(str, row))) for row in zip_longest(*rows, fillvalue="")]
    is_clear = played == form or (played, form) == (9, 18)
    for sheet in map(as_csv, (rows, across)):
        assert list(read(sheet).questions) == ([] if is_clear else ["short"])
        finished = score_game(read(sheet, {"short": "finished"}).games[0].game)
        assert finished.game.holes == played
        assert finished.winners
        unfinished = score_game(read(sheet, {"short": "unfinished"}).games[0].game)
        assert bool(unfinished.winners) == is_clear


@pytest.mark.parametrize(
    ("rows", "anns", "likely"),
    [
        ("1,5,6\n2, - ,4\n3,2,1\nTotal,7,11", [5, None, 2], "zero"),
        ("1,5,6\n2,2,4\n3,,4\nTotal,7,14", [5, 2, None], "zero"),
        ("1,5,6\n3,2,1", [5, None, 2], "zero"),
        ("1,5,6\n2,-,4\n3,2,1\nTotal,15,11", [5, None, 2], "missed"),
        ("1,5,6\n2,-,0\n3,2,1\nTotal,7,7", [5, None, 2], "missed"),
        ("1,5,6\n2,-,4\n3,-,1\nTotal,5,11", [5, None, None], "missed"),
        ("1,,6\n2,,4\n3,5,1", [None, None, 5], "missed"),
    ],
)
def test_a_blank_or_a_dash_is_asked_where_it_could_make_a_winner(rows, anns, likely):
    text = f"Hole,Ann,Bo\n{rows}"
    assert asked(text).likely == likely
    assert tables_of(read(text, {"blanks": "missed"}))[0]["Ann"] == anns
    as_zero = {"blanks": "zero", "totals": "added"}
    assert tables_of(read(text, as_zero))[0]["Ann"] == [each or 0 for each in anns]


@pytest.mark.parametrize("blank", ["", "-"])
def test_a_losers_blank_is_0_where_their_total_agrees(blank):
    reading = read(f"Hole,Ann,Bo\n1,9,1\n2,{blank},4\n3,8,2\nTotal,17,7")
    assert tables_of(reading)[0]["Ann"] == [9, 0, 8]
    assert "read as 0" in reading.warnings[0]


def test_an_x_is_never_0_and_three_blanks_at_an_end_have_their_own_question():
    text = "Hole,Ann,Bo,Cy\n1,5,6,3\n2,x,,4\n3,2,,\n4,1,,8"
    assert asked(text, {"blanks": "zero"}).key == "blank-ends"
    [table] = tables_of(read(text, {"blanks": "zero", "blank-ends": "missed"}))
    assert table == {"Ann": [5, None, 2, 1], "Bo": [6, None, None, None], "Cy": [3, 4, 0, 8]}


@pytest.mark.parametrize(
    "text",
    [
        "Hole,Ann,Bo\n1,5,6\n2,3,4\nSubtotal,8,10\nPenalty,10,\nBonus,,2\nTotal,18,8",
        "Name,1,2,Penalty,Bonus,Total\nAnn,5,3,10,,18\nBo,6,4,,2,8",
    ],
)
def test_a_penalty_that_the_total_includes_is_an_adjustment(text):
    reading = read(text)
    game = reading.games[0].game
    assert game.adjustments == {(2, 1): Adjustment(10, "Penalty"), (2, 2): Adjustment(-2, "Bonus")}
    assert [each.total for each in score_game(game).standings] == [18, 8]
    assert ["as an adjustment" in each for each in reading.warnings] == [True, True]


def test_a_penalty_that_the_total_leaves_out_is_left_out():
    reading = read("Hole,Ann,Bo\n1,5,6\n2,3,4\nPenalty,10,\nTotal,8,10")
    assert not reading.games[0].game.adjustments
    [warning] = reading.warnings
    assert "“Penalty, 10”, was left out" in warning


def test_two_nines_with_no_holes_are_checked_against_the_total():
    reading = read("Name,Front,Back,Total\nAnn,30,22,40\nBo,25,41,66")
    assert games_of(reading) == [(None, {"Ann": 40, "Bo": 66})]
    assert reading.warnings == [
        "Ann’s total in cell D2 is 40, but the subtotals add up to 52. The total counts."
    ]


def test_two_nines_with_no_total_are_asked_about_and_can_be_added():
    text = "Name,Front 9,Back 9\nAnn,30,22\nBo,25,41"
    with pytest.raises(LayoutError) as refusal:
        read(text)
    [question] = refusal.value.reading.questions.values()
    assert question.choices["C1"] == "Column C, “Back 9”, with “22”"
    both = read(text, {f"column:{at}": question.role for at in question.choices})
    assert (games_of(both), both.warnings) == ([(None, {"Ann": 52, "Bo": 66})], [])
    assert "“Back 9”, was left out" in read(text, {"column:B": "score"}).warnings[0]


def test_a_player_with_two_nines_and_no_total_is_named():
    [warning] = read("Name,Front,Back,Total\nAnn,30,22,52\nBo,25,41,x").warnings
    assert "“Bo, 25, 41, x”, was left out" in warning


def test_a_total_of_0_may_mean_did_not_play():
    text = "Game,Ann,Bo,Cy\n1,52,38,0\n2,41,66,47"
    assert "0 for Cy, from row 2" in asked(text).text
    absent = read(text, {"zeros": "absent"})
    assert [list(table) for table in tables_of(absent)] == [["Ann", "Bo"], ["Ann", "Bo", "Cy"]]
    assert tables_of(read(text, {"zeros": "scores"}))[0]["Cy"] == 0
    assert asked("Game,Ann,Bo\n1,5,0\n2,4,6").key == "zeros"
    assert tables_of(read("Game,Ann,Bo,Winner\n1,5,0,Bo")) == [{"Ann": 5, "Bo": 0}]


def test_a_row_of_totals_may_add_up_the_numbers_of_the_holes_too():
    reading = read("Date,Hole,Ann,Bo\n2026-03-14,1,5,6\n,2,4,2\n,3,2,4\nTotal,6,11,12")
    assert tables_of(reading) == [{"Ann": [5, 4, 2], "Bo": [6, 2, 4]}]
    assert reading.warnings == []


def standings(reading):
    cards = [score_game(found.game) for found in reading.games]
    return [[(each.total, each.won) for each in card.standings] for card in cards]


@pytest.mark.parametrize("bos", ["6,,,", ",,,6"])
def test_three_blanks_at_an_end_are_asked_once_for_the_file(bos):
    text = f"Player,1,2,3,4,Total\nAnn,5,2,7,1,15\nBo,{bos},6\n\n" * 2
    assert list(asked(text).choices) == ["missed", "zero"]
    assert standings(read(text, {"blank-ends": "zero"})) == [[(15, False), (6, True)]] * 2
    assert standings(read(text, {"blank-ends": "missed"})) == [[(15, False), (6, False)]] * 2


@pytest.mark.parametrize(
    "game",
    [
        "Hole,Ann,Bo\n1,30,20\n2,5,11\nTotal,25,31",
        "Player,1,2,Total\nAnn,30,5,25\nBo,20,11,31",
        "Player,Front,Back,Total\nAnn,30,5,25\nBo,20,11,31",
        "Player,1,2,Head start,Total\nAnn,30,9,4,25\nBo,20,11,,31",
    ],
)
def test_a_wrong_total_that_changes_the_winner_is_asked_once_for_the_file(game):
    text = f"{game}\n\n" * 2
    assert [label.split()[-1] for label in asked(text).choices.values()] == ["Bo", "Ann"]
    added, written = (read(text, {"totals": answer}) for answer in ("added", "written"))
    assert standings(added) == [[(35, False), (31, True)]] * 2
    assert standings(written) == [[(25, True), (31, False)]] * 2
    assert "which is what counts" in added.warnings[0]
    assert "The total counts" in written.warnings[0]
    assert [each.key for each in added.games] == [each.key for each in written.games]


def test_totals_that_were_never_worked_out_are_no_question():
    reading = read("Hole,Ann,Bo\n1,4,5\n2,3,8\n3,0,1\nTotal,0,0")
    assert games_of(reading) == [(None, {"Ann": [4, 3, 0], "Bo": [5, 8, 1]})]
    assert "the holes add up to 7, which is what counts" in reading.warnings[0]


def test_a_sum_of_the_second_nine_with_no_heading_is_no_question():
    heading = ",".join(map(str, range(1, 19)))
    text = f"Player,{heading},\nAnn,{'5,1,' * 9}25\nBo,{'2,4,' * 9}28"
    assert games_of(read(text)) == [(None, {"Ann": [5, 1] * 9, "Bo": [2, 4] * 9})]
