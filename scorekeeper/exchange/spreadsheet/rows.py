"""Reads what each row of a table is, following its layout.

Each row with scores becomes an `Entry`, which is given its date and game, its player and its hole.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import zip_longest
from math import inf
from typing import NamedTuple

from scorekeeper.engine.errors import quoted
from scorekeeper.engine.limits import MAX_HOLES, MAX_PLAYERS
from scorekeeper.exchange.reading import CELL, SKIP, Question
from scorekeeper.exchange.spreadsheet.answers import Asker
from scorekeeper.exchange.spreadsheet.captions import Caption, is_details_row, read_captions
from scorekeeper.exchange.spreadsheet.cells import EMPTY, CellType, Name, Row, Spot
from scorekeeper.exchange.spreadsheet.dates import expected_date, minutes_in
from scorekeeper.exchange.spreadsheet.layout import SCORES, ColumnRole, Layout, RowType
from scorekeeper.exchange.spreadsheet.sums import Numbers, plus
from scorekeeper.exchange.spreadsheet.words import Word, may_be_a_name, plain

# The Game column of our own export holds these ids.
UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# The role of a row that is labelled with one of these words.
_ROW_ROLES: dict[Word | None, ColumnRole] = {
    Word.TOTAL: ColumnRole.TOTAL,
    Word.PERIOD: ColumnRole.TOTAL,
    Word.SUBTOTAL: ColumnRole.SUBTOTAL,
    Word.HEAD_START: ColumnRole.HEAD_START,
}
# A row that is labelled with one of these words is neither a hole nor a game.
_LABELS = {*_ROW_ROLES, Word.SUMMARY, Word.ASIDE, Word.RUNNING, Word.NOTE, Word.SCORE, Word.PLAYER}
_SUMS_OF_GAMES = {Word.TOTAL, Word.PERIOD, Word.SUMMARY}
# Times that are this many minutes apart are those of two games.
_MINUTES_BETWEEN_GAMES = 15


class Mark(Enum):
    """What stands between a row and the one above it, and may mean that another game starts."""

    # A Par row, or a time of day that is well after the last.
    NEW_GAME = auto()
    # An empty row or a caption.
    GAP = auto()
    # A time that is only minutes later, or the first empty date after rows that each have one.
    UNCLEAR = auto()


class GameLabel(NamedTuple):
    """The texts of a row's Date and Game columns. They may have been carried down from above."""

    date: str
    number: str


NO_LABEL = GameLabel("", "")


@dataclass(slots=True, eq=False)
class Entry:
    """A row that holds scores or their sums, with what is known about it so far."""

    row: Row
    caption: Caption
    mark: Mark | None = None
    game: GameLabel = NO_LABEL
    # SCORE, or else what the row's `label` makes it, such as TOTAL.
    role: ColumnRole = ColumnRole.SCORE
    label: str = ""
    # 0 if the row is not one hole.
    hole: int = 0
    # None if the row holds everyone's scores.
    name: Name | None = None

    @property
    def player(self) -> str:
        return self.name.key if self.name else ""

    @property
    def box(self) -> tuple[str, int | str]:
        """The player and hole that this row fills. A repeat starts a new game, or is a mistake.

        A row of everyone's sums never counts as a repeat, so its row number stands for the hole.
        """
        return self.player, self.hole or (self.label if self.name else -self.row.number)

    @property
    def game_key(self) -> tuple[object, ...]:
        """All that names the row's game. Rows with different keys are never in one game."""
        return self.game, self.caption.date and self.caption.date.row.number, self.caption.game


