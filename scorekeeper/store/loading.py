"""These functions find games, and read them into `StoredGame`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, exists, func, or_, select, tuple_
from sqlalchemy.orm import aliased

from scorekeeper.store.database import db, in_parts, reading
from scorekeeper.store.facts import (
    PLAY_KINDS,
    SEAT_FIELDS,
    SETTING_KINDS,
    FactKind,
    Key,
    StoredGame,
)
from scorekeeper.store.models import ChangeRow, GameRow, Player, SeatRow

_GAMES_AT_ONCE = 200

_UUID = re.compile(r"[0-9A-Za-z-]{1,64}")
_LIVE = GameRow.deleted.is_(False)
_next = aliased(GameRow)
_FOLLOWED = exists().where(
    _next.group_id == GameRow.group_id, _next.uuid == GameRow.next_uuid, ~_next.deleted
)
# An unfinished game that another has followed is abandoned.
UNDER_WAY = _LIVE & GameRow.finished.is_(False) & ~_FOLLOWED
ORDER_OF_PLAY = GameRow.played_on.nulls_first(), GameRow.started, GameRow.id
_NEWEST_FIRST = GameRow.played_on.desc(), GameRow.started.desc(), GameRow.id.desc()
_NAMED = GameRow.group_id == bindparam("group_id"), GameRow.uuid == bindparam("uuid")
_GAME = select(GameRow).where(*_NAMED)
_STAMP = select(GameRow.stamp).where(*_NAMED, _LIVE, GameRow.next_uuid.is_(None))
_SEATS = (
    select(SeatRow, Player.name)
    .join(Player, Player.id == SeatRow.player_id)
    .where(SeatRow.game_id.in_(bindparam("ids", expanding=True)))
)
_PLAYS = (
    select(ChangeRow.game_id, ChangeRow.revision, ChangeRow.kind)
    .add_columns(ChangeRow.hole, ChangeRow.seat, ChangeRow.value)
    .where(ChangeRow.game_id.in_(bindparam("ids", expanding=True)))
    .order_by(ChangeRow.id)
)
_PLAY_KINDS = {kind.value: kind for kind in PLAY_KINDS}


@reading()
def load_game(group_id: int, uuid: str) -> StoredGame | None:
    """Loads the group's game with this public id, deleted or not."""
    if not _UUID.fullmatch(uuid):
        return None
    row = db.session.scalar(_GAME, {"group_id": group_id, "uuid": uuid})
    return _read_games([row])[0] if row else None


def stamp_of(group_id: int, uuid: str) -> str | None:
    """Gives the stamp that a poll compares. A game that is deleted or has a next one gives None."""
    if not _UUID.fullmatch(uuid):
        return None
    return db.session.scalar(_STAMP, {"group_id": group_id, "uuid": uuid})


def load_sent_form(group_id: int, uuid: str) -> dict[str, Any]:
    """Gives what `save_sent_form` noted of this game, if there is such a game."""
    query = select(GameRow.sent_form).where(GameRow.group_id == group_id, GameRow.uuid == uuid)
    return dict(json.loads(db.session.scalar(query) or "{}"))


@reading()
def load_games(ids: Sequence[int]) -> list[StoredGame]:
    """Loads the games with these row ids, in that order. Pass some hundreds at most."""
    rows = {row.id: row for row in db.session.scalars(select(GameRow).where(GameRow.id.in_(ids)))}
    return _read_games([rows[each] for each in ids if each in rows])


def _read_games(rows: Sequence[GameRow]) -> list[StoredGame]:
    facts = {row.id: _settings(row) for row in rows}
    wanted = {"ids": list(facts)}
    names: dict[int, dict[int, str]] = defaultdict(dict)
    survivors: dict[int, dict[int, int]] = defaultdict(dict)
    for seat, name in db.session.execute(_SEATS, wanted):
        fact = {field: getattr(seat, field) for field in SEAT_FIELDS}
        fact["player_id"] = seat.seated_id
        facts[seat.game_id][Key(FactKind.SEAT, seat=seat.number)] = fact
        survivors[seat.game_id][seat.seated_id] = seat.player_id
        names[seat.game_id][seat.player_id] = name
    changed_in: dict[int, dict[Key, int]] = defaultdict(dict)
    for game_id, revision, kind, hole, number, value in db.session.execute(_PLAYS, wanted):
        if kind in _PLAY_KINDS:
            key = Key(_PLAY_KINDS[kind], hole, number)
            facts[game_id][key] = json.loads(value)
            changed_in[game_id][key] = revision
    return [
        StoredGame(
            row.id,
            row.uuid,
            row.group_id,
            row.revision,
            row.stamp,
            facts[row.id],
            changed_in[row.id],
            survivors[row.id],
            names[row.id],
            row.next_uuid,
            row.version or "",
            row.started,
            row.import_key,
        )
        for row in rows
    ]


def _settings(row: GameRow) -> dict[Key, Any]:
    settings = {Key(kind): getattr(row, kind) for kind in SETTING_KINDS}
    return settings | {Key(FactKind.PLAYED_ON): row.played_on and row.played_on.isoformat()}


def in_batches(ids: Sequence[int]) -> Iterator[list[StoredGame]]:
    """Loads any number of games, a batch at a time."""
    return (load_games(some) for some in in_parts(ids, _GAMES_AT_ONCE))


