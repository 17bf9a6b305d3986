"""Joins two installations' house rules, or their seasons.

Where both sides have edited one, both are kept, so nobody has to be asked and nothing is lost.
"""

from collections.abc import Collection, Container, Iterable
from dataclasses import replace

from scorekeeper.engine import Rules
from scorekeeper.exchange.copies import Saved
from scorekeeper.services.free_names import settle_clashes
from scorekeeper.store import versions
from scorekeeper.store.saved import as_text, first_identity


def join_saved(
    ours: list[Saved], theirs: list[Saved], reserved: Collection[str] = ()
) -> list[Saved]:
    """Gives the items of both sides. One that has a `reserved` name gets a number after it."""
    joined = {each.id: each for each in ours}
    for their in map(_with_identity, theirs):
        our = joined.setdefault(their.id, their)
        is_same = (our.value, our.deleted) == (their.value, their.deleted)
        if is_same or versions.is_newer(their.version, our.version):
            joined[our.id] = replace(their, version=versions.joined(our.version, their.version))
        elif not versions.is_newer(our.version, their.version):
            # Both sides have edited it. Sorting makes them agree on which edit keeps the id.
            kept, other = sorted((our, their), key=lambda each: (each.deleted, as_text(each.value)))
            joined[our.id] = replace(kept, version=versions.settled(kept.version, other.version))
            if other.value != kept.value:
                own_id = versions.digest(other.id, as_text(other.value))
                joined.setdefault(own_id, _with_identity(replace(other, id=own_id, version="")))
    earlier = {each.value.name for each in ours + theirs}
    return with_free_names(joined.values(), {each.id for each in ours}, earlier, reserved)


def _with_identity(saved: Saved) -> Saved:
    """Fills in a missing id or version from the contents."""
    identity, version = first_identity(saved.value)
    return replace(saved, id=saved.id or identity, version=saved.version or version)


def with_free_names(
    things: Iterable[Saved],
    first: Container[str],
    earlier: Container[str] = (),
    reserved: Collection[str] = (),
) -> list[Saved]:
    """Where two items have one name, adds a number to one. `settle_clashes` explains the arguments.

    If the two have the same contents as well, the one with the higher id is deleted instead.
    """
    found = {each.id: each for each in things}
    present: dict[object, Saved] = {}
    for each in sorted(found.values(), key=lambda each: each.id):
        if not each.deleted and present.setdefault(each.value, each) is not each:
            found[each.id] = replace(each, deleted=True, version=versions.after_edit(each.version))
    names = {each.id: each.value.name for each in present.values()}
    for saved_id, name in settle_clashes(names, first, earlier, reserved).items():
        found[saved_id] = _renamed(found[saved_id], name)
    return list(found.values())


def _renamed(saved: Saved, name: str) -> Saved:
    value = saved.value
    value = replace(value, name=name) if isinstance(value, Rules) else value._replace(name=name)
    return replace(saved, value=value, version=versions.after_edit(saved.version))
