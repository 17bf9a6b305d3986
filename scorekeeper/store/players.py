"""Finds a group's players, merged ones too, and who each of them is now."""

from sqlalchemy import select

from scorekeeper.store.database import db
from scorekeeper.store.models import Player


def players_ever(group_id: int) -> dict[int, Player]:
    rows = db.session.scalars(select(Player).filter_by(group_id=group_id).order_by(Player.id))
    return {row.id: row for row in rows}


def survivors(group_id: int) -> dict[int, Player]:
    """Maps every player's id to the player they were merged into, or to themselves if unmerged."""
    ever, found = players_ever(group_id), {}
    for player_id, player in ever.items():
        while player.merged_into:
            player = ever[player.merged_into]
        found[player_id] = player
    return found
