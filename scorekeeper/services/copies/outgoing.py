"""Makes copies of what a group holds."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import select

from scorekeeper.exchange.archive import write_archive
from scorekeeper.exchange.copies import (
    MAX_EDITS,
    CopiedGame,
    CopiedPlayer,
    Copy,
    Lists,
    Players,
    RulesLink,
    Saved,
    chain_of_merges,
)
from scorekeeper.services.files.job_lock import file_job_lock
from scorekeeper.store.database import db, reading
from scorekeeper.store.facts import FactKind, Key, StoredGame
from scorekeeper.store.history_models import SeasonRow
from scorekeeper.store.loading import ORDER_OF_PLAY, in_batches
from scorekeeper.store.models import GameRow, Group, HouseRules, Player
from scorekeeper.store.players import players_ever
from scorekeeper.store.saved import SavedRow, saved_rows, value_of


def archive_of_group(group_id: int) -> bytes:
    with file_job_lock(), reading():
        own = select(GameRow.id).filter_by(group_id=group_id).order_by(*ORDER_OF_PLAY)
        games = copied_games(group_id, db.session.scalars(own).all())
        name = db.session.get_one(Group, group_id).name
        return write_archive(name, Copy(lists_of(group_id), games))


@reading()
def archive_of_game(stored: StoredGame) -> bytes:
    """Gives an archive of one game, with only its own players and house rules."""
    [game] = copied_games(stored.group_id, [stored.id])
    players, house_rules, _ = lists_of(stored.group_id)
    link = game.house_rules
    own_rules = [each for each in house_rules if link and each.id == link.id]
    lists = Lists(with_survivors(players, game.seated.values()), own_rules, [])
    return write_archive("", Copy(lists, [game]))


def with_survivors(players: Players, ids: Iterable[str]) -> Players:
    """Picks the players with these ids, and those whom they have been merged into."""
    wanted = {each for first in set(ids) for each in chain_of_merges(players, first)}
    return {each: player for each, player in players.items() if each in wanted}


def lists_of(group_id: int) -> Lists:
    """Gives the group's players, house rules and seasons, with the merged and deleted ones."""
    ever = players_ever(group_id)
    return Lists(
        {row.identity: _copied_player(row, ever) for row in ever.values()},
        [_saved(row) for row in saved_rows(HouseRules, group_id)],
        [_saved(row) for row in saved_rows(SeasonRow, group_id)],
    )


def _copied_player(row: Player, ever: dict[int, Player]) -> CopiedPlayer:
    edits = row.name_edits, row.hidden_edits, row.merge_edits
    return CopiedPlayer(
        row.identity,
        row.name,
        row.hidden,
        ever[row.merged_into].identity if row.merged_into else None,
        row.matched,
        tuple(row.former_names),
        # A reader refuses a higher count. One can only come from a copy that was edited by hand.
        *(min(each, MAX_EDITS) for each in edits),
    )


def _saved(row: SavedRow) -> Saved:
    return Saved(value_of(row), row.identity or "", row.version or "", bool(row.removed_at))


def copied_games(group_id: int, ids: Sequence[int]) -> Iterator[CopiedGame]:
    """Loads the games with these row ids, in that order."""
    players = {row_id: row.identity for row_id, row in players_ever(group_id).items()}
    house_rules = {row.id: row.identity or "" for row in saved_rows(HouseRules, group_id)}
    for batch in in_batches(ids):
        for stored in batch:
            link = stored.facts.get(Key(FactKind.HOUSE_RULES))
            rules_id = link and house_rules.get(link["id"])
            is_abandoned = stored.next_uuid and not stored.card.finished
            yield CopiedGame(
                stored.uuid,
                stored.game,
                {seat.number: players[stored.seated_id(seat.number)] for seat in stored.game.seats},
                stored.deleted,
                stored.import_key,
                stored.version,
                stored.started,
                RulesLink(rules_id, tuple(link["options"])) if link and rules_id else None,
                stored.next_uuid if is_abandoned else None,
            )
