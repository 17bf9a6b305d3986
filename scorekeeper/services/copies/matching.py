"""Decides who a copy's players are, the first time that they arrive in this group.

A *stranger* is a player in the copy whose id is new here. Matching merges them into one of ours.
That merge is stored, and is sent in later copies, so nobody is asked about them again.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from scorekeeper.engine import InputError
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.names import clean_name, name_key
from scorekeeper.exchange.copies import (
    NO_ID,
    CopiedPlayer,
    Players,
    chain_of_merges,
    present,
    survivor,
)
from scorekeeper.services.copies.players import edit, free_names
from scorekeeper.store.models import new_identity

# Two players who are in one lineup have played each other, and so cannot be one person.
Lineups = Collection[frozenset[str]]


@dataclass(frozen=True, slots=True)
class Stranger:
    """A stranger's `name` in the copy, and the name of the `player` whom they will be here.

    `known` is False if that player is new to the group.
    """

    name: str
    player: str
    known: bool


def likely_matches(
    players: Players, ours: Players, theirs: Players, same_seats: Iterable[tuple[str, str]]
) -> dict[CopiedPlayer, list[str]]:
    """Gives for each stranger the ids of our players who seem to be that person, the best first.

    `players` is the result of `join_players`. Each of `same_seats` is our id and their id for the
    player in one seat of a game that both sides hold.
    """
    strangers = [each for each in present(players) if each.id not in ours]
    # One of our players who is in the copy under their own id cannot also be a stranger in it.
    in_copy = {survivor(players, each.id) for each in present(theirs)}
    candidates = [each for each in present(players) if each.id in ours and each.id not in in_copy]
    shared_a_seat = defaultdict(set)
    for pair in set(same_seats):
        one, other = (survivor(players, each) for each in pair)
        shared_a_seat[one].add(other)
        shared_a_seat[other].add(one)

    # Either side may have renamed its player, so the search is made in both directions.
    likely = defaultdict(list)
    for stranger, candidate in _counterparts(strangers, candidates, shared_a_seat).items():
        likely[stranger].append(candidate)
    for candidate, stranger in _counterparts(candidates, strangers, shared_a_seat).items():
        if candidate not in likely[stranger]:
            likely[stranger].append(candidate)
    # A stranger whom the copy has matched to one of ours already needs no question.
    known = {survivor(players, each) for each in ours}
    return {each: likely[each.id] for each in strangers if likely[each.id] or each.id not in known}


def _counterparts(
    one_side: list[CopiedPlayer],
    other_side: list[CopiedPlayer],
    shared_a_seat: Mapping[str, set[str]],
) -> dict[str, str]:
    """Gives for each player of one side the id of the same person on the other, if one is found.

    The first choice is the player with the same name. Failing that, someone may have been renamed.
    The next choice is whoever has all of this player's seats in the games that both sides hold, and
    the last is whoever used to have this player's name.
    """
    own_names = {name_key(each.name) for each in one_side}
    by_name = {name_key(each.name): each.id for each in other_side}
    anyone = {each.id for each in other_side}
    unpaired = {each.id: each for each in other_side if name_key(each.name) not in own_names}
    by_former_name = {
        name_key(old): each.id for each in unpaired.values() for old in each.former_names
    }
    found = {}
    for player in one_side:
        key, mates = name_key(player.name), list(shared_a_seat[player.id])
        # In an archive with no ids, another name in a seat may mean that the seat changed hands. So
        # a player who has a namesake of their own is then not matched by a seat.
        possible = unpaired if player.id.startswith(NO_ID) else anyone
        if key in by_name:
            found[player.id] = by_name[key]
        elif len(mates) == 1 and mates[0] in possible:
            found[player.id] = mates[0]
        elif key in by_former_name:
            found[player.id] = by_former_name[key]
    return found


def match(
    players: Players,
    ours: Players,
    likely: Mapping[CopiedPlayer, list[str]],
    same: Mapping[str, str],
    lineups: Lineups,
) -> list[Stranger]:
    """Merges the strangers into our players, and then numbers any names that clash.

    This changes `players`. `same` holds the user's own choices: it maps a name in the copy to the
    name that the player has, or is to have, here. Other strangers get their `likely` matches.
    """
    known = {survivor(players, each) for each in ours}
    chosen = {name_key(name): clean_name(player) for name, player in same.items()}
    # All the likely matches are made first, so that a choice that clashes with one is refused.
    other_choices = {}
    for stranger, ids in likely.items():
        name = chosen.get(name_key(stranger.name))
        if name is None or (ids and name_key(name) == name_key(players[ids[0]].name)):
            _merge_all(players, stranger.id, ids, lineups)
        if name and not players[stranger.id].merged_into:
            other_choices[stranger] = name
    for stranger, name in other_choices.items():
        called = [each for each in present(players) if name_key(each.name) == name_key(name)]
        player = min(called, key=lambda each: each.id not in known, default=None)
        if player is None:
            edit(players, stranger.id, name=name)
        elif not _merge(players, stranger.id, player.id, lineups):
            raise InputError(
                f"{quoted(stranger.name)} cannot be {player.name}: they played each other."
            )
    _show_as_merges(players, ours)
    free_names(players, first={survivor(players, each.id) for each in present(ours)})
    became = ((each.name, players[survivor(players, each.id)]) for each in likely)
    return [Stranger(name, player.name, player.id in known) for name, player in became]


def _merge_all(players: Players, stranger: str, ours: list[str], lineups: Lineups) -> None:
    """Makes the stranger and these players of ours one, except any who have played each other."""
    for at, kept in enumerate(ours):
        if _merge(players, stranger, kept, lineups):
            for other in ours[at + 1 :]:
                _merge(players, other, kept, lineups)
            return


def _merge(players: Players, gone: str, kept: str, lineups: Lineups) -> bool:
    """Merges two players, or gives False if they have played each other."""
    gone, kept = survivor(players, gone), survivor(players, kept)
    if gone == kept:
        return True
    gone_ids = {each for each in players if survivor(players, each) == gone}
    kept_ids = {each for each in players if survivor(players, each) == kept}
    if any(lineup & gone_ids and lineup & kept_ids for lineup in lineups):
        return False
    are_namesakes = name_key(players[gone].name) == name_key(players[kept].name)
    edit(players, gone, merged_into=kept, matched=are_namesakes)
    return True


def _show_as_merges(players: Players, ours: Players) -> None:
    """Where the other side's matches join two of our players, makes that an ordinary merge.

    A match is not shown to anyone, whereas a merge is listed and can be undone.
    """
    separate = {each.id for each in present(ours)}
    for each in sorted(separate):
        onward = chain_of_merges(players, each)[1:]
        if players[each].matched and separate.intersection(onward):
            edit(players, each, merged_into=onward[0], matched=False)


def give_ids(players: Players) -> dict[str, str]:
    """Gives real ids to the players who came with none. The result maps each stand-in to its id.

    One who was matched to a player of ours is dropped, since no later copy can refer to them.
    """
    now_is = {each: survivor(players, each) for each in players if each.startswith(NO_ID)}
    new = {each: new_identity() for each in now_is if not players[each].merged_into}
    ids = {each: new.get(kept, kept) for each, kept in now_is.items()}
    for each in ids:
        player = players.pop(each)
        if each in new:
            players[new[each]] = replace(player, id=new[each])
    for player in list(players.values()):
        if player.merged_into in ids:
            players[player.id] = replace(player, merged_into=ids[player.merged_into])
    return ids
