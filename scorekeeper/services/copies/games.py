"""Decides what becomes of each game in a copy: new, older, newer, or changed on both sides.

Where both sides have changed a game, a player is asked which is right. If the answer is "both", the
game is *split*: one of the two states keeps the id, and the other becomes a game with a new id.
"""

import uuid
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from scorekeeper.engine import score_game
from scorekeeper.engine.limits import MAX_STARTED
from scorekeeper.exchange.copies import CopiedGame, Players, survivor
from scorekeeper.exchange.reading import marks_of
from scorekeeper.store import versions
from scorekeeper.store.facts import FactKind, Key, facts_of
from scorekeeper.store.imports import HeldGame

# The id of a game that was split off begins with this many characters of the original id.
_SPLIT_PREFIX = 24


class Answer(StrEnum):
    """Which state to keep of a game that both sides have changed."""

    OURS = "ours"
    THEIRS = "theirs"
    BOTH = "both"


class Effect(StrEnum):
    """What a copy does to a game, in a player's words."""

    NEW = "new"
    FINISHED = "finished"
    PLAYED_ON = "played on"
    CORRECTED = "corrected"
    DELETED = "deleted"
    BROUGHT_BACK = "brought back"


class GameChange(NamedTuple):
    """`before` is None for a game that is added."""

    effect: Effect
    before: CopiedGame | None
    after: CopiedGame


@dataclass(frozen=True, slots=True)
class GameQuestion:
    """A game that both sides have changed.

    `key` names the question in a form. It changes if either side changes the game again, so that an
    old answer is not applied to new scores.
    """

    key: str
    ours: CopiedGame
    theirs: CopiedGame
    answer: Answer | None = None


# Gives the player's answer to a question, or None if there is none yet.
AnswerTo = Callable[[GameQuestion], Answer | None]


def with_version(copied: CopiedGame) -> CopiedGame:
    """If the game came with no version, gives it one that is a digest of its contents."""
    return copied if copied.version else replace(copied, version=_first_version(copied))


def _first_version(copied: CopiedGame) -> str:
    return versions.after_edit(line=versions.line_of_game(facts_in(copied, copied.seated)))


def facts_in(copied: CopiedGame, seated: Mapping[int, Any]) -> dict[Key, Any]:
    """Gives the game's facts, with the players in `seated`, which is keyed by seat number."""
    return facts_of(copied.game, seated) | {Key(FactKind.DELETED): copied.deleted}


def find_held(held: Sequence[HeldGame], theirs: Sequence[CopiedGame]) -> dict[str, HeldGame]:
    """Finds which of their games we hold too. Gives our game for each, by its id in the copy."""
    unpaired = {each.uuid: each for each in held}
    found = {each.uuid: unpaired.pop(each.uuid) for each in theirs if each.uuid in unpaired}

    # We may have split a game that the other side still holds as one. Their game may then continue
    # the one that has a new id here.
    by_prefix = defaultdict(list)
    for each in unpaired.values():
        by_prefix[each.uuid[:_SPLIT_PREFIX]].append(each)
    for their in (each for each in theirs if each.uuid in found):
        for split_off in by_prefix.get(their.uuid[:_SPLIT_PREFIX], ()):
            if (
                split_off.uuid in unpaired
                and versions.are_related(their.version, split_off.version)
                and not versions.are_related(their.version, found[their.uuid].version)
            ):
                found[their.uuid] = unpaired.pop(split_off.uuid)

    # Two installations that imported one spreadsheet have its games under different ids.
    by_key = {
        mark: our.uuid for our in unpaired.values() for mark in marks_of(None, our.import_key)
    }
    for their in theirs:
        for mark in marks_of(None, their.key):
            if their.uuid not in found and by_key.get(mark) in unpaired:
                found[their.uuid] = unpaired.pop(by_key[mark])
    return found


