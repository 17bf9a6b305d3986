"""Parts a table's entries into games.

A game never spans two dates or two game numbers. Within one of each, a new game starts at a `Mark`
unless the holes run on, and wherever a player's first hole comes again. Where the rows could be
parted in two ways, the person is asked.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise, zip_longest
from operator import attrgetter

from scorekeeper.engine.errors import quoted
from scorekeeper.exchange.reading import CELL, SPLIT, STARTS
from scorekeeper.exchange.spreadsheet.answers import Asker
from scorekeeper.exchange.spreadsheet.layout import ColumnRole, Layout, RowType
from scorekeeper.exchange.spreadsheet.rows import NO_LABEL, Entry, Mark, RowReader
from scorekeeper.exchange.spreadsheet.sums import SumFinder

_Game = list[Entry]

_SPLIT_OR_NOT = {"yes": "Yes, a new game starts there", "no": "No, it is the same game"}
_WHERE_GAMES_START = {"repeat": "Where a name comes again"}
_WHERE_GAMES_START |= {str(rows): f"After every {rows} rows" for rows in (2, 3, 4)}


class GameFinder:
    """Finds the games of one table."""

    def __init__(self, layout: Layout, asker: Asker) -> None:
        self._layout, self._table, self._asker = layout, layout.table, asker
        self._rows = RowReader(layout, asker)

    def games(self) -> list[_Game]:
        """Returns the entries of each game."""
        layout = self._layout
        entries = [entry for entry in self._rows.entries() if entry.role is not ColumnRole.LEFT_OUT]
        # A row such as Total above the first hole belongs to the first game.
        first_game = next((entry.game for entry in entries if entry.game is not NO_LABEL), NO_LABEL)
        for entry in entries:
            if entry.game is NO_LABEL:
                entry.game = first_game
        if layout.columns.every(ColumnRole.GAME_TOTALS) and not layout.columns.every(
            ColumnRole.DATE
        ):
            return [self._without_repeats(entries)]
        if layout.row_type is RowType.GAME:
            return [[entry] for entry in self._rows.whole_games(entries)]
        self._ask_about_stray_game_cells(entries)
        is_unnumbered = all(entry.row.at(self._rows.hole).hole is None for entry in entries)
        if layout.row_type is RowType.HOLE and is_unnumbered:
            self._settle_forgotten_cells(entries, self._rows.game)
            return list(self._unnumbered_games(entries))
        if self._rows.hole is not None:
            entries = list(self._rows.with_written_holes(entries))
        elif layout.row_type is RowType.SCORE:
            # With no column of holes, a player's third row in a game is their hole 3.
            for entry, occurrence in zip(entries, _occurrences(entries), strict=True):
                entry.hole = occurrence
        for column in (self._rows.date, self._rows.game):
            self._settle_forgotten_cells(entries, column)
        return [
            self._without_repeats(game)
            for group in _grouped(entries, (entry.game_key for entry in entries))
            for part in self._parted_at_marks(group)
            for game in self._parted_at_repeats(part)
        ]

    def _ask_about_stray_game_cells(self, entries: list[Entry]) -> None:
        """Asks about a Game cell that would make a game of one row, among games of several.

        The cell is stray if the rows above and below it are of one game, or if it has no digit
        and its neighbour has.
        """
        column = self._rows.game
        scored = [entry for entry in entries if entry.role is ColumnRole.SCORE]
        sizes = Counter(entry.game for entry in scored)
        for index, entry in enumerate(scored):
            spot = self._table.spot(entry.row, column)
            is_answered = CELL + spot.address in self._asker.reading.answers
            if sizes[entry.game] > 1 or entry.row.at(column).is_missing or is_answered:
                continue
            beside = [each for each in scored[max(index - 1, 0) : index + 2] if each is not entry]
            same_day = [each.game for each in beside if each.game.date == entry.game.date]
            others = [game for game in same_day if sizes[game] > 1 and game.number]
            if not others:
                continue
            interrupts = len(others) == 2 and others[0] == others[1]
            if interrupts or (_has_digit(others[0].number) and not _has_digit(spot.cell.text)):
                text = f"No other row has the game {quoted(spot.cell.text)} of {spot.cell_name}."
                self._asker.ask(spot, f"{text} Which game is that row in?", others[0].number)

    def _settle_forgotten_cells(self, entries: list[Entry], column: int | None) -> None:
        """Gives a game to each row whose date or game number was forgotten.

        Such a row has been taken for part of the game above, but it may start the game below.
        """
        written = [not entry.row.at(column).is_missing for entry in entries]
        is_on_most_rows = sum(written) * 3 > len(entries) * 2
        # A row that lacks its date still has its game's number, and the other way round.
        other = attrgetter("number" if column == self._rows.date else "date")
        boxes = Counter((entry.game, entry.box) for entry in entries)
        for index, (entry, below) in enumerate(pairwise(entries)):
            if written[index] or not written[index + 1] or entry.game == below.game:
                continue
            above = entries[index - 1] if index else None
            if above and not (is_on_most_rows and written[index - 1]):
                continue
            if other(entry.game) != other(below.game) or boxes[below.game, entry.box]:
                continue
            fits_above = above and above.game == entry.game and boxes[entry.game, entry.box] == 1
            if entry.role is not ColumnRole.SCORE or entry.hole > 1:
                continue
            if not fits_above or entry.hole:
                entry.game = below.game
            elif above:
                spot = self._table.spot(entry.row, column)
                text = f"With {spot.cell_name} empty, its row may be in the game above or below."
                self._asker.ask(spot, f"{text} What should the cell be?", above.row.at(column).text)

    def _parted_at_marks(self, entries: list[Entry]) -> list[_Game]:
        """Parts entries of one date and game number where a gap or the like starts a new game."""
        runs = _grouped(entries, accumulate(entry.mark is not None for entry in entries))
        parts = runs[:1]
        for run in runs[1:]:
            if self._runs_on(parts[-1], run):
                parts[-1] += run
            else:
                parts.append(run)
        alone = [len(self._rows.players_in(part)) == 1 for part in parts]
        # A sheet may have an empty row after every player.
        gaps_count = not all(alone) and not entries[0].game.number
        games = parts[:1]
        for index, (before, part) in enumerate(pairwise(parts), 1):
            mark = part[0].mark
            # If every player has a time of their own, it may not be when the game was played.
            is_marked = mark is Mark.NEW_GAME and not all(alone)
            if is_marked or any(entry.box == part[0].box for entry in before):
                starts = True
            elif mark is Mark.GAP and not (gaps_count and any(alone[index - 1 : index + 1])):
                starts = gaps_count
            else:
                starts = not entries[0].game.number and self._ask_if_new_game(part[0], "no")
            if starts:
                games.append(part)
            else:
                games[-1] += part
        return games

    def _runs_on(self, game: _Game, run: list[Entry]) -> bool:
        """Whether these rows go on with the game's holes, as a back nine does."""
        first, last = run[0], game[-1]
        if first.role is not ColumnRole.SCORE:
            return True
        if not first.hole or (first.hole == 1 and last.hole != 1):
            return False
        if first.mark is not Mark.NEW_GAME or first.hole == last.hole or len(run) == 1:
            return True
        return not self._rows.players_in(game[-50:]).isdisjoint(self._rows.players_in(run))

    def _ask_if_new_game(self, entry: Entry, likely: str) -> bool:
        text = (
            f"Does {self._table.spot(entry.row).quoted_row}, start a new game? Nothing in the "
            "file says for sure. The answer is for all such rows."
        )
        return self._asker.reading.choose(SPLIT, text, _SPLIT_OR_NOT, likely) == "yes"

    def _parted_at_repeats(self, entries: list[Entry]) -> list[_Game]:
        """Parts entries where a player's first hole, or a player's row, comes again."""
        repeats = Counter(entry.box for entry in entries)
        if max(repeats.values()) == 1:
            return [entries]
        first, second = entries[:2]
        hole_by_hole = first.hole > 0 and first.hole == second.hole and first.name != second.name
        games = _grouped(entries, accumulate(_game_starts(entries, hole_by_hole)))
        if not first.name:
            return games
        # All of Ann's games may come before all of Bo's. Then each box comes equally often, but
        # parting at the repeats gives games that lack players.
        equally_often = len(repeats) > 1 and len(set(repeats.values())) == 1
        complete = all(len(game) >= len(repeats) and len(_names(game)) > 1 for game in games)
        if equally_often and not (complete and len(games) > 1):
            return _grouped(entries, _occurrences(entries))
        if first.hole or len(set(map(_names, games))) == 1:
            return games
        text = (
            f"From {self._table.spot(first.row).row_name}, the players change and nothing shows "
            "where one game ends. Where does the next start? If none of these is right, put an "
            "empty row between the games."
        )
        answer = self._asker.reading.choose(STARTS, text, _WHERE_GAMES_START)
        if answer == "repeat":
            return games
        return _grouped(entries, (index // int(answer) for index in range(len(entries))))

    def _unnumbered_games(self, entries: list[Entry]) -> Iterator[_Game]:
        """Yields the games of a table that has no hole numbers, and numbers their holes."""
        rows = [
            self._rows.points(entry) for entry in entries if entry.role is ColumnRole.SCORE
        ] or [()]
        finder, start = SumFinder(rows, self._asker.reading), 0
        for end, (entry, following) in enumerate(zip_longest(entries, entries[1:]), 1):
            if entry.role is ColumnRole.SCORE:
                has_formula = any(cell.is_formula for cell in entry.row.cells)
                is_last = following is None or following.mark is not None
                where = self._table.spot(entry.row).row_name
                entry.role = finder.take(where, is_total=has_formula and is_last)
                entry.hole = len(finder.holes) if entry.role is ColumnRole.SCORE else 0
            if following is None or self._ends_before(following, entry, finder):
                yield entries[start:end]
                start = end
                finder.start_game()

    def _ends_before(self, entry: Entry, last: Entry, finder: SumFinder) -> bool:
        """Whether a game whose holes have no numbers ends between `last` and `entry`."""
        holes = len(finder.holes)
        if entry.game_key != last.game_key or (holes and last.role is ColumnRole.TOTAL):
            return True
        if not holes or entry.role is not ColumnRole.SCORE or finder.next_sum_includes_these():
            return False
        if entry.mark is Mark.NEW_GAME:
            # If every row has a time of its own, those are the times of the holes.
            return holes > 1 and last.mark is not Mark.NEW_GAME
        after_gap = entry.mark is Mark.GAP and holes > 1 and last.mark is not Mark.GAP
        if after_gap and finder.is_summed_up:
            return True
        if after_gap or finder.is_summed_up:
            return holes % 9 == 0 or self._ask_if_new_game(entry, "yes")
        may_be_nines = holes % 9 == 0 and finder.rows_left % 9 == 0 and not entry.game.number
        return may_be_nines and self._ask_if_new_game(entry, "no")

    def _without_repeats(self, game: _Game) -> _Game:
        """Drops each row that fills a box a second time, with a warning or a question."""
        games_across = self._layout.columns.every(ColumnRole.GAME_TOTALS)
        kept: dict[object, Entry] = {}
        for entry in game:
            first = kept.setdefault(entry.box, entry)
            if first is entry:
                continue
            spot = self._table.spot(entry.row, self._rows.hole)
            overlaps = any(first.row.at(c).text and entry.row.at(c).text for c in games_across)
            if games_across and not overlaps:
                kept[entry.row.number] = entry  # This row has the player's other games.
            elif first.row.cells == entry.row.cells or entry.role is not ColumnRole.SCORE:
                self._asker.leave_out_row(spot, f"it repeats row {first.row.number}")
            elif not entry.hole:
                spot = self._table.spot(entry.row, self._layout.columns.first(ColumnRole.NAME))
                text = f"Row {first.row.number} has the same name in the same game."
                self._asker.ask(spot, f"Whose is {spot.quoted_row}? {text}")
            else:
                text = f"Hole {entry.hole} comes twice in one game, also in row {first.row.number}."
                self._asker.ask(spot, f"{text} Which hole is {spot.cell_name}?")
        return list(kept.values())


def _game_starts(entries: list[Entry], hole_by_hole: bool) -> Iterator[bool]:
    """Yields, for each entry, whether it starts a new game by repeating the game's first hole.

    `hole_by_hole` means that every player's hole 1 comes before anyone's hole 2.
    """
    game: dict[object, Entry] = {}
    previous = entries[0]
    for entry, following in zip_longest(entries, entries[1:]):
        if entry.box in game:
            first = next(iter(game.values()))
            starts = entry.hole == first.hole and not _is_mistake(entry, previous, following, game)
        else:
            # The next game's first player may be a new one, whose box is not a repeat.
            starts = hole_by_hole and entry.hole == 1 and previous.hole > 1
        yield starts
        if starts:
            game = {}
        if entry.name or entry.hole:
            game[entry.box] = previous = entry


def _is_mistake(
    entry: Entry, previous: Entry, following: Entry | None, game: dict[object, Entry]
) -> bool:
    """Whether a repeated hole is a mistake within `game`, and not the start of the next game."""
    if not entry.hole:
        return False
    if entry.box == previous.box:
        return True
    if not following:
        return bool(entry.name)
    # After a mistake, the game goes on with a later hole that it does not have yet.
    goes_on = following.hole > entry.hole and following.box not in game
    return goes_on and following.box != (entry.player, entry.hole + 1)


def _has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text))


def _grouped(entries: list[Entry], keys: Iterable[object]) -> list[list[Entry]]:
    """Groups the entries by their keys, which are given in the same order."""
    groups: dict[object, list[Entry]] = {}
    for entry, key in zip(entries, keys, strict=True):
        groups.setdefault(key, []).append(entry)
    return list(groups.values())


def _names(entries: list[Entry]) -> frozenset[str]:
    return frozenset(entry.player for entry in entries)


def _occurrences(entries: list[Entry]) -> Iterator[int]:
    """Yields 1 for the first entry with a given box and `game_key`, 2 for the second, and so on."""
    seen: Counter[object] = Counter()
    for entry in entries:
        key = entry.game_key, entry.box
        seen[key] += 1
        yield seen[key]
