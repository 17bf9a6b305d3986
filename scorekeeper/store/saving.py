"""Writes games: new ones in bulk, and changes to one that is stored."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from flask import current_app
from sqlalchemy import delete, insert, select, update

from scorekeeper.engine import Game, Scorecard, score_game, scoring_key
from scorekeeper.engine.names import name_key
from scorekeeper.engine.stats.results import results_of
from scorekeeper.store.database import db, in_parts, now
from scorekeeper.store.facts import (
    PLAY_KINDS,
    SETTING_KINDS,
    FactKind,
    Facts,
    Key,
    StoredGame,
    facts_of,
    seat_fact,
)
from scorekeeper.store.history_models import ResultRow
from scorekeeper.store.models import ChangeRow, GameRow, Player, SeatRow, new_uuid
from scorekeeper.store.players import survivors
from scorekeeper.store.results import next_starts, replace_results
from scorekeeper.store.versions import after_edit, includes, latest_line, line_of_game

_GAMES_AT_ONCE = 50


def new_stamp() -> str:
    return secrets.token_hex(8)


class NewGame:
    """A checked game, scored and ready for `insert_games`.

    Making one needs no database, so a large import does this slow part before it takes the lock.
    `columns` go into its row of `games`. If `uuid`, `version` or `started` is missing or empty, a
    new one is made.

    The caller may set two attributes before it is stored. `house_rules` is the value of the
    HOUSE_RULES fact. `seated` maps a seat's number to the id of the player who was given it, which
    matters where that player has since been merged into another.
    """

    def __init__(self, game: Game, **columns: Any) -> None:
        card = score_game(game)
        # Until the game is stored, each seat's number stands in for its player's id.
        numbers = {seat.number: seat.number for seat in game.seats}
        facts = facts_of(game, numbers) | {Key(FactKind.DELETED): columns.get("deleted", False)}
        self.game = game
        self.house_rules: object = None
        self.seated: Mapping[int, int] = {}
        self.columns = _game_columns(card, facts) | columns
        self.columns["uuid"] = columns.get("uuid") or new_uuid()
        self.columns["version"] = columns.get("version") or after_edit(line=line_of_game(facts))
        plays = [
            (kind.value, hole, seat, json.dumps(value))
            for (kind, hole, seat), value in facts.items()
            if kind in PLAY_KINDS and value is not None
        ]
        # As one string, the hands of a long history take a quarter of the memory.
        self.plays = json.dumps(plays)
        counts = card.finished and not self.columns["deleted"]
        self.results = results_of(card, 0, numbers) if counts else []


def insert_games(
    group_id: int,
    new: Sequence[NewGame],
    player_ids: Mapping[str, int],
    import_id: int | None = None,
) -> list[int]:
    """Stores games with their results, and gives their row ids. `player_ids` is by `name_key`."""
    # Going by parts only bounds the memory. They are all in the caller's transaction.
    parts = in_parts(new, _GAMES_AT_ONCE)
    return [each for some in parts for each in _insert(group_id, some, player_ids, import_id)]


def _insert(
    group_id: int, new: Sequence[NewGame], player_ids: Mapping[str, int], import_id: int | None
) -> list[int]:
    at = now()
    shared = {"group_id": group_id, "import_id": import_id, "revision": 1, "changed_at": at}
    starts = next_starts(group_id, [each.game.played_on for each in new])
    rows = [
        {"copied": False, **each.columns, **shared, "stamp": new_stamp()}
        | {"started": each.columns.get("started") or started}
        for each, started in zip(new, starts, strict=True)
    ]
    added = db.session.execute(insert(GameRow).returning(GameRow.uuid, GameRow.id), rows)
    id_of = {row.uuid: row.id for row in added}
    ids = [id_of[row["uuid"]] for row in rows]
    seats, changes, results = [], [], []
    for game_id, row, each in zip(ids, rows, new, strict=True):
        players = {seat.number: player_ids[name_key(seat.name)] for seat in each.game.seats}
        seated = {**players, **each.seated}
        seats += [
            {"game_id": game_id, "number": seat.number, "seated_id": seated[seat.number]}
            | seat_fact(seat, position, players[seat.number])
            for position, seat in enumerate(each.game.seats, 1)
        ]
        first = {"game_id": game_id, "revision": 1, "before": "null", "at": at}
        plays = json.loads(each.plays)
        if each.house_rules:
            plays.append((FactKind.HOUSE_RULES.value, 0, 0, json.dumps(each.house_rules)))
        changes += [
            {"kind": kind, "hole": hole, "seat": seat, "value": value, **first}
            for kind, hole, seat, value in plays
        ]
        results += [
            (row["started"], result._replace(game_id=game_id, player_id=players[result.player_id]))
            for result in each.results
        ]
    # Through the connection, a bulk insert skips the ORM's work for each row.
    db.session.connection().execute(insert(SeatRow), seats)
    if changes:
        db.session.connection().execute(insert(ChangeRow), changes)
    replace_results(group_id, [], results)
    return ids


def edited(before: StoredGame, edits: Facts) -> StoredGame:
    """Gives the game as it would be after `edits`. Nothing is written."""
    revision = before.revision + 1
    after = replace(
        before,
        revision=revision,
        stamp=new_stamp(),
        version=after_edit(before.version, _line_to_continue(before)),
        facts={**before.facts, **edits},
        changed_in={**before.changed_in, **dict.fromkeys(edits, revision)},
    )
    if not any(key.kind is FactKind.SEAT for key in edits):
        return after
    seated = {seat["player_id"] for seat in _seats_of(after).values()}
    found = {n: player for n, player in survivors(before.group_id).items() if n in seated}
    return replace(
        after,
        survivors={n: player.id for n, player in found.items()},
        names={player.id: player.name for player in found.values()},
    )


def _line_to_continue(stored: StoredGame) -> str | None:
    """Gives the line (see `versions`) on which to count the next edit, or None for a new line.

    A process goes on with its own line only while the game includes its last edit. Restoring a
    backup takes edits away. To count on from there would repeat steps that a copy may hold already,
    and a merge would then take one of two different states for the older.
    """
    last = _versions_written().get(stored.id)
    return latest_line(last) if last and includes(stored.version, last) else None


def _versions_written() -> dict[int, str]:
    """Gives the version that this process last wrote of each game, by the game's row id."""
    written: dict[int, str] = current_app.extensions.setdefault("versions_written", {})
    return written


