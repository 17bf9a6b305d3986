"""Lists the ways in which some of the cards on a table make a grid of a given size."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from scorekeeper.camera.pictures import Points, cross
from scorekeeper.camera.table import CARD_LENGTH, axes

MOST_GAPS = 2
REACH = 0.5
"""How far a card may lie from its spot, in widths of a card."""

_MOST_CROOKED = np.radians(35)
_MOST_SKEWED = np.radians(18)
_WIDEST_STEP = 2.7
_NARROWEST_STEP = 0.65
"""A step goes from one card's centre to the next. It is in card widths across, or lengths down."""

GridCell = tuple[int, int]
"""A row and a column."""


@dataclass(frozen=True, slots=True)
class Lattice:
    """Evenly spaced spots on the table."""

    origin: complex
    across: complex
    down: complex

    def spot(self, cell: GridCell) -> complex:
        return self.origin + cell[0] * self.down + cell[1] * self.across

    def locate(self, points: Points) -> Points:
        """Gives each point as `column + row * 1j`, unrounded."""
        offsets, across, down = points - self.origin, np.array(self.across), np.array(self.down)
        located = (cross(offsets, down) + 1j * cross(across, offsets)) / cross(across, down)
        return np.asarray(located, dtype=complex)


@dataclass(frozen=True, slots=True)
class GridLayout:
    """One way to see a grid. `cards` has the index of the card in each cell that is no gap."""

    cards: dict[GridCell, int]
    lattice: Lattice
    untidiness: float
    """The root mean square of the cards' distances from their spots, in widths of a card."""

    @property
    def members(self) -> set[int]:
        return set(self.cards.values())


def find_layouts(outlines: Points, rows: int, columns: int) -> list[GridLayout]:
    """Lists the grids that these outlines, as seen from above, can make.

    Where the same cards make a grid in several ways, only the tidiest is kept.
    """
    search = _Search(outlines, rows, columns)
    tried: set[frozenset[tuple[GridCell, int]]] = set()
    tidiest: dict[frozenset[int], GridLayout] = {}
    for cards, lattice in search.first_guesses():
        if (guess := frozenset(cards.items())) not in tried:
            tried.add(guess)
            layout = search.settle(cards, lattice)
            if layout:
                members = frozenset(layout.members)
                if members not in tidiest or layout.untidiness <= tidiest[members].untidiness:
                    tidiest[members] = layout
    return list(tidiest.values())


