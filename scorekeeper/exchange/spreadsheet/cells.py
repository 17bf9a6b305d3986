"""A spreadsheet is tabs of rows of cells. Each cell is read once, for what it could be."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.engine.errors import quoted
from scorekeeper.exchange import limits
from scorekeeper.exchange.export import NOT_PLAIN_TEXT
from scorekeeper.exchange.numbers import likely_number, read_number, whole
from scorekeeper.exchange.spreadsheet.dates import MONTHS, WrittenDate, find_date
from scorekeeper.exchange.spreadsheet.words import Word, numbered, plain, word_of

LONGEST_TEXT = 600
_LONGEST_LABEL, _LONGEST_CAPTION = 40, 120
NUMBERED = re.compile(r"(\D*?) ?([0-9]{1,2})(\D*)")
_HUMP = re.compile(r"(?<=[a-z])(?=Name|Player|Score|Date|Total|No$|Number|One|Two|Three|Four)")
_PERIOD = re.compile(
    r"(?:19|20)\d\d|q[1-4]|ytd|(?:year|month|week|quarter)(?:ly)?|annual|season|night|evening|day"
    r"|all|spring|summer|autumn|fall|winter"
)
_JOINING = re.compile(r"\d\d?(?:st|nd|rd|th)?|for|to|of|in|the|this|time|end|date|so|far")
# "The 2016 final" and "Played 14 March" are games.
_OF_ONE_GAME = {"final", "played", "games", "ergebnis", "endstand"}

# A name's `name_key`, and the name as the file first spells it.
Name = tuple[str, str]


class CellType(Enum):
    EMPTY = auto()
    NUMBER = auto()
    DATE = auto()
    TEXT = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """`number` is a whole one. `counts` is what "Hole 4" or "Game 4" counts.

    `hole` is the hole that the cell names, if it is taken for a label.
    """

    text: str
    kind: CellType
    number: int | None = None
    word: Word | None = None
    counts: Word | None = None
    hole: int | None = None
    date: WrittenDate | None = None

    @property
    def count(self) -> int:
        """Gives the 4 of a heading such as "Hole 4" or "Go 4", or else 0."""
        found = None if self.date else NUMBERED.fullmatch(plain(self.text))
        return self.hole or (int(found[2]) if found else 0)

    @property
    def is_label(self) -> bool:
        """Whether the text says something other than a name."""
        return bool(self.word or self.counts or self.date)

    @property
    def is_a_score(self) -> bool:
        """Whether it is a number, or a slip for one such as "1O"."""
        return self.kind is CellType.NUMBER or bool(likely_number(self.text))

    @property
    def is_ditto(self) -> bool:
        """Whether it may mean "as above"."""
        return not self.text or self.text in ('"', "”", "“", "〃", "''", "ditto")

    @property
    def is_formula(self) -> bool:
        """One that was saved without its result."""
        return self.number is None and self.kind is CellType.NUMBER and self.text[0] == "="


EMPTY = Cell("", CellType.EMPTY)


def read_cell(text: str) -> Cell:
    text = text.strip().strip("\ufeff\u200b\0\x1a").strip()[:LONGEST_TEXT]
    if not text:
        return EMPTY
    has_digit = re.search(r"\d", text)
    number = read_number(text) if has_digit else None
    # No score is as large as 20260314.
    if number is not None and not (len(text) == 8 and find_date(text)):
        return Cell(text, CellType.NUMBER, whole(number), hole=whole(number))
    if re.match(r"=.*(?:[A-Z]\(|[A-Z]\$?\d)|=$", text):
        return Cell(text, CellType.NUMBER)
    date = find_date(text) if has_digit and len(text) <= _LONGEST_CAPTION else None
    if date and date.alone:
        return Cell(text, CellType.DATE, date=date)
    if len(text) > _LONGEST_LABEL:
        return Cell(text, CellType.TEXT, date=date)
    phrase = plain(_HUMP.sub(" ", text))
    counts, count = numbered(phrase) or (None, None)
    is_label = counts in (Word.HOLE, Word.ROUND, Word.GAME, Word.PLAYER)
    word = _sum_of_a_period(phrase) or (None if is_label else word_of(phrase))
    hole = count if counts in (Word.HOLE, Word.ROUND) else None
    return Cell(text, CellType.TEXT, None, word, counts, hole, date)


def _sum_of_a_period(phrase: str) -> Word | None:
    """PERIOD or SUMMARY, if the `plain` phrase is such as "2016 total" or "March average"."""
    parts = phrase.split()
    timeless = [part for part in parts if part not in MONTHS and not _PERIOD.fullmatch(part)]
    rest = " ".join(part for part in timeless if not _JOINING.fullmatch(part))
    if len(timeless) == len(parts) or not rest or rest in _OF_ONE_GAME:
        return None
    word = Word.TOTAL if rest in ("subtotal", "sub total") else word_of(rest)
    return Word.PERIOD if word is Word.TOTAL else word if word is Word.SUMMARY else None


class Row(NamedTuple):
    """`number` is as a spreadsheet shows it. Empty rows and trailing cells are not kept."""

    number: int
    cells: list[Cell]

    def at(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else EMPTY

    @property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell is not EMPTY]


@dataclass(slots=True)
class Tab:
    """`left` is the first column, where this is part of a tab. `named` puts `name` in messages.

    `uncorrected` has, by number, the rows that an answer changed, as the file has them.
    """

    name: str
    rows: list[Row] = field(default_factory=list)
    left: int = 0
    named: bool = False
    order: int = 0
    uncorrected: dict[int, Row] = field(default_factory=dict)


class Spot(NamedTuple):
    """Where a cell is."""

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
        """As a spreadsheet writes it: C5, or Game 2!C5."""
        return f"{self.tab.name + '!' if self.tab.named else ''}{self.letters}{self.row.number}"

    @property
    def in_cell(self) -> str:
        cell = f"cell {self.letters}{self.row.number}{self.of_tab}"
        return cell if self.row.number else "the tab’s name"

    @property
    def in_row(self) -> str:
        return f"row {self.row.number}{self.of_tab}"

    @property
    def as_row(self) -> str:
        """Names the row by its number and its first cells."""
        shown = ", ".join(cell.text for cell in self.row.filled[:8])
        return f"{self.in_row}, {quoted(shown)},"

    @property
    def of_tab(self) -> str:
        return f" of {quoted(self.tab.name)}" if self.tab.named else ""


class CellReader(dict[str, Cell]):
    """Makes one file's rows, within the limits. Equal texts share one `Cell`."""

    def __init__(self, *, guarded: bool = False) -> None:
        super().__init__()
        self._guarded, self._rows, self._cells = guarded, 0, 0

    def __missing__(self, text: str) -> Cell:
        if len(self) >= limits.MAX_DIFFERENT_CELLS:
            raise limits.too_many(limits.MAX_DIFFERENT_CELLS, "different values")
        # Our own CSV guards text that a spreadsheet would run or convert.
        guard = self._guarded and text.startswith("'") and NOT_PLAIN_TEXT.match(text)
        return self.setdefault(text, read_cell(text[1:] if guard else text))

    def add_row(self, tab: Tab, number: int, texts: Iterable[str]) -> None:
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
    end = len(cells)
    while end and cells[end - 1] is EMPTY:
        end -= 1
    return cells[:end]
