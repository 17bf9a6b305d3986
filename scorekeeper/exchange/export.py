"""Writes CSV and XLSX, with a row for each player in each game. XLSX has a tab of hands too."""

import codecs
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from io import BytesIO
from itertools import chain
from typing import IO, TYPE_CHECKING, NamedTuple

from scorekeeper.engine import Scorecard
from scorekeeper.exchange.hand_rows import HAND_COLUMNS, NOT_IMPORTED, HandRows
from scorekeeper.exchange.limits import MAX_FILE_BYTES
from scorekeeper.wording.basics import counted
from scorekeeper.wording.rules import rules_title

if TYPE_CHECKING:
    from openpyxl import Workbook

FINISHED, ENDED_EARLY, IN_PROGRESS = "finished", "ended early", "in progress"
# A spreadsheet would run these as formulas, or turn them into numbers, dates or booleans.
NOT_PLAIN_TEXT = re.compile(
    r"'*(?:[-=+@\uff1d\uff0b\uff0d\uff20]|[\d.,(][-\d\s.,:/%()eE]*$|(?i:true|false)$)"
)

PLACE, UNCOUNTED_HOLES = "Place", "Holes not counted"
_BEFORE = {"Date": 12, "Player": 16}
_AFTER = {"Head start": 11, "Total": 8, PLACE: 8, "Holes": 8, "Status": 12, "Rules": 24}
_AFTER |= {"Note": 24, "Game": 38}
# XLSX spells a character as _x0041_, so text that looks like that must be escaped.
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")

_OF_WORDS = ("Player", "Status", "Rules", "Note", "Game", "Cards", "Went out")

Value = str | int | date | None
# Each game's public id and scorecard.
Games = Iterable[tuple[str, Scorecard]]


class _Row(NamedTuple):
    before: tuple[Value, ...]
    scores: list[int | None]
    after: tuple[Value, ...]
    # The player's points on the holes that do not count yet, and the numbers of those holes.
    uncounted_points: int | None
    uncounted_holes: str | None


class _ScoreRows:
    """The rows that have one player's game each."""

    def __init__(self, games: Games) -> None:
        self._rows = [row for uuid, card in games for row in _rows(uuid, card)]
        self._holes = max([1, *(len(row.scores) for row in self._rows)])
        self._all_count = not any(row.uncounted_holes for row in self._rows)
        after = _AFTER if self._all_count else {"Not counted": 13, **_AFTER, UNCOUNTED_HOLES: 18}
        # Each column's heading, and its width in a workbook.
        self.columns = _BEFORE | dict.fromkeys(range(1, self._holes + 1), 5) | after

    def __iter__(self) -> Iterator[Sequence[Value]]:
        for before, scores, after, points, holes in self._rows:
            blanks = [None] * (self._holes - len(scores))
            rest = after if self._all_count else (points, *after, holes)
            yield (*before, *scores, *blanks, *rest)


def _rows(uuid: str, card: Scorecard) -> Iterator[_Row]:
    game = card.game
    status = FINISHED if card.complete else ENDED_EARLY if card.finished else IN_PROGRESS
    entered = max((hole.number for hole in card.holes if hole.result.scores), default=0)
    # A game that is played to a total has no length until it is over.
    length = entered + 1 if game.rules.ends_at and not card.complete else len(card.holes)
    holes = card.holes[:length]
    uncounted = [
        hole
        for hole in holes
        if not hole.counts and any(hole.points(seat) is not None for seat in hole.result.scores)
    ]
    for standing in card.standings:
        seat = standing.seat
        yield _Row(
            (game.played_on, seat.name),
            [hole.points(seat.number) for hole in holes],
            (
                seat.head_start or None,
                standing.total,
                standing.place if card.has_places else None,
                len(holes) or None,
                status,
                rules_title(game.rules),
                game.note or None,
                uuid,
            ),
            sum(hole.points(seat.number) or 0 for hole in uncounted) or None,
            ", ".join(f"#{hole.number}" for hole in uncounted) or None,
        )


def write_csv(file: IO[bytes], games: Games) -> None:
    table = _ScoreRows(games)
    rows = chain([list(table.columns)], table)
    # Without the byte-order mark, Excel takes UTF-8 for Windows text.
    file.write(codecs.BOM_UTF8)
    file.writelines(f"{','.join(map(_field, row))}\r\n".encode() for row in rows)


def _field(value: Value) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = f"'{value}" if NOT_PLAIN_TEXT.match(value) else value
    # The csv module would not quote a semicolon, and LibreOffice splits cells there too.
    return '"' + text.replace('"', '""') + '"' if re.search('[,;"]', text) else text


def write_xlsx(file: IO[bytes], games: Games) -> None:
    hands = HandRows()

    def noting_hands() -> Games:
        """The games are gone through only once, since they are loaded as they are needed."""
        for uuid, card in games:
            hands.add(uuid, card)
            yield uuid, card

    scores = _ScoreRows(noting_hands())
    workbook = _workbook(scores, hands)
    if len(workbook) > MAX_FILE_BYTES:
        # The Hands tab must never be the reason that a workbook is too large to import.
        hands.keep_at_most(0)
        if len(smaller := _workbook(scores, hands)) <= MAX_FILE_BYTES:
            workbook = smaller
    file.write(workbook)


def _workbook(scores: _ScoreRows, hands: HandRows) -> bytes:
    # openpyxl is slow to import, and most runs write no workbook.
    from openpyxl import Workbook

    remarks = [NOT_IMPORTED]
    if hands.games_left_out:
        oldest = counted(hands.games_left_out, "game")
        remarks.append(f"There is no room here for the oldest {oldest}. The archive has them all.")
    book, file = Workbook(write_only=True), BytesIO()
    book.properties.creator = "Golf Scorekeeper"
    _add_tab(book, "Scores", scores.columns, scores, frozen_at="C2")
    _add_tab(book, "Hands", HAND_COLUMNS, hands, frozen_at="A2", remarks=remarks)
    book.save(file)
    return file.getvalue()


def _add_tab(
    book: "Workbook",
    title: str,
    columns: Mapping[str, int] | Mapping[str | int, int],
    rows: Iterable[Sequence[Value]],
    frozen_at: str,
    remarks: Sequence[str] = (),
) -> None:
    """`columns` has each heading's width. The `remarks` follow the headings, in the first row."""
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    tab = book.create_sheet(title)
    tab.freeze_panes = frozen_at
    tab.print_title_rows = "1:1"
    for column, width in enumerate([*columns.values(), *map(len, remarks)], 1):
        tab.column_dimensions[get_column_letter(column)].width = width

    def text(value: str) -> Cell:
        cell: Cell = WriteOnlyCell(tab, _LIKE_AN_ESCAPE.sub("_x005F_", value))
        cell.data_type = "s"
        if NOT_PLAIN_TEXT.match(value):
            cell.quotePrefix = True
        return cell

    def heading(value: Value) -> Cell:
        cell: Cell = WriteOnlyCell(tab)
        cell.value = value
        cell.font = Font("Calibri", 11, bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", "14503A")
        cell.alignment = Alignment(horizontal="left" if value in _OF_WORDS else "right")
        return cell

    tab.append([*map(heading, columns), *remarks])
    for row in rows:
        tab.append([text(value) if isinstance(value, str) else value for value in row])
