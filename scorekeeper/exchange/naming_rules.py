"""Finds the rules that a file names by key, by name, or with their options."""

import re
from collections.abc import Callable, Mapping

from scorekeeper.engine import PRESETS, Rules, RulesError, with_options
from scorekeeper.exchange.spreadsheet.words import plain
from scorekeeper.wording.rules import OPTION_WORDS, aliases

# Finds the rules that a text names.
RulesNamed = Callable[[str], Rules | None]

# Not "Disc Golf" or "Golf Mania", which are other games.
_GOLF = re.compile(
    r"(?:(?:\d+|four|six|eight|nine|ten) ?(?:cards?|holes?) |card )?golf"
    r"(?: (?:the )?(?:cards?|card game|kartenspiel|traditional|\w+ (?:cards?|holes?)))?"
    r"|(?:play nine|skyjo)(?: the card game of golf)?|crazy nines|polish poker"
)
_BY_CARDS = {"4": "four", "6": "six", "8": "eight", "9": "nine", "10": "ten"}


def is_golf(title: str) -> bool:
    """Says whether this title, in a log of many board games, is one of the Golf games."""
    return _GOLF.fullmatch(plain(title[:200])) is not None


def rules_by_name(known: Mapping[str, Rules]) -> dict[str, Rules]:
    """Gives the known rules under every name that they go by, in its `plain` form."""
    named: dict[str, Rules] = {}
    for digits, key in _BY_CARDS.items():
        for count in (digits, key):
            for name in ("", " card", " cards", " card golf"):
                named[count + name] = PRESETS[key]
    for key, rules in reversed(list(known.items())):
        for name in (key, rules.name, *aliases(rules).split(", ")):
            named[plain(name)] = rules
    return named


def find_named(text: str, named: Mapping[str, Rules]) -> Rules | None:
    """Finds the rules that `text` names, with any options: "Six-card Golf with Under Score"."""
    phrase = plain(text)
    if phrase in named:
        return named[phrase] if phrase else None
    name, _, rest = phrase.rpartition(" with ")
    options = [key for key, words in OPTION_WORDS.items() if plain(words.title) in rest]
    try:
        return with_options(named[name], options) if name and name in named and options else None
    except RulesError:
        return None
