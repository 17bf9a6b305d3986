"""Turns a photo into a hand for some rules, and says which cards to ask the player about.

Nothing here stores a photo or needs Flask, so one phone runs it in a worker of its own.
"""

import json
from typing import Any, NamedTuple

from scorekeeper.camera import (
    FACE_DOWN,
    LONGEST_SIDE,
    PhotoOutcome,
    PhotoReading,
    SeenCard,
    read_photo,
)
from scorekeeper.engine import Card, InputError, Rules, ScorekeeperError, rules_from_data
from scorekeeper.engine.cards import JOKER
from scorekeeper.engine.presets import SIX
from scorekeeper.wording.basics import card_name, listed, spelled

MAX_MEGABYTES = 40
MAX_HEADING_BYTES = 32 * 1024
_COLOURS = 3
_NOT_A_PHOTO = "A photo is one line of JSON with its rules, width and height, and then its pixels."


class Pixels(NamedTuple):
    """An upright photo: a byte each of red, green and blue for every pixel, row by row."""

    width: int
    height: int
    data: bytes


def can_photograph(rules: Rules) -> bool:
    """Says whether these rules use a grid and a standard deck, with or without its jokers."""
    return rules.grid and rules.copies.keys() | {JOKER} == SIX.copies.keys()


def limits_for_pad(rules: Rules) -> dict[str, int] | None:
    """Gives the limits that the page applies to a photo, or None if these rules allow no photo."""
    limits = {"megabytes": MAX_MEGABYTES, "longestSide": LONGEST_SIDE}
    return limits if can_photograph(rules) else None


def read_cards(pixels: Pixels, rules: Rules) -> PhotoReading:
    width, height, data = pixels
    if not can_photograph(rules):
        raise InputError(
            f"Only a standard deck can be read from a photo, and {rules.name} has none."
        )
    if max(width, height) > LONGEST_SIDE:
        raise InputError(f"A photo must be shrunk to at most {LONGEST_SIDE} pixels a side.")
    if min(width, height) < 1 or len(data) != width * height * _COLOURS:
        raise InputError("The photo did not arrive whole. Try again.")
    import numpy as np

    photo = np.frombuffer(data, np.uint8).reshape(height, width, _COLOURS)
    return read_photo(photo, rules.rows, rules.columns)


def likely_cards(seen: SeenCard, rules: Rules) -> list[Card]:
    """Lists the cards of these rules that have the rank that was read. Suits are not read."""
    return [card for card in rules.card_values if card.rank == seen.rank]


def question_about(seen: SeenCard, rules: Rules) -> str | None:
    """Gives what the player must be asked about a card, or None if it is certain."""
    likely = likely_cards(seen, rules)
    if seen.rank is None:
        return "No card was found here. Which is it?"
    if seen.rank == JOKER:
        return "Is this a joker?" if likely else "These rules have no joker. Which card is this?"
    if not seen.sure or seen.rank == FACE_DOWN:
        return "Which card is this?"
    if suited := [f"the {card_name(card)}" for card in likely if card.suit]:
        return f"Is this {listed(suited, 'or')}, or another {card_name(seen.card)}?"
    return None


def problem_with(reading: PhotoReading, rules: Rules) -> str | None:
    """Says why a photo gives no hand, or gives None if it shows one grid."""
    grid = f"{spelled(rules.rows)} row{'s' * (rules.rows > 1)} of {spelled(rules.columns)}"
    return {
        PhotoOutcome.FACE_DOWN: "A card is face down. Turn it over, and take another photo.",
        PhotoOutcome.TWO_GRIDS: "This photo has more than one hand. Move closer to one of them.",
        PhotoOutcome.NO_GRID: f"These cards do not lie in {grid}. Get the whole hand in the photo.",
        PhotoOutcome.NO_CARDS: "No cards were found. Take the photo from above, in good light.",
    }.get(reading.outcome)


def answer_pad(sent: bytes) -> tuple[int, str]:
    """Reads what static/js/photo/sending.js sends, and gives a status and JSON.

    The JSON has an `error`, or else the grid's `cards` in reading order. Each card has its
    `corners` in the photo, the pad's keys that are `likely` to be right, and a `question` if the
    player must choose. With no question, there is just one likely key.
    """
    try:
        pixels, rules = _unpacked(sent)
        reading = read_cards(pixels, rules)
    except ScorekeeperError as error:
        return 422, json.dumps({"error": str(error)})
    if problem := problem_with(reading, rules):
        return 200, json.dumps({"error": problem})
    cards = [_card_data(seen, rules) for row in reading.rows for seen in row]
    return 200, json.dumps({"cards": cards})


def _unpacked(sent: bytes) -> tuple[Pixels, Rules]:
    try:
        end = sent.index(b"\n", 0, MAX_HEADING_BYTES)
        heading = json.loads(sent[:end])
    except (ValueError, RecursionError):
        raise InputError(_NOT_A_PHOTO) from None
    match heading:
        case {"width": int(width), "height": int(height), "rules": dict(rules)}:
            return Pixels(int(width), int(height), sent[end + 1 :]), rules_from_data(rules)
    raise InputError(_NOT_A_PHOTO)


def _card_data(seen: SeenCard, rules: Rules) -> dict[str, Any]:
    return {
        "corners": [[round(x), round(y)] for x, y in seen.corners],
        "likely": [str(card) for card in likely_cards(seen, rules)],
        "question": question_about(seen, rules),
    }
