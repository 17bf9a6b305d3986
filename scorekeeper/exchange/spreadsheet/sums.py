"""These find the sums that people write among their scores with no label."""

from collections.abc import Sequence
from operator import add
from typing import NamedTuple

# One for each player, with 0 for a blank.
Numbers = tuple[int, ...]

_LOOKED_AHEAD = 22
# One hole seldom scores this much.
_HIGH = 40


class BareSum(NamedTuple):
    """`whole`: of all the holes so far. Unless it is `sure`, it could be a hole by chance."""

    whole: bool
    sure: bool = True


def plus(first: Numbers, second: Numbers) -> Numbers:
    return tuple(map(add, first, second))


class SumFinder:
    """This tells unlabelled sums from holes, in one game. Give it each of `rows` as one of them."""

    def __init__(self, rows: Sequence[Numbers]) -> None:
        self._rows = rows
        self._zeros = self.total = self._stretch = (0,) * len(rows[0])
        self.holes: list[Numbers] = []
        self._since = 0
        self._running = False
        # A later sum shows that the game goes on.
        self._goes_on: bool | None = None

    def add_hole(self, at: int) -> int:
        """Gives its number."""
        self.holes.append(row := self._rows[at])
        self.total, self._stretch = plus(self.total, row), plus(self._stretch, row)
        self._since += 1
        self._goes_on = None
        return len(self.holes)

    def add_sum(self, at: int, found: BareSum, before_a_gap: bool = False) -> bool:
        """Says whether it is the game's total."""
        self._running = found.whole and (self._since == 1 or len(self.holes) == 2)
        # After a slip, people add on to what they wrote.
        self.total = self._rows[at] if found.whole else self.total
        self._stretch, self._since = self._zeros, 0
        self._goes_on = self.goes_on(at) if found.whole else None
        return self._goes_on is False or (found.whole and before_a_gap and not self._goes_on)

    def ends_before(self, at: int) -> bool:
        """Whether a gap here ends the game."""
        return len(self.holes) % 9 == 0 < len(self.holes) and not (self._goes_on or self.sum_at(at))

    def sum_at(self, at: int) -> BareSum | None:
        row, holes = self._rows[at], len(self.holes)
        if not holes or not any(row):
            return None
        after_nine = holes % 9 == 0
        expected = after_nine or (self._running and self._since == 1 and holes > 3)
        if row == self.total and (self._runs_on(at) or (self._running and self._since == 1)):
            return BareSum(whole=True)
        sums = [(self.total, True)] if holes > 1 else []
        sums += [(self._stretch, False)] if 1 < self._since < holes else []
        if holes == 18:
            nines = (self.holes[:9], self.holes[9:])
            sums += [(tuple(map(sum, zip(*nine, strict=True))), False) for nine in nines]
        for numbers, whole in sums:
            if row == numbers and (expected or len(row) > 1):
                by_chance = sum(map(bool, row)) * holes < 7 and len(self._rows) % 9 != 1
                if expected or not by_chance:
                    return BareSum(whole)
                return BareSum(whole, sure=False) if len(self._rows) % 9 else None
        slips = (whole for numbers, whole in sums if expected and _mostly(row, numbers))
        return next(map(BareSum, slips), None)

    def _runs_on(self, at: int) -> bool:
        """Whether two more scores follow, each with the sum so far under it."""
        rows = self._rows[at : at + 5]
        steps = (rows[each + 2] == plus(rows[each], rows[each + 1]) for each in (0, 2))
        return len(rows) == 5 and all(steps) and any(rows[1] + rows[3])

    def goes_on(self, at: int) -> bool | None:
        """Whether the sums after the one at `at` count these holes too. None if none tells."""
        stretch, holes, closed = self._zeros, 0, False
        for row in self._rows[at + 1 : at + _LOOKED_AHEAD]:
            total = plus(self.total, stretch)
            if holes and (row == total or _mostly(row, total)):
                return True
            if closed:
                return False
            if holes >= (1 if self._running else 2) and row == stretch and any(row):
                closed = True
            else:
                stretch, holes = plus(stretch, row), holes + 1
        return False if closed or (len(self.holes) == 18 and not self._running) else None


def _mostly(row: Numbers, right: Numbers) -> bool:
    """A sum in which someone has slipped."""
    agreeing = 2 * sum(0 != written == number for written, number in zip(row, right, strict=True))
    return agreeing > len(row) or (agreeing == len(row) and min(row) > _HIGH)
