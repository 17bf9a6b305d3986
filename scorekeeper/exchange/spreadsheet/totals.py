"""Checks the totals and subtotals that a sheet gives against the scores that they add up."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.engine import Game, score_game
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.limits import MAX_POINTS, MAX_TOTAL
from scorekeeper.exchange.reading import TOTALS, Reading
from scorekeeper.exchange.spreadsheet.drafts import Draft, PlayerScores
from scorekeeper.exchange.spreadsheet.extras import added_to
from scorekeeper.wording.basics import listed, number


class _WrongSum(NamedTuple):
    """`excess` is how far a game's total is above its parts. It is 0 for any earlier sum."""

    text: str
    excess: int


def settle_totals(game: Game, draft: Draft, reading: Reading) -> Game:
    """Warns of each sum that is wrong. Where that decides who won, it asks what counts.

    Otherwise the holes count, or the total of a player who has no holes.
    """
    players = dict(enumerate(draft.players.values(), 1))
    wrong = [(seat, each) for seat, player in players.items() for each in _wrong_sums(player)]
    as_written = as_added = game
    for seat, each in wrong:
        if players[seat].scores:
            as_written = _with_points(as_written, seat, each.excess)
        else:
            as_added = _with_points(as_added, seat, -each.excess)
    answer = ""
    # Totals that are all 0 are formulas that were never worked out.
    has_totals = any(player.stated_total for player in players.values())
    if wrong and has_totals and _winners(as_added) != _winners(as_written):
        first = next(each.text for _, each in wrong if each.excess)
        text = f"{first}. That decides who won. Which counts? The answer is for all such games."
        choices = {
            "added": f"The scores, added up again: a win for {_winners(as_added)}",
            "written": f"The total as it is written: a win for {_winners(as_written)}",
        }
        answer = reading.choose(TOTALS, text, choices)
    for seat, each in wrong:
        usual = "added" if players[seat].scores else "written"
        is_kept = each.excess and (answer or usual) == "written"
        reading.warn(each.text + (". The total counts." if is_kept else ", which is what counts."))
    return {"added": as_added, "written": as_written}.get(answer, game)


def _winners(game: Game) -> str:
    return listed(each.seat.name for each in score_game(game).winners)


def _with_points(game: Game, seat: int, points: int) -> Game:
    """Adds to a seat's total, as an adjustment to the last hole if the game has holes.

    Points that no game could hold are a slip of the pen, and are not added.
    """
    if game.totals_only:
        total = (game.seat(seat).stated_total or 0) + points
        seats = (replace(s, stated_total=total) if s.number == seat else s for s in game.seats)
        return replace(game, seats=tuple(seats)) if abs(total) <= MAX_TOTAL else game
    box = game.holes, seat
    adjustment = added_to(game.adjustments.get(box), points, "To match the written total")
    if not points or abs(adjustment.points) > MAX_POINTS:
        return game
    return replace(game, adjustments={**game.adjustments, box: adjustment})


def _wrong_sums(player: PlayerScores) -> Iterator[_WrongSum]:
    """Yields each written sum that does not match the player's holes.

    A sum may cover the game so far, the holes since the last sum, or either nine.
    """
    if not player.scores:
        yield from _wrong_total_of_subtotals(player)
        return

    def sum_of_holes(first: int, last: int) -> int:
        return sum(score for hole, score in player.scores.items() if first <= hole <= last)

    start = 1
    for written in player.sums:
        end = written.after_hole
        stretch, so_far = sum_of_holes(start, end), sum_of_holes(1, end)
        if written.label:
            right, allowed = stretch, {stretch, so_far}
            if end >= 18:
                allowed |= {sum_of_holes(1, 9), sum_of_holes(10, 18)}
        else:
            right = so_far - player.head_start
            allowed = {right, so_far, player.total, player.total - player.head_start}
            # A "Total" that has another after it may be a subtotal.
            if start <= end and written is not player.sums[-1]:
                allowed.add(stretch)
        if written.value not in allowed:
            what = quoted(written.label) if written.label else "total"
            text = (
                f"{player.name}’s {what} in {written.spot.cell_name} is {number(written.value)}, "
                f"but the holes add up to {number(right)}"
            )
            yield _WrongSum(text, written.value - right if written is player.written_total else 0)
        start = end + 1


def _wrong_total_of_subtotals(player: PlayerScores) -> Iterator[_WrongSum]:
    """With no holes to go by, the subtotals must add up to the total, or end at it."""
    values = [written.value for written in player.sums if written.label]
    total = player.written_total
    if total and len(values) > 1 and player.total not in (sum(values), values[-1]):
        text = (
            f"{player.name}’s total in {total.spot.cell_name} is {number(total.value)}, "
            f"but the subtotals add up to {number(sum(values) - player.head_start)}"
        )
        yield _WrongSum(text, player.total - sum(values))
