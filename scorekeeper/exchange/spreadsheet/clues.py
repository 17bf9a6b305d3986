"""Works out what each column may hold, from its heading and its cells. `guess` then decides."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import Enum
from functools import cache
from itertools import groupby, pairwise

from scorekeeper.exchange.reading import Reading
from scorekeeper.exchange.spreadsheet import words
from scorekeeper.exchange.spreadsheet.cells import EMPTY, NUMBERED, Cell, CellType, Row, read_cell
from scorekeeper.exchange.spreadsheet.dates import PARTS_OF_DAY
from scorekeeper.exchange.spreadsheet.layout import ColumnRole, Columns
from scorekeeper.exchange.spreadsheet.sums import SumFinder
from scorekeeper.exchange.spreadsheet.tables import FIRST_HOLES, FoundTable
from scorekeeper.exchange.spreadsheet.words import HOLE_WORDS, Word, plain

# A heading such as "Ann's score" or "Bo total".
_NAME_AND_SCORE = re.compile(
    r"(?P<name>.+?)(?:['’]s)?[ _(-]+(?:(?P<sum>running(?: total)?|cumulative|total)"
    r"|scores?|points|pts)\)?",
    re.IGNORECASE,
)
# A score with its running total, such as "3 (8)", or a grid of cards.
_ALMOST_A_SCORE = re.compile(
    r"[-−]?\d{1,3}[ (/=]{1,3}[-−]?\d{1,3}\)?|(?:(?:10|[\dAJQKT*]) (?:/ )?){3,}\S+"
)
_TIME_OF_DAY = re.compile(r"\d\d?(?:(?::\d\d){1,2}|(?:[:.]\d\d){0,2} ?[ap]m)", re.IGNORECASE)
_ROWS_SAMPLED = 200


class Undecided(Enum):
    """What a column holds before it has a role. The value tells a person why it was left out."""

    # Numbers under a heading that we do not know, such as a name.
    NUMBERS = "it is not a hole, a game or a total"
    # Numbers with no heading.
    UNHEADED = "it has no name above it"
    FRACTIONS = "it does not hold whole numbers"
    TEXT = "it does not hold numbers"
    SPARE = "other columns hold the names and the scores"
    # The numbers of either holes or games.
    ROUND = "it numbers the rows"
    SUMMARY = "it sums up many games"


Kind = ColumnRole | Undecided
# Most words give the role of the same name, as Word.DATE gives ColumnRole.DATE.
_KINDS: dict[Word, Kind] = {
    word: ColumnRole.__members__.get(word.name, ColumnRole.LEFT_OUT) for word in Word
}
_KINDS |= {
    Word.PLAYER: ColumnRole.NAME,
    Word.ROUND: Undecided.ROUND,
    Word.SUMMARY: Undecided.SUMMARY,
}
_NUMBERS = (Undecided.NUMBERS, Undecided.UNHEADED, ColumnRole.GAME_TOTALS)
_COUNTERS = (ColumnRole.HOLE, Undecided.ROUND)


def read_columns(table: FoundTable, chosen: Mapping[int, ColumnRole]) -> Columns[Kind]:
    """Gives a kind to each column that is not empty. Those with a `chosen` role keep it."""
    _join_date_columns(table)
    bodies: list[list[Cell]] = [[] for _ in range(table.width)]
    for row in table.rows:
        # A short row of text is a caption, and says nothing about the columns.
        if len(row.filled) > 2 or row.numeric_cells:
            for body, cell in zip(bodies, row.cells, strict=False):
                if cell is not EMPTY:
                    body.append(cell)
    columns = Columns[Kind](chosen)
    for column, body in enumerate(bodies):
        if table.holes_across and table.head(column).hole is not None:
            columns.setdefault(column, ColumnRole.HOLE_SCORES)
        elif body and column not in chosen:
            columns[column] = _kind(table, columns, column, body)
    return columns


def _join_date_columns(table: FoundTable) -> None:
    """If the table has columns Year, Month and Day, turns Day into a column of whole dates."""
    heading = table.heading.cells if table.heading else []
    headed = {cell.text.lower(): column for column, cell in enumerate(heading) if cell.word}
    if not headed.keys() >= {"year", "month", "day"}:
        return
    year, month, day = headed["year"], headed["month"], headed["day"]
    heading[day] = read_cell("Date")
    shared_cell = cache(read_cell)
    for row in table.rows:
        if row.at(day).number is not None:
            row.cells[day] = shared_cell("-".join(row.at(part).text for part in (year, month, day)))


def _kind(table: FoundTable, so_far: Columns[Kind], column: int, body: list[Cell]) -> Kind:
    """Returns one column's kind. `body` is its filled cells under the heading."""
    head, holds = table.head(column), _mostly_holds(body)
    word = _heading_word(table, head, holds)
    if word in HOLE_WORDS and holds is Word.SCORE and not _counts_holes(head, body, so_far):
        is_an_id = word is Word.ROUND and not words.may_be_a_name(head.text)
        return _kind_of_id(table, column) if is_an_id else Undecided.NUMBERS
    if word is Word.ROUND and table.holes_across:
        return _kind_of_id(table, column)
    if word is Word.TIME and holds is Word.SCORE:
        return ColumnRole.LEFT_OUT  # These are minutes, and not times of day.
    if word is Word.ASIDE and words.means_winner(head.text):
        return ColumnRole.WINNER
    if word is Word.ASIDE and plain(head.text) == "not counted":
        return ColumnRole.NOT_COUNTED
    if word:
        return _KINDS[word]
    if holds in (Word.DATE, Word.GAME, Word.TIME):
        return _KINDS[holds]
    if holds is Word.HOLE and not table.holes_across:
        return ColumnRole.HOLE if body[0].counts is Word.HOLE else Undecided.ROUND
    return _kind_of_numbers(table, so_far, column, body) if holds is Word.SCORE else Undecided.TEXT


