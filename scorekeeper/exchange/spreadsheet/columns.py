"""These functions say what each column may hold, by its heading and by what is under it."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import Enum
from functools import cache
from itertools import groupby, pairwise

from scorekeeper.exchange.spreadsheet import words
from scorekeeper.exchange.spreadsheet.cells import EMPTY, NUMBERED, Cell, CellType, Row, read_cell
from scorekeeper.exchange.spreadsheet.layout import Columns, Role
from scorekeeper.exchange.spreadsheet.sums import SumFinder
from scorekeeper.exchange.spreadsheet.tables import Table, count_numbers
from scorekeeper.exchange.spreadsheet.words import Word, plain

# "Ann's score", "Bo total".
_OF_A_PLAYER = re.compile(
    r"(?P<name>.+?)(?:['’]s)?[ _(-]+(?:(?P<sum>running(?: total)?|cumulative|total)"
    r"|scores?|points|pts)\)?",
    re.IGNORECASE,
)
_ALMOST_A_SCORE = re.compile(
    r"[-−]?\d{1,3}[ (/=]{1,3}[-−]?\d{1,3}\)?|(?:(?:10|[\dAJQKT*]) (?:/ )?){3,}\S+"
)


class Open(Enum):
    """A column's role may depend on its table. If it gets none, this is why it is left out."""

    # Under a heading that we do not know, such as a name.
    NUMBERS = "it is not a hole, a game or a total"
    BARE = "it has no name above it"
    FRACTIONS = "it does not hold whole numbers"
    TEXT = "it does not hold numbers"
    SPARE = "other columns hold the names and the scores"
    ROUND = "it numbers the rows"
    SUMMARY = "it sums up many games"


Kind = Role | Open
_KINDS: dict[Word, Kind] = {word: Role.__members__.get(word.name, Role.LEFT_OUT) for word in Word}
_KINDS |= {Word.PLAYER: Role.NAME, Word.ROUND: Open.ROUND, Word.SUMMARY: Open.SUMMARY}


def read_columns(table: Table, told: Mapping[int, Role]) -> Columns[Kind]:
    """The columns whose roles are `told` come first."""
    _join_date_columns(table)
    bodies: list[list[Cell]] = [[] for _ in range(table.width)]
    for row in (row for row in table.rows if len(row.filled) > 2 or count_numbers([row])):
        for body, cell in zip(bodies, row.cells, strict=False):
            body += () if cell is EMPTY else (cell,)
    columns = Columns[Kind](told)
    for at, body in enumerate(bodies):
        if table.of_holes and table.head(at).hole is not None:
            columns.setdefault(at, Role.HOLE_SCORES)
        elif body and at not in told:
            columns[at] = _kind(table, columns, at, body)
    return columns


def _join_date_columns(table: Table) -> None:
    """Puts the whole date in the Day column, where a table has Year, Month and Day."""
    heading = table.heading.cells if table.heading else []
    places = {cell.text.lower(): at for at, cell in enumerate(heading) if cell.word}
    if not places.keys() >= {"year", "month", "day"}:
        return
    year, month, day = places["year"], places["month"], places["day"]
    heading[day] = read_cell("Date")
    joined = cache(read_cell)
    for row in table.rows:
        if row.at(day).number is not None:
            row.cells[day] = joined("-".join(row.at(at).text for at in (year, month, day)))


