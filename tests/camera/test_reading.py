"""Reads drawn photos with the trained networks."""

import subprocess
import sys

import numpy as np
import pytest

from scorekeeper.camera import PhotoOutcome, read_photo
from tests.camera.photos import draw_photo, lay_out
from tests.running import ROOT


def read(grid, rows=2, columns=3, **view):
    return read_photo(np.asarray(draw_photo(grid, **view)), rows, columns)


def doubtful(reading):
    cards = [card for row in reading.rows for card in row]
    return [position for position, card in enumerate(cards) if not card.sure]


def test_every_rank_is_read_in_the_largest_grid():
    grid = "A 2 3 4 5 / 6 7 8 9 10 / J Q K 6 9 / K Q J 10 A"
    reading = read(grid, 4, 5, tilt=15)
    assert str(reading.grid) == grid
    assert doubtful(reading) == []


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ({"turn": 20, "tilt": 50}, "7 2 K / 7 Q A"),
        ({"turn": 180, "tilt": 30}, "A Q 7 / K 2 7"),
        ({"turn": -90, "size": (768, 1024)}, "7 2 K / 7 Q A"),
        ({"size": (480, 360)}, "7 2 K / 7 Q A"),
        ({"size": (2400, 1800)}, "7 2 K / 7 Q A"),
        ({"beside": [("5", 3.1, 0.4)]}, "7 2 K / 7 Q A"),
    ],
)
def test_a_hand_is_read_however_it_is_photographed(view, expected):
    reading = read("7 2 K / 7 Q A", **view)
    assert str(reading.grid) == expected
    assert doubtful(reading) == []


def test_a_card_is_outlined_where_it_lies():
    (card,) = read("8", 1, 1, turn=30, tilt=40).cards
    ((_, outline),) = lay_out("8", turn=30, tilt=40)
    corners = np.array([complex(*corner) for corner in card.corners])
    error = min(np.abs(np.roll(corners, turn) - outline).max() for turn in (0, 2))
    assert error < abs(outline[1] - outline[0]) * 0.05


def test_a_joker_is_read_but_never_sure():
    reading = read("7 2 K / 7 * A")
    assert str(reading.grid) == "7 2 K / 7 * A"
    assert doubtful(reading) == [4]


def test_a_card_that_cannot_be_read_and_a_missing_one_are_doubtful():
    reading = read("7 ? K / _ 3 A")
    assert doubtful(reading) == [1, 3]
    assert reading.rows[0][1].rank is not None
    assert reading.rows[1][0].rank is None


def test_a_half_hidden_card_is_read():
    reading = read("9 _ 4", beside=[("K", 0.4, 0.02)])
    assert sorted(card.rank for card in reading.cards) == ["4", "9", "K"]


@pytest.mark.parametrize(
    ("grid", "outcome"),
    [
        ("7 2 K / 7 # A", PhotoOutcome.FACE_DOWN),
        ("7 2 K _ 4 5 6 / 7 3 A _ 8 9 J", PhotoOutcome.TWO_GRIDS),
        ("7 2 / K A", PhotoOutcome.NO_GRID),
        ("_", PhotoOutcome.NO_CARDS),
    ],
)
def test_a_photo_that_shows_no_hand_says_why(grid, outcome):
    assert read(grid).outcome is outcome


@pytest.mark.parametrize("shape", [(1, 1), (1, 1024), (1024, 3), (300, 400)])
def test_noise_of_any_shape_has_no_cards(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), dtype=np.uint8)
    assert read_photo(noise, 2, 3).outcome is PhotoOutcome.NO_CARDS


@pytest.mark.parametrize(
    ("shape", "kind"),
    [((9, 9), "uint8"), ((9, 9, 4), "uint8"), ((0, 9, 3), "uint8"), ((9, 9, 3), "f")],
)
def test_an_array_that_is_no_photo_is_refused(shape, kind):
    with pytest.raises(ValueError, match="must be an array of uint8"):
        read_photo(np.zeros(shape, kind), 2, 3)


def test_the_results_can_be_imported_without_numpy():
    code = "import sys, scorekeeper.camera; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
