"""A table plays one game at a time, and each of its games names the one that came next.

A game that is given a next one before it is finished has been abandoned. It keeps its scores.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from scorekeeper.engine import Game, Seat
from scorekeeper.engine.names import name_key
from scorekeeper.store import next_games as store
from scorekeeper.store.facts import StoredGame
from scorekeeper.store.loading import load_game

# More games than a table plays in two days.
_MOST_STEPS = 50


class OtherGamesAnswer(StrEnum):
    """What to do about the unfinished games that some of the players sit in."""

    INSTEAD = "instead"
    AS_WELL = "as-well"


@dataclass(frozen=True, slots=True)
class Decision:
    """A player's answer to an `OtherGamesError`, and the ids of the games that it showed."""

    answer: OtherGamesAnswer | None = None
    shown: Sequence[str] = ()

    def unasked(self, others: Iterable[StoredGame]) -> list[StoredGame]:
        """Gives those of the games that this answer does not cover."""
        return [each for each in others if not (self.answer and each.uuid in self.shown)]


UNASKED = Decision()


def next_game(last: StoredGame) -> StoredGame | None:
    linked = load_game(last.group_id, last.next_uuid) if last.next_uuid else None
    return linked if linked and not linked.deleted else None


def game_to_join(last: StoredGame, today: date) -> StoredGame | None:
    """Gives the game that the table of `last` is at now, which may be several games on.

    A finished game leads only to one that is under way. Otherwise it offers Play again.
    """
    if last.next_uuid is None:
        return None
    latest, step = None, last
    for _ in range(_MOST_STEPS):
        following = step.next_uuid and load_game(last.group_id, step.next_uuid)
        if not following or (last.counts and _is_old(following, today)):
            break
        step = following
        latest = latest if step.deleted else step
    return None if latest and latest.counts and last.counts else latest


def _is_old(stored: StoredGame, today: date) -> bool:
    # A game that runs past midnight bears yesterday's date.
    return (stored.game.played_on or today) < today - timedelta(days=1)


def staying(game: Game) -> list[Seat]:
    """Gives the seats of those who have not left."""
    return [seat for seat in game.seats if seat.last_hole is None] or list(game.seats)


def players_of(seats: Iterable[Seat]) -> set[str]:
    return {name_key(seat.name) for seat in seats}


def games_under_way(group_id: int, game: Game, today: date) -> list[StoredGame]:
    """Lists the last day's unfinished games in which any of this game's players sits."""
    found = store.games_under_way(group_id, players_of(staying(game)), today)
    return [stored for each in found if (stored := load_game(group_id, each))]


def games_to_replace(group_id: int, decision: Decision) -> list[StoredGame]:
    """Lists the games that the player has agreed to abandon, if they are still unfinished."""
    agreed = decision.shown if decision.answer is OtherGamesAnswer.INSTEAD else ()
    found = (load_game(group_id, uuid) for uuid in agreed)
    return [each for each in found if each and not (each.deleted or each.card.finished)]


def go_on_in(chosen: StoredGame, others: Sequence[StoredGame]) -> None:
    """Makes `chosen` the game that the table is playing, and abandons the others."""
    for other in others:
        store.replace_with(chosen.group_id, other.uuid, chosen.uuid)
    store.set_next(chosen.group_id, chosen.uuid, None)


def follow_on(new: StoredGame, today: date, after: StoredGame | None = None) -> None:
    """Makes `new` the next game of the last one that the same players ended, within a day.

    `after` is the game that the form was opened from. If it is over, and `new` seats any of its
    players, then `new` becomes its next game too.
    """
    players = players_of(new.game.seats)
    for uuid in store.games_over(new.group_id, players, today):
        ended = load_game(new.group_id, uuid)
        if ended and players in (players_of(ended.game.seats), players_of(staying(ended.game))):
            _link(ended, new, today)
            # A sheet that was typed in meanwhile must not hide the game that the phones are on.
            if not ended.game.final:
                break
    if after is None or not (after.deleted or after.card.finished):
        return
    # One who plays a game alone does not take the whole table along.
    if after.game.solo == new.game.solo and players & players_of(staying(after.game)):
        _link(after, new, today)


def _link(ended: StoredGame, new: StoredGame, today: date) -> None:
    """Sets the link. One that exists stays, unless its game is deleted, or old and unfinished."""
    linked = next_game(ended)
    if linked and (linked.card.finished or not _is_old(linked, today)):
        return
    if ended.deleted:
        store.replace_with(new.group_id, ended.uuid, new.uuid)
    else:
        store.set_next(new.group_id, ended.uuid, new.uuid)
