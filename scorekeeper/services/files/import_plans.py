"""Works out what importing a file would do. Nothing here writes to the database."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from scorekeeper.engine import InputError, Rules
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.names import clean_name, name_key
from scorekeeper.exchange.reading import (
    PLAYER,
    FoundGame,
    Reading,
    Remembered,
    TooManyQuestionsError,
    marks_of,
    new_to,
)
from scorekeeper.services.files.repeats import Correction, Repeats, find_repeats
from scorekeeper.services.play.house_rules import rule_choices
from scorekeeper.services.play.roster import players_by_id
from scorekeeper.store import database
from scorekeeper.store.imports import held_games, past_choices
from scorekeeper.store.players import players_ever, survivors
from scorekeeper.wording.basics import counted, listed, long_date


@dataclass(frozen=True)
class Choices:
    """What a person has said about how to import a file.

    `same` gives the player for a name in the file. `again` adds games that are here already.
    """

    answers: Mapping[str, str] = field(default_factory=dict)
    rules: Rules | None = None
    same: Mapping[str, str] = field(default_factory=dict)
    again: bool = False
    any_size: bool = False
    not_players: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class MatchedName:
    """A name in the file, and the `player` whom it stands for."""

    written: str
    player: str
    known: bool
    games: int


@dataclass(frozen=True)
class Plan:
    """`games` are all the games in the file. `new` are those to add.

    In these and in the `corrections`, each name in the file has been replaced by its player's.
    `here_already` counts the games that change nothing, and `known_by_key` those of them that an
    import key or an id accounts for. An archive is merged instead: its plan has no games, and
    `reading.copy` is for `plan_copy`.
    """

    reading: Reading
    games: list[FoundGame] = field(default_factory=list)
    new: list[FoundGame] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    names: list[MatchedName] = field(default_factory=list)
    here_already: int = 0
    known_by_key: int = 0

    @property
    def changes(self) -> list[FoundGame]:
        """The games that correct stored ones, and then the new ones."""
        return [*(each.found for each in self.corrections), *self.new]

    @property
    def summary(self) -> str:
        return games_in_words(len(self.new), len(self.corrections))


def games_in_words(new: int, corrected: int) -> str:
    """Gives such words as "2 games and 1 correction"."""
    parts = [counted(new, "game")] * bool(new or not corrected)
    return listed(parts + [counted(corrected, "correction")] * bool(corrected))


def plan_import(group_id: int, data: bytes, choices: Choices) -> Plan:
    """Works out what importing this file would do. The caller must hold `file_job_lock`."""
    answered = {
        k.removeprefix(PLAYER): v for k, v in choices.answers.items() if k.startswith(PLAYER)
    }
    said = answered | dict(choices.same)
    reading = _read(group_id, data, replace(choices, same=said))
    if reading.copy:
        return Plan(reading)
    same = _remember_names(reading, said)
    known = {name_key(player.name): player.name for player in players_by_id(group_id).values()}
    players = _players(reading, _former_names(group_id, reading) | same, known)
    games = [_with_players(each, players) for each in reading.games]
    settled = known | same
    open_names = {name for name in players.values() if name_key(name) not in settled}

    with database.reading():
        is_new = new_to(held_marks(group_id), reading.games)
        unknown = {at: each for at, each in enumerate(games) if is_new[at]}
        marks = {mark for each in games for mark in each.marks}
        repeats = Repeats()
        with suppress(TooManyQuestionsError):
            if unknown and not choices.again:
                repeats = find_repeats(group_id, unknown, marks, open_names, reading)
    if reading.questions:
        return Plan(reading)
    reading.remembered = replace(reading.remembered, old_games=sorted(repeats.marked))

    wanted = range(len(games)) if choices.again else sorted(unknown.keys() - repeats.held)
    if here := len(games) - len(wanted):
        reading.warn(
            f"{counted(here, 'game')} in the file {'is' if here == 1 else 'are'} here already, "
            "or deleted, and will not be added again.",
            always=True,
        )
    # A game that is added a second time shares neither its id nor its key with the first.
    new = [
        games[at] if is_new[at] else replace(games[at], uuid=None, key=None)
        for at in wanted
        if at not in repeats.corrections
    ]
    return Plan(
        reading,
        games,
        new,
        corrections=list(repeats.corrections.values()),
        names=_names((reading.games[at] for at in wanted), players, known),
        here_already=is_new.count(False) + len(repeats.held),
        known_by_key=is_new.count(False),
    )


def _remember_names(reading: Reading, said: Mapping[str, str]) -> dict[str, str]:
    """Gives who each name is, by its key, as chosen now or last time. It remembers that too."""
    same = {name_key(name): who for name, who in {**reading.remembered.same, **said}.items()}
    matches = {key: player for key, player in same.items() if name_key(player) != key}
    left_out = sorted(reading.not_players)
    reading.remembered = replace(reading.remembered, same=matches, not_players=left_out)
    return same


def _read(group_id: int, data: bytes, choices: Choices) -> Reading:
    # Imported late, since the readers and pydantic would add a third to an idle server's memory.
    from scorekeeper.exchange.reader import read_file

    # A name that is now said to be a player is no longer left out.
    players = set(map(name_key, choices.same))
    earlier = [
        replace(each, not_players=[n for n in each.not_players if name_key(n) not in players])
        for each in (Remembered(**stored) for stored in past_choices(group_id).values())
    ]
    known_rules = rule_choices(group_id)
    reading = Reading(
        choices.answers, choices.rules, known_rules, choices.any_size, choices.not_players, earlier
    )
    read_file(data, reading)
    if choices.not_players and not reading.is_spreadsheet and not reading.questions:
        raise InputError("Only a name in a spreadsheet can be left out.")
    return reading


def held_marks(group_id: int) -> set[str]:
    """Gives the marks of the group's games, deleted or not."""
    return {mark for each in held_games(group_id) for mark in marks_of(each.uuid, each.import_key)}


