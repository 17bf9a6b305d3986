"""Decides which of the cards in a photo are the hand, and in what rows and columns."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from scorekeeper.camera.layouts import REACH, GridCell, GridLayout, find_layouts
from scorekeeper.camera.pictures import SQUARE, Points, area, project
from scorekeeper.camera.seen import FACE_DOWN, PhotoOutcome, PhotoReading, SeenCard
from scorekeeper.camera.table import CARD_LENGTH, from_above

_CUT_OFF, _AT_THE_EDGE = -0.15, 0.2
"""With less `clearance` than the first, a card is cut off. Below the second, it is at the edge."""
_PLAINLY_NEARER = 0.4
"""How much nearer the photo's middle a layout must be than a rival, as a share of a card's size.

Several layouts that are about equally near are parts of one larger grid, and none is the hand.
"""
_SMALLEST_GROUP = 3
"""Fewer cards than this may be the draw pile and the discard pile."""


def fit_grid(
    cards: tuple[SeenCard, ...], rows: int, columns: int, size: tuple[int, int]
) -> PhotoReading:
    """Looks for one grid among the cards of a photo whose `size` is (width, height)."""
    if not cards:
        return PhotoReading(PhotoOutcome.NO_CARDS, cards)
    scene = _Scene(cards, size)
    layouts = find_layouts(scene.on_table, rows, columns)
    uncut = [layout for layout in layouts if scene.clearance(layout.members) > _CUT_OFF]
    for first, second in combinations(uncut, 2):
        has_a_whole_one = rows * columns in (len(first.cards), len(second.cards))
        if has_a_whole_one and first.members.isdisjoint(second.members):
            return PhotoReading(PhotoOutcome.TWO_GRIDS, cards)
    for layout in filter(scene.is_aimed_at, layouts):
        if all(scene.prefers(layout, rival) for rival in layouts if rival is not layout):
            grid = tuple(
                tuple(scene.card_in(layout, (row, column)) for column in range(columns))
                for row in range(rows)
            )
            is_face_down = any(card.rank == FACE_DOWN and card.sure for row in grid for card in row)
            return PhotoReading(
                PhotoOutcome.FACE_DOWN if is_face_down else PhotoOutcome.GRID, cards, grid
            )
    return PhotoReading(PhotoOutcome.NO_GRID, cards)


class _Scene:
    """The cards of one photo, both as it shows them and as they lie on the table."""

    def __init__(self, cards: tuple[SeenCard, ...], size: tuple[int, int]) -> None:
        self.cards, self.size = cards, size
        self.in_photo: Points = np.array([[complex(*xy) for xy in card.corners] for card in cards])
        self.to_table = from_above(self.in_photo)
        self.on_table = project(self.to_table, self.in_photo)

    def clearance(self, cards: set[int]) -> float:
        """Gives the least room between these cards and the photo's edge, in sizes of a card."""
        outlines = self.in_photo[list(cards)]
        x, y, (width, height) = outlines.real, outlines.imag, self.size
        room = np.min([x, y, width - x, height - y], axis=(0, 2))
        return float((room / np.sqrt(area(outlines))).min())

    def is_aimed_at(self, layout: GridLayout) -> bool:
        """Says whether no group of other cards is nearer the middle of the photo."""
        others = sorted(
            set(range(len(self.cards))) - layout.members, key=lambda card: self._off_centre({card})
        )
        nearest = set(others[:_SMALLEST_GROUP])
        is_few = len(nearest) < _SMALLEST_GROUP
        return is_few or self._off_centre(layout.members) < self._off_centre(nearest)

    def prefers(self, layout: GridLayout, rival: GridLayout) -> bool:
        """Says whether `layout` is plainly the hand, and `rival` is not."""
        if len(layout.cards) <= len(rival.cards):
            return len(layout.cards) == len(rival.cards) and self._stands_out(layout, rival)
        # A neighbour's cards may fill a grid, while the hand itself has a card that was missed.
        left_out = rival.members - layout.members
        return not left_out or self._off_centre(layout.members) < self._off_centre(rival.members)

    def _stands_out(self, layout: GridLayout, rival: GridLayout) -> bool:
        """Says whether `layout` is the more central, and `rival` is untidy or at the edge."""
        own = self.clearance(layout.members - rival.members)
        theirs = self.clearance(rival.members - layout.members)
        is_at_edge = theirs < _AT_THE_EDGE and own > theirs + (0.25 if theirs < _CUT_OFF else 0.7)
        is_untidy = rival.untidiness > 1.5 * layout.untidiness + 0.03
        lead = self._off_centre(rival.members) - self._off_centre(layout.members)
        card = float(np.sqrt(area(self.in_photo)).mean())
        margin = _PLAINLY_NEARER * card if len(layout.members - rival.members) > 1 else 0
        return (is_at_edge and lead > 0) or (is_untidy and lead > margin)

    def _off_centre(self, cards: set[int]) -> float:
        return float(abs(self.in_photo[list(cards)].mean() - complex(*self.size) / 2))

    def card_in(self, layout: GridLayout, cell: GridCell) -> SeenCard:
        """Gives the card in a cell. It is doubtful if it lies sideways, or shares its spot."""
        spot = layout.lattice.spot(cell)
        near = np.flatnonzero(np.abs(self.on_table.mean(axis=1) - spot) < REACH)
        others = [int(card) for card in near if card not in layout.members]
        if cell in layout.cards:
            card = self.cards[layout.cards[cell]]
            return replace(card, sure=False) if others else card
        if others:
            return replace(self.cards[others[0]], sure=False)
        across = layout.lattice.across / abs(layout.lattice.across)
        outline = spot + (SQUARE.real + 1j * CARD_LENGTH * SQUARE.imag) / 2 * across
        corners = project(np.linalg.inv(self.to_table), outline)
        return SeenCard(tuple((float(at.real), float(at.imag)) for at in corners), None, False)
