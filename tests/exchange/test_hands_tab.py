"""The export's tab with a row for each hand, and how the importer skips it."""

import io
import re
from dataclasses import replace
from datetime import datetime
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from scorekeeper.engine import InputError, parse_grid, preset, score_game
from scorekeeper.exchange import export, hand_rows, limits
from scorekeeper.exchange.export import write_csv, write_xlsx
from scorekeeper.exchange.hand_rows import NOT_IMPORTED
from scorekeeper.exchange.spreadsheet.workbook import _MAX_MARKS
from tests.exchange.files import FULL_GAME, as_xlsx, games_of, read, repacked
from tests.exchange.test_export import RISKY, exported, game_of

FOUR = preset("four")
_TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_MAIN = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def hands_of(*games):
    return list(load_workbook(io.BytesIO(exported(write_xlsx, *games)))["Hands"].iter_rows())


def values(rows):
    return [[cell.value for cell in row] for row in rows]


def edited(workbook, edit):
    book, file = load_workbook(io.BytesIO(workbook)), io.BytesIO()
    edit(book)
    book.save(file)
    return file.getvalue()


def with_shared_strings(workbook):
    """Moves all text into one part, as a spreadsheet program does when it saves."""
    strings, file = {}, io.BytesIO()

    def shared(found):
        return b't="s"><v>%d</v>' % strings.setdefault(found[1], len(strings))

    listed = (
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{_TYPES}.sharedStrings+xml"/>'
    )
    with ZipFile(io.BytesIO(workbook)) as old, ZipFile(file, "w") as new:
        parts = {
            # Going backwards gives the Scores tab's text the highest indexes.
            name: re.sub(b't="inlineStr"><is>(.*?)</is>', shared, old.read(name))
            for name in reversed(old.namelist())
        }
        items = b"".join(b"<si>%s</si>" % each for each in strings)
        parts["xl/sharedStrings.xml"] = b'<sst xmlns="%s">%s</sst>' % (_MAIN, items)
        types = parts["[Content_Types].xml"]
        parts["[Content_Types].xml"] = types.replace(b"</Types>", f"{listed}</Types>".encode())
        for name, xml in sorted(parts.items()):
            new.writestr(name, xml)
    return file.getvalue()


def test_each_hand_has_its_cards_who_went_out_and_its_score():
    heading, *rows = values(hands_of(FULL_GAME))
    assert heading == ["Date", "Hole", "Player", "Cards", "Went out", "Score", "Game", NOT_IMPORTED]
    assert {row[0] for row in rows} == {datetime(2026, 3, 14)}
    assert [row[1:5] for row in rows] == [
        [1, "Cy", "away", "Ann"],
        [1, "Ann", "Q♠ 2 K / 7 ★ A", "Ann"],
        [1, "Bo", "7 2 K / 7 ★ A", "Ann"],
        [2, "Cy", None, "nobody"],
        [2, "Ann", "away", "nobody"],
        [2, "Bo", None, "nobody"],
        [3, "Cy", None, "nobody"],
        [3, "Ann", "7 7 K / 2 A ★", "nobody"],
        [3, "Bo", "away", "nobody"],
    ]
    for standing in score_game(FULL_GAME).standings:
        own = [row[5] for row in rows if row[2] == standing.seat.name]
        assert sum(own) - standing.seat.head_start == standing.total


def test_a_play_off_follows_the_holes_and_an_empty_box_has_no_row():
    tied = game_of(["Ann", "Bo"], 1, playoffs={(1, 1): 4, (1, 2): 9})
    under_way = game_of(["Cy", "Dee"], 9, hands={(1, 2): 0})
    assert [row[1:6] for row in values(hands_of(tied, under_way))[1:]] == [
        [1, "Ann", None, None, -2],
        [1, "Bo", None, None, -2],
        ["Play-off 1", "Ann", None, None, 4],
        ["Play-off 1", "Bo", None, None, 9],
        [1, "Dee", None, None, 0],
    ]


