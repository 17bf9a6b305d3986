"""Drops the drafts that are empty, repeated or not Golf, and joins the halves of a game."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter

from scorekeeper.engine.errors import quoted
from scorekeeper.exchange.export import FINISHED
from scorekeeper.exchange.naming_rules import RulesNamed, is_golf
from scorekeeper.exchange.reading import Reading
from scorekeeper.exchange.spreadsheet.drafts import Draft
from scorekeeper.exchange.spreadsheet.layout import ColumnRole
from scorekeeper.wording.basics import capital, counted


def keep_those_who_played(draft: Draft, reading: Reading) -> bool:
    """Drops the players who have no score, and returns whether there is still a game."""
    if draft.is_unfinished:
        if not draft.last_hole:
            reading.warn(f"{draft.in_words} was left out: it has no scores.")
        return draft.last_hole > 0
    # On a blank scorecard, the formulas give totals of 0.
    no_total = (None, 0) if draft.holes_on_sheet and draft.status != FINISHED else (None,)
    for key, player in list(draft.players.items()):
        if player.scores or player.stated_total not in no_total:
            continue
        del draft.players[key]
        for written in (*player.sums, *chain(*player.extras.values())):
            if written.value:
                row = capital(written.spot.quoted_row)
                reading.warn(f"{row}, was left out: it has no hole’s score and no total.")
    return bool(draft.players)


def only_golf(drafts: list[Draft], rules_named: RulesNamed, reading: Reading) -> list[Draft]:
    """Drops games such as Hearts, if the Game column says "Golf" for some and not for others."""
    titles = {draft.detail(ColumnRole.GAME).text for draft in drafts} - {""}
    unknown = {title for title in titles if not (is_golf(title) or rules_named(title))}
    others = {title for title in unknown if not re.search(r"(?i)golf|\d", title)}
    if not (others and any(map(is_golf, titles))):
        return drafts
    kept = [draft for draft in drafts if draft.detail(ColumnRole.GAME).text not in others]
    what = f"Games other than Golf, such as {quoted(min(others))},"
    reading.warn(f"{what} were left out: {len(drafts) - len(kept)} in all.", always=True)
    return kept


def join_halves(drafts: Sequence[Draft]) -> list[Draft]:
    """Sorts the drafts into reading order, and joins each back nine to its front nine."""
    games: list[Draft] = []
    order = attrgetter("start.tab.order", "start.row.number", "start.tab.left", "start.column")
    for draft in sorted(drafts, key=order):
        if front := _front_nine(draft, games):
            for key, back in draft.players.items():
                player = front.players[key]
                player.scores |= back.scores
                player.sums += back.sums
                player.marks += back.marks
                player.extras |= back.extras
            front.holes_on_sheet = draft.holes_on_sheet
            front.row_digests += draft.row_digests
            front.left_out += draft.left_out
        else:
            games.append(draft)
    return games


def _front_nine(draft: Draft, earlier: list[Draft]) -> Draft | None:
    """Finds the nearest game that this one goes on from, as a back nine does from a front nine."""
    firsts = (min(player.scores) for player in draft.players.values() if player.scores)
    first = min(firsts, default=0)
    for game in reversed(earlier[-12:] if first > 1 else []):
        runs_on = game.last_hole == first - 1 and game.players.keys() == draft.players.keys()
        labels = zip(_labels(game), _labels(draft), strict=True)
        if runs_on and all(front == back or not (front and back) for front, back in labels):
            return game
    return None


def _labels(draft: Draft) -> tuple[object, object]:
    """Returns the game's date and number as they are written. Either may be empty."""
    spot = draft.date or draft.caption.date
    date = spot and (spot.cell.date.readings if spot.cell.date else spot.cell.text)
    return date, draft.detail(ColumnRole.GAME).text or draft.caption.game


def without_summaries(drafts: Sequence[Draft], reading: Reading) -> Iterable[Draft]:
    """Drops each game of totals that the file also has hole by hole, but keeps its date."""
    with_holes: dict[object, list[Draft]] = defaultdict(list)
    for draft in drafts:
        if draft.last_hole and not draft.status:
            with_holes[_totals(draft)].append(draft)
    kept, dropped = [], []
    for draft in drafts:
        alike = [] if draft.last_hole else with_holes[_totals(draft)]
        same_day = (each for each in alike[:50] if not draft.day or each.day in (draft.day, None))
        if full := next(same_day, None):
            alike.remove(full)
            full.day = full.day or draft.day
            dropped.append(draft)
        else:
            kept.append(draft)
    if dropped:
        what = f"The totals of {counted(len(dropped), 'game')}, from {dropped[0].start.row_name},"
        reading.warn(f"{what} were left out: the file also has their holes.", always=True)
    return kept


def _totals(draft: Draft) -> frozenset[tuple[str, int | None]]:
    return frozenset(
        (key, player.stated_total if player.sums else player.total)
        for key, player in draft.players.items()
    )
