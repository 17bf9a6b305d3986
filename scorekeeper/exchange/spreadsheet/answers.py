"""Applies a person's answers about cells, columns and rows, and asks new questions about cells."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import TypeVar

from scorekeeper.engine import InputError
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.names import clean_name, name_key
from scorekeeper.exchange.limits import MAX_COLUMNS
from scorekeeper.exchange.reading import (
    CELL,
    COLUMN,
    ROWS,
    ROWS_OF,
    SKIP,
    SPELLINGS,
    Question,
    Reading,
    Remembered,
)
from scorekeeper.exchange.spreadsheet import cells
from scorekeeper.exchange.spreadsheet.cells import EMPTY, Cell, CellType, Name, Row, Spot, Tab
from scorekeeper.exchange.spreadsheet.layout import ColumnRole, RowType
from scorekeeper.exchange.spreadsheet.tables import FoundTable, find_tables
from scorekeeper.exchange.spreadsheet.words import plain
from scorekeeper.wording.basics import capital, listed

_ADDRESS = re.compile(r"(?:(?P<tab>.*)!)?(?P<letters>[A-Za-z]{1,3})(?P<row>[0-9]{0,7})", re.DOTALL)
_SAME_OR_NOT = {"same": "One player", "different": "Different players"}
_Choice = TypeVar("_Choice", ColumnRole, RowType)
# A cell's row number, its column, and its new text.
_Correction = tuple[int, int, str]


@dataclass
class LayoutAnswers:
    """What a person has chosen for one table's layout."""

    row_type: RowType | None = None
    roles: dict[int, ColumnRole] = field(default_factory=dict)


class Asker:
    """Puts the questions and warnings about one file's cells on its `reading`."""

    def __init__(self, reading: Reading, tables: Sequence[FoundTable]) -> None:
        self.reading = reading
        # Questions about tables that cannot be read. One is asked if no other table gives a game.
        self.if_no_games: list[Question] = []
        self._names: dict[str, Name] = {}
        # The spelling to use for each other spelling of the same name.
        self._spellings: dict[str, str] = {}
        self._headings = {_row_key(table.top_spot()) for table in tables if table.heading}
        # A question about a column names the first table with that heading, so it is asked once.
        self.first_tables = {table.heading_key: table for table in reversed(tables)}

    def name(self, spot: Spot, text: str | None = None) -> Name:
        """Reads `text`, or else the cell, as a name. A bad name is asked about."""
        text = text or spot.cell.text
        text = self._spellings.get(text, text)
        if text not in self._names:
            try:
                shown = clean_name(text)
            except InputError as error:
                self.ask(spot, f"{error} What is the name in {spot.cell_name}?")
                shown = "?"
            self._names[text] = Name(name_key(text), shown)
        return self._names[text]

    def compare_spellings(self, names: Iterable[str]) -> None:
        """Asks whether names that differ only in punctuation or accents are the same player."""
        shortest: dict[str, str] = {}
        for name in sorted(dict.fromkeys(names), key=len):
            first = shortest.setdefault(plain(name).replace(" ", "") or name, name)
            if first is name or name_key(first) == name_key(name):
                continue
            text = (
                f"Are {quoted(name)} and {quoted(first)} one player? The answer is for all names "
                "that differ so little."
            )
            if self.reading.choose(SPELLINGS, text, _SAME_OR_NOT) == "same":
                self._spellings[name] = first

    def ask(self, spot: Spot, text: str, likely: str = "", if_empty: str = "") -> None:
        """Asks what a cell should hold. Give `if_empty` only if an empty cell can be read."""
        skips = "column" if _row_key(spot) in self._headings else "row"
        key = CELL + spot.address
        self.reading.ask(Question(key, text, likely=likely, skips=skips, if_empty=if_empty))

    def leave_out_row(self, spot: Spot, why: str) -> None:
        """Warns that a row was not read, unless it is a template's spare row of zeros."""
        if not all(cell.number == 0 or cell.is_formula for cell in spot.row.filled):
            self.reading.warn(f"{capital(spot.quoted_row)}, was left out: {why}.")


def _row_key(spot: Spot) -> tuple[int, int, int]:
    return spot.tab.order, spot.tab.left, spot.row.number


def parse_choice(kind: type[_Choice], answer: str) -> _Choice:
    try:
        return kind(answer.strip().lower().replace(" ", "-").replace("_", "-"))
    except ValueError:
        raise InputError(f"{quoted(answer)} is not one of {listed(kind, 'or')}.") from None


