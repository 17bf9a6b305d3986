"""Tabs, rows and cells. A cell's text is read once, for everything that it could mean."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.engine.errors import quoted
from scorekeeper.exchange import limits
from scorekeeper.exchange.export import NOT_PLAIN_TEXT
from scorekeeper.exchange.numbers import likely_number, read_number, whole
from scorekeeper.exchange.spreadsheet.dates import MONTHS, WrittenDate, find_date
from scorekeeper.exchange.spreadsheet.words import HOLE_WORDS, Word, numbered, plain, word_of

_LONGEST_TEXT = 600
_LONGEST_LABEL, _LONGEST_CAPTION = 40, 120
# Any text around a small number, such as "go 4".
NUMBERED = re.compile(r"(\D*?) ?([0-9]{1,2})(\D*)")
# The gap between the words of a heading such as "PlayerName".
_CAMEL_GAP = re.compile(r"(?<=[a-z])(?=Name|Player|Score|Date|Total|No$|Number|One|Two|Three|Four)")
_PERIOD = re.compile(
    r"(?:19|20)\d\d|q[1-4]|ytd|(?:year|month|week|quarter)(?:ly)?|annual|season|night|evening|day"
    r"|all|spring|summer|autumn|fall|winter"
)
_LINKING_WORD = re.compile(r"\d\d?(?:st|nd|rd|th)?|for|to|of|in|the|this|time|end|date|so|far")
# "The 2016 final" and "Played 14 March" name one game, and are not the sums of a period.
_OF_ONE_GAME = {"final", "played", "games", "ergebnis", "endstand"}


class Name(NamedTuple):
    """A player's name: its `name_key` for comparing, and its spelling for showing."""

    key: str
    shown: str


class CellType(Enum):
    EMPTY = auto()
    NUMBER = auto()
    DATE = auto()
    TEXT = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """A cell's text and its possible meanings. Cells compare by identity; see `CellReader`."""

    text: str
    kind: CellType
    # Only a whole number is kept. A fraction is of the kind NUMBER, with None here.
    number: int | None = None
    word: Word | None = None
    # What a numbered label counts: HOLE for "Hole 4", and GAME for "Game 4".
    counts: Word | None = None
    # The hole that the cell would name as a label: 4 for both "4" and "Hole 4".
    hole: int | None = None
    date: WrittenDate | None = None

    @property
    def ordinal(self) -> int:
        """The 4 of a heading such as "Hole 4" or "Go 4". It is 0 if there is no such number."""
        found = None if self.date else NUMBERED.fullmatch(plain(self.text))
        return self.hole or (int(found[2]) if found else 0)

    @property
    def is_label(self) -> bool:
        """Whether the text is a known word, a numbered label or a date, and so not a name."""
        return bool(self.word or self.counts or self.date)

    @property
    def is_a_score(self) -> bool:
        """Whether the cell is a number, or a mistyped number such as "1O"."""
        return self.kind is CellType.NUMBER or bool(likely_number(self.text))

    @property
    def is_ditto(self) -> bool:
        """Whether the cell is empty or a ditto mark, and so may mean "as above"."""
        return not self.text or self.text in ('"', "”", "“", "〃", "''", "ditto")

    @property
    def is_missing(self) -> bool:
        """Whether the cell is empty, or has what programs write for no value."""
        return self.text.lower() in ("", "-", "n/a", "#n/a", "na", "nan", "null")

    @property
    def is_formula(self) -> bool:
        """Whether the cell is a formula that was saved without its result."""
        return self.number is None and self.kind is CellType.NUMBER and self.text[0] == "="


EMPTY = Cell("", CellType.EMPTY)


def read_cell(text: str) -> Cell:
    text = text.strip().strip("\ufeff\u200b\0\x1a").strip()[:_LONGEST_TEXT]
    if not text:
        return EMPTY
    has_digit = re.search(r"\d", text)
    # A remark may follow a score, as in "12 # two queens".
    number = read_number(text.partition("#")[0]) if has_digit else None
    # Eight digits such as 20260314 are a date, since no score is that large.
    if number is not None and not (len(text) == 8 and find_date(text)):
        return Cell(text, CellType.NUMBER, whole(number), hole=whole(number))
    # A formula without its result still stands where a number belongs.
    if re.match(r"=.*(?:[A-Z]\(|[A-Z]\$?\d)|=$", text):
        return Cell(text, CellType.NUMBER)
    date = find_date(text) if has_digit and len(text) <= _LONGEST_CAPTION else None
    if date and date.alone:
        return Cell(text, CellType.DATE, date=date)
    if len(text) > _LONGEST_LABEL:
        return Cell(text, CellType.TEXT, date=date)
    phrase = plain(_CAMEL_GAP.sub(" ", text))
    counts, count = numbered(phrase) or (None, None)
    is_numbered_label = counts in (*HOLE_WORDS, Word.GAME, Word.PLAYER)
    word = _sum_of_a_period(phrase) or (None if is_numbered_label else word_of(phrase))
    hole = count if counts in HOLE_WORDS else None
    return Cell(text, CellType.TEXT, None, word, counts, hole, date)


