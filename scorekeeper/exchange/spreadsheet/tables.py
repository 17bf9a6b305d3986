"""These functions find a tab's tables: each one's heading, its rows, and the text around it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from scorekeeper.engine.errors import quoted
from scorekeeper.exchange import limits
from scorekeeper.exchange.spreadsheet import captions
from scorekeeper.exchange.spreadsheet.captions import Caption, is_labelled, read_captions
from scorekeeper.exchange.spreadsheet.cells import EMPTY, Cell, CellType, Row, Spot, Tab, trimmed
from scorekeeper.exchange.spreadsheet.dates import year_in
from scorekeeper.exchange.spreadsheet.words import Word, means_no_score

_UNDER_A_NAME = (Word.SCORE, Word.TOTAL, Word.RUNNING)
_LEADING = (Word.DATE, Word.GAME, Word.HOLE, Word.ROUND, Word.PLAYER)
_NOT_LEADING = (Word.ASIDE, Word.NOTE, Word.SUMMARY, Word.TOTAL, Word.SUBTOTAL)
_HEADING_ROWS = 4

_HOLES = (Word.HOLE, Word.ROUND)
_LABELS = {*_HOLES, Word.PLAYER, Word.DATE, Word.GAME, Word.YEAR}
# Tables that stand side by side begin near the top.
_ROWS_LOOKED_AT = 300


@dataclass(eq=False)
class Table:
    """`of_holes`: the heading numbers the holes. `rows` may have captions among them."""

    tab: Tab
    above: list[Row]
    heading: Row | None = None
    of_holes: bool = False
    rows: list[Row] = field(default_factory=list)
    caption: Caption = field(default_factory=Caption)

    @property
    def top(self) -> Row:
        return self.heading or self.rows[0]

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in (self.top, *self.rows))

    @cached_property
    def shape(self) -> tuple[object, ...]:
        """Tables that are headed alike share this, and with it what a person says of one."""
        return self.tab.left, *(cell.text for cell in (self.heading.cells if self.heading else ()))

    def head(self, column: int) -> Cell:
        return self.heading.at(column) if self.heading else EMPTY

    def spot(self, row: Row | None = None, column: int | None = None) -> Spot:
        return Spot(self.tab, row or self.top, column or 0)

    def as_column(self, column: int) -> str:
        """Names the column by its letter and its heading."""
        spot, head = self.spot(None, column), self.head(column).text
        return f"column {spot.letters}{spot.of_tab}" + (f", {quoted(head)}," if head else "")


def find_tables(tab: Tab) -> list[Table]:
    found = []
    for panel in _panels(tab):
        tables, below = _stacked(panel)
        tables = [table for table in tables if table.rows]
        # Numbers above the first heading are part of the title, unless there are many.
        if len(tables) > 1 and not tables[0].heading and count_numbers(tables[0].rows) < 6:
            first = tables.pop(0)
            tables[0].above[:0] = [*first.above, *first.rows]
        _add_captions(panel, tables, below)
        found += tables
    return found


def count_numbers(rows: Iterable[Row]) -> int:
    return sum(cell.kind is CellType.NUMBER for row in rows for cell in row.cells)


def _add_captions(tab: Tab, tables: list[Table], below: list[Row]) -> None:
    """A date holds for one table, unless it heads an evening or names the tab."""
    of_tab, end = captions.tab_caption(tab), -1
    carried = replace(of_tab, date=None)
    for table in tables:
        # A remark right under one table is no title of the next.
        remarks = [row for at, row in enumerate(table.above, 1) if row.number == end + at]
        remarks = remarks if end + len(remarks) + 1 < table.top.number else []
        caption = read_captions(tab, remarks, carried, titles=False)
        caption = read_captions(tab, table.above[len(remarks) :], caption, titles=True)
        table.caption = caption = read_captions(tab, _dates_in_heading(table), caption)
        evening = caption.date if caption.for_several else None
        carried = replace(caption, date=evening, note="", title=of_tab.title)
        end = table.rows[-1].number
    dates = [table.caption.date for table in tables]
    if (last := read_captions(tab, below, Caption()).date) and dates and not dates[0]:
        # Here each date is written under its table.
        dates = [*dates[1:], last]
    for table, date in zip(tables, dates, strict=True):
        table.caption = replace(table.caption, date=date or of_tab.date)


def _dates_in_heading(table: Table) -> list[Row]:
    """Keeps those that are not over a column of scores."""
    top, first = table.top, table.rows[0]
    corner, cells = top.filled[0], enumerate(top.cells if table.heading else ())
    free = (cell if cell is corner or first.at(at) is EMPTY else EMPTY for at, cell in cells)
    return [Row(top.number, [cell if cell.date else EMPTY for cell in free])]


def _stacked(tab: Tab) -> tuple[list[Table], list[Row]]:
    """The tables, and the rows of text below the last."""
    tables: list[Table] = []
    texts: list[Row] = []
    for at, row in enumerate(tab.rows):
        following = tab.rows[at + 1 : at + 3]
        current = tables[-1] if tables else None
        if _numbers_holes(row, following):
            tables.append(Table(tab, texts, _with_words_of(row, texts[-1:]), of_holes=True))
        elif not _has_scores(row, following):
            texts.append(row)
            continue
        elif texts and (table := _headed(tab, texts, row, current)):
            tables.append(table)
        elif current:
            current.rows += [*texts, row]
        else:
            tables.append(Table(tab, texts, rows=[row]))
        texts = []
        if len(tables) > 2 * limits.MAX_GAMES:
            raise limits.too_many(limits.MAX_GAMES, "games")
    return tables, texts


def _numbers_holes(row: Row, following: list[Row]) -> bool:
    """Whether the row is 1, 2, 3 as a heading, which a row of scores can be too."""
    holes = [hole for cell in row.cells if (hole := cell.hole) is not None]
    if not holes or min(holes) not in (1, 10) or not following:
        return False
    ascending = list(range(min(holes), min(holes) + len(holes)))
    if sorted(holes) != ascending:
        return False
    labels = [cell for cell in row.cells if cell.hole is not None]
    words = {cell.word for cell in row.cells}
    if all(cell.counts for cell in labels):
        return len(holes) > 1 or Word.PLAYER in words
    if holes not in (ascending, ascending[::-1]) or any(cell.counts for cell in labels):
        return False
    others = [cell for cell in row.filled if cell.hole is None]
    if Word.PLAYER in words:
        return True
    first = row.filled[0]
    if first.word in (Word.TOTAL, Word.SUBTOTAL, Word.ASIDE, Word.SUMMARY) and len(holes) < 9:
        return False
    known = all(cell.word or cell.counts for cell in others) and not is_labelled(row)
    return ((known and len(holes) > 1) or len(holes) > 5) and _names_beside(row, following)


def _names_beside(row: Row, following: list[Row]) -> bool:
    """Whether a row below has a name to the left of the holes, or to the right of many."""
    columns = [at for at, cell in enumerate(row.cells) if cell.hole is not None]
    beside = [cell for below in following for cell in below.cells[: columns[0]]]
    if len(columns) > 5:
        beside += [cell for below in following for cell in below.cells[columns[-1] + 1 :]]
    return any(_could_be_name(cell) and not cell.word and cell.hole is None for cell in beside)


def _has_scores(row: Row, following: list[Row]) -> bool:
    numbers = [cell for cell in row.cells if cell.kind is CellType.NUMBER]
    if len(numbers) > 1 and not any(cell.word for cell in row.cells):
        return True
    filled = row.filled
    if not numbers:
        labelled = filled[0].hole is not None and len(filled) > 1 and not filled[1].date
        return labelled or any(cell.is_a_score for cell in filled)
    if is_labelled(row) or (len(numbers) == 1 and len(filled) < 4 and year_in(numbers[0].text)):
        return False
    # A year or a game's number in the corner, beside the names.
    corner = numbers == filled[:1] and len(filled) > 2 and all(map(_could_be_name, filled[1:]))
    return not (corner and following and following[0].at(row.cells.index(filled[0])).hole == 1)


def _could_be_name(cell: Cell) -> bool:
    return cell.kind is CellType.TEXT and not (means_no_score(cell.text) or cell.is_a_score)


def _headed(tab: Tab, texts: list[Row], first: Row, current: Table | None) -> Table | None:
    """A new table, if one of the rows of text above `first` is a heading for it."""
    open_table = current if current and current.heading else None
    nearest = range(len(texts))[-_HEADING_ROWS:]
    if not (merits := [(m, at) for at in nearest if (m := _merit(texts[at], first, open_table))]):
        return None
    at = max(merits)[1]
    heading = _with_words_of(texts[at], [*texts[at + 1 : at + 2], *texts[max(at - 1, 0) : at]])
    return Table(tab, texts[:at], heading, rows=[*texts[at + 1 :], first])


def _merit(row: Row, first: Row, current: Table | None) -> tuple[bool, int, int] | None:
    """How well `row` heads the numbers in `first`. None if it is no heading for them."""
    filled = row.filled
    words = {cell.word or cell.counts for cell in filled}
    if Word.PLAYER in words and not words.isdisjoint(_UNDER_A_NAME):
        return True, len(filled), 0
    numbers = [at for at, cell in enumerate(first.cells) if cell.is_a_score]
    # The first cell may be the hole's number, which a title above it does not head.
    label = first.cells.index(first.filled[0])
    scores = [at for at in numbers if at != label] or numbers
    covering = [cell for at in scores if (cell := row.at(at)) is not EMPTY]
    if not covering or is_labelled(row) or all(means_no_score(row.at(at).text) for at in numbers):
        return None
    if len(filled) == 2 and filled[1].date and Word.PLAYER not in words:
        return None
    if any(cell.kind is CellType.DATE is first.at(at).kind for at, cell in enumerate(row.cells)):
        return None
    if current and not any(cell.word in _LEADING for cell in filled):
        apart = not current.rows or row.number > current.rows[-1].number + 1
        if filled[0].word in _NOT_LEADING or not (apart or len(covering) == len(scores)):
            return None
        if current.of_holes and not apart:
            return None
    heads = [cell for cell in covering if cell.word not in _UNDER_A_NAME]
    return False, len(heads), len({cell for cell in heads if not cell.is_label})


def _with_words_of(heading: Row, neighbours: list[Row]) -> Row:
    """Fills a heading's gaps from its other tier, as where "Score" and "Total" are under a name."""
    cells = list(heading.cells)
    for other in neighbours:
        is_title = len(other.cells) == 1 and other.cells[0].word in (Word.PERIOD, *_NOT_LEADING)
        if abs(other.number - heading.number) > 1 or is_labelled(other) or is_title:
            continue
        cells += [EMPTY] * (len(other.cells) - len(cells))
        for at, cell in enumerate(other.cells):
            name_again = at > 0 and heading.at(at) is heading.at(at - 1)
            if cell.word and (cells[at] is EMPTY or (name_again and cell.word in _UNDER_A_NAME)):
                cells[at] = cell
    return Row(heading.number, cells)


