"""This proposes each table's layout, within what a person has said of it.

A guess first finds the names and the scores. It then judges whether those are holes or whole games.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from statistics import median
from typing import NamedTuple

from scorekeeper.engine.errors import quoted
from scorekeeper.exchange.reading import BLANK_DATES, COLUMN, ROWS, Question
from scorekeeper.exchange.spreadsheet import columns as finding
from scorekeeper.exchange.spreadsheet.answers import Asker, Told, choice
from scorekeeper.exchange.spreadsheet.cells import CellType, Row
from scorekeeper.exchange.spreadsheet.columns import Kind, Open
from scorekeeper.exchange.spreadsheet.layout import SCORES, Layout, Role, RowType
from scorekeeper.exchange.spreadsheet.rows import Rows
from scorekeeper.exchange.spreadsheet.tables import Table
from scorekeeper.exchange.spreadsheet.words import Word, may_be_a_name, plain, word_of
from scorekeeper.wording.basics import capital, listed

_OF_GAMES = (Role.DATE, Role.GAME, Role.HOLE, Open.ROUND)
_OF_HOLES, _OF_ONE_PLAYER = (RowType.HOLE, RowType.SCORE), (RowType.PLAYER, RowType.SCORE)
_NUMBERS_ARE = {"holes": "Each is one hole’s score", "games": "Each is a whole game’s total"}
_WHICH = {
    Role.NAME: "Which column holds the players’ names?",
    Role.PLAYER: "Which columns each hold one player’s scores?",
    Role.SCORE: "Which column is the score? Choose several to add them up.",
    Role.HOLE_SCORES: "Which column is hole 1?",
}
_SMALL = "Each row was read as a whole game, though its scores are as small as a hole’s."
_UNLABELLED = "Rows that are not labelled were read as holes, since their scores are small."
_LIKE_CODE = re.compile(r"_|^\d+$|^[a-z]+[A-Z]|[a-z]{3}[A-Z][a-z]+[A-Z]")
_SAMPLE = 500
# One hole seldom scores above the last, and a whole game seldom below the first.
_LOW, _MIDDLING, _HIGH = 18, 30, 45


class _Verdict(NamedTuple):
    """This says whether the numbers are `holes` or games. In doubt, it warns or else asks."""

    holes: bool
    in_doubt: bool = False
    warning: str = ""


def guess_layouts(asker: Asker, tables: Sequence[Table], told: Sequence[Told]) -> Iterator[Layout]:
    """What is said of the whole file's rows is about the tables in doubt, or else about all."""
    said = choice(RowType, answer) if (answer := asker.reading.answers.get(ROWS)) else None
    for own in told:
        own.row_type = own.row_type or (said if said in _OF_ONE_PLAYER else None)
    guesses = [_Guess(asker, *each, bool(said)) for each in zip(tables, told, strict=True)]
    some_in_doubt = any(each.told.row_type or each.verdict.in_doubt for each in guesses)
    for each in guesses:
        yield each.layout(said if each.verdict.in_doubt or not some_in_doubt else None)


