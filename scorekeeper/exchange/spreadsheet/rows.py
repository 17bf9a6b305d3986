"""This sorts a table's rows into games, by its layout.

Each row with scores becomes an `Entry`, which is then given its name and its hole. A game is the
entries that have one date and one number, until a player's hole comes again.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, takewhile, zip_longest

from scorekeeper.engine.errors import quoted
from scorekeeper.engine.limits import MAX_HOLES, MAX_PLAYERS
from scorekeeper.exchange.reading import SUM_ROWS, Question
from scorekeeper.exchange.spreadsheet.answers import Asker
from scorekeeper.exchange.spreadsheet.captions import Caption, is_labelled, read_captions
from scorekeeper.exchange.spreadsheet.cells import EMPTY, CellType, Name, Row
from scorekeeper.exchange.spreadsheet.dates import expected_date
from scorekeeper.exchange.spreadsheet.layout import SCORES, Layout, Role, RowType
from scorekeeper.exchange.spreadsheet.sums import BareSum, Numbers, SumFinder, plus
from scorekeeper.exchange.spreadsheet.words import Word, may_be_a_name
from scorekeeper.wording.basics import capital

# The Game column of our own export holds these.
UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_ROLES: dict[Word | None, Role] = {Word.TOTAL: Role.TOTAL, Word.PERIOD: Role.TOTAL}
_ROLES |= {Word.SUBTOTAL: Role.SUBTOTAL, Word.HEAD_START: Role.HEAD_START}
_LABELS = {*_ROLES, Word.SUMMARY, Word.ASIDE, Word.RUNNING, Word.NOTE, Word.SCORE, Word.PLAYER}
_OF_MANY = {Word.TOTAL, Word.PERIOD, Word.SUMMARY}
_SUM_OR_HOLE = {"subtotals": "A sum of the rows above", "holes": "A hole like any other"}


@dataclass(slots=True)
class Entry:
    """`game` is the row's date and game, as far as it says. `apart`: a gap is above it."""

    row: Row
    caption: Caption
    apart: bool
    game: tuple[str, ...] = ()
    role: Role = Role.SCORE
    label: str = ""
    hole: int = 0
    name: Name | None = None

    @property
    def place(self) -> tuple[str, int | str]:
        """A game has each once. A row of everyone's sums has its own."""
        if self.name:
            return self.name[0], self.hole or self.label
        return "", self.hole or -self.row.number

    @property
    def key(self) -> tuple[object, ...]:
        return self.game, self.caption.date and self.caption.date.row.number, self.caption.game


