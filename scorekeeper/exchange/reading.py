"""What reading a file gives: its games, its warnings, and any questions to answer first."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from scorekeeper.engine import PRESETS, Game, InputError, Rules
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.limits import MAX_NOTE
from scorekeeper.engine.names import clean_note, name_key
from scorekeeper.exchange import limits
from scorekeeper.exchange.copies import Copy
from scorekeeper.wording.basics import listed

if TYPE_CHECKING:
    from scorekeeper.exchange.spreadsheet.layout import Outline

NUMBERS = PRESETS["numbers"]
# The keys of the answers that are about the whole file.
DATES, YEAR, SCORES, ROWS, ENCODING, GAME = "dates", "year", "scores", "rows", "encoding", "game"
SUM_ROWS, BLANK_DATES, NEW_YEAR, ZEROS = "sums", "blank-dates", "new-year", "zeros"
SHORT, EXTRAS, SPLIT, STARTS = "short", "extras", "split", "starts"
SPELLINGS, ODD_NAMES, BLANKS, WINNERS = "spellings", "odd-names", "blanks", "winners"
BLANK_ENDS, TOTALS, TAKE = "blank-ends", "totals", "take"
# Any other key is one of these prefixes and then an address, as in "cell:C5".
CELL, COLUMN, ROWS_OF, PLAY, PLAYER = "cell:", "column:", "rows:", "play:", "player:"
# This answer leaves out a cell's row, or a BG Stats play.
SKIP = "skip"
_KEY_PARTS = "--at-"
# An archive has room for no longer a key.
_LONGEST_KEY = 64
_RUN_OF_ROWS, _LENGTHS_TRIED = re.compile(r"([0-9a-f]+)r([0-9]+)-[0-9]+"), 12


@dataclass(frozen=True, slots=True)
class Question:
    """Something that the file leaves in doubt.

    With no `choices` the answer is typed, and `likely` is only offered as a suggestion. `if_empty`
    says what an empty answer means, where that is an answer. For a question about a cell, `skips`
    names what the answer `SKIP` leaves out. If it has a `role`, the `choices` are columns, and the
    answer gives some of them that role.
    """

    key: str
    text: str
    choices: Mapping[str, str] = field(default_factory=dict)
    likely: str = ""
    skips: str = "row"
    role: str = ""
    if_empty: str = ""


@dataclass(frozen=True, slots=True)
class FoundGame:
    """A game in a file.

    `key` is the same each time that this game is read, so a second import can skip it. `uuid` is
    its id, if the file is one of our own. `unplayed` counts the holes at the end that the sheet
    numbers but has no scores for. `rows` has a digest of each of its rows in a spreadsheet.
    """

    game: Game
    key: str | None
    uuid: str | None = None
    unplayed: int = 0
    rows: tuple[int, ...] = ()

    @property
    def marks(self) -> list[str]:
        return marks_of(self.uuid, self.key)


@dataclass(frozen=True)
class Remembered:
    """What a person chose for a spreadsheet. The next one with the same headings starts from it.

    `layouts` has, by a digest of each table's headings, its row type and its (column, role) pairs.
    `rows` is what the whole file's rows are. `same` and `not_players` say who each name is.
    `old_games` has the uuids of the file's games that were here before it was imported.
    """

    layouts: dict[str, tuple[str | None, list[tuple[int, str]]]] = field(default_factory=dict)
    rows: str = ""
    same: dict[str, str] = field(default_factory=dict)
    not_players: Sequence[str] = ()
    old_games: Sequence[str] = ()


def joined_key(new: str | None, old: str | None) -> str | None:
    """Gives a corrected game's import key. If there is room, both its readings are known by it."""
    firsts = [key.partition(_KEY_PARTS)[0] for key in (new, old) if key]
    joined = _KEY_PARTS.join(firsts)
    return joined if len(firsts) == 2 and len(joined) <= _LONGEST_KEY else new or old


def marks_of(uuid: str | None, key: str | None) -> list[str]:
    """Gives the marks by which a game is recognised: its id, and each part of its import key."""
    return [mark for mark in (uuid, *(key or "").split(_KEY_PARTS)) if mark]


def new_to(held: set[str], games: Sequence[FoundGame]) -> list[bool]:
    """Says of each game whether it is new to a group whose games have the marks in `held`.

    Different answers can split the same spreadsheet rows into different games. So a game is also
    not new if each of its rows lies in a run of rows that made a game in an earlier import. Such a
    run is recognised by its length and the sum of its rows' digests, which are in that game's key.
    """
    new = [held.isdisjoint(each.marks) for each in games]
    rows = [row for each, is_new in zip(games, new, strict=True) if is_new for row in each.rows]
    marks = map(_RUN_OF_ROWS.fullmatch, held.difference(*(each.marks for each in games)))
    runs = Counter((int(mark[1], 16), int(mark[2])) for mark in marks if mark)
    sums, taken = [0, *accumulate(rows)], bytearray(len(rows))
    for length, _ in Counter(length for _, length in runs).most_common(_LENGTHS_TRIED):
        for start, (before, after) in enumerate(zip(sums, sums[length:], strict=False)):
            if runs.get(run := (after - before, length)) and not any(taken[start : start + length]):
                taken[start : start + length] = b"\1" * length
                runs[run] -= 1
    start = 0
    for at, each in enumerate(games):
        if new[at] and each.rows:
            new[at], start = not all(taken[start : start + len(each.rows)]), start + len(each.rows)
    return new


