"""Undoes a photo's perspective, so that the cards lie as they would be seen from above.

All cards are of one size and shape. Nearer cards look larger, which shows how the camera was
tilted. Their mean shape then shows how much the tilt has squashed them. Distances on the table are
in widths of a card.
"""

import numpy as np

from scorekeeper.camera.pictures import Homography, Points, area, project

CARD_LENGTH = 1.45
"""A poker card is 1.4 times as long as it is wide, and a bridge card is 1.56 times."""


def from_above(outlines: Points) -> Homography:
    """Gives the change of perspective from the photo to the table."""
    level = _without_tilt(outlines)
    across, down = axes(project(level, outlines))
    sides = np.concatenate([across, down / CARD_LENGTH])
    vectors = np.array([sides.real, sides.imag])
    squares, directions = np.linalg.eigh(vectors @ vectors.T / len(outlines))
    unstretch = np.eye(3)
    unstretch[:2, :2] = directions / np.sqrt(squares) @ directions.T
    return unstretch @ level


def axes(outlines: Points) -> tuple[Points, Points]:
    """Gives each card's short and long side, as vectors."""
    first, second, third, fourth = outlines.T
    return (second - first + third - fourth) / 2, (fourth - first + third - second) / 2


def _without_tilt(outlines: Points) -> Homography:
    # On a flat table, the cube root of a card's area is a linear function of where it is seen.
    middle, unit = outlines.mean(), np.sqrt(np.median(area(outlines)))
    centres = (outlines.mean(axis=1) - middle) / unit
    sizes = np.cbrt(area(outlines) / unit**2)
    terms = np.column_stack([centres.real, centres.imag, np.ones(len(centres))])
    # The damping settles the tilt across a single row, which the areas do not show.
    damping = np.diag([0.03, 0.03, 0])
    weights = np.ones(len(sizes))
    for _ in range(4):
        plane = np.linalg.solve(terms.T * weights @ terms + damping, terms.T * weights @ sizes)
        weights = 1 / (1 + ((terms @ plane - sizes) / 0.04) ** 2)
    centring = np.array([[1, 0, -middle.real], [0, 1, -middle.imag], [0, 0, unit]])
    corners = (outlines - middle) / unit
    if (plane[0] * corners.real + plane[1] * corners.imag + plane[2]).min() < 0.1:
        # No table could put a card beyond its horizon, so these sizes say nothing of a tilt.
        return centring
    untilt: Homography = np.array([[1, 0, 0], [0, 1, 0], plane]) @ centring
    return untilt
