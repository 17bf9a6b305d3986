"""Works out what merging a copy into a group would do. Nothing here writes to the database."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine import InputError
from scorekeeper.engine.stats.periods import MAX_SEASONS
from scorekeeper.exchange.copies import CopiedGame, Copy, Lists, Players, present
from scorekeeper.exchange.limits import MAX_NAMES, MAX_RULES
from scorekeeper.services.copies import news
from scorekeeper.services.copies.games import (
    AnswerTo,
    Effect,
    GameChange,
    GamePlan,
    GameQuestion,
    find_held,
    with_version,
)
from scorekeeper.services.copies.matching import Stranger, give_ids, likely_matches, match
from scorekeeper.services.copies.outgoing import copied_games, lists_of
from scorekeeper.services.copies.players import join_players, part_rivals
from scorekeeper.services.copies.saved import join_saved
from scorekeeper.services.play.house_rules import BUILT_IN_NAMES, MAX_SAVED
from scorekeeper.store import versions
from scorekeeper.store.database import reading
from scorekeeper.store.imports import HeldGame, held_games, seatings
from scorekeeper.store.models import new_uuid


@dataclass(frozen=True)
class CopyPlan:
    """What a copy will do to a group, whose lists will go from `before` to `after`.

    `theirs` are the copy's games, in its order, each with the id that it has here.
    `their_lists` are as the copy has them.
    """

    before: Lists
    after: Lists
    their_lists: Lists
    strangers: list[Stranger]
    games: GamePlan
    theirs: list[CopiedGame]

    @property
    def changes(self) -> list[GameChange]:
        return self.games.changes

    @property
    def added(self) -> list[CopiedGame]:
        return [each.after for each in self.changes if not each.before]

    @property
    def replaced(self) -> list[CopiedGame]:
        """Lists our games whose contents change, as they will be."""
        return [each.after for each in self.changes if each.before]

    @property
    def questions(self) -> list[GameQuestion]:
        """Lists the games that both sides have changed. One with no answer stays as it is here."""
        return self.games.questions

    @property
    def candidates(self) -> list[str]:
        """Lists the names of our players, any of whom a stranger may be."""
        ours = (each for each in present(self.after.players) if each.id in self.before.players)
        return sorted(each.name for each in ours)

    @property
    def summary(self) -> str:
        """Gives words such as "3 new games, 1 corrected". They are empty if no game changes."""
        # A game that is new here, but arrives deleted, is counted as deleted and not as new.
        effects = (Effect.DELETED if each.after.deleted else each.effect for each in self.changes)
        return news.summary(Counter(effects))

    @property
    def news(self) -> list[str]:
        """Says in sentences what happens to players whom we know, house rules and seasons."""
        return news.of_lists(self.before, self.after)

    @property
    def changes_anything(self) -> bool:
        adds_players = any(not each.known for each in self.strangers)
        return bool(self.changes or self.questions or self.news or adds_players)


@reading()
def plan_copy(
    group_id: int,
    copy: Copy,
    same: Mapping[str, str] | None = None,
    answer_to: AnswerTo = lambda _: None,
    *,
    again: bool = False,
) -> CopyPlan:
    """Works out what merging this copy into the group would change.

    `same` maps a stranger's name to the player whom the user says they are. `answer_to` gives the
    user's answer about a game that both sides have changed. With `again`, a game that is here
    already is added once more, as another game.
    """
    ours, held = lists_of(group_id), held_games(group_id)
    theirs = [with_version(each) for each in copy.games]
    found = find_held(held, theirs)
    if again:
        theirs = [_as_another(each) if each.uuid in found else each for each in theirs]
        found = {}

    seated = seatings(group_id)
    lineups = _lineups(seated, theirs, found)
    players = join_players(ours.players, copy.lists.players)
    part_rivals(players, lineups)
    same_seats = _same_seats(seated, theirs, found)
    likely = likely_matches(players, ours.players, copy.lists.players, same_seats)
    strangers = match(players, ours.players, likely, same or {}, lineups)
    if ids := give_ids(players):
        theirs = [_reseated(each, ids) for each in theirs]

    in_use = {each.uuid for each in held} | {each.uuid for each in theirs}
    games = GamePlan(players, answer_to, in_use)
    for their in theirs:
        if their.uuid not in found:
            games.add(their)
    shared = [each for each in theirs if each.uuid in found]
    own = copied_games(group_id, [found[each.uuid].id for each in shared])
    for our, their in zip(own, shared, strict=True):
        games.compare(our, their)
    as_here = [
        replace(each, uuid=found[each.uuid].uuid) if each.uuid in found else each for each in theirs
    ]
    after = _joined_lists(players, ours, copy.lists)
    return CopyPlan(ours, after, copy.lists, strangers, games, as_here)


def _as_another(copied: CopiedGame) -> CopiedGame:
    return replace(copied, uuid=new_uuid(), key=None, started=0)


def _reseated(copied: CopiedGame, ids: Mapping[str, str]) -> CopiedGame:
    return replace(copied, seated={n: ids.get(each, each) for n, each in copied.seated.items()})


def _lineups(
    seated: Mapping[str, Mapping[int, str]],
    theirs: Sequence[CopiedGame],
    found: Mapping[str, HeldGame],
) -> set[frozenset[str]]:
    """Gives the lineup of every game on either side, except a state that a newer one replaces."""
    ours, lineups = dict(seated), []
    for their in theirs:
        our = found.get(their.uuid)
        if our and versions.is_newer(their.version, our.version):
            del ours[our.uuid]
        if not our or not versions.is_newer(our.version, their.version):
            lineups.append(their.seated)
    return {frozenset(seats.values()) for seats in (*ours.values(), *lineups)}


def _same_seats(
    seated: Mapping[str, Mapping[int, str]],
    theirs: Sequence[CopiedGame],
    found: Mapping[str, HeldGame],
) -> Iterator[tuple[str, str]]:
    """Gives our id and their id for the player in each seat of the games that both sides hold.

    A game is used only if its versions show that no seat has been given to someone else.
    """
    for their in theirs:
        our = found.get(their.uuid)
        if our and all(map(versions.has_kept_its_players, (our.version, their.version))):
            seats = seated[our.uuid]
            yield from ((seats[n], each) for n, each in their.seated.items() if n in seats)


def _joined_lists(players: Players, ours: Lists, theirs: Lists) -> Lists:
    house_rules = join_saved(ours.house_rules, theirs.house_rules, BUILT_IN_NAMES)
    seasons = join_saved(ours.seasons, theirs.seasons)
    # What the group holds must fit in an archive, or its own copies could not be read.
    if len(players) > max(len(ours.players), len(theirs.players)):
        _check_room(len(players), MAX_NAMES, "names")
    _check_room(sum(not each.deleted for each in house_rules), MAX_SAVED, "sets of house rules")
    _check_room(sum(not each.deleted for each in seasons), MAX_SEASONS, "seasons")
    _check_room(sum(each.deleted for each in house_rules), MAX_RULES, "deleted house rules")
    _check_room(sum(each.deleted for each in seasons), MAX_RULES, "deleted seasons")
    return Lists(players, house_rules, seasons)


def _check_room(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"A group can keep {limit:,} {what}, and this copy would make more.")
