"""This module finds who improved most over a period, and which two players were closest."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from scorekeeper.engine.stats.standings import HeadToHead
from scorekeeper.engine.stats.tally import half_up

FEWEST_GAMES_IN_A_HALF, FEWEST_MEETINGS = 2, 3


class GamePoints(NamedTuple):
    """What a player scored in one game."""

    points: int
    holes: int


class Improvement(NamedTuple):
    """A player's average per hole in their first `games` games, and in as many of their last."""

    player_id: int
    games: int
    before: Fraction
    after: Fraction


def most_improved(oldest_first: Mapping[int, Sequence[GamePoints]]) -> Improvement | None:
    """Compares the two halves of each player's games. None if nobody got better."""
    compared = [
        Improvement(player_id, half, _average(games[:half]), _average(games[-half:]))
        for player_id, games in oldest_first.items()
        if (half := len(games) // 2) >= FEWEST_GAMES_IN_A_HALF
    ]
    # The two averages are shown to a tenth, and must differ there too.
    better = (
        each for each in compared if half_up(float(each.after), 1) < half_up(float(each.before), 1)
    )
    return min(better, key=lambda each: each.after - each.before, default=None)


def _average(games: Sequence[GamePoints]) -> Fraction:
    return Fraction(sum(each.points for each in games), sum(each.holes for each in games))


@dataclass(frozen=True)
class Pair(HeadToHead):
    player_id: int
    rival_id: int


def closest_rivalry(pairs: Iterable[Pair]) -> Pair | None:
    """Finds the pair whose games split most evenly. Of two such pairs, the one that met more often.

    It is no rivalry until each has finished ahead of the other.
    """
    rivals = (p for p in pairs if p.ahead >= p.behind > 0 and p.games >= FEWEST_MEETINGS)
    return min(rivals, key=lambda p: ((p.ahead - p.behind) / p.games, -p.games), default=None)
