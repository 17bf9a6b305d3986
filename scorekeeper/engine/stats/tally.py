"""These figures add up over games. Each field is also a column of the `results` table."""

import math
from collections.abc import Iterable
from typing import NamedTuple, TypeVar


def half_up(value: float, decimals: int = 0) -> float:
    """Rounds as people do: 6.25 to 6.3, and −2.5 to −2. Python's `round` goes to the even digit."""
    scale = 10.0**decimals
    # The inner rounding takes off a float's error, which leaves 1.005 just below its half.
    return math.floor(round(value * scale, 6) + 0.5) / scale


class Tally(NamedTuple):
    """A player's games, wins and points, in one game or summed over many.

    A *contest* is a game that could be won: played to its end, and not alone. `wins` includes
    `shared_wins`. `holes` and `points` leave out holes away and head starts.
    """

    games: int = 0
    contests: int = 0
    wins: int = 0
    shared_wins: int = 0
    # A game that was imported as totals only has no holes.
    games_with_holes: int = 0
    holes: int = 0
    points: int = 0
    # The games in which the player came after the others for playing under half the holes.
    too_few_holes: int = 0
    # Each contest adds the chance of winning it by luck alone: a quarter at a table of four,
    # or a half if two of the four shared the win.
    expected_wins: float = 0
    # The sum of each hole's points squared, from which the spread is worked out.
    squares: float = 0

    @property
    def average(self) -> float | None:
        return self.points / self.holes if self.holes else None

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.contests if self.contests else None

    @property
    def wins_against_expected(self) -> float | None:
        return self.wins / self.expected_wins if self.contests else None

    @property
    def spread(self) -> float | None:
        """The standard deviation of the holes' points. The lower it is, the steadier the player."""
        if self.holes < 2:
            return None
        return math.sqrt(max(self.squares - self.points**2 / self.holes, 0) / (self.holes - 1))


class HandCounts(NamedTuple):
    """What happened in a player's hands, in one game or summed over many."""

    # The hands entered as cards under rules that have matches, and the matches in them.
    grids: int = 0
    matches: int = 0
    # The holes with other players on which we know who went out, and those where this player did.
    outs_known: int = 0
    outs: int = 0
    # How many points they scored above the mean of the others on those holes, penalties included.
    above_when_out: float = 0
    above_when_not_out: float = 0
    # The times that they went out under a rule with a penalty, paid it, and what it cost in all.
    outs_at_risk: int = 0
    outs_punished: int = 0
    penalty_points: int = 0
    # The hands entered as cards under rules that give the queen of spades a value of her own,
    # and those in which she counted.
    queen_grids: int = 0
    queens: int = 0

    @property
    def not_outs(self) -> int:
        return self.outs_known - self.outs

    @property
    def gap_when_out(self) -> float | None:
        """Their points a hole above the others when they went out. Below zero is better."""
        return self.above_when_out / self.outs if self.outs else None

    @property
    def gap_when_not_out(self) -> float | None:
        return self.above_when_not_out / self.not_outs if self.not_outs else None


Sums = TypeVar("Sums", Tally, HandCounts)


def summed(kind: type[Sums], parts: Iterable[Sums]) -> Sums:
    return kind(*map(sum, zip(*parts, strict=True)))
