"""Whatever a reader is given, it ends with games that can be stored, a question or a sentence."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.engine import InputError
from scorekeeper.engine.scorecard import score_game
from scorekeeper.engine.stats.results import results_of
from scorekeeper.exchange.reading import LayoutError
from scorekeeper.exchange.spreadsheet.layout import ColumnRole, RowType
from tests.exchange.files import (
    FULL_GAME,
    as_archive,
    as_csv,
    as_xlsx,
    bgstats,
    play,
    read,
    repacked,
)
from tests.exchange.layouts import LAYOUTS, random_games

CELLS = st.sampled_from(
    [
        *(
            "",
            "",
            "",
            0,
            1,
            1,
            2,
            3,
            10,
            45,
            -2,
            100,
            999,
            2019,
            46095,
            10**12,
            "1O",
            "1.5",
            "-",
            "x",
        ),
        *("Hole", "Round", "Game", "Date", "Player", "Score", "Total", "Out", "Average", "Rules"),
        *("Head start", "Holes", "Status", "in progress", "Notes", "Ann total", "Player 1", '"'),
        *("Ann", "Bo", "ann", "Hole 1", "Hole 10", "Game 1", "=SUM(A1)", "\x01", "\u200e", "a\nb"),
        *("2026-03-14", "3/4/2026", "14 March", "29 Feb", "0000-00-00", "26-03-14"),
    ]
)
JSON = st.recursive(
    st.sampled_from([None, True, 0, 1, 2, -1, 99, 10**30, 1.5, float("nan"), "", "1", "away"])
    | st.sampled_from(["Ann", "7 2 K / 7 * A", "\0", "\ud800", "{", "9" * 5000, "2026-03-14"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["id", "name", "rows", "scores", "s1"]), inner, max_size=3
        )
    ),
    max_leaves=4,
)
ANSWERS = st.dictionaries(
    st.sampled_from(["dates", "year", "scores", "rows", "cell:A1", "cell:C3"]),
    st.sampled_from(["day-first", "2019", "running", "holes", "games", "skip", ""]),
    max_size=2,
)
ROLES = st.dictionaries(
    st.sampled_from([f"column:{at}" for at in "ABCD"]), st.sampled_from(ColumnRole), max_size=3
)
ROWS = st.dictionaries(st.sampled_from(["rows", "rows:A1"]), st.sampled_from(RowType), max_size=1)


def survives(data, answers=None):
    """Gives the games that were read, if any."""
    games = []
    try:
        reading = read(data, answers)
    except InputError as error:
        sentence = str(error)
    else:
        sentence = " ".join(
            [*reading.warnings, *(each.text for each in reading.questions.values())]
        )
        assert reading.games or reading.questions or reading.copy
        games = [found.game for found in reading.games]
        # The archive's reader checks all that the store relies on.
        assert [found.game for found in read(as_archive(games)).games] == games
        for card in map(score_game, games):
            assert card.finished or reading.copy
            if card.finished:
                results_of(card, 1, {seat.number: seat.number for seat in card.game.seats})
    assert sentence.encode().endswith((b".", b"?")) or not sentence
    return games


@settings(max_examples=200)
@given(st.lists(st.lists(CELLS, max_size=6), max_size=8), ANSWERS)
def test_any_grid_of_cells(rows, answers):
    survives(as_csv(rows), answers)


@settings(max_examples=200)
@given(
    st.sampled_from(list(LAYOUTS)),
    st.lists(st.tuples(st.integers(0, 40), st.integers(0, 8), CELLS), min_size=1, max_size=5),
    ANSWERS,
)
def test_any_layout_with_cells_spoiled(name, slips, answers):
    rows = [[*row, *[""] * 9] for row in LAYOUTS[name][0](random_games(1, 2, 9, True))]
    for row, column, cell in slips:
        rows[row % len(rows)][column] = cell
    survives(as_csv(rows), answers)


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_clean_sheet_is_read_and_one_spoiled_cell_need_not_cost_the_other_game(name):
    chance, kept = random.Random(name), 0
    sheet = list(LAYOUTS[name][0](random_games(1, 2, 9, True)))
    clean = survives(as_csv(sheet))
    assert len(clean) == 2
    for slip in ("", 45, "x", "Ann", "Total", "Notes") * 2:
        rows = [list(row) for row in sheet]
        row = chance.choice([row for row in rows[2:] if row])
        row[chance.randrange(len(row))] = slip
        kept += any(game in clean for game in survives(as_csv(rows), {"blanks": "missed"}))
    assert kept >= 3


def open_questions(data, answers):
    try:
        return read(data, answers).questions
    except LayoutError as error:
        return error.reading.questions
    except InputError:
        return {}


def offered_answers(question):
    if question.choices:
        return list(question.choices)
    if ":" not in question.key:
        return ["2019", "none"]
    return ["skip", *[question.likely] * bool(question.likely), *[""] * bool(question.if_empty)]


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_answer_that_a_question_offers_settles_it(name):
    chance, answered = random.Random(name), 0
    for slip in ("", "", 200, "1O", "-", "Ann", "Player", "Penalty", "14 March", "31/31/2026") * 2:
        rows = [list(row) for row in LAYOUTS[name][0](random_games(1, 2, 3, True))]
        row = chance.choice([row for row in rows if row])
        row[chance.randrange(len(row))] = slip
        for key, question in open_questions(as_csv(rows), {}).items():
            for answer in () if question.role else offered_answers(question):
                assert key not in open_questions(as_csv(rows), {key: answer}), (rows, answer)
                answered += 1
    assert answered


@settings(max_examples=300)
@given(st.sampled_from(list(LAYOUTS)), ROLES, ROWS)
def test_any_layout_told_otherwise(name, roles, rows):
    survives(as_csv(LAYOUTS[name][0](random_games(1, 2, 3, True))), roles | rows)


@given(st.binary(max_size=60) | st.text('Ann,;\t|"\n\r 12-:={[', max_size=60))
def test_any_bytes(data):
    survives(data)


BOOK = as_xlsx({"Golf": [["Hole", "Ann"], [1, 5], ["Total", "=SUM(B2)"]]})


@given(
    st.sampled_from(["sheet1", "workbook", "styles", "zip"]),
    st.integers(0, 5000),
    st.binary(max_size=4),
)
def test_a_workbook_with_bytes_spoiled(part, at, junk):
    def spoiled(data):
        return data[: at % len(data)] + junk + data[at % len(data) + 2 :]

    survives(spoiled(BOOK) if part == "zip" else repacked(BOOK, part, spoiled))


def _keys_within(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _keys_within(value[key])


SHEET = {"groups": [{"rows": [{"scores": {"s1": "1", "s2": "2"}}] * 2}]}
JSON_FILES = [as_archive([FULL_GAME], {"Ann": False}), bgstats(play("2", "4", scoresheet=SHEET))]


@pytest.mark.parametrize("file", [BOOK, *JSON_FILES], ids=["workbook", "archive", "bg-stats"])
def test_the_files_that_are_spoiled_here_are_read_when_clean(file):
    assert survives(file)


@settings(max_examples=250)
@given(
    st.sampled_from(JSON_FILES),
    st.lists(st.tuples(st.integers(0, 250), JSON), min_size=1, max_size=2),
)
def test_an_archive_or_a_bg_stats_export_with_values_spoiled(file, slips):
    whole = json.loads(file)
    for at, value in slips:
        values = list(_keys_within(whole))
        holder, key = values[at % len(values)]
        holder[key] = value
    survives(json.dumps(whole))
