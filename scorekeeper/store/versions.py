"""A version tells whether one state of a game descends from another, without any clock.

It is a version vector, written as text. House rules and seasons have one too.

A *line* is a series of edits that one installation made, and has a random id. A *step* is one edit,
written `LINE.COUNT`. Take the version `b7.2 a3.37 =9f.1`. Its first word is the step that made this
state: the second edit on line b7. The other words are the state's ancestors, with the last step of
each line: 37 edits on line a3, and the state `=9f`. Where separate edits led to the same contents,
the first word joins their steps with `+`.

A line whose id begins with `=` is a digest of contents. It is given to a state that has no recorded
edits, so that installations which hold the same contents begin from the same version.
"""

import hashlib
import json
import secrets
from itertools import islice

from scorekeeper.store.facts import FactKind, Facts, rules_from_json, rules_to_json

_Steps = dict[str, int]

# A version keeps this many lines. Dropping one is safe: at worst a player is asked a question.
_MOST_LINES = 100
_HIGHEST_COUNT = 999_999_999
_DIGEST_MARK = "="


def digest(*values: object) -> str:
    """Gives an id that every installation works out alike from the same values."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


def line_of_contents(text: object) -> str:
    return _DIGEST_MARK + digest(text)[:8]


def line_of_game(facts: Facts) -> str:
    """Digests what was played. It leaves out who sat in each seat, whose ids and names may vary."""
    said = []
    for (kind, hole, seat), value in facts.items():
        if value is None or kind is FactKind.HOUSE_RULES:
            continue
        if kind is FactKind.SEAT:
            value = value | {"player_id": 0, "position": 0}
        elif kind is FactKind.RULES:
            value = rules_to_json(rules_from_json(value))
        said.append((kind.value, hole, seat, value))
    return line_of_contents(sorted(said))


def after_edit(version: str = "", line: str | None = None) -> str:
    """Gives the version after one more edit. The edit is counted on `line`, or on a new line.

    With no `version`, it gives the version of something that has just been made.
    """
    _, seen = _read(version)
    if line is None or seen.get(line) == _HIGHEST_COUNT:
        line = secrets.token_hex(4)
    return _write({line: seen.get(line, 0) + 1}, seen)


def latest_line(version: str) -> str:
    """Gives the line on which the edit that made this state was counted."""
    return version.partition(".")[0]


def is_newer(version: str, than: str) -> bool:
    return version != than and includes(version, than) and not includes(than, version)


def includes(version: str, other: str) -> bool:
    """Says whether `version` is the state of `other`, or descends from it."""
    (_, seen), (latest, _) = _read(version), _read(other)
    return any(seen.get(line, 0) >= count for line, count in latest.items())


def has_no_past(version: str) -> bool:
    """Says whether the state is known by its contents alone, and has not been edited since."""
    return all(line.startswith(_DIGEST_MARK) for line in _read(version)[0])


def has_kept_its_players(version: str) -> bool:
    """Says whether the version shows that no seat was ever given to someone else.

    That is so only if every line is a digest with a count of 1. A real edit might have changed a
    seat. A digest leaves the players out, so a change of player repeats it, and raises its count.
    """
    seen = _read(version)[1]
    return all(line.startswith(_DIGEST_MARK) and count == 1 for line, count in seen.items())


def joined(ours: str, theirs: str) -> str:
    """Gives the version to keep when one state is newer, or when both have the same contents."""
    if ours == theirs or is_newer(ours, theirs):
        return ours
    (our_latest, our_seen), (latest, seen) = _read(ours), _read(theirs)
    if not is_newer(theirs, ours):
        latest = _highest_counts(our_latest, latest)
    return _write(latest, _highest_counts(our_seen, seen))


def settled(chosen: str, rejected: str) -> str:
    """Gives the version to store once someone has chosen between two conflicting states.

    It is newer than the `rejected` state. It also keeps the latest steps of the `chosen` state, so
    that an edit which another installation makes to that state counts as newer still.
    """
    (latest, seen), (_, seen_there) = _read(chosen), _read(rejected)
    own = {line: count for line, count in latest.items() if seen_there.get(line, 0) < count}
    return _write(_read(after_edit())[0] | own, _highest_counts(seen, seen_there))


def are_related(one: str, other: str) -> bool:
    """Says whether these are one state, or one of them descends from the other."""
    return includes(one, other) or includes(other, one)


def _highest_counts(one: _Steps, other: _Steps) -> _Steps:
    return {line: max(one.get(line, 0), other.get(line, 0)) for line in one | other}


def _read(version: str) -> tuple[_Steps, _Steps]:
    """Gives the steps that made this state, and then those together with all its ancestors."""
    first, _, rest = version.partition(" ")
    latest = _steps(first.replace("+", " "))
    return latest, _highest_counts(latest, _steps(rest))


def _steps(words: str) -> _Steps:
    return {line: int(count) for line, count in (word.split(".") for word in words.split())}


def _write(latest: _Steps, seen: _Steps) -> str:
    def words(steps: _Steps) -> list[str]:
        return [f"{line}.{count}" for line, count in islice(steps.items(), _MOST_LINES)]

    earlier = {line: count for line, count in seen.items() if latest.get(line) != count}
    return " ".join(["+".join(sorted(words(latest))), *words(earlier)])
