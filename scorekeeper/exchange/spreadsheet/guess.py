"""Proposes each table's layout, keeping whatever a person has chosen for it.

A guess has two steps. It finds the columns of names and of scores, and then judges whether those
scores are single holes or whole games.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from statistics import median
from typing import NamedTuple

from scorekeeper.engine.errors import quoted
from scorekeeper.exchange.reading import CELL, COLUMN, ROWS, Question
from scorekeeper.exchange.spreadsheet import clues
from scorekeeper.exchange.spreadsheet.answers import Asker, LayoutAnswers, parse_choice
from scorekeeper.exchange.spreadsheet.cells import CellType, Row
from scorekeeper.exchange.spreadsheet.clues import Kind, Undecided, add_up, name_in
from scorekeeper.exchange.spreadsheet.layout import ROLE_WORDS, SCORES, ColumnRole, Layout, RowType
from scorekeeper.exchange.spreadsheet.rows import RowReader
from scorekeeper.exchange.spreadsheet.tables import FIRST_HOLES, FoundTable
from scorekeeper.exchange.spreadsheet.words import HOLE_WORDS, Word, may_be_a_name, plain, word_of
from scorekeeper.wording.basics import capital, listed

# These columns say which game or hole a row belongs to.
_ROW_LABELS = (ColumnRole.DATE, ColumnRole.GAME, ColumnRole.HOLE, Undecided.ROUND)
_ROWS_OF_ONE_HOLE = (RowType.HOLE, RowType.SCORE)
_ROWS_OF_ONE_PLAYER = (RowType.PLAYER, RowType.SCORE)
_NUMBERS_ARE = {"holes": "Each is one hole’s score", "games": "Each is a whole game’s total"}
_OR_NINES = {"nines": "They are two nines, which add up to one game’s total"}
_WHICH_COLUMN = {
    ColumnRole.NAME: "Which column holds the players’ names?",
    ColumnRole.PLAYER: "Which columns each hold one player’s scores?",
    ColumnRole.SCORE: "Which column is the score? Choose several to add them up.",
    ColumnRole.HOLE_SCORES: "Which column is hole 1?",
}
# A heading such as tiles_left, numTurns or 17.
_LIKE_CODE = re.compile(r"_|^\d+$|^[a-z]+[A-Z]|[a-z]{3}[A-Z][a-z]+[A-Z]")
_ROWS_SAMPLED = 500
# The median score of holes is usually at most _SMALL, and seldom above _LARGE.
_SMALL, _LARGE = 25, 45


class _Verdict(NamedTuple):
    """What a table's numbers likely are: "holes", "games" or "nines". A doubt is asked about."""

    likely: str
    in_doubt: bool = False


def guess_layouts(asker: Asker, tables: Mapping[FoundTable, LayoutAnswers]) -> list[Layout]:
    """Returns a layout for each table.

    A person may have said what the whole file's rows are. "players" and "scores" apply to every
    table. Any other answer applies to the tables in doubt, or to all if none is in doubt.
    """
    answer = asker.reading.remembered.rows
    if answer and answer not in _OR_NINES:
        answer = parse_choice(RowType, answer)
    if answer in _ROWS_OF_ONE_PLAYER:
        for chosen in tables.values():
            chosen.row_type = chosen.row_type or RowType(answer)
    guesses = [_Guess(asker, table, chosen) for table, chosen in tables.items()]
    any_in_doubt = any(guess.chosen.row_type or guess.verdict.in_doubt for guess in guesses)
    return [
        guess.layout(answer if guess.verdict.in_doubt or not any_in_doubt else "")
        for guess in guesses
    ]


