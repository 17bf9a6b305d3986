"""Finds past imports, and the games that a group holds already."""

from collections import defaultdict
from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import func, select

from scorekeeper.store.database import db
from scorekeeper.store.history_models import ResultRow
from scorekeeper.store.models import GameRow, Import, Player, SeatRow

IMPORTS_SHOWN = 50
IMPORT_WRITE, UNDO_WRITE = "import\t", "undo\t"


class PastImport(NamedTuple):
    """An import as it is listed. It added `games`, and `changed` others that were here.

    When it describes an undo, those count the games removed and put back. `left` says what stays.
    """

    id: int
    name: str
    at: datetime
    games: int
    changed: int
    left: str = ""
    is_undone: bool = False


def past_imports(group_id: int, **by: object) -> list[PastImport]:
    """Lists the imports that have not been undone, newest first. `by` filters on columns."""
    count = select(func.count()).where(GameRow.import_id == Import.id).scalar_subquery()
    query = select(Import.id, Import.name, Import.at, count, Import.games_changed)
    query = query.filter_by(group_id=group_id, removed_at=None, **by).order_by(Import.at.desc())
    return [PastImport(*row) for row in db.session.execute(query.limit(IMPORTS_SHOWN))]


def undone(group_id: int) -> list[Import]:
    query = select(Import).where(Import.group_id == group_id, Import.removed_at.is_not(None))
    return list(db.session.scalars(query))


def write_id_of(import_id: int, *, undoing: bool = False) -> str:
    """Gives the write id of what an import, or its undo, changes in games that were here.

    A program's own write id cannot hold a tab, so it is never one of these.
    """
    return f"{UNDO_WRITE if undoing else IMPORT_WRITE}{import_id}"


class HeldGame(NamedTuple):
    id: int
    uuid: str
    import_key: str | None
    version: str
    played_on: date | None
    import_id: int | None


def held_games(group_id: int) -> list[HeldGame]:
    """Lists the group's games, deleted or not, in the order in which they were stored."""
    query = select(GameRow.id, GameRow.uuid, GameRow.import_key, GameRow.version, GameRow.played_on)
    query = query.add_columns(GameRow.import_id)
    rows = db.session.execute(query.filter_by(group_id=group_id).order_by(GameRow.id))
    return list(map(HeldGame._make, rows))


def finished_totals(group_id: int) -> dict[int, tuple[int, ...]]:
    """Gives the totals of each finished game that is not deleted, lowest first, by its row id."""
    query = select(ResultRow.game_id, ResultRow.card_total).filter_by(group_id=group_id)
    found: dict[int, tuple[int, ...]] = defaultdict(tuple)
    for game_id, total in db.session.execute(query.order_by(ResultRow.card_total)):
        found[game_id] += (total,)
    return dict(found)


def seatings(group_id: int) -> dict[str, dict[int, str]]:
    """Gives, by each game's id and seat number, the identity of the player who was seated there."""
    query = select(GameRow.uuid, SeatRow.number, Player.identity).join_from(GameRow, SeatRow)
    query = query.join(Player, Player.id == SeatRow.seated_id).where(GameRow.group_id == group_id)
    found: dict[str, dict[int, str]] = defaultdict(dict)
    for uuid, number, identity in db.session.execute(query):
        found[uuid][number] = identity
    return found


def past_choices(group_id: int) -> dict[int, dict[str, Any]]:
    """Gives what each of the latest imports remembered, by its id and newest first."""
    query = select(Import.id, Import.choices).filter_by(group_id=group_id, removed_at=None)
    query = query.where(Import.choices.is_not(None)).order_by(Import.at.desc())
    return dict(db.session.execute(query.limit(IMPORTS_SHOWN)).all())
