"""Undoes an import, and brings it back.

An undo keeps what it takes away as an archive. Bringing the import back merges that archive, so
taken names and repeated games are dealt with as in any other copy.
"""

from sqlalchemy import delete, func, select, update

from scorekeeper.exchange.copies import Copy, Lists
from scorekeeper.services.copies.outgoing import copied_games, with_survivors
from scorekeeper.services.copies.plans import plan_copy
from scorekeeper.services.copies.storing import CopyWriter
from scorekeeper.services.copies.taking import scored_games, store_as
from scorekeeper.services.errors import BusyError, NotFoundError
from scorekeeper.services.files.import_records import PLAYER, next_import_time, packed
from scorekeeper.services.files.job_lock import file_job_lock
from scorekeeper.services.files.undo_plans import UndoPlan, plan_undo, unpacked
from scorekeeper.store.database import db, in_parts, now, reading, writing
from scorekeeper.store.history_models import SeasonRow
from scorekeeper.store.imports import PastImport, held_games, write_id_of
from scorekeeper.store.models import GameRow, HouseRules, Import, ImportExtra, Player, SeatRow


@reading()
def preview_undo(group_id: int, import_id: int) -> PastImport:
    """Says how many games an undo would remove and put back, and what it would leave."""
    row = _require(group_id, import_id)
    if row.removed_at:
        return _outcome(row)
    plan = plan_undo(row)
    return PastImport(row.id, row.name, row.at, len(plan.games), len(plan.put_back), plan.left)


@file_job_lock()
def undo_import(group_id: int, import_id: int) -> PastImport:
    """Does what `preview_undo` says. A second undo changes nothing, and gives the same answer."""
    # A large archive takes seconds to write, so it is made before the lock is taken.
    with reading():
        row = _require(group_id, import_id)
        if row.removed_at:
            return _outcome(row)
        plan = plan_undo(row)
        archive = packed(_taken_away(group_id, plan))
    with writing(group_id):
        row = _require(group_id, import_id)
        if row.removed_at:
            return _outcome(row)
        if plan_undo(row) != plan:
            raise BusyError("Someone has just used a part of this import. Try again.")
        for some in in_parts(list(plan.games)):
            db.session.execute(delete(GameRow).where(GameRow.id.in_(some)))
        writer = CopyWriter(group_id, plan.after)
        writer.replace(plan.put_back, write_id_of(row.id, undoing=True))
        _delete_the_rest(group_id, plan.after)
        _pass_on_players(row)
        row.removed_at, row.archive, row.before, row.after = now(), archive, None, None
        row.removal = {"games": len(plan.games), "left": plan.left}
        row.games_changed = len(plan.put_back)
        return _outcome(row)


@file_job_lock()
def bring_back_import(group_id: int, import_id: int) -> str:
    """Redoes an undone import, and gives its name. Games that are here again stay as they are."""
    with reading():
        row = _require(group_id, import_id)
        if not row.archive:
            return row.name
        plan = plan_copy(group_id, unpacked(row.archive))
    games = scored_games(plan)
    with writing(group_id):
        row = _require(group_id, import_id)
        if row.removed_at:
            store_as(row, plan, games)
            row.removed_at = row.removal = row.archive = None
            # Its changes now lie on top of those of all other imports.
            row.at = next_import_time(group_id)
    return row.name


def _require(group_id: int, import_id: int) -> Import:
    row = db.session.get(Import, import_id) if 0 < import_id < 2**31 else None
    if row is None or row.group_id != group_id:
        raise NotFoundError("There is no such import.")
    return row


def _outcome(row: Import) -> PastImport:
    games, left = row.removal["games"], row.removal["left"]
    return PastImport(row.id, row.name, row.at, games, row.games_changed, left, is_undone=True)


def _taken_away(group_id: int, plan: UndoPlan) -> Copy:
    """Gives all that the undo removes or changes, as it is now, with what its games refer to."""
    put_back = {each.uuid for each in plan.put_back}
    ids = [
        each.id for each in held_games(group_id) if each.id in plan.games or each.uuid in put_back
    ]
    games = list(copied_games(group_id, ids))
    players, house_rules, seasons = plan.before
    changed = [each.id for each in players.values() if each != plan.after.players.get(each.id)]
    seated = [each for game in games for each in game.seated.values()]
    lists = Lists(
        with_survivors(players, [*changed, *seated]),
        [each for each in house_rules if each not in plan.after.house_rules],
        [each for each in seasons if each not in plan.after.seasons],
    )
    return Copy(lists, games)


def _delete_the_rest(group_id: int, staying: Lists) -> None:
    for model, ids in (
        (Player, list(staying.players)),
        (HouseRules, [each.id for each in staying.house_rules]),
        (SeasonRow, [each.id for each in staying.seasons]),
    ):
        rest = model.group_id == group_id, model.identity.not_in(ids)
        db.session.execute(delete(model).where(*rest))


def _pass_on_players(row: Import) -> None:
    """Where another import's games need a player whom this one added, records them as its own.

    Undoing that import then removes the player.
    """
    heir = (
        select(func.min(GameRow.import_id))
        .join_from(GameRow, SeatRow)
        .where(SeatRow.seated_id == ImportExtra.row_id, GameRow.import_id != row.id)
        .scalar_subquery()
    )
    own = update(ImportExtra).filter_by(import_id=row.id, kind=PLAYER)
    db.session.execute(own.where(heir.is_not(None)).values(import_id=heir))
