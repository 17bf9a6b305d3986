"""Settles whether penalties, bonuses and head starts count towards a game's totals."""

from itertools import product, zip_longest
from operator import add, mul

from scorekeeper.engine import Adjustment
from scorekeeper.engine.errors import quoted
from scorekeeper.exchange.reading import EXTRAS, Reading, fitted_note
from scorekeeper.exchange.spreadsheet.cells import read_cell
from scorekeeper.exchange.spreadsheet.drafts import Draft, PlayerScores, WrittenSum
from scorekeeper.exchange.spreadsheet.words import Word, is_taken_off
from scorekeeper.wording.basics import capital

_COUNT_OR_NOT = {
    "count": "Yes: add a penalty, and take off a head start or a bonus",
    "ignore": "No: the scores are final as they stand",
}
# Every way of adding or subtracting the extras is tried, so only this many are looked at.
_MOST_EXTRAS = 3


def count_extras(draft: Draft, reading: Reading) -> None:
    """Counts the extras that the written totals include. Where no total shows that, it asks."""
    players = list(draft.players.values())
    for player in players:
        in_doubt = player.head_start and player.sums and not (player.scores or draft.status)
        if in_doubt and _ask_if_counted(f"{player.name}’s head start", reading):
            _add_to_total(player, -player.head_start)
    firsts = {where: extras[0] for player in players for where, extras in player.extras.items()}
    all_have_totals = all(player.scores and player.shortfall is not None for player in players)
    signs = _signs(players, list(firsts)[:_MOST_EXTRAS]) if firsts and all_have_totals else ()
    for where, sign in zip_longest(firsts, signs):
        label = firsts[where].label
        in_doubt = not all_have_totals and _is_penalty(where, label)
        if sign:
            reading.warn(
                f"The totals include {quoted(label)}, so its points were kept, as an "
                "adjustment to the hole before it."
            )
        elif sign == 0 or not (in_doubt or _changes_winner(players, where, label)):
            reading.warn(f"{capital(where)} was left out: it is not a hole or a total.")
            continue
        elif not any(_points(p, where) for p in players) or not _ask_if_counted(where, reading):
            continue
        for key, player in draft.players.items():
            for extra in player.extras.get(where, ()):
                points = -abs(extra.value) if is_taken_off(label) else extra.value
                _count(draft, key, extra, sign * extra.value if sign else points)


def _is_penalty(where: str, label: str) -> bool:
    """Whether this extra is a column of penalties, or a row with a word such as Penalty."""
    return where.startswith("column") or read_cell(label).word is Word.EXTRA


def _changes_winner(players: list[PlayerScores], where: str, label: str) -> bool:
    """Whether someone else would have the lowest total if this extra were counted."""
    before = [player.total - player.head_start for player in players]
    points = [_points(player, where) for player in players]
    after = list(map(add, before, [-abs(n) for n in points] if is_taken_off(label) else points))
    return [each == min(before) for each in before] != [each == min(after) for each in after]


def _ask_if_counted(what: str, reading: Reading) -> bool:
    text = f"Is {what} still to be counted in the scores? The answer is for all like it."
    return reading.choose(EXTRAS, text, _COUNT_OR_NOT) == "count"


def _count(draft: Draft, key: str, extra: WrittenSum, points: int) -> None:
    """Adds the points to the player's total, or as an adjustment to the hole before them."""
    player = draft.players[key]
    if not player.scores:
        _add_to_total(player, points)
    elif points:
        before = (hole for hole in player.scores if hole <= extra.after_hole)
        box = max(before, default=min(player.scores)), key
        draft.adjustments[box] = added_to(draft.adjustments.get(box), points, extra.label)
        # The written total is checked against the holes alone.
        _add_to_total(player, -points)


def added_to(adjustment: Adjustment | None, points: int, why: str) -> Adjustment:
    """Returns a box's adjustment with more points in it, since a box can have only one."""
    so_far, note = adjustment or (0, "")
    return Adjustment(so_far + points, fitted_note(f"{note}, {why}".removeprefix(", ")))


def _add_to_total(player: PlayerScores, points: int) -> None:
    if total := player.written_total:
        total.value += points


def _points(player: PlayerScores, where: str) -> int:
    return sum(extra.value for extra in player.extras.get(where, ()))


def _signs(players: list[PlayerScores], extras: list[str]) -> tuple[int, ...]:
    """Finds how the extras make up the gap between everyone's holes and their written total.

    Each extra gets 1 if it is added, -1 if it is taken off, and 0 if it is not counted. The result
    is empty if no combination fits.
    """
    points = [[_points(player, where) for where in extras] for player in players]
    shortfalls = [player.shortfall for player in players]
    for signs in product((0, 1, -1), repeat=len(extras)):
        if [sum(map(mul, signs, row)) for row in points] == shortfalls:
            return signs
    return ()
