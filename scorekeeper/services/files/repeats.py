"""Finds the games of a file that the group holds already, although no import key says so.

Such a game was also played in the app, or has been changed in the file since it was imported. One
that is exactly the same adds nothing. One that differs is asked about.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from scorekeeper.engine import Game, Grid, Scorecard, score_game, score_hand
from scorekeeper.engine.errors import quoted
from scorekeeper.exchange.reading import (
    NUMBERS,
    PLAYER,
    TAKE,
    FoundGame,
    Question,
    Reading,
    marks_of,
)
from scorekeeper.services.copies.games import Answer
from scorekeeper.store.imports import HeldGame, finished_totals, held_games, past_imports
from scorekeeper.store.loading import in_batches
from scorekeeper.wording.basics import counted, listed, long_date, number

_WHAT_TO_DO: dict[str, str] = {
    Answer.THEIRS: "The same game: correct it to match the file",
    Answer.BOTH: "Another game: add it",
    Answer.OURS: "The same game: keep it as it is here",
}
# With more doubtful games than this, one question stands for them all.
_MOST_ASKED_SINGLY = 10
# A game is compared with this many stored ones, which matters only among very many of one date.
_MOST_COMPARED = 50
# This many equal scores are no coincidence under the same names, and twice as many under any.
_TOO_MANY_FOR_CHANCE = 4
# A file that has this share of an earlier import's games is taken for the same sheet.
_SHARE_OF_SAME_SHEET = 0.75


class _Line(NamedTuple):
    """One player's line of a scorecard. `holes` is empty if the game has only totals."""

    total: int
    holes: tuple[int | None, ...]


@dataclass(frozen=True, eq=False)
class _Summary:
    """What is compared of a game. A stored one has its `uuid` and `stamp`.

    `from_this_sheet` says that it was imported from an earlier version of the file.
    `may_be_edited` says that it came from this sheet, or is all that the file lacks of its import.
    """

    game: Game
    lines: dict[str, _Line]
    uuid: str = ""
    stamp: str = ""
    deleted: bool = False
    from_this_sheet: bool = False
    may_be_edited: bool = False

    @property
    def day(self) -> date | None:
        return self.game.played_on

    @property
    def has_holes(self) -> bool:
        return any(line.holes for line in self.lines.values())

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sorted(line.total for line in self.lines.values()))

    def exact_key(self, *, with_holes: bool) -> object:
        lines = ((name, line if with_holes else line.total) for name, line in self.lines.items())
        return self.day, frozenset(lines)

    def __str__(self) -> str:
        totals = ", ".join(f"{name} {number(line.total)}" for name, line in self.lines.items())
        holes = max(len(line.holes) for line in self.lines.values())
        return f"{totals} after {counted(holes, 'hole')}" if holes else totals


class Correction(NamedTuple):
    """A stored game, as it was at `stamp`, that takes the contents of one in the file."""

    uuid: str
    stamp: str
    found: FoundGame


@dataclass
class Repeats:
    """`held` has the index of each game in the file that adds nothing."""

    held: set[int] = field(default_factory=set)
    corrections: dict[int, Correction] = field(default_factory=dict)


def find_repeats(
    group_id: int,
    unknown: Mapping[int, FoundGame],
    marks: set[str],
    open_names: Collection[str],
    reading: Reading,
) -> Repeats:
    """Compares the file's `unknown` games, by index, with stored games of their dates or totals.

    `marks` are those of all the file's games, so a stored game that has one is accounted for.
    `open_names` are the file's new players, of whom nobody has said that they are new.
    """
    held = held_games(group_id)
    unmarked = [each for each in held if marks.isdisjoint(marks_of(each.uuid, each.import_key))]
    if not unmarked:
        return Repeats()
    theirs = {index: _summary(score_game(each.game)) for index, each in unknown.items()}
    stored = _stored_like(group_id, theirs.values(), held, unmarked)
    exact = _exact_matches(theirs, stored)
    used = set(exact.values())
    pairs = _near_matches(
        {index: each for index, each in theirs.items() if index not in exact},
        [each for each in stored if each not in used and not each.deleted],
    )
    repeats = Repeats(set(exact))
    _ask_about_new_names([(theirs[at], ours) for at, ours in pairs.items()], open_names, reading)
    if reading.questions:
        return repeats
    for index, answer in _ask_about_games(pairs, theirs, reading):
        if answer == Answer.OURS:
            repeats.held.add(index)
        elif answer == Answer.THEIRS:
            ours = pairs[index]
            repeats.corrections[index] = Correction(ours.uuid, ours.stamp, unknown[index])
    return repeats


