"""The reader turns a layout and its cells into drafts of games. It guesses nothing."""

import datetime
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from itertools import product
from typing import NamedTuple

from scorekeeper.engine.errors import quoted
from scorekeeper.engine.limits import MAX_HOLES, MAX_POINTS, MAX_TOTAL
from scorekeeper.engine.names import name_key
from scorekeeper.exchange import limits
from scorekeeper.exchange.export import ENDED_EARLY, IN_PROGRESS
from scorekeeper.exchange.numbers import likely_number
from scorekeeper.exchange.reading import ENCODING
from scorekeeper.exchange.spreadsheet.answers import Asker
from scorekeeper.exchange.spreadsheet.captions import Caption
from scorekeeper.exchange.spreadsheet.cells import EMPTY, Cell, CellType, Name, Row, Spot
from scorekeeper.exchange.spreadsheet.columns import name_in, side_by_side
from scorekeeper.exchange.spreadsheet.layout import DETAILS, SCORES, Layout, Role
from scorekeeper.exchange.spreadsheet.rows import Entry
from scorekeeper.exchange.spreadsheet.words import means_no_score, means_winner

# "3 (8)" or "3/8", as on paper.
_WITH_RUNNING_TOTAL = re.compile(r"([-−]?[0-9]{1,3}) ?[(/=] ?([-−]?[0-9]{1,4})\)?")
_MARKS = ("x", "y", "yes", "true", "1", "w", "won", "winner", "*", "✓", "✔", "🏆")
_BESIDE_HOLES = (Role.TOTAL, Role.SUBTOTAL, Role.EXTRA, Role.HEAD_START)
_UNMARKED = ("", "n", "no", "false", "0", "-")


class Sum(NamedTuple):
    """This is written `after` that hole. A subtotal has a `label`, and a total none."""

    value: int
    after: int
    spot: Spot
    label: str = ""


@dataclass(slots=True)
class Line:
    """These are one player's scores in one game, by hole.

    `marks` are the holes with such text as "-" or "x". `empty` ones were found to be 0. `extras`,
    such as penalties, are by the words for their row or column.
    """

    name: str
    scores: dict[int, int] = field(default_factory=dict)
    sums: list[Sum] = field(default_factory=list)
    extras: dict[str, Sum] = field(default_factory=dict)
    head_start: int = 0
    marks: tuple[tuple[int, str], ...] = ()
    empty: tuple[int, ...] = ()

    @property
    def stated_total(self) -> int | None:
        return next((each.value for each in reversed(self.sums) if not each.label), None)

    @property
    def total(self) -> int:
        """It is before any head start, which a written total has had taken off."""
        stated = None if self.scores else self.stated_total
        return sum(self.scores.values()) if stated is None else stated + self.head_start


@dataclass(slots=True, eq=False)
class Draft:
    """`lines` is by `name_key`. `room` is the last hole that the table has a place for.

    `rows` are digests of the game's rows, which no answer changes.
    """

    start: Spot
    caption: Caption
    has_date_column: bool
    rows: tuple[int, ...] = ()
    lines: dict[str, Line] = field(default_factory=dict)
    date: Spot | None = None
    day: datetime.date | None = None
    details: dict[Role, Cell] = field(default_factory=dict)
    room: int = 0
    winners: dict[str, Spot] = field(default_factory=dict)
    not_players: tuple[Line, ...] = ()

    @property
    def last_hole(self) -> int:
        return max((max(line.scores, default=0) for line in self.lines.values()), default=0)

    @property
    def named(self) -> str:
        return f"The game at {self.start.in_row}"

    @property
    def length(self) -> int:
        length = self.detail(Role.LENGTH).number or 0
        return length if 1 <= length <= MAX_HOLES else 0

    @property
    def status(self) -> str:
        return self.detail(Role.STATUS).text.lower()

    @property
    def is_unfinished(self) -> bool:
        return self.status in (ENDED_EARLY, IN_PROGRESS)

    def detail(self, role: Role) -> Cell:
        return self.details.get(role, EMPTY)

    def leave_out(self, key: str) -> None:
        self.not_players += (self.lines.pop(key),)