class _Guess:
    """`rounds` is a column that numbers holes or games, whichever the rows turn out to be."""

    def __init__(self, asker: Asker, table: Table, told: Told, rows_said: bool) -> None:
        self.asker, self.table, self.told = asker, table, told
        self.columns = finding.read_columns(table, told.roles)
        self.every = self.columns.every
        for at in sorted({*self.every(Open.NUMBERS, Open.BARE, Role.GAME_TOTALS)} - {*told.roles}):
            if kind := finding.counter_in(table, self.columns, at):
                self.columns[at] = kind
                if table.head(at).kind is CellType.TEXT and not table.head(at).is_label:
                    self._warn([at], "seems to number the rows or games, and not to hold scores.")
        self.verdict = _Verdict(holes=True)
        self.rounds = (self.every(Role.HOLE) or self.every(Open.ROUND))[:1]
        # What a row is if the numbers are whole games, and if they are holes.
        self.row_types = RowType.GAME, RowType.HOLE
        self.fault = self._find_scores(rows_said)

    def layout(self, said: RowType | None) -> Layout:
        said = self.told.row_type or said
        holes, in_doubt, warning = _Verdict(said in _OF_HOLES) if said else self.verdict
        if in_doubt:
            where = self.table.spot().in_row
            text = f"In the table at {where}, are the numbers of single holes, or of whole games?"
            question = Question(ROWS, text, _NUMBERS_ARE, "holes" if holes else "games")
            self.asker.reading.choose(question, warning=warning)
        for at in self.rounds:
            if holes or RowType.GAME in self.row_types or finding.marks_games(self.table, at):
                self._give(Role.HOLE if holes else Role.GAME, [at])
        if not holes and said is not RowType.PLAYER:
            self._give(Role.GAME_TOTALS, self.every(Role.HOLE_SCORES))
        elif said is RowType.HOLE:
            self._give(Role.HOLE_SCORES, self.every(Role.GAME_TOTALS))
        row_type = self.told.row_type or self.row_types[holes]
        layout = Layout.of(self.table, row_type, self.columns, self.told.roles)
        lacks = "" if layout.columns.every(*SCORES, Role.TOTAL) else "it has no column of scores"
        if fault := layout.fault or self.fault or lacks:
            return replace(layout, fault=fault)
        for at in self.every(*{*Open} - {Open.ROUND, Open.SUMMARY}):
            if self.table.head(at).text or self.columns[at] is not Open.TEXT:
                self._warn([at], f"was left out: {self.columns[at].value}.")
        return layout

    def _find_scores(self, rows_said: bool) -> str:
        """Gives the columns of names and of scores their roles, or says why there are none."""
        every, row_type, told = self.every, self.told.row_type, set(self.told.roles.values())
        pairs = finding.names_beside_scores(self.table, self.columns)
        if Role.PLAYER in told and row_type not in _OF_ONE_PLAYER:
            return self._names_across()
        if row_type in (RowType.HOLE, RowType.GAME):
            return self._pairs(pairs) if pairs else self._names_across()
        down = bool(row_type or told & {Role.NAME, Role.SCORE, Role.GAME_TOTALS})
        names = self.columns.first(Role.NAME, Open.TEXT)
        if names is not None and row_type is not RowType.SCORE and Role.SCORE not in told:
            self._find_holes(names, paired=bool(pairs) and len(every(Role.NAME)) != 1, sure=down)
        numbers, games = len(every(Open.NUMBERS)), len(every(Role.GAME_TOTALS))
        summary, named = every(Open.SUMMARY), down or every(Role.NAME)
        # One column of numbers under a name is a game played alone only if its rows are labelled.
        enough = every(*_OF_GAMES) or (numbers > 1 and not summary)
        across = not named and numbers > games and enough
        if every(Role.HOLE_SCORES) or (games and names is not None and not across):
            return self._names_down(names)
        if pairs and not row_type:
            return self._pairs(pairs)
        if summary and not (every(Role.DATE, Role.GAME, Role.HOLE) or across or down or rows_said):
            return Open.SUMMARY.value
        # A bare "Score" beside a single other column of numbers leaves no room for names across.
        scored = numbers < (2 if every(Role.SCORE) else bool(every(Role.TOTAL)))
        if named or (scored and every(Open.TEXT)):
            return self._one_score(names)
        return self._names_across() if across or (rows_said and numbers) else self._lacks_names()

    def _find_holes(self, names: int, *, paired: bool, sure: bool) -> None:
        """Finds holes that no heading calls so. A person is `sure` of the names."""
        table, bare = self.table, self.every(Open.BARE)
        if table.heading is None:
            if bare and (sure or not (names > bare[0] or len(table.rows) < 2 > len(bare))):
                self.columns |= finding.holes_and_sums(table, bare)
            return
        if table.of_holes or self.every(Role.HOLE) or table.head(names).counts or paired:
            return
        series = finding.series_in(table, self.columns)
        if series and any(best := max(reasons for reasons, _ in series)):
            rivals = [own for reasons, own in series if reasons == best]
            self._give(Open.SPARE, (at for _, own in series for at in own))
            self._give(Role.HOLE_SCORES, rivals[0])
            holes = self._middle(rivals[0]) <= _HIGH
            self.verdict = _Verdict(holes, in_doubt=not holes)
            if len(rivals) > 1:
                self.asker.reading.ask(self._which([*map(min, rivals)], Role.HOLE_SCORES, "hole 1"))

    def _names_down(self, names: int | None) -> str:
        """A row is one player's holes, or their totals in many games."""
        table, holes = self.table, self.every(Role.HOLE_SCORES)
        self.row_types, self.rounds = (RowType.PLAYER, RowType.PLAYER), []
        self._give(Role.TOTAL if holes else Open.NUMBERS, self.every(Role.SCORE))
        if holes:
            # Only a column before a total can be part of it.
            total = max(self.every(Role.TOTAL), default=0)
            self._give(Role.EXTRA, (at for at in self.every(Open.NUMBERS) if at < total))
            self._give(Open.NUMBERS, self.every(Role.GAME_TOTALS))
        else:
            # A date is that of a row's games if it is called so, and rows share it.
            for at in self.every(Role.DATE):
                days = [row.at(at).text for row in table.rows]
                shared = table.head(at).word and days[0] and len({*days} - {""}) < len(days)
                self._give(Role.DATE if shared else Role.LEFT_OUT, [at])
            # An evening's date may stand over its first game alone.
            dated = [at for at in self.every(Role.GAME_TOTALS) if table.head(at).date]
            if dated and self.asker.reading.answers.get(BLANK_DATES) == "above":
                later = (at for at in self.every(Open.BARE) if not finding.add_up(table, dated, at))
                self._give(Role.GAME_TOTALS, later)
        if names is None:
            return self._lacks_names()
        self._take_names(names)
        top = table.spot(None, names)
        counts = all(top.row.at(at).number == hole for hole, at in enumerate(holes, 1))
        if len(holes) > 1 and counts and not table.heading:
            advice = f"If it is the heading, change {top.in_cell} to Name."
            self.asker.reading.warn(f"{capital(top.as_row)} was read as a player. {advice}")
        return ""

    def _one_score(self, names: int | None) -> str:
        """A row has one name, and one score or total."""
        table, every, told = self.table, self.every, self.told.roles
        self.row_types = RowType.PLAYER, RowType.SCORE
        if names is None:
            return self._lacks_names()
        self._take_names(names)
        said = [at for at in every(Role.SCORE) if at in told]
        totals, unknown = every(Role.TOTAL), every(Open.NUMBERS, Open.BARE)
        # Beside holes, a total is a running one. Beside a bare "Score", "Bonus points" is no rival.
        plainly = (every(Role.SCORE) if every(Role.HOLE) else []) or [*every(Role.SCORE), *totals]
        unknown += [] if plainly and not said else every(Role.SUBTOTAL)
        bare = any(table.head(at).text.isalpha() for at in plainly)
        phrases = {at: plain(table.head(at).text) for at in every(Open.NUMBERS, Role.LEFT_OUT)}
        partly = [at for at in phrases if Word.SCORE in map(word_of, phrases[at].split())]
        worded = [at for at in plainly + partly * (not bare) if at not in told]
        labelled = every(*_OF_GAMES) or told or self.told.row_type
        scores = said or worded[:1] or (unknown if labelled and len(unknown) == 1 else [])
        if not scores:
            self.asker.last_resort += [self._which(unknown, Role.SCORE)] if unknown else []
            could = f". {self._named(unknown)} could be" if unknown else ""
            return f"it does not say which column is the score{could}"
        rivals = [at for at in worded if not finding.repeats(table, at, scores[0], names)]
        self._give(Role.LEFT_OUT, [*worded, *totals])
        self._give(Open.SPARE, [*unknown, *partly, *rivals])
        self._give(Role.SCORE, scores)
        # Nor are much smaller numbers, such as the points for a place.
        rivals = [at for at in rivals if not bare or self._middle([at]) * 4 > self._middle(scores)]
        if rivals and not said:
            self.asker.reading.ask(self._which(sorted([*scores, *rivals]), Role.SCORE, "the score"))
        elif not (said or plainly):
            self._warn(scores, "was read as the score.")
        self.verdict = _Verdict(bool(every(Role.HOLE))) if scores[0] in totals else self._judge()
        return ""

    def _pairs(self, pairs: dict[int, int]) -> str:
        """A row is a game or a hole, with a name beside each score."""
        self._only(Role.NAME, pairs)
        self._only(Role.SCORE, pairs.values())
        small = bool(self.rounds) and self._middle(pairs.values()) <= _LOW
        self.verdict = _Verdict(True) if self.every(Role.HOLE) else _Verdict(False, small, _SMALL)
        if len(self.every(Role.SCORE)) > len(self.every(Role.NAME)):
            return "it needs a column of names for each column of scores"
        return ""

    def _names_across(self) -> str:
        """A column is a player's."""
        table, every = self.table, self.every
        self._give(Open.NUMBERS, every(Role.HOLE_SCORES, *() if table.heading else [Open.BARE]))
        self._give(Open.NUMBERS if self.told.row_type else Open.SPARE, every(Role.GAME_TOTALS))
        self._only(Role.NAME, [])
        self._give(Role.LEFT_OUT, every(Role.SCORE))
        for at, kind in finding.about_players(table, every(Open.NUMBERS, Role.PLAYER)).items():
            self._give(kind, [at])
        self._give(Role.PLAYER, every(Open.NUMBERS))
        if not (players := every(Role.PLAYER)):
            return self._lacks_names()
        self._doubt_players(players)
        if every(Role.HOLE) and not every(Role.GAME):
            self._give(Role.GAME, every(Open.ROUND))
        self.verdict = self._judge()
        if not self.verdict.holes and not every(Role.NOTE):
            self._give(Role.NOTE, [at for at in every(Open.TEXT) if not table.head(at).text])
        return ""

    def _doubt_players(self, players: list[int]) -> None:
        """Tells of a player whose heading is like no name, and of a column that may be Day's."""
        usual, table = self._middle(players), self.table
        words = Counter(" ".join({finding.name_in(table.head(at)) for at in players}).split())
        for at in sorted(self.columns.keys() - self.told.roles.keys()):
            head, name = table.head(at), finding.name_in(table.head(at))
            if at in players:
                # As "Ann bid" is, beside "Ann won" and "Bo bid".
                in_a_grid = " " in name and all(words[word] > 1 for word in name.split())
                if in_a_grid or _LIKE_CODE.search(name):
                    self._warn([at], "was read as a player, but its heading is not like a name.")
            elif head.word and may_be_a_name(head.text):
                labels_rows = at < players[0] and self.columns[at] in _OF_GAMES
                alike = 0 < usual / 3 <= self._middle([at]) <= usual * 3
                if alike and not (labels_rows or finding.add_up(table, players, at)):
                    self._warn([at], "was not read as a player, but has numbers like a player’s.")

    def _judge(self) -> _Verdict:
        """Judges by how many rows a player has in a game, and by the size of the numbers."""
        layout = Layout.of(self.table, self.row_types[1], self.columns, self.told.roles)
        if self.every(Role.HOLE) or layout.fault:
            return _Verdict(holes=True)
        rows = Rows(layout, self.asker)
        entries = list(islice(rows.entries(), _SAMPLE))
        played = [entry for entry in entries if entry.role is Role.SCORE]
        middle = self._middle(layout.columns.every(*SCORES), [entry.row for entry in played])
        seats = len({(entry.key, entry.place) if entry.name else entry.game for entry in played})
        if not (self.rounds or any(entry.name or any(entry.game) for entry in played)):
            return _Verdict(middle <= _MIDDLING, True, _UNLABELLED * (middle <= _MIDDLING))
        if len(played) < 2 * seats and (played[0].name or any(played[-1].game)):
            return _Verdict(holes=False)
        # Numbers that go on through several dates count games, unless one went on past midnight.
        counts_rows = len({e.row.at(at) for e in played for at in self.rounds}) == len(played)
        if counts_rows and len({entry.name for entry in played}) > 1:
            self.rounds = []
        if self.rounds and not (counts_rows and seats > 1 and middle > _LOW):
            # Running totals are large too, but a Total row or 9 or 18 rows says that it is a card.
            sums = [sum(rows.points(entry)) for entry in played]
            is_card = any(entry.role in (Role.TOTAL, Role.SUBTOTAL) for entry in entries)
            is_card |= len(sums) % 9 == 0 or (len(sums) > 3 and sums == sorted(sums))
            holes = middle <= _HIGH or (is_card and layout.many_to_a_row)
            return _Verdict(holes, in_doubt=not holes)
        many = len(played) >= 6 * seats
        return _Verdict(False) if middle > _LOW else _Verdict(many, True, "" if many else _SMALL)

    def _give(self, kind: Kind, those: Iterable[int]) -> None:
        self.columns |= {at: kind for at in those if at not in self.told.roles}

    def _only(self, role: Role, those: Iterable[int]) -> None:
        self._give(Open.SPARE, self.every(role))
        self._give(role, those)

    def _take_names(self, names: int) -> None:
        if self.columns[names] is Open.TEXT and len(self.every(Open.TEXT)) > 1:
            self._warn([names], "was read as the players’ names.")
        self._only(Role.NAME, [names])

    def _lacks_names(self) -> str:
        texts, numbers = self.every(Open.TEXT), self.every(Open.BARE, Open.NUMBERS, Role.SCORE)
        role = Role.NAME if texts else Role.PLAYER
        self.asker.last_resort.append(self._which(texts or numbers or [0], role))
        above = "" if RowType.PLAYER in self.row_types else "above or "
        return f"it has no players’ names {above}beside its numbers"

    def _which(self, those: Sequence[int], role: Role, what: str = "") -> Question:
        spot, why = self.table.spot, what and f"{self._named(those)} could each be {what}. "
        tops = {at: quoted(self.table.rows[0].at(at).text) for at in those[:30]}
        ways = {spot(None, at).address: f"{self._named([at])} with {tops[at]}" for at in tops}
        return Question(COLUMN + next(iter(ways)), why + _WHICH[role], ways, role)

    def _warn(self, those: Sequence[int], text: str) -> None:
        self.asker.reading.warn(f"{self._named(those)} {text}")

    def _named(self, those: Sequence[int]) -> str:
        return capital(listed(map(self.table.as_column, those[:8])).replace(",,", ","))

    def _middle(self, those: Iterable[int], rows: Sequence[Row] = ()) -> float:
        cells = (row.at(at) for at in those for row in rows or self.table.rows[:_SAMPLE])
        return median([cell.number for cell in cells if cell.number is not None] or [0])
