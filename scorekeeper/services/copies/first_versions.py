"""Gives versions to the rows of an upgraded database, which an earlier release stored with none."""

from itertools import groupby

from sqlalchemy import select, update

from scorekeeper.store.database import db, writing
from scorekeeper.store.facts import StoredGame
from scorekeeper.store.history_models import SeasonRow
from scorekeeper.store.loading import changes_of_game, in_batches
from scorekeeper.store.models import ChangeRow, GameRow, HouseRules
from scorekeeper.store.saved import SavedRow, note_edit
from scorekeeper.store.versions import after_edit, line_of_game


def give_first_versions() -> None:
    with writing():
        ids = db.session.scalars(select(GameRow.id).filter_by(version=None)).all()
        overwriting = select(ChangeRow.game_id).where(ChangeRow.before != "null").distinct()
        corrected = set(db.session.scalars(overwriting))
        for batch in in_batches(ids):
            rows = [
                {"id": each.id, "version": _version(each, each.id in corrected)} for each in batch
            ]
            db.session.execute(update(GameRow), rows)
        unversioned: list[SavedRow] = [
            *db.session.scalars(select(HouseRules).filter_by(version=None)),
            *db.session.scalars(select(SeasonRow).filter_by(version=None)),
        ]
        # An identity is a digest of the contents, unless that is taken. Deleted rows go last, so
        # that the row in use gets the identity that other installations will give it too.
        for row in sorted(unversioned, key=lambda each: bool(each.removed_at)):
            note_edit(row)
            if row.removed_at:
                row.version = after_edit(row.version or "")


def _version(stored: StoredGame, was_corrected: bool) -> str:
    """Builds a game's version from its log of changes.

    The version lists the game's present state, and each state from before its last correction. An
    installation that got the game in one of those states can then tell that this one is newer.
    States after the last correction need no entry: they only lack some hands, which a merge sees.
    """
    facts = dict(stored.facts)
    lines, is_overwritten = [line_of_game(facts)], False
    log = changes_of_game(stored.id) if was_corrected else []
    for revision, group in groupby(reversed(log), key=lambda change: change.revision):
        changes = list(group)
        facts |= {each.key: each.before for each in changes}
        is_overwritten |= any(each.before is not None for each in changes)
        if is_overwritten and revision > 1:
            lines.append(line_of_game(facts))
    version = ""
    for line in reversed(lines):
        version = after_edit(version, line)
    return version
