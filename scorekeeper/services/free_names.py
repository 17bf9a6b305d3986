"""Something that comes from a file, or is brought back, may find that its name is taken."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from itertools import count

from scorekeeper.engine.limits import MAX_NAME
from scorekeeper.engine.names import name_key


def numbered(name: str) -> Iterator[str]:
    """Gives "Cabin", "Cabin 2", "Cabin 3" and so on, cut to fit where the name is long."""
    yield name
    for number in count(2):
        yield f"{name[: MAX_NAME - len(str(number)) - 1].rstrip()} {number}"


def first_free(name: str, taken: Iterable[str]) -> str:
    """Gives `name`, with a number after it if it is among those `taken`."""
    keys = set(map(name_key, taken))
    return next(each for each in numbered(name) if name_key(each) not in keys)


def settle_clashes(
    names: Mapping[str, str],
    first: Container[str],
    earlier: Container[str] = (),
    reserved: Collection[str] = (),
) -> dict[str, str]:
    """Gives a new name for each id in `names` whose name is another's too, or is `reserved`.

    An id in `first` keeps its name. Otherwise the lowest id does, so that both sides of a copy
    agree. `earlier` has the names from before the merge. If "Cabin" is among them, a second
    "Cabin 2" becomes "Cabin" or "Cabin 3", and not "Cabin 2 2". That happens when each side has
    numbered the other's "Cabin".
    """
    taken, seen = [*reserved, *names.values()], set(map(name_key, reserved))
    new: dict[str, str] = {}
    for each in sorted(names, key=lambda each: (each not in first, each)):
        name = names[each]
        if name_key(name) in seen:
            stem = name.removesuffix(" 2")
            new[each] = first_free(stem if stem in earlier else name, [*taken, *new.values()])
        seen.add(name_key(name))
    return new
