"""Says why a score is what it is."""

import re

from scorekeeper.engine import Away, Card, Grid, Hand, Match, Reason, Rules, Score, Why
from scorekeeper.engine.game import Game
from scorekeeper.engine.suspect_entries import Doubt, TooManyCards
from scorekeeper.wording.basics import capital, card_name, face, listed, number, signed, spelled

_WHERE = {
    Match.COLUMN: " in a column",
    Match.ROW: " in a row",
    Match.DIAGONAL: " on a diagonal",
    Match.BLOCK: " in a square",
    Match.PAIR: "",
}


def reason_text(reason: Reason, rules: Rules) -> str:
    """Says what a reason is about, without its points."""
    match reason.why:
        case Why.MATCH:
            return _match_text(reason)
        case Why.CARDS:
            first, *rest = (_card_with_value(card, rules) for card in reason.cards)
            return " + ".join([first, *(re.sub(r"^−\d+$", r"(\g<0>)", term) for term in rest)])
        case Why.OWN_VALUE:
            return capital(listed(card_name(card) for card in reason.cards))
        case Why.PAIR_BONUS:
            what = "pair" if rules.rows == 2 else "matched column"
            rank = f" of {card_name(reason.cards[0], plural=True)}" if reason.cards else ""
            return f"Bonus for {spelled(reason.count)} {what}{'s' * (reason.count > 1)}{rank}"
        case Why.KIND_BONUS:
            return f"Bonus for {spelled(reason.count)} {card_name(reason.cards[0], plural=True)}"
        case Why.RUN_BONUS:
            return f"Bonus for the run {' '.join(map(face, reason.cards))}"
        case Why.ADJUSTMENT:
            return f"Adjusted: {reason.note}" if reason.note else "Adjusted"
    return _plain_text(reason)


def _plain_text(reason: Reason) -> str:
    players = f"{spelled(reason.count)} player{'s' * (reason.count != 1)}"
    highest = number(reason.count)
    times = "doubled" if reason.count == 2 else f"times {reason.count}"
    return {
        Why.COUNTED: "Counted at the table",
        Why.KEPT: "Matched cards below zero keep their value",
        Why.ZERO_HAND: f"A hand of exactly {-reason.points} falls to 0",
        Why.AWAY: "Away: the average of the other hands",
        Why.TAKES_HIGHEST: f"Went out and was beaten: takes the highest hand, {highest}",
        Why.TIMES: f"Went out and was beaten: {times}",
        Why.BEATEN: "Went out and was beaten",
        Why.PER_LOWER: f"Went out and was beaten by {players}",
        Why.ADDS_LOWEST: "Went out and was beaten: adds the lowest hand",
        Why.UNBEATEN: "Went out and was not beaten",
        Why.LOWEST_BONUS: "Lowest hand of the hole",
        Why.ZERO_TOTAL: f"A total of exactly {-reason.points} falls to 0",
    }[reason.why]


def _match_text(reason: Reason) -> str:
    ranks = list(dict.fromkeys(card.rank for card in reason.cards))
    where = _WHERE[reason.match or Match.PAIR]
    if len(ranks) > 1:
        return f"{' '.join(map(face, reason.cards))}{where}, with a wild card"
    size = "Pair of" if len(reason.cards) == 2 else capital(spelled(len(reason.cards)))
    return f"{size} {card_name(Card(ranks[0]), plural=True)}{where}"


def _card_with_value(card: Card, rules: Rules) -> str:
    name = card_name(card) if face(card) == "★" else face(card)
    value = number(rules.value(card))
    return name if name == value else f"{name} ({value})"


def entry_text(entry: Hand | Away) -> str:
    """Writes a hand as it was entered: "7 2 K / 7 ★ A", "−2" or "away"."""
    if isinstance(entry, Grid):
        return " / ".join(" ".join(map(face, row)) for row in entry.rows)
    return number(entry) if isinstance(entry, int) else "away"


def reason_line(reason: Reason, rules: Rules) -> str:
    """Gives a line such as "Pair of 7s in a column: 0"."""
    return f"{reason_text(reason, rules)}: {number(reason.points)}"


def score_data(score: Score, rules: Rules) -> dict[str, object]:
    """Gives a score as JSON data. `struck` has the positions of the cancelled cards."""
    return {
        "hand": score.hand.points,
        "score": score.points,
        "reasons": [
            {"kind": reason.why.value, "text": reason_text(reason, rules), "points": reason.points}
            for reason in score.reasons
        ],
        "struck": sorted(score.hand.struck),
    }


def score_sum(score: Score) -> str:
    """Gives a sum such as "10 + 20 + 20 = 50", or "" if nothing was added to the hand."""
    if not score.extras:
        return ""
    terms: list[int] = []
    for reason in score.extras:
        parts = reason.count if reason.why is Why.PER_LOWER else 1
        terms += [reason.points // parts] * parts
    added = "".join(f" {signed(term)[0]} {abs(term)}" for term in terms if term)
    return f"{number(score.hand.points)}{added} = {number(score.points)}"


def as_written_note(game: Game, hole: int) -> str:
    """Says that a final hole gets nothing from rules that add to other holes, or else gives ""."""
    rules = game.rules
    if game.is_final(hole) and (rules.going_out.matters or rules.lowest_bonus or rules.zero_total):
        return "Taken as written: no penalty or bonus is added."
    return ""


def question(doubt: Doubt, game: Game) -> str:
    """Asks the player about an entry that is probably a mistake."""
    if isinstance(doubt, TooManyCards):
        decks = game.rules.decks
        holds = "one deck holds" if decks == 1 else f"{spelled(decks)} decks hold"
        cards = f"{capital(spelled(doubt.count))} {card_name(doubt.card, plural=True)}"
        return f"{cards} on hole {doubt.hole}? That is more than {holds}."
    end = "lowest" if doubt.number < doubt.limit else "highest"
    return (
        f"{number(doubt.number)} for {game.seat(doubt.seat).name} on hole {doubt.hole}? "
        f"The {end} possible hand is {number(doubt.limit)}."
    )
