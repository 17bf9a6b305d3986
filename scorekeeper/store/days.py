"""Lists the stamps of a day's games, so that a poll can see a change without loading them."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from scorekeeper.store.database import db
from scorekeeper.store.loading import ORDER_OF_PLAY, UNDER_WAY
from scorekeeper.store.models import GameRow


class GameState(NamedTuple):
    """A game is `under_way` unless it is finished or abandoned."""

    id: int
    stamp: str
    under_way: bool


def states_on(group_id: int, day: date, limit: int) -> list[GameState]:
    """Lists the day's games that are not deleted, in the order of play."""
    query = select(GameRow.id, GameRow.stamp, UNDER_WAY).order_by(*ORDER_OF_PLAY).limit(limit)
    query = query.where(GameRow.group_id == group_id, GameRow.played_on == day, ~GameRow.deleted)
    return [GameState(*row) for row in db.session.execute(query)]
