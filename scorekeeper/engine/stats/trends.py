"""This module works out the figures behind the charts."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from enum import IntEnum
from itertools import accumulate, count
from typing import NamedTuple

from scorekeeper.engine.scorecard import Scorecard
from scorekeeper.engine.stats.results import Result, played_holes
from scorekeeper.engine.stats.tally import Tally

MOST_POINTS = 24
MOST_BANDS = 14
MOST_STRETCHES = 8
FEWEST_MONTHS = 4
_TAIL = 0.01


class Span(IntEnum):
    """What one point of a trend stands for, in months."""

    GAME = 0
    MONTH = 1
    QUARTER = 3
    YEAR = 12


class Point(NamedTuple):
    """One point of a trend, `step` spans along. `day` is the game's date, or the span's first."""

    step: int
    day: date | None
    average: float
    holes: int


class Trend(NamedTuple):
    span: Span
    points: list[Point]


class Band(NamedTuple):
    """How many holes scored from `low` to `high`."""

    low: int
    high: int
    holes: int


def round_step(span: float, most: int) -> int:
    """Gives the least of 1, 2, 5, 10, 20… that cuts `span` into at most `most` parts."""
    steps = (int(first * 10**power) for power in count() for first in (1, 2, 5))
    return next(step for step in steps if span / step <= most)


def trend(newest_first: Sequence[Result], by_month: Mapping[int | None, Tally]) -> Trend:
    """Gives the average game by game while the history is short, then by month, quarter or year.

    Pass more than `MOST_POINTS` games if there are that many. The month None holds the games
    with no date.
    """
    months = sorted(month for month, tally in by_month.items() if month and tally.holes)
    if len(newest_first) <= MOST_POINTS or len(months) < FEWEST_MONTHS:
        games = [each for each in newest_first if each.tally.holes][:MOST_POINTS][::-1]
        return Trend(
            Span.GAME,
            [
                Point(step, each.played_on, each.tally.points / each.tally.holes, each.tally.holes)
                for step, each in enumerate(games)
            ],
        )
    fitting = (s for s in (Span.MONTH, Span.QUARTER) if months[-1] - months[0] < s * MOST_POINTS)
    span = next(fitting, Span.YEAR)
    points: Counter[int] = Counter()
    holes: Counter[int] = Counter()
    for month in months:
        points[month // span] += by_month[month].points
        holes[month // span] += by_month[month].holes
    return Trend(span, [Point(s, first_day(s * span), points[s] / n, n) for s, n in holes.items()])


def month_of(day: date) -> int:
    """Counts the months from January of the year 0."""
    return day.year * 12 + day.month - 1


def first_day(month: int) -> date:
    return date(month // 12, month % 12 + 1, 1)


class Scored(NamedTuple):
    """What a player scored on one day, or in the month that starts on that day."""

    player_id: int
    day: date
    points: int
    holes: int


class OverTime(NamedTuple):
    """Everyone's average per hole, by player id and then by index into `stretches`.

    A stretch is its first and last day or, if `by_month`, its first and last month.
    """

    by_month: bool
    stretches: list[tuple[date, date]]
    averages: dict[int, dict[int, float]]


def over_time(scored: Collection[Scored], *, by_month: bool) -> OverTime:
    """Averages each player's points over a few stretches of neighbouring days or months.

    A single day's average is mostly luck, so a chart of days would show no trend.
    """
    days = sorted({each.day for each in scored})
    size = math.ceil(len(days) / MOST_STRETCHES) or 1
    stretch_of = {day: n // size for n, day in enumerate(days)}
    points: Counter[tuple[int, int]] = Counter()
    holes: Counter[tuple[int, int]] = Counter()
    for each in scored:
        points[each.player_id, stretch_of[each.day]] += each.points
        holes[each.player_id, stretch_of[each.day]] += each.holes
    averages: dict[int, dict[int, float]] = {}
    for (player_id, stretch), played in sorted(holes.items()):
        averages.setdefault(player_id, {})[stretch] = points[player_id, stretch] / played
    stretches = [(days[n], days[n : n + size][-1]) for n in range(0, len(days), size)]
    return OverTime(by_month, stretches, averages)


def bands(holes_by_score: Mapping[int, int]) -> list[Band]:
    """Sorts the scores into bands of equal width. The two end bands also take any rare outliers."""
    if not holes_by_score:
        return []
    scores = sorted(holes_by_score)
    so_far = list(accumulate(holes_by_score[score] for score in scores))
    low, high = (
        next(score for score, holes in zip(scores, so_far, strict=True) if holes >= so_far[-1] * at)
        for at in (_TAIL, 1 - _TAIL)
    )
    width = round_step(high - low + 1, MOST_BANDS)
    first, last = low // width, high // width
    held: Counter[int] = Counter()
    for score, holes in holes_by_score.items():
        held[min(max(score // width, first), last)] += holes
    return [
        Band(
            min(scores[0], n * width) if n == first else n * width,
            max(scores[-1], (n + 1) * width - 1) if n == last else (n + 1) * width - 1,
            held[n],
        )
        for n in range(first, last + 1)
    ]


class Split(NamedTuple):
    """One hole beside the same hole of the best game. `lead` is how far ahead the player is now."""

    hole: int
    points: int
    best_points: int
    lead: int


def behind_leader(card: Scorecard) -> dict[int, dict[int, int]]:
    """Gives, by seat and hole, how far a player was behind the leader. Hole 0 is the start.

    A player with too few holes is never the leader, and so may be less than 0 behind.
    """
    totals = {
        seat.number: {0: -seat.head_start, **dict(card.running_totals(seat.number))}
        for seat in card.game.seats
    }
    contending = [totals[standing.seat.number] for standing in card.contenders]
    best = {hole: min(own[hole] for own in contending) for hole in contending[0]}
    return {seat: {hole: own[hole] - best[hole] for hole in own} for seat, own in totals.items()}


def splits(card: Scorecard, seat: int, best: Scorecard, best_seat: int) -> list[Split]:
    """Compares the holes played so far with a game of the same length, without head starts."""
    target = {hole.number: score.played_points for hole, score in played_holes(best, best_seat)}
    found, lead = [], 0
    for hole, score in played_holes(card, seat):
        lead += target[hole.number] - score.played_points
        found.append(Split(hole.number, score.played_points, target[hole.number], lead))
    return found
