"""Asks for every house-rules key in a player's words. The usual questions come first."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from scorekeeper.engine import Rules, limits
from scorekeeper.engine.rules_validation import NUMBER_RANGES, PLAY_OPTIONS
from scorekeeper.wording import card_questions as cards
from scorekeeper.wording.basics import capital, spelled
from scorekeeper.wording.card_questions import numbers
from scorekeeper.wording.questions import (
    OTHER,
    Answers,
    Choice,
    Heading,
    RulesQuestion,
    Section,
    Style,
)
from scorekeeper.wording.rules import OPTION_WORDS

_POINTS = (-limits.MAX_POINTS, limits.MAX_POINTS)
_USUAL_KINDS = (3, 4)
_NO_PENALTY = {"times": 1, "add": 0, "per_lower": 0, "takes_highest": False, "adds_lowest": False}


def _number(key: str, ask: str, zero: str, *usual: int, hint: str = "") -> RulesQuestion:
    """Asks for a number. `zero` labels the choice of 0, and is empty if 0 is not offered."""
    choices = (*[Choice(0, zero)] * bool(zero), *numbers(*usual))
    return RulesQuestion(key, ask, Style.NUMBER, choices, hint, NUMBER_RANGES[key])


def _switch(key: str, ask: str, hint: str = "", yes: str = "Yes", no: str = "No") -> RulesQuestion:
    return RulesQuestion(key, ask, Style.CHIPS, (Choice(False, no), Choice(True, yes)), hint)


def _when(asked: Callable[[Answers], object], *questions: RulesQuestion) -> Iterator[RulesQuestion]:
    """Makes these questions apply only while the answers pass the test `asked`."""
    return (replace(question, asked=asked) for question in questions)


def _penalty(value: str, label: str, line: str = "", **settings: object) -> Choice:
    dotted = {f"going_out.{key}": each for key, each in (_NO_PENALTY | settings).items()}
    return Choice(value, label, line, dotted)


def _size(answers: Answers) -> int:
    return int(answers["rows"] * answers["columns"])


def _columns_match(answers: Answers) -> bool:
    return "column" in answers["matches"] and answers["rows"] > 1


MATCHES = RulesQuestion(
    "matches",
    "Where do cards of one rank cancel?",
    Style.TICKS,
    (
        Choice("column", "In a column"),
        Choice("row", "In a row"),
        Choice("diagonal", "On a diagonal"),
        Choice("pair", "Any two, anywhere"),
    ),
    "Tick all that count. A line cancels when all of it matches.",
)

BEATEN = (
    RulesQuestion(
        "beaten",
        "What happens if you go out and are beaten?",
        Style.LIST,
        (
            _penalty("nothing", "Nothing"),
            _penalty("ten", "You add 10", add=10),
            _penalty("double", "Your hand is doubled", times=2),
            _penalty("each", "You add 20 for each lower hand", per_lower=20),
            _penalty("winner", "You add the winner’s hand", adds_lowest=True),
            _penalty("highest", "You take the highest hand", takes_highest=True),
            Choice(OTHER, "Something else"),
        ),
    ),
    *_when(
        lambda answers: answers["beaten"] == OTHER,
        _switch("going_out.takes_highest", "Do you start from the table’s highest hand?"),
        _number("going_out.times", "What is your hand multiplied by?", "", 1, 2, 3),
        _number("going_out.add", "What do you add?", "Nothing", 5, 10, 20),
        _number("going_out.per_lower", "And for each lower hand?", "Nothing", 10, 20),
        _switch("going_out.adds_lowest", "Do you add the winner’s hand too?"),
    ),
)

GRID = (
    _switch("grid", "How are hands counted?", yes="From cards", no="Numbers only"),
    *_when(
        lambda answers: answers["grid"],
        RulesQuestion(
            "rows", "How many rows?", Style.CHIPS, numbers(*range(1, limits.MAX_ROWS + 1))
        ),
        RulesQuestion(
            "columns",
            "How many cards in a row?",
            Style.CHIPS,
            numbers(*range(1, limits.MAX_COLUMNS + 1)),
        ),
        _switch(
            "gaps", "Can a position be left with no card?", "As when a column is cleared away."
        ),
    ),
)

MORE_MATCHES = (
    replace(
        _switch("match_once", "Can one card count in two matches?", yes="Only in one", no="Yes"),
        asked=lambda answers: _size(answers) <= limits.MAX_MATCH_ONCE_CARDS,
        void=True,
    ),
    _switch(
        "negatives_cancel",
        "What happens to matched cards below zero?",
        "Such as a pair of jokers.",
        yes="They cancel too",
        no="They keep their value",
    ),
)

UNBEATEN = (
    _switch("going_out.tie_beats", "Does a tie beat the player who went out?"),
    _switch(
        "going_out.unbeaten_scores_zero",
        "If you go out and are not beaten, do you score 0?",
        "A hand below zero is kept.",
    ),
    _number("going_out.unbeaten_add", "Is there a bonus for going out unbeaten?", "No", -5, -10),
    _switch(
        "going_out.lowest_below_zero",
        "If you add the winner’s hand, is one below zero added too?",
        "Then being beaten can lower your score.",
    ),
    _switch(
        "going_out.starts_next",
        "Who starts the next hole?",
        yes="Whoever went out",
        no="The player on the dealer’s left",
    ),
)

ENDING = (
    RulesQuestion(
        "ending",
        "When does the game end?",
        Style.LIST,
        (
            Choice("9", "After 9 holes", settings={"holes": 9, "ends_at": 0}),
            Choice("18", "After 18 holes", settings={"holes": 18, "ends_at": 0}),
            Choice(
                "100",
                "When a total reaches 100",
                settings={"holes": limits.MAX_HOLES, "ends_at": 100},
            ),
            Choice(OTHER, "Something else"),
        ),
    ),
    *_when(
        lambda answers: answers["ending"] == OTHER,
        _number("holes", "How many holes at most?", "", 1, 9, 18, limits.MAX_HOLES),
        _number("ends_at", "Does it end sooner, at a total?", "No", 50, 100),
    ),
    _number("zero_total", "Does an exact total fall back to 0?", "No", 50, 100),
)

PLAY = (
    RulesQuestion(
        "play",
        "Do you play with these?",
        Style.TICKS,
        tuple(Choice(key, OPTION_WORDS[key].title, OPTION_WORDS[key].line) for key in PLAY_OPTIONS),
        "They are shown and printed, and change no score.",
        asked=lambda answers: answers["grid"],
    ),
    RulesQuestion("notes", "Anything else to remember?", Style.TEXT, span=(0, limits.MAX_NOTE)),
)

NAME = RulesQuestion("name", "What do you call these rules?", Style.LINE, span=(1, limits.MAX_NAME))


@lru_cache(maxsize=32)
def sections(start: Rules) -> tuple[Section, ...]:
    """Gives the editor's questions for someone who starts from these rules."""
    matches = (*MORE_MATCHES, cards.wild_cards(start), cards.match_values(start))
    return (
        Section("", (*cards.main_values(start), MATCHES), needs_cards=True),
        Section("", BEATEN),
        Section("", (NAME,)),
        Section("Size of the grid", GRID),
        Section("Other cards", tuple(cards.other_values(start)), needs_cards=True),
        Section("Wild cards and matches", matches, needs_cards=True),
        Section("Bonuses", tuple(_bonuses(start))),
        Section("More on going out", UNBEATEN),
        Section("End of the game", ENDING),
        Section("The deck", cards.deck_questions(start), needs_cards=True),
        Section("Notes and ways to play", PLAY),
    )


