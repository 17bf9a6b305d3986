"""A draft is one game as the sheet has it, before it is dated and checked."""

import datetime
from dataclasses import dataclass, field
from itertools import chain

from scorekeeper.engine import Adjustment
from scorekeeper.engine.limits import MAX_HOLES
from scorekeeper.exchange.export import ENDED_EARLY, IN_PROGRESS
from scorekeeper.exchange.spreadsheet.captions import Caption
from scorekeeper.exchange.spreadsheet.cells import EMPTY, Cell, Spot
from scorekeeper.exchange.spreadsheet.layout import ColumnRole


@dataclass(slots=True)
class WrittenSum:
    """A total, a subtotal or an extra such as a penalty, as the sheet has it."""

    value: int
    after_hole: int
    spot: Spot
    # A total has no label.
    label: str = ""


@dataclass(slots=True)
class PlayerScores:
    """What the sheet has for one player in one game."""

    name: str
    # By hole.
    scores: dict[int, int] = field(default_factory=dict)
    sums: list[WrittenSum] = field(default_factory=list)
    # Penalties and the like, by the words that name their row or column in a message.
    extras: dict[str, list[WrittenSum]] = field(default_factory=dict)
    head_start: int = 0
    # Each hole that has text such as "-" or "x" for a score, with that text.
    marks: tuple[tuple[int, str], ...] = ()
    # The holes whose blanks `checks.read_blanks` took for 0.
    blanks_read_as_zero: tuple[int, ...] = ()
    # The place that our own export gives.
    place: int | None = None

    @property
    def written_total(self) -> WrittenSum | None:
        """The last total that the sheet gives, if any."""
        return next((each for each in reversed(self.sums) if not each.label), None)

    @property
    def stated_total(self) -> int | None:
        """The value of `written_total`."""
        return written.value if (written := self.written_total) else None

    @property
    def shortfall(self) -> int | None:
        """How far the holes fall short of the written total. It is None if there is no total."""
        total = self.stated_total
        return None if total is None else total + self.head_start - sum(self.scores.values())

    @property
    def total(self) -> int:
        """The total before any head start is taken off. A written total is after that."""
        stated = None if self.scores else self.stated_total
        return sum(self.scores.values()) if stated is None else stated + self.head_start


@dataclass(slots=True, eq=False)
class Draft:
    """One game's scores, with what the sheet says about that game."""

    start: Spot
    caption: Caption
    # A digest of each of the game's rows, by which a later import knows them again.
    row_digests: tuple[int, ...] = ()
    # By `name_key`.
    players: dict[str, PlayerScores] = field(default_factory=dict)
    # The game's cell in the Date column, and the day that `dating` settles on.
    date: Spot | None = None
    day: datetime.date | None = None
    details: dict[ColumnRole, Cell] = field(default_factory=dict)
    # The first and last holes that have a row or a column, even if nobody played them.
    first_on_sheet: int = 0
    holes_on_sheet: int = 0
    # Each different text in the game's Winner column.
    winners: dict[str, Spot] = field(default_factory=dict)
    # By hole and `name_key`.
    adjustments: dict[tuple[int, str], Adjustment] = field(default_factory=dict)
    # Those who were taken out of `players`. The game's import key still counts them.
    left_out: tuple[PlayerScores, ...] = ()
    # The holes that our own export says are not in the totals.
    uncounted_holes: tuple[int, ...] = ()

    @property
    def last_hole(self) -> int:
        """The last hole that has a score. It is 0 if the sheet has only totals."""
        return max((max(player.scores, default=0) for player in self.players.values()), default=0)

    @property
    def in_words(self) -> str:
        return f"The game at {self.start.row_name}"

    @property
    def length(self) -> int:
        """The number of holes that a Holes column gives, or 0."""
        length = self.detail(ColumnRole.LENGTH).number or 0
        return length if 1 <= length <= MAX_HOLES else 0

    @property
    def status(self) -> str:
        """The text of the Status column. A game that has one is taken to be from our export."""
        return self.detail(ColumnRole.STATUS).text.lower()

    @property
    def is_unfinished(self) -> bool:
        return self.status in (ENDED_EARLY, IN_PROGRESS)

    def detail(self, role: ColumnRole) -> Cell:
        return self.details.get(role, EMPTY)

    def count_holes_from_one(self) -> None:
        """Renumbers the holes of a sheet that counts on from game to game."""
        if (before := self.first_on_sheet - 1) <= 0:
            return
        self.holes_on_sheet -= before
        for player in (*self.players.values(), *self.left_out):
            player.scores = {hole - before: score for hole, score in player.scores.items()}
            player.marks = tuple((hole - before, mark) for hole, mark in player.marks)
            for written in chain(player.sums, *player.extras.values()):
                written.after_hole -= before

    def leave_out(self, key: str) -> None:
        self.left_out += (self.players.pop(key),)