def _former_names(group_id: int, reading: Reading) -> dict[str, str]:
    """Gives the player who once had each name, by its key.

    A name does not count if anyone has it now, if two had it, or if it plays against its owner.
    """
    owners: dict[str, set[str]] = defaultdict(set)
    now_is = survivors(group_id)
    for row in players_ever(group_id).values():
        for name in (row.name, *row.former_names):
            owners[name_key(name)].add(now_is[row.id].name)
    present = {player.name_key for player in now_is.values()}
    former = {key: min(who) for key, who in owners.items() if len(who) == 1 and key not in present}
    tables = {tuple(seat.name for seat in each.game.seats) for each in reading.games if former}
    for table in tables:
        keys = list(map(name_key, table))
        seated = [name_key(former.get(key, key)) for key in keys]
        for key, player in zip(keys, seated, strict=True):
            if seated.count(player) > 1:
                former.pop(key, None)
    return former


def _players(reading: Reading, same: Mapping[str, str], known: Mapping[str, str]) -> dict[str, str]:
    """Gives the player's name for each name in the file.

    A known player keeps the group's spelling. A new one gets the file's first spelling.
    `same` is followed onward, so "Bob is Rob, and Rob is Robert" makes Bob into Robert.
    """
    seated = (seat.name for each in reading.games for seat in each.game.seats)
    keys = {name: name_key(name) for name in dict.fromkeys(seated)}
    spelling = {key: name for name, key in reversed(keys.items())} | dict(known)
    links = {name_key(written): clean_name(player) for written, player in same.items()}
    players = {}
    for written, key in keys.items():
        name, passed = spelling[key], set()
        while key in links and key not in passed:
            passed.add(key)
            name, key = links[key], name_key(links[key])
            name = spelling.setdefault(key, name)
            # Among players whom the group knows, "Ann is Bo, and Bo is Ann" is a swap.
            if key in known:
                break
        players[written] = name
    return players


def _with_players(found: FoundGame, players: Mapping[str, str]) -> FoundGame:
    game = found.game
    if all(players[seat.name] == seat.name for seat in game.seats):
        return found
    written: dict[str, str] = {}
    for seat in game.seats:
        if (other := written.setdefault(players[seat.name], seat.name)) != seat.name:
            when = f"on {long_date(game.played_on)}" if game.played_on else "in one game"
            raise InputError(
                f"{quoted(other)} and {quoted(seat.name)} cannot both be {players[seat.name]}: "
                f"they played each other {when}."
            )
    seats = tuple(replace(seat, name=players[seat.name]) for seat in game.seats)
    return replace(found, game=replace(game, seats=seats))


def _names(
    played: Iterable[FoundGame], players: Mapping[str, str], known: Mapping[str, str]
) -> list[MatchedName]:
    times = Counter(seat.name for each in played for seat in each.game.seats)
    names: dict[str, MatchedName] = {}
    for written, count in times.items():
        player = players[written]
        first = names.get(
            name_key(written), MatchedName(written, player, name_key(player) in known, 0)
        )
        names[name_key(written)] = replace(first, games=first.games + count)
    return list(names.values())