def _kind(table: Table, before: Columns[Kind], at: int, body: list[Cell]) -> Kind:
    head, holds = table.head(at), _holds(body)
    word = _word(table, head, holds)
    if plain(head.text) in ("hand", "h") and (
        numbers := {cell.number for cell in body if cell.number is not None}
    ):
        # Under "Hand" there may be scores, which neither start at 1 nor lie close together.
        word = word if 1 in numbers or max(numbers) - min(numbers) < 2 * len(numbers) else None
    if word is Word.ROUND and table.of_holes:
        return Role.GAME if marks_games(table, at) else Role.LEFT_OUT
    if word is Word.ASIDE and (words.means_winner(head.text) or plain(head.text) == "not counted"):
        return Role.WINNER if words.means_winner(head.text) else Role.NOT_COUNTED
    if word := word or (holds if holds in (Word.DATE, Word.GAME) else None):
        return _KINDS[word]
    if holds is Word.HOLE and not table.of_holes:
        return Role.HOLE if body[0].counts is Word.HOLE else Open.ROUND
    if holds is not Word.SCORE:
        return Open.TEXT
    if head.kind is CellType.DATE or head.counts is Word.GAME:
        return Role.GAME_TOTALS
    if head is EMPTY:
        return Role.LEFT_OUT if table.heading and repeats(table, at, at - 1) else Open.BARE
    # Money does not come in whole numbers. A few fractions are slips, and are asked about.
    top = [cell for cell in body[:50] if cell.kind is CellType.NUMBER]
    fractions = sum(cell.number is None and not cell.is_formula for cell in top)
    money = fractions > 1 and fractions * 2 >= len(top) and before.every(Open.NUMBERS)
    return Open.FRACTIONS if money else Open.NUMBERS


def _word(table: Table, head: Cell, holds: Word | None) -> Word | None:
    """The heading's word, unless what is under it says otherwise."""
    word = None if head.word is Word.PERIOD else head.word
    others = {cell.word for cell in table.top.cells if cell is not head}
    if head.counts in (Word.PLAYER, Word.SCORE, Word.TOTAL):
        # Over numbers, "Player 1" is someone's name.
        word = None if head.counts is Word.PLAYER and holds is Word.SCORE else head.counts
    if word is Word.PLAYER and holds is Word.SCORE and Word.PLAYER in others:
        return Word.ASIDE  # "Player id", beside "Player name".
    if table.of_holes:
        if word in (Word.HOLE, Word.ROUND) and holds is None and Word.PLAYER not in others:
            return None
        return Word.TOTAL if word is Word.SCORE else word
    if word is Word.PLAYER and holds in (Word.SCORE, Word.HOLE):
        return word if Word.SCORE in others else Word.ROUND
    if word in (Word.ASIDE, Word.GAME, Word.ROUND) and holds is Word.DATE:
        return word if Word.DATE in others else None
    if word in (Word.LENGTH, Word.SUMMARY) and head is table.top.filled[0]:
        return {"holes": Word.HOLE, "games": Word.GAME}.get(head.text.lower(), word)
    return word


def _holds(body: list[Cell]) -> Word | None:
    """SCORE for numbers, DATE, HOLE or GAME for such labels, and None for other text."""
    tally: Counter[Word | None] = Counter()
    for cell, times in Counter(body).items():
        if cell.kind is CellType.DATE:
            tally[Word.DATE] += times
        elif cell.counts in (Word.HOLE, Word.ROUND, Word.GAME):
            tally[Word.GAME if cell.counts is Word.GAME else Word.HOLE] += times
        elif cell.is_a_score or (not cell.is_label and _ALMOST_A_SCORE.fullmatch(cell.text)):
            # "1O", "3 (8)" or a grid of cards must lead to a question if need be.
            tally[Word.SCORE] += times
        elif not (cell.word or words.means_no_score(cell.text)):
            tally[None] += times
    return max(tally, key=lambda holds: (tally[holds], holds is not None), default=None)


def marks_games(table: Table, column: int) -> bool:
    """Whether a column of "No." is the same for a game's rows, and not a count of rows or seats."""
    cells = [row.at(column) for row in table.rows[:200] if len(row.filled) > 1]
    return any(a is not EMPTY and (b is a or b is EMPTY) for a, b in pairwise(cells[:-1] or cells))