def corrected(ours: Game, theirs: Game) -> Game:
    """Gives the file's game, with the stored one's date, rules and note where it has none.

    A hand keeps its cards if they alone add up to the file's score.
    """
    rules = ours.rules if theirs.rules == NUMBERS else theirs.rules
    seats = {seat.name: seat.number for seat in theirs.seats}
    hands = dict(theirs.hands)
    for (hole, seat), hand in ours.hands.items():
        box = hole, seats.get(ours.seat(seat).name, 0)
        is_alike = isinstance(hand, Grid) and score_hand(hand, ours.rules).points == hands.get(box)
        if is_alike and rules == ours.rules:
            hands[box] = hand
    day, note = theirs.played_on or ours.played_on, theirs.note or ours.note
    return replace(theirs, rules=rules, hands=hands, played_on=day, note=note)


def _lost_by_correcting(ours: Game, theirs: Game) -> list[str]:
    """Names what the stored game has, besides its scores, that its correction would not."""
    before, after = (
        sum(isinstance(hand, Grid) for hand in game.hands.values())
        for game in (ours, corrected(ours, theirs))
    )
    losses = {
        "its scores for each hole": theirs.totals_only and ours.hands,
        f"the cards of {counted(before - after, 'hand')}": before > after,
        "who went out": ours.outs,
        "its adjustments": ours.adjustments and not theirs.adjustments,
        "its play-off": ours.playoffs,
    }
    return [words for words, is_lost in losses.items() if is_lost]


def _stored_like(
    group_id: int, theirs: Collection[_Summary], held: list[HeldGame], unmarked: list[HeldGame]
) -> list[_Summary]:
    """Loads the `unmarked` games that share a date or totals with `theirs`, or may be edited."""
    totals = finished_totals(group_id)
    days, their_totals = {each.day for each in theirs}, {each.totals for each in theirs}
    # An import's game is gone from the file if neither its mark nor its totals are there.
    sizes = Counter(each.import_id for each in held if each.import_id)
    gone = Counter(each.import_id for each in unmarked if totals.get(each.id) not in their_totals)
    sheets = {at for at, size in sizes.items() if size - gone[at] >= size * _SHARE_OF_SAME_SHEET}
    # A growing sheet comes in as many small imports, of which the file may have no other game.
    # Those are known by having the file name of an import whose games it does have.
    lacking = Counter(each.import_id for each in unmarked)
    lacking_one = {at for at in sizes if lacking[at] == 1}
    names = {each.id: each.name for each in past_imports(group_id)}
    known_names = {name for at, name in names.items() if lacking[at] < sizes[at]}
    sheets |= {at for at in lacking_one if names.get(at) in known_names}
    edited = sheets | lacking_one
    import_ids = {
        each.id: each.import_id
        for each in unmarked
        if each.played_on in days or totals.get(each.id) in their_totals or each.import_id in edited
    }
    return [
        replace(
            _summary(each.card),
            uuid=each.uuid,
            stamp=each.stamp,
            deleted=each.deleted,
            from_this_sheet=import_ids[each.id] in sheets,
            may_be_edited=import_ids[each.id] in edited,
        )
        for batch in in_batches(list(import_ids))
        for each in batch
        if each.game.hands or each.game.totals_only
    ]


