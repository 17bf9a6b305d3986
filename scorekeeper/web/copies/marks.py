"""Finds what to mark on the scorecards of two versions of one game."""

from typing import NamedTuple

from scorekeeper.engine import Scorecard


class Marks(NamedTuple):
    """The (hole, seat) of each box that differs, and the seats whose totals differ."""

    boxes: set[tuple[int, int]]
    totals: set[int]


def marks_between(ours: Scorecard, theirs: Scorecard) -> Marks:
    return Marks(
        {box for box, _ in _boxes(ours) ^ _boxes(theirs)},
        {seat for seat, _ in _totals(ours) ^ _totals(theirs)},
    )


def _boxes(card: Scorecard) -> set[tuple[tuple[int, int], object]]:
    """Gives each box with its entry and its points, since either can differ without the other."""
    return {
        ((hole.number, seat.number), (card.game.entry(hole.number, seat), points))
        for hole in card.holes
        for seat in card.game.seats
        if (points := hole.points(seat.number)) is not None
    }


def _totals(card: Scorecard) -> set[tuple[int, int]]:
    return {(each.seat.number, each.total) for each in card.standings}
