"""Joins two installations' players. Both sides get the same result, and nobody is asked.

Apart from `join_players`, each public function changes the `players` that it is given.
"""

from collections.abc import Collection, Container, Iterable
from dataclasses import replace
from typing import Any

from scorekeeper.exchange.copies import CopiedPlayer, Players, chain_of_merges, present, survivor
from scorekeeper.services.free_names import settle_clashes
from scorekeeper.services.play.roster import former_names

# Each value of a player that can be edited, and the field that counts its edits.
_COUNTERS = {"name": "name_edits", "hidden": "hidden_edits", "merged_into": "merge_edits"}


def edit(players: Players, player_id: str, **values: Any) -> None:
    """Changes a player and counts the edit, so that other installations will take it too."""
    player = players[player_id]
    for field in values.keys() & _COUNTERS.keys():
        values[_COUNTERS[field]] = _edits(player, field) + 1
    players[player_id] = replace(player, **values)


def _edits(player: CopiedPlayer, field: str) -> int:
    return int(getattr(player, _COUNTERS[field]))


def join_players(ours: Players, theirs: Players) -> Players:
    """Gives all the players of both sides, each with the later of their values."""
    shared = [(ours[each], theirs[each]) for each in sorted(ours.keys() & theirs.keys())]
    players = ours | theirs | {our.id: _with_later_values(our, their) for our, their in shared}
    break_circles(players)
    for our, their in shared:
        if our.matched and their.matched:
            _join_matches(players, our, their)
        elif players[our.id].matched:
            matched, unaware = (our, their) if our.matched else (their, our)
            _pass_edits_to_survivor(players, matched, unaware)
    return players


def _with_later_values(*both: CopiedPlayer) -> CopiedPlayer:
    """Takes each value from the side that has edited it more often.

    With equal counts the values themselves are compared, so that both sides pick the same one.
    """
    named = max(both, key=lambda each: (each.name_edits, each.name))
    shown = max(both, key=lambda each: (each.hidden_edits, not each.hidden))
    merged = max(both, key=lambda each: (each.merge_edits, each.merged_into or "", each.matched))
    names = [name for each in both for name in (each.name, *each.former_names)]
    return replace(
        merged,
        name=named.name,
        name_edits=named.name_edits,
        former_names=tuple(former_names(named.name, names)),
        hidden=shown.hidden,
        hidden_edits=shown.hidden_edits,
    )


def break_circles(players: Players) -> None:
    """Picks a survivor where one side merged Ann into Annie, and the other Annie into Ann."""
    for player_id in sorted(players):
        if players[survivor(players, player_id)].merged_into == player_id:
            edit(players, player_id, merged_into=None, matched=False)


def _join_matches(players: Players, our: CopiedPlayer, their: CopiedPlayer) -> None:
    """Where each side matched this player to a different namesake, all three are one person."""
    if our.merge_edits != their.merge_edits or our.merged_into == their.merged_into:
        return
    namesakes = {survivor(players, each.merged_into or each.id) for each in (our, their)}
    kept, *rest = sorted(namesakes, key=lambda each: (-players[each].name_edits, each))
    # This changes no value, but counts an edit. If someone undoes the merge below, adding the same
    # copy again then does not repeat it.
    edit(players, our.id, merged_into=players[our.id].merged_into)
    for gone in rest:
        edit(players, gone, merged_into=kept, matched=True)


def _pass_edits_to_survivor(players: Players, matched: CopiedPlayer, unaware: CopiedPlayer) -> None:
    """Applies a new name, or a hiding, to the survivor of a match.

    One side has `matched` this player to a namesake. The other side, `unaware` of that, may have
    renamed or hidden the player since.
    """
    kept = survivor(players, matched.id)
    for field in ("name", "hidden"):
        old, new = getattr(matched, field), getattr(unaware, field)
        is_edited = _edits(unaware, field) > _edits(matched, field) and new != old
        if is_edited and getattr(players[kept], field) == old:
            edit(players, kept, **{field: new})


def part_rivals(players: Players, lineups: Iterable[Collection[str]]) -> None:
    """Undoes any merge of two players who played each other, since they must be two people."""
    for lineup in sorted({tuple(sorted(each)) for each in lineups}):
        while joining := _merges_within(players, lineup):
            # A merge that someone made is more likely to be wrong than a match of namesakes.
            gone = min(joining, key=lambda each: (players[each].matched, each))
            edit(players, gone, merged_into=None, matched=False)


def _merges_within(players: Players, lineup: Iterable[str]) -> list[str]:
    """If two players of this lineup have become one, lists the merges that could be undone.

    Those are the last merges before their two chains meet. Each is given as the merged player's id.
    """
    chains: dict[str, list[str]] = {}
    for player_id in lineup:
        chain = chain_of_merges(players, player_id)
        other = chains.setdefault(chain[-1], chain)
        if other != chain:
            meeting = next(each for each in chain if each in other)
            return [each for each in chain + other if players[each].merged_into == meeting]
    return []


def free_names(players: Players, first: Container[str]) -> None:
    """Where two players have one name, adds a number to one. A player in `first` keeps theirs."""
    names = {each.id: each.name for each in present(players)}
    earlier = {name for each in players.values() for name in each.former_names}
    for player_id, name in settle_clashes(names, first, earlier).items():
        former = former_names(name, players[player_id].former_names)
        edit(players, player_id, name=name, former_names=tuple(former))