class _Search:
    """Guesses lattices from the spacing of the cards, and then fits each guess to them."""

    def __init__(self, outlines: Points, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.centres: Points = outlines.mean(axis=1)
        long_sides = axes(outlines)[1]
        self.headings: Points = long_sides / np.abs(long_sides)
        self.fewest = rows * columns - min(MOST_GAPS, rows * columns // 3)

    def first_guesses(self) -> Iterator[tuple[dict[GridCell, int], Lattice]]:
        """Gives rough grids for `settle` to improve.

        For each card, it takes the spacing from that card's neighbours, and then tries the card in
        every cell of the grid.
        """
        for centre, heading in zip(self.centres, self.headings, strict=True):
            # Down is toward the bottom of the photo, or toward its right if the grid is sideways.
            down = heading if heading.imag + heading.real / 2 > 0 else -heading
            steps = (self._steps(centre, -1j * down), self._steps(centre, down * CARD_LENGTH))
            for lattice in (Lattice(centre, *pair) for pair in product(*steps)):
                if cross(np.array(lattice.across), np.array(lattice.down)) < 0.3:
                    continue
                near = self._cards_on(lattice)
                for top, left in product(range(self.rows), range(self.columns)):
                    cards = self._window(near, top, left)
                    if len(cards) >= self.fewest * 0.7:
                        yield cards, lattice

    def settle(self, cards: dict[GridCell, int], lattice: Lattice) -> GridLayout | None:
        """Fits the lattice to the cards, and the cards to the lattice, and checks the result."""
        for _ in range(3):
            lattice = self._fitted(cards, lattice)
            before, cards = cards, self._window(self._cards_on(lattice), 0, 0)
            if cards == before or not cards:
                break
        if len(cards) < self.fewest or not self._is_grid(cards, lattice):
            return None
        errors = [abs(self.centres[card] - lattice.spot(cell)) for cell, card in cards.items()]
        return GridLayout(cards, lattice, float(np.sqrt(np.mean(np.square(errors)))))

    def _steps(self, centre: complex, side: complex) -> list[complex]:
        """Guesses the step from one card to the next, in the direction of one of its sides."""
        offsets = (self.centres - centre) / side
        steps = []
        for ahead in (offsets, -offsets):
            in_line = ahead[(ahead.real > _NARROWEST_STEP) & (abs(ahead.imag) < 0.45 * ahead.real)]
            if len(in_line):
                nearest = in_line[np.abs(in_line).argmin()]
                steps += [nearest / apart for apart in (1, 2) if apart == 1 or abs(nearest) > 1.9]
        return [step * side for step in steps if abs(step) < _WIDEST_STEP] or [1.2 * side]

    def _cards_on(self, lattice: Lattice) -> dict[GridCell, int]:
        """Gives the nearest card to each spot, of those that are within reach and lie straight."""
        if cross(np.array(lattice.across), np.array(lattice.down)) <= 0:
            return {}
        cells = lattice.locate(self.centres).round()
        spots = lattice.origin + cells.real * lattice.across + cells.imag * lattice.down
        distances = np.abs(self.centres - spots)
        down = lattice.down if self.rows > self.columns else 1j * lattice.across
        is_straight = abs((self.headings / down).real) * abs(down) > np.cos(_MOST_CROOKED)
        return {
            (int(cells[card].imag), int(cells[card].real)): int(card)
            for card in np.argsort(-distances)
            if distances[card] < REACH and is_straight[card]
        }

    def _window(self, cards: dict[GridCell, int], top: int, left: int) -> dict[GridCell, int]:
        """Keeps the cards of the grid in which cell (0, 0) becomes (top, left)."""
        return {
            (row + top, column + left): card
            for (row, column), card in cards.items()
            if 0 <= row + top < self.rows and 0 <= column + left < self.columns
        }

    def _fitted(self, cards: dict[GridCell, int], guess: Lattice) -> Lattice:
        """Fits a lattice by least squares. `guess` gives any spacing that the cards do not show."""
        terms = np.array([(1, column, row) for row, column in cards], dtype=float)
        prior = np.array([0, guess.across, guess.down]) * 0.001
        normal = terms.T @ terms + np.diag([0, 0.001, 0.001])
        solved = np.linalg.solve(normal, terms.T @ self.centres[list(cards.values())] + prior)
        origin, across, down = map(complex, solved)
        if self.rows == 1:
            down = 1j * across / abs(across) * 1.2 * CARD_LENGTH
        elif self.columns == 1:
            across = -1j * down / abs(down) * 1.2
        return Lattice(origin, across, down)

    def _is_grid(self, cards: dict[GridCell, int], lattice: Lattice) -> bool:
        rows, columns = ({cell[axis] for cell in cards} for axis in (0, 1))
        # With an outer row or column missing, nothing says on which side it was.
        has_all_sides = {0, self.rows - 1} <= rows and {0, self.columns - 1} <= columns
        steps = (abs(lattice.across), abs(lattice.down) / CARD_LENGTH)
        is_spaced = min(steps) > _NARROWEST_STEP and max(steps) < _WIDEST_STEP
        is_square = abs(np.angle(lattice.down / lattice.across) - np.pi / 2) < _MOST_SKEWED
        return has_all_sides and is_spaced and is_square and not self._has_intruder(cards, lattice)

    def _has_intruder(self, cards: dict[GridCell, int], lattice: Lattice) -> bool:
        """Says whether another card lies between the grid's spots."""
        located = lattice.locate(np.delete(self.centres, list(cards.values())))
        is_inside = (abs(located.real - (self.columns - 1) / 2) < self.columns / 2 - 0.2) & (
            abs(located.imag - (self.rows - 1) / 2) < self.rows / 2 - 0.2
        )
        offsets = located - located.round()
        distances = np.abs(offsets.real * lattice.across + offsets.imag * lattice.down)
        return bool((is_inside & (distances >= REACH)).any())
