"""Writes a copy's lists and games to the database. The caller must be inside `writing()`."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, insert, select, update

from scorekeeper.engine.names import name_key
from scorekeeper.exchange.copies import CopiedGame, Lists, Players, Saved
from scorekeeper.services.copies.games import facts_in
from scorekeeper.services.copies.outgoing import lists_of
from scorekeeper.services.play.changing import store_edits
from scorekeeper.services.play.games import get_game
from scorekeeper.store.database import db, now
from scorekeeper.store.facts import FactKind, Key
from scorekeeper.store.history_models import ResultRow, SeasonRow
from scorekeeper.store.imports import held_games
from scorekeeper.store.models import ChangeRow, GameRow, HouseRules, Player
from scorekeeper.store.players import players_ever
from scorekeeper.store.results import sequence
from scorekeeper.store.saved import SavedRow, columns_of, saved_rows
from scorekeeper.store.saving import (
    NewGame,
    follow_merges,
    insert_games,
    new_stamp,
    restamp_games_of,
)


class CopyWriter:
    """Making one stores the lists. Its methods then store games, which refer to the lists' rows."""

    def __init__(self, group_id: int, lists: Lists) -> None:
        """A player, set of house rules or season that is not in `lists` is marked as removed."""
        self.group_id, held = group_id, lists_of(group_id)
        self.players = _store_players(group_id, held.players, lists.players)
        self.house_rules = _store_saved(HouseRules, group_id, held.house_rules, lists.house_rules)
        _store_saved(SeasonRow, group_id, held.seasons, lists.seasons)

    def replace(self, games: Sequence[CopiedGame], write_id: str) -> None:
        """Replaces the contents of stored games, and then moves merged players' seats."""
        for copied in games:
            stored = get_game(self.group_id, copied.uuid, even_deleted=True)
            wanted = dict.fromkeys(stored.facts) | facts_in(copied, self._seated(copied))
            wanted[Key(FactKind.HOUSE_RULES)] = self._rules_fact(copied)
            store_edits(stored, wanted, write_id)
        self.relabel(games)
        follow_merges(self.group_id)

    def relabel(self, games: Sequence[CopiedGame]) -> None:
        """Updates the version, start, import key and next game of stored games, but no contents."""
        if not games:
            return
        ids = {each.uuid: each.id for each in held_games(self.group_id)}
        rows = [
            {"id": ids[each.uuid], "stamp": new_stamp(), "import_key": each.key}
            | {"version": each.version, "started": each.started}
            | ({"next_uuid": each.next_uuid} if each.next_uuid else {})
            for each in games
        ]
        db.session.execute(update(GameRow), rows)
        order = [
            {"game": ids[each.uuid], "sequence": sequence(each.game.played_on, each.started)}
            for each in games
        ]
        results = update(ResultRow).where(ResultRow.game_id == bindparam("game"))
        db.session.connection().execute(results, order)

    def link_to_rules(self, copied: CopiedGame) -> None:
        """Records which house rules a game began from, where only the copy knew that.

        It is stored under revision 1, so that the game's log does not show it as a change.
        """
        own = select(GameRow.id).filter_by(group_id=self.group_id, uuid=copied.uuid)
        fact = {"kind": FactKind.HOUSE_RULES.value, "hole": 0, "seat": 0, "before": "null"}
        row = {"game_id": db.session.scalar(own), "revision": 1, "at": now(), **fact}
        db.session.execute(insert(ChangeRow), row | {"value": json.dumps(self._rules_fact(copied))})

    def add(self, games: Sequence[tuple[CopiedGame, NewGame]], import_id: int) -> None:
        """Inserts new games, as the work of this import."""
        for copied, new in games:
            new.seated, new.house_rules = self._seated(copied), self._rules_fact(copied)
        by_name = {row.name_key: row.id for row in self.players.values() if not row.removed_at}
        insert_games(self.group_id, [new for _, new in games], by_name, import_id)

    def _seated(self, copied: CopiedGame) -> dict[int, int]:
        return {number: self.players[each].id for number, each in copied.seated.items()}

    def _rules_fact(self, copied: CopiedGame) -> dict[str, Any] | None:
        link = copied.house_rules
        if link is None or link.id not in self.house_rules:
            return None
        return {"id": self.house_rules[link.id].id, "options": list(link.options)}


def _store_players(group_id: int, held: Players, wanted: Players) -> dict[str, Player]:
    rows = {row.identity: row for row in players_ever(group_id).values()}
    changed = [each for each in wanted.values() if each != held.get(each.id)]
    merged_at = _release_names(rows, wanted, {each.id for each in changed})
    for each in changed:
        row = rows.setdefault(each.id, Player(group_id=group_id, removed_at=now()))
        columns = asdict(each) | {"identity": each.id, "name_key": name_key(each.name)}
        del columns["id"], columns["merged_into"]
        _fill(row, columns)
    db.session.flush()
    for each in changed:
        row = rows[each.id]
        row.merged_into = rows[each.merged_into].id if each.merged_into else None
        row.removed_at = (merged_at.get(each.id) or now()) if each.merged_into else None
        if each.id in held and each.name != held[each.id].name:
            restamp_games_of(row.id)
    return rows


def _store_saved(
    model: type[SavedRow], group_id: int, held: list[Saved], wanted: list[Saved]
) -> dict[str, SavedRow]:
    rows = {row.identity or "": row for row in saved_rows(model, group_id)}
    changed = [each for each in wanted if each not in held]
    deleted_at = _release_names(rows, {each.id for each in wanted}, {each.id for each in changed})
    for each in changed:
        row = rows.setdefault(each.id, model(group_id=group_id, identity=each.id))
        row.removed_at = (deleted_at.get(each.id) or now()) if each.deleted else None
        _fill(row, columns_of(each.value) | {"version": each.version})
    db.session.flush()
    return rows


def _release_names(
    rows: Mapping[str, Player | SavedRow], wanted: Collection[str], changed: Collection[str]
) -> dict[str, datetime | None]:
    """Marks as removed every row that will change or go, which frees its name.

    Names are unique among rows that are not removed, so without this two rows could not swap names.
    It gives each row's earlier `removed_at`, for the caller to put back.
    """
    removed_at = {identity: row.removed_at for identity, row in rows.items()}
    for identity, row in rows.items():
        if identity in changed or identity not in wanted:
            row.removed_at = now()
    db.session.flush()
    return removed_at


def _fill(row: Player | SavedRow, columns: Mapping[str, object]) -> None:
    for name, value in columns.items():
        setattr(row, name, value)
    db.session.add(row)
