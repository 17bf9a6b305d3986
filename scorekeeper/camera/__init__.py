"""Reads playing cards from a photo, with NumPy alone.

    reading = read_photo(photo, rules.rows, rules.columns)
    if reading.outcome is PhotoOutcome.GRID:
        to_ask = [card for row in reading.rows for card in row if not card.sure]

A photo is an upright RGB array of uint8, of shape (height, width, 3). Shrink it to LONGEST_SIDE
first: a larger one is read no better, and more slowly. Suits are not read.

| Module | Job |
|---|---|
| `seen` | The results |
| `outlines` | Finds the cards |
| `cards` | Reads each card |
| `networks` | Runs the two networks that `training/` makes |
| `pictures` | Shrinks a photo, and cuts a card out of it |
| `table` | Undoes the perspective |
| `layouts` | Lists the ways in which the cards make a grid |
| `grids` | Chooses one of those ways, or says why there is none |

Importing this package does not import NumPy, which a phone loads only for its first photo.
"""

from typing import TYPE_CHECKING

from scorekeeper.camera.seen import FACE_DOWN, PhotoOutcome, PhotoReading, SeenCard

if TYPE_CHECKING:
    from scorekeeper.camera.pictures import Photo

__all__ = ["FACE_DOWN", "LONGEST_SIDE", "PhotoOutcome", "PhotoReading", "SeenCard", "read_photo"]

LONGEST_SIDE = 1024


def read_photo(photo: "Photo", rows: int, columns: int) -> PhotoReading:
    """Reads every card in a photo, and looks among them for one grid of this size.

    A column runs along the cards' long sides. Cards look the same upside down, so a grid that was
    photographed from across the table is given upside down. No preset scores that differently.

    Raises ValueError if `photo` is not an RGB array of uint8.
    """
    from scorekeeper.camera.cards import see_cards
    from scorekeeper.camera.grids import fit_grid

    cards = see_cards(photo)
    return fit_grid(cards, rows, columns, (photo.shape[1], photo.shape[0]))
