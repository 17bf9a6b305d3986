"""The house-rules editor's questions about what the cards are worth, and how many there are."""

from collections.abc import Callable, Iterator

from scorekeeper.engine import PRESETS, Card, Rules, limits
from scorekeeper.engine.cards import ACE, COURT, JOKER, SUIT_SIGNS, rank_order
from scorekeeper.engine.rules_validation import CARD_RANGES
from scorekeeper.wording.basics import capital, card_name, number
from scorekeeper.wording.questions import Answers, Choice, Heading, RulesQuestion, Style

QUEEN_OF_SPADES = Card("Q", "S")
SPARE_CARD_ROWS = 4

_USUAL_VALUES = {
    "2": (2, 0, -2),
    JOKER: (-2, -5),
    "K": (0, 10, 13, -2),
    "J": (10, 0, 11),
    "Q": (10, 0, 12),
    ACE: (1, 0, -1, 11),
}
_COULD_BE_ADDED = (*map(str, range(-5, 16)), *COURT)


def numbers(*values: int) -> tuple[Choice, ...]:
    return tuple(Choice(value, number(value)) for value in values)


def ranks_of(start: Rules) -> list[str]:
    """Lists the ranks to ask about: those of these rules and of their base, and the joker."""
    return sorted({*start.copies, *PRESETS[start.base].copies, JOKER}, key=rank_order)


def own_cards(start: Rules) -> list[Card]:
    """Lists the cards whose suit changes their value, but for the queen of spades.

    She has a question of her own.
    """
    return [card for card in start.card_values if card.suit and card != QUEEN_OF_SPADES]


def in_deck(rank: str) -> Callable[[Answers], bool]:
    """Gives a test of whether the answers so far leave this rank in the deck."""
    return lambda answers: bool(answers[f"deck.{rank}"]) and answers[f"values.{rank}"] is not None


def plural(rank: str) -> str:
    return card_name(Card(rank), plural=True)


def main_values(start: Rules) -> tuple[RulesQuestion, ...]:
    return tuple(_value(rank) for rank in _disputed(start))


def other_values(start: Rules) -> Iterator[RulesQuestion | Heading]:
    ranks = ranks_of(start)
    if "Q" in ranks:
        yield RulesQuestion(
            "values.QS",
            "What is the queen of spades worth?",
            Style.NUMBER,
            (Choice(None, "As any queen"), *numbers(25)),
            span=CARD_RANGES["values"],
            asked=in_deck("Q"),
        )
    if JOKER not in _disputed(start):
        yield _value(JOKER)
    rest = [rank for rank in ranks if rank != JOKER and rank not in _disputed(start)]
    yield Heading("What are these cards worth?", "", _steppers("values", rest))
    yield Heading(
        "Does another card have a value of its own?",
        "Such as a red king, or a number that this deck lacks.",
        tuple(_own_card_rows(start)),
    )


def wild_cards(start: Rules) -> RulesQuestion:
    return RulesQuestion(
        "wild",
        "Are any cards wild?",
        Style.TICKS,
        tuple(Choice(rank, capital(plural(rank))) for rank in _joker_first(ranks_of(start))),
        "A wild card completes any match.",
        asked=lambda answers: "pair" not in answers["matches"],
        void=True,
    )


def match_values(start: Rules) -> Heading:
    return Heading(
        "Is a match of some rank worth more or less than 0?",
        "Such as −10 for a pair of jokers.",
        _steppers("match_values", _joker_first(ranks_of(start))),
    )


def deck_questions(start: Rules) -> tuple[RulesQuestion | Heading, ...]:
    hint = "This changes no score. It tells us when to ask about a hand that cannot be."
    span = (1, limits.MAX_DECKS)
    return (
        RulesQuestion("decks", "How many decks?", Style.NUMBER, numbers(1, 2, 3), hint, span),
        Heading(
            "How many of each are in one deck?",
            "0 takes them out.",
            _steppers("deck", _joker_first(ranks_of(start))),
        ),
    )


def _disputed(start: Rules) -> list[str]:
    """Lists the ranks whose value differs between families. A deck of numbers has none."""
    ranks = ranks_of(start)
    return [rank for rank in _USUAL_VALUES if rank in ranks] if {ACE, *COURT} <= {*ranks} else []


def _joker_first(ranks: list[str]) -> list[str]:
    return sorted(ranks, key=lambda rank: rank != JOKER)


def _value(rank: str) -> RulesQuestion:
    none = (Choice(None, "No jokers"),) if rank == JOKER else ()
    return RulesQuestion(
        f"values.{rank}",
        f"What are {'twos' if rank == '2' else plural(rank)} worth?",
        Style.NUMBER,
        (*numbers(*_USUAL_VALUES[rank]), *none),
        span=CARD_RANGES["values"],
        asked=lambda answers: rank == JOKER or answers[f"deck.{rank}"],
    )


def _steppers(table: str, ranks: list[str]) -> tuple[RulesQuestion, ...]:
    def stepper(rank: str) -> RulesQuestion:
        def has_value(answers: Answers) -> bool:
            return answers[f"values.{rank}"] is not None

        return RulesQuestion(
            f"{table}.{rank}",
            capital(plural(rank)),
            Style.STEPPER,
            span=CARD_RANGES[table],
            blank="0" if table == "match_values" else "",
            asked=has_value if table == "deck" else in_deck(rank),
            void=table == "match_values",
        )

    return tuple(map(stepper, ranks))


def _own_card_rows(start: Rules) -> Iterator[RulesQuestion]:
    ranks = ranks_of(start)
    with_suits = [rank for rank in ranks if rank != JOKER and ACE in ranks]
    suited = [Card(rank, suit) for rank in reversed(with_suits) for suit in SUIT_SIGNS]
    lacking = [Card(rank) for rank in _COULD_BE_ADDED if rank not in ranks and rank != "1"]
    cards = dict.fromkeys(own_cards(start) + suited + lacking)
    cards.pop(QUEEN_OF_SPADES, None)
    choices = (
        Choice(None, "None"),
        *(Choice(str(card), capital(card_name(card, plural=not card.suit))) for card in cards),
    )
    for row in range(len(own_cards(start)) + SPARE_CARD_ROWS):
        yield from _own_card_row(row, choices)


def _own_card_row(row: int, choices: tuple[Choice, ...]) -> Iterator[RulesQuestion]:
    """Gives the two questions of one row: a card, and its value.

    A row appears once the one above it is filled.
    """
    key, above = f"own.{row}", f"own.{row - 1}"
    yield RulesQuestion(
        key,
        "Another card" if row else "Card",
        Style.MENU,
        choices,
        asked=lambda answers: answers[key] or answers.get(above, True),
    )
    yield RulesQuestion(
        f"{key}.worth",
        "It is worth",
        Style.STEPPER,
        span=CARD_RANGES["values"],
        asked=lambda answers: answers[key],
    )
