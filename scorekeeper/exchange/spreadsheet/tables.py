"""Finds the tables on a tab: each one's heading, its rows, and the text around it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from scorekeeper.engine.errors import quoted
from scorekeeper.exchange import limits
from scorekeeper.exchange.spreadsheet.captions import (
    Caption,
    is_details_row,
    read_captions,
    tab_caption,
)
from scorekeeper.exchange.spreadsheet.cells import (
    EMPTY,
    Cell,
    CellType,
    Row,
    Spot,
    Tab,
    read_cell,
    trimmed,
)
from scorekeeper.exchange.spreadsheet.dates import year_in
from scorekeeper.exchange.spreadsheet.words import HOLE_WORDS, Word, means_no_score

# A table starts at hole 1, or at hole 10 if it is the back nine.
FIRST_HOLES = (1, 10)

# In a heading of two rows, these words stand under a player's name.
_UNDER_A_NAME = (Word.SCORE, Word.TOTAL, Word.RUNNING)
# A row with one of these words may be a heading.
_HEADING_WORDS = (Word.DATE, Word.GAME, *HOLE_WORDS, Word.PLAYER)
# A row that starts with one of these belongs to the table above it.
_FOOTER_WORDS = (Word.ASIDE, Word.NOTE, Word.SUMMARY, Word.TOTAL, Word.SUBTOTAL)
# A heading is at most this many rows of text above its scores.
_HEADING_ROWS = 4
# Tables that stand side by side begin within this many rows of the top.
_ROWS_LOOKED_AT = 300


@dataclass(eq=False)
class FoundTable:
    """A block of scores on a tab, with or without a heading."""

    tab: Tab
    # The rows of text between this table and the one before it.
    above: list[Row]
    heading: Row | None = None
    # Whether the heading numbers the holes, as in "Name, 1, 2, 3".
    holes_across: bool = False
    # The rows under the heading. Rows of text, such as a date, may stand among the scores.
    rows: list[Row] = field(default_factory=list)
    caption: Caption = field(default_factory=Caption)

    @property
    def top(self) -> Row:
        return self.heading or self.rows[0]

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in (self.top, *self.rows))

    @cached_property
    def heading_key(self) -> tuple[object, ...]:
        """Tables with the same heading have the same key. An answer about one is for them all."""
        return self.tab.left, *(cell.text for cell in (self.heading.cells if self.heading else ()))

    def head(self, column: int) -> Cell:
        """Returns the column's heading, which is empty if the table has none."""
        return self.heading.at(column) if self.heading else EMPTY

    def spot(self, row: Row, column: int | None = None) -> Spot:
        return Spot(self.tab, row, column or 0)

    def top_spot(self, column: int = 0) -> Spot:
        return self.spot(self.top, column)

    def column_name(self, column: int) -> str:
        """Names the column in a message, by its letter and its heading."""
        spot, head = self.top_spot(column), self.head(column).text
        return f"column {spot.letters}{spot.of_tab}" + (f", {quoted(head)}," if head else "")


def find_tables(tab: Tab) -> list[FoundTable]:
    found = []
    for panel in _panels(tab):
        tables, below = _stacked_tables(panel)
        tables = [table for table in tables if table.rows]
        if len(tables) > 1 and _is_only_a_title(tables[0]):
            title = tables.pop(0)
            tables[0].above[:0] = title.above + title.rows
        _add_captions(panel, tables, below)
        found += tables
    return found


def _is_only_a_title(table: FoundTable) -> bool:
    """A few numbers above a tab's first heading are part of its title, and not a table."""
    return not table.heading and sum(len(row.numeric_cells) for row in table.rows) < 6