@dataclass
class GamePlan:
    """Collects what will happen to the games. Call `add` for each new one, and then `compare`."""

    # The group's players as they will be after the merge.
    players: Players
    answer_to: AnswerTo
    # The ids of all the games on either side.
    in_use: set[str]
    changes: list[GameChange] = field(default_factory=list)
    questions: list[GameQuestion] = field(default_factory=list)
    # Our games whose contents stay, but which get a new version, start or link: (before, after).
    relabelled: list[tuple[CopiedGame, CopiedGame]] = field(default_factory=list)
    # The games that will be the same here as in the copy. For each id, this has the version that
    # our game has now, or None for a new game.
    alike: dict[str, str | None] = field(default_factory=dict)

    def add(self, theirs: CopiedGame) -> None:
        self.changes.append(GameChange(Effect.NEW, None, self.with_new_names(theirs)))
        self.alike[theirs.uuid] = None

    def compare(self, ours: CopiedGame, theirs: CopiedGame) -> None:
        """Decides between our state and theirs of a game that both sides hold."""
        ours = self.with_new_names(ours)
        theirs = replace(self.with_new_names(theirs), uuid=ours.uuid)
        if (ours.game, ours.deleted) == (theirs.game, theirs.deleted):
            self._join(ours, theirs)
        elif versions.is_newer(theirs.version, ours.version):
            self._replace(ours, theirs, versions.joined(ours.version, theirs.version))
        elif versions.is_newer(ours.version, theirs.version) or self._is_part_of(theirs, ours):
            self._keep(ours, theirs)
        elif self._is_part_of(ours, theirs):
            self._replace(ours, theirs, theirs.version)
        elif not self._follow_split(ours, theirs):
            self._ask(ours, theirs)

    def with_new_names(self, copied: CopiedGame) -> CopiedGame:
        """Gives the game with the names that its players will have after the merge."""
        names = {n: self.players[each].name for n, each in self._survivors(copied).items()}
        if all(seat.name == names[seat.number] for seat in copied.game.seats):
            return copied
        seats = tuple(replace(seat, name=names[seat.number]) for seat in copied.game.seats)
        return replace(copied, game=replace(copied.game, seats=seats))

    def _survivors(self, copied: CopiedGame) -> dict[int, str]:
        return {number: survivor(self.players, each) for number, each in copied.seated.items()}

    def _is_part_of(self, earlier: CopiedGame, later: CopiedGame) -> bool:
        """Says whether `later` only adds to `earlier`, such as by more hands.

        Contents decide only where `earlier` has no recorded edits, as in an archive with no
        versions. Otherwise a missing hand may have been taken out on purpose.
        """
        if not versions.has_no_past(earlier.version):
            return False
        facts, more = (facts_in(each, self._survivors(each)) for each in (earlier, later))
        return all(
            value is None or value is False or value in ("", more.get(key))
            for key, value in facts.items()
        )

    def _join(self, ours: CopiedGame, theirs: CopiedGame) -> None:
        """Both sides have the same contents, so only their versions and links are joined."""
        self.alike[ours.uuid] = ours.version
        self._keep(
            ours,
            theirs,
            version=versions.joined(ours.version, theirs.version),
            house_rules=ours.house_rules or theirs.house_rules,
            next_uuid=ours.next_uuid or theirs.next_uuid,
        )

    def _keep(self, ours: CopiedGame, theirs: CopiedGame, **new_fields: Any) -> None:
        """Keeps our game's contents. `new_fields` sets other fields, such as `version`."""
        after = replace(ours, started=_earlier_start(ours, theirs), **new_fields)
        if after != ours:
            self.relabelled.append((ours, after))

    def _replace(self, ours: CopiedGame, theirs: CopiedGame, version: str) -> None:
        # Where both sides have the same person in a seat, our own id for that person stays.
        here, there = self._survivors(ours), self._survivors(theirs)
        seated = {n: ours.seated[n] for n in there if here.get(n) == there[n]}
        after = replace(
            theirs,
            seated={**theirs.seated, **seated},
            key=theirs.key or ours.key,
            version=version,
            started=_earlier_start(ours, theirs),
        )
        self.changes.append(GameChange(_effect(ours, theirs), ours, after))
        self.alike[ours.uuid] = ours.version

    def _ask(self, ours: CopiedGame, theirs: CopiedGame) -> None:
        key = versions.digest(ours.uuid, ours.version, theirs.version)
        question = GameQuestion(key, ours, theirs)
        answer = self.answer_to(question)
        self.questions.append(replace(question, answer=answer))
        if answer is None:
            self._keep(ours, theirs)
            return
        kept, other = (theirs, ours) if answer is Answer.THEIRS else (ours, theirs)
        if answer is Answer.BOTH:
            # Whichever side answers, the same game keeps the id, so two answers make no third game.
            kept, other = sorted((ours, theirs), key=_order_for_keeping_id)
            self._add_as_split(other, ours.key or theirs.key, _earlier_start(ours, theirs))
        version = versions.settled(kept.version, other.version)
        if kept is theirs:
            self._replace(ours, theirs, version)
        else:
            self._keep(ours, theirs, version=version)

    def _add_as_split(self, copied: CopiedGame, key: str | None, started: int) -> None:
        """Adds the game under a new id, unless one of the two sides has made this split already.

        Every installation must work out the same id, so it is made from the old id and the
        contents. A game from a spreadsheet has a different id on each side, so its import `key` is
        used instead of the old id.
        """
        mark = versions.digest(_first_version(copied), [seat.name for seat in copied.game.seats])
        old_id = str(uuid.uuid5(uuid.NAMESPACE_OID, key)) if key else copied.uuid
        if (own_id := old_id[:_SPLIT_PREFIX] + mark[:12]) not in self.in_use:
            # `started` orders a day's games, so each game that is split off needs its own value.
            started = min(started + 1 + int(mark, 16) % 10_000, MAX_STARTED)
            split_off = replace(copied, uuid=own_id, key=None, started=started)
            self.changes.append(GameChange(Effect.NEW, None, split_off))

    def _follow_split(self, ours: CopiedGame, theirs: CopiedGame) -> bool:
        """Applies a split that the other side has made of this game. Gives False if there is none.

        After such a split, our state is in the copy under a new id. So their game takes the old id
        here too, and whatever we have played since goes to the game with the new id.
        """
        for at, (_, before, new) in enumerate(self.changes):
            is_split_off = not before and new.uuid[:_SPLIT_PREFIX] == ours.uuid[:_SPLIT_PREFIX]
            if is_split_off and versions.are_related(ours.version, new.version):
                if versions.is_newer(ours.version, new.version):
                    moved = replace(ours, uuid=new.uuid, key=None, started=new.started)
                    self.changes[at] = GameChange(Effect.NEW, None, moved)
                    del self.alike[new.uuid]
                self._replace(ours, theirs, theirs.version)
                return True
        return False


def _order_for_keeping_id(copied: CopiedGame) -> tuple[object, ...]:
    """The game that sorts first keeps the id. One that phones may still be playing comes first."""
    names = [seat.name for seat in copied.game.seats]
    return copied.deleted, score_game(copied.game).finished, _first_version(copied), names


def _earlier_start(ours: CopiedGame, theirs: CopiedGame) -> int:
    """A game that came with no start was given one on each side. Both sides take the lower."""
    return min(ours.started, theirs.started or ours.started)


def _effect(ours: CopiedGame, theirs: CopiedGame) -> Effect:
    if ours.deleted != theirs.deleted:
        return Effect.DELETED if theirs.deleted else Effect.BROUGHT_BACK
    if score_game(theirs.game).finished and not score_game(ours.game).finished:
        return Effect.FINISHED
    if ours.game.hands.keys() < theirs.game.hands.keys():
        return Effect.PLAYED_ON
    return Effect.CORRECTED
