"""Gives a game from our own export the standing that it had, and warns where that cannot be."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations

from scorekeeper.engine import Game, score_game
from scorekeeper.exchange.reading import Reading
from scorekeeper.exchange.spreadsheet.drafts import Draft, PlayerScores
from scorekeeper.exchange.spreadsheet.layout import ColumnRole
from scorekeeper.wording.basics import listed, number


def without_uncounted_holes(game: Game, draft: Draft, reading: Reading) -> Game:
    """Keeps out of an unfinished game's totals the holes that did not count when it was exported.

    A hole from paper always counts. So only the holes up to the last that counted are marked as
    from paper. A later one keeps its scores if it lacks some, and any other is emptied.
    """
    scores_on = Counter(hole for hole, _ in game.hands)
    partly_filled = {hole for hole, scores in scores_on.items() if scores < len(game.seats)}
    uncounted = scores_on.keys() & draft.uncounted_holes
    # Files from the last release give the points that were not counted, but not their holes.
    if not uncounted and draft.detail(ColumnRole.NOT_COUNTED).number:
        uncounted = partly_filled
    if not uncounted:
        return game
    last = max(scores_on.keys() - uncounted, default=0)
    emptied = sorted(hole for hole in uncounted if hole < last or hole not in partly_filled)
    if emptied:
        reading.warn(
            f"{draft.in_words} was exported before {listed(f'hole {hole}' for hole in emptied)} "
            "counted, so those scores were left out. An archive keeps them."
        )
    hands = {box: score for box, score in game.hands.items() if box[0] not in emptied}
    return replace(game, hands=hands, paper_holes=last, ended_early=True)


def warn_of_other_standing(game: Game, draft: Draft, reading: Reading) -> None:
    """Warns if the game comes back with other totals or places than the file gives it."""
    players = draft.players.values()
    # Nearly every game is finished and placed by its totals. Scoring those would take too long.
    if not draft.status or (not draft.is_unfinished and _are_placed_by_totals(players)):
        return
    card = score_game(game)
    pairs = list(zip(players, card.standings, strict=True))
    other_totals = [
        f"{player.name} has {number(standing.total)} and not {number(player.stated_total)}"
        for player, standing in pairs
        if player.stated_total is not None and player.stated_total != standing.total
    ]
    if draft.is_unfinished and card.complete:
        reading.warn(f"{draft.in_words} has every score, so it now counts as finished.")
    if draft.is_unfinished and other_totals:
        reading.warn(f"{draft.in_words} was added up from its holes, so {listed(other_totals)}.")
    if any(player.place not in (None, standing.place) for player, standing in pairs):
        winners = listed(each.seat.name for each in card.winners)
        won = f", as a win for {winners}" if winners else ""
        reading.warn(
            f"{draft.in_words} comes back with other places{won}. "
            "Only an archive keeps a play-off, and who was away."
        )


def _are_placed_by_totals(players: Iterable[PlayerScores]) -> bool:
    placed = [(player.place, player.stated_total or 0) for player in players if player.place]
    return all((a[0] < b[0]) == (a[1] < b[1]) for a, b in permutations(placed, 2))
