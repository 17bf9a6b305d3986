"""Works out what undoing an import would take away and put back. Nothing here writes.

An undo leaves whatever has been used or changed since. What it puts back gets its old version too.
So other phones never take the undo for an edit, and the same copy can be added again.
"""

import zlib
from dataclasses import dataclass, field, replace

from sqlalchemy import ColumnElement, func, or_, select

from scorekeeper.engine import InputError, Rules
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.stats.periods import Season
from scorekeeper.exchange.copies import CopiedGame, Copy, Lists, Players, Saved, survivor
from scorekeeper.services.copies.offers import read_copy
from scorekeeper.services.copies.outgoing import lists_of, with_survivors
from scorekeeper.services.copies.players import break_circles, free_names, part_rivals
from scorekeeper.services.copies.saved import with_free_names
from scorekeeper.services.files.import_records import PLAYER, RULES, SEASON, extras_now
from scorekeeper.store import versions
from scorekeeper.store.database import db
from scorekeeper.store.facts import FactKind, rules_from_json
from scorekeeper.store.history_models import SeasonRow
from scorekeeper.store.imports import PastImport, held_games, seatings, undone, write_id_of
from scorekeeper.store.models import ChangeRow, GameRow, HouseRules, Import, ImportExtra
from scorekeeper.store.players import players_ever
from scorekeeper.store.saved import saved_rows, value_of
from scorekeeper.wording.basics import counted, listed


@dataclass(frozen=True)
class UndoPlan:
    """The group's lists will go from `before` to `after`. `left` says in a sentence what stays.

    `games` are removed. They are by row id, each with its stamp, so that two plans differ if a game
    was changed in between. `put_back` are games as they were before the import.
    """

    before: Lists
    after: Lists = field(compare=False)  # It may hold a new version, which is random.
    games: dict[int, str]
    put_back: list[CopiedGame]
    left: str


def unpacked(archive: bytes | None) -> Copy:
    if archive is None:
        return Copy(Lists({}, [], []), [])
    return read_copy(zlib.decompress(archive), any_size=True)


class LaterImportError(InputError):
    """An import cannot be undone until the `later` one is."""

    def __init__(self, later: Import) -> None:
        super().__init__(
            "A later import has changed some of the same games, players, rules or seasons. "
            f"Undo that one first: number {later.id}, {quoted(later.name)}."
        )
        self.later = PastImport(later.id, later.name, later.at, 0, later.games_changed)


def _refuse_if_built_on(row: Import) -> None:
    """Refuses an undo if a later import changed what this one changed, or a game that it added.

    Undoing the later import would otherwise put this one's work back, with no way to remove it.
    """
    added = db.session.scalars(select(GameRow.uuid).filter_by(import_id=row.id))
    own = _changed_by(row).union(added)
    standing = select(Import).filter_by(group_id=row.group_id, removed_at=None)
    for later in db.session.scalars(standing.where(Import.at > row.at).order_by(Import.at.desc())):
        if own & _changed_by(later):
            raise LaterImportError(later)


def _changed_by(row: Import) -> set[str]:
    """Gives the ids of the games, players, house rules and seasons that an import changed."""
    before, after = unpacked(row.before), unpacked(row.after)
    was, became = before.lists, after.lists
    players = set(was.players.values()).difference(became.players.values())
    saved = {*was.house_rules, *was.seasons}.difference(became.house_rules, became.seasons)
    games = {each.uuid for each in before.games}
    return games | {each.id for each in players} | {each.id for each in saved}


def plan_undo(row: Import) -> UndoPlan:
    """Works out what undoing this import would do, or raises `LaterImportError`.

    In this module, `was` is a thing before the import, and `became` is what the import left.
    """
    _refuse_if_built_on(row)
    group_id, ours = row.group_id, lists_of(row.group_id)
    before, after = unpacked(row.before), unpacked(row.after)
    held = {each.uuid: each.version for each in held_games(group_id)}
    put_back, changed_again = [], []
    for was, became in zip(before.games, after.games, strict=True):
        if was.uuid not in held:
            continue
        has_its_players = all(each in ours.players for each in was.seated.values())
        if has_its_players and versions.includes(became.version, held[was.uuid]):
            put_back.append(was)
        else:
            changed_again.append(was.version)
    # The answer "both" can move our game to a new id. It stays there unless the old id is put back.
    goes = _goes_with(row) & GameRow.version.not_in(changed_again)
    going = db.session.execute(select(GameRow.id, GameRow.uuid, GameRow.stamp).where(goes)).all()
    added = db.session.scalar(select(func.count()).where(GameRow.import_id == row.id)) or 0
    staying = added - len(going) + len(changed_again)
    left = [f"{counted(staying, 'game')} played on or corrected"] if staying else []

    tables = seatings(group_id) | {each.uuid: dict(each.seated) for each in put_back}
    for each in going:
        del tables[each.uuid]
    seated = [list(table.values()) for table in tables.values()]
    players = _players_after(row, ours.players, before.lists.players, after.lists.players, seated)
    saved = []
    for kind, now, old, new in (
        (RULES, ours.house_rules, before.lists.house_rules, after.lists.house_rules),
        (SEASON, ours.seasons, before.lists.seasons, after.lists.seasons),
    ):
        unused = _unused_saved(row, kind, ~goes, left)
        kept = [_as_it_was(each, old, new) for each in now if each.id not in unused]
        saved.append(with_free_names(kept, first={each.id for each in kept if each in now}))
    words = f"What is in use or has been changed stays: {listed(left)}." if left else ""
    stamps = {each.id: each.stamp for each in going}
    return UndoPlan(ours, Lists(players, *saved), stamps, put_back, words)