def _sum_of_a_period(phrase: str) -> Word | None:
    """Returns PERIOD for a phrase such as "2016 total", and SUMMARY for "March average"."""
    parts = phrase.split()
    without_period = [part for part in parts if part not in MONTHS and not _PERIOD.fullmatch(part)]
    rest = " ".join(part for part in without_period if not _LINKING_WORD.fullmatch(part))
    if len(without_period) == len(parts) or not rest or rest in _OF_ONE_GAME:
        return None
    word = Word.TOTAL if rest in ("subtotal", "sub total") else word_of(rest)
    if word is Word.TOTAL:
        return Word.PERIOD
    return word if word is Word.SUMMARY else None


class Row(NamedTuple):
    """A row, numbered from 1 as a spreadsheet shows it. Empty cells at its end are not kept."""

    number: int
    cells: list[Cell]

    def at(self, column: int | None) -> Cell:
        """Returns the cell in that column. A column that the table lacks is None, and is empty."""
        return self.cells[column] if column is not None and column < len(self.cells) else EMPTY

    def points(self, column: int | None) -> int:
        """Returns the whole number in that column, or 0 if there is none."""
        return self.at(column).number or 0

    @property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell is not EMPTY]

    @property
    def numeric_cells(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.kind is CellType.NUMBER]


@dataclass(slots=True)
class Tab:
    """A tab's filled rows. Where tables stand side by side, each gets a `Tab` of its own."""

    name: str
    rows: list[Row] = field(default_factory=list)
    # How many columns of the whole tab lie to the left of these cells.
    left: int = 0
    # Whether messages name the tab. They do if the file has several.
    named: bool = False
    order: int = 0
    # The rows that a person has corrected, as the file has them, by row number.
    uncorrected: dict[int, Row] = field(default_factory=dict)


class Spot(NamedTuple):
    """Where a cell is, with the ways to name it in a message."""

    tab: Tab
    row: Row
    column: int

    @property
    def cell(self) -> Cell:
        return self.row.at(self.column)

    @property
    def letters(self) -> str:
        letters, column = "", self.tab.left + self.column + 1
        while column:
            column, last = divmod(column - 1, 26)
            letters = chr(ord("A") + last) + letters
        return letters

    @property
    def address(self) -> str:
        """The address as a spreadsheet writes it: C5, or Game 2!C5."""
        return f"{self.tab.name + '!' if self.tab.named else ''}{self.letters}{self.row.number}"

    @property
    def cell_name(self) -> str:
        """Such as "cell C5". Row 0 stands for the name of the tab."""
        cell = f"cell {self.letters}{self.row.number}{self.of_tab}"
        return cell if self.row.number else "the tab’s name"

    @property
    def row_name(self) -> str:
        return f"row {self.row.number}{self.of_tab}"

    @property
    def quoted_row(self) -> str:
        """Names the row and quotes its first cells."""
        shown = ", ".join(cell.text for cell in self.row.filled[:8])
        return f"{self.row_name}, {quoted(shown)}"

    @property
    def of_tab(self) -> str:
        return f" of {quoted(self.tab.name)}" if self.tab.named else ""


class CellReader(dict[str | datetime, Cell]):
    """Makes one file's rows, and refuses a file that is past the limits.

    Equal texts share one `Cell`, so `is` tells whether two cells say the same.
    """

    def __init__(self, *, guarded: bool = False) -> None:
        super().__init__()
        self._guarded, self._rows, self._cells = guarded, 0, 0

    def __missing__(self, text: str | datetime) -> Cell:
        if len(self) >= limits.MAX_DIFFERENT_CELLS:
            raise limits.too_many(limits.MAX_DIFFERENT_CELLS, "different values")
        if isinstance(text, datetime):
            # Import keys are made from a workbook's dates without their times.
            cell = read_cell(text.isoformat(timespec="minutes"))
            return self.setdefault(text, replace(cell, text=cell.text[:10]))
        # Our CSV export puts an apostrophe before text that a spreadsheet would run or convert.
        guard = self._guarded and text.startswith("'") and NOT_PLAIN_TEXT.match(text)
        return self.setdefault(text, read_cell(text[1:] if guard else text))

    def add_row(self, tab: Tab, number: int, texts: Iterable[str | datetime]) -> None:
        cells = trimmed(list(map(self.__getitem__, texts)))
        self._rows += bool(cells)
        self._cells += len(cells)
        if len(cells) > limits.MAX_COLUMNS:
            raise limits.too_many(limits.MAX_COLUMNS, "columns")
        if self._rows > limits.MAX_ROWS:
            raise limits.too_many(limits.MAX_ROWS, "rows")
        if self._cells > limits.MAX_CELLS:
            raise limits.too_many(limits.MAX_CELLS, "cells")
        if cells:
            tab.rows.append(Row(number, cells))


def trimmed(cells: list[Cell]) -> list[Cell]:
    """Returns the cells without the empty ones at their end."""
    end = len(cells)
    while end and cells[end - 1] is EMPTY:
        end -= 1
    return cells[:end]