def test_names_and_cards_stay_text():
    names = RISKY[:-1]
    hands = {(1, seat): parse_grid("2 3 / 4 5", FOUR) for seat in range(1, len(names) + 1)}
    _, *rows = hands_of(game_of(names, 1, rules=FOUR, hands=hands, outs={1: 1}))
    assert [row[2:5] for row in values(rows)] == [[name, "2 3 / 4 5", "=1+1"] for name in names]
    assert {cell.data_type for row in rows for cell in row[2:5]} == {"s"}


def test_past_the_limit_the_oldest_games_are_left_out_whole_and_the_tab_says_so(monkeypatch):
    monkeypatch.setattr(hand_rows, "MAX_EXPORTED_HANDS", 5)
    games = [game_of([name]) for name in ("Ann", "Bo", "Cy", "Dee")]
    heading, *rows = values(hands_of(*games))
    assert [row[2] for row in rows] == ["Cy", "Cy", "Dee", "Dee"]
    assert "oldest 2 games" in heading[-1]
    assert len(read(exported(write_xlsx, *games)).games) == 4


@pytest.mark.parametrize(("spare", "has_hands"), [(-500, False), (500, True), (-9000, True)])
def test_the_hands_give_way_where_only_that_lets_the_file_be_imported(
    spare, has_hands, monkeypatch
):
    game = game_of(["Ann", "Bo"], 60)
    monkeypatch.setattr(export, "MAX_FILE_BYTES", len(exported(write_xlsx, game)) + spare)
    heading, *rows = values(hands_of(game))
    assert bool(rows) == has_hands
    assert ("no room" not in heading[-1]) == has_hands


def rearrange(book):
    book.move_sheet("Hands", -1)
    book["Hands"].insert_cols(1)
    book["Hands"].insert_rows(1)
    book["Hands"].title = "Every card"


@pytest.mark.parametrize("saved", [bytes, with_shared_strings])
@pytest.mark.parametrize("edit", [lambda book: None, rearrange])
def test_the_importer_skips_the_tab_without_a_word(edit, saved):
    games = [FULL_GAME, game_of(["Ann", "Bo"], note=NOT_IMPORTED)]
    reading = read(saved(edited(exported(write_xlsx, *games), edit)))
    plain = read(exported(write_csv, *games))
    assert [each.game for each in reading.games] == [each.game for each in plain.games]
    assert (len(reading.games), reading.warnings) == (2, plain.warnings)


@pytest.mark.parametrize("saved", [bytes, with_shared_strings])
def test_somebodys_own_tab_of_that_name_is_read(saved):
    own = [["Date", "Hole", "Player", "Score"], *(["2026-03-14", 1, name, 5] for name in "AB")]
    assert games_of(read(saved(as_xlsx({"Hands": own})))) == [("2026-03-14", {"A": [5], "B": [5]})]


def test_a_workbook_with_only_that_tab_says_why_it_has_no_games():
    only = edited(exported(write_xlsx, FULL_GAME), lambda book: book.remove(book["Scores"]))
    with pytest.raises(InputError, match="Scores tab"):
        read(only)


@pytest.mark.parametrize("saved", [bytes, with_shared_strings])
def test_the_tab_counts_against_no_limit(saved, monkeypatch):
    cell = b'<row><c t="inlineStr"><is><t>%d</t></is></c><c><v>1</v></c></row>'
    rows = b"".join(cell % number for number in range(2000)) + b"</sheetData>"
    workbook = exported(write_xlsx, replace(FULL_GAME, note=""))
    long = saved(repacked(workbook, "sheet2", lambda xml: xml.replace(b"</sheetData>", rows)))
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100_000)
    monkeypatch.setattr(limits, "MAX_ROWS", 100)
    monkeypatch.setitem(_MAX_MARKS, "cells", 10_000)
    monkeypatch.setitem(_MAX_MARKS, "text", 10_000)
    assert games_of(read(long)) == games_of(read(workbook))
