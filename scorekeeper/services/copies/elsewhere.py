"""Keeps track of what exists only on this phone, so that the phone can ask for a copy."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import func, select, update

from scorekeeper.exchange.copies import Lists, present
from scorekeeper.services.copies.outgoing import lists_of
from scorekeeper.store.database import db, in_parts, now, reading, writing
from scorekeeper.store.facts import StoredGame
from scorekeeper.store.imports import held_games
from scorekeeper.store.models import GameRow, Group
from scorekeeper.store.saved import as_text
from scorekeeper.store.versions import digest

_ONE_EVENING = timedelta(hours=12)


class Uncopied(NamedTuple):
    """`games` counts those that are new, changed or deleted since they were last in a copy.

    `lists` says whether the players, house rules or seasons have changed since then.
    """

    games: int
    lists: bool


@reading()
def uncopied(group_id: int) -> Uncopied:
    games = select(func.count()).where(GameRow.group_id == group_id, ~GameRow.copied)
    last_copied = db.session.get_one(Group, group_id).copied or _digest_of_lists(Lists({}, [], []))
    lists_differ = last_copied != _digest_of_lists(lists_of(group_id))
    return Uncopied(db.session.execute(games).scalar_one(), lists_differ)


def is_newly_finished(stored: StoredGame) -> bool:
    """Says whether this game was finished or corrected here lately, and no copy has it yet."""
    row = db.session.get_one(GameRow, stored.id)
    return stored.card.finished and not row.copied and row.changed_at > now() - _ONE_EVENING


@reading()
def state_mark(group_id: int) -> str:
    """Gives a digest of the whole group. Take it before making a copy, for `note_copied`."""
    games = [(each.uuid, each.version) for each in held_games(group_id)]
    return digest(games, _digest_of_lists(lists_of(group_id)))


def note_copied(group_id: int, mark: str) -> bool:
    """Records that a copy of everything has been sent.

    If the group has changed since `mark` was taken, this records nothing and gives False.
    """
    with writing(group_id):
        if mark != state_mark(group_id):
            return False
        games = update(GameRow).where(GameRow.group_id == group_id, ~GameRow.copied)
        db.session.execute(games.values(copied=True))
        db.session.get_one(Group, group_id).copied = _digest_of_lists(lists_of(group_id))
    return True


def note_in_copy(group_id: int, game_ids: list[str], ours: Lists, theirs: Lists) -> None:
    """Marks as copied what an incoming copy holds too: these games, and any equal lists."""
    for some in in_parts(game_ids):
        games = GameRow.group_id == group_id, GameRow.uuid.in_(some), ~GameRow.copied
        marking = update(GameRow).where(*games).values(copied=True)
        db.session.execute(marking.execution_options(synchronize_session=False))
    if _digest_of_lists(ours) == _digest_of_lists(theirs):
        db.session.get_one(Group, group_id).copied = _digest_of_lists(ours)


def _digest_of_lists(lists: Lists) -> str:
    """Digests the names and settings that players can see. Ids and versions are left out."""
    players = sorted((each.name, each.hidden, each.former_names) for each in present(lists.players))
    saved = (each for each in (*lists.house_rules, *lists.seasons) if not each.deleted)
    return digest(players, sorted(as_text(each.value) for each in saved))
