"""Finds the totals and subtotals that people write among their scores with no label."""

from collections.abc import Sequence
from operator import add

from scorekeeper.exchange.reading import SUM_ROWS, Reading
from scorekeeper.exchange.spreadsheet.layout import ColumnRole
from scorekeeper.wording.basics import capital

# One row's numbers: one for each player, with 0 for a blank.
Numbers = tuple[int, ...]

_SUM_OR_HOLE = {"subtotals": "A sum of the scores before it", "holes": "A hole like any other"}
_ROWS_LOOKED_AHEAD = 22
# Fewer numbers than this can add up by chance.
_TOO_MANY_FOR_CHANCE = 6


def plus(first: Numbers, second: Numbers) -> Numbers:
    return tuple(map(add, first, second))


class SumFinder:
    """Tells the sums from the holes. Call `take` once for each of the `rows`, in order."""

    def __init__(self, rows: Sequence[Numbers], reading: Reading) -> None:
        self._rows, self._reading, self._taken = rows, reading, 0
        self._zeros = (0,) * len(rows[0])
        self._has_sums = False
        self.start_game()

    def start_game(self) -> None:
        self.holes: list[Numbers] = []
        # The stretch is the holes since the last sum.
        self._total = self._stretch = self._zeros
        # Whether the last row was the sum of all the game's holes.
        self.is_summed_up = False

    @property
    def rows_left(self) -> int:
        return len(self._rows) - self._taken

    def take(self, where: str, is_total: bool = False) -> ColumnRole:
        """Returns SCORE if the next row is a hole, or else SUBTOTAL. `where` names the row."""
        row = self._rows[self._taken]
        is_sum = is_total or self._is_sum(row, where)
        self._taken += 1
        self.is_summed_up = is_total or (is_sum and _nearly(row, self._total))
        if is_sum:
            self._stretch, self._has_sums = self._zeros, True
            # People add on to the sum that they wrote, even if it was wrong.
            self._total = row if self.is_summed_up else self._total
            return ColumnRole.SUBTOTAL
        self.holes.append(row)
        self._total, self._stretch = plus(self._total, row), plus(self._stretch, row)
        return ColumnRole.SCORE

    def next_sum_includes_these(self) -> bool:
        """Whether a sum soon follows that includes the holes so far, so that the game goes on."""
        if self._is_one_of_the_sums(self._rows[self._taken]):
            return True
        total, stretch = self._total, self._zeros
        for row in self._rows[self._taken : self._taken + _ROWS_LOOKED_AHEAD]:
            if _nearly(row, total):
                return True
            # The back nine's subtotal may stand before the total.
            if row != stretch:
                total, stretch = plus(total, row), plus(stretch, row)
        return False

    def _is_sum(self, row: Numbers, where: str) -> bool:
        """Whether the row is a sum. If it may be one only by chance, the person is asked."""
        holes = len(self.holes)
        is_due = holes > 1 and (holes % 9 == 0 or self._has_sums)
        if self._is_one_of_the_sums(row):
            if is_due or sum(map(bool, row)) * holes >= _TOO_MANY_FOR_CHANCE:
                return True
            # A running total under the first hole repeats it, and then others follow.
            later = self._rows[self._taken + 1 : self._taken + 3]
            if len(later) == 2 and any(later[0]) and plus(row, later[0]) == later[1]:
                return True
            if holes == 1 or len(row) == 1:
                return False
        elif not (holes > 2 and any(_nearly(row, sums) for sums in self._possible_sums())):
            return False
        elif is_due or self.rows_left == 1:
            return True
        text = f"{capital(where)} has no label, and looks like a sum. Is it a sum or a hole?"
        return self._reading.choose(SUM_ROWS, text, _SUM_OR_HOLE) == "subtotals"

    def _is_one_of_the_sums(self, row: Numbers) -> bool:
        return any(row) and row in self._possible_sums()

    def _possible_sums(self) -> list[Numbers]:
        """Returns each sum that could be written next: of all holes, the stretch, or a nine."""
        sums = [self._total]
        if self.holes and self._stretch != self.holes[-1]:
            sums.append(self._stretch)
        if len(self.holes) == 18:
            nines = (self.holes[:9], self.holes[9:])
            sums += [tuple(map(sum, zip(*nine, strict=True))) for nine in nines]
        return sums


def _nearly(row: Numbers, sums: Numbers) -> bool:
    """Whether the row is these sums, perhaps with a mistake.

    Most of its numbers must be right. Half is enough if they are all too high for one hole.
    """
    right = sum(written == due and due != 0 for written, due in zip(row, sums, strict=True))
    return row == sums or right * 2 > len(row) or (right * 2 == len(row) and min(row) > 40)