def _add_captions(tab: Tab, tables: list[FoundTable], below: list[Row]) -> None:
    """Gives each table its caption. `below` is the text under the last table.

    A year and the rules carry on to later tables. The date in the tab's name is for every table
    that has no other.
    """
    of_tab, last_row = tab_caption(tab), -1
    carried = replace(of_tab, date=None)
    for table in tables:
        # Text that touches the table above and not this one is a remark, and cannot be a title.
        remarks = [row for step, row in enumerate(table.above, 1) if row.number == last_row + step]
        if table.top.number <= last_row + len(remarks) + 1:
            remarks = []
        caption = read_captions(tab, remarks, carried)
        caption = read_captions(tab, table.above[len(remarks) :], caption, titles=True)
        table.caption = caption = read_captions(tab, [_dates_in_heading(table)], caption)
        carried = replace(caption, date=None, note="", title=of_tab.title)
        last_row = table.rows[-1].number
    dates = [table.caption.date for table in tables]
    date_below = read_captions(tab, below, Caption()).date
    if date_below and dates and not dates[0]:
        # The dates are written under their tables, so each was given to the table after its own.
        dates = [*dates[1:], date_below]
    for table, date in zip(tables, dates, strict=True):
        table.caption = replace(table.caption, date=date or of_tab.date)


def _dates_in_heading(table: FoundTable) -> Row:
    """Returns the heading with only the dates that are in its corner or over an empty column."""
    corner, first = table.top.filled[0], table.rows[0]
    cells = [
        cell if cell.date and (cell is corner or first.at(column) is EMPTY) else EMPTY
        for column, cell in enumerate(table.heading.cells if table.heading else ())
    ]
    return Row(table.top.number, cells)


def _stacked_tables(tab: Tab) -> tuple[list[FoundTable], list[Row]]:
    """Returns the tables from top to bottom, and the rows of text under the last one."""
    tables: list[FoundTable] = []
    # The rows of text since the last row of scores.
    texts: list[Row] = []
    for index, row in enumerate(tab.rows):
        following = tab.rows[index + 1 : index + 3]
        current = tables[-1] if tables else None
        if _is_heading_of_holes(_with_gaps_numbered(row), following):
            heading = _merged_heading(row, texts[-1:])
            tables.append(FoundTable(tab, texts, heading, holes_across=True))
        elif not _has_scores(row, following):
            texts.append(row)
            continue
        elif texts and (table := _table_under_heading(tab, texts, row, current)):
            tables.append(table)
        elif current:
            current.rows += [*texts, row]
        else:
            tables.append(FoundTable(tab, texts, rows=[row]))
        texts = []
        if len(tables) > 2 * limits.MAX_GAMES:
            raise limits.too_many(limits.MAX_GAMES, "games")
    return tables, texts


def _with_gaps_numbered(row: Row) -> Row:
    """Fills the gaps of a numbered heading, so that "Hole 1, , Hole 3" gets its "Hole 2"."""
    cells = list(row.cells)
    filled = [column for column, cell in enumerate(cells) if cell is not EMPTY]
    for left, right in pairwise(filled):
        first = cells[left].ordinal if right - left > 1 else 0
        if not first:
            continue
        numbers = range(first + 1, first + 1 + right - left)
        *between, last = (cells[left].text.replace(str(first), str(n)) for n in numbers)
        if last == cells[right].text:
            cells[left + 1 : right] = map(read_cell, between)
    return Row(row.number, cells)


def _is_heading_of_holes(row: Row, following: list[Row]) -> bool:
    """Whether the row numbers the holes. "1, 2, 3" may also be a row of scores."""
    holes = [hole for cell in row.cells if (hole := cell.hole) is not None]
    if not holes or not following:
        return False
    heads_names = any(cell.word is Word.PLAYER for cell in row.cells)
    # Beside a word such as Player or Hole, the holes may go on from any table above.
    is_labelled = len(holes) > 1 and (heads_names or row.filled[0].word is Word.HOLE)
    if min(holes) not in FIRST_HOLES and not (is_labelled and min(holes) > 1):
        return False
    ascending = list(range(min(holes), min(holes) + len(holes)))
    if sorted(holes) != ascending:
        return False
    # A label such as "Hole 1" has a word in it, and so cannot be a score.
    worded = [cell.counts for cell in row.cells if cell.hole is not None]
    if all(worded):
        return len(holes) > 1 or heads_names
    if any(worded) or holes not in (ascending, ascending[::-1]):
        return False
    if heads_names:
        return True
    first_word = row.filled[0].word
    if first_word in (Word.TOTAL, Word.SUBTOTAL, Word.ASIDE, Word.SUMMARY) and len(holes) < 9:
        return False
    # A short run of numbers is a heading only if every other cell is a known word.
    others = (cell for cell in row.filled if cell.hole is None)
    known = all(cell.word or cell.counts not in (None, Word.PLAYER) for cell in others)
    known = known and not is_details_row(row)
    return len(holes) > (1 if known else 5) and _has_names_below(row, following)


