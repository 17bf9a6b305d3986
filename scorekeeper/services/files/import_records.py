"""Records what an import adds and changes, so that it can be undone."""

import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlalchemy import func, select

from scorekeeper.exchange.archive import write_archive
from scorekeeper.exchange.copies import Copy
from scorekeeper.exchange.reading import fitted_note
from scorekeeper.services.copies.outgoing import copied_games, lists_of
from scorekeeper.store.database import db, now
from scorekeeper.store.history_models import SeasonRow
from scorekeeper.store.imports import held_games
from scorekeeper.store.models import HouseRules, Import, ImportExtra
from scorekeeper.store.players import players_ever
from scorekeeper.store.saved import as_text, saved_rows, value_of

# The kinds of `ImportExtra`.
PLAYER, RULES, SEASON = "player", "rules", "season"
_LONGEST_NAME = 80


def new_import(group_id: int, name: str, sent_form: str | None = None) -> Import:
    name = fitted_note(name)[:_LONGEST_NAME] or "A file"
    row = Import(group_id=group_id, name=name, at=next_import_time(group_id), sent_form=sent_form)
    db.session.add(row)
    db.session.flush()
    return row


def next_import_time(group_id: int) -> datetime:
    """Gives the time now, or just after the latest import if the clock has been put back.

    Imports are undone in the order of their times, so those must never run backwards.
    """
    latest = db.session.scalar(select(func.max(Import.at)).filter_by(group_id=group_id))
    return max(now(), (latest or datetime.min) + timedelta(microseconds=1))


@contextmanager
def undoable(row: Import, changing: Collection[str] = ()) -> Iterator[None]:
    """Records the block's work as this import's. `changing` has the ids of the games it changes."""
    ids = (
        [each.id for each in held_games(row.group_id) if each.uuid in changing] if changing else []
    )
    before, held = _packed_state(row.group_id, ids), extras_now(row.group_id)
    yield
    row.before, row.after, row.games_changed = before, _packed_state(row.group_id, ids), len(ids)
    db.session.add_all(
        ImportExtra(import_id=row.id, kind=kind, row_id=row_id, added=text)
        for (kind, row_id), text in extras_now(row.group_id).items()
        if (kind, row_id) not in held
    )


def extras_now(group_id: int) -> dict[tuple[str, int], str]:
    """Gives what each player, set of house rules and season holds, by its kind and row id."""
    extras = {
        (PLAYER, row.id): row.name + "\tmerged" * bool(row.merged_into)
        for row in players_ever(group_id).values()
    }
    for kind, model in ((RULES, HouseRules), (SEASON, SeasonRow)):
        for row in saved_rows(model, group_id):
            extras[kind, row.id] = as_text(value_of(row)) + "\tdeleted" * bool(row.removed_at)
    return extras


def packed(copy: Copy) -> bytes:
    return zlib.compress(write_archive("", copy))


def _packed_state(group_id: int, game_ids: list[int]) -> bytes:
    return packed(Copy(lists_of(group_id), copied_games(group_id, game_ids)))