def _summary(card: Scorecard) -> _Summary:
    played = card.holes[: card.game.last_entered]
    lines = {
        each.seat.name: _Line(each.total, tuple(hole.points(each.seat.number) for hole in played))
        for each in card.standings
    }
    return _Summary(card.game, lines)


def _exact_matches(theirs: Mapping[int, _Summary], stored: list[_Summary]) -> dict[int, _Summary]:
    """Pairs games of the same date, players and scores. Totals alone match a game with holes."""
    matches: dict[int, _Summary] = {}
    for with_holes in (True, False):
        free, used = defaultdict(list), set(matches.values())
        for each in stored:
            if each not in used:
                free[each.exact_key(with_holes=with_holes)].append(each)
        for index, game in theirs.items():
            alike = free[game.exact_key(with_holes=with_holes)]
            if alike and index not in matches and (with_holes or not game.has_holes):
                matches[index] = alike.pop()
    return matches


def _near_matches(theirs: Mapping[int, _Summary], stored: list[_Summary]) -> dict[int, _Summary]:
    """Pairs each game with a stored one that it may be, taking the most alike pairs first."""
    by_day, by_table, by_totals = defaultdict(list), defaultdict(list), defaultdict(list)
    edited = defaultdict(list)
    for each in stored:
        if each.may_be_edited:
            edited[frozenset(each.lines)].append(each)
        by_day[each.day].append(each)
        by_table[each.day, frozenset(each.lines)].append(each)
        by_totals[each.totals].append(each)
    candidates = [
        (index, ours)
        for index, game in theirs.items()
        for pool in (
            by_table[game.day, frozenset(game.lines)],
            by_day[game.day],
            by_totals[game.totals],
            edited[frozenset(game.lines)],
        )
        for ours in pool[-_MOST_COMPARED:]
        if _may_be_the_same(game, ours)
    ]
    # Among equally alike pairs, those of one date come first.
    candidates.sort(key=lambda pair: theirs[pair[0]].day != pair[1].day)
    candidates.sort(key=lambda pair: -_likeness(theirs[pair[0]], pair[1]))
    pairs, used = {}, set()
    for index, ours in candidates:
        if index not in pairs and ours not in used:
            pairs[index] = ours
            used.add(ours)
    return dict(sorted(pairs.items()))


def _may_be_the_same(game: _Summary, ours: _Summary) -> bool:
    """Whether two games have the same scores, or differ in little."""
    if _has_same_scores(game, ours):
        return True
    if game.day != ours.day:
        return ours.may_be_edited and _differ_in_one_score(game, ours)
    if game.lines.keys() == ours.lines.keys():
        return True
    theirs, stored = _comparable_lines(game, ours)
    shared = theirs.items() & stored.items()
    if shared and len(shared) >= max(len(theirs), len(stored)) - 1:
        return True
    return game.has_holes and Counter(theirs.values()) == Counter(stored.values())


def _differ_in_one_score(game: _Summary, ours: _Summary) -> bool:
    """Whether the same players have the same scores but one, and that is unlikely to be chance."""
    if game.lines.keys() != ours.lines.keys():
        return False
    theirs, stored = _comparable_lines(game, ours)
    equal = [a == b for name in theirs for a, b in zip(theirs[name], stored[name], strict=True)]
    enough = 1 if ours.from_this_sheet else 2 * _TOO_MANY_FOR_CHANCE
    return equal.count(False) == 1 and equal.count(True) >= enough


def _has_same_scores(game: _Summary, ours: _Summary) -> bool:
    """Whether two games have the same scores, whatever their dates and names, and not by chance."""
    if game.totals != ours.totals:
        return False
    theirs, stored = _comparable_lines(game, ours)
    if Counter(theirs.values()) != Counter(stored.values()):
        return False
    count, same_names = sum(map(len, theirs.values())), theirs == stored
    if count >= _TOO_MANY_FOR_CHANCE * (1 if same_names else 2) or (same_names and not ours.day):
        return True
    # A few equal scores count only if something else ties the games together.
    if game.day != ours.day:
        return count > 1 and same_names and ours.from_this_sheet
    return count > 1 and (game.day is not None or ours.from_this_sheet)