def _bonuses(start: Rules) -> Iterator[RulesQuestion | Heading]:
    kinds = sorted({*_USUAL_KINDS, *dict(start.kind_bonus)})
    pairs = tuple(_pair_bonus(count) for count in range(1, limits.MAX_COLUMNS + 1))
    yield Heading("What do matched columns earn?", "", pairs)
    yield from _when(
        lambda answers: (
            answers["grid"] and _columns_match(answers) and any(answers[each.key] for each in pairs)
        ),
        _switch("pair_bonus_same_rank", "Must those columns be of one rank?"),
    )
    of_a_kind = tuple(_kind_bonus(count, first=count == kinds[0]) for count in kinds)
    yield Heading("What do cards of one rank earn, wherever they lie?", "", of_a_kind)
    yield from _when(
        lambda answers: answers["grid"],
        _number("block_bonus", "What does a square of four alike earn?", "None", -10, -20),
        _number(
            "run_bonus",
            "What does a run earn?",
            "None",
            -5,
            -10,
            hint="A whole row or column of three or more in order, such as 4 5 6.",
        ),
    )
    yield _number("lowest_bonus", "What does the hole’s lowest hand earn?", "None", -3, -5)
    yield _number("zero_hand", "Does an exact hand fall to 0?", "No", 21)


def _pair_bonus(count: int) -> RulesQuestion:
    return _bonus(
        f"pair_bonus.{count}",
        f"{capital(spelled(count))} column{'s' * (count > 1)}",
        lambda answers: _columns_match(answers) and count <= answers["columns"],
        first=count == 1,
    )


def _kind_bonus(count: int, first: bool) -> RulesQuestion:
    return _bonus(
        f"kind_bonus.{count}",
        f"{capital(spelled(count))} of a kind",
        lambda answers: count <= _size(answers),
        first,
    )


def _bonus(key: str, ask: str, possible: Callable[[Answers], bool], first: bool) -> RulesQuestion:
    """Asks for the bonus of one count. "Same" gives it the bonus of the count below."""
    return RulesQuestion(
        key,
        ask,
        Style.NUMBER,
        (Choice(None, "None" if first else "Same"), *numbers(-10, -20)),
        span=_POINTS,
        asked=lambda answers: answers["grid"] and possible(answers),
        void=True,
    )