class Rows:
    def __init__(self, layout: Layout, asker: Asker) -> None:
        self._table, self._type, self._asker = layout.table, layout.row_type, asker
        columns = layout.columns
        self._scores = columns.every(*SCORES, Role.TOTAL, Role.SUBTOTAL)
        self._hole, self._names = columns.first(Role.HOLE), columns.every(Role.NAME)
        self._name = None if layout.many_to_a_row else self._names[0]
        # After a name, a year may be the player's own.
        years = [Role.YEAR] * (self._name != 0)
        self._date, self._game = columns.first(Role.DATE, *years), columns.first(Role.GAME)
        # Where each column is a game, only a column of dates parts the rows.
        self._in_columns = Role.GAME_TOTALS in columns.values() and self._date is None
        # The last date and game that were written, and on how many rows running that date was.
        self._labels, self._dated = ("", ""), 0

    def games(self) -> list[list[Entry]]:
        entries = [each for each in self.entries() if each.role is not Role.LEFT_OUT]
        first = next((each.game for each in entries if each.game), ())
        for entry in takewhile(lambda each: not each.game, entries):
            entry.game = first
        if self._in_columns:
            return [self._without_repeats(entries)]
        if self._type is RowType.GAME:
            return [[entry] for entry in self._whole_games(entries)]
        if self._name is None and all(each.row.at(self._hole).hole is None for each in entries):
            return list(self._unnumbered(entries))
        if self._hole is not None:
            entries = list(self._numbered(entries))
        elif self._type is RowType.SCORE:
            for entry, turn in zip(entries, _turns(entries), strict=True):
                entry.hole, entry.apart = turn, False
        alike = _grouped(entries, (entry.key for entry in entries))
        return [self._without_repeats(game) for some in alike for game in self._parted(some)]

    def entries(self) -> Iterator[Entry]:
        """Gives the rows that hold scores, or sums of a game's scores."""
        found = self._scored()
        return self._labelled(found) if self._name is None else self._named(found)

    def points(self, entry: Entry) -> Numbers:
        return tuple(entry.row.at(at).number or 0 for at in self._scores)

    def _scored(self) -> Iterator[Entry]:
        caption, previous, apart = self._table.caption, 0, False
        for row in self._table.rows:
            apart |= row.number > previous + 1 > 1
            previous, name = row.number, row.at(self._name)
            if self._has_scores(row):
                yield Entry(row, caption, apart)
                apart = False
                if caption.title and self._type is RowType.HOLE:
                    caption = replace(caption, title="")
                continue
            titles = len(row.filled) == 1 and (apart or self._name is None or bool(name.date))
            caption = read_captions(self._table.tab, [row], caption, titles=titles)
            apart |= name is EMPTY or bool(name.counts or name.date)
            if self._name is not None:
                self._carry(row)

    def _has_scores(self, row: Row) -> bool:
        if any(row.at(at).kind is CellType.NUMBER for at in self._scores):
            return len(row.cells) > 4 or not is_labelled(row)
        cells = [cell for at in self._scores if (cell := row.at(at)) is not EMPTY]
        if self._is_ours(row) or any(cell.is_a_score for cell in cells):
            return True
        if self._name is None and row.at(self._hole).hole:
            return True
        # Beside its own name, or its game's date or number, any text is a bad score.
        named = len(self._scores) <= len(self._names) and len(row.filled) > 1
        numbered = row.at(self._game).number and any(re.search(r"\d", c.text) for c in cells)
        dated = self._name is None and (row.at(self._date).date or numbered)
        return bool(cells and not cells[0].date and (named or dated))

    def _is_ours(self, row: Row) -> bool:
        return UUID.fullmatch(row.at(self._game).text) is not None

    def _carry(self, row: Row) -> tuple[str, str]:
        """Gives the row's date and game, which are often written on a game's first row alone."""
        date, game = row.at(self._date), row.at(self._game)
        day, number = self._labels
        own = number if game.is_ditto else str(game.number or game.text.casefold())
        if not date.is_ditto:
            written = str(date.date.readings) if date.date else date.text
            day, self._dated = written, self._dated + 1 if written == day else 1
        elif self._dated < 2 or self._name is None:
            self._dated = 0
        elif date is EMPTY and (own != number or not own):
            day = ""  # Here every row has its date, so this game has none.
        self._labels = day, own
        return ("", own) if self._is_ours(row) else self._labels

    def _labelled(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Where a row is everyone's, a word such as Total says that it is no hole or game."""
        words, last = _OF_MANY if self._names else _LABELS, Entry(Row(0, []), Caption(), False)
        for entry in entries:
            row, hole, date = entry.row, entry.row.at(self._hole), entry.row.at(self._date)
            plain = hole.hole or (date.date and not date.word)
            leading = () if plain else (*row.cells[: self._scores[0]], hole, date)
            if label := next((cell for cell in leading if cell.word in words), None):
                entry.role = _ROLES.get(label.word, Role.LEFT_OUT)
                entry.label = label.text
            entry.game, before = last.game, last.row.at(self._hole).hole
            leads = hole.word is Word.HEAD_START and (date.date or row.at(self._game).number)
            if leads or (not label and (hole.hole is not None or before is None)):
                game, last = self._carry(row), entry
                # A game that goes on past midnight or another day still counts its holes on.
                entry.game = entry.game if (hole.hole or 0) - 1 == before else game
            yield entry

    def _named(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Beside holes, an empty name is the one above it. Totals of many games are left out."""
        above: Name | None = None
        summed: list[Row] = []
        for entry in entries:
            row, spot = entry.row, self._table.spot(entry.row, self._name)
            cell, labels = spot.cell, (row.at(self._date), row.at(self._game))
            if any(each.word in _OF_MANY for each in labels):
                summed = [row] if cell is not EMPTY else []
                continue
            # The word may be on the first player's row alone.
            follows = summed and labels == (EMPTY, EMPTY) and row.number == summed[-1].number + 1
            if follows and all(cell is not each.at(self._name) for each in summed):
                summed = [*summed[-MAX_PLAYERS:], row]
                continue
            if cell.word not in (None, Word.PLAYER, Word.STATUS) and not self._is_ours(row):
                if may_be_a_name(cell.text):
                    advice = f"if it is a player’s, change {spot.in_cell} to '{cell.text}"
                    self._asker.leave_out_row(spot, advice)
            elif cell is EMPTY and not above:
                self._asker.leave_out_row(spot, "it has no name")
            else:
                entry.name = above if above and cell.is_ditto else self._asker.name(spot)
                entry.game, above = self._carry(row), None if self._hole is None else entry.name
                yield entry

    def _whole_games(self, entries: list[Entry]) -> Iterator[Entry]:
        """Passes over rows with a word such as Total, and undated ones that add up those above."""
        total = stretch = zeros = (0,) * len(self._scores)
        games = since = 0
        for entry in entries:
            points, date = self.points(entry), entry.row.at(self._date)
            adds_up = (games > 1 and points == total) or (since > 1 and points == stretch)
            # One number alone can be such a sum by chance.
            adds_up &= not self._names and (sum(map(bool, points)) > 1 or entry is entries[-1])
            dated = date.date or expected_date(date.text) or entry.row.at(self._game).number
            labelled = entry.role is not Role.SCORE or date.text.lower() in ("max", "min")
            if labelled or (adds_up and not dated):
                stretch, since = zeros, 0
                continue
            total, stretch = plus(total, points), plus(stretch, points)
            games, since = games + 1, since + 1
            yield entry

    def _numbered(self, entries: list[Entry]) -> Iterator[Entry]:
        """Gives each entry the hole that its row names. A row with none is a sum or an extra."""
        cell, last, total = EMPTY, 0, Numbers()
        for entry, following in zip_longest(entries, entries[1:]):
            spot = self._table.spot(entry.row, self._hole)
            cell = cell if entry.name and spot.cell is EMPTY else spot.cell
            hole, after = cell.hole, following and following.row.at(self._hole).hole
            hole = last + 1 if hole is None and after == last + 2 and not entry.name else hole
            entry.role, entry.label = _ROLES.get(cell.word, entry.role), entry.label or cell.text
            if entry.role is not Role.SCORE:
                pass
            elif hole and 1 <= hole <= MAX_HOLES:
                points = Numbers() if entry.name else self.points(entry)
                total = plus(total, points) if hole > last > 0 else points
                entry.hole = last = hole
            elif hole == 0 and not any(self.points(entry)):
                continue  # Where running totals start from.
            elif hole is None and self._adds_up(entry, total):
                entry.role = Role.TOTAL
            elif entry.name or hole is not None or cell.is_a_score:
                whose = f"of {entry.name[1]}’s holes " if entry.name else ""
                text = f"{spot.in_cell} is {quoted(cell.text)}. Which {whose}is it?"
                self._asker.ask(spot, f"A game has holes 1 to {MAX_HOLES}, but {text}")
                continue
            else:
                entry.role, entry.label = Role.EXTRA, cell.text or spot.in_row
            yield entry

    def _unnumbered(self, entries: list[Entry]) -> Iterator[list[Entry]]:
        """Counts off the holes. A game ends at its total, or at a gap after nine or eighteen."""
        rows = [self.points(entry) for entry in entries if entry.role is Role.SCORE] or [()]
        finder, at, start = SumFinder(rows), 0, 0
        for end, (entry, following) in enumerate(zip_longest(entries, entries[1:]), 1):
            last = following is None or following.apart
            if entry.role is Role.SCORE:
                is_total = last and len(finder.holes) > 2 and self._adds_up(entry, finder.total)
                found = BareSum(whole=True) if is_total else finder.sum_at(at)
                if found and (found.sure or self._is_said_to_be_a_sum(entry)):
                    entry.role = Role.TOTAL if finder.add_sum(at, found, last) else Role.SUBTOTAL
                    entry.label = "Subtotal"
                else:
                    entry.hole = finder.add_hole(at)
                at += 1
            ends = following is None or following.key != entry.key
            ends |= bool(finder.holes) and entry.role is Role.TOTAL
            if ends or (last and following.role is Role.SCORE and finder.ends_before(at)):
                yield entries[start:end]
                finder, start = SumFinder(rows), end

    def _is_said_to_be_a_sum(self, entry: Entry) -> bool:
        row = capital(self._table.spot(entry.row).in_row)
        text = f"{row} has no label, and equals the sum of the rows above. Is it a sum or a hole?"
        question = Question(SUM_ROWS, text, _SUM_OR_HOLE, "subtotals")
        return self._asker.reading.choose(question) == "subtotals"

    def _adds_up(self, entry: Entry, total: Numbers) -> bool:
        cells = [entry.row.at(at) for at in self._scores]
        right = sum(cell.number == each for cell, each in zip(cells, total, strict=False))
        return bool(total) and (any(cell.is_formula for cell in cells) or right * 2 > len(cells))

    def _parted(self, some: list[Entry]) -> list[list[Entry]]:
        """Parts rows that have the same date and game, at gaps or where a place comes again."""
        parts = _grouped(some, accumulate(entry.apart and entry.hole < 2 for entry in some))
        if len(parts) > 1 and not any(some[0].game[1:]) and all(map(_is_a_table, parts)):
            return [game for part in parts for game in self._parted(part)]
        times = Counter(entry.place for entry in some)
        if max(times.values()) == 1:
            return [some]
        by_hole = some[0].hole == some[1].hole > 0 and some[0].name != some[1].name
        games = _grouped(some, accumulate(_restarts(some, by_hole)))
        if self._name is None:
            return games
        # All of one player's games may come before the next player's.
        whole = all(len(game) >= len(times) and _is_a_table(game) for game in games)
        if len({*times.values()}) == 1 < len(times) and not (whole and len(games) > 1):
            return _grouped(some, _turns(some))
        if not by_hole and len({frozenset(each.place[0] for each in game) for game in games}) > 1:
            self._asker.reading.warn(
                f"From {self._table.spot(some[0].row).in_row}, nothing shows where one game ends, "
                "so a new one begins where a name comes again. A Game column would make it sure."
            )
        return games

    def _without_repeats(self, game: list[Entry]) -> list[Entry]:
        """A hole that comes twice in one game is a slip."""
        firsts: dict[object, Entry] = {}
        for entry in game:
            first = firsts.setdefault(entry.place, entry)
            if first is entry:
                continue
            spot = self._table.spot(entry.row, self._hole)
            both = (first.row.at(at).text and entry.row.at(at).text for at in self._scores)
            if self._in_columns and not any(both):
                firsts[entry.row.number] = entry  # It only fills the first one's gaps.
            elif first.row.cells == entry.row.cells or not entry.hole:
                self._asker.leave_out_row(spot, f"it repeats row {first.row.number}")
            else:
                text = f"Hole {entry.hole} comes twice in one game, also in row {first.row.number}."
                self._asker.ask(spot, f"{text} Which hole is {spot.in_cell}?")
        return list(firsts.values())


def _restarts(some: list[Entry], by_hole: bool) -> Iterator[bool]:
    """Says of each entry whether it begins a game: the first hole comes again, by no slip."""
    game: dict[object, Entry] = {}
    previous = some[0]
    for entry, following in zip_longest(some, some[1:]):
        if entry.place in game:
            starts = entry.hole == next(iter(game.values())).hole
            # After a slip, the game goes on with a hole that it does not have yet.
            goes_on = following and following.hole > entry.hole and following.place not in game
            goes_on = goes_on and following.place != (entry.place[0], entry.hole + 1)
            slip = goes_on or entry.place == previous.place or (entry.name and not following)
            starts &= not (entry.hole and slip)
        else:
            # Where the rows go hole by hole, the next game's first player may be a new one.
            starts = by_hole and previous.hole > entry.hole == 1
        yield starts
        game = {} if starts else game
        if entry.name or entry.hole:
            game[entry.place] = previous = entry


def _grouped(entries: list[Entry], keys: Iterable[object]) -> list[list[Entry]]:
    groups: dict[object, list[Entry]] = {}
    for entry, key in zip(entries, keys, strict=True):
        groups.setdefault(key, []).append(entry)
    return list(groups.values())


def _turns(entries: list[Entry]) -> Iterator[int]:
    """Counts how often each entry's place has come so far, in rows with its date and game."""
    turns: Counter[object] = Counter()
    for entry in entries:
        turns[place := (entry.key, entry.place)] += 1
        yield turns[place]


def _is_a_table(part: list[Entry]) -> bool:
    """Whether these rows may be a game, and are not just one player's."""
    return len({entry.place[0] for entry in part}) > 1