class Reader:
    """This collects one file's `drafts`, a layout at a time."""

    def __init__(self, asker: Asker) -> None:
        self.asker, self.reading = asker, asker.reading
        self.drafts: list[Draft] = []
        self._not_players = frozenset(map(name_key, self.reading.not_players))
        self._lines, self._last_date = 0, ""

    def read(self, layout: Layout, games: Iterable[Sequence[Entry]]) -> None:
        table, columns = self._table, self._columns = layout.table, layout.columns
        self._layout, self._names = layout, columns.every(Role.NAME)
        self._details = columns.every(*DETAILS, Role.NOT_COUNTED)
        # Each column of scores, and those that are added to it.
        self._added: dict[int, list[int]] = {}
        for at in columns.every(*SCORES, Role.ADDED):
            again = columns[at] is Role.SCORE and not layout.many_to_a_row
            if self._added and (again or columns[at] is Role.ADDED):
                self._added[max(self._added)].append(at)
            else:
                self._added[at] = []
        self._beside = dict(zip(self._added, self._names, strict=False))
        winners = (at for at in self._names if means_winner(table.head(at).text))
        self._winner = next(winners, columns.first(Role.WINNER))
        # A row may be in several games, each with its own columns and a date over them.
        totals, players = columns.every(Role.GAME_TOTALS), columns.every(Role.PLAYER)
        parts = [[at] for at in totals] or side_by_side(table, players)
        if whole := len(parts) == 1 and not totals:
            # From the first score on, since a sum is checked against the scores before it.
            own, start = columns.every(*_BESIDE_HOLES), min(self._added, default=0)
            parts = [sorted([*self._added, *own], key=lambda at: (at < start, at))]
        spots = product([] if whole else parts, (table.rows[0], *table.above[-1:], table.top))
        dates = {own[0]: table.spot(row, own[0]) for own, row in spots if row.at(own[0]).date}
        self._players = {at: name for own in parts for at, name in self._names_above(own).items()}
        for entries, own in product(filter(None, games), parts):
            # Twice over, since a game may be in two halves or also in a summary.
            if len(self.drafts) >= 2 * limits.MAX_GAMES:
                raise limits.too_many(limits.MAX_GAMES, "games")
            row, caption = entries[0].row, entries[0].caption
            caption = replace(caption, date=dates.get(own[0])) if dates else caption
            draft = Draft(table.spot(row, own[0]), caption, Role.DATE in columns.values())
            for entry in entries:
                self._read_row(draft, entry, own)
            draft.rows = self._digests(draft, entries, [] if whole else [*own, *self._names])
            for key in self._not_players & draft.lines.keys():
                self.reading.left_out.setdefault(key, draft.lines[key].name)
                draft.leave_out(key)
            self.drafts.append(draft)

    def _names_above(self, own: list[int]) -> dict[int, Name]:
        """Gives the names above one game's columns."""
        names: dict[int, Name] = {}
        for at in (at for at in own if self._columns[at] is Role.PLAYER):
            spot = self._table.spot(None, at)
            name = self.asker.name(spot, name_in(self._table.head(at)) or f"Player {spot.letters}")
            if name[0] in dict(names.values()):
                twice = f"Two columns are headed {quoted(name[1])}. Whose is {spot.in_cell}?"
                self.asker.ask(spot, twice)
            names[at] = name
        return names

    def _read_row(self, draft: Draft, entry: Entry, own: list[int]) -> None:
        row, holes = entry.row, self._layout.holes
        names = {} if entry.name else self._players or self._names_on(entry)
        if entry.role is Role.SCORE or entry.name:
            self._describe(draft, entry)
        for at in own:
            if not (name := entry.name or names.get(at)):
                continue
            role = self._columns[at] if entry.role is Role.SCORE else entry.role
            if role in SCORES:
                self._put_score(draft, name, holes.get(at, entry.hole), row, at)
            else:
                self._put_sum(draft, name, role, self._table.spot(row, at), entry.label)

    def _describe(self, draft: Draft, entry: Entry) -> None:
        """Takes the date and the like from the first of a game's rows that has them."""
        for at in self._details:
            if (cell := entry.row.at(at)) is EMPTY:
                continue
            if self._columns[at] is not Role.DATE:
                draft.details.setdefault(self._columns[at], cell)
            elif draft.date is None and cell.word is None:
                above = self.drafts[-1].date if self.drafts else None
                draft.date = above if cell.is_ditto else self._table.spot(entry.row, at)
        if (said := entry.row.at(self._winner).text).casefold() not in _UNMARKED:
            # On a player's own row, the cell may be a mark and not a name.
            said = entry.name[1] if entry.name and said.casefold() in _MARKS else said
            draft.winners.setdefault(said, self._table.spot(entry.row, self._winner))

    def _names_on(self, entry: Entry) -> dict[int, Name]:
        """Gives the name beside each of the row's scores."""
        names: dict[int, Name] = {}
        for score, player in self._beside.items():
            spot, scored = self._table.spot(entry.row, player), self._table.spot(entry.row, score)
            if scored.cell is EMPTY or (entry.role is not Role.SCORE and spot.cell.is_label):
                continue
            if spot.cell is not EMPTY and self.asker.name(spot)[0] not in dict(names.values()):
                names[score] = self.asker.name(spot)
            elif entry.role is Role.SCORE:
                self.asker.ask(spot, f"Whose score is in {scored.in_cell}? It needs its own name.")
        return names

    def _line(self, draft: Draft, name: Name) -> Line:
        if name[0] not in draft.lines:
            self._lines += 1
            if self._lines > 2 * limits.MAX_SEATS:
                raise limits.too_many(limits.MAX_SEATS, "players’ totals")
            draft.lines[name[0]] = Line(name[1])
        return draft.lines[name[0]]

    def _put_score(self, draft: Draft, name: Name, hole: int, row: Row, at: int) -> None:
        """With no `hole`, it is the total of a game of which the file has nothing else."""
        line = self._line(draft, name) if hole else Line(name[1])
        draft.room = max(draft.room, hole)
        score = row.at(at).number
        if score is None or not -MAX_POINTS <= score <= MAX_POINTS:
            score = self._score(self._table.spot(row, at), line, hole)
        for more in self._added.get(at, ()):
            if (points := self._score(self._table.spot(row, more), line, hole)) is not None:
                score = (score or 0) + points
        if score is not None and hole:
            line.scores[hole] = score
        elif score is not None:
            self._line(draft, name).sums.append(Sum(score, MAX_HOLES, self._table.spot(row, at)))

    def _score(self, spot: Spot, line: Line, hole: int) -> int | None:
        cell, most = spot.cell, MAX_POINTS if hole else MAX_TOTAL
        if cell.number is not None and abs(cell.number) <= most:
            return cell.number
        if cell is EMPTY or means_no_score(cell.text):
            line.marks += ((hole, cell.text),) if hole and cell.text else ()
            return None
        if hole and (pair := _WITH_RUNNING_TOTAL.fullmatch(cell.text)):
            score, total = (int(each.replace("−", "-")) for each in pair.groups())
            if sum(line.scores.values()) + score == total:
                return score
        if name_key(line.name) in self._not_players:
            self.reading.left_out.setdefault(name_key(line.name), line.name)
            return None
        likely = likely_number(cell.text)
        if cell.is_formula:
            fault = "is a formula that was saved without its result"
        elif cell.kind is CellType.TEXT and likely and re.search("[OoIl]", cell.text):
            fault = "has a letter in it"
        else:
            fault = f"is beyond {most}" if cell.number else "is not a whole number"
        what = f"{line.name}’s {f'hole {hole}' if hole else 'total'}, in {spot.in_cell}"
        text = f"{what}, is {quoted(cell.text)}, which {fault}. What is the score?"
        self.asker.ask(spot, text, likely)
        return 0

    def _put_sum(self, draft: Draft, name: Name, role: Role, spot: Spot, in_row: str) -> None:
        """Beside scores, a sum is only a check, so a bad one is no cause for a question."""
        cell, line = spot.cell, self._line(draft, name)
        label = in_row or self._table.head(spot.column).text
        after = max(line.scores, default=draft.room) or MAX_HOLES
        if role is Role.HEAD_START:
            # Some write it as the negative number that it adds.
            line.head_start = abs(self._score(spot, line, 0) or 0)
        elif role is Role.EXTRA and cell is not EMPTY:
            where = spot.as_row if in_row else self._table.as_column(spot.column)
            line.extras[where] = Sum(cell.number or 0, after, spot, label)
        elif self._columns[spot.column] is Role.TOTAL and not (line.scores or cell.is_formula):
            self._put_score(draft, name, 0, spot.row, spot.column)
        elif cell.number is not None and abs(cell.number) <= MAX_TOTAL:
            subtotal = label or "Subtotal" if role is Role.SUBTOTAL else ""
            line.sums.append(Sum(cell.number, after, spot, subtotal))
        elif not cell.is_formula and re.search(r"\d|#", cell.text):
            total = f"{line.name}’s total in {spot.in_cell}, {quoted(cell.text)},"
            self.reading.warn(f"{total} cannot be read, and was left out.")

    def _digests(self, draft: Draft, entries: Sequence[Entry], own: list[int]) -> tuple[int, ...]:
        """Digests each row as the file has them, with its headings and the last date."""
        table, tab = self._table, self._table.tab

        def as_written(row: Row) -> Row:
            written = tab.uncorrected.get(row.number)
            return Row(0, written.cells[tab.left : tab.left + table.width]) if written else row

        if date := draft.date or draft.caption.date:
            self._last_date = as_written(date.row).at(date.column).text
        heading = as_written(table.heading or Row(0, []))
        rows = (as_written(entry.row) for entry in entries if entry.role is Role.SCORE)
        # Which letters these are depends on the encoding that is chosen.
        letters = "ascii" if ENCODING in self.reading.assumed else "utf-8"

        def digest(row: Row) -> int:
            cells = ((at, row.at(at).text) for at in own or range(len(row.cells)))
            texts = [f"{heading.at(at).text}={text}" for at, text in cells if text]
            text = "\t".join([self._last_date, str(draft.caption.year), *texts])
            return int.from_bytes(blake2b(text.encode(letters, "ignore"), digest_size=7).digest())

        return tuple(map(digest, rows))