def counter_in(table: Table, columns: Columns[Kind], at: int) -> Kind | None:
    """Finds the numbers of holes, games or evenings under any heading, such as 41, 41, 42, 43."""
    head, top, left = table.head(at), table.rows[:500], min(columns)
    rows = [row for row in top if row.at(at).number is not None and not row.at(left).word]
    numbers = [row.at(at).number or 0 for row in rows]
    if not (numbers and table.heading) or Role.HOLE_SCORES in columns.values():
        return None
    before = {kind for each, kind in columns.items() if each < at}
    rounds = [b in (1, a + 1) for a, b in pairwise(numbers)]
    if numbers[0] in (1, 10) and before.isdisjoint({Role.HOLE, Open.ROUND}):
        # Under what may be a name, only a long run counts.
        no_name = not head.text or head.is_label or head.hole or any(row.at(at).word for row in top)
        first = no_name and before.isdisjoint({Role.GAME_TOTALS, Open.NUMBERS, Open.BARE})
        if (first and sum(rounds) * 2 >= len(rounds)) or (all(rounds) and len({*numbers}) > 5):
            return Open.ROUND
    # A player may score so by chance, but hardly for long, or in step with the evenings.
    label, named = columns.first(Role.DATE, Role.HOLE), Role.NAME in columns.values()
    days = {(row.at(label), row.at(at)) for row in rows}
    in_step = 2 < len({day for day, _ in days}) == len(days) < len(rows)
    leads = [each for each in columns.every(Open.NUMBERS) if each < (label or 0)] == [at]
    likely = leads or (Role.DATE in columns.values() and (in_step or numbers[0] == 1))
    steps = {after - before for before, after in pairwise(numbers)} - {0}
    counts = steps in ({1}, {-1}) and len(rows) > (3 if likely else 7)
    # With no other sign of a score, a number that a game's players all share is its id.
    lone = named and len({*numbers}) > 1 and not columns.every(Role.SCORE, Role.TOTAL)
    shared = lone and all(len([*run]) > 1 for _, run in groupby(numbers))
    spare = named or len(columns.every(Open.NUMBERS, Role.PLAYER)) > 1
    if columns[at] is Open.NUMBERS and min(numbers) > 0 and (shared or (counts and spare)):
        return Open.ROUND if numbers == [*range(1, len(numbers) + 1)] else Role.GAME
    return None


def holes_and_sums(table: Table, numbers: list[int]) -> dict[int, Role]:
    """With no heading, the numbers after each name are its holes, and perhaps their sums."""
    rows = [row for row in table.rows[:200] if row.at(numbers[0]).number is not None]
    finder = SumFinder([tuple(row.at(at).number or 0 for row in rows) for at in numbers])
    roles, holes = dict.fromkeys(numbers, Role.SUBTOTAL), []
    for place, at in enumerate(numbers):
        found = finder.sum_at(place)
        if found and found.sure and not (found.whole and at == numbers[-1]):
            finder.add_sum(place, found)
        else:
            finder.add_hole(place)
            holes.append(at)
    if len(holes) == 1 or (len(holes) > 2 and add_up(table, holes[:-1], holes[-1])):
        roles[holes.pop()] = Role.TOTAL
    return roles | dict.fromkeys(holes, Role.HOLE_SCORES)


def add_up(table: Table, holes: list[int], total: int | None) -> bool:
    rows = [row for row in table.rows[:200] if row.at(total).number is not None]
    right = sum(sum(row.at(at).number or 0 for at in holes) == row.at(total).number for row in rows)
    return right * 2 >= len(rows) > 0


def series_in(table: Table, columns: Columns[Kind]) -> list[tuple[tuple[bool, ...], list[int]]]:
    """Finds headings that differ only in counting up, as "Go 1" and "Go 2" do.

    Each series comes with the reasons to take it for the holes, strongest first.
    """
    by_words: dict[tuple[str, str], list[int]] = defaultdict(list)
    for at, head in enumerate(table.top.cells):
        found = NUMBERED.fullmatch(plain(head.text))
        if found and head.counts in (None, Word.SCORE, Word.HOLE, Word.ROUND):
            by_words[found[1], found[3]].append(at)
    series: list[tuple[tuple[bool, ...], list[int]]] = []
    for own in by_words.values():
        kinds, counts = {*map(columns.get, own)}, sorted(table.head(at).count for at in own)
        if len(own) > 1 and counts == [*range(1, len(own) + 1)] and Open.TEXT not in kinds:
            told, summed = Role.HOLE_SCORES in kinds, add_up(table, own, columns.first(Role.TOTAL))
            worded, named = bool(table.head(own[0]).counts), Role.NAME in columns.values()
            series.append(((told, summed, worded, named), own))
    return series


