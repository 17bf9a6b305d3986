"""The results of reading a photo."""

from dataclasses import dataclass
from enum import Enum

from scorekeeper.engine.cards import UNKNOWN, Card, Grid

FACE_DOWN = "face down"


@dataclass(frozen=True, slots=True)
class SeenCard:
    """A card in a photo, or the spot where a grid's card should be and none was found."""

    corners: tuple[tuple[float, float], ...]
    """Four (x, y) in the photo's pixels, clockwise. The first two are the ends of a short side.

    They may lie outside the photo, or under another card.
    """

    rank: str | None
    """A standard deck's rank as the engine writes it, JOKER, FACE_DOWN, or None if not found."""

    sure: bool
    """If this is False, `rank` is a guess and the player must be asked. No joker is sure."""

    @property
    def card(self) -> Card:
        """The engine's card, which never has a suit. It is UNKNOWN if no face was seen."""
        return UNKNOWN if self.rank is None or self.rank == FACE_DOWN else Card(self.rank)


class PhotoOutcome(Enum):
    """Whether a photo shows a hand, or why it does not."""

    GRID = "grid"
    """There is one grid. Some of its cards may be doubtful, and one or two may be missing."""

    FACE_DOWN = "face down"
    """There is one grid, but a card of it is face down."""

    TWO_GRIDS = "two grids"
    """There is more than one whole grid."""

    NO_GRID = "no grid"
    """There are cards, but they are too few, too many, or not in such rows and columns."""

    NO_CARDS = "no cards"


@dataclass(frozen=True, slots=True)
class PhotoReading:
    """A photo, read for a grid of a given size."""

    outcome: PhotoOutcome

    cards: tuple[SeenCard, ...]
    """Every card that was seen, in the grid or not."""

    rows: tuple[tuple[SeenCard, ...], ...] = ()
    """The grid's cards. It is empty unless the outcome is GRID or FACE_DOWN."""

    @property
    def grid(self) -> Grid | None:
        """The hand, guesses included, or None unless the outcome is GRID."""
        if self.outcome is not PhotoOutcome.GRID:
            return None
        return Grid(tuple(seen.card for row in self.rows for seen in row), len(self.rows[0]))