def _kind_of_numbers(
    table: FoundTable, so_far: Columns[Kind], column: int, body: list[Cell]
) -> Kind:
    """Returns the kind of a column of numbers whose heading is not a known word."""
    head = table.head(column)
    if head.kind is CellType.DATE or head.counts is Word.GAME:
        return ColumnRole.GAME_TOTALS
    if head is EMPTY:
        return Undecided.UNHEADED
    # Many fractions suggest money. A few are mistyped scores, and are asked about later.
    numbers = [cell for cell in body[:50] if cell.kind is CellType.NUMBER]
    fractions = sum(cell.number is None and not cell.is_formula for cell in numbers)
    is_money = fractions > 1 and fractions * 2 >= len(numbers) and so_far.every(Undecided.NUMBERS)
    return Undecided.FRACTIONS if is_money else Undecided.NUMBERS


def _counts_holes(head: Cell, body: list[Cell], so_far: Columns[Kind]) -> bool:
    """Whether a column under a word such as Hand counts holes. The word Hole is always trusted."""
    numbers = [cell.number for cell in body[:_ROWS_SAMPLED] if cell.number is not None]
    if words.may_be_a_name(head.text):
        comes_first = not so_far.every(*_NUMBERS, ColumnRole.HOLE, ColumnRole.PLAYER)
        return comes_first and numbers[:1] == [1] and _counts(numbers)
    return plain(head.text) == "hole" or _counts(numbers)


def _counts(numbers: list[int]) -> bool:
    """Whether the numbers count holes or games: 1, 2, 3 with a few slips, or those in any order."""
    steps = [after - before in (0, 1) or after == 1 for before, after in pairwise(numbers)]
    if not numbers or (numbers[0] in (0, *FIRST_HOLES) and sum(steps) * 4 >= len(steps) * 3):
        return True
    different = sorted(set(numbers))
    has_no_gaps = different[-1] - different[0] == len(different) - 1
    return has_no_gaps and (different[0] == 1 or (len(different) > 2 and all(steps)))


def _kind_of_id(table: FoundTable, column: int) -> ColumnRole:
    return ColumnRole.GAME if marks_games(table, column) else ColumnRole.LEFT_OUT


def _heading_word(table: FoundTable, head: Cell, holds: Word | None) -> Word | None:
    """Returns what a heading means, given what its column `holds` and the other headings."""
    # As a heading, "June total" is the total of a player called June.
    word = None if head.word is Word.PERIOD else head.word
    others = {cell.word for cell in table.top.cells if cell is not head}
    # Dates under any heading are the games' dates, unless a column is headed Date.
    if holds is Word.DATE and Word.DATE not in others:
        return Word.DATE
    # Beside a column of dates, "When" holds the times.
    if holds is Word.TIME and word is Word.DATE:
        return Word.TIME
    if head.counts in (Word.PLAYER, Word.SCORE, Word.TOTAL):
        # Above numbers, "Player 1" is someone's name.
        word = None if head.counts is Word.PLAYER and holds is Word.SCORE else head.counts
    if word is Word.PLAYER and holds is Word.SCORE and Word.PLAYER in others:
        return Word.ASIDE  # This is "Player id", beside "Player name".
    if table.holes_across:
        # In "Hole, 1, 2, 3", the word Hole labels its row, and the names are under it.
        if word in HOLE_WORDS and holds is None and Word.PLAYER not in others:
            return None
        return Word.TOTAL if word is Word.SCORE else word
    # Likewise in "Players, Ann, Bo", where the holes are under the word Players.
    if word is Word.PLAYER and holds in (Word.SCORE, Word.HOLE):
        return word if Word.SCORE in others else Word.ROUND
    # In the corner, "Holes" and "Games" number the rows.
    if word in (Word.LENGTH, Word.SUMMARY) and head is table.top.filled[0]:
        return {"holes": Word.HOLE, "games": Word.GAME}.get(head.text.lower(), word)
    return word


