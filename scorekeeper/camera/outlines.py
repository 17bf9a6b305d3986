"""Finds the outlines of the cards in a photo.

Each of the finder's cells says whether it is well inside the visible part of a card, and gives
that card's whole outline. So a card that is half hidden has its own cells, and its true size.

Points are complex numbers, so any four corners can be written as
`centre + size * (turn * SQUARE + stretch * conj(SQUARE) + taper * ALTERNATE)`. `turn` rotates a
square, `stretch` makes it oblong or slanted, and `taper` adds perspective.

The finder gives these in forms that are the same whichever corner is called the first, so that its
answers do not jump as a card turns. A complex value takes two channels:

| Channels | Hold |
|---|---|
| 0 | The logit of being inside a card |
| 1, 2 | From the cell to the centre, in sizes |
| 3 | The logarithm of the size, over USUAL_SIZE |
| 4, 5 | turn ** 4 |
| 6, 7 | stretch * turn |
| 8, 9 | taper * turn ** 2 |
| 10, 11 | turn ** 2, which only tells the long sides from the short |
"""

from typing import NamedTuple

import numpy as np

from scorekeeper.camera.networks import CELL, COARSEST_CELL, FINDER_SIDE, run_finder
from scorekeeper.camera.pictures import SQUARE, Floats, Photo, Points, area, is_convex, shrink

ALTERNATE = np.array([1, -1, 1, -1])
USUAL_SIZE = 24
STRETCH_GAIN, TAPER_GAIN = 4, 8
"""These two channels are magnified, so that all have about the same range."""

MOST_CARDS = 48
"""Two of the largest grids, with some piles. The limit bounds the time that a photo takes."""

_LEAST_VOTE = 0.2
_LEAST_CONFIDENCE = 0.5
_SAME_CARD = 0.17


class Candidate(NamedTuple):
    """What may be a card. Its confidence is the highest vote of any of its cells, up to 1."""

    outline: Points
    confidence: float


def find_candidates(photo: Photo) -> list[Candidate]:
    """Gives what may be cards, the likeliest first."""
    height, width = photo.shape[:2]
    scale = FINDER_SIDE / max(height, width)
    across, down = max(1, round(width * scale)), max(1, round(height * scale))
    padding = ((0, -down % COARSEST_CELL), (0, -across % COARSEST_CELL), (0, 0))
    answers = run_finder(np.pad(shrink(photo, across, down), padding, mode="edge"))

    votes = (1 + np.tanh(answers[..., 0] / 2)) / 2
    row, column = np.nonzero(votes > _LEAST_VOTE)
    outlines = _decode(answers[row, column], (column + 0.5 + 1j * (row + 0.5)) * CELL)
    return [
        Candidate(outline.real * (width / across) + 1j * outline.imag * (height / down), confidence)
        for outline, confidence in _count_votes(outlines, votes[row, column])
        if is_convex(outline)
    ]


def is_same_card(outline: Points, other: Points) -> bool:
    return bool(_aligned(other[None], outline)[1][0] < _SAME_CARD)


def _decode(answers: Floats, cells: Points) -> Points:
    def pair(channel: int) -> Points:
        return (answers[:, channel] + 1j * answers[:, channel + 1]).astype(complex)[:, None]

    size = USUAL_SIZE * np.exp(answers[:, 3:4])
    turn = np.exp(1j * np.angle(pair(4)) / 4)
    turn[(turn**2 * pair(10).conj()).real < 0] *= 1j
    stretch, taper = pair(6) / turn / STRETCH_GAIN, pair(8) / turn**2 / TAPER_GAIN
    shape = turn * SQUARE + stretch * SQUARE.conj() + taper * ALTERNATE
    outlines: Points = cells[:, None] + size * (pair(1) + shape)
    return outlines


def _count_votes(outlines: Points, votes: Floats) -> list[Candidate]:
    """Averages the outlines that agree, starting from the cell with the highest vote."""
    found: list[Candidate] = []
    while len(found) < MOST_CARDS and votes.max(initial=0) >= _LEAST_CONFIDENCE:
        leader = outlines[votes.argmax()]
        for _ in range(2):
            aligned, distances = _aligned(outlines, leader)
            agree = distances <= max(_SAME_CARD, distances.min())
            leader = np.average(aligned[agree], axis=0, weights=votes[agree])
        found.append(Candidate(leader, float(votes[agree].max())))
        outlines, votes = outlines[~agree], votes[~agree]
    return found


def _aligned(outlines: Points, model: Points) -> tuple[Points, Floats]:
    """Starts each outline at the corner that fits `model` best.

    It also gives each one's mean distance from the model's corners, as a share of its size.
    """
    turned = np.stack([np.roll(outlines, quarters, axis=1) for quarters in range(4)])
    distances = np.abs(turned - model).mean(axis=2) / np.sqrt(abs(area(model)) + 1)
    return turned[distances.argmin(axis=0), np.arange(len(outlines))], distances.min(axis=0)