def names_beside_scores(table: Table, columns: Columns[Kind]) -> dict[int, int]:
    """Player 1, Score 1, Player 2, Score 2: gives each column of scores by its column of names."""
    names, others = columns.every(Role.NAME), columns.every(Role.WINNER, Role.LEFT_OUT)
    scores = columns.every(Role.SCORE, Role.TOTAL)
    unknown = (*columns.every(Open.NUMBERS), *others)
    scores += [at for at in unknown if _OF_A_PLAYER.fullmatch(table.head(at).text)]
    if len(names) > 1 and len(names) == len(scores):
        return dict(zip(names, sorted(scores), strict=True))
    texts = {*names, *others, *columns.every(Open.TEXT)} - {*scores}
    texts = {at for at in texts if table.rows[-1].at(at).number is None}
    # After a score, text under a heading that we do not know is as often a remark on it.
    after = {at + 1: at for at in scores if at + 1 in texts and table.head(at + 1).is_label}
    pairs = max({at - 1: at for at in scores if at - 1 in texts}, after, key=len)
    return pairs if len(pairs) > 1 else {}


def side_by_side(table: Table, numbers: list[int]) -> list[list[int]]:
    """Games can share one column of holes, each with its date or number above its names."""
    above = table.above[-1] if table.above else Row(0, [])
    games: list[list[int]] = [[]]
    for at in numbers:
        cell, own = above.at(at), games[-1]
        if cell.date or cell.counts is Word.GAME:
            games += [[]] if own and cell is not above.at(own[0]) else []
        elif not own:
            return [numbers]
        games[-1].append(at)
    return games


def name_in(head: Cell) -> str:
    found = _OF_A_PLAYER.fullmatch(head.text)
    return found["name"] if found else head.text


def about_players(table: Table, numbers: list[int]) -> dict[int, Kind]:
    """Finds "Ann total" and "Ann bid" beside the players' own columns."""
    heads = {at: table.head(at) for at in numbers}
    names, about = {plain(head.text) for head in heads.values()}, dict[int, Kind]()
    # Beside "Ann", "Ann Marie" is another player. Beside "Ann score", it is not.
    scorers = {plain(name_in(head)) for head in heads.values()} - names
    parts = {at: _OF_A_PLAYER.fullmatch(head.text) for at, head in heads.items()}
    for at, head in heads.items():
        own = plain(head.text).split()[:8]
        halves = [(" ".join(own[:cut]), " ".join(own[cut:])) for cut in range(1, len(own))]
        for name, rest in (*halves, *map(reversed, halves)):
            known = words.word_of(rest) in (Word.SUMMARY, Word.ASIDE)
            if (known and name in names) or (name in scorers and not parts[at]):
                about[at] = Role.LEFT_OUT if known else Open.SPARE
    sums = about | {at: Role.LEFT_OUT for at, part in parts.items() if part and part["sum"]}
    return next((each for each in (sums, about) if len(each) < len(numbers)), {})


def repeats(table: Table, at: int, score: int, name: int | None = None) -> bool:
    """Whether the column mostly has the score again, or each player's sum of them so far."""
    before: dict[Cell, int] = {}
    rows, right, runs = [row for row in table.rows[:200] if row.at(at).number is not None], 0, 0
    for row in rows if score >= 0 else ():
        number, own, who = row.at(at).number or 0, row.at(score).number or 0, row.at(name)
        right += number in (own, own + before.get(who, 0))
        runs += who in before and number == own + before[who]
        before[who] = number
    # A sum so far may have a slip in it, or start from an earlier sheet.
    return right * 10 >= len(rows) * 9 or (runs > 1 and runs * 2 >= len(rows) - len(before))
