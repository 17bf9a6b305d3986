"""Tells running totals from each hole's own score."""

from collections.abc import Sequence
from itertools import pairwise

from scorekeeper.exchange.reading import SCORES, Reading
from scorekeeper.exchange.spreadsheet.drafts import Draft, PlayerScores
from scorekeeper.wording.basics import counted

_HOLES_OR_RUNNING = {"running": "Running totals", "holes": "Each hole’s own score"}
# Most hands score at most _USUAL_HAND, and very few above _HIGHEST_HAND.
_USUAL_HAND, _HIGHEST_HAND = 40, 65


def undo_running_totals(drafts: Sequence[Draft], reading: Reading) -> None:
    """Turns running totals into each hole's own score. It asks if it cannot tell which they are."""
    games = [draft for draft in drafts if draft.last_hole > 1 and not draft.status]
    verdicts = {draft: _is_running(draft) for draft in games}
    # A game that is unclear goes with most of the others.
    for usual in (False, True):
        if list(verdicts.values()).count(usual) * 2 >= len(games):
            verdicts = {draft: usual if own is None else own for draft, own in verdicts.items()}
    suspected = [draft for draft in games if verdicts[draft] is not False]
    if not suspected and SCORES not in reading.answers:
        return
    where = f" from {suspected[0].start.row_name}" if suspected else ""
    text = f"Are the numbers{where} running totals, or each hole’s own score?"
    warning = (
        f"The numbers in {counted(len(suspected), 'game')} were read as running totals, so "
        "each hole’s score is the difference from the hole before."
    )
    in_doubt = not all(verdicts.values()) and bool(suspected)
    if (
        reading.choose(SCORES, text, _HOLES_OR_RUNNING, warning="" if in_doubt else warning)
        == "running"
    ):
        for draft in suspected or games:
            for player in draft.players.values():
                player.scores = dict(zip(sorted(player.scores), _steps(player), strict=True))


def _steps(player: PlayerScores) -> list[int]:
    """Returns what each hole scored, if the player's numbers are running totals."""
    totals = [player.scores[hole] for hole in sorted(player.scores)]
    return [after - before for before, after in pairwise([0, *totals])]


def _is_running(draft: Draft) -> bool | None:
    """Whether a game has running totals, by its sums or how its numbers rise. None if unclear."""
    players = [player for player in draft.players.values() if player.scores]
    # A written total is the sum of single holes, or repeats the last running total.
    total_is_sum = sum(player.shortfall == 0 for player in players)
    total_is_last = sum(p.stated_total == p.scores[max(p.scores)] for p in players)
    if total_is_sum or total_is_last * 2 > len(players):
        return total_is_last > total_is_sum
    steps = [step for player in players for step in _steps(player)[1:]]
    falls = sum(step < 0 for step in steps)
    highest = sorted(score for player in players for score in player.scores.values())[-2:]
    if len(steps) < 2 or any(p.scores[max(p.scores)] < p.scores[min(p.scores)] for p in players):
        return False
    # One high score may be a penalty, so it takes two.
    if min(highest) > _HIGHEST_HAND and falls <= 0.4 * len(steps):
        return True if len(steps) > 5 and min(steps) > -_USUAL_HAND / 2 else None
    if max(highest) > _USUAL_HAND:
        return None if falls <= 0.25 * len(steps) else False
    return None if any(steps) and not falls else False
