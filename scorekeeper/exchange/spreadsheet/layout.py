"""A layout says how to read one table: what a row is, and what each column holds."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from scorekeeper.exchange.spreadsheet.tables import FIRST_HOLES, FoundTable

_ROWS_SHOWN, _COLUMNS_SHOWN = 6, 120
_WAYS_OUT = "Choose something else for that column, or change what a row is"
_Kind = TypeVar("_Kind")


class RowType(StrEnum):
    """What one row of a table is. `ROW_WORDS` has each in words."""

    HOLE = "holes"
    GAME = "games"
    PLAYER = "players"
    SCORE = "scores"


class ColumnRole(StrEnum):
    """What one column holds. docs/files.md explains each."""

    DATE = "date"
    TIME = "time"
    GAME = "game"
    HOLE = "hole"
    NAME = "name"
    PLAYER = "player"
    HOLE_SCORES = "hole-scores"
    GAME_TOTALS = "game-totals"
    SCORE = "score"
    ADDED = "add"
    TOTAL = "total"
    NOTE = "note"
    LEFT_OUT = "left-out"
    SUBTOTAL = "subtotal"
    EXTRA = "penalty"
    HEAD_START = "head-start"
    WINNER = "winner"
    YEAR = "year"
    RULES = "rules"
    LENGTH = "length"
    STATUS = "status"
    NOT_COUNTED = "not-counted"


ROW_WORDS = {
    RowType.HOLE: "a hole",
    RowType.GAME: "a whole game",
    RowType.PLAYER: "a player’s game",
    RowType.SCORE: "one score",
}
ROLE_WORDS = {role: role.replace("-", " ").capitalize() for role in ColumnRole} | {
    ColumnRole.PLAYER: "A player’s scores",
    ColumnRole.HOLE_SCORES: "A hole’s scores",
    ColumnRole.GAME_TOTALS: "A game’s totals",
    ColumnRole.ADDED: "Add to the score before",
    ColumnRole.EXTRA: "Penalty or bonus",
    ColumnRole.LENGTH: "Number of holes",
}
# These columns describe the game, whatever its rows are.
DETAILS = (
    ColumnRole.DATE,
    ColumnRole.GAME,
    ColumnRole.YEAR,
    ColumnRole.NOTE,
    ColumnRole.RULES,
    ColumnRole.LENGTH,
    ColumnRole.STATUS,
)
SCORES = (ColumnRole.PLAYER, ColumnRole.HOLE_SCORES, ColumnRole.GAME_TOTALS, ColumnRole.SCORE)
# These columns belong to the nearest score on their left.
BESIDE_A_SCORE = (ColumnRole.ADDED, ColumnRole.EXTRA, ColumnRole.HEAD_START)
_IN_ANY_TABLE = {
    *DETAILS,
    *BESIDE_A_SCORE,
    ColumnRole.TIME,
    ColumnRole.NAME,
    ColumnRole.SCORE,
    ColumnRole.WINNER,
}
_IN_ANY_TABLE |= {ColumnRole.LEFT_OUT}
_ONE_COLUMN_ONLY = {*DETAILS, ColumnRole.HOLE, ColumnRole.WINNER, ColumnRole.TIME}
_USABLE_ROLES = {
    RowType.HOLE: {*_IN_ANY_TABLE, ColumnRole.HOLE, ColumnRole.PLAYER},
    RowType.GAME: {*_IN_ANY_TABLE, ColumnRole.PLAYER},
    RowType.PLAYER: {*ColumnRole} - {ColumnRole.HOLE, ColumnRole.PLAYER},
    RowType.SCORE: {*_IN_ANY_TABLE, ColumnRole.HOLE},
}
_BESIDE_GAME_TOTALS = {
    ColumnRole.NAME,
    ColumnRole.DATE,
    ColumnRole.GAME_TOTALS,
    ColumnRole.ADDED,
    ColumnRole.LEFT_OUT,
}


class Columns(dict[int, _Kind]):
    """What each column holds, by the column's index."""

    def every(self, *kinds: _Kind) -> list[int]:
        """Returns the columns of any of these kinds, from left to right."""
        return sorted(column for column, kind in self.items() if kind in kinds)

    def first(self, *kinds: _Kind) -> int | None:
        """Returns a column of the first of these kinds that the table has.

        Among several it takes the one that was added first, so a person's choice wins.
        """
        return next((column for kind in kinds for column in self if self[column] is kind), None)


