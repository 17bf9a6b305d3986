"""The built-in variants and options. They are data: nothing else in the engine names one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from scorekeeper.engine.cards import ACE, COURT, JOKER, Card, rank_order, usual_value
from scorekeeper.engine.errors import RulesError, quoted
from scorekeeper.engine.limits import MAX_HOLES
from scorekeeper.engine.rules import GoingOut, Match, Rules
from scorekeeper.engine.rules_validation import overlay, suggestion

_STANDARD = dict.fromkeys((ACE, *map(str, range(2, 11)), *COURT), 4)
_LINES = (Match.COLUMN, Match.ROW)


def _with_deck(
    rules: Rules, deck: Mapping[str, int], values: Mapping[str, int] | None = None
) -> Rules:
    """Gives `rules` this deck. A rank that is not in `values` has its usual value."""
    ranks = sorted(deck, key=rank_order)
    return replace(
        rules,
        deck=tuple((rank, deck[rank]) for rank in ranks),
        values=tuple((Card(rank), (values or {}).get(rank, usual_value(rank))) for rank in ranks),
    )


def _numbered(first: int, last: int, copies: int) -> dict[str, int]:
    return dict.fromkeys(map(str, range(first, last + 1)), copies)


FOUR = _with_deck(
    Rules("four", "Four-card Golf", columns=2, matches=_LINES), _STANDARD, {"J": 0, "K": 10}
)
FOUR_CLASSIC = _with_deck(
    replace(FOUR, base="four-classic", name="Four-card Golf, kings low"), _STANDARD
)
SIX = _with_deck(Rules("six", "Six-card Golf", matches=(Match.COLUMN,)), _STANDARD | {JOKER: 2})
SIX_CLASSIC = _with_deck(
    replace(SIX, base="six-classic", name="Six-card Golf, twos low"), _STANDARD, {"2": -2}
)
EIGHT = replace(
    SIX,
    base="eight",
    name="Eight-card Golf",
    columns=4,
    pair_bonus=((2, -10), (3, -10), (4, -20)),
)
NINE = replace(SIX, base="nine", name="Nine-card Golf", rows=3, matches=_LINES)
TEN = replace(SIX, base="ten", name="Ten-card Golf", columns=5, decks=2)
PLAY_NINE = _with_deck(
    replace(
        EIGHT,
        base="play-nine",
        name="Play Nine",
        negatives_cancel=False,
        pair_bonus=((2, -10), (3, -15), (4, -20)),
        pair_bonus_same_rank=True,
    ),
    _numbered(0, 12, 8) | {"-5": 4},
)
SKYJO = _with_deck(
    replace(
        SIX,
        base="skyjo",
        name="Skyjo",
        rows=3,
        columns=4,
        gaps=True,
        holes=MAX_HOLES,
        ends_at=100,
        going_out=GoingOut(times=2, tie_beats=True, starts_next=True),
    ),
    _numbered(-1, 12, 10) | {"-2": 5, "0": 15},
)
# It keeps a deck, so that house rules built on it can turn the grid on.
NUMBERS = replace(SIX, base="numbers", name="Just numbers", grid=False)

PRESETS = {
    rules.base: rules
    for rules in (FOUR, FOUR_CLASSIC, SIX, SIX_CLASSIC, EIGHT, NINE, TEN, PLAY_NINE, SKYJO, NUMBERS)
}

OPTIONS: dict[str, dict[str, Any]] = {
    "queen-of-spades": {"values": {"QS": 25}},
    "under-score": {"going_out": {"per_lower": 20}},
    "same-rank-pairs": {"pair_bonus_same_rank": True},
    "match-once": {"match_once": True},
    "peek-a-boo": {"play": ["peek-a-boo"]},
    "rearrange": {"play": ["rearrange"]},
    "two-decks": {"decks": 2},
}


def preset(key: str, *options: str) -> Rules:
    """Gives a built-in variant, as in `preset("six", "under-score")`."""
    if key not in PRESETS:
        raise unknown_rules(key, PRESETS)
    return with_options(PRESETS[key], options)


def unknown_rules(named: str, known: Iterable[str]) -> RulesError:
    return RulesError(
        f"There are no rules called {quoted(named)}.{suggestion(named, known)} "
        f"The built-in ones are {', '.join(PRESETS)}.",
        "base",
    )


def with_options(rules: Rules, options: Iterable[str]) -> Rules:
    for option in options:
        if option not in OPTIONS:
            raise RulesError(
                f"There is no option {quoted(option)}.{suggestion(option, OPTIONS)} "
                f"The options are {', '.join(OPTIONS)}."
            )
        settings = OPTIONS[option]
        if "play" in settings:
            settings = {"play": [*rules.play, *settings["play"]]}
        if "decks" in settings:
            settings = {"decks": max(rules.decks, settings["decks"])}
        rules = overlay(rules, settings)
    return rules


def options_of(rules: Rules) -> tuple[str, ...]:
    """Lists the options that `rules` already include."""
    return tuple(option for option in OPTIONS if _try_option(rules, option) == rules)


def options_for(rules: Rules) -> tuple[str, ...]:
    """Lists the options that would make a difference to these rules."""
    has_court = rules.grid and "Q" in rules.copies
    useful = {
        "queen-of-spades": has_court,
        "under-score": not rules.going_out.matters,
        "same-rank-pairs": rules.grid and bool(rules.pair_bonus),
        "match-once": rules.grid and rules.matches_overlap,
        "peek-a-boo": rules.grid,
        "rearrange": rules.grid,
        "two-decks": rules.grid and rules.decks == 1,
    }
    return tuple(
        option
        for option in OPTIONS
        if useful[option] and _try_option(rules, option) not in (None, rules)
    )


@lru_cache(maxsize=1024)
def _try_option(rules: Rules, option: str) -> Rules | None:
    try:
        return with_options(rules, [option])
    except RulesError:
        return None
