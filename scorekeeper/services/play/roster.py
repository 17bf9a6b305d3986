"""These services find, add, rename and hide a group's players."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import Select, delete, func, select, update
from sqlalchemy.orm import aliased

from scorekeeper.engine.errors import InputError, quoted
from scorekeeper.engine.limits import MAX_FORMER_NAMES
from scorekeeper.engine.names import clean_name, name_key
from scorekeeper.services.errors import NotFoundError
from scorekeeper.store.database import db, in_parts, writing
from scorekeeper.store.facts import StoredGame
from scorekeeper.store.models import Player, SeatRow
from scorekeeper.store.saving import restamp_games_of


@dataclass(frozen=True, slots=True)
class KnownPlayer:
    id: int
    name: str
    hidden: bool

    @classmethod
    def of(cls, row: Player) -> "KnownPlayer":
        return cls(row.id, row.name, row.hidden)


_Player = TypeVar("_Player", KnownPlayer, Player)


def _present(group_id: int) -> Select[Player]:
    """Selects the group's players, except those who have been merged into another."""
    return select(Player).filter_by(group_id=group_id, removed_at=None)


def known_players(group_id: int) -> list[KnownPlayer]:
    """Lists the group's players. Those who played last come first."""
    last_game = select(func.max(SeatRow.game_id)).where(SeatRow.player_id == Player.id)
    order = func.coalesce(last_game.scalar_subquery(), 0).desc(), Player.id
    return list(map(KnownPlayer.of, db.session.scalars(_present(group_id).order_by(*order))))


def players_by_id(group_id: int) -> dict[int, KnownPlayer]:
    """Gives the players in order of name, which each database would sort in its own way."""
    rows = sorted(db.session.scalars(_present(group_id)), key=lambda row: row.name_key)
    return {row.id: KnownPlayer.of(row) for row in rows}


def players_named(group_id: int, names: Iterable[str]) -> dict[str, KnownPlayer]:
    """Gives the player of each clean name, by `name_key`. Names that are not known are added."""
    wanted: dict[str, str] = {}
    for name in names:
        wanted.setdefault(name_key(name), name)
    held = db.session.scalars(_present(group_id).where(Player.name_key.in_(wanted)))
    rows = {row.name_key: row for row in held}
    for key, name in wanted.items():
        if key not in rows:
            rows[key] = Player(group_id=group_id, name=name, name_key=key, hidden=False)
            db.session.add(rows[key])
    db.session.flush()
    return {key: KnownPlayer.of(row) for key, row in rows.items()}


def require_player(known: Mapping[int, _Player], player_id: int) -> _Player:
    if player_id not in known:
        raise NotFoundError("There is no such player in this group.")
    return known[player_id]


def seat_of(stored: StoredGame, player_id: int) -> int:
    numbers = (seat.number for seat in stored.game.seats)
    return next(seat for seat in numbers if stored.player_id(seat) == player_id)


def rename_player(group_id: int, player_id: int, name: str) -> str:
    """Gives the name as it is stored. Every game of theirs shows it from now on."""
    name = clean_name(name)
    with writing(group_id):
        known = players_by_id(group_id)
        if require_player(known, player_id).name == name:
            return name
        for other in known.values():
            if other.id != player_id and name_key(other.name) == name_key(name):
                raise InputError(
                    f"There is a player called {quoted(other.name)} already. "
                    "Add an initial, or, if they are one person, the owner can merge them."
                )
        row = db.session.get_one(Player, player_id)
        row.former_names = former_names(name, [row.name, *row.former_names])
        row.name, row.name_key = name, name_key(name)
        row.name_edits += 1
        restamp_games_of(player_id)
    return name


def former_names(name: str, names: Iterable[str]) -> list[str]:
    """Gives the former names to store for a player now called `name`: the others in `names`."""
    return sorted({each for each in names if name_key(each) != name_key(name)})[:MAX_FORMER_NAMES]


def set_hidden(group_id: int, player_id: int, *, hidden: bool) -> KnownPlayer:
    with writing(group_id):
        player = require_player(players_by_id(group_id), player_id)
        hide_players([player_id], hidden=hidden)
    return KnownPlayer(player.id, player.name, hidden)


def hide_players(player_ids: Iterable[int], *, hidden: bool) -> None:
    """Hides or unhides players whom the caller has found in its group. It must be `writing`."""
    others = Player.id.in_(list(player_ids)), Player.hidden != hidden
    edit = {"hidden": hidden, "hidden_edits": Player.hidden_edits + 1}
    db.session.execute(update(Player).where(*others).values(**edit))


def forget_unseated(group_id: int, player_ids: Iterable[int]) -> None:
    """Deletes those of these players who are in no game, as after a misspelling is corrected."""
    seated = select(SeatRow).where(SeatRow.player_id == Player.id).exists()
    # A player on either side of a merge stays, so that the merge can be undone.
    merged = aliased(Player)
    survivor = select(merged.id).where(merged.merged_into == Player.id).exists()
    unused = Player.group_id == group_id, ~seated, ~survivor, Player.merged_into.is_(None)
    with writing(group_id):
        for some in in_parts(list(player_ids)):
            db.session.execute(delete(Player).where(Player.id.in_(some), *unused))
