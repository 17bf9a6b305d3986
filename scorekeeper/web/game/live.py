"""Builds what the game's page shows: the scorecard's context, and the data for its scripts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from flask import render_template, url_for
from markupsafe import Markup

from scorekeeper.engine import (
    Grid,
    HoleLine,
    Rules,
    Score,
    Scorecard,
    rules_to_data,
    score_hand,
    write_entry,
)
from scorekeeper.engine.cards import GAP, JOKER, Card, rank_order
from scorekeeper.engine.hand import usual_scores
from scorekeeper.engine.suspect_entries import Doubt, TooManyCards, doubts
from scorekeeper.services.play.hands import next_playoff, playoff_seats
from scorekeeper.services.play.photos import limits_for_pad
from scorekeeper.sheets.charts import colour
from scorekeeper.store.facts import FactKind, StoredGame
from scorekeeper.wording.basics import card_name, face, number, signed
from scorekeeper.wording.names import seat_names
from scorekeeper.wording.reasons import as_written_note, question, reason_text, score_sum
from scorekeeper.wording.results import hole_title, standing_line

_OTHER_SPELLINGS = {"A": ["1"], "10": ["t"], JOKER: ["*"]}
_FEWEST_HOLES_SHOWN = 9
_LETTERS_ON_THE_PAD = 12
# The reply to every save writes out all the game's hands.
_written = lru_cache(maxsize=4096)(write_entry)


def etag_of(stored: StoredGame, following: StoredGame | None) -> str:
    """Gives a game's ETag. It names the `following` game too, because the page leads to that."""
    return f"{stored.stamp}-{following.uuid}" if following else stored.stamp


def page_view(stored: StoredGame) -> dict[str, Any]:
    """Gives the context of the templates that draw the scorecard."""
    card, game = stored.card, stored.game
    shown = len(card.holes)
    # A game that runs to a total, or is over, does not show all of its unplayed holes.
    if game.rules.ends_at or card.finished:
        ahead = max(_FEWEST_HOLES_SHOWN, card.current_hole.number) if card.current_hole else 0
        shown = max(ahead, game.last_entered)
    lines = card.holes[:shown]
    return {
        "stored": stored,
        "card": card,
        "game": game,
        "address": url_for("game.show", game_id=stored.uuid),
        "holes": [line.number for line in lines],
        "boxes": {seat.number: list(_boxes(lines, seat.number)) for seat in game.seats},
        "play_offs": _play_offs(stored),
    }


def _boxes(lines: Sequence[HoleLine], seat: int) -> Iterator[tuple[int, str | None, str]]:
    """Gives for each hole its number, the figure in this seat's box or None, and the box's classes.

    This is not left to the template, which would be slow: every save draws every box.
    """
    for line in lines:
        score = line.result.scores.get(seat)
        if score is None:
            yield line.number, None, ""
        elif score.away:
            yield line.number, "" if line.points(seat) is None else number(score.points), "away"
        else:
            figure = number(score.points)
            marks = ["provisional"] * (not line.counts) + ["out"] * score.went_out
            marks += ["wide"] * (len(figure) > 2)
            if score.extras:
                marks += ["penalty"] * (score.going_out_points > 0)
                marks += ["adjusted"] * (score.adjustment is not None)
            yield line.number, figure, " ".join(marks)


def pad_view(stored: StoredGame, following: StoredGame | None) -> dict[str, Any]:
    """Gives the data that the page's scripts call `live`.

    It names a box "3-2" for hole 3 and seat 2, "3-out" for who went out, and "p1-2" in a play-off.
    """
    card, game, rules = stored.card, stored.game, stored.game.rules
    play_offs, tie = _play_offs(stored), next_playoff(stored)
    names = seat_names(game, _LETTERS_ON_THE_PAD)
    return _box_contents(stored, play_offs) | {
        "revision": stored.revision,
        "etag": etag_of(stored, following),
        "next": following and url_for("game.show", game_id=following.uuid),
        "finished": card.finished,
        "endedEarly": game.ended_early,
        "hole": card.current_hole and card.current_hole.number,
        "holes": len(card.holes),
        "title": hole_title(game, "#"),
        "seats": [
            {
                "number": each.seat.number,
                "name": names[each.seat.number],
                "player": stored.player_id(each.seat.number),
                "colour": colour(stored.player_id(each.seat.number), stored),
                "total": each.total,
            }
            for each in card.standings
        ],
        "dealers": [line.dealer for line in card.holes],
        "asksOut": [line.number for line in card.holes if line.result.asks_out],
        "penalties": rules.going_out.matters,
        "bonuses": bool(rules.lowest_bonus or rules.zero_total),
        "playOffs": {f"p{hole}": list(seats) for hole, seats in play_offs.items()},
        "tie": f"p{tie}" if tie in play_offs else None,
        "lastHand": _last_hand(stored),
        "notes": list(_notes(stored)),
        "pad": _pad(rules),
    }


