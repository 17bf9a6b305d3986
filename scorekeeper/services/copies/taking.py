"""Stores what a copy brings, in one transaction, as an import that can be undone."""

from scorekeeper.exchange.copies import CopiedGame
from scorekeeper.services.copies.elsewhere import note_in_copy
from scorekeeper.services.copies.outgoing import lists_of
from scorekeeper.services.copies.plans import CopyPlan
from scorekeeper.services.copies.storing import CopyWriter
from scorekeeper.services.errors import BusyError
from scorekeeper.services.files.import_records import new_import, undoable
from scorekeeper.store.database import writing
from scorekeeper.store.imports import held_games, write_id_of
from scorekeeper.store.models import Import
from scorekeeper.store.saving import NewGame

ScoredGames = list[tuple[CopiedGame, NewGame]]


def take_copy(group_id: int, name: str, plan: CopyPlan) -> int | None:
    """Stores the plan. Gives the new import's id, or None if there is nothing that could be undone.

    The caller must hold `file_job_lock`.
    """
    new = scored_games(plan)
    is_answered = any(each.answer for each in plan.questions)
    adds_players = len(plan.after.players) > len(plan.before.players)
    with writing(group_id):
        if not (plan.changes or plan.news or adds_players or is_answered):
            _store(group_id, plan, new, None)
            return None
        row = new_import(group_id, name)
        store_as(row, plan, new)
    return row.id


def scored_games(plan: CopyPlan) -> ScoredGames:
    """Scores the games that the plan adds. This is slow, so call it before `writing`."""
    return [(each, _scored(each)) for each in plan.added]


def _scored(copied: CopiedGame) -> NewGame:
    return NewGame(
        copied.game,
        uuid=copied.uuid,
        deleted=copied.deleted,
        import_key=copied.key,
        version=copied.version,
        started=copied.started,
        next_uuid=copied.next_uuid,
    )


def store_as(row: Import, plan: CopyPlan, new: ScoredGames) -> None:
    """Stores the plan, and records in this import's `row` how to undo it."""
    answered = [each.ours for each in plan.questions if each.answer]
    with undoable(row, {each.uuid for each in plan.replaced + answered}):
        _store(row.group_id, plan, new, row)


def _store(group_id: int, plan: CopyPlan, new: ScoredGames, row: Import | None) -> None:
    """Stores the plan, unless the group has changed since it was made.

    `row` may be None only if the plan adds no game and changes no game's contents.
    """
    versions = {each.uuid: each.version for each in held_games(group_id)}
    expected = [(each.after.uuid, each.before and each.before.version) for each in plan.changes]
    expected += [(before.uuid, before.version) for before, _ in plan.games.relabelled]
    is_stale = any(versions.get(uuid) != version for uuid, version in expected)
    if is_stale or lists_of(group_id) != plan.before:
        raise BusyError("Someone has just changed a game or a player in this copy. Try again.")

    writer = CopyWriter(group_id, plan.after)
    writer.replace(plan.replaced, write_id_of(row.id) if row else "")
    writer.relabel([after for _, after in plan.games.relabelled])
    for before, after in plan.games.relabelled:
        if after.house_rules != before.house_rules:
            writer.link_to_rules(after)
    if row:
        writer.add(new, row.id)

    # A game that has been played on since the plan was made is no longer as the copy has it.
    alike = [uuid for uuid, version in plan.games.alike.items() if versions.get(uuid) == version]
    note_in_copy(group_id, alike, plan.after, plan.their_lists)
