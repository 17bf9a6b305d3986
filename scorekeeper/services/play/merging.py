"""Merges two players who are one person, and undoes a merge.

The merged player keeps their row, which points to the survivor. Each of their seats keeps their id
in `seated_id`, so that undoing the merge can give it back.
"""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, select

from scorekeeper.engine.errors import InputError
from scorekeeper.engine.names import name_key
from scorekeeper.services.free_names import first_free
from scorekeeper.services.play.roster import (
    KnownPlayer,
    hide_players,
    players_by_id,
    require_player,
)
from scorekeeper.store.database import db, now, writing
from scorekeeper.store.models import GameRow, SeatRow
from scorekeeper.store.players import players_ever, survivors
from scorekeeper.store.saving import follow_merges
from scorekeeper.wording.basics import long_date


@dataclass(frozen=True, slots=True)
class Merge:
    """`gone` becomes `kept`, in `games` games, finished or not."""

    gone: KnownPlayer
    kept: KnownPlayer
    games: int


def players_now(group_id: int) -> dict[int, KnownPlayer]:
    """Gives, for the id of each player and each merged player, the player who that is now."""
    return {each: KnownPlayer.of(survivor) for each, survivor in survivors(group_id).items()}


def preview_merge(group_id: int, gone_id: int, kept_id: int) -> Merge:
    known = players_by_id(group_id)
    gone, kept = require_player(known, gone_id), require_player(known, kept_id)
    if gone == kept:
        raise InputError(f"Choose another player to merge {gone.name} with.")
    # Deleted games too: one may be brought back, and nobody can have two seats in it.
    if shared := _games_shared(gone.id, kept.id):
        day, deleted = shared[0]
        game = "a deleted game" if deleted else "a game"
        which = f"{game} on {long_date(day)}" if day else f"{game} that has no date"
        raise InputError(
            f"{gone.name} and {kept.name} cannot be merged: they played each other in "
            + (which if len(shared) == 1 else f"{len(shared)} games, such as {which}")
            + ". If a seat there has the wrong name, "
            + ("bring the game back and " if deleted else "")
            + "give the seat to another player first."
        )
    return Merge(gone, kept, _seats_held(player_id=gone.id))


def merge_players(group_id: int, gone_id: int, kept_id: int) -> Merge:
    """Gives all of one player's games to another. The same merge again changes nothing."""
    with writing(group_id):
        ever = players_ever(group_id)
        gone, kept = require_player(ever, gone_id), require_player(ever, kept_id)
        if gone.merged_into == kept_id:
            return Merge(KnownPlayer.of(gone), KnownPlayer.of(kept), _seats_held(seated_id=gone_id))
        merge = preview_merge(group_id, gone_id, kept_id)
        gone.merged_into, gone.removed_at = kept_id, now()
        gone.merge_edits += 1
        if not gone.hidden:
            hide_players([kept_id], hidden=False)
        follow_merges(group_id)
    return merge


def unmerge_player(group_id: int, player_id: int) -> str:
    """Undoes a merge, and gives the player's name: with a number, if it has been taken since.

    They get their seats back, except any that has since been given to someone else.
    """
    with writing(group_id):
        ever = players_ever(group_id)
        player = require_player(ever, player_id)
        if player.merged_into:
            taken = (each.name for each in ever.values() if not each.merged_into)
            if (name := first_free(player.name, taken)) != player.name:
                player.name, player.name_key = name, name_key(name)
                player.name_edits += 1
            player.merged_into, player.removed_at, player.matched = None, None, False
            player.merge_edits += 1
            follow_merges(group_id)
        return player.name


def _seats_held(**by: int) -> int:
    return db.session.execute(
        select(func.count()).select_from(SeatRow).filter_by(**by)
    ).scalar_one()


def _games_shared(*player_ids: int) -> list[tuple[date | None, bool]]:
    """Gives (date, is deleted) for each game with all these players: newest first, deleted last."""
    seated = (
        GameRow.id.in_(select(SeatRow.game_id).filter_by(player_id=each)) for each in player_ids
    )
    query = select(GameRow.played_on, GameRow.deleted).where(*seated)
    return list(db.session.execute(query.order_by(GameRow.deleted, GameRow.id.desc())))
