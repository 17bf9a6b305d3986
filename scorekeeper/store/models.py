"""The tables that hold what people entered. A column marked "derived" can be rebuilt."""

import secrets
from datetime import date, datetime
from typing import Any
from uuid import uuid4

from sqlalchemy import JSON, BigInteger, ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.database import Model

# Old changes and phones remember ids, so the id of a deleted row is never given out again.
IDS_NOT_REUSED = {"sqlite_autoincrement": True}


def unique_names() -> Index:
    """Keeps names unique within a group. A row that has been removed leaves its name free."""
    present = text("removed_at IS NULL")
    return Index(
        None, "group_id", "name_key", unique=True, sqlite_where=present, postgresql_where=present
    )


def new_uuid() -> str:
    return str(uuid4())


def new_identity() -> str:
    """Gives an id that travels in copies. It is shorter than a UUID, to keep a link short."""
    return secrets.token_hex(8)


class Group(Model):
    __tablename__ = "groups"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(unique=True)
    # A digest of its players, house rules and seasons, as a copy elsewhere last had them.
    copied: Mapped[str | None]


class Link(Model):
    __tablename__ = "links"

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"), index=True)
    role: Mapped[str]
    key: Mapped[str]
    # Derived from `key`. Looking a key up by its digest keeps timing from giving the key away.
    digest: Mapped[str] = mapped_column(unique=True)
    revoked_at: Mapped[datetime | None]


class Invite(Model):
    """A short code that lets a phone join without a link, until it expires."""

    __tablename__ = "invites"

    digest: Mapped[str] = mapped_column(primary_key=True)
    code: Mapped[str]
    link_id: Mapped[int] = mapped_column(ForeignKey("links.id"))
    game_uuid: Mapped[str]
    expires_at: Mapped[datetime]


class WrongTry(Model):
    """A wrong key or code that someone tried. It is kept briefly, to limit guessing."""

    __tablename__ = "wrong_tries"

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    caller: Mapped[str]
    at: Mapped[datetime]


class Rebuild(Model):
    """Names the migration after which the derived rows were last rebuilt in full."""

    __tablename__ = "rebuilds"

    revision: Mapped[str] = mapped_column(primary_key=True)


class Player(Model):
    """A name in a group. A merged player is marked as removed, and points to the survivor.

    `exchange.copies.CopiedPlayer` explains the columns from `identity` on.
    """

    __tablename__ = "players"
    __table_args__ = (unique_names(), UniqueConstraint("group_id", "identity"), IDS_NOT_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    name: Mapped[str]
    name_key: Mapped[str]
    hidden: Mapped[bool]
    removed_at: Mapped[datetime | None]
    merged_into: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    identity: Mapped[str] = mapped_column(default=new_identity)
    matched: Mapped[bool] = mapped_column(default=False)
    former_names: Mapped[list[str]] = mapped_column(JSON, default=list)
    name_edits: Mapped[int] = mapped_column(default=0)
    hidden_edits: Mapped[int] = mapped_column(default=0)
    merge_edits: Mapped[int] = mapped_column(default=0)


class HouseRules(Model):
    __tablename__ = "house_rules"
    __table_args__ = (unique_names(), UniqueConstraint("group_id", "uuid"), IDS_NOT_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    name: Mapped[str]
    name_key: Mapped[str]
    rules: Mapped[str]  # JSON
    uuid: Mapped[str] = mapped_column(default=new_uuid)  # the id of the form that made them
    removed_at: Mapped[datetime | None]
    identity: Mapped[str | None]  # see `store.saved`
    version: Mapped[str | None]


class Import(Model):
    """One imported file or added copy.

    `before`, `after` and `archive` are compressed archives. The first two hold what the import
    changed, so that it can be undone. After an undo, `archive` holds what the undo took away.
    """

    __tablename__ = "imports"
    __table_args__ = (IDS_NOT_REUSED,)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    name: Mapped[str]
    at: Mapped[datetime]
    sent_form: Mapped[str | None]  # a digest of the form that asked for it
    choices: Mapped[Any] = mapped_column(JSON(none_as_null=True), nullable=True)  # a `Remembered`
    games_changed: Mapped[int] = mapped_column(default=0)  # those that were here before it
    removed_at: Mapped[datetime | None]
    removal: Mapped[Any] = mapped_column(JSON, nullable=True)  # what the undo did
    archive: Mapped[bytes | None] = mapped_column(deferred=True)
    before: Mapped[bytes | None] = mapped_column(deferred=True)
    after: Mapped[bytes | None] = mapped_column(deferred=True)


class GameRow(Model):
    __tablename__ = "games"
    __table_args__ = (
        UniqueConstraint("group_id", "uuid"),
        Index(None, "group_id", "deleted", "finished", "changed_at"),
        Index(None, "group_id", "deleted", "played_on", "started", "id"),
        Index(None, "group_id", "write_id", unique=True),
        IDS_NOT_REUSED,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    uuid: Mapped[str]
    rules: Mapped[str]  # its own copy, so that editing house rules changes no game
    holes: Mapped[int]
    played_on: Mapped[date | None]
    first_dealer: Mapped[int]
    note: Mapped[str]
    ended_early: Mapped[bool]
    final: Mapped[bool]
    deleted: Mapped[bool]
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id"), index=True)
    import_key: Mapped[str | None]
    next_uuid: Mapped[str | None]  # the game that these players went on to
    sent_form: Mapped[str | None]  # JSON: what the form that made this game last said
    write_id: Mapped[str | None]  # the id of the program's request that started it
    started: Mapped[int] = mapped_column(BigInteger)  # orders a day's games: see `store.results`
    version: Mapped[str | None]  # see `store.versions`; it is None only during an upgrade
    copied: Mapped[bool]  # whether a copy elsewhere holds the game as it is now
    revision: Mapped[int]
    stamp: Mapped[str]  # new with every change; unlike a revision, a restore cannot repeat it
    changed_at: Mapped[datetime]
    rules_key: Mapped[str]  # derived
    finished: Mapped[bool]  # derived


class SeatRow(Model):
    __tablename__ = "seats"
    __table_args__ = (Index(None, "player_id", "game_id"),)

    game_id: Mapped[int] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    # The player who was given the seat. A merge leaves this alone, so that it can be undone.
    seated_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))  # derived: who that is now
    position: Mapped[int]
    head_start: Mapped[int]
    first_hole: Mapped[int]
    last_hole: Mapped[int | None]
    stated_total: Mapped[int | None]


class ChangeRow(Model):
    """One new value of one fact of a game. Changes are appended, and never overwritten."""

    __tablename__ = "changes"
    __table_args__ = (Index(None, "game_id", "write_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"))
    revision: Mapped[int]
    write_id: Mapped[str | None]
    kind: Mapped[str]
    hole: Mapped[int]
    seat: Mapped[int]
    value: Mapped[str]  # JSON
    before: Mapped[str]  # JSON
    at: Mapped[datetime]


class ImportExtra(Model):
    """A player, house rules or a season that an import added. Undo removes it, if unchanged."""

    __tablename__ = "import_extras"

    import_id: Mapped[int] = mapped_column(
        ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True
    )
    kind: Mapped[str] = mapped_column(primary_key=True)
    row_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    added: Mapped[str]  # what the row held then, to show whether it has changed


class UploadRow(Model):
    """A previewed file that waits to be imported. It is kept here so that any host can read it."""

    __tablename__ = "uploads"

    token: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    name: Mapped[str]
    at: Mapped[datetime]
    packed: Mapped[bytes]