def _mostly_holds(body: list[Cell]) -> Word | None:
    """Returns what most of the cells are.

    That is SCORE for numbers, DATE for dates, TIME for times of day, HOLE or GAME for labels such
    as "Hole 4" and "Game 4", and None for other text.
    """
    tally: Counter[Word | None] = Counter()
    for cell, times in Counter(body).items():
        if cell.kind is CellType.DATE or (cell.date and cell.date.has_year and not cell.word):
            tally[Word.DATE] += times
        elif _TIME_OF_DAY.fullmatch(cell.text) or cell.text.lower() in PARTS_OF_DAY:
            tally[Word.TIME] += times
        elif cell.counts in (*HOLE_WORDS, Word.GAME):
            tally[Word.GAME if cell.counts is Word.GAME else Word.HOLE] += times
        elif cell.is_a_score or (not cell.is_label and _ALMOST_A_SCORE.fullmatch(cell.text)):
            # A bad score counts too, so that it is asked about and its column is not dropped.
            tally[Word.SCORE] += times
        elif not (cell.word or words.means_no_score(cell.text)):
            tally[None] += times
    return max(tally, key=lambda holds: (tally[holds], holds is not None), default=None)


def marks_games(table: FoundTable, column: int) -> bool:
    """Whether a column such as "No." numbers games, and not rows or seats.

    It does if a number is repeated or left empty on the next row. The last row may be a total.
    """
    cells = [row.at(column) for row in table.rows[:_ROWS_SAMPLED] if len(row.filled) > 1]
    pairs = pairwise(cells[:-1] or cells)
    return any(cell is not EMPTY and below in (cell, EMPTY) for cell, below in pairs)


def counter_kind(
    table: FoundTable, columns: Columns[Kind], column: int
) -> tuple[Kind, bool] | None:
    """If a column under an unknown heading counts, returns its kind and whether that is sure.

    A few scores can look like a count, so a short count under a name is not sure.
    """
    if not table.heading or ColumnRole.HOLE_SCORES in columns.values():
        return None
    # A row that starts with a word such as Total is not part of the count.
    rows = [row for row in _rows_with_number(table, column) if not row.at(min(columns)).word]
    numbers, head = [row.points(column) for row in rows], table.head(column)
    if not numbers or (len(set(numbers)) < 2 and head.kind is CellType.TEXT):
        return None
    # A count from 1 may start again for each game.
    restart = 1 if numbers[0] == 1 else None
    steps = {after - before for before, after in pairwise(numbers) if after != restart}
    is_first = min(columns.every(*_NUMBERS)) == column and not columns.every(*_COUNTERS)
    has_labels = any(row.at(column).word for row in table.rows[:_ROWS_SAMPLED])
    labels_rows = is_first and (head.is_label or head.kind is not CellType.TEXT or has_labels)
    if numbers[0] in FIRST_HOLES and labels_rows and _counts(numbers):
        return Undecided.ROUND, True
    is_shared = all(len(list(run)) > 1 for _, run in groupby(numbers))
    if (
        is_shared
        and columns.every(ColumnRole.NAME)
        and not columns.every(ColumnRole.SCORE, ColumnRole.TOTAL)
    ):
        return ColumnRole.GAME, True
    if len(numbers) < 4 or min(numbers) < 1 or not (steps <= {0, 1} or steps <= {0, -1}):
        return None
    is_sure = len(numbers) > 7 or (is_first and (numbers[0] == 1 or column == 0))
    if 0 in steps:
        return ColumnRole.GAME, is_sure
    return Undecided.ROUND if steps == {1} else ColumnRole.LEFT_OUT, is_sure


def _rows_with_number(table: FoundTable, column: int | None) -> list[Row]:
    return [row for row in table.rows[:_ROWS_SAMPLED] if row.at(column).number is not None]


def holes_and_sums(
    table: FoundTable, numbers: list[int], reading: Reading
) -> dict[int, ColumnRole]:
    """Sorts the columns of numbers in a table with no heading into holes, subtotals and a total."""
    *holes, last = numbers
    if not holes:
        return {last: ColumnRole.TOTAL}
    if not (len(holes) > 1 and add_up(table, holes, last)):
        holes.append(last)
    rows = _rows_with_number(table, numbers[0])
    finder = SumFinder([tuple(row.points(column) for row in rows) for column in holes], reading)
    roles = {last: ColumnRole.TOTAL}
    for column in holes:
        role = finder.take(table.column_name(column))
        roles[column] = ColumnRole.HOLE_SCORES if role is ColumnRole.SCORE else role
    return roles | ({last: ColumnRole.TOTAL} if finder.is_summed_up else {})