def _has_names_below(row: Row, following: list[Row]) -> bool:
    """Whether a following row has a name to the left of the holes, or after a long run of them."""
    holes = [column for column, cell in enumerate(row.cells) if cell.hole is not None]
    beside = [cell for below in following for cell in below.cells[: holes[0]]]
    if len(holes) > 5:
        beside += [cell for below in following for cell in below.cells[holes[-1] + 1 :]]
    texts = (cell for cell in beside if _could_be_name(cell) and not cell.word)
    return any(cell.counts not in (*HOLE_WORDS, Word.GAME) for cell in texts)


def _has_scores(row: Row, following: list[Row]) -> bool:
    """Whether this is a row of scores, and not a heading or a caption."""
    numbers = row.numeric_cells
    if len(numbers) > 1 and not any(cell.word for cell in row.cells):
        return True
    filled = row.filled
    if not numbers:
        # Text beside "Hole 4" is kept as a bad score, so that it is asked about.
        beside_a_hole = filled[0].hole is not None and len(filled) > 1 and not filled[1].date
        return beside_a_hole or any(cell.is_a_score for cell in filled)
    is_title_with_year = len(numbers) == 1 and len(filled) < 4 and year_in(numbers[0].text)
    if is_details_row(row) or is_title_with_year:
        return False
    # A heading such as "2019, Ann, Bo" has a year or a game's number in its corner, above hole 1.
    like_heading = (
        numbers == filled[:1] and len(filled) > 2 and all(map(_could_be_name, filled[1:]))
    )
    return not (like_heading and following and following[0].at(_first_column(row)).hole == 1)


def _first_column(row: Row) -> int:
    return row.cells.index(row.filled[0])


def _could_be_name(cell: Cell) -> bool:
    return cell.kind is CellType.TEXT and not (means_no_score(cell.text) or cell.is_a_score)


def _table_under_heading(
    tab: Tab, texts: list[Row], first: Row, current: FoundTable | None
) -> FoundTable | None:
    """Starts a new table at the row `first`, if one of the `texts` above it is a heading."""
    candidates = [
        (merit, index)
        for index in range(len(texts))[-_HEADING_ROWS:]
        if (merit := _merit_as_heading(texts[index], first, current))
    ]
    if not candidates:
        return None
    _, best = max(candidates)
    above, below = texts[:best], texts[best + 1 :]
    heading = _merged_heading(texts[best], below[:1] + above[-1:])
    return FoundTable(tab, above, heading, rows=[*below, first])


def _merit_as_heading(
    row: Row, first: Row, current: FoundTable | None
) -> tuple[bool, int, int] | None:
    """Rates `row` as the heading of the scores in `first`. None means that it cannot be one.

    A heading such as "Player, Score" is best. Otherwise the more scores it covers the better, and
    then the more different names it has.
    """
    filled = row.filled
    words = {cell.word or cell.counts for cell in filled}
    if Word.PLAYER in words and not words.isdisjoint(_UNDER_A_NAME):
        return True, len(filled), 0
    numbers = [column for column, cell in enumerate(first.cells) if cell.is_a_score]
    # The first cell may be a hole's number. Text above that cell alone is only a title.
    label = _first_column(first)
    scores = [column for column in numbers if column != label] or numbers
    covering = [cell for column in scores if (cell := row.at(column)) is not EMPTY]
    if not covering or is_details_row(row):
        return None
    if all(means_no_score(row.at(column).text) for column in numbers):
        return None
    # A row such as "Played, 14 March" is a caption.
    if len(filled) == 2 and filled[1].date and Word.PLAYER not in words:
        return None
    # A date above another date belongs to a game with no scores.
    dates = (column for column, cell in enumerate(row.cells) if cell.kind is CellType.DATE)
    if any(first.at(column).kind is CellType.DATE for column in dates):
        return None
    if current and _stays_in_table(row, current, covers_all=len(covering) == len(scores)):
        return None
    heads = [cell for cell in covering if cell.word not in _UNDER_A_NAME]
    return False, len(heads), len({cell for cell in heads if not cell.is_label})