class _Guess:
    """Guesses one table's layout. The constructor finds names and scores, and `layout` the rest.

    A method that returns a string gives the reason why the table cannot be read, or else "".
    """

    def __init__(self, asker: Asker, table: FoundTable, chosen: LayoutAnswers) -> None:
        self.asker, self.table, self.chosen = asker, table, chosen
        self.reading = asker.reading
        self.columns = clues.read_columns(table, chosen.roles)
        self.every = self.columns.every
        self._find_counters()
        self.verdict = _Verdict("holes")
        # The column, if any, that numbers either holes or games. The verdict decides which.
        # Of two such columns, one that never repeats a number only counts the rows.
        rounds = self.every(ColumnRole.HOLE) or self.every(Undecided.ROUND)
        self.rounds = sorted(rounds, key=self._never_repeats)[:1]
        # Whether a row is one player's. If not, it has everyone's scores.
        self.row_per_player = False
        # What a row is if the numbers turn out to be holes.
        self.row_if_holes = RowType.HOLE
        self.fault = self._find_scores()

    def layout(self, for_file: str) -> Layout:
        """Settles whether the numbers are holes or games, and returns the finished layout."""
        answer = self.chosen.row_type or for_file
        numbers_are = answer or self._likely_or_asked()
        holes = numbers_are in _ROWS_OF_ONE_HOLE
        if numbers_are in _OR_NINES:
            self._reassign(ColumnRole.TOTAL, ColumnRole.LEFT_OUT)
            self._reassign(ColumnRole.HOLE_SCORES, ColumnRole.SCORE)
        for column in self.rounds:
            if holes or not self.row_per_player or clues.marks_games(self.table, column):
                self._assign(ColumnRole.HOLE if holes else ColumnRole.GAME, [column])
        if not holes and answer != RowType.PLAYER:
            self._reassign(ColumnRole.HOLE_SCORES, ColumnRole.GAME_TOTALS)
        elif answer == RowType.HOLE:
            self._reassign(ColumnRole.GAME_TOTALS, ColumnRole.HOLE_SCORES)
        row_if_games = RowType.PLAYER if self.row_per_player else RowType.GAME
        layout = self._layout(
            self.chosen.row_type or (self.row_if_holes if holes else row_if_games)
        )
        if fault := layout.fault or self.fault:
            return replace(layout, fault=fault)
        if not layout.columns.every(*SCORES, ColumnRole.TOTAL):
            return replace(layout, fault="it has no column of scores")
        self._warn_of_left_out()
        return layout

    def _layout(self, row_type: RowType) -> Layout:
        return Layout.of(self.table, row_type, self.columns, self.chosen.roles)

    def _likely_or_asked(self) -> str:
        """Returns what the numbers likely are, and asks if that is in doubt."""
        if self.verdict.in_doubt:
            where = self.table.top_spot().row_name
            text = f"In the table at {where}, is each number for one hole, or a whole game?"
            choices = _NUMBERS_ARE
            if len(halves := self.every(ColumnRole.HOLE_SCORES)) == 2:
                text = f"{self._column_names(halves)} may be two nines, games or holes. Which?"
                choices = _OR_NINES | choices
            self.reading.ask(Question(ROWS, text, choices, self.verdict.likely))
        return self.verdict.likely

    def _warn_of_left_out(self) -> None:
        """Warns of each column that got no role, unless it plainly holds no scores."""
        for column in self.every(*set(Undecided) - {Undecided.ROUND, Undecided.SUMMARY}):
            kind = self.columns[column]
            if self.table.head(column).text or kind is not Undecided.TEXT:
                self._warn(column, f"was left out: {kind.value}.")

    def _find_counters(self) -> None:
        """Finds the columns of numbers that only count rows or games."""
        for column in self.every(Undecided.NUMBERS, Undecided.UNHEADED, ColumnRole.GAME_TOTALS):
            if column in self.chosen.roles:
                continue
            if not (found := clues.counter_kind(self.table, self.columns, column)):
                continue
            self.columns[column], is_sure = found
            head = self.table.head(column)
            if not is_sure:
                self._ask_role(
                    column, ColumnRole.GAME, ColumnRole.HOLE, ColumnRole.PLAYER, ColumnRole.SCORE
                )
            elif head.kind is CellType.TEXT and not head.is_label:
                self._warn(column, "seems to number the rows or games, and not to hold scores.")

    def _find_scores(self) -> str:
        """Gives the columns of names and of scores their roles, starting from what was chosen."""
        row_type, roles = self.chosen.row_type, set(self.chosen.roles.values())
        pairs = clues.names_beside_scores(self.table, self.columns)
        if ColumnRole.PLAYER in roles and row_type not in _ROWS_OF_ONE_PLAYER:
            return self._names_across()
        if row_type in (RowType.HOLE, RowType.GAME):
            return self._names_in_pairs(pairs) if pairs else self._names_across()
        names = self.columns.first(ColumnRole.NAME, Undecided.TEXT)
        # Choosing one of these roles says that the names run down a column, if any column has text.
        chose_beside_names = roles & {ColumnRole.NAME, ColumnRole.SCORE, ColumnRole.GAME_TOTALS}
        chose_names_down = bool(row_type or (chose_beside_names and names is not None))
        if names is not None and row_type is not RowType.SCORE and ColumnRole.SCORE not in roles:
            if not self.table.heading:
                self._find_unheaded_holes(names, chose_names_down)
            elif not pairs or len(self.every(ColumnRole.NAME)) == 1:
                self._find_numbered_holes(names)
        return self._choose_shape(names, pairs, chose_names_down)

    def _choose_shape(
        self, names: int | None, pairs: dict[int, int], chose_names_down: bool
    ) -> str:
        """Decides whether the names run down a column, across the heading, or in pairs.

        `names` is the likeliest column of names, and `pairs` is from `names_beside_scores`.
        """
        every, chose_rows = self.every, self.reading.remembered.rows
        numbers, games = len(every(Undecided.NUMBERS)), len(every(ColumnRole.GAME_TOTALS))
        summary, names_down = every(Undecided.SUMMARY), chose_names_down or every(ColumnRole.NAME)
        # One column of numbers under a name is a game played alone only if its rows are labelled.
        like_players = every(*_ROW_LABELS) or (numbers > 1 and not summary)
        names_across = not names_down and (numbers > games or names is None) and like_players
        if every(ColumnRole.HOLE_SCORES) or (games and names is not None and not names_across):
            return self._names_down(names)
        if pairs and not self.chosen.row_type:
            return self._names_in_pairs(pairs)
        # A table with Wins or Average is one of standings, unless something shows it has games.
        has_games = every(ColumnRole.DATE, ColumnRole.GAME, ColumnRole.HOLE) or names_across
        if summary and not (has_games or chose_names_down or chose_rows):
            return Undecided.SUMMARY.value
        # Beside "Score" or "Total", too few other columns of numbers may be left to be players.
        one_score = (
            numbers < 2 if every(ColumnRole.SCORE) else every(ColumnRole.TOTAL) and not numbers
        )
        if names_down or (one_score and every(Undecided.TEXT)):
            return self._one_score_a_row(names)
        if numbers and (names_across or chose_rows):
            return self._names_across()
        return self._lacks_names()

    def _find_unheaded_holes(self, names: int, chose_names_down: bool) -> None:
        """In a table with no heading, takes the numbers after each name for that player's holes."""
        numbers = self.every(Undecided.UNHEADED)
        if not numbers:
            return
        is_one_number = len(self.table.rows) < 2 and len(numbers) < 2
        if chose_names_down or (names < numbers[0] and not is_one_number):
            self.columns |= clues.holes_and_sums(self.table, numbers, self.reading)

    def _find_numbered_holes(self, names: int) -> None:
        """Takes a series of headings such as "Go 1, Go 2" for the holes, if there is evidence."""
        table = self.table
        if table.holes_across or self.every(ColumnRole.HOLE) or table.head(names).counts:
            return
        found, total = (
            clues.numbered_series(table, self.columns),
            self.columns.first(ColumnRole.TOTAL),
        )
        rivals = (
            [series for series in found if ColumnRole.HOLE_SCORES in map(self.columns.get, series)]
            or [series for series in found if add_up(table, series, total)]
            or [series for series in found if table.head(series[0]).counts]
            or (found if self.every(ColumnRole.NAME) else [])
        )
        if not rivals:
            return
        for series in found:
            self._assign(Undecided.SPARE, series)
        self._assign(ColumnRole.HOLE_SCORES, rivals[0])
        if len(rivals) > 1:
            self.reading.ask(
                self._which_column([*map(min, rivals)], ColumnRole.HOLE_SCORES, "hole 1")
            )

    def _names_down(self, names: int | None) -> str:
        """Reads each row as one player's holes, or as their totals in many games."""
        holes = self.every(ColumnRole.HOLE_SCORES)
        self.row_per_player, self.row_if_holes, self.rounds = True, RowType.PLAYER, []
        self._reassign(ColumnRole.SCORE, ColumnRole.TOTAL if holes else Undecided.NUMBERS)
        if holes:
            # Other numbers may be penalties, but only if they stand before a total.
            total = max(self.every(ColumnRole.TOTAL), default=0)
            self._assign(ColumnRole.EXTRA, (c for c in self.every(Undecided.NUMBERS) if c < total))
            self._ask_about_unheaded_holes(holes, total or None)
            self._reassign(ColumnRole.GAME_TOTALS, Undecided.NUMBERS)
            self.verdict = self._judge_columns(holes)
        else:
            self._find_dates_of_totals()
        if names is None:
            return self._lacks_names()
        self._take_names(names)
        top = self.table.top_spot(names)
        cells = enumerate(map(top.row.at, holes), 1)
        in_order = [cell.number == hole for hole, cell in cells if cell.text]
        key = CELL + top.address
        is_open = not self.table.heading and key not in self.reading.answers
        if len(in_order) > 1 and all(in_order) and is_open:
            choices = {"Name": "The heading", f"'{top.cell.text}": "A player’s scores"}
            self.reading.ask(Question(key, f"What is {top.quoted_row}?", choices))
        return ""

    def _ask_about_unheaded_holes(self, holes: list[int], total: int | None) -> None:
        """Asks about each column with no heading that the total includes, or that may be a hole."""
        table = self.table
        if add_up(table, holes, total):
            return
        lacks_first_hole = table.head(holes[0]).ordinal not in FIRST_HOLES
        for column in self.every(Undecided.UNHEADED):
            is_next = column == holes[-1] + 1 or (column == holes[0] - 1 and lacks_first_hole)
            is_a_sum = any(add_up(table, some, column) for some in (holes, holes[-9:]))
            if (is_next and not is_a_sum) or add_up(table, [*holes, column], total):
                self._ask_role(column, ColumnRole.HOLE_SCORES, ColumnRole.EXTRA)

    def _find_dates_of_totals(self) -> None:
        """Decides which dates belong to the games, where each column is one game's totals."""
        table = self.table
        # A column that gives every row another date may say when each player joined.
        for column in self.every(ColumnRole.DATE):
            days = [row.at(column).text for row in table.rows]
            if not days[0] or len(set(days) - {""}) == len(days):
                self._assign(ColumnRole.LEFT_OUT, [column])
        # An evening's date may head only its first game, so that the others have no heading.
        dated = [column for column in self.every(ColumnRole.GAME_TOTALS) if table.head(column).date]
        unheaded = [c for c in self.every(Undecided.UNHEADED) if not add_up(table, dated, c)]
        if dated and unheaded and dated[0] < unheaded[0]:
            self._assign(ColumnRole.GAME_TOTALS, unheaded)

    def _one_score_a_row(self, names: int | None) -> str:
        """Reads each row as one name with one score or total."""
        self.row_per_player, self.row_if_holes = True, RowType.SCORE
        if names is None:
            return self._lacks_names()
        self._take_names(names)
        totals = self.every(ColumnRole.TOTAL)
        others = self.every(Undecided.NUMBERS, Undecided.UNHEADED) + self._mentioning_score()
        scores = [column for column in self.every(ColumnRole.SCORE) if column in self.chosen.roles]
        if scores or not self.every(ColumnRole.SCORE, ColumnRole.TOTAL):
            others += self.every(ColumnRole.SUBTOTAL)
        scores = scores or self._likely_score(others)
        if not scores:
            return self._lacks_score(sorted(set(others)))
        self._assign(ColumnRole.LEFT_OUT, self.every(ColumnRole.SCORE, ColumnRole.TOTAL))
        self._assign(Undecided.SPARE, others)
        self._assign(ColumnRole.SCORE, scores)
        is_total = scores[0] in totals and not self.every(ColumnRole.HOLE)
        self.verdict = _Verdict("games") if is_total else self._judge_rows()
        return ""

    def _likely_score(self, others: list[int]) -> list[int]:
        """Returns the one column that is likely the score, or none. It asks if there are rivals.

        `others` are the columns of numbers that are not headed Score or Total.
        """
        headed = self.every(ColumnRole.SCORE)
        # Beside a hole's score, a total is a running one.
        if not (headed and self.rounds):
            headed += self.every(ColumnRole.TOTAL)
        # A heading such as "Card points" may be the score, unless another is just "Score".
        if not any(self.table.head(column).text.isalpha() for column in headed):
            headed += self._mentioning_score()
        if not headed:
            is_labelled = self.every(*_ROW_LABELS) or self.chosen.roles or self.chosen.row_type
            if len(others) != 1 or not is_labelled:
                return []
            self._warn(others[0], "was read as the score.")
            return others
        if len(headed) > 1:
            self.reading.ask(self._which_column(sorted(headed), ColumnRole.SCORE, "the score"))
        return headed[:1]

    def _mentioning_score(self) -> list[int]:
        """Returns the unused columns that have a word such as "points" in a longer heading."""
        return [
            column
            for column in self.every(Undecided.NUMBERS, ColumnRole.LEFT_OUT)
            if column not in self.chosen.roles
            and Word.SCORE in map(word_of, plain(self.table.head(column).text).split())
        ]

    def _names_in_pairs(self, pairs: dict[int, int]) -> str:
        """Reads each row as a game or a hole, with a name beside each score."""
        self._assign_only(ColumnRole.NAME, pairs)
        self._assign_only(ColumnRole.SCORE, pairs.values())
        if not self.every(ColumnRole.HOLE):
            small = bool(self.rounds) and self._median(pairs.values()) <= _SMALL
            self.verdict = _Verdict("holes" if small else "games", in_doubt=small)
        if len(self.every(ColumnRole.SCORE)) > len(self.every(ColumnRole.NAME)):
            return "it needs a column of names for each column of scores"
        return ""

    def _names_across(self) -> str:
        """Reads each column of numbers as the scores of the player who heads it."""
        table, every = self.table, self.every
        self._reassign(ColumnRole.HOLE_SCORES, Undecided.NUMBERS)
        if not table.heading:
            self._reassign(Undecided.UNHEADED, Undecided.NUMBERS)
        self._reassign(
            ColumnRole.GAME_TOTALS, Undecided.NUMBERS if self.chosen.row_type else Undecided.SPARE
        )
        self._reassign(ColumnRole.NAME, Undecided.SPARE)
        self._reassign(ColumnRole.SCORE, ColumnRole.LEFT_OUT)
        about = clues.about_players(table, every(Undecided.NUMBERS, ColumnRole.PLAYER))
        for column, kind in about.items():
            self._assign(kind, [column])
        self._reassign(Undecided.NUMBERS, ColumnRole.PLAYER)
        if not (players := every(ColumnRole.PLAYER)):
            return self._lacks_names()
        self._ask_about_doubtful_players(players)
        self._ask_about_shared_extras(players)
        if every(ColumnRole.HOLE) and not every(ColumnRole.GAME):
            game_numbers = [c for c in every(Undecided.ROUND) if clues.marks_games(table, c)]
            self._assign(ColumnRole.GAME, game_numbers)
        self.verdict = self._judge_rows()
        # Beside a whole game, text with no heading is a note on that game.
        if self.verdict.likely == "games" and not every(ColumnRole.NOTE):
            self._assign(
                ColumnRole.NOTE, [c for c in every(Undecided.TEXT) if not table.head(c).text]
            )
        return ""

    def _ask_about_doubtful_players(self, players: list[int]) -> None:
        """Asks about a player with an odd name, and about another column that may be a player's."""
        table, usual = self.table, self._median(players)
        for column in sorted(self.columns.keys() - self.chosen.roles.keys()):
            head = table.head(column)
            if column not in players:
                like_scores = usual > 0 and usual / 3 <= self._median([column]) <= usual * 3
                is_label = self.columns[column] in _ROW_LABELS and column < players[0]
                # A column with no heading matters only if it could win.
                may_win = self.columns[column] is Undecided.UNHEADED and any(
                    0 < row.points(column) < min(filter(None, map(row.points, players)), default=0)
                    for row in table.rows[:_ROWS_SAMPLED]
                )
                if (may_be_a_name(head.text) or may_win) and like_scores and not is_label:
                    self._ask_role(column, ColumnRole.PLAYER)
            elif head.word in HOLE_WORDS and not may_be_a_name(head.text):
                self._ask_role(column, ColumnRole.HOLE, ColumnRole.PLAYER)
            elif _LIKE_CODE.search(name_in(head)) and not head.counts:
                self._ask_role(column, ColumnRole.PLAYER)

    def _ask_about_shared_extras(self, players: list[int]) -> None:
        """Asks about a column such as Penalty, where not every player has one of their own."""
        extras = [
            c
            for c in self.every(ColumnRole.EXTRA, ColumnRole.HEAD_START)
            if self.table.head(c).word
        ]
        if len(extras) < len(players):
            for column in sorted(set(extras) - self.chosen.roles.keys()):
                # Points can only be added to a score on their left.
                added = [ColumnRole.ADDED] if column > players[0] else []
                self._ask_role(column, *added, ColumnRole.PLAYER)
            self._assign(ColumnRole.LEFT_OUT, extras)

    def _ask_role(self, column: int, *roles: ColumnRole) -> None:
        """Asks which of these roles a column has, or whether to leave it out."""
        text = f"What does {self.table.column_name(column)} hold?"
        choices = {str(role): ROLE_WORDS[role] for role in (*roles, ColumnRole.LEFT_OUT)}
        self.reading.ask(Question(COLUMN + self._address(column), text, choices))

    def _judge_columns(self, columns: list[int]) -> _Verdict:
        """Judges whether numbered columns beside the names are holes, games or two nines."""
        head, usual = self.table.head(columns[0]), self._median(columns)
        says_holes = head.counts is Word.HOLE or head.kind is not CellType.TEXT
        if says_holes or columns[0] in self.chosen.roles:
            return _Verdict("holes")
        has_total = bool(self.every(ColumnRole.TOTAL))
        if len(columns) == 2 and (usual > _SMALL or not (has_total or self.table.holes_across)):
            return _Verdict("nines", in_doubt=True)
        if usual > _LARGE and not self.table.holes_across:
            return _Verdict("games", in_doubt=True)
        return _Verdict("holes")

    def _judge_rows(self) -> _Verdict:
        """Judges whether the rows are holes or whole games, by trying to read them as holes."""
        layout = self._layout(self.row_if_holes)
        if layout.fault:
            return _Verdict("holes" if self.every(ColumnRole.HOLE) else "games")
        entries = list(islice(RowReader(layout, self.asker).entries(), _ROWS_SAMPLED))
        played = [entry for entry in entries if entry.role is ColumnRole.SCORE]
        usual = self._median(layout.columns.every(*SCORES), [entry.row for entry in played])
        # A hole's number comes once for each player, so numbers that never repeat only count rows.
        never_repeats = any(map(self._never_repeats, self.rounds))
        if never_repeats and len(played) > 2 and len({entry.name for entry in played}) > 1:
            self._assign(Undecided.ROUND, self.rounds)
            self.rounds = []
        if self.every(ColumnRole.HOLE):
            return _Verdict("holes")

        # Where a row is one player's, each player's game counts as one.
        games = len(
            {(entry.game_key, entry.player) if entry.name else entry.game for entry in played}
        )
        is_labelled = any(entry.name or any(entry.game) for entry in played)
        if is_labelled and len(played) < 2 * games:
            return _Verdict("games")
        if self.rounds and not (never_repeats and games > 1 and usual > _SMALL):
            # Large numbers above a row such as Total are likely one game's running totals.
            holes = usual <= _LARGE or any(entry.role is ColumnRole.TOTAL for entry in entries)
            return _Verdict("holes" if holes else "games", in_doubt=not holes)
        # Only the size of the scores is left to go by. It is trusted where it says what is usual:
        # rows with a date or a name are games, and bare rows are holes.
        small = usual <= _SMALL
        return _Verdict("holes" if small else "games", in_doubt=small == is_labelled)

    def _never_repeats(self, column: int) -> bool:
        rows = self.table.rows[:_ROWS_SAMPLED]
        cells = [row.at(column) for row in rows if row.numeric_cells and not row.at(column).word]
        return len(set(cells)) == len(cells)

    def _assign(self, kind: Kind, columns: Iterable[int]) -> None:
        """Gives the columns this kind. A role that a person chose is never changed."""
        self.columns |= {column: kind for column in columns if column not in self.chosen.roles}

    def _reassign(self, old: Kind, new: Kind) -> None:
        self._assign(new, self.every(old))

    def _assign_only(self, role: ColumnRole, columns: Iterable[int]) -> None:
        """Gives the role to these columns, and takes it from any other."""
        self._reassign(role, Undecided.SPARE)
        self._assign(role, columns)

    def _take_names(self, names: int) -> None:
        """Takes the column for the names, but asks if another is as full and as varied."""
        rows = [row for row in self.table.rows[:_ROWS_SAMPLED] if row.numeric_cells]
        texts = {c: {row.at(c).text for row in rows} for c in self.every(Undecided.TEXT)}
        if own := texts.pop(names, None):
            rivals = [c for c, other in texts.items() if all(other) and len(other) >= len(own)]
            if rivals:
                self.reading.ask(self._which_column([names, *rivals], ColumnRole.NAME))
        self._assign_only(ColumnRole.NAME, [names])

    def _lacks_names(self) -> str:
        texts = self.every(Undecided.TEXT)
        numbers = self.every(Undecided.UNHEADED, Undecided.NUMBERS, ColumnRole.SCORE)
        role = ColumnRole.NAME if texts else ColumnRole.PLAYER
        self.asker.if_no_games.append(self._which_column(texts or numbers or [0], role))
        above = "" if self.row_per_player else "above or "
        return f"it has no players’ names {above}beside its numbers"

    def _lacks_score(self, unknown: list[int]) -> str:
        fault = "it does not say which column is the score"
        if not unknown:
            return fault
        self.asker.if_no_games.append(self._which_column(unknown, ColumnRole.SCORE))
        # Other tables may give games, and then this one's would be lost with only a warning.
        if (
            self.every(ColumnRole.DATE, ColumnRole.GAME, ColumnRole.HOLE)
            and len(self.asker.first_tables) > 1
        ):
            for column in unknown:
                self._ask_role(column, ColumnRole.SCORE)
        return f"{fault}. {self._column_names(unknown)} could be it"

    def _which_column(self, columns: Sequence[int], role: ColumnRole, what: str = "") -> Question:
        """Makes the question of which column has the role. `what` is what each of them could be."""
        table = self.table
        choices = {
            self._address(column): (
                f"{self._column_names([column])} with {quoted(table.rows[0].at(column).text)}"
            )
            for column in columns[:30]
        }
        why = f"{self._column_names(columns)} could each be {what}. " if what else ""
        return Question(COLUMN + next(iter(choices)), why + _WHICH_COLUMN[role], choices, role=role)

    def _address(self, column: int) -> str:
        return self.asker.first_tables[self.table.heading_key].top_spot(column).address

    def _warn(self, column: int, text: str) -> None:
        self.reading.warn(f"{self._column_names([column])} {text}")

    def _column_names(self, columns: Sequence[int]) -> str:
        return capital(listed(map(self.table.column_name, columns[:8])).replace(",,", ","))

    def _median(self, columns: Iterable[int], rows: Sequence[Row] = ()) -> float:
        rows = rows or self.table.rows[:_ROWS_SAMPLED]
        cells = (row.at(column) for column in columns for row in rows)
        return median([cell.number for cell in cells if cell.number is not None] or [0])