def add_up(table: FoundTable, parts: list[int], total: int | None) -> bool:
    """Whether the columns `parts` add up to the column `total` in at least half of the rows."""
    rows = _rows_with_number(table, total)
    right = sum(sum(map(row.points, parts)) == row.points(total) for row in rows)
    return right > 0 and right * 2 >= len(rows)


def numbered_series(table: FoundTable, columns: Columns[Kind]) -> list[list[int]]:
    """Finds each series of headings that differ only in counting up, such as "Go 1" and "Go 2"."""
    by_words: dict[tuple[str, str], list[int]] = defaultdict(list)
    for column, head in enumerate(table.top.cells):
        found = NUMBERED.fullmatch(plain(head.text))
        if found and head.counts in (None, Word.SCORE, *HOLE_WORDS):
            by_words[found[1], found[3]].append(column)
    return [
        series
        for series in by_words.values()
        if len(series) > 1 and Undecided.TEXT not in map(columns.get, series)
        if {table.head(column).ordinal for column in series} == set(range(1, len(series) + 1))
    ]


def names_beside_scores(table: FoundTable, columns: Columns[Kind]) -> dict[int, int]:
    """Pairs the columns of a heading such as "Player 1, Score 1, Player 2, Score 2".

    Returns the column of scores for each column of names, or nothing if there are not two pairs.
    """
    names, others = (
        columns.every(ColumnRole.NAME),
        columns.every(ColumnRole.WINNER, ColumnRole.LEFT_OUT),
    )
    scores = columns.every(ColumnRole.SCORE, ColumnRole.TOTAL)
    unknown = columns.every(Undecided.NUMBERS) + others
    scores += [column for column in unknown if _NAME_AND_SCORE.fullmatch(table.head(column).text)]
    if len(names) > 1 and len(names) == len(scores):
        return dict(zip(names, sorted(scores), strict=True))
    texts = {
        column
        for column in names + others + columns.every(Undecided.TEXT)
        if column not in scores and table.rows[-1].at(column).number is None
    }
    before = {score - 1: score for score in scores if score - 1 in texts}
    # Text after a score needs a known heading to be a name, since it is often a remark.
    after = {
        score + 1: score
        for score in scores
        if score + 1 in texts and table.head(score + 1).is_label
    }
    pairs = max(before, after, key=len)
    return pairs if len(pairs) > 1 else {}


def games_side_by_side(table: FoundTable, players: list[int]) -> list[list[int]]:
    """Splits the players' columns into games, where several share one column of holes.

    Each such game has its date or its number above its first name.
    """
    above = table.above[-1] if table.above else Row(0, [])
    games: list[list[int]] = [[]]
    for column in players:
        cell, current = above.at(column), games[-1]
        heads_a_game = cell.date or cell.counts is Word.GAME
        if not current and not heads_a_game:
            return [players]
        if current and heads_a_game and cell is not above.at(current[0]):
            games.append([])
        games[-1].append(column)
    return games


def name_in(head: Cell) -> str:
    """Returns the player's name in a heading: Ann for both "Ann" and "Ann's score"."""
    found = _NAME_AND_SCORE.fullmatch(head.text)
    return found["name"] if found else head.text


def about_players(table: FoundTable, numbers: list[int]) -> dict[int, Kind]:
    """Finds columns such as "Ann total" and "Ann wins", which are not players of their own."""
    heads = {column: table.head(column) for column in numbers}
    headings = {plain(head.text) for head in heads.values()}
    # Beside "Ann score", "Ann bid" is about Ann. Beside a bare "Ann", "Ann Marie" is a player.
    names_with_score = {plain(name_in(head)) for head in heads.values()} - headings
    about: dict[int, Kind] = {}
    sums: dict[int, Kind] = {}
    for column, head in heads.items():
        score = _NAME_AND_SCORE.fullmatch(head.text)
        if score and score["sum"]:
            sums[column] = ColumnRole.LEFT_OUT
        parts = plain(head.text).split()[:8]
        splits = [(" ".join(parts[:cut]), " ".join(parts[cut:])) for cut in range(1, len(parts))]
        # The name may come first or last, as in "Ann wins" and "Avg Bo".
        for name, rest in (*splits, *map(reversed, splits)):
            word = words.word_of(rest)
            known = word in (Word.SUMMARY, Word.ASIDE, Word.TIME)
            follows_name = plain(name_in(table.head(column - 1))) == name
            if word in (Word.EXTRA, Word.HEAD_START) and follows_name:
                about[column] = _KINDS[word]
            elif (known and name in headings) or (name in names_with_score and not score):
                about[column] = ColumnRole.LEFT_OUT if known else Undecided.SPARE
    # Some column must be left for the scores, even if it is headed "Ann total".
    return next((found for found in (about | sums, about) if len(found) < len(numbers)), {})