def _seats_of(stored: StoredGame) -> dict[int, Any]:
    """Gives the fact of each seat, by its number."""
    facts = stored.facts.items()
    return {key.seat: seat for key, seat in facts if key.kind is FactKind.SEAT and seat}


def append_changes(
    before: StoredGame,
    after: StoredGame,
    edits: Facts,
    write_id: str | None,
) -> None:
    at = now()
    db.session.execute(
        insert(ChangeRow),
        [
            _change_row(after, key, value, before.facts.get(key), write_id, at)
            for key, value in edits.items()
        ],
    )
    head = {"id": after.id, "revision": after.revision, "stamp": after.stamp, "changed_at": at}
    head |= {"version": after.version, "copied": False}
    _versions_written()[after.id] = after.version
    db.session.execute(update(GameRow), [head | _game_columns(after.card, edits)])
    if any(key.kind is FactKind.SEAT for key in edits):
        db.session.execute(delete(SeatRow).where(SeatRow.game_id == after.id))
        seats = [
            {"game_id": after.id, "number": number, **seat}
            | {"seated_id": after.seated_id(number), "player_id": after.player_id(number)}
            for number, seat in _seats_of(after).items()
        ]
        db.session.connection().execute(insert(SeatRow), seats)


def append_receipt(stored: StoredGame, about: Key, write_id: str) -> None:
    """Records a write that changed nothing, so that a late retry of it changes nothing either."""
    receipt = Key(FactKind.RECEIPT, about.hole, about.seat)
    db.session.execute(insert(ChangeRow), _change_row(stored, receipt, None, None, write_id, now()))


def save_sent_form(game_id: int, said: Mapping[str, object]) -> None:
    db.session.execute(update(GameRow), [{"id": game_id, "sent_form": json.dumps(said)}])


def restamp_games_of(player_id: int) -> None:
    """Makes every phone read this player's games afresh, as after a new name."""
    played = select(SeatRow.game_id).where(SeatRow.player_id == player_id)
    db.session.execute(
        update(GameRow)
        .where(GameRow.id.in_(played))
        .values(stamp=new_stamp(), revision=GameRow.revision + 1)
    )


def follow_merges(group_id: int) -> None:
    """Moves seats and results to the survivors. Call it after any merge, or any undoing of one."""
    now_is = survivors(group_id)
    held = select(SeatRow.seated_id, SeatRow.player_id).join(Player, Player.id == SeatRow.seated_id)
    pairs = db.session.execute(held.where(Player.group_id == group_id).distinct())
    stale = [(seated, holder) for seated, holder in pairs if now_is[seated].id != holder]
    # Each seat first goes back to the player who was given it. Moving them straight to their
    # survivors could briefly give one player two results in a game, which the key forbids.
    for seated, holder in stale:
        _move_seats(seated, holder, seated)
    for seated, _ in stale:
        _move_seats(seated, seated, now_is[seated].id)
        restamp_games_of(now_is[seated].id)


def _move_seats(seated: int, holder: int, new_holder: int) -> None:
    if holder != new_holder:
        seats = SeatRow.seated_id == seated, SeatRow.player_id == holder
        games = select(SeatRow.game_id).where(*seats)
        results = ResultRow.player_id == holder, ResultRow.game_id.in_(games)
        db.session.execute(update(ResultRow).where(*results).values(player_id=new_holder))
        db.session.execute(update(SeatRow).where(*seats).values(player_id=new_holder))


def _game_columns(card: Scorecard, changed: Facts) -> dict[str, Any]:
    columns = {key.kind.value: value for key, value in changed.items() if key.kind in SETTING_KINDS}
    if columns.get("played_on"):
        columns["played_on"] = date.fromisoformat(columns["played_on"])
    if "rules" in columns:
        columns["rules_key"] = scoring_key(card.game.rules)
    return columns | {"finished": card.finished}


def _change_row(
    stored: StoredGame, key: Key, value: object, before: object, write_id: str | None, at: datetime
) -> dict[str, Any]:
    return {
        "game_id": stored.id,
        "revision": stored.revision,
        "write_id": write_id,
        "kind": key.kind.value,
        "hole": key.hole,
        "seat": key.seat,
        "value": json.dumps(value),
        "before": json.dumps(before),
        "at": at,
    }
