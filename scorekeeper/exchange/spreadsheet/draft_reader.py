"""Reads each game's scores into a `Draft`. It follows the layout, and guesses nothing."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import blake2b
from itertools import product

from scorekeeper.engine.errors import quoted
from scorekeeper.engine.limits import MAX_HOLES, MAX_POINTS, MAX_TOTAL
from scorekeeper.engine.names import name_key
from scorekeeper.exchange import limits
from scorekeeper.exchange.export import PLACE, UNCOUNTED_HOLES
from scorekeeper.exchange.numbers import likely_number
from scorekeeper.exchange.reading import CELL, ENCODING
from scorekeeper.exchange.spreadsheet.answers import Asker
from scorekeeper.exchange.spreadsheet.cells import EMPTY, CellType, Name, Row, Spot
from scorekeeper.exchange.spreadsheet.clues import games_side_by_side, name_in
from scorekeeper.exchange.spreadsheet.drafts import Draft, PlayerScores, WrittenSum
from scorekeeper.exchange.spreadsheet.layout import DETAILS, SCORES, ColumnRole, Layout
from scorekeeper.exchange.spreadsheet.rows import Entry
from scorekeeper.exchange.spreadsheet.words import means_no_score, means_winner

# A score with its running total, as people write it on paper: "3 (8)" or "3/8".
_WITH_RUNNING_TOTAL = re.compile(r"([-−]?[0-9]{1,3}) ?[(/=] ?([-−]?[0-9]{1,4})\)?")
# What a Winner column may say on the row of a player who won, and of one who did not.
_WON = ("x", "y", "yes", "true", "1", "w", "won", "winner", "*", "✓", "✔", "🏆")
_DID_NOT_WIN = ("", "n", "no", "false", "0", "-")
_SUMS_AND_EXTRAS = (ColumnRole.TOTAL, ColumnRole.SUBTOTAL, ColumnRole.EXTRA, ColumnRole.HEAD_START)


class DraftReader:
    """Collects one file's `drafts`. Call `read` for each of its tables."""

    def __init__(self, asker: Asker) -> None:
        self.asker, self.reading = asker, asker.reading
        self.drafts: list[Draft] = []
        self._not_players = frozenset(map(name_key, self.reading.not_players))
        self._seats, self._last_date = 0, ""

    def read(self, layout: Layout, games: Iterable[Sequence[Entry]]) -> None:
        """Adds the drafts of one table. `games` is from `GameFinder.games`."""
        self._start_table(layout)
        table, roles = self._table, self._roles
        # One row may be in several games, each of which has its own columns.
        totals = [[column] for column in roles.every(ColumnRole.GAME_TOTALS)]
        blocks = totals or games_side_by_side(table, roles.every(ColumnRole.PLAYER))
        rows_are_shared = bool(totals) or len(blocks) > 1
        dates = self._dates_above(blocks) if rows_are_shared else {}
        if not rows_are_shared:
            blocks = [self._scores_and_sums()]
        self._names_by_column: dict[int, Name] = {}
        for columns in blocks:
            self._names_by_column |= self._names_above(columns)
        for entries, columns in product(filter(None, games), blocks):
            # Two drafts may yet become one game: its two nines, or its holes and its totals.
            if len(self.drafts) >= 2 * limits.MAX_GAMES:
                raise limits.too_many(limits.MAX_GAMES, "games")
            row, caption = entries[0].row, entries[0].caption
            if dates:
                caption = replace(caption, date=dates.get(columns[0]))
            draft = Draft(table.spot(row, columns[0]), caption)
            for entry in entries:
                self._read_row(draft, entry, columns)
            digested = columns + self._names if rows_are_shared else []
            draft.row_digests = self._digests(draft, entries, digested)
            for key in self._not_players & draft.players.keys():
                self.reading.left_out.setdefault(key, draft.players[key].name)
                draft.leave_out(key)
            self.drafts.append(draft)

    def _start_table(self, layout: Layout) -> None:
        """Looks up the columns that every row of this table needs."""
        self._table, self._holes = layout.table, layout.holes
        self._roles = roles = layout.columns
        self._names = roles.every(ColumnRole.NAME)
        self._details = roles.every(*DETAILS, ColumnRole.NOT_COUNTED)
        # Each column of scores, with the columns that are added to it.
        self._scores: dict[int, list[int]] = {}
        for column in roles.every(*SCORES, ColumnRole.ADDED):
            # On one player's row, several columns of scores are added up.
            same_player = roles[column] is ColumnRole.SCORE and not layout.row_has_everyone
            if self._scores and (same_player or roles[column] is ColumnRole.ADDED):
                self._scores[max(self._scores)].append(column)
            else:
                self._scores[column] = []
        # The column of scores that each column of penalties or head starts belongs to.
        self._owners = {
            column: max((score for score in self._scores if score < column), default=column)
            for column in roles.every(ColumnRole.EXTRA, ColumnRole.HEAD_START)
        }
        winners = (column for column in self._names if means_winner(self._table.head(column).text))
        self._winner = next(winners, roles.first(ColumnRole.WINNER))
        headed = {self._table.head(column).text: column for column in roles}
        self._place, self._uncounted = headed.get(PLACE), headed.get(UNCOUNTED_HOLES)

    def _scores_and_sums(self) -> list[int]:
        """Returns the columns to read, in order. A sum to the left of the scores is read last."""
        first_score = min(self._scores, default=0)
        columns = [*self._scores, *self._roles.every(*_SUMS_AND_EXTRAS)]
        return sorted(columns, key=lambda column: (column < first_score, column))

    def _dates_above(self, blocks: list[list[int]]) -> dict[int, Spot]:
        """Finds the date at the top of each game's first column. The heading is preferred."""
        table = self._table
        return {
            first: table.spot(row, first)
            for first, *_ in blocks
            for row in (table.rows[0], *table.above[-1:], table.top)
            if row.at(first).date
        }

    def _names_above(self, columns: list[int]) -> dict[int, Name]:
        """Returns the name that heads each of one game's columns of players."""
        names: dict[int, Name] = {}
        for column in columns:
            if self._roles[column] is not ColumnRole.PLAYER:
                continue
            spot, heading = self._table.top_spot(column), name_in(self._table.head(column))
            name = self.asker.name(spot, heading or f"Player {spot.letters}")
            if _is_among(name, names):
                twice = f"Two columns are headed {quoted(name.shown)}."
                self.asker.ask(spot, f"{twice} What should the name in {spot.cell_name} be?")
            names[column] = name
        return names

    def _names_beside(self, entry: Entry) -> dict[int, Name]:
        """Returns the name that stands beside each of the row's scores, by the score's column."""
        names: dict[int, Name] = {}
        for score_column, name_column in zip(self._scores, self._names, strict=False):
            score = self._table.spot(entry.row, score_column)
            spot = self._table.spot(entry.row, name_column)
            if score.cell is EMPTY or (entry.role is not ColumnRole.SCORE and spot.cell.is_label):
                continue
            if spot.cell is not EMPTY and not _is_among(name := self.asker.name(spot), names):
                names[score_column] = name
            elif entry.role is ColumnRole.SCORE:
                self.asker.ask(spot, f"Whose score is in {score.cell_name}? It needs its own name.")
        return names

    def _read_row(self, draft: Draft, entry: Entry, columns: list[int]) -> None:
        row = entry.row
        names = {} if entry.name else self._names_by_column or self._names_beside(entry)
        if entry.role is ColumnRole.SCORE or entry.name:
            self._read_details(draft, entry)
        for column in columns:
            if not (name := entry.name or names.get(self._owners.get(column, column))):
                continue
            if entry.role is not ColumnRole.SCORE and column in self._owners:
                continue
            role = self._roles[column] if entry.role is ColumnRole.SCORE else entry.role
            if role in SCORES:
                self._put_score(draft, name, self._holes.get(column, entry.hole), row, column)
            else:
                label = "" if entry.role is ColumnRole.SCORE else entry.label
                self._put_sum(draft, name, role, self._table.spot(row, column), label)

    def _read_details(self, draft: Draft, entry: Entry) -> None:
        """Reads the date, the winner and the like. The first row that has a detail gives it."""
        for column in self._details:
            if (cell := entry.row.at(column)) is EMPTY:
                continue
            if self._roles[column] is not ColumnRole.DATE:
                draft.details.setdefault(self._roles[column], cell)
            elif draft.date is None and cell.word is None:
                above = self.drafts[-1].date if self.drafts else None
                draft.date = above if cell.is_ditto else self._table.spot(entry.row, column)
        if entry.name and draft.status:
            self._player(draft, entry.name).place = entry.row.at(self._place).number
            if holes := entry.row.at(self._uncounted).text:
                draft.uncounted_holes = tuple(map(int, re.findall("[0-9]+", holes)))
        winner = entry.row.at(self._winner).text
        if winner.casefold() not in _DID_NOT_WIN:
            if entry.name and winner.casefold() in _WON:
                winner = entry.name.shown
            draft.winners.setdefault(winner, self._table.spot(entry.row, self._winner))

    def _player(self, draft: Draft, name: Name) -> PlayerScores:
        """Returns the player's scores in the draft, and adds the player if they are new to it."""
        if name.key not in draft.players:
            self._seats += 1
            if self._seats > 2 * limits.MAX_SEATS:
                raise limits.too_many(limits.MAX_SEATS, "players’ totals")
            draft.players[name.key] = PlayerScores(name.shown)
        return draft.players[name.key]

    def _put_score(self, draft: Draft, name: Name, hole: int, row: Row, column: int) -> None:
        """Stores one hole's score. Hole 0 means the total of a game that has only totals."""
        # A player is added to a game of totals only once they prove to have one.
        player = self._player(draft, name) if hole else PlayerScores(name.shown)
        if hole > draft.holes_on_sheet:
            draft.holes_on_sheet = hole
        if hole and not 0 < draft.first_on_sheet <= hole:
            draft.first_on_sheet = hole
        # Nearly every cell is a plain score, and needs no closer look.
        score = row.at(column).number
        if score is None or abs(score) > MAX_POINTS:
            score = self._read_score(self._table.spot(row, column), player, hole)
        for added in self._scores.get(column, ()):
            if (points := self._read_score(self._table.spot(row, added), player, hole)) is not None:
                score = (score or 0) + points
        if score is None:
            return
        if hole:
            player.scores[hole] = score
        else:
            total = WrittenSum(score, MAX_HOLES, self._table.spot(row, column))
            self._player(draft, name).sums.append(total)

    def _read_score(self, spot: Spot, player: PlayerScores, hole: int) -> int | None:
        """Returns the cell's score, or None for a blank. A bad score is asked about."""
        cell, most = spot.cell, MAX_POINTS if hole else MAX_TOTAL
        if cell.number is not None and abs(cell.number) <= most:
            return cell.number
        if cell is EMPTY:
            is_total = not hole and self._roles[spot.column] in (ColumnRole.SCORE, ColumnRole.TOTAL)
            parts = (
                sum(map(spot.row.points, self._roles.every(ColumnRole.SUBTOTAL))) if is_total else 0
            )
            if parts and CELL + spot.address not in self.reading.answers:
                text = f"{player.name} has subtotals, but no total in {spot.cell_name}. What is it?"
                self.asker.ask(spot, text, str(parts), if_empty="no score")
            return None
        if means_no_score(cell.text):
            player.marks += ((hole, cell.text),) if hole else ()
            return None
        if hole and (pair := _WITH_RUNNING_TOTAL.fullmatch(cell.text)):
            score, total = (int(each.replace("−", "-")) for each in pair.groups())
            if sum(player.scores.values()) + score == total:
                return score
        if (key := name_key(player.name)) in self._not_players:
            self.reading.left_out.setdefault(key, player.name)
            return None
        likely = likely_number(cell.text)
        if cell.is_formula:
            fault = "is a formula that was saved without its result"
        elif cell.kind is CellType.TEXT and likely and re.search("[OoIl]", cell.text):
            fault = "has a letter in it"
        else:
            fault = f"is not between −{most} and {most}" if cell.number else "is not a whole number"
        what = f"{player.name}’s {f'hole {hole}' if hole else 'total'}, in {spot.cell_name}"
        text = f"{what}, is {quoted(cell.text)}, which {fault}. What is the score?"
        self.asker.ask(spot, text, likely, if_empty="no score")
        return 0

    def _put_sum(
        self, draft: Draft, name: Name, role: ColumnRole, spot: Spot, row_label: str
    ) -> None:
        """Stores a total, a subtotal, an extra or a head start.

        A sum beside holes is only a check on them, so a bad one gets a warning and no question.
        """
        cell, player = spot.cell, self._player(draft, name)
        label = row_label or self._table.head(spot.column).text
        after_hole = max(player.scores, default=draft.holes_on_sheet) or MAX_HOLES
        if role is ColumnRole.HEAD_START:
            # Some people write a head start of 5 as -5.
            points = self._read_score(spot, player, hole=0)
            player.head_start = abs(points or player.head_start)
        elif role is ColumnRole.EXTRA and cell is not EMPTY:
            where = f"{spot.quoted_row}," if row_label else self._table.column_name(spot.column)
            extra = WrittenSum(cell.number or 0, after_hole, spot, label)
            player.extras.setdefault(where, []).append(extra)
        elif self._roles[spot.column] is ColumnRole.TOTAL and not (
            player.scores or cell.is_formula
        ):
            self._put_score(draft, name, 0, spot.row, spot.column)
        elif cell.number is not None and abs(cell.number) <= MAX_TOTAL:
            label = (label or "Subtotal") if role is ColumnRole.SUBTOTAL else ""
            player.sums.append(WrittenSum(cell.number, after_hole, spot, label))
        elif not cell.is_formula and re.search(r"\d|#", cell.text):
            total = f"{player.name}’s total in {spot.cell_name}, {quoted(cell.text)},"
            self.reading.warn(f"{total} cannot be read, and was left out.")

    def _digests(
        self, draft: Draft, entries: Sequence[Entry], columns: list[int]
    ) -> tuple[int, ...]:
        """Returns a digest of each row of scores: of these `columns`, or else of all its cells.

        It covers the cells as the file has them, their headings and the last date written, so no
        answer changes it. Import keys that are already stored depend on this exact text.
        """
        table, tab = self._table, self._table.tab

        def as_written(row: Row) -> Row:
            written = tab.uncorrected.get(row.number)
            return Row(0, written.cells[tab.left : tab.left + table.width]) if written else row

        if date := draft.date or draft.caption.date:
            self._last_date = as_written(date.row).at(date.column).text
        heading = as_written(table.heading or Row(0, []))
        # If the encoding is in doubt, only ASCII counts: another answer would change the rest.
        encoding = "ascii" if ENCODING in self.reading.assumed else "utf-8"

        def digest(row: Row) -> int:
            cells = ((column, row.at(column).text) for column in columns or range(len(row.cells)))
            texts = [f"{heading.at(column).text}={text}" for column, text in cells if text]
            text = "\t".join([self._last_date, str(draft.caption.year), *texts])
            return int.from_bytes(blake2b(text.encode(encoding, "ignore"), digest_size=7).digest())

        return tuple(
            digest(as_written(entry.row)) for entry in entries if entry.role is ColumnRole.SCORE
        )


def _is_among(name: Name, names: dict[int, Name]) -> bool:
    return any(name.key == other.key for other in names.values())