class RowReader:
    """Reads the rows of one table. Call `entries` only once."""

    def __init__(self, layout: Layout, asker: Asker) -> None:
        self._table, self._row_type, self._asker = layout.table, layout.row_type, asker
        columns = layout.columns
        # These are the indexes of columns, or None where the table has no such column.
        self._scores = columns.every(*SCORES, ColumnRole.TOTAL, ColumnRole.SUBTOTAL)
        self._names = columns.every(ColumnRole.NAME)
        self._name = None if layout.row_has_everyone else self._names[0]
        self.hole, self.game = columns.first(ColumnRole.HOLE), columns.first(ColumnRole.GAME)
        self.date, self._time = columns.first(ColumnRole.DATE), columns.first(ColumnRole.TIME)
        # A year stands in for a date, unless the row starts with a name: it may be a year of birth.
        if self.date is None and self._name != 0:
            self.date = columns.first(ColumnRole.YEAR)
        # The last date and game that were written, and on how many rows in a row that date was.
        self._last_date, self._last_game, self._rows_with_date = "", "", 0
        self._last_minutes: int | None = None

    def entries(self) -> Iterator[Entry]:
        """Yields the rows that hold scores or their sums, before they are given their holes."""
        found = self._rows_with_scores()
        return self._with_labels(found) if self._name is None else self._with_names(found)

    def points(self, entry: Entry) -> Numbers:
        return tuple(map(entry.row.points, self._scores))

    def players_in(self, entries: list[Entry]) -> set[object]:
        """Returns who has a score in these rows: their names, or else their columns."""
        if self._name is not None:
            return {entry.player for entry in entries}
        columns = (c for entry in entries for c in self._scores if entry.row.at(c) is not EMPTY)
        return set(columns)

    def _rows_with_scores(self) -> Iterator[Entry]:
        """Yields an entry for each row with scores. Other rows are captions for those below."""
        caption, previous = self._table.caption, 0
        mark: Mark | None = None
        for row in self._table.rows:
            if previous and row.number > previous + 1:
                mark = mark or Mark.GAP
            previous, name = row.number, row.at(self._name)
            if self._is_par(row):
                mark = Mark.NEW_GAME
                self._date_and_game(row)
            elif self._has_scores(row):
                yield Entry(row, caption, _stronger(mark, self._mark_of_its_date(row)))
                mark = None
                # A title is only for the game whose first hole is under it.
                if caption.title and self._row_type is RowType.HOLE:
                    caption = replace(caption, title="")
            else:
                # A lone text in the column of names is usually a player with no scores.
                titles = len(row.filled) == 1 and bool(mark or self._name is None or name.date)
                caption = read_captions(self._table.tab, [row], caption, titles=titles)
                is_remark = row.filled[0].text.startswith("#")
                if not is_remark and (name is EMPTY or name.counts or name.date):
                    mark = mark or Mark.GAP
                if self._name is not None:
                    self._date_and_game(row)

    def _is_par(self, row: Row) -> bool:
        """Whether this is a row for Par, which apps write above the players of each game."""
        label = row.at(self.hole if self._name is None else self._name)
        return label.word is Word.ASIDE and plain(label.text) == "par" and not self._is_ours(row)

    def _mark_of_its_date(self, row: Row) -> Mark | None:
        """Returns the mark that the row's time of day, or its lack of a date, gives it."""
        date, before = row.at(self.date), self._last_minutes
        written = date.date.minutes if date.date else None
        now = written if self._time is None else minutes_in(row.at(self._time).text)
        self._last_minutes = before if now is None else now
        apart = 0 if now is None or before is None else abs(now - before)
        if apart >= _MINUTES_BETWEEN_GAMES:
            return Mark.NEW_GAME
        stops_repeating = date is EMPTY and self._rows_with_date > 1
        return Mark.UNCLEAR if self._name is not None and (apart or stops_repeating) else None

    def _has_scores(self, row: Row) -> bool:
        if any(row.at(column).kind is CellType.NUMBER for column in self._scores):
            return len(row.cells) > 4 or not is_details_row(row)
        cells = [cell for column in self._scores if (cell := row.at(column)) is not EMPTY]
        if self._is_ours(row) or any(cell.is_a_score for cell in cells):
            return True
        if self._name is None and row.at(self.hole).hole:
            return True
        if not cells or cells[0].date:
            return False
        # Text in place of a score is asked about if the row has a name, a date or a game's number.
        if len(self._scores) <= len(self._names) and len(row.filled) > 1:
            return True
        numbered = row.at(self.game).number and any(re.search(r"\d", c.text) for c in cells)
        return self._name is None and bool(row.at(self.date).date or numbered)

    def _is_ours(self, row: Row) -> bool:
        """Whether the row is from our own export."""
        return UUID.fullmatch(row.at(self.game).text) is not None

    def _date_and_game(self, row: Row) -> GameLabel:
        """Returns the row's date and game, and remembers them for the rows below.

        People often write them only on a game's first row.
        """
        date, cell = row.at(self.date), row.at(self.game)
        if not (cell.is_ditto or cell.is_missing):
            self._last_game = str(cell.number or cell.text.casefold())
        if date.is_ditto:
            self._rows_with_date = 0
        else:
            written = str(date.date.readings) if date.date else date.text
            self._rows_with_date = self._rows_with_date + 1 if written == self._last_date else 1
            self._last_date = written
        return GameLabel("" if self._is_ours(row) else self._last_date, self._last_game)

    def _with_labels(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Gives each row of everyone's scores its game, and a role if it is labelled like Total."""
        last = Entry(Row(0, []), Caption())
        for entry in entries:
            self._read_label(entry)
            row, hole = entry.row, entry.row.at(self.hole)
            entry.game, hole_before = last.game, last.row.at(self.hole).hole
            # A sum or an extra belongs to the game above it. Only a head start can open a game.
            names_its_game = row.at(self.date).date or row.at(self.game).number
            opens_game = hole.word is Word.HEAD_START and names_its_game
            is_played = not entry.label and (hole.hole is not None or hole_before is None)
            if opens_game or is_played:
                entry.game, last = self._date_and_game(row), entry
            yield entry

    def _read_label(self, entry: Entry) -> None:
        """Looks for a word such as Total before the scores, in a row that has no hole or date."""
        hole, date = entry.row.at(self.hole), entry.row.at(self.date)
        # A row of totals may add up the numbers of the holes too.
        is_total = any(entry.row.at(c).word is Word.TOTAL for c in (0, self.date, self.game))
        if not is_total and (hole.hole or (date.date and not date.word)):
            return
        # Where names stand beside the scores, fewer words count, as a name may be any word.
        words = _SUMS_OF_GAMES if self._names else _LABELS
        for cell in (*entry.row.cells[: self._scores[0]], hole, date):
            if cell.word in words:
                entry.role, entry.label = _ROW_ROLES.get(cell.word, ColumnRole.LEFT_OUT), cell.text
                return

    def _with_names(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Gives each row of one player's scores its name and its game, or leaves it out."""
        # In a table with a column of holes, an empty name means the name above.
        above: Name | None = None
        points_above = inf
        for entry in self._without_sums_of_games(entries):
            row, spot = entry.row, self._table.spot(entry.row, self._name)
            cell = spot.cell
            if cell.word not in (None, Word.STATUS) and not self._is_ours(row):
                if cell.word is Word.PLAYER or may_be_a_name(cell.text):
                    self._ask_if_player(spot)
            elif cell is EMPTY and not above:
                # A row that scores less than the player above it may be the winner's.
                may_win = any(points := self.points(entry)) and sum(points) < points_above
                if may_win or row.at(self.date).date or row.at(self.game).number:
                    self._asker.ask(spot, f"Whose is {spot.quoted_row}? It has no name.")
                else:
                    self._asker.leave_out_row(spot, "it has no name")
            else:
                entry.name = above if above and cell.is_ditto else self._asker.name(spot)
                entry.game = self._date_and_game(row)
                above = None if self.hole is None else entry.name
                points_above = sum(self.points(entry))
                yield entry

    def _ask_if_player(self, spot: Spot) -> None:
        """Asks about a known word, such as Day or Player, in the column of names."""
        as_name = f"'{spot.cell.text}"
        text, likely = f"Is {quoted(spot.cell.text)}, in {spot.cell_name}, a player?", as_name
        if spot.cell.word is Word.PLAYER:
            text, likely = f"{text} Its row looks like a heading whose holes are misnumbered.", SKIP
        choices = {as_name: "A player", SKIP: "Not a player"}
        self._asker.reading.ask(Question(CELL + spot.address, text, choices, likely))

    def _without_sums_of_games(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Drops the players' rows that have a word such as "2016 total" for their date or game.

        The word may be on only the first row of such a block, which has each player once.
        """
        block: list[Row] = []
        for entry in entries:
            row, name = entry.row, entry.row.at(self._name)
            labels = row.at(self.date), row.at(self.game)
            follows = block and labels == (EMPTY, EMPTY) and row.number == block[-1].number + 1
            if any(cell.word in _SUMS_OF_GAMES for cell in labels):
                block = [] if name is EMPTY else [row]
            elif follows and all(name is not other.at(self._name) for other in block):
                block = [*block[-MAX_PLAYERS:], row]
            else:
                yield entry

    def whole_games(self, entries: list[Entry]) -> Iterator[Entry]:
        """Yields the rows that are games, where each row is a whole game.

        It drops rows with a label such as Total, and undated rows that add up the games above.
        """
        # A stretch is the games since the last row that was dropped.
        total = stretch = zeros = (0,) * len(self._scores)
        games = stretch_games = 0
        for entry in entries:
            points, date = self.points(entry), entry.row.at(self.date)
            adds_up = (games > 1 and points == total) or (stretch_games > 1 and points == stretch)
            # One number alone can equal the sum by chance, so it counts only in the last row.
            adds_up &= not self._names and (sum(map(bool, points)) > 1 or entry is entries[-1])
            dated = date.date or expected_date(date.text) or entry.row.at(self.game).number
            labelled = entry.role is not ColumnRole.SCORE or date.text.lower() in ("max", "min")
            if labelled or (adds_up and not dated):
                stretch, stretch_games = zeros, 0
                continue
            total, stretch = plus(total, points), plus(stretch, points)
            games, stretch_games = games + 1, stretch_games + 1
            yield entry

    def with_written_holes(self, entries: list[Entry]) -> Iterator[Entry]:
        """Gives each entry the hole in its Hole column. A row with none is a sum or an extra."""
        cell, last_hole, total = EMPTY, 0, Numbers()
        game: GameLabel | None = None
        for entry, following in zip_longest(entries, entries[1:]):
            spot = self._table.spot(entry.row, self.hole)
            # Among players' rows, the hole may be written only on the first.
            if spot.cell is not EMPTY or not entry.name:
                cell = spot.cell
            hole, next_hole = cell.hole, following and following.row.at(self.hole).hole
            # A row between holes 3 and 5 is hole 4.
            if hole is None and next_hole == last_hole + 2 and not entry.name:
                hole = last_hole + 1
            entry.role = _ROW_ROLES.get(cell.word, entry.role)
            entry.label = entry.label or cell.text
            # The holes may be counted on from game to game, and so pass any limit.
            counts_on = entry.game != game or (hole or 0) - last_hole in (0, 1)
            if entry.role is not ColumnRole.SCORE:
                pass
            elif hole and hole > 0 and (hole <= MAX_HOLES or counts_on):
                points = Numbers() if entry.name else self.points(entry)
                total = plus(total, points) if entry.game == game and last_hole < hole else points
                game = entry.game
                entry.hole = last_hole = hole
            elif hole == 0 and not any(self.points(entry)):
                continue  # Running totals may start from a hole 0 of zeros.
            elif hole is None and self._is_total(entry, total):
                entry.role = ColumnRole.TOTAL
            elif entry.name or hole is not None or cell.is_a_score:
                which = f"of {entry.name.shown}’s holes" if entry.name else "hole"
                text = f"{spot.cell_name} is {quoted(cell.text)}. Which {which} is it?"
                self._asker.ask(spot, f"A game has holes 1 to {MAX_HOLES}, but {text}")
                continue
            else:
                entry.role, entry.label = ColumnRole.EXTRA, cell.text or spot.row_name
            yield entry

    def _is_total(self, entry: Entry, total: Numbers) -> bool:
        """Whether most of the row's numbers equal `total`, or the row has a formula."""
        cells = [entry.row.at(column) for column in self._scores]
        right = sum(cell.number == due for cell, due in zip(cells, total, strict=False))
        return bool(total) and (any(cell.is_formula for cell in cells) or right * 2 > len(cells))


def _stronger(first: Mark | None, second: Mark | None) -> Mark | None:
    return next((mark for mark in Mark if mark in (first, second)), None)