def _are_labels(cells: list[Cell]) -> bool:
    holes = [cell.hole for cell in cells]
    start = next((at for at, hole in enumerate(holes) if hole), 0)
    counted = holes[start : start + 4] in ([1, 2, 3, 4], [10, 11, 12, 13])
    # Under a name, 1, 2, 3, 4 are scores.
    counted &= not start or cells[start - 1].is_label
    return counted or any(cell.word in _LABELS for cell in cells)


def _panels(tab: Tab) -> list[Tab]:
    """Parts a tab where tables stand side by side."""
    starts = _starts(tab)
    if not starts:
        return [tab]
    edges = [0, *starts, max(len(row.cells) for row in tab.rows)]
    parts = [replace(tab, rows=[], left=left) for left in edges[:-1]]
    for row in tab.rows:
        for part, (left, right) in zip(parts, pairwise(edges), strict=True):
            if left >= len(row.cells):
                break
            if cells := trimmed(row.cells[left:right]):
                part.rows.append(Row(row.number, cells))
    return parts


def _starts(tab: Tab) -> list[int]:
    """Columns of labels that follow scores, after an empty column or under a second "Hole"."""
    columns: dict[int, list[Cell]] = defaultdict(list)
    repeated, names_before_numbers = set(), Counter[int]()
    for row in tab.rows[:_ROWS_LOOKED_AT]:
        for at, cell in enumerate(row.cells):
            if cell is not EMPTY:
                columns[at].append(cell)
                before_number = row.at(at + 1).kind is CellType.NUMBER
                names_before_numbers[at] += cell.kind is CellType.TEXT and before_number
        holes = [at for at, cell in enumerate(row.cells) if cell.word in _HOLES]
        repeated |= {b for a, b in pairwise(holes) if row.cells[a].text == row.cells[b].text}
    labels = {at for at in columns if names_before_numbers[at] > 1 or _are_labels(columns[at])}
    scores = [at for at in columns.keys() - labels if count_numbers([Row(0, columns[at])])]
    starts = [0]
    for at in sorted(at for at in labels if at - 1 not in columns or at in repeated):
        if any(starts[-1] <= each < at for each in scores) and max(scores) > at:
            starts.append(at)
    return starts[1:]