def _box_contents(
    stored: StoredGame, play_offs: dict[int, dict[int, int | None]]
) -> dict[str, Any]:
    """Gives four mappings, each keyed by box.

    `hands` has what was entered, `points` what a grid scores, and `counted` what is in the total.
    `sums` explains whatever is added to a hand, or why nothing is.
    """
    hands: dict[str, str | int | None] = {}
    points, counted, sums = {}, {}, {}
    for line in stored.card.holes:
        if line.result.out is not None:
            hands[f"{line.number}-out"] = line.result.out
        for seat, score in line.result.scores.items():
            box = f"{line.number}-{seat}"
            hands[box] = _written(score.entry)
            if isinstance(score.entry, Grid):
                points[box] = score.hand.points
            if line.counts:
                counted[box] = score.points
            if score.extras:
                sums[box] = _explained(score, stored.game.rules)
    for (hole, seat), adjustment in stored.game.adjustments.items():
        # An adjustment stays in its box when the hand is undone.
        waiting = f"This hand will be adjusted by {signed(adjustment.points)}. {adjustment.note}"
        sums.setdefault(f"{hole}-{seat}", waiting.strip())
    for (hole, seat), hand in stored.game.playoffs.items():
        if (scored := play_offs.get(hole, {}).get(seat)) is not None:
            hands[f"p{hole}-{seat}"], points[f"p{hole}-{seat}"] = _written(hand), scored
    as_written = {
        f"{line.number}-{seat.number}": note
        for line in stored.card.holes
        if (note := as_written_note(stored.game, line.number))
        for seat in stored.game.seats
    }
    return {"hands": hands, "points": points, "counted": counted, "sums": as_written | sums}


def _play_offs(stored: StoredGame) -> dict[int, dict[int, int | None]]:
    """Gives the points of each play-off hole by seat, with None for a hand still to come."""
    game = stored.game
    scored = {box: score_hand(hand, game.rules).points for box, hand in game.playoffs.items()}
    return {
        hole: {seat: scored.get((hole, seat)) for seat in seats}
        for hole, seats in playoff_seats(stored).items()
        if not game.totals_only
    }


def _last_hand(stored: StoredGame) -> str | int | None:
    """Gives the hand that was entered most recently, on any phone."""
    entered = [
        key
        for key in stored.changed_in
        if key.kind is FactKind.HAND and stored.facts[key] not in (None, "away")
    ]
    return stored.facts[max(entered, key=stored.changed_in.__getitem__)] if entered else None


def _explained(score: Score, rules: Rules) -> str:
    """Gives words such as "10 + 20 + 20 = 50. Went out and was beaten by two players"."""
    causes = ". ".join(dict.fromkeys(reason_text(reason, rules) for reason in score.extras))
    return f"{score_sum(score)}. {causes}"


@lru_cache(maxsize=256)
def _pad(rules: Rules) -> dict[str, Any]:
    cards = sorted(rules.card_values, key=lambda card: (bool(card.suit), rank_order(card.rank)))
    return {
        "board": list(usual_scores(rules)),
        "rows": rules.rows,
        "columns": rules.columns,
        "keys": [_key(card, rules) for card in cards + [GAP] * rules.gaps] if rules.grid else [],
        "rules": rules_to_data(rules, whole=True),
        "photo": limits_for_pad(rules),
    }


def _key(card: Card, rules: Rules) -> dict[str, Any]:
    others = [] if card.suit else _OTHER_SPELLINGS.get(card.rank, [])
    return {
        "card": str(card),
        "face": face(card),
        "name": card_name(card),
        "typed": [str(card).lower(), *(each for each in others if each not in rules.copies)],
    }


def _notes(stored: StoredGame) -> Iterator[dict[str, Any]]:
    """Gives the notes for the line above the pad, the most pressing first."""
    card, game = stored.card, stored.game
    last = card.current_hole.number if card.current_hole else len(card.holes)
    recent = range(last - (card.current_hole is not None), last + 1)
    for doubt in [each for each in doubts(card) if each.hole in recent][-1:]:
        yield {
            "text": question(doubt, game),
            "tone": "alarm",
            "box": f"{doubt.hole}-{_doubted_seat(doubt, card)}",
            "twoDecks": game.rules.decks == 1 and isinstance(doubt, TooManyCards),
        }
    if card.tied and card.standing(card.tied[0]).playoff:
        yield {"text": "Still level. Play off again, or share the win."}
    if played := _just_played(card, recent):
        for seat, score in played.result.scores.items():
            if score.extras:
                text = f"{game.seat(seat).name}: {_explained(score, game.rules)}."
                yield {"text": text, "box": f"{played.number}-{seat}"}
        if standing := standing_line(card):
            yield {"text": standing}
    if game.solo and (best := render_template("history/game_note.html", stored=stored).strip()):
        yield {"text": Markup(best).striptags()}


def _just_played(card: Scorecard, recent: range) -> HoleLine | None:
    """Gives the hole that has just been completed, or None once the next has a hand."""
    begun = [
        line
        for line in card.holes
        if line.number in recent and not all(each.away for each in line.result.scores.values())
    ]
    return begun[-1] if begun and begun[-1].counts else None


def _doubted_seat(doubt: Doubt, card: Scorecard) -> int:
    """Gives the seat whose box a question marks.

    For too many of a card, it is the last that has one.
    """
    if not isinstance(doubt, TooManyCards):
        return doubt.seat
    return [
        seat
        for seat, score in card.holes[doubt.hole - 1].result.scores.items()
        if isinstance(score.entry, Grid)
        and any(each.rank == doubt.card.rank for each in score.entry.cards)
    ][-1]