def ids_in_order_of_play(group_id: int) -> Sequence[int]:
    """Lists the group's games that are not deleted. Those with no date come first."""
    own = select(GameRow.id).where(GameRow.group_id == group_id, _LIVE)
    return db.session.scalars(own.order_by(*ORDER_OF_PLAY)).all()


# The `played_on`, `started` and `id` of the game after which a page starts.
Position = tuple[date | None, int, int]


@dataclass(frozen=True, slots=True)
class Filter:
    """Games that have no date are left out as soon as `first` or `last` is given."""

    player_id: int | None = None
    rules_key: str | None = None
    first: date | None = None
    last: date | None = None
    rival_id: int | None = None
    alone: bool = False

    @property
    def players(self) -> list[int]:
        return [each for each in (self.player_id, self.rival_id) if each is not None]


def game_ids(group_id: int, wanted: Filter, limit: int, after: Position | None = None) -> list[int]:
    """Lists a page of games, newest first, and those with no date last."""
    # Games with and without a date are queried apart. SQLite and PostgreSQL sort NULL to opposite
    # ends of an index, so one query could not use the index on both.
    query, day = _matching(group_id, wanted), GameRow.played_on
    parts = [query.where(day.is_not(None)), query.where(day.is_(None))]
    if after:
        last_day, *last = after
        earlier = tuple_(GameRow.started, GameRow.id) < tuple(last)
        if last_day:
            parts[0] = query.where(day <= last_day, or_(day < last_day, earlier))
        else:
            parts = [parts[1].where(earlier)]
    return [each for part in parts for each in db.session.scalars(part.limit(limit))][:limit]


def latest_rules_keys(group_id: int, limit: int) -> Sequence[str]:
    """Gives the variant of each of the group's latest games, newest first."""
    latest = GameRow.id.in_(game_ids(group_id, Filter(), limit))
    query = select(GameRow.rules_key).where(latest).order_by(*ORDER_OF_PLAY)
    return db.session.scalars(query).all()[::-1]


def _matching(group_id: int, wanted: Filter) -> Select[int]:
    query = select(GameRow.id).where(GameRow.group_id == group_id, ~GameRow.deleted)
    seated = SeatRow.game_id == GameRow.id
    for player_id in wanted.players:
        query = query.where(exists().where(seated, SeatRow.player_id == player_id))
    if wanted.alone:
        query = query.where(select(func.count()).where(seated).scalar_subquery() == 1)
    if wanted.rules_key:
        query = query.where(GameRow.rules_key == wanted.rules_key)
    if wanted.first:
        query = query.where(GameRow.played_on >= wanted.first)
    if wanted.last:
        query = query.where(GameRow.played_on <= wanted.last)
    return query.order_by(*_NEWEST_FIRST)


def games_in_progress(group_id: int, first: str | None, limit: int) -> list[StoredGame]:
    """Lists the game whose public id is `first`, and then those most recently played."""
    order = (GameRow.uuid == (first or "")).desc(), GameRow.changed_at.desc()
    return _listed(group_id, [UNDER_WAY], order, limit)


def latest_unfinished(group_id: int, limit: int) -> list[StoredGame]:
    """Lists the games in progress and the abandoned ones, the most recently played first."""
    which = _LIVE, GameRow.finished.is_(False)
    return _listed(group_id, which, [GameRow.changed_at.desc()], limit)


def latest_finished(group_id: int, limit: int) -> list[StoredGame]:
    # Undated games sort differently in each database, and are never recent.
    which = _LIVE, GameRow.played_on.is_not(None), GameRow.finished.is_not(False)
    return _listed(group_id, which, _NEWEST_FIRST, limit)


def games_on(group_id: int, day: date, limit: int) -> list[StoredGame]:
    return _listed(group_id, [_LIVE, GameRow.played_on == day], [GameRow.started.asc()], limit)


@reading()
def _listed(
    group_id: int,
    which: Iterable[ColumnElement[bool]],
    order: Iterable[ColumnElement[Any]],
    limit: int,
) -> list[StoredGame]:
    query = select(GameRow).where(GameRow.group_id == group_id, *which)
    return _read_games(db.session.scalars(query.order_by(*order).limit(limit)).all())


_OF_GAME = select(ChangeRow).where(ChangeRow.game_id == bindparam("game_id"))
_OF_WRITE = _OF_GAME.where(ChangeRow.write_id == bindparam("write_id"))


@dataclass(frozen=True, slots=True)
class Change:
    revision: int
    key: Key
    value: Any
    before: Any
    at: datetime
    write_id: str | None = None


def changes_of_game(game_id: int) -> list[Change]:
    """Lists a game's changes, oldest first."""
    query = _OF_GAME.where(ChangeRow.kind != FactKind.RECEIPT.value)
    query = query.order_by(ChangeRow.revision, ChangeRow.id)
    return [_change(row) for row in db.session.scalars(query, {"game_id": game_id})]


def changes_of_write(game_id: int, write_id: str) -> list[Change]:
    """Lists what the write with this id stored. The list is empty only if it never arrived."""
    rows = db.session.scalars(_OF_WRITE, {"game_id": game_id, "write_id": write_id})
    return [_change(row) for row in rows]


def _change(row: ChangeRow) -> Change:
    key = Key(FactKind(row.kind), row.hole, row.seat)
    value, before = json.loads(row.value), json.loads(row.before)
    return Change(row.revision, key, value, before, row.at, row.write_id)
