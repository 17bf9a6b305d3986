"""A layout says how one table is to be read. It is guessed, or given, and can be shown."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from scorekeeper.exchange.spreadsheet.tables import Table, count_numbers

_ROWS_SHOWN, _COLUMNS_SHOWN = 6, 120
_Kind = TypeVar("_Kind")


class RowType(StrEnum):
    HOLE = "holes"
    GAME = "games"
    PLAYER = "players"
    SCORE = "scores"


class Role(StrEnum):
    DATE = "date"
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
ROLE_WORDS = {role: role.replace("-", " ").capitalize() for role in Role} | {
    Role.PLAYER: "A player’s scores",
    Role.HOLE_SCORES: "A hole’s scores",
    Role.GAME_TOTALS: "A game’s totals",
    Role.ADDED: "Add to the score before",
    Role.EXTRA: "Penalty or bonus",
    Role.LENGTH: "Number of holes",
}
# These describe a game, whatever a row is.
DETAILS = (Role.DATE, Role.GAME, Role.YEAR, Role.NOTE, Role.RULES, Role.LENGTH, Role.STATUS)
SCORES = (Role.PLAYER, Role.HOLE_SCORES, Role.GAME_TOTALS, Role.SCORE)
_ANYWHERE = {*DETAILS, Role.NAME, Role.SCORE, Role.WINNER, Role.ADDED, Role.LEFT_OUT}
_ONE_EACH = {*DETAILS, Role.HOLE, Role.WINNER, Role.HEAD_START}
_ROLES_OF = {
    RowType.HOLE: {*_ANYWHERE, Role.HOLE, Role.PLAYER},
    RowType.GAME: {*_ANYWHERE, Role.PLAYER},
    RowType.PLAYER: {*Role} - {Role.HOLE, Role.PLAYER},
    RowType.SCORE: {*_ANYWHERE, Role.HOLE},
}


class Columns(dict[int, _Kind]):
    """This says what each column holds, by its number."""

    def every(self, *kinds: _Kind) -> list[int]:
        return sorted(at for at, kind in self.items() if kind in kinds)

    def first(self, *kinds: _Kind) -> int | None:
        """Finds the one that was given the first of these kinds first."""
        return next((at for kind in kinds for at, own in self.items() if own is kind), None)


@dataclass(frozen=True)
class Layout:
    """Every column that is not empty is in `columns`. `fault` says why it holds no games."""

    table: Table
    row_type: RowType
    columns: Columns[Role]
    fault: str = ""

    @staticmethod
    def of(
        table: Table, row_type: RowType, guessed: Mapping[int, object], told: Mapping[int, Role]
    ) -> "Layout":
        """Leaves out each guessed column that has no role, or one that is taken or of no use."""
        usable, columns = _ROLES_OF[row_type], Columns(told)
        where = f"where a row is {ROW_WORDS[row_type]}"
        if Role.PLAYER in guessed.values():
            usable = usable - {Role.NAME, Role.SCORE}
            where += " and the names are above the scores"
        if Role.GAME_TOTALS in guessed.values():
            usable = usable & {Role.NAME, Role.DATE, Role.GAME_TOTALS, Role.ADDED, Role.LEFT_OUT}
            where = "beside games’ totals"
        for at, role in guessed.items():
            free = role in usable and not (role in _ONE_EACH and role in columns.values())
            columns.setdefault(at, role if free and isinstance(role, Role) else Role.LEFT_OUT)
        for at, role in told.items():
            alone = role is Role.ADDED and at <= min(columns.every(*SCORES), default=at)
            if alone or role not in usable:
                why = (
                    "has no score before it" if alone else f"cannot be “{ROLE_WORDS[role]}” {where}"
                )
                return Layout(table, row_type, columns, f"{table.as_column(at)} {why}")
        return Layout(table, row_type, columns)

    @property
    def many_to_a_row(self) -> bool:
        return self.row_type in (RowType.GAME, RowType.HOLE)

    @cached_property
    def holes(self) -> dict[int, int]:
        """Numbers the columns of holes as their headings do, or else from the left."""
        numbers = {at: self.table.head(at).count for at in self.columns.every(Role.HOLE_SCORES)}
        if min(numbers.values(), default=0) in (1, 10) and len({*numbers.values()}) == len(numbers):
            return numbers
        return {at: hole for hole, at in enumerate(numbers, 1)}


class Outline:
    """This is a layout to show, with the top of its table. It stands for `tables` headed alike."""

    def __init__(self, layout: Layout, rows_read: Collection[int]) -> None:
        table, shown = layout.table, sorted(layout.columns)[:_COLUMNS_SHOWN]
        letters = {at: table.spot(None, at).letters for at in layout.columns}
        top = [*([table.heading] if table.heading else []), *table.rows[:_ROWS_SHOWN]]
        unread = (row for row in table.rows if rows_read and row.number not in rows_read)
        self.row_type, self.fault, self.tables = layout.row_type, layout.fault, 1
        self.tab, self.has_heading = table.tab.name if table.tab.named else "", bool(table.heading)
        self.top, self.last_row = table.top.number, table.rows[-1].number
        self.columns = [(letters[at], table.head(at).text, layout.columns[at]) for at in shown]
        self.holes = {letters[at]: hole for at, hole in layout.holes.items()}
        self.rows = [(row.number, [row.at(at).text for at in shown]) for row in top]
        self.rows_left_out = [row.number for row in unread if count_numbers([row])]

    def address(self, letters: str = "", row: int = 0) -> str:
        return f"{self.tab and self.tab + '!'}{letters or self.columns[0][0]}{row or self.top}"