def _comparable_lines(*games: _Summary) -> list[dict[str, tuple[int | None, ...]]]:
    """Gives each game's scores on the holes that both have, or else its totals, by player."""
    holes = min(len(line.holes) for each in games for line in each.lines.values())
    return [
        {name: line.holes[:holes] or (line.total,) for name, line in each.lines.items()}
        for each in games
    ]


def _likeness(game: _Summary, ours: _Summary) -> float:
    """Gives the share of the shorter game's scores that the other game has too."""
    if _has_same_scores(game, ours):
        return 1
    with_holes = game.has_holes and ours.has_holes
    first, second = (
        {
            (name, hole, score)
            for name, line in each.lines.items()
            for hole, score in enumerate(line.holes if with_holes else [line.total])
        }
        for each in (game, ours)
    )
    return len(first & second) / min(len(first), len(second))


def _ask_about_new_names(
    pairs: list[tuple[_Summary, _Summary]], open_names: Collection[str], reading: Reading
) -> None:
    """Asks about each new name that has exactly the scores of a stored game's player."""
    for game, ours in pairs:
        theirs, stored = _comparable_lines(game, ours)
        missing = {line: name for name, line in stored.items() if name not in theirs}
        for name, line in theirs.items():
            if name in open_names and (player := missing.get(line)):
                text = (
                    f"{quoted(name)} is a new name, but has {player}’s scores in the game "
                    f"{_when(ours)}. Who is it?"
                )
                choices = {player: f"This is {player}", name: "A new player"}
                reading.ask(Question(PLAYER + name, text, choices, player))


def _ask_about_games(
    pairs: Mapping[int, _Summary], theirs: Mapping[int, _Summary], reading: Reading
) -> Iterator[tuple[int, str]]:
    """Yields what to do with each pair: the person's answer, or meanwhile the likely one."""
    is_one_question = len(pairs) > _MOST_ASKED_SINGLY or TAKE in reading.answers
    lost = {at: _lost_by_correcting(ours.game, theirs[at].game) for at, ours in pairs.items()}
    about_the_rest = _about_the_rest(list(pairs.values())[1:], list(lost.values())[1:])
    for index, ours in pairs.items():
        key, game = f"{TAKE}:{ours.uuid}", theirs[index]
        text = _both_described(ours, game)
        if lost[index]:
            text += f" Correcting it drops {listed(lost[index])}."
        if is_one_question and key not in reading.answers:
            key, text = TAKE, text + about_the_rest
        likely = Answer.THEIRS if _likeness(game, ours) >= 0.5 else Answer.BOTH
        yield index, reading.choose(key, f"{text} Which is it?", _WHAT_TO_DO, likely)


def _both_described(ours: _Summary, game: _Summary) -> str:
    text = f"The game {_when(ours)} is here as {ours}. The file has {game}"
    if game.day != ours.day:
        return f"{text}, dated {long_date(game.day)}." if game.day else f"{text}, with no date."
    return f"{text}, with other scores on some holes." if str(ours) == str(game) else f"{text}."


def _about_the_rest(rest: list[_Summary], lost: list[list[str]]) -> str:
    """Says what else one question stands for, when it describes only its first game."""
    if not rest:
        return ""
    days = listed(dict.fromkeys(map(_when, rest[:3])))
    text = f" The answer is also for {counted(len(rest), 'more game')}, such as those {days}."
    if losing := sum(map(bool, lost)):
        text += f" Correcting drops cards or other details from {losing} of those."
    return text


def _when(game: _Summary) -> str:
    return f"of {long_date(game.day)}" if game.day else "with no date"
