"""This module tells whether the lead on a leaderboard is more than luck."""

import math
from typing import NamedTuple

from scorekeeper.engine.stats.leaderboard import Contender, Leaderboard, Measure
from scorekeeper.engine.stats.tally import Tally

FEWEST_GAMES = 5
# Luck puts one of two equal players this many standard errors ahead about 6 times in 100.
# Among more players it is rarer, since the leader must be that far ahead of them all.
CLEAR_LEAD = 1.85


class Lead(NamedTuple):
    """Who is in first place by average or by wins. `rivals` counts the others who have a place."""

    measure: Measure
    leaders: list[Contender]
    rivals: int
    has_few_games: bool
    is_clear: bool


def lead(board: Leaderboard) -> Lead | None:
    """Judges a leaderboard that is ranked by average or by wins. None if nobody has a place."""
    if not board.placed:
        return None
    first, *others = board.placed
    is_ahead = _is_ahead_by_wins if board.measure is Measure.WINS else _is_ahead_by_average
    has_few_games = first.games(board.measure) < FEWEST_GAMES
    is_clear = (
        bool(others)
        and not has_few_games
        and all(is_ahead(first.tally, other.tally) for other in others)
    )
    rivals = len(board.placed) - len(board.leaders)
    return Lead(board.measure, board.leaders, rivals, has_few_games, is_clear)


def _is_ahead_by_average(leader: Tally, rival: Tally) -> bool:
    # The wider spread is used for both, since a few holes may all be alike by chance.
    spread = max(leader.spread or 0, rival.spread or 0)
    error = spread * math.sqrt(1 / leader.holes + 1 / rival.holes)
    return rival.points / rival.holes - leader.points / leader.holes > CLEAR_LEAD * error


def _is_ahead_by_wins(leader: Tally, rival: Tally) -> bool:
    # Moving half a win from the leader to the rival is the usual continuity correction for counts.
    gap = (leader.wins - 0.5) / leader.expected_wins - (rival.wins + 0.5) / rival.expected_wins
    return gap > CLEAR_LEAD * math.sqrt(1 / leader.expected_wins + 1 / rival.expected_wins)
