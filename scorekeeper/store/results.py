"""Writes the `results` table, and says in which order games were played.

A day's games are ordered by `started`, which is sent in copies so that every installation agrees.
It counts milliseconds from 2020. If the clock is behind, a new game is given a later value, so that
it still comes after the stored games of its date.
"""

import secrets
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from sqlalchemy import delete, func, insert, or_, select

from scorekeeper.engine.limits import MAX_STARTED
from scorekeeper.engine.stats.results import Result
from scorekeeper.engine.stats.trends import month_of
from scorekeeper.store.database import db, in_parts, now
from scorekeeper.store.history_models import ResultRow
from scorekeeper.store.models import GameRow

_EPOCH = datetime(2020, 1, 1)


def next_starts(group_id: int, days: Sequence[date | None]) -> list[int]:
    """Gives `started` for new games of these dates, in the order given."""
    day = GameRow.played_on
    query = select(day, func.max(GameRow.started)).where(GameRow.group_id == group_id)
    # Naming both values of `deleted` lets the database use its index of dates.
    query = query.where(GameRow.deleted.in_([False, True]))
    query = query.where(or_(day.in_(set(days) - {None}), day.is_(None) & (None in days)))
    latest = dict(db.session.execute(query.group_by(day)).all())
    start, starts = (now() - _EPOCH) // timedelta(milliseconds=1), []
    # Games of different dates get different starts too, since a date may be corrected later.
    for each in days:
        if start <= latest.get(each, 0):
            # The gap is random, so that two phones with slow clocks do not pick the same value.
            start = latest.get(each, 0) + secrets.randbelow(10_000)
        start += 1
        starts.append(min(start, MAX_STARTED))
    return starts


def sequence(played_on: date | None, started: int) -> int:
    """Gives a number that sorts games in the order of play. Games with no date come first."""
    return (played_on.toordinal() if played_on else 0) * (MAX_STARTED + 1) + started


def replace_results(
    group_id: int, game_ids: Sequence[int], new: Sequence[tuple[int, Result]]
) -> None:
    """Deletes the results of the games with these ids, and then stores the `new` results.

    Each of those comes with its game's `started`. The caller must be inside `writing()`.
    """
    for some in in_parts(game_ids):
        db.session.execute(delete(ResultRow).where(ResultRow.game_id.in_(some)))
    rows = [
        {"group_id": group_id, "sequence": sequence(each.played_on, started)}
        | {"month": each.played_on and month_of(each.played_on)}
        | each._asdict()
        | each.tally._asdict()
        | each.hands._asdict()
        for started, each in new
    ]
    if rows:
        # Without `render_nulls`, rows with None in different columns are inserted separately.
        db.session.execute(insert(ResultRow).execution_options(render_nulls=True), rows)
