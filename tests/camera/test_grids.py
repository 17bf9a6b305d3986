"""Fits grids to cards whose outlines and ranks are given, so no network runs."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from scorekeeper.camera import FACE_DOWN, PhotoOutcome, SeenCard
from scorekeeper.camera.grids import fit_grid
from scorekeeper.engine.cards import Card, Grid
from scorekeeper.engine.hand import score_hand
from scorekeeper.engine.limits import MAX_COLUMNS, MAX_ROWS
from scorekeeper.engine.presets import PRESETS
from scorekeeper.engine.rules import Match
from tests.camera.photos import lay_out

SIZE = (1024, 768)
SIX = "1 2 3 / 4 5 6"


def seen(grid, *, seed=0, **view):
    """Gives the cards whose middles are in the photo, in any order and either way up."""
    dice = random.Random(seed)
    cards = [
        SeenCard(
            tuple((at.real + dice.gauss(0, 1), at.imag + dice.gauss(0, 1)) for at in corners),
            FACE_DOWN if mark == "#" else mark,
            sure=True,
        )
        for mark, outline in lay_out(grid, seed=seed, **view)
        if 0 < outline.real.mean() < SIZE[0] and 0 < outline.imag.mean() < SIZE[1]
        for corners in [np.roll(outline, dice.choice([0, 2]))]
    ]
    dice.shuffle(cards)
    return tuple(cards)


def read(grid, rows=2, columns=3, **view):
    return fit_grid(seen(grid, **view), rows, columns, SIZE)


def either_way_up(grid):
    return grid, " ".join(reversed(grid.split()))


@pytest.mark.parametrize("rows", range(1, MAX_ROWS + 1))
def test_every_size_is_read_from_every_side_with_crooked_cards(rows):
    for columns, turn in product(range(1, MAX_COLUMNS + 1), (0, 50, 90, 180, 285)):
        grid = str(Grid(tuple(Card(str(number)) for number in range(rows * columns)), columns))
        reading = read(grid, rows, columns, turn=turn, tilt=45, mess=0.08, seed=turn + columns)
        assert str(reading.grid) in either_way_up(grid), (columns, turn)


def test_a_grid_is_given_as_the_photo_shows_it():
    assert str(read(SIX, turn=20, tilt=30).grid) == SIX
    assert str(read(SIX, turn=180, tilt=30).grid) == "6 5 4 / 3 2 1"


def test_a_half_turn_changes_no_score():
    dice = random.Random(0)
    every_rule = {"matches": tuple(Match), "block_bonus": -10, "run_bonus": -5, "wild": ("2",)}
    for preset, changes in product(PRESETS.values(), ({}, every_rule)):
        rules = replace(preset, **changes)
        for _ in range(30 if rules.grid else 0):
            ranks = dice.sample(sorted(rules.copies), 3)
            cards = tuple(Card(dice.choice(ranks)) for _ in range(rules.size))
            upright, turned = (Grid(each, rules.columns) for each in (cards, cards[::-1]))
            assert score_hand(upright, rules).points == score_hand(turned, rules).points


@pytest.mark.parametrize(
    "beside",
    [
        pytest.param([("9", 3.2, 0.5)], id="a discard pile"),
        pytest.param([("9", 3, 0)], id="a discard pile in line with a row"),
        pytest.param([("9", 0.6, -1.1), ("#", 1.6, -1.1)], id="both piles"),
        pytest.param([("9", 3.5, 0), ("9", 3.5, 1)], id="a neighbour's column"),
        pytest.param([("9", column, -1.15) for column in range(3)], id="a neighbour's row"),
    ],
)
def test_other_cards_are_left_out(beside):
    reading = read(SIX, beside=beside, fill=0.58)
    assert len(reading.cards) == 6 + len(beside)
    assert str(reading.grid) == SIX


def test_a_neighbours_column_at_the_edge_is_left_out_though_it_is_evenly_spaced():
    reading = read(SIX, beside=[("9", 3, 0), ("9", 3, 1)], fill=0.8)
    assert len(reading.cards) == 8
    assert str(reading.grid) == SIX


@pytest.mark.parametrize("fill", [0.5, 0.8])
def test_a_neighbours_column_does_not_stand_in_for_a_card_that_was_missed(fill):
    reading = read("_ 2 3 / 4 5 6", beside=[("9", 3, 0), ("9", 3, 1)], fill=fill)
    assert reading.outcome is PhotoOutcome.NO_GRID


@pytest.mark.parametrize(("grid", "columns"), [("1 2 3 / 4 5 6 / 7 8 9", 3), (SIX, 2)])
def test_a_larger_grid_of_crooked_cards_is_not_cut_down(grid, columns):
    for seed in range(60):
        assert read(grid, 2, columns, seed=seed, mess=0.08, tilt=30).grid is None, seed


@pytest.mark.parametrize(
    "grid", ["1 _ 3 / 4 5 6", "_ 2 3 / 4 5 _", "1 _ 3 / 4 _ 6", "_ _ 3 / 4 5 6"]
)
def test_a_missing_card_leaves_a_gap_where_it_should_be(grid):
    reading = read(grid, tilt=40, turn=10)
    assert str(reading.grid) == grid.replace("_", "?")
    cards = [card for row in reading.rows for card in row]
    for card, (_, outline) in zip(cards, lay_out(SIX, tilt=40, turn=10), strict=True):
        assert card.sure == (card.rank is not None)
        centre = complex(*np.mean(card.corners, axis=0))
        assert abs(centre - outline.mean()) < abs(outline[1] - outline[0]) / 4


def test_a_card_that_lies_sideways_is_doubtful():
    first, *others = seen(SIX)
    corners = np.array([complex(*corner) for corner in first.corners])
    turned = corners.mean() + (corners - corners.mean()) * 1j
    sideways = replace(first, corners=tuple(zip(turned.real, turned.imag, strict=True)))
    reading = fit_grid((sideways, *others), 2, 3, SIZE)
    assert str(reading.grid) == SIX
    assert [card.rank for row in reading.rows for card in row if not card.sure] == [first.rank]


def test_two_cards_on_one_spot_are_doubtful():
    reading = read(SIX, beside=[("9", 0.25, 0)])
    assert [card.sure for row in reading.rows for card in row] == [False] + [True] * 5


@pytest.mark.parametrize(
    ("grid", "outcome"),
    [
        ("1 # 3 / 4 5 6", PhotoOutcome.FACE_DOWN),
        ("1 2 3 _ 1 2 3 / 4 5 6 _ 4 5 6", PhotoOutcome.TWO_GRIDS),
        ("1 2 3 _ 1 2 3 / 4 5 6 _ 4 _ 6", PhotoOutcome.TWO_GRIDS),
        ("_", PhotoOutcome.NO_CARDS),
        ("1 2 / 3 4", PhotoOutcome.NO_GRID),
        ("1 2 / 3 4 / 5 6", PhotoOutcome.NO_GRID),
        ("1 2 3 4 / 5 6 7 8", PhotoOutcome.NO_GRID),
        ("1 2 3 / 4 5 6 / 7 8 9", PhotoOutcome.NO_GRID),
        ("1 2 3 4 5 6", PhotoOutcome.NO_GRID),
        ("1 _ 3 / _ 5 _", PhotoOutcome.NO_GRID),
    ],
)
def test_what_is_not_one_hand_of_six_gives_no_grid(grid, outcome):
    reading = read(grid, tilt=20)
    assert reading.outcome is outcome
    assert reading.grid is None