@dataclass(frozen=True)
class Layout:
    """How to read one table.

    `columns` has the role of each column that is not empty. If the table cannot be read, `fault`
    says why.
    """

    table: FoundTable
    row_type: RowType
    columns: Columns[ColumnRole]
    fault: str = ""

    @staticmethod
    def of(
        table: FoundTable,
        row_type: RowType,
        guessed: Mapping[int, object],
        chosen: Mapping[int, ColumnRole],
    ) -> "Layout":
        """Joins the guessed roles with those that a person has chosen.

        A guessed role that does not fit the table is left out. A chosen one is a fault.
        """
        usable, columns = _USABLE_ROLES[row_type], Columns(chosen)
        # This is the reason to give if a chosen role does not fit.
        because = f"each row is {ROW_WORDS[row_type]}"
        if ColumnRole.PLAYER in guessed.values():
            usable = usable - {ColumnRole.NAME, ColumnRole.SCORE}
            because = "the players’ names are at the tops of the columns"
        elif ColumnRole.GAME_TOTALS in guessed.values() and row_type is RowType.PLAYER:
            usable = usable & _BESIDE_GAME_TOTALS
            because = "each column of numbers is a game of its own"
        for column, role in guessed.items():
            taken = role in _ONE_COLUMN_ONLY and role in columns.values()
            fits = role in usable and not taken
            columns.setdefault(
                column, role if fits and isinstance(role, ColumnRole) else ColumnRole.LEFT_OUT
            )
        for column, role in chosen.items():
            if role is ColumnRole.ADDED and column <= min(columns.every(*SCORES), default=column):
                why = "has no score before it to be added to"
            elif role not in usable:
                why = f"cannot be “{ROLE_WORDS[role]}”, since {because}"
            else:
                continue
            return Layout(
                table, row_type, columns, f"{table.column_name(column)} {why}. {_WAYS_OUT}"
            )
        return Layout(table, row_type, columns)

    @property
    def row_has_everyone(self) -> bool:
        """Whether a row holds the scores of all the players, and not of just one."""
        return self.row_type in (RowType.GAME, RowType.HOLE)

    @cached_property
    def holes(self) -> dict[int, int]:
        """The hole of each column of holes: as its heading says, or else counted from the left."""
        columns = self.columns.every(ColumnRole.HOLE_SCORES)
        numbers = [self.table.head(column).ordinal for column in columns]
        first = min(numbers, default=0)
        is_numbered = first in FIRST_HOLES or (first > 0 and self.table.holes_across)
        if is_numbered and len(set(numbers)) == len(numbers):
            return dict(zip(columns, numbers, strict=True))
        return {column: hole for hole, column in enumerate(columns, 1)}


class Outline:
    """What the preview shows of a layout: the roles, and the top of the table.

    One outline stands for all the tables that have its heading, and `tables` counts them.
    """

    def __init__(self, layout: Layout, rows_read: Collection[int]) -> None:
        table = layout.table
        # If no column could be made out, all are shown, so that a person can correct them.
        roles = layout.columns or dict.fromkeys(range(table.width), ColumnRole.LEFT_OUT)
        shown = sorted(roles)[:_COLUMNS_SHOWN]
        letters = {column: table.top_spot(column).letters for column in roles}
        top = [*([table.heading] if table.heading else []), *table.rows[:_ROWS_SHOWN]]
        unread = (row for row in table.rows if rows_read and row.number not in rows_read)
        self.row_type, self.fault, self.tables = layout.row_type, layout.fault, 1
        self.tab = table.tab.name if table.tab.named else ""
        self.has_heading = bool(table.heading)
        self.top, self.last_row = table.top.number, table.rows[-1].number
        self.columns = [
            (letters[column], table.head(column).text, roles[column]) for column in shown
        ]
        self.holes = {letters[column]: hole for column, hole in layout.holes.items()}
        self.rows = [(row.number, [row.at(column).text for column in shown]) for row in top]
        self.rows_left_out = [row.number for row in unread if row.numeric_cells]

    def address(self, letters: str = "", row: int = 0) -> str:
        """Returns a cell's address. With no arguments, it is the table's top left cell."""
        return f"{self.tab and self.tab + '!'}{letters or self.columns[0][0]}{row or self.top}"