def layout_answers(
    tabs: Sequence[Tab], tables: Sequence[FoundTable], answers: Mapping[str, str]
) -> dict[FoundTable, LayoutAnswers]:
    """Sorts the answers about columns and rows by table.

    The address "C" means column C of every table. "C3" means that column of the table at row 3,
    and of the tables with the same heading.
    """
    chosen = {table: LayoutAnswers() for table in tables}
    # An answer with a row number is applied last, so that it outranks one about every table.
    for key in sorted(answers, key=lambda key: key[-1:].isdecimal()):
        if not key.startswith((COLUMN, ROWS_OF)):
            continue
        address = key.partition(":")[2]
        named_tabs, number, column = _parse_address(tabs, address, "column")
        orders = {tab.order for tab in named_tabs}
        meant = [t for t in tables if t.tab.order in orders and 0 <= column - t.tab.left < t.width]
        if not meant:
            raise InputError(f"No table in the file has a column {quoted(address)}.")
        if number:
            at_row = next((t for t in reversed(meant) if t.top.number <= number), meant[0])
            meant = [table for table in tables if table.heading_key == at_row.heading_key]
        for table in meant:
            if key.startswith(ROWS_OF):
                chosen[table].row_type = parse_choice(RowType, answers[key])
            elif column - table.tab.left < table.width:
                chosen[table].roles[column - table.tab.left] = parse_choice(
                    ColumnRole, answers[key]
                )
    return chosen


def recall_choices(chosen: Mapping[FoundTable, LayoutAnswers], reading: Reading) -> None:
    """Fills in `chosen` from the last import that had the same headings.

    An answer that is given now outranks an earlier one. Both go into `reading.remembered`.
    """
    headed = {
        table: sha256(ascii(table.heading_key).encode()).hexdigest()[:16]
        for table in chosen
        if table.heading
    }
    known = set(headed.values())
    last = next((each for each in reading.earlier if known & each.layouts.keys()), Remembered())
    rows = reading.answers.get(ROWS, last.rows)
    reading.remembered = replace(last, rows=rows, layouts={})
    reading.not_players |= frozenset(last.not_players)
    for table, headings in headed.items():
        now, (row_type, roles) = chosen[table], last.layouts.get(headings, (None, []))
        if row_type and not now.row_type and ROWS not in reading.answers:
            now.row_type = RowType(row_type)
        now.roles |= {
            c: ColumnRole(role) for c, role in roles if c < table.width and c not in now.roles
        }
        reading.remembered.layouts[headings] = now.row_type, list(now.roles.items())


def correct_cells(tabs: Sequence[Tab], answers: Mapping[str, str]) -> None:
    """Writes the answers about cells into the tabs."""
    by_tab: dict[int, list[_Correction]] = defaultdict(list)
    for key, text in answers.items():
        if key.startswith(CELL):
            [tab], number, column = _parse_address(tabs, key.removeprefix(CELL), "cell")
            by_tab[tab.order].append((number, column, text))
    for tab in tabs:
        if corrections := by_tab[tab.order]:
            skips = [each for each in corrections if each[2].strip().lower() == SKIP]
            _write_cells(tab, [each for each in corrections if each not in skips])
            if skips:
                _skip(tab, skips)


def _skip(tab: Tab, skips: list[_Correction]) -> None:
    """Removes each cell's row. If the cell is a heading, empties its column of that table."""
    tables = find_tables(tab)
    for number, column, _ in skips:
        headed = [t for t in tables if t.heading and t.top.number == number]
        if table := next((t for t in reversed(headed) if t.tab.left <= column), None):
            _write_cells(tab, [(row.number, column, "") for row in (table.top, *table.rows)])
        else:
            tab.rows = [row for row in tab.rows if row.number != number]


def _parse_address(tabs: Sequence[Tab], address: str, what: str) -> tuple[list[Tab], int, int]:
    """Returns the tabs, the row number and the column of an address such as "June!C5".

    `what` is "cell" or "column". A column may be named with no row, and then also with no tab.
    """
    if found := _ADDRESS.fullmatch(address):
        named = [tab for tab in tabs if found["tab"] in (tab.name, None)]
        column, number = 0, int(found["row"] or 0)
        for letter in found["letters"].upper():
            column = column * 26 + ord(letter) - ord("A") + 1
        is_clear = len(named) == 1 if number else what == "column"
        if named and is_clear and column <= MAX_COLUMNS:
            return named, number, column - 1
    example = f"{tabs[0].name}!C5" if len(tabs) > 1 else "C5"
    raise InputError(f"There is no {what} {quoted(address)}. Write it like {quoted(example)}.")


def _write_cells(tab: Tab, corrections: list[_Correction]) -> None:
    rows = {row.number: row.cells for row in tab.rows}
    for number, column, text in corrections:
        old = rows.get(number, [])
        tab.uncorrected.setdefault(number, Row(number, old))
        new = old + [EMPTY] * (column + 1)
        # As in a spreadsheet, a leading apostrophe means plain text. So 'Day can be a name.
        literal = text.startswith("'") and text[1:].strip()
        new[column] = Cell(literal, CellType.TEXT) if literal else cells.read_cell(text)
        rows[number] = cells.trimmed(new)
    tab.rows = [Row(number, rows[number]) for number in sorted(rows) if rows[number]]
