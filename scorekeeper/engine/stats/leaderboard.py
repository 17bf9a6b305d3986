"""This module ranks players by their figures."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.engine.stats.results import Result
from scorekeeper.engine.stats.tally import Tally, summed

# However much others have played, this many games and holes are enough to be ranked.
MOST_GAMES_ASKED, MOST_HOLES_ASKED = 10, 27
FORM_GAMES = 5


class Measure(StrEnum):
    AVERAGE = "average"
    WINS = "wins"
    HANDICAP = "handicap"
    STEADINESS = "steadiness"
    FORM = "form"


class Contender(NamedTuple):
    """A player's figures.

    A player who is not `listed` is left off the leaderboard, but their games still count towards
    how many the others need.
    """

    player_id: int
    tally: Tally
    handicap: float | None = None
    form: float | None = None
    listed: bool = True

    def figure(self, measure: Measure) -> float | None:
        return {
            Measure.AVERAGE: self.tally.average,
            Measure.WINS: self.tally.wins_against_expected,
            Measure.HANDICAP: self.handicap,
            Measure.STEADINESS: self.tally.spread,
            Measure.FORM: self.form,
        }[measure]

    def games(self, measure: Measure) -> int:
        """Counts the games that a measure can use."""
        return self.tally.contests if measure is Measure.WINS else self.tally.games_with_holes


class LeaderboardEntry(NamedTuple):
    """`place` is None for a player who has not yet played enough."""

    place: int | None
    player: Contender


class Leaderboard(NamedTuple):
    """`entries` run from the best down. To get a place, a player needs `games` and `holes`."""

    measure: Measure
    entries: list[LeaderboardEntry]
    games: int
    holes: int

    @property
    def placed(self) -> list[Contender]:
        return [player for place, player in self.entries if place]

    @property
    def leaders(self) -> list[Contender]:
        return [player for place, player in self.entries if place == 1]

    @property
    def waiting(self) -> list[Contender]:
        return [player for place, player in self.entries if not place]


def recent_form(newest_first: Iterable[Result]) -> float | None:
    """Gives the average per hole over a player's last few games that have holes."""
    tallies = [each.tally for each in newest_first if each.tally.holes]
    return summed(Tally, tallies[:FORM_GAMES]).average


def usual_measure(players: Sequence[Contender]) -> Measure:
    """Gives the average, or wins if most games are known only by their totals."""
    everyone = summed(Tally, (each.tally for each in players))
    return Measure.WINS if 2 * everyone.games_with_holes < everyone.games else Measure.AVERAGE


def leaderboard(
    players: Sequence[Contender], measure: Measure | None = None, fewest_games: int | None = None
) -> Leaderboard:
    """Ranks the players. Those who are level stay in the order given.

    To be ranked, a player needs half as many games and a fifth as many holes as the most active
    player, so that a few lucky games do not top the table. A season's own `fewest_games` replaces
    that rule.
    """
    measure = measure or usual_measure(players)
    most_games = max((each.games(measure) for each in players), default=0)
    most_holes = max((each.tally.holes for each in players), default=0)
    games = fewest_games or min(math.ceil(most_games / 2), MOST_GAMES_ASKED)
    asks_holes = measure is not Measure.WINS and not fewest_games
    holes = min(most_holes // 5, MOST_HOLES_ASKED) if asks_holes else 0

    ranked, waiting = list[Contender](), list[Contender]()
    listed = (each for each in players if each.listed)
    for player in sorted(listed, key=lambda each: _sort_key(each, measure)):
        has_enough = player.games(measure) >= games and player.tally.holes >= holes
        (ranked if has_enough and player.figure(measure) is not None else waiting).append(player)
    keys = [_sort_key(each, measure) for each in ranked]
    # Players with equal keys share the place of the first of them.
    entries = [
        LeaderboardEntry(bisect_left(keys, key) + 1, player)
        for key, player in zip(keys, ranked, strict=True)
    ]
    entries += [LeaderboardEntry(None, player) for player in waiting]
    return Leaderboard(measure, entries, games, holes)


def _sort_key(player: Contender, measure: Measure) -> tuple[bool, float]:
    """Gives a key that sorts the best first."""
    figure = player.figure(measure)
    if figure is None:
        return True, math.inf
    # Rounding takes off a float's error, so that equal figures share a place.
    figure = round(figure, 9)
    if measure is Measure.WINS:
        return False, -figure
    always_too_few_holes = player.tally.too_few_holes == player.tally.games
    return always_too_few_holes, figure
