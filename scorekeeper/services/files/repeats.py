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
from scorekeeper.store.imports import HeldGame, finished_totals, held_games, past_choices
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


class _Line(NamedTuple):
    """One player's line of a scorecard. `holes` is empty if the game has only totals."""

    total: int
    holes: tuple[int | None, ...]


@dataclass(frozen=True, eq=False)
class _Summary:
    """What is compared of a game. Only a stored one has the fields after `lines`."""

    game: Game
    lines: dict[str, _Line]
    uuid: str = ""
    stamp: str = ""
    deleted: bool = False
    from_this_sheet: bool = False

    @property
    def day(self) -> date | None:
        return self.game.played_on

    @property
    def has_holes(self) -> bool:
        return any(line.holes for line in self.lines.values())

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sorted(line.total for line in self.lines.values()))

    @property
    def pool_keys(self) -> tuple[object, ...]:
        """Two games are compared only if they have one of these in common."""
        players = frozenset(self.lines)
        return (self.day, players), self.day, self.totals, players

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
    """`marked` has the uuid of each stored game whose id or import key is in the file.

    `held` has the index of each game in the file that adds nothing.
    """

    marked: set[str] = field(default_factory=set)
    held: set[int] = field(default_factory=set)
    corrections: dict[int, Correction] = field(default_factory=dict)


def find_repeats(
    group_id: int,
    unknown: Mapping[int, FoundGame],
    marks: set[str],
    open_names: Collection[str],
    reading: Reading,
) -> Repeats:
    """Compares the file's `unknown` games, by index, with the stored games that they may be.

    `marks` are those of all the file's games, so a stored game that has one is accounted for.
    `open_names` are the names that are new here, and that nobody has answered about yet.
    """
    held = held_games(group_id)
    repeats = Repeats({g.uuid for g in held if marks.intersection(marks_of(g.uuid, g.import_key))})
    if len(repeats.marked) == len(held):
        return repeats
    theirs = {index: _summary(score_game(each.game)) for index, each in unknown.items()}
    stored = _stored_like(group_id, theirs.values(), held, repeats.marked)
    exact = _exact_matches(theirs, stored)
    used = set(exact.values())
    pairs = _near_matches(
        {index: each for index, each in theirs.items() if index not in exact},
        [each for each in stored if each not in used and not each.deleted],
    )
    repeats.held.update(exact)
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
    group_id: int, theirs: Collection[_Summary], held: list[HeldGame], marked: set[str]
) -> list[_Summary]:
    """Loads this sheet's games, the latest imported ones, and any with a date or totals alike."""
    unmarked = [each for each in held if each.uuid not in marked]
    days, totals = {each.day for each in theirs}, {each.totals for each in theirs}
    stored_totals = finished_totals(group_id)
    same_totals = {each.uuid for each in unmarked if stored_totals.get(each.id) in totals}
    sheet = _games_of_this_sheet(group_id, held, marked, same_totals)
    imported = [each.uuid for each in unmarked if each.import_id]
    wanted = sheet | same_totals | set(imported[-_MOST_COMPARED:])
    ids = [each.id for each in unmarked if each.uuid in wanted or each.played_on in days]
    stored = [
        replace(
            _summary(each.card),
            uuid=each.uuid,
            stamp=each.stamp,
            deleted=each.deleted,
            from_this_sheet=each.uuid in sheet,
        )
        for batch in in_batches(ids)
        for each in batch
        if each.game.hands or each.game.totals_only
    ]
    # This sheet's games go last, since only the last of many are compared.
    return sorted(stored, key=lambda each: each.from_this_sheet)


def _games_of_this_sheet(
    group_id: int, held: list[HeldGame], marked: set[str], same_totals: set[str]
) -> set[str]:
    """Gives the uuids of the games that earlier versions of this sheet had.

    An imported file is an earlier version if half of its games are `marked`. Games with the
    `same_totals` count too, but then it takes more than half, since totals can be equal by chance.
    """
    files = {at: set(each.get("old_games", ())) for at, each in past_choices(group_id).items()}
    for each in held:
        if each.import_id:
            files.setdefault(each.import_id, set()).add(each.uuid)
    alike, sheet = marked | same_totals, set()
    for games in files.values():
        half = len(games) / 2
        if len(games & marked) >= half or len(games & alike) > half:
            sheet |= games
    return sheet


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
    pools = defaultdict(list)
    for each in stored:
        for key in each.pool_keys:
            pools[key].append(each)
    candidates: list[tuple[int, _Summary]] = []
    for index, game in theirs.items():
        # A stored game can be in several of these pools, and is compared only once.
        pooled = dict.fromkeys(o for key in game.pool_keys for o in pools[key][-_MOST_COMPARED:])
        candidates += [(index, ours) for ours in pooled if _may_be_the_same(game, ours)]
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
        return _differ_in_one_score(game, ours)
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
