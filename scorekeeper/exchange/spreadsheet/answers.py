"""These take in what a person says of a sheet's cells, columns and rows, and ask them for more."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from scorekeeper.engine import InputError
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.names import clean_name, name_key
from scorekeeper.exchange.limits import MAX_COLUMNS
from scorekeeper.exchange.reading import CELL, COLUMN, ROWS_OF, SKIP, Question, Reading
from scorekeeper.exchange.spreadsheet import cells
from scorekeeper.exchange.spreadsheet.cells import EMPTY, Cell, CellType, Name, Row, Spot, Tab
from scorekeeper.exchange.spreadsheet.layout import Role, RowType
from scorekeeper.exchange.spreadsheet.tables import Table, find_tables
from scorekeeper.wording.basics import capital, listed

_ADDRESS = re.compile(r"(?:(?P<tab>.*)!)?(?P<letters>[A-Za-z]{1,3})(?P<row>[0-9]{0,7})", re.DOTALL)
_Choice = TypeVar("_Choice", Role, RowType)


@dataclass
class Told:
    """A person has said this much of one table's layout."""

    row_type: RowType | None = None
    roles: dict[int, Role] = field(default_factory=dict)


class Asker:
    """This puts one file's questions and warnings to its `reading`, and reads its names."""

    def __init__(self, reading: Reading, tables: Sequence[Table]) -> None:
        self.reading = reading
        # These are asked only if the file gives no game.
        self.last_resort: list[Question] = []
        self._names: dict[str, Name] = {}
        self._headings = {(t.tab.order, t.tab.left, t.top.number) for t in tables if t.heading}

    def name(self, spot: Spot, text: str | None = None) -> Name:
        text = text or spot.cell.text
        if text not in self._names:
            try:
                shown = clean_name(text)
            except InputError as error:
                self.ask(spot, f"{error} What is the name in {spot.in_cell}?")
                shown = "?"
            self._names[text] = name_key(text), shown
        return self._names[text]

    def ask(self, spot: Spot, text: str, likely: str = "") -> None:
        heads = (spot.tab.order, spot.tab.left, spot.row.number) in self._headings
        skips = "column" if heads else "row"
        self.reading.ask(Question(CELL + spot.address, text, likely=likely, skips=skips))

    def leave_out_row(self, spot: Spot, why: str) -> None:
        # A template's spare rows have totals of 0.
        if not all(cell.number == 0 or cell.is_formula for cell in spot.row.filled):
            self.reading.warn(f"{capital(spot.as_row)} was left out: {why}.")


def choice(kind: type[_Choice], answer: str) -> _Choice:
    try:
        return kind(answer.strip().lower().replace(" ", "-").replace("_", "-"))
    except ValueError:
        raise InputError(f"{quoted(answer)} is not one of {listed(kind, 'or')}.") from None


def told_of(tabs: Sequence[Tab], tables: Sequence[Table], answers: Mapping[str, str]) -> list[Told]:
    """Gives one for each table. "C" is a column of them all; "C3", of those headed as row 3's."""
    told: dict[Table, Told] = defaultdict(Told)
    # What is said of one table outranks what is said of all.
    for key, answer in sorted(answers.items(), key=lambda pair: pair[0][-1:].isdecimal()):
        if not key.startswith((COLUMN, ROWS_OF)):
            continue
        named, number, column = _find(tabs, address := key.partition(":")[2], "column")
        orders = {tab.order for tab in named}
        meant = [t for t in tables if t.tab.order in orders and 0 <= column - t.tab.left < t.width]
        if not meant:
            raise InputError(f"No table in the file has a column {quoted(address)}.")
        if number:
            own = next((t for t in reversed(meant) if t.top.number <= number), meant[0])
            meant = [table for table in tables if table.shape == own.shape]
        for table in meant:
            if key.startswith(ROWS_OF):
                told[table].row_type = choice(RowType, answer)
            elif column - table.tab.left < table.width:
                told[table].roles[column - table.tab.left] = choice(Role, answer)
    return [told[table] for table in tables]


def correct(tabs: Sequence[Tab], answers: Mapping[str, str]) -> None:
    """Puts answers about cells in their place. To skip a heading is to skip its column."""
    changes: dict[int, list[tuple[int, int, str]]] = defaultdict(list)
    for key in (key for key in answers if key.startswith(CELL)):
        [tab], number, column = _find(tabs, key.removeprefix(CELL), "cell")
        changes[tab.order].append((number, column, answers[key]))
    for tab in (tab for tab in tabs if tab.order in changes):
        skips = [each for each in changes[tab.order] if each[2].strip().lower() == SKIP]
        _put(tab, [each for each in changes[tab.order] if each not in skips])
        tables = find_tables(tab) if skips else []
        for number, column, _ in skips:
            headed = [t for t in tables if t.heading and t.top.number == number]
            if table := next((t for t in reversed(headed) if t.tab.left <= column), None):
                _put(tab, [(row.number, column, "") for row in (table.top, *table.rows)])
            else:
                tab.rows = [row for row in tab.rows if row.number != number]


def _find(tabs: Sequence[Tab], address: str, what: str) -> tuple[list[Tab], int, int]:
    """Gives the tabs, the row's number and the column. Only a column may lack a tab and a row."""
    found = _ADDRESS.fullmatch(address)
    named = [tab for tab in tabs if found and found["tab"] in (tab.name, None)]
    column, number = 0, int((found and found["row"]) or 0)
    for letter in found["letters"].upper() if found else "":
        column = column * 26 + ord(letter) - ord("A") + 1
    exact = len(named) == 1 and number > 0
    if not (exact or (named and what == "column" and not number)) or column > MAX_COLUMNS:
        example = f"{tabs[0].name}!C5" if len(tabs) > 1 else "C5"
        raise InputError(f"There is no {what} {quoted(address)}. Name one as {quoted(example)}.")
    return named, number, column - 1


def _put(tab: Tab, changes: list[tuple[int, int, str]]) -> None:
    rows = {row.number: row.cells for row in tab.rows}
    for number, column, text in changes:
        tab.uncorrected.setdefault(number, Row(number, rows.get(number, [])))
        new = [*rows.get(number, []), *[EMPTY] * (column + 1)]
        # As in a spreadsheet, an apostrophe makes mere text, so that "Day" can be a name.
        mere_text = text.startswith("'") and text[1:].strip()
        new[column] = Cell(mere_text, CellType.TEXT) if mere_text else cells.read_cell(text)
        rows[number] = cells.trimmed(new)
    tab.rows = [Row(*row) for row in sorted(rows.items()) if row[1]]