def _goes_with(row: Import) -> ColumnElement[bool]:
    """Matches the games that the import added, unless they have been played on or corrected.

    Deleting one does not count, nor does a later import that has been undone. The match is never
    NULL, so `~` works.
    """
    taken_back = [
        write_id_of(each.id, undoing=undoing)
        for each in undone(row.group_id)
        for undoing in (False, True)
    ]
    played_since = select(ChangeRow.id).where(
        ChangeRow.game_id == GameRow.id,
        ChangeRow.revision > 1,
        ChangeRow.kind.not_in([FactKind.DELETED.value, FactKind.RECEIPT.value]),
        or_(ChangeRow.write_id.is_(None), ChangeRow.write_id.not_in(taken_back)),
    )
    return GameRow.import_id.is_not(None) & (GameRow.import_id == row.id) & ~played_since.exists()


def _added(row: Import, kind: str) -> dict[int, bool]:
    """Says of each row of this kind that the import added whether it is still as it was then."""
    now = extras_now(row.group_id)
    extras = db.session.scalars(select(ImportExtra).filter_by(import_id=row.id, kind=kind))
    return {each.row_id: now.get((kind, each.row_id)) == each.added for each in extras}


def _unused_saved(
    row: Import, kind: str, stays: ColumnElement[bool], left: list[str]
) -> set[str | None]:
    """Gives the ids of the house rules or seasons that go. Those that stay are named in `left`."""
    added, unused = _added(row, kind), set()
    for saved in saved_rows(HouseRules if kind == RULES else SeasonRow, row.group_id):
        if saved.id not in added:
            continue
        if added[saved.id] and (saved.removed_at or not _in_use(row, value_of(saved), stays)):
            unused.add(saved.identity)
        elif not saved.removed_at:
            left.append(f"the {'house rules' if kind == RULES else 'season'} {quoted(saved.name)}")
    return unused


def _in_use(row: Import, value: Rules | Season, stays: ColumnElement[bool]) -> bool:
    played = select(GameRow.rules).where(GameRow.group_id == row.group_id, stays).distinct()
    if isinstance(value, Rules):
        return any(rules_from_json(each).name == value.name for each in db.session.scalars(played))
    during = played.where(~GameRow.deleted, GameRow.played_on.between(value.first, value.last))
    return db.session.scalar(during.limit(1)) is not None


def _as_it_was(now: Saved, was: list[Saved], became: list[Saved]) -> Saved:
    """Gives house rules or a season as they were before the import, unless edited since."""
    return next((each for each in was if each.id == now.id and now in became), now)


def _players_after(
    row: Import, ours: Players, before: Players, after: Players, tables: list[list[str]]
) -> Players:
    """Takes back each edit of a player that is still their latest, and drops unused new players."""
    ever = players_ever(row.group_id)
    added = {ever[n].identity: same for n, same in _added(row, PLAYER).items() if n in ever}
    seated = {each for table in tables for each in table}
    # If a player whom the import added still has a game, their merge with one of ours stays.
    stay_merged = {survivor(ours, each) for each in seated if each in added}

    players = dict(ours)
    for each in before.keys() & ours.keys():
        was, became, now = before[each], after[each], ours[each]
        if now.name_edits == became.name_edits:
            now = replace(
                now, name=was.name, name_edits=was.name_edits, former_names=was.former_names
            )
        if now.hidden_edits == became.hidden_edits:
            now = replace(now, hidden=was.hidden, hidden_edits=was.hidden_edits)
        can_go_back = survivor(ours, each) not in stay_merged and was.merged_into in (None, *ours)
        if can_go_back and now.merge_edits == became.merge_edits:
            now = replace(
                now, merged_into=was.merged_into, matched=was.matched, merge_edits=was.merge_edits
            )
        players[each] = now
    break_circles(players)
    part_rivals(players, tables)

    unused = {each for each, is_unchanged in added.items() if is_unchanged} - seated
    needed = with_survivors(players, players.keys() - unused)
    free_names(needed, first={each.id for each in needed.values() if each == ours[each.id]})
    return needed
