"""Says in a player's words what a copy will change, and how two states of a game differ."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scorekeeper.engine import NOBODY, Seat
from scorekeeper.engine.errors import quoted
from scorekeeper.exchange.copies import CopiedGame, Lists, Players, Saved, survivor
from scorekeeper.services.copies.games import Effect
from scorekeeper.wording.basics import counted, listed, long_date, signed
from scorekeeper.wording.reasons import entry_text
from scorekeeper.wording.rules import going_out_lines, match_lines, rules_title, values_summary

# The headings under which `_described` gives the rules.
_RULES_HEADINGS = ("Rules", "Card values", "Pairs and bonuses", "Going out")


def summary(counts: Mapping[Effect, int]) -> str:
    """Gives "3 new games, 1 corrected" or "1 game finished, 2 deleted"."""
    parts: list[str] = []
    for effect in Effect:
        if count := counts.get(effect):
            if effect is Effect.NEW:
                parts.append(counted(count, "new game"))
            else:
                parts.append(f"{count if parts else counted(count, 'game')} {effect}")
    return ", ".join(parts)


def of_lists(before: Lists, after: Lists) -> list[str]:
    """Gives a sentence for each change to a player, a set of house rules or a season."""
    return [
        *_of_players(before.players, after.players),
        *_of_saved("House rules", before.house_rules, after.house_rules),
        *_of_saved("Season", before.seasons, after.seasons),
    ]


def _of_players(before: Players, after: Players) -> Iterator[str]:
    for old in before.values():
        now = after[survivor(after, old.id)]
        if old.merged_into:
            if now.id != (other := survivor(after, old.merged_into)):
                yield f"{now.name} and {after[other].name} become separate players."
        elif after[old.id].merged_into and not after[old.id].matched:
            yield f"{old.name} is merged into {now.name}."
        else:
            if now.name != old.name:
                yield f"{old.name} is now called {now.name}."
            if now.hidden != old.hidden:
                yield f"{now.name} is {'hidden' if now.hidden else 'shown again'}."


def _of_saved(kind: str, before: list[Saved], after: list[Saved]) -> Iterator[str]:
    held = {each.id: each for each in before if not each.deleted}
    for new in after:
        old, name = held.get(new.id), quoted(new.value.name)
        if old is None:
            if not new.deleted:
                yield f"{kind} added: {name}."
        elif new.deleted:
            yield f"{kind} deleted: {quoted(old.value.name)}."
        elif new.value != old.value:
            was = f", from {quoted(old.value.name)}" if new.value.name != old.value.name else ""
            yield f"{kind} changed: {name}{was}."


class Difference(NamedTuple):
    what: str
    ours: str
    theirs: str


def differences(ours: CopiedGame, theirs: CopiedGame) -> list[Difference]:
    """Lists each thing that two states of a game say differently, with both values."""
    here, there = _described(ours), _described(theirs)
    found = [
        Difference(what, here.get(what, "nothing"), there.get(what, "nothing"))
        for what in here | there
        if here.get(what) != there.get(what)
    ]
    rules_read_alike = all(here[each] == there[each] for each in _RULES_HEADINGS)
    if rules_read_alike and ours.game.rules != theirs.game.rules:
        found.append(Difference("Rules", here["Rules"], "other rules of that name"))
    return found


def _described(copied: CopiedGame) -> dict[str, str]:
    """Puts all that a game says into words, each under a heading of its own."""
    game = copied.game
    names = {NOBODY: "nobody"} | {seat.number: seat.name for seat in game.seats}
    state = "ended early" if game.ended_early else "played"
    said = {
        "The game": "deleted" if copied.deleted else state,
        "Date": long_date(game.played_on),
        "Rules": f"{rules_title(game.rules)}, {counted(game.rules.decks, 'deck')}",
        "Card values": values_summary(game.rules) if game.rules.grid else "none",
        "Pairs and bonuses": " ".join(match_lines(game.rules)) or "none",
        "Going out": " ".join(going_out_lines(game.rules.going_out)) or "free",
        "Length": counted(game.holes, "hole"),
        "Holes from paper": str(sum(map(game.is_final, range(1, game.holes + 1)))),
        "Note": game.note or "nothing",
        "Players": listed(map(_seat_text, game.seats)),
    }
    for hole, seat in {1: game.first_dealer, **game.chosen_dealers}.items():
        said[f"Hole {hole}, the dealer"] = names[seat]
    for hole in sorted(game.final_holes):
        said[f"Hole {hole}, whether it is from paper"] = "yes"
    for kind, hands in (("Hole", game.hands), ("Play-off", game.playoffs)):
        for (hole, seat), hand in sorted(hands.items(), key=lambda item: item[0]):
            said[f"{kind} {hole}, {names[seat]}"] = entry_text(hand)
    for hole, seat in sorted(game.stayed):
        said[f"Hole {hole}, whether {names[seat]} went out"] = "no"
    for hole, seat in game.outs.items():
        said[f"Hole {hole}, who went out"] = names[seat]
    for (hole, seat), (points, note) in game.adjustments.items():
        said[f"Hole {hole}, {names[seat]}’s adjustment"] = f"{signed(points)} {note}".strip()
    return said


def _seat_text(seat: Seat) -> str:
    details = [
        f"head start {seat.head_start}" if seat.head_start else "",
        f"from hole {seat.first_hole}" if seat.first_hole > 1 else "",
        f"until hole {seat.last_hole}" if seat.last_hole is not None else "",
        f"total {seat.stated_total}" if seat.stated_total is not None else "",
    ]
    return f"{seat.name} ({', '.join(filter(None, details))})" if any(details) else seat.name
