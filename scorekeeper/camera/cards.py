"""Reads each card that the finder has outlined."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scorekeeper.camera.networks import CLASSES, NO_CARD, RANKS, SHIFT_UNIT, SIDEWAYS, run_reader
from scorekeeper.camera.outlines import find_candidates, is_same_card
from scorekeeper.camera.pictures import (
    CROP_FRAME,
    Floats,
    Photo,
    Points,
    crop,
    homography,
    is_convex,
    project,
)
from scorekeeper.camera.seen import FACE_DOWN, SeenCard
from scorekeeper.engine.cards import JOKER

SURE = 0.9
"""A card is sure if two looks at it both give its rank at least this chance."""
_CLEARLY_FOUND = 0.9
"""If the finder is less confident, a card is kept only if its rank is clear, and is not sure."""


class _Look(NamedTuple):
    """The reader's answer to one crop: each class's chance, and a better outline."""

    chances: Floats
    outline: Points


def see_cards(photo: Photo) -> tuple[SeenCard, ...]:
    """Gives every card in a photo, from the top down."""
    if photo.dtype != np.uint8 or photo.ndim != 3 or photo.shape[2] != 3 or not photo.size:
        raise ValueError("A photo must be an array of uint8, of shape (height, width, 3).")
    found: list[tuple[Points, SeenCard]] = []
    for outline, confidence in find_candidates(photo):
        if any(is_same_card(known, outline) for known, _ in found):
            continue
        looks = _examine(photo, outline)
        if not looks or any(is_same_card(known, looks[-1].outline) for known, _ in found):
            continue
        card = _verdict(looks)
        if confidence >= _CLEARLY_FOUND:
            found.append((looks[-1].outline, card))
        elif card.sure and card.rank != FACE_DOWN:
            found.append((looks[-1].outline, replace(card, sure=False)))
    found.sort(key=lambda each: each[0].imag.mean())
    return tuple(card for _, card in found)


def _examine(photo: Photo, outline: Points) -> list[_Look]:
    """Gives the last two looks at a card, or none if it proves to be no card.

    A look is one run of the reader. Each uses the outline that the one before has corrected, and
    turns the card upside down. A third look is taken if the first was not confident.
    """
    first = _look(photo, outline)
    if first.chances.argmax() == SIDEWAYS:
        first = _look(photo, np.roll(outline, 1))
    if first.chances[NO_CARD] > SURE:
        return []
    looks = [first, _look(photo, np.roll(first.outline, 2))]
    if first.chances[:NO_CARD].max() < SURE:
        looks = [looks[1], _look(photo, np.roll(looks[1].outline, 2))]
    is_card = np.mean([look.chances[:NO_CARD].sum() for look in looks]) > 0.5
    return looks if is_card else []


def _look(photo: Photo, outline: Points) -> _Look:
    answer = run_reader(crop(photo, outline))
    odds = np.exp(answer[:CLASSES] - answer[:CLASSES].max())
    shifts = (answer[CLASSES::2] + 1j * answer[CLASSES + 1 :: 2]) * SHIFT_UNIT
    corrected = project(homography(CROP_FRAME, outline), CROP_FRAME + shifts)
    return _Look(odds / odds.sum(), corrected if is_convex(corrected) else outline)


def _verdict(looks: list[_Look]) -> SeenCard:
    chances = np.array([look.chances[:NO_CARD] for look in looks])
    best = int(chances.sum(axis=0).argmax())
    sure = bool(chances[:, best].min() >= SURE) and RANKS[best] != JOKER
    corners = tuple((float(corner.real), float(corner.imag)) for corner in looks[-1].outline)
    return SeenCard(corners, RANKS[best], sure)