def _stays_in_table(row: Row, table: FoundTable, *, covers_all: bool) -> bool:
    """Whether a row of text is part of the table above it, and not the heading of a new one."""
    if not table.heading or any(cell.word in _HEADING_WORDS for cell in row.cells):
        return False
    if row.filled[0].word in _FOOTER_WORDS:
        return True
    touches = bool(table.rows) and row.number <= table.rows[-1].number + 1
    return touches and (table.holes_across or not covers_all)


def _merged_heading(heading: Row, neighbours: list[Row]) -> Row:
    """Merges a heading of two rows, such as one with "Score" and "Total" under each name.

    Known words from a neighbouring row fill the heading's gaps, and replace a repeated name.
    """
    cells = list(heading.cells)
    for other in neighbours:
        is_title = len(other.cells) == 1 and other.cells[0].word in (Word.PERIOD, *_FOOTER_WORDS)
        if abs(other.number - heading.number) > 1 or is_details_row(other) or is_title:
            continue
        cells += [EMPTY] * (len(other.cells) - len(cells))
        for column, cell in enumerate(other.cells):
            name_again = column > 0 and heading.at(column) is heading.at(column - 1)
            replaces_name = name_again and cell.word in _UNDER_A_NAME
            if replaces_name or (cell.word and cells[column] is EMPTY):
                cells[column] = cell
    return _with_gaps_numbered(Row(heading.number, cells))


def _panels(tab: Tab) -> list[Tab]:
    """Cuts a tab into vertical strips, where tables stand side by side."""
    starts = _panel_starts(tab)
    if len(starts) == 1:
        return [tab]
    edges = [*starts, max(len(row.cells) for row in tab.rows)]
    panels = [replace(tab, rows=[], left=left) for left in starts]
    for row in tab.rows:
        for panel, (left, right) in zip(panels, pairwise(edges), strict=True):
            if left >= len(row.cells):
                break
            if cells := trimmed(row.cells[left:right]):
                panel.rows.append(Row(row.number, cells))
    return panels


def _panel_starts(tab: Tab) -> list[int]:
    """Returns the first column of each panel.

    A new panel starts at a column of labels or names that has scores on both sides. That column
    must follow an empty one, or repeat a heading such as "Hole".
    """
    columns: dict[int, list[Cell]] = defaultdict(list)
    repeated, names_before_numbers = set(), Counter[int]()
    for row in tab.rows[:_ROWS_LOOKED_AT]:
        for column, cell in enumerate(row.cells):
            if cell is not EMPTY:
                columns[column].append(cell)
            if cell.kind is CellType.TEXT and row.at(column + 1).kind is CellType.NUMBER:
                names_before_numbers[column] += 1
        holes = [column for column, cell in enumerate(row.cells) if cell.word in HOLE_WORDS]
        repeated |= {b for a, b in pairwise(holes) if row.cells[a].text == row.cells[b].text}
    labels, scores = [], []
    for column, cells in sorted(columns.items()):
        if names_before_numbers[column] > 1 or _are_labels(cells):
            labels.append(column)
        elif any(cell.kind is CellType.NUMBER for cell in cells):
            scores.append(column)
    starts = [0]
    for column in labels:
        set_off = column - 1 not in columns or column in repeated
        has_scores_before = any(starts[-1] <= each < column for each in scores)
        if set_off and has_scores_before and scores[-1] > column:
            starts.append(column)
    return starts


def _are_labels(column: list[Cell]) -> bool:
    """Whether a column's cells count the holes, or include a word such as "Date"."""
    if any(cell.word in (*_HEADING_WORDS, Word.YEAR) for cell in column):
        return True
    holes = [cell.hole for cell in column]
    start = next((index for index, hole in enumerate(holes) if hole), 0)
    # Under a name, 1, 2, 3, 4 are scores.
    under_a_name = start > 0 and not column[start - 1].is_label
    return holes[start : start + 4] in ([1, 2, 3, 4], [10, 11, 12, 13]) and not under_a_name