def fitted_note(text: str) -> str:
    """Cleans and shortens text to make a valid note, since a note is no reason to refuse a game."""
    if not text:
        return ""
    shown = "".join(char if char.isprintable() or char == "\u200d" else " " for char in text[:2000])
    return clean_note(unicodedata.normalize("NFC", " ".join(shown.split()))[:MAX_NOTE])


class LayoutError(InputError):
    """A spreadsheet gave no games. Its `reading` has the layouts, which a person can correct."""

    def __init__(self, message: str, reading: "Reading") -> None:
        super().__init__(message)
        self.reading = reading


class TooManyQuestionsError(Exception):
    """Stops the reading early. Further questions can wait until these have been answered."""


@dataclass
class Reading:
    """The caller sets the first six fields, and the file's reader fills in the rest.

    Given:
        `rules` replace any that the file names.
        `not_players` are names to leave out of a spreadsheet.
        `earlier` is what was chosen in earlier imports, newest first.
    Filled in:
        `remembered` is what to keep for the next import, starting from the last like this one.
        `questions` must be answered before anything is imported.
        `assumed` are questions that were answered, or given their `likely` answer. They can change.
        `left_out` has the `not_players` as the file spells them, by `name_key`.
        `outlines` show how each table of a spreadsheet was read.
        `copy` is all that an archive holds. It is merged, and not imported as `games`.
    """

    answers: Mapping[str, str] = field(default_factory=dict)
    rules: Rules | None = None
    known_rules: Mapping[str, Rules] = field(default_factory=lambda: PRESETS)
    any_size: bool = False
    not_players: frozenset[str] = frozenset()
    earlier: Sequence[Remembered] = ()

    remembered: Remembered = field(default_factory=Remembered)
    games: list[FoundGame] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)
    assumed: dict[str, Question] = field(default_factory=dict)
    is_spreadsheet: bool = False
    left_out: dict[str, str] = field(default_factory=dict)
    outlines: list["Outline"] = field(default_factory=list)
    copy: Copy | None = None

    _warnings: dict[str, None] = field(default_factory=dict)
    _unlisted: int = 0
    _repeats: Counter[str] = field(default_factory=Counter)
    _names: set[str] = field(default_factory=set)
    _seats: int = 0
    _scores: int = 0

    @property
    def warnings(self) -> list[str]:
        more = [f"{self._unlisted:,} more warnings are not listed."] if self._unlisted else []
        return [*self._warnings, *more]

    def warn(self, sentence: str, *, always: bool = False) -> None:
        if always or len(self._warnings) < limits.MAX_WARNINGS:
            self._warnings[sentence] = None
        elif sentence not in self._warnings:
            self._unlisted += 1

    def ask(self, question: Question) -> None:
        """Leaves the question open, with its likely answer as the first choice."""
        choices = sorted(question.choices.items(), key=lambda each: each[0] != question.likely)
        self.questions.setdefault(question.key, replace(question, choices=dict(choices)))
        if len(self.questions) >= limits.MAX_QUESTIONS:
            raise TooManyQuestionsError

    def choose(
        self, key: str, text: str, choices: Mapping[str, str], likely: str = "", warning: str = ""
    ) -> str:
        """Gives the person's answer, or else the `likely` one, which by default is the first.

        A question with no answer is left open. If it has a `warning`, that is shown instead.
        """
        question = Question(key, text, choices, likely or next(iter(choices)))
        answer = self.answers.get(key)
        if answer is not None and answer not in choices:
            raise InputError(f"{quoted(answer)} is not one of {listed(choices, 'or')}.")
        if answer or warning:
            self.assumed.setdefault(key, question)
        else:
            self.ask(question)
        if warning and not answer:
            self.warn(warning, always=True)
        return answer or question.likely

    @staticmethod
    @lru_cache(maxsize=4096)
    def box(hole: int, seat: int) -> tuple[int, int]:
        """Gives every game the same tuple, which halves the memory that a long history takes."""
        return hole, seat

    def key_of(self, game: Game, rows: Sequence[int] = ()) -> str:
        """Makes a game's import key from its date, names and scores, and the digests of any `rows`.

        Equal games in one file are numbered, so that each has its own key.
        """
        holes = range(1, game.last_entered + 1)
        lines = sorted(
            f"{name_key(seat.name)}\t{seat.stated_total}\t"
            f"{[game.hands.get((hole, seat.number)) for hole in holes]}"
            for seat in game.seats
        )
        digest = hashlib.sha256("\n".join([str(game.played_on), *lines]).encode()).hexdigest()[:24]
        self._repeats.update(parts := [digest, f"{sum(rows):x}r{len(rows)}"] if rows else [digest])
        return _KEY_PARTS.join(f"{part}-{self._repeats[part]}" for part in parts)

    def add(self, found: FoundGame) -> None:
        self.games.append(found)
        self._seats += len(found.game.seats)
        self._scores += max(
            len(found.game.hands), 0 if found.game.totals_only else found.game.holes
        )
        self._names.update(seat.name for seat in found.game.seats)
        for count, limit, things in (
            (len(self.games), limits.MAX_GAMES, "games"),
            (self._seats, limits.MAX_SEATS, "players’ totals"),
            (self._scores, limits.MAX_SCORES, "scores"),
            (len(self._names), limits.MAX_NAMES, "different names"),
        ):
            if count > limit and not self.any_size:
                raise limits.too_many(limit, things)
